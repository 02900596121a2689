/* Lists the solutions of a small arithmetic constraint. */
#pragma once

#include "solver.h"

enum { MAX_OPTIONS = 2 * MAX_ARITY + 2 };

typedef enum { EQUAL, AT_MOST, UNEQUAL } Relation;
typedef enum { SUM, PRODUCT, QUOTIENT } Arithmetic;

/* One way to satisfy the constraint. It names each column once; a quotient's first one leads. */
typedef struct {
    Arithmetic arithmetic;
    int columns[MAX_ARITY];
    int64_t coefficients[MAX_ARITY]; /* Of a sum, in the order of `columns`. */
    Relation relation;
    int64_t target; /* Never zero for a product or quotient. */
} Option;

typedef struct {
    int arity, option_count;
    int variables[MAX_ARITY];
    Option options[MAX_OPTIONS];
} Formula;

/* Add the table of the rows on which any option holds. Returns false if it is too large. */
INTERNAL bool tabulate(Solver *s, const Formula *formula);
