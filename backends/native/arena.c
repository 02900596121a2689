#include "arena.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define CHUNK_BYTES 0 /* A chunk for each request, so that the sanitizer sees overruns. */
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) (void)0
#endif

/* One chunk holds a 9x9, so malloc hands the same warm pages to one puzzle after another. */
#ifndef CHUNK_BYTES
#define CHUNK_BYTES (1 << 21)
#endif

struct Chunk {
    Chunk *previous;
    double bytes[];
};

static char *new_chunk(Arena *arena, size_t bytes) {
    Chunk *chunk = malloc(sizeof(Chunk) + bytes);
    if (!chunk) longjmp(arena->out_of_memory, 1);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return (char *)chunk->bytes;
}

static void *take_unzeroed(Arena *arena, size_t bytes) {
    size_t aligned = (bytes + 7) & ~(size_t)7;
    if (aligned >= arena->room) {
        if (aligned > CHUNK_BYTES / 2) return new_chunk(arena, bytes);
        arena->next = new_chunk(arena, CHUNK_BYTES);
        arena->room = CHUNK_BYTES;
    }
    arena->next += aligned;
    arena->room -= aligned;
    return arena->next - aligned;
}

void *arena_take(Arena *arena, size_t bytes) {
    return memset(take_unzeroed(arena, bytes), 0, bytes);
}

/* The old copy is abandoned. With doubling, all of those together are smaller than the last. */
void *arena_regrow(Arena *arena, const void *items, int *capacity, int wanted, size_t item_size) {
    if (wanted > INT_MAX / 4 || (size_t)wanted > SIZE_MAX / 4 / item_size) /* For 32 bits. */
        longjmp(arena->out_of_memory, 1);
    int grown = *capacity ? 2 * *capacity : 4;
    if (grown < wanted) grown = wanted;
    void *copy = take_unzeroed(arena, (size_t)grown * item_size);
    if (items) memcpy(copy, items, (size_t)*capacity * item_size);
    ASAN_POISON_MEMORY_REGION(items, (size_t)*capacity * item_size);
    *capacity = grown;
    return copy;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        Chunk *previous = arena->chunks->previous;
        free(arena->chunks);
        arena->chunks = previous;
    }
}
