/* Before there are any Booleans, domains are narrowed as plain bit masks.
 *
 * That settles most models that people solve by hand, at a fraction of what Booleans and their
 * hooks cost to set up. If it stalls, the search is built on the values and rows that are left.
 */
#include <string.h>

#include "solver.h"

enum { MAX_NARROWING_WORK = THRESHOLD(4000000, 40) }; /* Then the search goes on, in slices. */

typedef struct {
    Solver *solver;
    bool changed;
    int64_t work;
} Pass;

static void keep_values(Pass *pass, int x, Bits values) {
    Solver *s = pass->solver;
    Bits lost = domain_of(s, x) & ~values;
    if (!lost) return;
    s->state.items[x] ^= lost;
    s->refuted |= !domain_of(s, x);
    s->counts.propagations++;
    pass->changed = true;
}

/* The variables are distinct, and there is at least one. Rows hold the indices of values. */
void list_table(Solver *s, const int *variables, int arity, const unsigned char *rows, int count) {
    if (s->built) {
        add_table(s, variables, arity, rows, count);
        return;
    }
    size_t bytes = (size_t)count * (size_t)arity;
    Listing listing = {arity, count, NEW(&s->arena, int, arity), NEW(&s->arena, Bits, arity),
                       arena_take(&s->arena, bytes + 1)};
    memcpy(listing.variables, variables, sizeof(int) * (size_t)arity);
    if (count) memcpy(listing.rows, rows, bytes);
    PUSH(&s->arena, s->listings, listing);
}

static Bits values_in(const unsigned char *row, Bits columns) {
    Bits values = 0;
    FOR_BITS (column, columns) values |= bit(row[column]);
    return values;
}

static inline void filter_rows_of(int arity, Pass *pass, Listing *table, Bits columns,
                                  Bits needed) {
    Bits domains[MAX_ARITY], used[MAX_ARITY];
    for (int c = 0; c < arity; c++) {
        domains[c] = domain_of(pass->solver, table->variables[c]);
        used[c] = 0;
    }
    pass->work += table->count;
    unsigned char *kept = table->rows;
    const unsigned char *end = table->rows + table->count * arity;
    for (const unsigned char *row = table->rows; row < end; row += arity) {
        Bits fits = !needed || !(needed & ~values_in(row, columns));
        for (int c = 0; c < arity; c++) fits &= domains[c] >> row[c];
        if (!fits) continue;
        for (int c = 0; c < arity; c++) {
            used[c] |= bit(row[c]);
            kept[c] = row[c];
        }
        kept += arity;
    }
    table->count = (int)(kept - table->rows) / arity;
    for (int c = 0; c < arity; c++) {
        table->used[c] = used[c];
        keep_values(pass, table->variables[c], used[c]);
    }
}

/* Keep the rows that fit the domains and have the needed values in these columns.
 * Most tables have two or three columns, and a constant lets the compiler unroll their loops. */
static void filter_rows(Pass *pass, Listing *table, Bits columns, Bits needed) {
    if (table->arity == 2) filter_rows_of(2, pass, table, columns, needed);
    else if (table->arity == 3) filter_rows_of(3, pass, table, columns, needed);
    else filter_rows_of(table->arity, pass, table, columns, needed);
}

static void narrow_table(Pass *pass, Listing *table) {
    bool is_stale = false;
    for (int c = 0; c < table->arity; c++)
        is_stale |= table->used[c] != domain_of(pass->solver, table->variables[c]);
    if (is_stale) filter_rows(pass, table, 0, 0);
}

/* Where domains differ, so do the indices of a value. Only fixed values are then removed. */
static void narrow_mixed_line(Pass *pass, const Line *line) {
    Solver *s = pass->solver;
    for (int i = 0; i < line->size; i++) {
        Bits domain = domain_of(s, line->variables[i]);
        if (!domain || !at_most_one_bit(domain)) continue;
        int64_t value = s->variables.items[line->variables[i]].values[lowest(domain)];
        pass->work += line->size;
        for (int j = 0; j < line->size; j++) {
            int index = index_of(s, line->variables[j], value);
            if (j != i && index != NONE) keep_values(pass, line->variables[j], ~bit(index));
        }
    }
}

