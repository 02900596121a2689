/* From a conflict to a clause: resolve back to the first unique implication point, then shorten. */
#include "solver.h"

enum { MAX_SHORTENING_DEPTH = THRESHOLD(20, 3), MAX_CACHED_LITERALS = THRESHOLD(1 << 18, 200) };

/* Append the false literals that made `lit` true, using only what precedes a trail position. */
static void explain(Solver *s, Lit lit, Reason reason, int before, Ints *out) {
    switch (reason.cause) {
    case DECIDED:
        break;
    case BY_LITERAL:
        PUSH(&s->arena, *out, negated(reason.index));
        break;
    case BY_GROUP:
        explain_group(s, &s->groups.items[reason.index], lit, out);
        break;
    case BY_CLAUSE: {
        int *header = s->clauses.items + reason.index;
        header[CLAUSE_USED] = true;
        for (int i = 0; i < header[CLAUSE_SIZE]; i++)
            if (header[CLAUSE_LITS + i] != lit) PUSH(&s->arena, *out, header[CLAUSE_LITS + i]);
        break;
    }
    case BY_TABLE:
        explain_table(s, &s->tables.items[reason.index], reason.detail, before, out);
        break;
    case BY_SUM:
        explain_sum(s, &s->sums.items[reason.index], reason.detail, lit, before, out);
        break;
    }
}

/* Where in `explanations` the reason for a true literal starts. It ends with NONE. */
static int explanation_of(Solver *s, Lit lit) {
    Boolean *boolean = about(s, lit);
    if (boolean->explanation == NONE) {
        boolean->explanation = s->explanations.size;
        explain(s, lit, boolean->reason, boolean->position, &s->explanations);
        CHECK(check_explanation(s, boolean->explanation, boolean->position));
        PUSH(&s->arena, s->explanations, NONE);
    }
    return boolean->explanation;
}

static void trim_explanations(Solver *s) {
    if (s->explanations.size < MAX_CACHED_LITERALS) return;
    for (int i = 0; i < s->trail.size; i++) about(s, s->trail.items[i])->explanation = NONE;
    s->explanations.size = 0;
}

/* Take an explanation's literals into the clause. Returns how many are left to resolve. */
static int absorb(Solver *s, int explanation, int level) {
    int open = 0;
    for (Lit lit; (lit = s->explanations.items[explanation]) != NONE; explanation++) {
        Boolean *boolean = about(s, lit);
        if (boolean->seen || !boolean->level) continue;
        boolean->seen = true;
        PUSH(&s->arena, s->marked, lit);
        bump(s, boolean_of(lit));
        if (boolean->level == level) open++;
        else PUSH(&s->arena, s->clause, lit);
    }
    return open;
}

/* Whether a false literal follows from the rest of the clause. `levels` hashes the clause's. */
static bool is_redundant(Solver *s, Lit lit, Bits levels, int depth) {
    Boolean *boolean = about(s, lit);
    if (!boolean->level || (depth && boolean->seen)) return true;
    if (boolean->removable) return boolean->removable > 0;
    if (boolean->reason.cause == DECIDED || !(levels & bit(boolean->level))) return false;
    if (depth > MAX_SHORTENING_DEPTH) return false;
    bool redundant = true;
    for (int i = explanation_of(s, negated(lit)); redundant && s->explanations.items[i] != NONE;
         i++)
        redundant = is_redundant(s, s->explanations.items[i], levels, depth + 1);
    boolean->removable = redundant ? 1 : -1;
    PUSH(&s->arena, s->marked, lit);
    return redundant;
}

static void shorten(Solver *s) {
    Bits levels = 0;
    int kept = 0;
    for (int i = 0; i < s->clause.size; i++) levels |= bit(about(s, s->clause.items[i])->level);
    for (int i = 0; i < s->clause.size; i++)
        if (!is_redundant(s, s->clause.items[i], levels, 0))
            s->clause.items[kept++] = s->clause.items[i];
    s->clause.size = kept;
}

/* The number of decision levels in the clause: the fewer, the more often it will be of use. */
static int glue_of(Solver *s) {
    int glue = 0, words = words_for(s->levels.size + 1);
    RESERVE(&s->arena, s->scratch_words, words);
    Bits *met = s->scratch_words.items;
    for (int word = 0; word < words; word++) met[word] = 0;
    for (int i = 0; i < s->clause.size; i++) {
        int level = about(s, s->clause.items[i])->level;
        glue += !(met[level / WORD_BITS] & bit(level));
        met[level / WORD_BITS] |= bit(level);
    }
    return glue;
}

static int deepest_level(const Solver *s, int explanation) {
    int deepest = 0;
    for (Lit lit; (lit = s->explanations.items[explanation]) != NONE; explanation++)
        if (about(s, lit)->level > deepest) deepest = about(s, lit)->level;
    return deepest;
}

/* Learn a clause from the recorded conflict and jump back. Returns the clause's glue. */
int learn_from_conflict(Solver *s) {
    trim_explanations(s);
    int conflict = s->explanations.size;
    explain(s, s->conflict_lit, s->conflict_reason, s->trail.size, &s->explanations);
    PUSH(&s->arena, s->explanations, s->conflict_lit);
    CHECK(check_explanation(s, conflict, s->trail.size));
    PUSH(&s->arena, s->explanations, NONE);
    int level = deepest_level(s, conflict);
    if (!level) {
        s->refuted = true;
        return 0;
    }

    s->clause.size = 0;
    int open = absorb(s, conflict, level), position = s->trail.size;
    Lit pivot;
    for (;;) {
        do pivot = s->trail.items[--position];
        while (!about(s, pivot)->seen);
        INVARIANT(about(s, pivot)->level == level);
        if (!--open) break;
        open += absorb(s, explanation_of(s, pivot), level);
    }
    shorten(s);
    PUSH(&s->arena, s->clause, negated(pivot));
    while (s->marked.size) {
        Boolean *boolean = about(s, s->marked.items[--s->marked.size]);
        boolean->seen = false;
        boolean->removable = 0;
    }
    int glue = glue_of(s);
    assert_clause(s, s->clause.items, s->clause.size, glue);
    decay(s);
    return glue;
}
