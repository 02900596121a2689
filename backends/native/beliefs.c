/* Estimates how likely each Boolean is to be true, by fractional belief propagation.
 *
 * Each line puts a price on each value. A table weighs its live rows by the prices that they
 * earn, which gives its chance of supplying each value; a value that is oversupplied then gets
 * cheaper. The estimates only steer the search, so no answer depends on them.
 */
#include <math.h>

#include "solver.h"

/* At 1 this would be plain belief propagation, which here turns certain, and wrong. */
static const float CONFIDENCE = 0.8f;
static const float PRICE_STEP = 0.1f, NOISE = 0.3f;

/* A place is a member of a line's group: a cell or a segment that can supply the value. */
typedef struct {
    int group, boolean, first; /* `first` is the first place of its group. */
    float chance, next_chance;
    float reward; /* Zero except while its table is being weighed. */
} Place;

struct Beliefs {
    int boolean_count, group_count;
    float *chance, *bias; /* By Boolean. */
    Ints *places_of;      /* By the Boolean of a value. */
    float *price;         /* By group. */
    int *table_of;        /* By variable: the one table that weighs it, or NONE. */
    VECTOR(Place) places;
    Ints rewarded;
    uint64_t random;
};

static void add_place(Solver *s, Beliefs *b, int group, Lit lit, int first) {
    int definition = about(s, lit)->definition;
    const Lit *values = definition == NONE ? &lit : s->groups.items[definition].members;
    int count = definition == NONE ? 1 : s->groups.items[definition].size - 1;
    for (int i = 0; i < count; i++)
        PUSH(&s->arena, b->places_of[boolean_of(values[i])], b->places.size);
    float even = 1.0f / (float)s->groups.items[group].size;
    PUSH(&s->arena, b->places, (Place){group, boolean_of(lit), first, even, 0, 0});
}

static Beliefs *new_beliefs(Solver *s) {
    Beliefs *b = NEW(&s->arena, Beliefs, 1);
    b->boolean_count = s->booleans.size;
    b->group_count = s->groups.size;
    b->chance = NEW(&s->arena, float, s->booleans.size);
    b->bias = NEW(&s->arena, float, s->booleans.size);
    b->places_of = NEW(&s->arena, Ints, s->booleans.size);
    b->price = NEW(&s->arena, float, s->groups.size);
    b->table_of = NEW(&s->arena, int, s->variables.size);
    for (int g = s->variables.size; g < s->groups.size; g++) {
        const Group *group = &s->groups.items[g];
        if (about(s, group->members[group->size - 1])->definition == g) continue;
        for (int member = 0, first = b->places.size; member < group->size; member++)
            add_place(s, b, g, group->members[member], first);
    }
    for (int x = 0; x < s->variables.size; x++) b->table_of[x] = NONE;
    for (int t = 0; t < s->tables.size; t++) {
        const Table *table = &s->tables.items[t];
        bool apart = true;
        for (int c = 0; c < table->arity; c++) apart &= b->table_of[table->variables[c]] == NONE;
        for (int c = 0; apart && c < table->arity; c++) b->table_of[table->variables[c]] = t;
    }
    return b;
}

/* Start afresh, with a new random bias so that each attempt leads somewhere else. */
void reset_beliefs(Solver *s) {
    Beliefs *b = s->beliefs;
    if (!b || b->boolean_count != s->booleans.size || b->group_count != s->groups.size)
        b = s->beliefs = new_beliefs(s);
    for (int boolean = 0; boolean < s->booleans.size; boolean++) {
        b->random = b->random * 6364136223846793005u + 1442695040888963407u;
        b->bias[boolean] = expf(NOISE * ((float)(b->random >> 40) / (float)(1 << 23) - 1));
    }
    for (int g = 0; g < s->groups.size; g++) b->price[g] = 1;
}

static float clamp(float number, float least, float most) {
    return fminf(fmaxf(number, least), most);
}