/* A fixed value leaves the others. With no value to spare, one with a single place takes it. */
static void narrow_line(Pass *pass, const Line *line) {
    Solver *s = pass->solver;
    Bits once = 0, twice = 0, fixed = 0;
    pass->work += line->size;
    for (int i = 0; i < line->size; i++) {
        Bits domain = domain_of(s, line->variables[i]);
        twice |= once & domain;
        once |= domain;
        if (!at_most_one_bit(domain)) continue;
        s->refuted |= (fixed & domain) != 0;
        fixed |= domain;
    }
    if (!twice) return;
    Bits lonely = count_bits(once) == line->size ? once & ~twice : 0;
    for (int i = 0; i < line->size; i++) {
        Bits domain = domain_of(s, line->variables[i]);
        if (at_most_one_bit(domain)) continue;
        keep_values(pass, line->variables[i], domain & lonely ? lonely : ~fixed);
    }
}

/* Values that a table must have within a line leave the rest of it, and the other way round. */
static void narrow_segment(Pass *pass, Listing *table, const Line *line, Bits columns) {
    Solver *s = pass->solver;
    Bits certain = ~(Bits)0, inside = 0, outside = 0, others = first_bits(line->size);
    for (int r = 0; r < table->count && certain; r++, pass->work++)
        certain &= values_in(table->rows + r * table->arity, columns);
    FOR_BITS (c, columns) {
        inside |= domain_of(s, table->variables[c]);
        others &= ~bit(position_in(line, table->variables[c]));
    }
    FOR_BITS (i, others) {
        keep_values(pass, line->variables[i], ~certain);
        outside |= domain_of(s, line->variables[i]);
    }
    Bits needed = inside & ~outside & ~certain;
    if (needed && count_bits(inside | outside) == line->size)
        filter_rows(pass, table, columns, needed);
}

static void narrow_segments(Pass *pass, Listing *table) {
    Solver *s = pass->solver;
    for (int c = 0; table->count > 1 && c < table->arity - 1; c++) {
        const Ints *lines = &s->variables.items[table->variables[c]].lines;
        for (int i = 0; i < lines->size; i++) {
            const Line *line = &s->lines.items[lines->items[i]];
            Bits columns = columns_in_line(s, table->variables, table->arity, lines->items[i]);
            if (line->has_one_domain && lowest(columns) == c && !at_most_one_bit(columns))
                narrow_segment(pass, table, line, columns);
        }
    }
}

/* Returns whether a fixed point was reached. Segments wait until the cheaper rules are done. */
bool narrow(Solver *s) {
    Pass pass = {s, true, 0};
    while (pass.changed && !s->refuted && pass.work < MAX_NARROWING_WORK) {
        pass.changed = false;
        for (int t = 0; t < s->listings.size; t++) narrow_table(&pass, &s->listings.items[t]);
        for (int i = 0; i < s->lines.size; i++) {
            const Line *line = &s->lines.items[i];
            (line->has_one_domain ? narrow_line : narrow_mixed_line)(&pass, line);
        }
        if (pass.changed) continue;
        for (int t = 0; t < s->listings.size; t++) narrow_segments(&pass, &s->listings.items[t]);
    }
    return !pass.changed && !s->refuted;
}

/* Give each value its Boolean, and each listed table its bitsets. */
void build(Solver *s) {
    if (s->built) return;
    s->built = true;
    int total = 0;
    for (int x = 0; x < s->variables.size; x++) total += s->variables.items[x].size;
    reserve_booleans(s, 2 * total); /* Segments seldom need more than as many again. */
    RESERVE(&s->arena, s->groups, s->variables.size + total);
    for (int x = 0; x < s->variables.size; x++) add_domain_group(s, x);
    for (int i = 0; i < s->outputs.size; i++)
        for (int index = 0; index < s->variables.items[s->outputs.items[i]].size; index++)
            about(s, has_value(s, s->outputs.items[i], index))->of_outputs = true;
    for (int t = 0; t < s->listings.size && !s->refuted; t++) {
        const Listing *table = &s->listings.items[t];
        add_table(s, table->variables, table->arity, table->rows, table->count);
    }
    s->listings.size = 0;
}
