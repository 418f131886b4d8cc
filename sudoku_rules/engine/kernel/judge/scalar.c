/* The checks on one board at a time, in portable C. */
#include "judge.h"

bool make_scratch(Scratch *scratch, const Program *p) {
    *scratch = (Scratch){0};
    scratch->last_searches = calloc(p->most_states + 1, sizeof *scratch->last_searches);
    scratch->choices = malloc((p->most_states + 1) * sizeof *scratch->choices);
    scratch->area_queue = malloc((2 * p->largest_area + 1) * sizeof *scratch->area_queue);
    if (!scratch->last_searches || !scratch->choices || !scratch->area_queue) return false;
    scratch->area_numbers = scratch->area_queue + p->largest_area; /* the two share an allocation */
    return true;
}

void release_scratch(Scratch *scratch) {
    free(scratch->last_searches);
    free(scratch->choices);
    free(scratch->area_queue);
}

void copy_code_table(const uint8_t *table, size_t symbol_count, uint8_t *copy) {
    uint8_t first_non_symbol = (uint8_t)symbol_count; /* comparing bytes lets the loop be vectorised */
    for (size_t byte = 0; byte < BYTE_VALUES; byte++) {
        uint8_t code = table[byte];
        bool is_known = code < first_non_symbol || code == BLANK;
        copy[byte] = is_known ? code : UNKNOWN;
    }
}

bool translate(const uint8_t *table, const uint8_t *bytes, size_t count, uint8_t *codes) {
    UNROLLED_BY_4
    for (size_t i = 0; i < count; i++) codes[i] = table[bytes[i]];
    return !memchr(codes, UNKNOWN, count);
}

uint64_t distinct_clashes(const Program *p, size_t group, const uint8_t *codes) {
    enum { FEW_SYMBOLS = 16 };  /* clearing a constant number of words needs no call */
    uint64_t seen[BYTE_VALUES]; /* for each symbol, the checks that have met it */
    memset(seen, 0, FEW_SYMBOLS * sizeof *seen);
    if (p->symbol_count > FEW_SYMBOLS) memset(seen, 0, p->symbol_count * sizeof *seen);

    uint64_t clashes = 0;
    const Membership *member = p->memberships + p->membership_starts[group];
    const Membership *end = p->memberships + p->membership_starts[group + 1];
    UNROLLED_BY_4
    for (; member < end; member++) {
        size_t code = codes[member->slot];
        seen[BLANK] = 0; /* cheaper than a branch that cannot be predicted */
        clashes |= seen[code] & member->checks;
        seen[code] |= member->checks;
    }
    return clashes;
}

static inline bool pair_holds(const Program *p, const Pair *check, const uint8_t *codes) {
    size_t first_code = codes[check->first_slot];
    size_t second_code = codes[check->second_slot];
    if (first_code == BLANK || second_code == BLANK) return true;
    return !pair_forbids(p, check->lookup, first_code, second_code);
}

bool sum_holds(const Program *p, const Sum *check, const uint8_t *codes, size_t stride) {
    const uint32_t *slots = slots_in(p, check->slots);
    const int32_t *weights = p->weights.items + check->slots.first;
    const int32_t *heights = p->heights.items + check->heights;
    int64_t greatest_height = shape_of(p, check)->greatest_height;
    int64_t least = 0;
    int64_t most = 0;
    for (size_t i = 0; i < check->slots.count; i++) {
        size_t code = codes[slots[i] * stride];
        int64_t weight = weights[i];
        if (code != BLANK) {
            least += weight * heights[code];
            most += weight * heights[code];
        } else if (weight < 0) {
            least += weight * greatest_height;
        } else {
            most += weight * greatest_height;
        }
    }
    return least <= check->high && most >= check->low;
}

/* Takes a search number that no state is marked with. */
static inline void begin_automaton_search(const Program *p, Scratch *scratch) {
    scratch->search_number++;
    bool has_wrapped_round = scratch->search_number == 0;
    if (has_wrapped_round) {
        memset(scratch->last_searches, 0, p->most_states * sizeof *scratch->last_searches);
        scratch->search_number = 1;
    }
}

/* Returns the next live state that the latest choice has still to try, dropping the choices that have none.
 * Returns DEAD once they are all dropped. `*top` is just after the latest choice. */
static inline uint32_t next_untried_state(const Choice *bottom, Choice **top) {
    for (; *top > bottom; (*top)--) {
        Choice *latest = *top - 1;
        while (latest->next < latest->end) {
            uint32_t state = *latest->next++;
            if (state != DEAD) return state;
        }
    }
    return DEAD;
}

/* Searches depth first, going back to the latest blank when a path dies. */
bool automaton_holds(const Program *p, const Automaton *check, const uint8_t *codes, size_t stride,
                     Scratch *scratch) {
    const uint32_t *slots = slots_in(p, check->slots);
    const uint32_t *table = p->transitions.items + check->table;

    /* Every live state can still be accepted, so the blanks after the last filled slot need no search. */
    uint32_t length = check->slots.count;
    while (length > 0 && codes[slots[length - 1] * stride] == BLANK) length--;

    begin_automaton_search(p, scratch);
    Choice *top = scratch->choices;
    uint32_t state = check->start;
    uint32_t position = 0;
    while (true) {
        for (; position < length; position++) {
            size_t code = codes[slots[position] * stride];
            if (code == BLANK) break;
            state = table[state * p->symbol_count + code];
        }
        if (state != DEAD && position == length) return true;

        bool is_new_choice = state != DEAD && scratch->last_searches[state] != scratch->search_number;
        if (is_new_choice) {
            scratch->last_searches[state] = scratch->search_number;
            const uint32_t *row = table + state * p->symbol_count;
            *top++ = (Choice){.next = row, .end = row + p->symbol_count, .position = position + 1};
        }
        state = next_untried_state(scratch->choices, &top);
        if (state == DEAD) return false;
        position = top[-1].position;
    }
}

