/* Sets of small numbers as 64-bit words. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Bits;

enum { WORD_BITS = 64 };

static inline int count_bits(Bits bits) {
    int count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}

/* The least member of a set that is not empty. The tests define PLAIN_C to run the last form. */
#if defined(__GNUC__) && !defined(PLAIN_C)
static inline int lowest(Bits bits) { return __builtin_ctzll(bits); }
#elif defined(_MSC_VER) && defined(_WIN64) && !defined(PLAIN_C)
#include <intrin.h>
static inline int lowest(Bits bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
#else
static inline int lowest(Bits bits) { return count_bits(~bits & (bits - 1)); }
#endif

static inline Bits bit(int index) { return (Bits)1 << (index & (WORD_BITS - 1)); }
static inline Bits first_bits(int count) { return count < WORD_BITS ? bit(count) - 1 : ~(Bits)0; }
static inline bool at_most_one_bit(Bits bits) { return !(bits & (bits - 1)); }
static inline int words_for(int count) { return (count + WORD_BITS - 1) / WORD_BITS; }

/* Runs the statement that follows once for each member. `break` does not leave it. */
#define FOR_BITS(index, bits)                                                        \
    for (Bits index##_left = (bits); index##_left; index##_left &= index##_left - 1) \
        for (int index = lowest(index##_left), index##_once = 1; index##_once; index##_once = 0)
