/* What to decide next: make true the Boolean that was most active in recent conflicts.
 *
 * Placing a value says far more than ruling one out, so it beat saving phases when measured.
 */
#include "solver.h"

static const double DECAY = 0.95, RESCALE_AT = THRESHOLD(1e100, 2);

static void put(Order *order, int place, int boolean) {
    order->heap.items[place] = boolean;
    order->place[boolean] = place;
}

static void sift_up(Order *order, int place, int boolean) {
    while (place) {
        int parent = order->heap.items[(place - 1) / 2];
        if (order->activity[parent] >= order->activity[boolean]) break;
        put(order, place, parent);
        place = (place - 1) / 2;
    }
    put(order, place, boolean);
}

static void sift_down(Order *order, int place, int boolean) {
    const int *heap = order->heap.items;
    for (int child; (child = 2 * place + 1) < order->heap.size; place = child) {
        if (child + 1 < order->heap.size)
            child += order->activity[heap[child + 1]] > order->activity[heap[child]];
        if (order->activity[heap[child]] <= order->activity[boolean]) break;
        put(order, place, heap[child]);
    }
    put(order, place, boolean);
}

/* At the root, start afresh if there are new Booleans. At first, those of small domains lead. */
void extend_order(Solver *s) {
    Order *order = &s->order;
    if (order->size == s->booleans.size) return;
    order->size = s->booleans.size;
    order->activity = NEW(&s->arena, double, order->size);
    order->place = NEW(&s->arena, int, order->size);
    order->bump = 1;
    order->heap.size = 0;
    RESERVE(&s->arena, order->heap, order->size);
    for (int x = 0; x < s->variables.size; x++) {
        double share = 1.0 / count_bits(domain_of(s, x));
        FOR_BITS (index, domain_of(s, x))
            order->activity[boolean_of(has_value(s, x, index))] = share;
    }
    for (int boolean = 0; boolean < order->size; boolean++) {
        order->place[boolean] = NONE;
        if (!s->truth.items[2 * boolean]) sift_up(order, order->heap.size++, boolean);
    }
}

void bump(Solver *s, int boolean) {
    Order *order = &s->order;
    order->activity[boolean] += order->bump;
    if (order->place[boolean] != NONE) sift_up(order, order->place[boolean], boolean);
}

/* Raising the bump ages every earlier one. */
void decay(Solver *s) {
    Order *order = &s->order;
    order->bump /= DECAY;
    if (order->bump < RESCALE_AT) return;
    for (int boolean = 0; boolean < order->size; boolean++) order->activity[boolean] /= RESCALE_AT;
    order->bump /= RESCALE_AT;
}

void return_to_order(Solver *s, int boolean) {
    Order *order = &s->order;
    if (order->place[boolean] == NONE) sift_up(order, order->heap.size++, boolean);
}

/* NONE once every Boolean is assigned. */
Lit next_decision(Solver *s) {
    if (s->trail.size == s->booleans.size) return NONE;
    extend_order(s);
    for (Order *order = &s->order;;) {
        int best = order->heap.items[0];
        if (!s->truth.items[2 * best]) return 2 * best;
        sift_down(order, 0, order->heap.items[--order->heap.size]);
        order->place[best] = NONE;
    }
}
