/* The main loop: propagate, learn or decide, and now and then restart. */
#include "solver.h"

enum { FIRST_CLAUSE_LIMIT = THRESHOLD(3000, 3), CLAUSE_LIMIT_STEP = THRESHOLD(200, 2) };
enum { CONFLICTS_BEFORE_DIVING = THRESHOLD(500, 1), CONFLICTS_BETWEEN_DIVES = THRESHOLD(50, 1) };
enum { CONFLICTS_IN_A_DIVE = 5, FIRST_UPDATES = THRESHOLD(40, 3), SUBSUMED_GLUE = 1000 };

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
    s->dive.last_conflict = s->counts.conflicts; /* Its beliefs would be out of date. */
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

/* A long search spends up to half its work on dives. They often go straight to a solution that
 * conflicts alone are slow to find, but do nothing to prove that there is none. */
static bool dive_is_due(const Solver *s) {
    return s->counts.conflicts > CONFLICTS_BEFORE_DIVING &&
           s->counts.conflicts > s->dive.last_conflict + CONFLICTS_BETWEEN_DIVES &&
           2 * s->dive.work_in_all < s->counts.work;
}

static void start_dive(Solver *s) {
    restart(s);
    extend_order(s);
    reset_beliefs(s);
    s->dive = (Dive){true, FIRST_UPDATES, s->counts.conflicts + CONFLICTS_IN_A_DIVE, s->counts.work,
                     s->dive.work_in_all};
}

static void end_dive(Solver *s) {
    s->dive.active = false;
    s->dive.work_in_all += s->counts.work - s->dive.work_at_start;
    s->restarted_at = s->counts.conflicts;
}

/* With nothing left to propagate, take one step. Returns false if every Boolean is assigned. */
static bool advance(Solver *s) {
    CHECK(check_fixed_point(s));
    if (s->dive.active && s->counts.conflicts >= s->dive.last_conflict) {
        end_dive(s);
    } else if (s->dive.active && s->dive.updates_due) {
        update_beliefs(s);
        s->dive.updates_due--;
    } else if (!s->dive.active && dive_is_due(s)) {
        start_dive(s);
    } else if (!s->dive.active && restart_is_due(s)) {
        restart(s);
    } else {
        Lit lit = s->dive.active ? likeliest(s) : next_decision(s);
        if (lit == NONE) return false;
        decide(s, lit);
        s->dive.updates_due = 1;
    }
    return true;
}

static bool is_all_fixed(const Solver *s) {
    for (int x = 0; x < s->variables.size; x++)
        if (!at_most_one_bit(domain_of(s, x))) return false;
    return true;
}

/* Look for the next solution, pausing after about this much work. */
Outcome search(Solver *s, int64_t work) {
    int64_t pause_at = s->counts.work + work;
    s->started = true;
    if (!s->built && !s->refuted && narrow(s) && is_all_fixed(s)) {
        s->refuted = true; /* There is no other. */
        return FOUND;
    }
    if (s->at_solution) block_solution(s);
    if (!s->refuted) build(s);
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
        } else if (!advance(s)) {
            if (s->dive.active) end_dive(s);
            s->at_solution = true;
            return FOUND;
        }
    }
    return EXHAUSTED;
}
