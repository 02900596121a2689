/* Tables, as bitsets over their rows (the compact-table method).
 *
 * An entry is a literal with its support: the rows in which it is true. An assigned entry is a
 * killer: a false one kills its support, and a true value kills every other row. An entry whose
 * support is dead is false.
 */
#include <string.h>

#include "solver.h"

static Bits *support_of(const Table *table, int entry) {
    return table->supports.items + (size_t)entry * (size_t)table->words;
}

static Bits *add_entry(Solver *s, Table *table, Lit lit) {
    PUSH(&s->arena, table->entries, (Entry){lit, 0});
    RESERVE(&s->arena, table->supports, table->entries.size * table->words);
    Bits *support = support_of(table, table->entries.size - 1);
    for (int word = 0; word < table->words; word++) support[word] = 0;
    return support;
}

/* The variables are distinct, and there is at least one. Rows hold the indices of values. */
void add_table(Solver *s, const int *variables, int arity, const unsigned char *rows, int count) {
    Table table = {.arity = arity, .row_count = count, .words = words_for(count)};
    int values = 0;
    for (int column = 0; column < arity; column++) {
        for (int row = 0; row < count; row++) table.used[column] |= bit(rows[row * arity + column]);
        FOR_BITS (index, domain_of(s, variables[column]) & ~table.used[column])
            add_fact(s, negated(has_value(s, variables[column], index)));
        values += count_bits(table.used[column]);
        table.variables[column] = variables[column];
    }
    if (!count) s->refuted = true;
    if (!count || arity == 1) return;

    size_t bytes = (size_t)count * (size_t)arity;
    table.rows = memcpy(arena_take(&s->arena, bytes), rows, bytes);
    RESERVE(&s->arena, table.entries, 2 * values + 2); /* With room for segments. */
    RESERVE(&s->arena, table.supports, (2 * values + 2) * table.words);
    for (int column = 0; column < arity; column++) {
        Bits *supports[MAX_DOMAIN];
        table.first_entry[column] = table.entries.size;
        FOR_BITS (index, table.used[column])
            supports[index] = add_entry(s, &table, has_value(s, variables[column], index));
        for (int row = 0; row < count; row++)
            supports[rows[row * arity + column]][row / WORD_BITS] |= bit(row);
    }
    table.value_entries = table.entries.size;
    PUSH(&s->arena, s->tables, table);
}

/* The entry of a value that is not false. */
int entry_of(const Table *table, int column, int index) {
    return table->first_entry[column] + count_bits(table->used[column] & (bit(index) - 1));
}

/* Entries for a literal that is true exactly when one of these entries is, and for its negation. */
void add_union_entries(Solver *s, int index, Lit lit, const int *entries, int count) {
    Table *table = &s->tables.items[index];
    add_entry(s, table, lit);
    Bits *without = add_entry(s, table, negated(lit)), *with = without - table->words;
    for (int word = 0; word < table->words; word++) {
        for (int i = 0; i < count; i++) with[word] |= support_of(table, entries[i])[word];
        without[word] = ~with[word] & first_bits(table->row_count - word * WORD_BITS);
    }
}

/* Start the new tables, now that they have all their entries. */
void finish_tables(Solver *s) {
    for (; s->finished_tables < s->tables.size; s->finished_tables++) {
        Table *table = &s->tables.items[s->finished_tables];
        table->live = new_state(s, table->row_count);
        table->open = new_state(s, table->entries.size);
        table->killer_count = new_state(s, 1);
        s->state.items[table->killer_count] = 0;
        table->killers = NEW(&s->arena, int, table->entries.size);
        for (int entry = 0; entry < table->entries.size; entry++) {
            Lit lit = table->entries.items[entry].lit;
            if (is_false(s, lit)) table->killers[table->pending++] = entry;
            if (s->truth.items[lit]) continue;
            add_hook(s, negated(lit), KILL_ROWS, s->finished_tables, entry);
            if (entry < table->value_entries)
                add_hook(s, lit, KILL_ROWS, s->finished_tables, entry);
        }
        RESERVE(&s->arena, s->scratch, table->words + table->entries.size);
        RESERVE(&s->arena, s->scratch_words, table->words * (table->entries.size + 2));
        table->queued = table->fresh = true;
        PUSH(&s->arena, s->table_queue, s->finished_tables);
    }
}

/* Exclusive-or with a killer's support gives the rows that it spares. */
static Bits flip_of(const Solver *s, const Table *table, int killer) {
    return is_true(s, table->entries.items[killer].lit) ? 0 : ~(Bits)0;
}

/* Apply the pending killers to a copy of the live rows. For explanations, remember those that
 * killed any, and the true values, each of which can stand for many false ones. */
