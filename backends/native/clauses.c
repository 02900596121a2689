/* Clauses, with two watched literals each. They lie end to end in one array of integers. */
#include <string.h>

#include "solver.h"

enum { ALWAYS_KEPT_GLUE = 2, MAX_RANKED_GLUE = 255 };

static void watch(Solver *s, int clause) {
    const Lit *lits = s->clauses.items + clause + CLAUSE_LITS;
    PUSH(&s->arena, s->listeners.items[negated(lits[0])].watches, (Watch){clause, lits[1]});
    PUSH(&s->arena, s->listeners.items[negated(lits[1])].watches, (Watch){clause, lits[0]});
}

static int store(Solver *s, const Lit *lits, int size, int glue) {
    int clause = s->clauses.size;
    RESERVE(&s->arena, s->clauses, clause + CLAUSE_LITS + size);
    s->clauses.size += CLAUSE_LITS + size;
    int *header = s->clauses.items + clause;
    header[CLAUSE_SIZE] = size;
    header[CLAUSE_GLUE] = glue;
    header[CLAUSE_USED] = true;
    memcpy(header + CLAUSE_LITS, lits, sizeof(Lit) * (size_t)size);
    s->learned += glue != PERMANENT;
    watch(s, clause);
    return clause;
}

/* Add a clause at the root. */
void add_clause(Solver *s, const Lit *lits, int size) {
    s->clause.size = 0;
    for (int i = 0; i < size; i++) {
        if (is_true(s, lits[i])) return;
        if (!is_false(s, lits[i])) PUSH(&s->arena, s->clause, lits[i]);
    }
    if (s->clause.size > 1) store(s, s->clause.items, s->clause.size, PERMANENT);
    else if (s->clause.size) add_fact(s, s->clause.items[0]);
    else s->refuted = true;
}

static void move_deepest_to(const Solver *s, Lit *lits, int size, int place) {
    int deepest = place;
    for (int i = place + 1; i < size; i++)
        if (about(s, lits[i])->level > about(s, lits[deepest])->level) deepest = i;
    Lit lit = lits[deepest];
    lits[deepest] = lits[place];
    lits[place] = lit;
}

/* Add a clause whose literals are all false, none at the root, and jump back to where they are
 * not. Returns the clause, or NONE if it was too short to need storing. */
int assert_clause(Solver *s, Lit *lits, int size, int glue) {
    for (int i = 0; i < size; i++) INVARIANT(is_false(s, lits[i]) && about(s, lits[i])->level);
    if (size < 2) {
        backtrack(s, 0);
        if (size) add_fact(s, lits[0]);
        else s->refuted = true;
        return NONE;
    }
    move_deepest_to(s, lits, size, 0);
    move_deepest_to(s, lits, size, 1);
    int second = about(s, lits[1])->level;
    bool is_unit = about(s, lits[0])->level > second;
    backtrack(s, is_unit ? second : second - 1);
    int clause = store(s, lits, size, glue);
    if (is_unit) imply(s, lits[0], (Reason){BY_CLAUSE, clause, 0});
    return clause;
}

/* Visit the clauses that watch the negation of a literal that has become true. */
bool propagate_clauses(Solver *s, Lit lit) {
    Watch *watches = s->listeners.items[lit].watches.items;
    int count = s->listeners.items[lit].watches.size, kept = 0, next = 0;
    bool consistent = true;
    s->counts.work += count / 8;
    while (next < count) {
        Watch seen = watches[kept++] = watches[next++];
        if (!consistent || is_true(s, seen.blocker)) continue;
        int size = s->clauses.items[seen.clause + CLAUSE_SIZE], spare = 2;
        Lit *lits = s->clauses.items + seen.clause + CLAUSE_LITS;
        Lit other = watches[kept - 1].blocker = lits[0] ^ lits[1] ^ negated(lit);
        if (is_true(s, other)) continue;
        while (spare < size && is_false(s, lits[spare])) spare++;
        if (spare == size) {
            consistent = imply(s, other, (Reason){BY_CLAUSE, seen.clause, 0});
        } else if (is_true(s, lits[spare])) {
            watches[kept - 1].blocker = lits[spare];
        } else {
            lits[0] = other;
            lits[1] = lits[spare];
            lits[spare] = negated(lit);
            PUSH(&s->arena, s->listeners.items[negated(lits[1])].watches, watches[--kept]);
        }
    }
    s->listeners.items[lit].watches.size = kept;
    return consistent;
}

static int next_clause(const Solver *s, int clause) {
    return clause + CLAUSE_LITS + s->clauses.items[clause + CLAUSE_SIZE];
}

/* Low is good: few decision levels, and a part in some conflict since the last clean-up. */
static int rank_of(const int *header) {
    if (header[CLAUSE_GLUE] <= ALWAYS_KEPT_GLUE) return 0;
    int rank = header[CLAUSE_GLUE] * (header[CLAUSE_USED] ? 1 : 3);
    return rank < MAX_RANKED_GLUE ? rank : MAX_RANKED_GLUE;
}

static int median_rank(const Solver *s) {
    int counts[MAX_RANKED_GLUE + 1] = {0}, rank = MAX_RANKED_GLUE;
    for (int clause = 0; clause < s->clauses.size; clause = next_clause(s, clause))
        counts[rank_of(s->clauses.items + clause)]++;
    for (int worse = counts[rank]; rank > 1 && worse < s->learned / 2; worse += counts[--rank]) {
    }
    return rank;
}

/* At the root, with nothing left to propagate: drop the worse half of the learned clauses. */
void forget_clauses(Solver *s) {
    INVARIANT(!s->levels.size && s->propagated == s->trail.size);
    int cut = median_rank(s), end = s->clauses.size;
    for (Lit lit = 0; lit < 2 * s->booleans.size; lit++) s->listeners.items[lit].watches.size = 0;
    s->clauses.size = s->learned = s->blocking.size = 0;
    for (int clause = 0; clause < end;) {
        const int *header = s->clauses.items + clause;
        bool keep = rank_of(header) < cut;
        int glue = header[CLAUSE_GLUE];
        s->clause.size = 0;
        for (int i = 0; keep && i < header[CLAUSE_SIZE]; i++) {
            Lit lit = header[CLAUSE_LITS + i];
            if (is_true(s, lit)) keep = false;
            else if (!is_false(s, lit)) PUSH(&s->arena, s->clause, lit);
        }
        clause = next_clause(s, clause);
        if (!keep) continue;
        int moved = store(s, s->clause.items, s->clause.size, glue);
        s->clauses.items[moved + CLAUSE_USED] = false;
    }
}