/* What Scratch.area_numbers has for a slot that is in no area. */
#define UNREACHED 0u       /* a member or a blank */
#define OUTSIDE UINT32_MAX /* any other symbol */

/* Gives a number to the area round the position `start`. Returns how many members it has. */
static inline uint32_t flood_area(const Program *p, const Connected *check, const uint8_t *codes,
                                  size_t stride, Scratch *scratch, uint32_t start, uint32_t area_number) {
    const uint32_t *slots = slots_in(p, check->slots);
    const uint32_t *links = p->references.items + check->links;
    uint32_t *queue = scratch->area_queue;
    uint32_t *area_numbers = scratch->area_numbers;
    size_t queued = 0;
    uint32_t member_count = 0;

    queue[queued++] = start;
    area_numbers[start] = area_number;
    for (size_t done = 0; done < queued; done++) {
        size_t position = queue[done];
        member_count += codes[slots[position] * stride] != BLANK;
        const uint32_t *sides = links + NEIGHBOURS * position;
        for (size_t side = 0; side < NEIGHBOURS; side++) {
            uint32_t neighbour = sides[side];
            if (area_numbers[neighbour] != UNREACHED) continue;
            area_numbers[neighbour] = area_number;
            queue[queued++] = neighbour;
        }
    }
    return member_count;
}

Areas find_areas(const Program *p, const Connected *check, const uint8_t *codes, size_t stride,
                 Scratch *scratch) {
    const uint32_t *slots = slots_in(p, check->slots);
    const uint8_t *is_member = p->lookups.items + check->lookup;
    uint32_t slot_count = check->slots.count;
    uint32_t *area_numbers = scratch->area_numbers;
    for (size_t position = 0; position < slot_count; position++) {
        size_t code = codes[slots[position] * stride];
        area_numbers[position] = code == BLANK || is_member[code] ? UNREACHED : OUTSIDE;
    }

    Areas areas = {0};
    uint32_t fewest_members = UINT32_MAX;
    for (uint32_t start = 0; start < slot_count; start++) {
        if (area_numbers[start] != UNREACHED || codes[slots[start] * stride] == BLANK) continue;
        areas.count++;
        uint32_t member_count = flood_area(p, check, codes, stride, scratch, start, areas.count);
        if (member_count < fewest_members) {
            fewest_members = member_count;
            areas.smallest = areas.count;
        }
    }
    return areas;
}

/* Returns the position among the distinct checks of the first broken one at or after `from`, or their count
 * if none is broken. */
static inline size_t next_broken_distinct(const Program *p, const uint8_t *codes, size_t from) {
    while (from < p->distinct.count) {
        size_t group = from / WORD_BITS;
        uint64_t clashes = distinct_clashes(p, group, codes) >> (from % WORD_BITS);
        if (clashes) return from + lowest_bit(clashes);
        from = (group + 1) * WORD_BITS;
    }
    return p->distinct.count;
}

bool check_holds(const Program *p, size_t number, const uint8_t *codes, Scratch *scratch) {
    if (number < p->first_distinct) return allowed_holds(p, &p->allowed.items[number], codes);
    if (number < p->first_pair) {
        size_t position = number - p->first_distinct;
        return next_broken_distinct(p, codes, position) != position;
    }
    if (number < p->first_sum) return pair_holds(p, &p->pairs.items[number - p->first_pair], codes);
    if (number < p->first_automaton) return sum_holds(p, &p->sums.items[number - p->first_sum], codes, 1);
    if (number < p->first_connected) {
        return automaton_holds(p, &p->automata.items[number - p->first_automaton], codes, 1, scratch);
    }
    return find_areas(p, &p->connected.items[number - p->first_connected], codes, 1, scratch).count <= 1;
}

size_t next_broken(const Program *p, const uint8_t *codes, Scratch *scratch, size_t from) {
    size_t number = from;
    for (; number < p->first_distinct; number++) {
        if (!allowed_holds(p, &p->allowed.items[number], codes)) return number;
    }
    if (number < p->first_pair) {
        number = p->first_distinct + next_broken_distinct(p, codes, number - p->first_distinct);
        if (number < p->first_pair) return number;
    }
    UNROLLED_BY_4
    for (; number < p->first_sum; number++) {
        if (!pair_holds(p, &p->pairs.items[number - p->first_pair], codes)) return number;
    }
    for (; number < p->first_automaton; number++) {
        if (!sum_holds(p, &p->sums.items[number - p->first_sum], codes, 1)) return number;
    }
    for (; number < p->first_connected; number++) {
        const Automaton *check = &p->automata.items[number - p->first_automaton];
        if (!automaton_holds(p, check, codes, 1, scratch)) return number;
    }
    for (; number < p->check_count; number++) {
        const Connected *check = &p->connected.items[number - p->first_connected];
        if (find_areas(p, check, codes, 1, scratch).count > 1) return number;
    }
    return NONE_BROKEN;
}

int board_status(const Program *p, const uint8_t *codes, Scratch *scratch) {
    if (next_broken(p, codes, scratch, 0) != NONE_BROKEN) return INVALID;
    return memchr(codes, BLANK, p->slot_count) ? INCOMPLETE : SOLVED;
}
