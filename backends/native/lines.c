/* All-differents, here called lines, as one group for each value.
 *
 * Where several variables of one table share a line they form a segment, and a new Boolean for
 * each value says "this segment holds it". That Boolean stands for them in the line's group and
 * is an entry of the table. So a digit that a cage must use leaves the rest of the line, a digit
 * with no other place is forced on the cage, and what is learned holds for any order of the cells.
 */
#include "solver.h"

void add_line(Solver *s, const int *variables, int size) {
    Line line = {size, NEW(&s->arena, int, size), NEW(&s->arena, int, size), true};
    for (int i = 0; i < size; i++) {
        line.variables[i] = variables[i];
        line.segment_of[i] = NONE;
        line.has_one_domain &=
            s->variables.items[variables[i]].values == s->variables.items[variables[0]].values;
        PUSH(&s->arena, s->variables.items[variables[i]].lines, s->lines.size);
    }
    PUSH(&s->arena, s->lines, line);
}

Bits columns_in_line(const Solver *s, const int *variables, int arity, int line) {
    Bits columns = 0;
    for (int column = 0; column < arity; column++) {
        const Ints *lines = &s->variables.items[variables[column]].lines;
        for (int i = 0; i < lines->size; i++)
            if (lines->items[i] == line) columns |= bit(column);
    }
    return columns;
}

/* For each of the variables, the others among them that share a line with it. */
void find_clashes(const Solver *s, const int *variables, int arity, Bits *clashes) {
    for (int column = 0; column < arity; column++) {
        const Ints *lines = &s->variables.items[variables[column]].lines;
        clashes[column] = 0;
        for (int i = 0; i < lines->size; i++)
            clashes[column] |= columns_in_line(s, variables, arity, lines->items[i]) & ~bit(column);
    }
}

int position_in(const Line *line, int variable) {
    int position = 0;
    while (line->variables[position] != variable) position++;
    return position;
}

/* Segments of one line must not overlap, so where tables do, the first has its way. */
static void claim_segment(Solver *s, int table_index, int line_index) {
    const Table *table = &s->tables.items[table_index];
    Line *line = &s->lines.items[line_index];
    Bits columns = columns_in_line(s, table->variables, table->arity, line_index);
    FOR_BITS (column, columns)
        if (line->segment_of[position_in(line, table->variables[column])] != NONE)
            columns &= ~bit(column);
    if (at_most_one_bit(columns)) return;
    FOR_BITS (column, columns)
        line->segment_of[position_in(line, table->variables[column])] = s->segments.size;
    PUSH(&s->arena, s->segments, (Segment){table_index, columns});
}

/* The literal "the segment holds this value", or NONE if it cannot. */
static Lit segment_literal(Solver *s, Segment segment, int64_t value) {
    const Table *table = &s->tables.items[segment.table];
    Lit members[MAX_ARITY + 1];
    int entries[MAX_ARITY], count = 0;
    bool of_outputs = true;
    FOR_BITS (column, segment.columns) {
        int variable = table->variables[column], index = index_of(s, variable, value);
        if (index == NONE || is_false(s, has_value(s, variable, index))) continue;
        entries[count] = entry_of(table, column, index);
        members[count] = has_value(s, variable, index);
        of_outputs &= about(s, members[count++])->of_outputs;
    }
    if (count < 2) return count ? members[0] : NONE;

    Lit holds = new_booleans(s, 1);
    about(s, holds)->of_outputs = of_outputs;
    about(s, holds)->definition = s->groups.size;
    members[count] = negated(holds);
    add_group(s, members, count + 1, true);
    add_union_entries(s, segment.table, holds, entries, count);
    return holds;
}

/* The values that the line's variables can take, each once. */
static int collect_values(Solver *s, const Line *line) {
    s->scratch_numbers.size = 0;
    for (int i = 0; i < line->size; i++) {
        const Variable *variable = &s->variables.items[line->variables[i]];
        if (i && variable->values == s->variables.items[line->variables[0]].values) continue;
        for (int index = 0; index < variable->size; index++) {
            int known = 0, count = s->scratch_numbers.size;
            while (known < count && s->scratch_numbers.items[known] != variable->values[index])
                known++;
            if (known == count) PUSH(&s->arena, s->scratch_numbers, variable->values[index]);
        }
    }
    return s->scratch_numbers.size;
}

static int collect_places(Solver *s, const Line *line, int64_t value, Lit *places) {
    int count = 0;
    for (int i = 0; i < line->size; i++) {
        int variable = line->variables[i], index = index_of(s, variable, value);
        Lit place = index == NONE ? NONE : has_value(s, variable, index);
        if (line->segment_of[i] != NONE) {
            Segment segment = s->segments.items[line->segment_of[i]];
            int leader = s->tables.items[segment.table].variables[lowest(segment.columns)];
            place = variable == leader ? segment_literal(s, segment, value) : NONE;
        }
        if (place != NONE && !is_false(s, place)) places[count++] = place;
    }
    return count;
}

static void close_line(Solver *s, const Line *line) {
    int value_count = collect_values(s, line);
    bool is_permutation = value_count == line->size;
    if (value_count < line->size) s->refuted = true;
    for (int i = 0; i < value_count; i++) {
        Lit places[WORD_BITS];
        int count = collect_places(s, line, s->scratch_numbers.items[i], places);
        if (count > 1 || is_permutation) add_group(s, places, count, is_permutation);
    }
}

/* Turn the lines that are new into groups, with segments from the tables that are new. */
void close_lines(Solver *s) {
    for (int t = s->finished_tables; t < s->tables.size; t++)
        for (int column = 0; column < s->tables.items[t].arity; column++) {
            const Ints *lines = &s->variables.items[s->tables.items[t].variables[column]].lines;
            for (int i = 0; i < lines->size; i++)
                if (lines->items[i] >= s->closed_lines) claim_segment(s, t, lines->items[i]);
        }
    while (s->closed_lines < s->lines.size) close_line(s, &s->lines.items[s->closed_lines++]);
}
