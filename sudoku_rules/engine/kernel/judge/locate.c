/* Counts the violations of invalid boards and marks their slots, as PythonEngine.locate does. */
#include "judge.h"

/* The room for looking into one board after another. */
typedef struct {
    const Program *p;
    Scratch scratch;
    uint8_t *codes;             /* of the board */
    uint8_t *clues;             /* the codes of its puzzle */
    uint8_t *conflicts;         /* of the board */
    size_t board_number;        /* from 1 */
    size_t *last_blamed;        /* for each leader, the number of the last board that it was counted on */
    uint8_t times[BYTE_VALUES]; /* how often each symbol occurs in a distinct check; all 0 between checks */
} Locator;

static inline void mark_filled(const Locator *locator, Run run) {
    const uint32_t *slots = slots_in(locator->p, run);
    const uint8_t *codes = locator->codes;
    uint8_t *conflicts = locator->conflicts;
    for (size_t i = 0; i < run.count; i++) conflicts[slots[i]] |= codes[slots[i]] != BLANK;
}

/* Marks the slots whose symbol is repeated. Returns the number of such symbols: each is a violation. */
static inline int32_t mark_repeats(Locator *locator, Distinct check) {
    const uint32_t *slots = slots_in(locator->p, check);
    const uint8_t *codes = locator->codes;
    uint8_t *conflicts = locator->conflicts;
    uint8_t *times = locator->times;
    int32_t repeated_count = 0;
    for (size_t i = 0; i < check.count; i++) {
        uint8_t code = codes[slots[i]];
        times[code]++;
        repeated_count += times[code] == 2;
        times[BLANK] = 0; /* cheaper than a branch that cannot be predicted */
    }
    for (size_t i = 0; i < check.count; i++) conflicts[slots[i]] |= times[codes[slots[i]]] > 1;
    for (size_t i = 0; i < check.count; i++) times[codes[slots[i]]] = 0;
    return repeated_count;
}

static inline bool is_counted(const int32_t *heights, uint8_t code) {
    return code != BLANK && heights[code] != 0;
}

/* Too large a count is the fault of the slots that are counted. Any other sum marks all its filled slots. */
static void mark_sum(const Locator *locator, const Sum *check) {
    const uint32_t *slots = slots_in(locator->p, check->slots);
    const int32_t *heights = locator->p->heights.items + check->heights;
    const uint8_t *codes = locator->codes;
    int32_t counted = 0;
    if (check->is_count) {
        for (size_t i = 0; i < check->slots.count; i++) counted += is_counted(heights, codes[slots[i]]);
    }
    bool counts_too_many = counted > 0 && counted > check->high;
    if (!counts_too_many) {
        mark_filled(locator, check->slots);
        return;
    }
    for (size_t i = 0; i < check->slots.count; i++) {
        locator->conflicts[slots[i]] |= is_counted(heights, codes[slots[i]]);
    }
}

static void mark_smallest_area(Locator *locator, const Connected *check) {
    const uint32_t *slots = slots_in(locator->p, check->slots);
    const uint8_t *codes = locator->codes;
    Areas areas = find_areas(locator->p, check, codes, 1, &locator->scratch);
    for (size_t i = 0; i < check->slots.count; i++) {
        bool is_in_smallest = locator->scratch.area_numbers[i] == areas.smallest;
        if (is_in_smallest && codes[slots[i]] != BLANK) locator->conflicts[slots[i]] |= 1;
    }
}

/* Marks the slots at fault in a broken check, which is not a distinct one. */
static void mark_check(Locator *locator, size_t number) {
    const Program *p = locator->p;
    if (number < p->first_distinct) {
        locator->conflicts[p->allowed.items[number].slot] = 1;
    } else if (number < p->first_sum) {
        const Pair *pair = &p->pairs.items[number - p->first_pair];
        locator->conflicts[pair->first_slot] = 1;
        locator->conflicts[pair->second_slot] = 1;
    } else if (number < p->first_automaton) {
        mark_sum(locator, &p->sums.items[number - p->first_sum]);
    } else if (number < p->first_connected) {
        mark_filled(locator, p->automata.items[number - p->first_automaton].slots);
    } else {
        mark_smallest_area(locator, &p->connected.items[number - p->first_connected]);
    }
}

