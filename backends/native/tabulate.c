#include "tabulate.h"

#include <math.h>
#include <string.h>

enum { MAX_ROWS = THRESHOLD(20000, 300), MAX_SUM_ROWS = THRESHOLD(6000, 8) };
enum { STEPS_PER_ROW = 40 };

typedef struct {
    Solver *solver;
    const Formula *formula;
    const Option *option;
    Bits clashes[MAX_ARITY], filled;
    int64_t values[MAX_ARITY];
    unsigned char row[MAX_ARITY];
    int64_t least_from[MAX_ARITY + 1], most_from[MAX_ARITY + 1]; /* Of the rest of a sum. */
    double largest_from[MAX_ARITY + 1];                          /* Of the rest of a product. */
    int rows_left, steps_left;
} Walk;

static bool relates(Relation relation, int64_t total, int64_t target) {
    return relation == EQUAL     ? total == target
           : relation == AT_MOST ? total <= target
                                 : total != target;
}

static bool divide(int64_t *dividend, int64_t divisor) {
    if (!divisor) return false;
    if (*dividend == (int32_t)*dividend && divisor == (int32_t)divisor && divisor != -1) {
        int32_t small = (int32_t)*dividend, by = (int32_t)divisor; /* Several times faster. */
        *dividend = small / by;
        return small % by == 0;
    }
    bool exact = *dividend % divisor == 0;
    *dividend /= divisor;
    return exact;
}

static bool option_holds(const Option *option, const int64_t *values, int arity) {
    int64_t number = option->arithmetic == PRODUCT ? option->target : 0;
    for (int i = 0; i < arity; i++) {
        int64_t value = values[option->columns[i]];
        if (option->arithmetic == SUM) {
            number += option->coefficients[i] * value;
        } else if (option->arithmetic == QUOTIENT && !i) {
            number = value;
            if (!divide(&number, option->target)) return false;
        } else if (!divide(&number, value)) {
            return false;
        }
    }
    return option->arithmetic == SUM ? relates(option->relation, number, option->target)
                                     : number == 1;
}

static inline void emit_row(Walk *walk) {
    Solver *s = walk->solver;
    int arity = walk->formula->arity;
    for (const Option *earlier = walk->formula->options; earlier < walk->option; earlier++)
        if (option_holds(earlier, walk->values, arity)) return;
    /* A copy of fixed size is quicker. The next row overwrites the surplus. */
    RESERVE(&s->arena, s->scratch_rows, s->scratch_rows.size + MAX_ARITY);
    memcpy(s->scratch_rows.items + s->scratch_rows.size, walk->row, MAX_ARITY);
    s->scratch_rows.size += arity;
    walk->rows_left--;
}

/* Update what the remaining columns must make. False if they cannot. */
static inline bool take_value(const Walk *walk, int depth, int64_t value, int64_t *rest) {
    const Option *option = walk->option;
    if (option->arithmetic == SUM) {
        *rest -= option->coefficients[depth] * value;
        if (option->relation == UNEQUAL) return depth + 1 < walk->formula->arity || *rest;
        return *rest >= walk->least_from[depth + 1] &&
               (option->relation == AT_MOST || *rest <= walk->most_from[depth + 1]);
    }
    if (option->arithmetic == QUOTIENT && !depth) {
        *rest = value;
        value = option->target;
    }
    if (!*rest || !divide(rest, value)) return false;
    return depth + 1 < walk->formula->arity ? fabs((double)*rest) <= walk->largest_from[depth + 1]
                                            : *rest == 1;
}

/* The last column of a product or a plain sum has only one candidate. */
static inline Bits candidates(const Walk *walk, int depth, int variable, int64_t rest) {
    const Option *option = walk->option;
    Bits domain = domain_of(walk->solver, variable);
    if (!depth || depth + 1 < walk->formula->arity) return domain;
    if (option->arithmetic == SUM) {
        int64_t coefficient = option->coefficients[depth];
        if (option->relation != EQUAL || (coefficient != 1 && coefficient != -1)) return domain;
        rest *= coefficient;
    }
    int index = index_of(walk->solver, variable, rest);
    return index == NONE ? 0 : domain & bit(index);
}

static bool is_taken(const Walk *walk, int column, int64_t value) {
    FOR_BITS (other, walk->clashes[column] & walk->filled)
        if (walk->values[other] == value) return true;
    return false;
}

static void extend(Walk *walk, int depth, int64_t rest) {
    int column = walk->option->columns[depth], variable = walk->formula->variables[column];
    const int64_t *values = walk->solver->variables.items[variable].values;
    FOR_BITS (index, candidates(walk, depth, variable, rest)) {
        int64_t left = rest;
        if (--walk->steps_left < 0 || walk->rows_left < 0) return;
        if (!take_value(walk, depth, values[index], &left) || is_taken(walk, column, values[index]))
            continue;
        walk->values[column] = values[index];
        walk->row[column] = (unsigned char)index;
        if (depth + 1 == walk->formula->arity) {
            emit_row(walk);
            continue;
        }
        walk->filled |= bit(column);
        extend(walk, depth + 1, left);
        walk->filled &= ~bit(column);
    }
}

static void measure_reach(Walk *walk) {
    int arity = walk->formula->arity;
    walk->least_from[arity] = walk->most_from[arity] = 0;
    walk->largest_from[arity] = 1.001; /* A margin for rounding. */
    for (int depth = arity - 1; depth >= 0; depth--) {
        int x = walk->formula->variables[walk->option->columns[depth]];
        const Variable *variable = &walk->solver->variables.items[x];
        int64_t low = variable->values[0], high = variable->values[variable->size - 1];
        walk->largest_from[depth] =
            walk->largest_from[depth + 1] * (double)(-low > high ? -low : high);
        if (walk->option->arithmetic != SUM) continue;
        low *= walk->option->coefficients[depth];
        high *= walk->option->coefficients[depth];
        walk->least_from[depth] = walk->least_from[depth + 1] + (low < high ? low : high);
        walk->most_from[depth] = walk->most_from[depth + 1] + (low < high ? high : low);
    }
}

bool tabulate(Solver *s, const Formula *formula) {
    /* A lone sum has a good propagator to fall back on, so it gives up sooner. */
    bool is_sum = formula->option_count == 1 && formula->options[0].arithmetic == SUM;
    Walk walk = {.solver = s, .formula = formula};
    walk.rows_left = is_sum ? MAX_SUM_ROWS : MAX_ROWS;
    walk.steps_left = STEPS_PER_ROW * walk.rows_left;
    find_clashes(s, formula->variables, formula->arity, walk.clashes);
    s->scratch_rows.size = 0;
    for (int i = 0; i < formula->option_count; i++) {
        walk.option = &formula->options[i];
        measure_reach(&walk);
        extend(&walk, 0, walk.option->target);
    }
    if (walk.steps_left < 0 || walk.rows_left < 0) return false;
    list_table(s, formula->variables, formula->arity, s->scratch_rows.items,
               s->scratch_rows.size / formula->arity);
    return true;
}
