/* Assigning Booleans, propagating to a fixed point, and undoing both. */
#include <string.h>

#include "solver.h"

void reserve_booleans(Solver *s, int total) {
    RESERVE(&s->arena, s->booleans, total);
    RESERVE(&s->arena, s->trail, total);
    RESERVE(&s->arena, s->truth, 2 * total);
    RESERVE(&s->arena, s->listeners, 2 * total);
}

Lit new_booleans(Solver *s, int count) {
    int first = s->booleans.size, total = first + count;
    reserve_booleans(s, total);
    for (int b = first; b < total; b++)
        s->booleans.items[b] = (Boolean){.explanation = NONE, .definition = NONE};
    for (Lit lit = 2 * first; lit < 2 * total; lit++) {
        s->truth.items[lit] = 0;
        s->listeners.items[lit] = (Listeners){{0}, {0}};
    }
    s->booleans.size = total;
    return 2 * first;
}

/* Words of restorable state with their first `bit_count` bits set. */
int new_state(Solver *s, int bit_count) {
    int first = s->state.size;
    for (; bit_count > 0; bit_count -= WORD_BITS) PUSH(&s->arena, s->state, first_bits(bit_count));
    return first;
}

void add_hook(Solver *s, Lit lit, Event event, int index, int detail) {
    Hook hook = {event, (unsigned)detail, index};
    PUSH(&s->arena, s->listeners.items[lit].hooks, hook);
}

void add_fact(Solver *s, Lit lit) {
    if (!imply(s, lit, (Reason){DECIDED, 0, 0})) s->refuted = true;
}

void decide(Solver *s, Lit lit) {
    INVARIANT(!is_true(s, lit) && !is_false(s, lit));
    PUSH(&s->arena, s->levels, (Level){s->trail.size, s->undo.size});
    s->counts.decisions++;
    imply(s, lit, (Reason){DECIDED, 0, 0});
}

void backtrack(Solver *s, int level) {
    if (level >= s->levels.size) return;
    Level kept = s->levels.items[level];
    while (s->trail.size > kept.trail_size) {
        Lit lit = s->trail.items[--s->trail.size];
        s->truth.items[lit] = s->truth.items[negated(lit)] = 0;
        return_to_order(s, boolean_of(lit));
    }
    while (s->undo.size > kept.undo_size) {
        Undo undo = s->undo.items[--s->undo.size];
        s->state.items[undo.word] = undo.value;
    }
    while (s->table_queue.size) {
        Table *table = &s->tables.items[s->table_queue.items[--s->table_queue.size]];
        table->queued = false;
        table->pending = 0;
    }
    while (s->sum_queue.size) s->sums.items[s->sum_queue.items[--s->sum_queue.size]].queued = false;
    s->propagated = s->trail.size;
    s->levels.size = level;
}

static bool member_chosen(Solver *s, const Group *group, int member, Lit lit) {
    FOR_BITS (other, s->state.items[group->open] & ~bit(member))
        if (!imply(s, negated(group->members[other]), (Reason){BY_LITERAL, lit, 0})) return false;
    return true;
}

static bool member_lost(Solver *s, int index, int member) {
    const Group *group = &s->groups.items[index];
    Bits open = s->state.items[group->open] & ~bit(member);
    set_state(s, group->open, open);
    if (!group->needs_one || !at_most_one_bit(open)) return true;
    return imply(s, group->members[open ? lowest(open) : member], (Reason){BY_GROUP, index, 0});
}

static void wake(Solver *s, Ints *queue, bool *queued, int index) {
    if (!*queued) PUSH(&s->arena, *queue, index);
    *queued = true;
}

static void queue_killer(Solver *s, int index, int entry) {
    Table *table = &s->tables.items[index];
    table->killers[(int)s->state.items[table->killer_count] + table->pending++] = entry;
    wake(s, &s->table_queue, &table->queued, index);
}

static bool run_hooks(Solver *s, Lit lit) {
    const Listeners *listeners = &s->listeners.items[lit];
    Reason reason = about(s, lit)->reason;
    for (int i = 0; i < listeners->hooks.size; i++) {
        Hook hook = listeners->hooks.items[i];
        switch ((Event)hook.event) {
        case MEMBER_CHOSEN:
            if (!member_chosen(s, &s->groups.items[hook.index], hook.detail, lit)) return false;
            break;
        case MEMBER_LOST:
            if (!member_lost(s, hook.index, hook.detail)) return false;
            break;
        case KILL_ROWS: /* A table learns nothing from its own inferences. */
            if (reason.cause != BY_TABLE || reason.index != hook.index)
                queue_killer(s, hook.index, hook.detail);
            break;
        case WAKE_SUM:
            wake(s, &s->sum_queue, &s->sums.items[hook.index].queued, hook.index);
            break;
        }
    }
    return true;
}

static int take_first(Ints *queue) {
    int first = queue->items[0];
    memmove(queue->items, queue->items + 1, sizeof(int) * (size_t)--queue->size);
    return first;
}

/* Cheap constraints run to their fixed point before each table or sum. False on a conflict. */
bool propagate(Solver *s) {
    for (;;) {
        if (s->propagated < s->trail.size) {
            Lit lit = s->trail.items[s->propagated++];
            s->counts.propagations++;
            s->counts.work++;
            if (!run_hooks(s, lit)) return false;
            if (s->listeners.items[lit].watches.size && !propagate_clauses(s, lit)) return false;
        } else if (s->table_queue.size) {
            if (!propagate_table(s, take_first(&s->table_queue))) return false;
        } else if (s->sum_queue.size) {
            if (!propagate_sum(s, take_first(&s->sum_queue))) return false;
        } else {
            return true;
        }
    }
}

/* Propagate at the root, where a conflict is final. */
void settle(Solver *s) {
    if (!s->refuted && !propagate(s)) s->refuted = true;
}