static float reward_for(Solver *s, int index) {
    Beliefs *b = s->beliefs;
    Place *place = &b->places.items[index];
    const Group *group = &s->groups.items[place->group];
    if (place->reward) return place->reward;
    if (at_most_one_bit(s->state.items[group->open])) return 1;
    float supply = 1e-6f, *price = &b->price[place->group];
    FOR_BITS (member, s->state.items[group->open])
        supply += b->places.items[place->first + member].chance;
    *price = clamp(*price * powf(supply, -PRICE_STEP), 1e-12f, group->needs_one ? 1e12f : 1);
    PUSH(&s->arena, b->rewarded, index);
    place->next_chance = 0;
    return place->reward = *price * powf(1 - place->chance / (supply + 1e-3f), -CONFIDENCE);
}

static void weigh_values(Solver *s, int x, double *weights) {
    FOR_BITS (index, domain_of(s, x)) {
        int boolean = boolean_of(has_value(s, x, index));
        const Ints *places = &s->beliefs->places_of[boolean];
        weights[index] = s->beliefs->bias[boolean];
        for (int i = 0; i < places->size; i++) weights[index] *= reward_for(s, places->items[i]);
        s->counts.work++;
    }
}

static void set_chances(Solver *s, int x, const double *masses) {
    Beliefs *b = s->beliefs;
    double total = 1e-300;
    FOR_BITS (index, domain_of(s, x)) total += masses[index];
    FOR_BITS (index, domain_of(s, x)) {
        int boolean = boolean_of(has_value(s, x, index));
        b->chance[boolean] = (float)(masses[index] / total);
        for (int i = 0; i < b->places_of[boolean].size; i++)
            b->places.items[b->places_of[boolean].items[i]].next_chance += b->chance[boolean];
    }
}

static void weigh_table(Solver *s, const Table *table) {
    double weights[MAX_ARITY][MAX_DOMAIN], masses[MAX_ARITY][MAX_DOMAIN];
    for (int c = 0; c < table->arity; c++) {
        weigh_values(s, table->variables[c], weights[c]);
        FOR_BITS (index, domain_of(s, table->variables[c])) masses[c][index] = 0;
    }
    for (int word = 0; word < table->words; word++) {
        s->counts.work += count_bits(s->state.items[table->live + word]) / 16;
        FOR_BITS (offset, s->state.items[table->live + word]) {
            const unsigned char *row = table->rows + (word * WORD_BITS + offset) * table->arity;
            double weight = 1;
            for (int c = 0; c < table->arity; c++) weight *= weights[c][row[c]];
            for (int c = 0; c < table->arity; c++) masses[c][row[c]] += weight;
        }
    }
    for (int c = 0; c < table->arity; c++) set_chances(s, table->variables[c], masses[c]);
}

/* One pass over the tables, and the variables in none. Nothing may await propagation. */
void update_beliefs(Solver *s) {
    Beliefs *b = s->beliefs;
    for (int x = 0; x < s->variables.size; x++) {
        if (b->table_of[x] == NONE) {
            double weights[MAX_DOMAIN];
            weigh_values(s, x, weights);
            set_chances(s, x, weights);
        } else if (s->tables.items[b->table_of[x]].variables[0] == x) {
            weigh_table(s, &s->tables.items[b->table_of[x]]);
        }
        while (b->rewarded.size) {
            Place *place = &b->places.items[b->rewarded.items[--b->rewarded.size]];
            b->chance[place->boolean] = place->chance = clamp(place->next_chance, 1e-9f, 0.99999f);
            place->reward = 0;
        }
    }
}

/* The unassigned Boolean that is likeliest to be true, or NONE. */
Lit likeliest(Solver *s) {
    const float *chance = s->beliefs->chance;
    int best = NONE;
    for (int boolean = 0; boolean < s->booleans.size; boolean++)
        if (!s->truth.items[2 * boolean] && (best == NONE || chance[boolean] > chance[best]))
            best = boolean;
    s->counts.work += s->booleans.size / 64;
    return best == NONE ? NONE : 2 * best;
}