static bool kill_rows(Solver *s, Table *table, Bits *live, const int *words, int word_count) {
    int count = (int)s->state.items[table->killer_count], kept = count;
    bool changed = false;
    for (int k = count; k < count + table->pending; k++) {
        int killer = table->killers[k];
        const Bits *support = support_of(table, killer);
        Bits flip = flip_of(s, table, killer), killed = 0;
        for (int i = 0; i < word_count; i++) {
            Bits spared = support[words[i]] ^ flip;
            killed |= live[words[i]] & ~spared;
            live[words[i]] &= spared;
        }
        if (killed || !flip) table->killers[kept++] = killer;
        changed |= killed != 0;
    }
    if (kept > count) set_state(s, table->killer_count, (Bits)kept);
    return changed;
}

static bool has_live_row(Table *table, int entry, const Bits *live, const int *words, int count) {
    const Bits *support = support_of(table, entry);
    int *residue = &table->entries.items[entry].residue;
    if (support[*residue] & live[*residue]) return true;
    for (int i = 0; i < count; i++)
        if (support[words[i]] & live[words[i]]) {
            *residue = words[i];
            return true;
        }
    return false;
}

bool propagate_table(Solver *s, int index) {
    Table *table = &s->tables.items[index];
    Bits *live = s->scratch_words.items;
    int *words = s->scratch.items, word_count = 0; /* The words that have live rows. */
    for (int word = 0; word < table->words; word++) {
        words[word_count] = word;
        word_count += (live[word] = s->state.items[table->live + word]) != 0;
    }
    s->counts.work += 2 + word_count;
    bool changed = kill_rows(s, table, live, words, word_count) || table->fresh;
    table->queued = table->fresh = false;
    table->pending = 0;
    if (!changed) return true;

    for (int i = 0; i < word_count; i++)
        if (live[words[i]] != s->state.items[table->live + words[i]])
            set_state(s, table->live + words[i], live[words[i]]);
    for (int block = 0; block < words_for(table->entries.size); block++) {
        Bits open = s->state.items[table->open + block], closed = 0;
        FOR_BITS (offset, open) {
            int entry = block * WORD_BITS + offset;
            Lit lit = table->entries.items[entry].lit;
            if (!is_false(s, lit) && has_live_row(table, entry, live, words, word_count)) continue;
            if (!imply(s, negated(lit), (Reason){BY_TABLE, index, entry})) return false;
            closed |= bit(offset);
        }
        if (closed) set_state(s, table->open + block, open & ~closed);
    }
    return true;
}

/* The killers from before a point on the trail, oldest first. Ahead of them go those that cost
 * the learned clause nothing: facts, and literals that it has already. */
static int list_killers(const Solver *s, const Table *table, int before, int *listed) {
    int count = 0;
    for (int costless = 1; costless >= 0; costless--)
        for (int k = 0; k < (int)s->state.items[table->killer_count]; k++) {
            const Boolean *boolean = about(s, table->entries.items[table->killers[k]].lit);
            if (boolean->position < before && (boolean->seen || !boolean->level) == costless)
                listed[count++] = table->killers[k];
        }
    return count;
}

/* Few killers that cover the entry's support: take them in order, then drop the redundant. */
void explain_table(Solver *s, const Table *table, int entry, int before, Ints *out) {
    int words = table->words, *killers = s->scratch.items, taken = 0;
    int count = list_killers(s, table, before, killers);
    Bits *spared = s->scratch_words.items;
    Bits *left = spared + words; /* A stack of sets: the rows left before each killer taken. */
    for (int word = 0; word < words; word++) {
        left[word] = support_of(table, entry)[word];
        spared[word] = ~(Bits)0;
    }
    s->counts.work += 4 + words;

    for (int i = 0; i < count; i++) {
        const Bits *support = support_of(table, killers[i]);
        Bits flip = flip_of(s, table, killers[i]), killed = 0, remaining = 0;
        for (int word = 0; word < words; word++) {
            remaining |= left[words + word] = left[word] & (support[word] ^ flip);
            killed |= left[words + word] ^ left[word];
        }
        if (!killed) continue;
        killers[taken++] = killers[i];
        left += words;
        if (!remaining) break;
    }

    while (taken--) {
        const Bits *support = support_of(table, killers[taken]);
        Lit lit = table->entries.items[killers[taken]].lit;
        Bits flip = flip_of(s, table, killers[taken]), needed = 0;
        left -= words;
        for (int word = 0; word < words; word++) needed |= left[word] & spared[word];
        if (!needed) continue;
        for (int word = 0; word < words; word++) spared[word] &= support[word] ^ flip;
        PUSH(&s->arena, *out, flip ? lit : negated(lit));
    }
}
