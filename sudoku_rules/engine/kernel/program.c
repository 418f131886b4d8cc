/* Checks a program's tables once, so that no later loop needs a bounds test, and derives the rest. */
#include "kernel.h"

/* Whether `count` items from `first` lie inside an array of that size. */
static bool fits(uint64_t first, uint64_t count, size_t size) { return first + count <= size; }

static bool run_fits(const Program *p, Run run) { return fits(run.first, run.count, p->references.count); }

static bool lookups_fit(const Program *p, uint32_t first, size_t lookup_count) {
    return fits(first, lookup_count * p->pitch, p->lookups.count);
}

/* Whether every one of some numbers is below a limit. It never stops early, so that it can be vectorised. */
static bool are_all_below(const uint32_t *numbers, size_t count, size_t limit) {
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] > highest) highest = numbers[i];
    }
    return count == 0 || highest < limit;
}

static bool pools_are_sound(const Program *p) {
    if (p->weights.count != p->references.count) return false;
    for (size_t i = 0; i < p->heights.count; i++) {
        if (p->heights.items[i] < 0) return false;
    }
    return are_all_below(p->references.items, p->references.count, p->slot_count);
}

static bool allowed_is_sound(const Program *p, const Allowed *check) {
    return check->slot < p->slot_count && lookups_fit(p, check->lookup, 1);
}

static bool distinct_is_sound(const Program *p, const Distinct *check) {
    return check->count <= MAX_SYMBOLS && run_fits(p, *check);
}

static bool pair_is_sound(const Program *p, const Pair *check) {
    if (check->first_slot >= p->slot_count || check->second_slot >= p->slot_count) return false;
    size_t plane_count = divide_rounding_up(p->symbol_count, PLANE_SYMBOLS);
    return lookups_fit(p, check->lookup, plane_count);
}

static bool sum_is_sound(const Program *p, const Sum *check) {
    if (!run_fits(p, check->slots) || !run_fits(p, check->apart)) return false;
    if (!fits(check->heights, p->pitch, p->heights.count)) return false;
    uint64_t slots_in_groups = 0;
    for (size_t group = 0; group < check->apart.count; group++) {
        slots_in_groups += p->references.items[check->apart.first + group] + 1;
    }
    return slots_in_groups <= check->slots.count;
}

static bool connected_is_sound(const Program *p, const Connected *check) {
    if (!run_fits(p, check->slots) || !lookups_fit(p, check->lookup, 1)) return false;
    uint64_t link_count = NEIGHBOURS * (uint64_t)check->slots.count;
    if (!fits(check->links, link_count, p->references.count)) return false;
    return are_all_below(p->references.items + check->links, (size_t)link_count, check->slots.count);
}

static bool blames_are_sound(const Program *p) {
    if (p->blames.count != 0 && p->blames.count != p->check_count) return false;
    for (size_t i = 0; i < p->blames.count; i++) {
        const Blame *blame = &p->blames.items[i];
        if (blame->leader >= p->check_count || !run_fits(p, blame->slots)) return false;
    }
    return true;
}

/* Automata share tables, which are laid out in order of first use, so each table is read just once.
 * `state_counts` starts as all 0, and gets each table's number of states at the table's first row. */
static bool automata_are_sound(const Program *p, uint32_t *state_counts) {
    size_t next_table = 0;
    for (size_t i = 0; i < p->automata.count; i++) {
        const Automaton *check = &p->automata.items[i];
        uint64_t table_size = (uint64_t)check->state_count * p->symbol_count;
        if (!run_fits(p, check->slots) || check->start >= check->state_count) return false;
        if (!fits(check->table, table_size, p->transitions.count)) return false;
        if (check->table % p->symbol_count != 0) return false;

        size_t first_row = check->table / p->symbol_count;
        if (check->table == next_table) {
            const uint32_t *table = p->transitions.items + check->table;
            if (!are_all_below(table, (size_t)table_size, check->state_count)) return false;
            state_counts[first_row] = check->state_count;
            next_table += (size_t)table_size;
        }
        if (state_counts[first_row] != check->state_count) return false;
    }
    return true;
}

static bool other_checks_are_sound(const Program *p) {
    for (size_t i = 0; i < p->allowed.count; i++) {
        if (!allowed_is_sound(p, &p->allowed.items[i])) return false;
    }
    for (size_t i = 0; i < p->distinct.count; i++) {
        if (!distinct_is_sound(p, &p->distinct.items[i])) return false;
    }
    for (size_t i = 0; i < p->pairs.count; i++) {
        if (!pair_is_sound(p, &p->pairs.items[i])) return false;
    }
    for (size_t i = 0; i < p->sums.count; i++) {
        if (!sum_is_sound(p, &p->sums.items[i])) return false;
    }
    for (size_t i = 0; i < p->connected.count; i++) {
        if (!connected_is_sound(p, &p->connected.items[i])) return false;
    }
    return true;
}

static size_t transition_row_count(const Program *p) { return p->transitions.count / p->symbol_count; }

/* Returns PREPARED if nothing in the tables points out of bounds. */
static Preparation check_bounds(const Program *p) {
    uint32_t *state_counts = calloc(transition_row_count(p) + 1, sizeof *state_counts);
    if (!state_counts) return NO_MEMORY;
    bool is_sound = pools_are_sound(p) && blames_are_sound(p) && other_checks_are_sound(p) &&
                    automata_are_sound(p, state_counts);
    free(state_counts);
    return is_sound ? PREPARED : BAD_TABLES;
}

