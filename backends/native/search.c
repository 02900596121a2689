/* The main loop: propagate, learn or decide, and now and then restart. */
#include "solver.h"

enum { FIRST_CLAUSE_LIMIT = 3000, CLAUSE_LIMIT_STEP = 200, SUBSUMED_GLUE = 1000 };

static bool decided_only_outputs(const Solver *s) {
    for (int level = 0; level < s->levels.size; level++)
        if (!about(s, s->trail.items[s->levels.items[level].trail_size])->of_outputs) return false;
    return true;
}

static bool subsumes(const Ints *clause, const int *header) {
    int found = 0;
    for (int i = 0; i < clause->size && found == i; i++)
        for (int j = 0; j < header[CLAUSE_SIZE]; j++)
            found += header[CLAUSE_LITS + j] == clause->items[i];
    return found == clause->size;
}

/* Without this, counting a million solutions would drag a million clauses along. */
static void release_subsumed(Solver *s) {
    while (s->blocking.size) {
        int *header = s->clauses.items + s->blocking.items[s->blocking.size - 1];
        if (!subsumes(&s->clause, header)) return;
        header[CLAUSE_GLUE] = SUBSUMED_GLUE;
        s->blocking.size--;
        s->learned++;
    }
}

/* Forbid the outputs' present values: by the few decisions behind them, where that is the same. */
static void block_solution(Solver *s) {
    s->clause.size = 0;
    if (decided_only_outputs(s)) {
        for (int level = 0; level < s->levels.size; level++)
            PUSH(&s->arena, s->clause, negated(s->trail.items[s->levels.items[level].trail_size]));
    } else {
        for (int i = 0; i < s->outputs.size; i++) {
            Lit lit = has_value(s, s->outputs.items[i], lowest(domain_of(s, s->outputs.items[i])));
            if (about(s, lit)->level) PUSH(&s->arena, s->clause, negated(lit));
        }
    }
    release_subsumed(s);
    int clause = assert_clause(s, s->clause.items, s->clause.size, PERMANENT);
    if (clause != NONE) PUSH(&s->arena, s->blocking, clause);
    s->at_solution = false;
}

/* Constraints are added only at the root. */
void return_to_root(Solver *s) {
    if (s->at_solution) block_solution(s);
    backtrack(s, 0);
}

static void record_glue(Solver *s, int glue) {
    double conflicts = (double)++s->counts.conflicts;
    s->recent_glue += (glue - s->recent_glue) / (conflicts < 32 ? conflicts : 32);
    s->usual_glue += (glue - s->usual_glue) / (conflicts < 8192 ? conflicts : 8192);
}

static bool too_many_clauses(const Solver *s) {
    return s->learned > FIRST_CLAUSE_LIMIT + s->extra_clause_room;
}

/* Restart as soon as the learned clauses turn worse than usual. */
static bool restart_is_due(const Solver *s) {
    if (too_many_clauses(s)) return true;
    return s->counts.conflicts > s->restarted_at + 1 && s->recent_glue > 1.1 * s->usual_glue;
}

static void restart(Solver *s) {
    backtrack(s, 0);
    s->counts.restarts++;
    s->restarted_at = s->counts.conflicts;
    if (!too_many_clauses(s)) return;
    forget_clauses(s);
    s->extra_clause_room += CLAUSE_LIMIT_STEP;
    if (s->extra_clause_room < s->learned) s->extra_clause_room = s->learned;
}

/* Look for the next solution, pausing after about this much work. */
Outcome search(Solver *s, int64_t work) {
    int64_t pause_at = s->counts.work + work;
    if (s->at_solution) block_solution(s);
    if (!s->refuted) {
        close_lines(s);
        finish_tables(s);
    }
    while (!s->refuted) {
        if (!propagate(s)) {
            if (s->levels.size) record_glue(s, learn_from_conflict(s));
            else s->refuted = true;
        } else if (s->counts.work >= pause_at) {
            return PAUSED;
        } else if (restart_is_due(s)) {
            restart(s);
        } else {
            Lit lit = next_decision(s);
            s->at_solution = lit == NONE;
            if (s->at_solution) return FOUND;
            decide(s, lit);
        }
    }
    return EXHAUSTED;
}