/* Marks the slots to blame for a broken check. Returns how many violations it adds: 1, or 0 if it shares a
 * violation that has been counted. */
static int32_t blame_check(Locator *locator, size_t number) {
    const Program *p = locator->p;
    bool shares_violation = p->blames.count > 0 && p->blames.items[number].slots.count > 0;
    if (!shares_violation) {
        mark_check(locator, number);
        return 1;
    }
    const Blame *blame = &p->blames.items[number];
    if (locator->last_blamed[blame->leader] == locator->board_number) return 0;
    locator->last_blamed[blame->leader] = locator->board_number;
    mark_filled(locator, blame->slots);
    return 1;
}

/* Marks what the board's broken checks blame, and returns the number of violations. */
static int32_t mark_broken_checks(Locator *locator) {
    const Program *p = locator->p;
    const uint8_t *codes = locator->codes;
    int32_t violation_count = 0;
    for (size_t number = 0; number < p->allowed.count; number++) {
        if (allowed_holds(p, &p->allowed.items[number], codes)) continue;
        violation_count += blame_check(locator, number);
    }
    for (size_t first = 0; first < p->distinct.count; first += WORD_BITS) {
        uint64_t clashes = distinct_clashes(p, first / WORD_BITS, codes);
        for (; clashes; clashes = without_lowest_bit(clashes)) {
            violation_count += mark_repeats(locator, p->distinct.items[first + lowest_bit(clashes)]);
        }
    }
    size_t number = next_broken(p, codes, &locator->scratch, p->first_pair);
    while (number != NONE_BROKEN) {
        violation_count += blame_check(locator, number);
        number = next_broken(p, codes, &locator->scratch, number + 1);
    }
    return violation_count;
}

/* Marks the clues that the board has changed, and returns their number. A clue that is also one of the
 * ruleset's givens is left out, because it has been counted as that. */
static int32_t mark_changed_clues(const Locator *locator, const uint8_t *givens) {
    size_t slot_count = locator->p->slot_count;
    const uint8_t *codes = locator->codes;
    const uint8_t *clues = locator->clues;
    uint8_t *conflicts = locator->conflicts;
    int32_t changed_count = 0;
    for (size_t slot = 0; slot < slot_count; slot++) {
        uint8_t is_changed = changes_clue(codes[slot], clues[slot]) & (clues[slot] != givens[slot]);
        conflicts[slot] |= is_changed;
        changed_count += is_changed;
    }
    return changed_count;
}

static void locate_boards(Locator *locator, const Source *boards, const Source *puzzles,
                          const Detail *detail) {
    const Program *p = locator->p;
    for (size_t index = 0; index < detail->board_count; index++) {
        if (detail->statuses[index] != INVALID) continue;
        if (!read_codes(p, boards, index, locator->codes)) continue;
        locator->conflicts = detail->conflicts + index * p->slot_count;
        locator->board_number = index + 1;
        detail->violation_counts[index] += mark_broken_checks(locator);
        if (puzzles && read_codes(p, puzzles, index, locator->clues)) {
            detail->violation_counts[index] += mark_changed_clues(locator, detail->givens);
        }
    }
}

bool locate_batch(const Program *p, const Source *boards, const Source *puzzles, const Detail *detail) {
    Locator locator = {.p = p};
    locator.codes = malloc(p->slot_count);
    locator.clues = malloc(p->slot_count);
    locator.last_blamed = calloc(p->blames.count + 1, sizeof *locator.last_blamed);
    bool has_scratch = make_scratch(&locator.scratch, p);
    bool has_memory = has_scratch && locator.codes && locator.clues && locator.last_blamed;
    if (has_memory) locate_boards(&locator, boards, puzzles, detail);
    release_scratch(&locator.scratch);
    free(locator.last_blamed);
    free(locator.clues);
    free(locator.codes);
    return has_memory;
}
