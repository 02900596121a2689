/* Memory that lives as long as its solver, and vectors that grow in it. */
#pragma once

#include <setjmp.h>
#include <stddef.h>

/* Shared between our files, but out of reach of other libraries, whose names might clash. */
#if defined(__GNUC__) && !defined(_WIN32)
#define INTERNAL __attribute__((visibility("hidden")))
#else
#define INTERNAL
#endif

typedef struct Chunk Chunk;

typedef struct {
    Chunk *chunks;
    char *next;
    size_t room;
    jmp_buf out_of_memory; /* Set on entry from Python, so that no caller checks for NULL. */
} Arena;

INTERNAL void *arena_take(Arena *arena, size_t bytes); /* Zeroed. */
INTERNAL void *arena_regrow(Arena *arena, const void *items, int *capacity, int wanted,
                            size_t item_size);
INTERNAL void arena_free(Arena *arena);

#define NEW(arena, type, count) ((type *)arena_take(arena, sizeof(type) * (size_t)(count)))

#define VECTOR(type)        \
    struct {                \
        type *items;        \
        int size, capacity; \
    }

#define RESERVE(arena, vector, wanted)                                                             \
    ((wanted) > (vector).capacity                                                                  \
         ? (void)((vector).items = arena_regrow(arena, (vector).items, &(vector).capacity, wanted, \
                                                sizeof *(vector).items))                           \
         : (void)0)

#define PUSH(arena, vector, ...) \
    (RESERVE(arena, vector, (vector).size + 1), (vector).items[(vector).size++] = (__VA_ARGS__))

typedef VECTOR(int) Ints;
