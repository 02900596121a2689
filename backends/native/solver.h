/* A finite-domain solver that learns clauses.
 *
 * "Variable x has value v" is a Boolean. Four kinds of constraint propagate Booleans: groups
 * (at most or exactly one is true), tables, sums and clauses. Each explains an inference only
 * when a conflict asks, and the explanations resolve into a learned clause. All that is built
 * only if narrowing plain domains does not settle the model; see narrowing.c.
 */
#pragma once

#include "arena.h"
#include "bits.h"

enum { MAX_DOMAIN = WORD_BITS, MAX_ARITY = 16, NONE = -1 };

/* An EAGER build has low thresholds, so that small models run the code of long searches. */
#ifdef EAGER
#define THRESHOLD(usual, eager) (eager)
#else
#define THRESHOLD(usual, eager) (usual)
#endif

/* A CHECKED build aborts as soon as an invariant is broken. See invariants.c. */
#ifdef CHECKED
#define CHECK(call) (call)
#else
#define CHECK(call) ((void)0)
#endif
#define INVARIANT(condition) \
    CHECK((condition) ? (void)0 : invariant_broken(#condition, __FILE__, __LINE__))

/* Boolean b is true: 2b. It is false: 2b + 1. */
typedef int Lit;

static inline Lit negated(Lit lit) { return lit ^ 1; }
static inline int boolean_of(Lit lit) { return lit >> 1; }

typedef enum { DECIDED, BY_LITERAL, BY_GROUP, BY_CLAUSE, BY_TABLE, BY_SUM } Cause;

/* `index` is the literal or the constraint. `detail` is a table's entry or a sum's term. */
typedef struct {
    Cause cause;
    int index, detail;
} Reason;

typedef struct {
    Reason reason;
    int level, position; /* Its decision level and its place on the trail, while it is assigned. */
    int explanation;     /* Where its explanation is cached, or NONE. */
    int definition;      /* For a segment's Boolean, the group that defines it; otherwise NONE. */
    bool seen;           /* A mark of conflict analysis. */
    signed char removable;
    bool of_outputs; /* Whether the outputs' values alone settle it. */
} Boolean;

/* What to do when a literal becomes true. */
typedef enum { MEMBER_CHOSEN, MEMBER_LOST, KILL_ROWS, WAKE_SUM } Event;

typedef struct {
    unsigned event : 2, detail : 30; /* A group's member or a table's entry. */
    int index;
} Hook;

typedef struct {
    int clause;
    Lit blocker; /* If this is true, so is the clause. */
} Watch;

typedef struct {
    VECTOR(Hook) hooks;
    VECTOR(Watch) watches;
} Listeners;

/* At most one member is true, or with `needs_one` exactly one. Group x is variable x's domain. */
typedef struct {
    Lit *members;
    int size;
    int open; /* The word of `state` that holds the members not yet known to be false. */
    bool needs_one;
} Group;

typedef struct {
    const int64_t *values; /* Rising. A value's position among them is its "index". */
    int size;
    Lit first;
    Ints lines;
} Variable;

/* An all-different. Cells of one table that lie in it form a segment. */
typedef struct {
    int size;
    int *variables;
    int *segment_of; /* For each of its variables: its segment, or NONE. */
    bool has_one_domain;
} Line;

/* A table as a plain list of its live rows, until the search is built. */
typedef struct {
    int arity, count;
    int *variables;
    Bits *used; /* The values that each column had when the rows were last filtered. */
    unsigned char *rows;
} Listing;

/* One Boolean a value says that the segment holds it. See lines.c. */
typedef struct {
    int table;
    Bits columns;
} Segment;

/* An entry is a literal with the set of rows in which it is true. See tables.c. */
typedef struct {
    Lit lit;
    int residue; /* The word in which a live row was last found. */
} Entry;

typedef struct {
    int live, open, killer_count; /* Words of `state`: live rows, entries not yet false, a count. */
    int words, row_count;
    VECTOR(Entry) entries;
    VECTOR(Bits) supports; /* `words` words an entry. */
    int *killers, pending; /* Entries in the order of the trail; the pending ones come last. */
    bool queued, fresh;

    int arity, variables[MAX_ARITY];
    Bits used[MAX_ARITY]; /* The values that each column has. Their entries come first. */
    int first_entry[MAX_ARITY], value_entries;
    unsigned char *rows; /* Indices of values. */
} Table;

typedef struct {
    int64_t weight;
    Lit lit;
} Choice;

typedef struct {
    Choice *choices; /* By rising weight. */
    int size;
} Term;

/* The chosen weights add up to at most the bound. */
typedef struct {
    Term *terms;
    int size;
    int64_t bound;
    bool queued;
} Sum;

typedef struct {
    int word;
    Bits value;
} Undo;

typedef struct {
    int trail_size, undo_size;
} Level;

typedef struct {
    double *activity, bump;
    Ints heap;
    int *place, size;
} Order;

typedef struct Beliefs Beliefs;

/* A short spell in which decisions follow the beliefs. See search.c. */
typedef struct {
    bool active;
    int updates_due;
    int64_t last_conflict, work_at_start, work_in_all;
} Dive;

typedef struct {
    int64_t decisions, conflicts, propagations, restarts, work;
} Counts;

typedef struct {
    Arena arena;
    VECTOR(Variable) variables;
    Ints outputs;
    VECTOR(Listing) listings;
    bool built, started; /* Whether there are Booleans yet, and whether a search has begun. */
    VECTOR(Boolean) booleans;
    VECTOR(signed char) truth; /* By literal: 1, -1, or 0 if unassigned. */
    VECTOR(Listeners) listeners;

    VECTOR(Group) groups;
    VECTOR(Line) lines;
    VECTOR(Segment) segments;
    VECTOR(Table) tables;
    VECTOR(Sum) sums;
    Ints clauses, blocking;
    int closed_lines, finished_tables; /* How many take part in propagation so far. */
    int learned, extra_clause_room;

    Ints trail;
    int propagated;
    VECTOR(Level) levels;
    VECTOR(Bits) state; /* Words that backtracking restores. Word x is the domain of variable x. */
    VECTOR(Undo) undo;
    Ints table_queue, sum_queue;
    Lit conflict_lit; /* It is false, though `conflict_reason` implies it. */
    Reason conflict_reason;
    bool refuted, at_solution;

    Ints clause, explanations, marked, scratch;
    VECTOR(Bits) scratch_words;
    VECTOR(int64_t) scratch_numbers;
    VECTOR(unsigned char) scratch_rows;

    Order order;
    Beliefs *beliefs;
    Dive dive;
    double recent_glue, usual_glue;
    int64_t restarted_at;
    Counts counts;
} Solver;

/* narrowing.c */
INTERNAL void list_table(Solver *s, const int *variables, int arity, const unsigned char *rows,
                         int count);
INTERNAL bool narrow(Solver *s);
INTERNAL void build(Solver *s);

/* trail.c */
INTERNAL void reserve_booleans(Solver *s, int total);
INTERNAL Lit new_booleans(Solver *s, int count);
INTERNAL int new_state(Solver *s, int bit_count);
INTERNAL void add_hook(Solver *s, Lit lit, Event event, int index, int detail);
INTERNAL void add_fact(Solver *s, Lit lit);
INTERNAL void decide(Solver *s, Lit lit);
INTERNAL void backtrack(Solver *s, int level);
INTERNAL bool propagate(Solver *s);
INTERNAL void settle(Solver *s);

/* groups.c */
INTERNAL void add_variable(Solver *s, const int64_t *values, int size);
INTERNAL void add_domain_group(Solver *s, int variable);
INTERNAL void add_group(Solver *s, const Lit *members, int size, bool needs_one);
INTERNAL void explain_group(Solver *s, const Group *group, Lit lit, Ints *out);

/* lines.c */
INTERNAL void add_line(Solver *s, const int *variables, int size);
INTERNAL int position_in(const Line *line, int variable);
INTERNAL Bits columns_in_line(const Solver *s, const int *variables, int arity, int line);
INTERNAL void find_clashes(const Solver *s, const int *variables, int arity, Bits *clashes);
INTERNAL void close_lines(Solver *s);

/* tables.c */
INTERNAL void add_table(Solver *s, const int *variables, int arity, const unsigned char *rows,
                        int count);
INTERNAL void add_union_entries(Solver *s, int table, Lit lit, const int *entries, int count);
INTERNAL int entry_of(const Table *table, int column, int index);
INTERNAL void finish_tables(Solver *s);
INTERNAL bool propagate_table(Solver *s, int index);
INTERNAL void explain_table(Solver *s, const Table *table, int entry, int before, Ints *out);

/* sums.c */
INTERNAL void add_sum(Solver *s, const int *variables, int size, const int64_t *weights,
                      int64_t bound);
INTERNAL bool propagate_sum(Solver *s, int index);
INTERNAL void explain_sum(Solver *s, const Sum *sum, int term, Lit lit, int before, Ints *out);

/* clauses.c */
enum { CLAUSE_SIZE, CLAUSE_GLUE, CLAUSE_USED, CLAUSE_LITS, PERMANENT = 0 };
INTERNAL void add_clause(Solver *s, const Lit *lits, int size);
INTERNAL int assert_clause(Solver *s, Lit *lits, int size, int glue);
INTERNAL bool propagate_clauses(Solver *s, Lit lit);
INTERNAL void forget_clauses(Solver *s);

/* learning.c */
INTERNAL int learn_from_conflict(Solver *s);

/* order.c */
INTERNAL void extend_order(Solver *s);
INTERNAL void bump(Solver *s, int boolean);
INTERNAL void decay(Solver *s);
INTERNAL void return_to_order(Solver *s, int boolean);
INTERNAL Lit next_decision(Solver *s);

/* beliefs.c */
INTERNAL void reset_beliefs(Solver *s);
INTERNAL void update_beliefs(Solver *s);
INTERNAL Lit likeliest(Solver *s);

/* invariants.c */
INTERNAL void invariant_broken(const char *condition, const char *file, int line);
INTERNAL void check_explanation(const Solver *s, int start, int before);
INTERNAL void check_fixed_point(const Solver *s);

/* search.c */
typedef enum { PAUSED, FOUND, EXHAUSTED } Outcome;
INTERNAL void return_to_root(Solver *s);
INTERNAL Outcome search(Solver *s, int64_t work);

static inline bool is_true(const Solver *s, Lit lit) { return s->truth.items[lit] > 0; }
static inline bool is_false(const Solver *s, Lit lit) { return s->truth.items[lit] < 0; }
static inline Boolean *about(const Solver *s, Lit lit) { return &s->booleans.items[lit >> 1]; }

static inline Lit has_value(const Solver *s, int variable, int index) {
    return s->variables.items[variable].first + 2 * index;
}

/* The index of a value among a variable's, or NONE. Most domains have no gaps. */
static inline int index_of(const Solver *s, int x, int64_t value) {
    const Variable *variable = &s->variables.items[x];
    if (value < variable->values[0] || value > variable->values[variable->size - 1]) return NONE;
    int64_t gapless = value - variable->values[0];
    int index = gapless < variable->size ? (int)gapless : variable->size - 1;
    while (variable->values[index] > value) index--;
    return variable->values[index] == value ? index : NONE;
}

static inline Bits domain_of(const Solver *s, int variable) { return s->state.items[variable]; }

static inline void set_state(Solver *s, int word, Bits value) {
    if (s->levels.size) PUSH(&s->arena, s->undo, (Undo){word, s->state.items[word]});
    s->state.items[word] = value;
}

/* Make a literal true. If it is false, record the conflict and return false. */
static inline bool imply(Solver *s, Lit lit, Reason reason) {
    if (is_false(s, lit)) {
        s->conflict_lit = lit;
        s->conflict_reason = reason;
        return false;
    }
    if (is_true(s, lit)) return true;
    INVARIANT(s->trail.size < s->booleans.size);
    s->truth.items[lit] = 1;
    s->truth.items[negated(lit)] = -1;
    Boolean *boolean = about(s, lit);
    boolean->reason = reason;
    boolean->level = s->levels.size;
    boolean->position = s->trail.size;
    boolean->explanation = NONE;
    s->trail.items[s->trail.size++] = lit;
    return true;
}
