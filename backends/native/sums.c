/* Sums too large to tabulate: a value goes if it would push the least total past the bound. */
#include "solver.h"

/* `weights` has MAX_DOMAIN numbers for each variable, by the index of its value. */
void add_sum(Solver *s, const int *variables, int size, const int64_t *weights, int64_t bound) {
    Sum sum = {NEW(&s->arena, Term, size), size, bound, true};
    for (int i = 0; i < size; i++) {
        Term *term = &sum.terms[i];
        term->choices = NEW(&s->arena, Choice, s->variables.items[variables[i]].size);
        FOR_BITS (index, domain_of(s, variables[i])) {
            Choice choice = {weights[i * MAX_DOMAIN + index], has_value(s, variables[i], index)};
            int place = term->size++;
            for (; place && term->choices[place - 1].weight > choice.weight; place--)
                term->choices[place] = term->choices[place - 1];
            term->choices[place] = choice;
        }
        if (!term->size) s->refuted = true;
        for (int c = 0; c < term->size; c++) /* Losing a heaviest value never raises the least. */
            if (term->choices[c].weight < term->choices[term->size - 1].weight)
                add_hook(s, negated(term->choices[c].lit), WAKE_SUM, s->sums.size, 0);
    }
    RESERVE(&s->arena, s->scratch, size);
    PUSH(&s->arena, s->sum_queue, s->sums.size);
    PUSH(&s->arena, s->sums, sum);
}

static bool false_before(const Solver *s, Lit lit, int position) {
    return is_false(s, lit) && about(s, lit)->position < position;
}

/* The term's lightest choice that was still open at a point on the trail. */
static int lightest(const Solver *s, const Term *term, int before) {
    int c = 0;
    while (c < term->size - 1 && false_before(s, term->choices[c].lit, before)) c++;
    return c;
}

/* Fills `least` with each term's lightest choice, and returns what they leave of the bound. */
static int64_t slack_of(const Solver *s, const Sum *sum, int before, int *least) {
    int64_t slack = sum->bound;
    for (int i = 0; i < sum->size; i++) {
        least[i] = lightest(s, &sum->terms[i], before);
        slack -= sum->terms[i].choices[least[i]].weight;
    }
    return slack;
}

bool propagate_sum(Solver *s, int index) {
    Sum *sum = &s->sums.items[index];
    int *least = s->scratch.items;
    int64_t slack = slack_of(s, sum, s->trail.size, least);
    sum->queued = false;
    s->counts.work += sum->size;
    for (int i = 0; i < sum->size; i++) {
        const Choice *choices = sum->terms[i].choices;
        int64_t heaviest_allowed = choices[least[i]].weight + slack;
        for (int c = sum->terms[i].size - 1; c >= least[i]; c--) {
            if (choices[c].weight <= heaviest_allowed) break;
            if (!imply(s, negated(choices[c].lit), (Reason){BY_SUM, index, i})) return false;
        }
        if (slack < 0) break; /* One emptied domain is conflict enough. */
    }
    return true;
}

/* Why the term cannot take its first `count` choices. */
static void explain_term(Solver *s, const Term *term, int count, int least, int before, Ints *out) {
    Lit chosen = term->choices[least].lit;
    if (count > 1 && is_true(s, chosen) && about(s, chosen)->position < before) {
        PUSH(&s->arena, *out, negated(chosen));
        return;
    }
    for (int c = 0; c < count; c++) PUSH(&s->arena, *out, term->choices[c].lit);
}

/* The other terms' lower bounds, each loosened for as long as the value stays too heavy. */
void explain_sum(Solver *s, const Sum *sum, int term, Lit lit, int before, Ints *out) {
    int *least = s->scratch.items;
    int64_t slack = slack_of(s, sum, before, least);
    const Choice *own = sum->terms[term].choices, *removed = own;
    while (removed->lit != negated(lit)) removed++;
    int64_t spare = removed->weight - own[least[term]].weight - slack - 1;
    s->counts.work += sum->size;
    for (int i = 0; i < sum->size; i++) {
        if (i == term) continue;
        const Choice *choices = sum->terms[i].choices;
        int count = 0;
        while (choices[least[i]].weight - choices[count].weight > spare) count++;
        spare -= choices[least[i]].weight - choices[count].weight;
        explain_term(s, &sum->terms[i], count, least[i], before, out);
    }
}