static void number_checks(Program *p) {
    p->first_distinct = p->allowed.count;
    p->first_pair = p->first_distinct + p->distinct.count;
    p->first_sum = p->first_pair + p->pairs.count;
    p->first_automaton = p->first_sum + p->sums.count;
    p->first_connected = p->first_automaton + p->automata.count;
    p->check_count = p->first_connected + p->connected.count;
}

static void find_largest_checks(Program *p) {
    for (size_t i = 0; i < p->connected.count; i++) {
        p->largest_area = max_size(p->largest_area, p->connected.items[i].slots.count);
    }
    for (size_t i = 0; i < p->automata.count; i++) {
        p->most_states = max_size(p->most_states, p->automata.items[i].state_count);
    }
}

/* Adds the memberships of one group of distinct checks. `newest_ends` has, for each slot, the position just
 * after its newest membership. */
static void gather_group(Program *p, size_t group, size_t *newest_ends) {
    size_t group_start = p->membership_starts[group];
    size_t group_end = group_start;
    size_t first_check = group * WORD_BITS;
    size_t end_check = min_size(first_check + WORD_BITS, p->distinct.count);
    for (size_t number = first_check; number < end_check; number++) {
        Distinct check = p->distinct.items[number];
        const uint32_t *slots = slots_in(p, check);
        for (size_t i = 0; i < check.count; i++) {
            uint32_t slot = slots[i];
            bool is_new_to_group = newest_ends[slot] <= group_start;
            if (is_new_to_group) {
                p->memberships[group_end++].slot = slot;
                newest_ends[slot] = group_end;
            }
            p->memberships[newest_ends[slot] - 1].checks |= bit_in_word(number);
        }
    }
    p->membership_starts[group + 1] = group_end;
}

/* Regroups the distinct checks by slot, so that one board takes one step per slot and not per reference.
 * Like the two other derivations below, it returns false if there is no memory. */
static bool gather_memberships(Program *p) {
    size_t group_count = divide_rounding_up(p->distinct.count, WORD_BITS);
    size_t reference_count = 0;
    for (size_t i = 0; i < p->distinct.count; i++) reference_count += p->distinct.items[i].count;

    p->memberships = calloc(reference_count + 1, sizeof *p->memberships);
    p->membership_starts = calloc(group_count + 1, sizeof *p->membership_starts);
    if (!p->memberships || !p->membership_starts) return false;
    size_t *newest_ends = calloc(p->slot_count, sizeof *newest_ends);
    if (!newest_ends) return false;
    for (size_t group = 0; group < group_count; group++) gather_group(p, group, newest_ends);
    free(newest_ends);
    return true;
}

static SumShape measure_sum(const Program *p, const Sum *check) {
    const int32_t *heights = p->heights.items + check->heights;
    int32_t greatest_height = 0;
    for (size_t code = 0; code < p->pitch; code++) {
        if (heights[code] > greatest_height) greatest_height = heights[code];
    }
    const int32_t *weights = p->weights.items + check->slots.first;
    int64_t total_weight = 0;
    for (size_t i = 0; i < check->slots.count; i++) total_weight += llabs(weights[i]);

    bool heights_fit = greatest_height < BYTE_VALUES;
    bool totals_fit = total_weight * greatest_height < INT16_MAX;
    return (SumShape){.greatest_height = greatest_height, .fits_words = heights_fit && totals_fit};
}

static bool shape_sums(Program *p) {
    p->sum_shapes = calloc(p->sums.count + 1, sizeof *p->sum_shapes);
    p->byte_heights = malloc(p->heights.count + 1);
    if (!p->sum_shapes || !p->byte_heights) return false;
    for (size_t i = 0; i < p->heights.count; i++) p->byte_heights[i] = (uint8_t)p->heights.items[i];
    for (size_t i = 0; i < p->sums.count; i++) p->sum_shapes[i] = measure_sum(p, &p->sums.items[i]);
    return true;
}

/* Marks the first state of each position in one table. A state leads only into the position after its own,
 * whose states come before it. So one that leads into the position being read must open another. */
static void mark_positions(Program *p, const Automaton *check) {
    const uint32_t *table = p->transitions.items + check->table;
    bool *opens_position = p->opens_position + check->table / p->symbol_count;
    size_t first_of_position = DEAD;
    for (size_t state = ACCEPT + 1; state < check->state_count; state++) {
        const uint32_t *row = table + state * p->symbol_count;
        opens_position[state] = !are_all_below(row, p->symbol_count, first_of_position);
        if (opens_position[state]) first_of_position = state;
    }
}

static bool find_positions(Program *p) {
    p->opens_position = calloc(transition_row_count(p) + 1, sizeof *p->opens_position);
    if (!p->opens_position) return false;
    size_t next_table = 0;
    for (size_t i = 0; i < p->automata.count; i++) {
        const Automaton *check = &p->automata.items[i];
        if (check->table != next_table) continue; /* an earlier automaton has the same table */
        mark_positions(p, check);
        next_table += check->state_count * p->symbol_count;
    }
    return true;
}

Preparation prepare_program(Program *p) {
    if (p->slot_count < 1 || p->slot_count > MAX_SLOTS) return BAD_TABLES;
    if (p->symbol_count < 1 || p->symbol_count > MAX_SYMBOLS) return BAD_TABLES;
    p->pitch = divide_rounding_up(p->symbol_count, PITCH_STEP) * PITCH_STEP;
    number_checks(p);

    Preparation checked = check_bounds(p);
    if (checked != PREPARED) return checked;

    find_largest_checks(p);
    if (!gather_memberships(p) || !shape_sums(p) || !find_positions(p)) return NO_MEMORY;
    return PREPARED;
}

void release_program(Program *p) {
    free(p->sum_shapes);
    free(p->byte_heights);
    free(p->opens_position);
    free(p->memberships);
    free(p->membership_starts);
}
