/* Linked into a test build of the engine with --wrap=malloc, to make a chosen allocation fail. */
#include <stddef.h>

int allocations_left = -1; /* Negative: none fails. */

void *__real_malloc(size_t bytes);

void *__wrap_malloc(size_t bytes) {
    if (!allocations_left) return NULL;
    if (allocations_left > 0) allocations_left--;
    return __real_malloc(bytes);
}
