/* Groups of literals of which at most one, or exactly one, is true. trail.c propagates them. */
#include "solver.h"

/* Variables come before all other state, so that word x is the domain of variable x. */
void add_variable(Solver *s, const int64_t *values, int size) {
    PUSH(&s->arena, s->variables, (Variable){values, size, NONE, {0}});
    new_state(s, size);
}

/* Likewise these come before all other groups. */
void add_domain_group(Solver *s, int x) {
    Variable *variable = &s->variables.items[x];
    Lit members[MAX_DOMAIN];
    variable->first = new_booleans(s, variable->size);
    for (int index = 0; index < variable->size; index++) {
        members[index] = has_value(s, x, index);
        if (!(domain_of(s, x) & bit(index))) add_fact(s, negated(members[index]));
    }
    add_group(s, members, variable->size, true);
}

void add_group(Solver *s, const Lit *members, int size, bool needs_one) {
    int index = s->groups.size, word = index < s->variables.size ? index : new_state(s, WORD_BITS);
    Group group = {NEW(&s->arena, Lit, size), size, word, needs_one};
    Bits open = 0;
    for (int member = 0; member < size; member++) {
        Lit lit = group.members[member] = members[member];
        if (is_false(s, lit)) continue;
        open |= bit(member);
        add_hook(s, lit, MEMBER_CHOSEN, index, member);
        add_hook(s, negated(lit), MEMBER_LOST, index, member);
    }
    s->state.items[group.open] = open;
    PUSH(&s->arena, s->groups, group);

    /* Hooks hear only of what is yet to be propagated. */
    FOR_BITS (member, open)
        if (is_true(s, members[member]))
            FOR_BITS (other, open & ~bit(member)) add_fact(s, negated(members[other]));
    if (needs_one && !open) s->refuted = true;
    if (needs_one && open && at_most_one_bit(open)) add_fact(s, members[lowest(open)]);
}

/* A member is true because all the others are false. */
void explain_group(Solver *s, const Group *group, Lit lit, Ints *out) {
    for (int member = 0; member < group->size; member++)
        if (group->members[member] != lit) PUSH(&s->arena, *out, group->members[member]);
}
