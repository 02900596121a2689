/* What must be true of the solver's state. Only a CHECKED build looks. */
#include "solver.h"

#ifdef CHECKED
#include <stdio.h>
#include <stdlib.h>

void invariant_broken(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
    abort();
}

/* An explanation consists of literals that were false before the inference. */
void check_explanation(const Solver *s, int start, int before) {
    for (int i = start; i < s->explanations.size; i++) {
        Lit lit = s->explanations.items[i];
        INVARIANT(is_false(s, lit));
        INVARIANT(about(s, lit)->position < before);
    }
}

static void check_trail(const Solver *s) {
    int level = 0;
    for (int position = 0; position < s->trail.size; position++) {
        Lit lit = s->trail.items[position];
        if (level < s->levels.size && s->levels.items[level].trail_size == position) level++;
        INVARIANT(is_true(s, lit) && is_false(s, negated(lit)));
        INVARIANT(about(s, lit)->position == position && about(s, lit)->level == level);
        INVARIANT(!about(s, lit)->seen && !about(s, lit)->removable);
    }
}

static void check_group(const Solver *s, const Group *group) {
    Bits open = 0, chosen = 0;
    for (int member = 0; member < group->size; member++) {
        if (!is_false(s, group->members[member])) open |= bit(member);
        if (is_true(s, group->members[member])) chosen |= bit(member);
    }
    INVARIANT(open == s->state.items[group->open]);
    INVARIANT(!chosen || (chosen == open && at_most_one_bit(chosen)));
    INVARIANT(!group->needs_one || chosen || !at_most_one_bit(open));
}

/* An entry is false exactly when no live row has it. */
static void check_table(const Solver *s, const Table *table) {
    INVARIANT(!table->queued && !table->pending);
    for (int entry = 0; entry < table->entries.size; entry++) {
        const Bits *rows = table->supports.items + entry * table->words;
        Bits live = 0;
        for (int word = 0; word < table->words; word++)
            live |= rows[word] & s->state.items[table->live + word];
        INVARIANT(!live == is_false(s, table->entries.items[entry].lit));
    }
}

static void check_sum(const Solver *s, const Sum *sum) {
    int64_t least = 0;
    for (int i = 0; i < sum->size; i++) {
        const Choice *choice = sum->terms[i].choices;
        while (is_false(s, choice->lit)) choice++;
        least += choice->weight;
    }
    INVARIANT(!sum->queued && least <= sum->bound);
}

/* No clause is false, and none has a last literal that is yet to be made true. */
static void check_clauses(const Solver *s) {
    for (int clause = 0; clause < s->clauses.size;) {
        const int *header = s->clauses.items + clause;
        int open = 0;
        for (int i = 0; i < header[CLAUSE_SIZE]; i++) {
            Lit lit = header[CLAUSE_LITS + i];
            open += is_true(s, lit) ? 2 : !is_false(s, lit);
        }
        INVARIANT(open >= 2);
        clause += CLAUSE_LITS + header[CLAUSE_SIZE];
    }
}

/* This walks everything, so a long search does it only now and then. */
void check_fixed_point(const Solver *s) {
    if (s->counts.decisions > 200 && s->counts.decisions % 64) return;
    INVARIANT(s->propagated == s->trail.size);
    check_trail(s);
    for (int i = 0; i < s->groups.size; i++) check_group(s, &s->groups.items[i]);
    for (int i = 0; i < s->finished_tables; i++) check_table(s, &s->tables.items[i]);
    for (int i = 0; i < s->sums.size; i++) check_sum(s, &s->sums.items[i]);
    check_clauses(s);
}
#endif
