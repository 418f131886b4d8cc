/* Narrows a sum. Its open slots are gathered in terms, and each term is held to the totals that the others
 * leave for it. Only a sum whose heights are its codes has terms of more than one slot. */
#ifndef NARROW_SUM_H
#define NARROW_SUM_H

#include "narrow_distinct.h"

/* ---- What a term can come to ---- */

/* Where heights are codes: for the least total, each slot in turn takes the lowest symbol, from its first
 * candidate up, that no other has taken. The most is found likewise. Returns false if they run out. */
ALWAYS_INLINE bool measure_by_codes(const Search *search, Term *term) {
    Mask unplaced = without(below((int64_t)search->plan->p->symbol_count), term->placed);
    Range total = {0, 0};
    Mask lowest_codes = NONE;
    Mask highest_codes = NONE;
    for (size_t i = 0; i < term->count; i++) {
        Mask mask = search->masks[term->slots[i]];
        Mask from_first_up = without(without(unplaced, lowest_codes), below(first_code(mask)));
        Mask from_last_down = both(without(unplaced, highest_codes), below(last_code(mask) + 1));
        if (!any(from_first_up) || !any(from_last_down)) return false;
        unsigned lowest = first_code(from_first_up);
        unsigned highest = last_code(from_last_down);
        total.least += lowest;
        total.most += highest;
        lowest_codes = with_code(lowest_codes, lowest);
        highest_codes = with_code(highest_codes, highest);
    }
    term->total = total;
    term->lowest_codes = lowest_codes;
    term->highest_codes = highest_codes;
    return true;
}

/* Returns the range of the heights of one slot's candidates. */
ALWAYS_INLINE Range height_range(Mask mask, const Scale *scale, const int32_t *heights) {
    if (any(scale->ones)) {
        bool must_be_one = is_within(mask, scale->ones);
        bool may_be_one = overlap(mask, scale->ones);
        return (Range){.least = must_be_one ? 1 : 0, .most = may_be_one ? 1 : 0};
    }
    Range range = {.least = INT32_MAX, .most = 0};
    for (Mask left = mask; any(left); left = without_first(left)) {
        int32_t height = heights[first_code(left)];
        if (height < range.least) range.least = height;
        if (height > range.most) range.most = height;
    }
    return range;
}

/* Finds what a term's heights can come to. Returns false if its slots cannot all differ. */
ALWAYS_INLINE bool measure_term(const Search *search, Term *term, const Scale *scale,
                                const int32_t *heights) {
    if (scale->heights_are_codes) return measure_by_codes(search, term);
    term->total = height_range(search->masks[term->slots[0]], scale, heights);
    return true;
}

/* ---- Narrowing a term by its combinations, which only a small alphabet has ---- */

#if MASK_BITS == 16
enum { MOST_COMBINATIONS = 40 }; /* that are worth trying */

/* Adds to `kept` what each slot could hold if the slots had that set of symbols between them. Returns false,
 * and adds nothing, if a slot has none of the set or two slots have only the same one. */
ALWAYS_INLINE bool try_combination(Mask set, const Mask *masks, size_t count, Mask *kept) {
    Mask forced = NONE; /* the symbols that are some slot's only choice */
    unsigned faults = 0;
    for (size_t i = 0; i < count; i++) { /* with no branch, as none could be predicted */
        Mask choices = both(masks[i], set);
        Mask only_choice = is_open(choices) ? NONE : choices;
        faults |= both(forced, only_choice);
        faults |= !any(choices);
        forced = either(forced, only_choice);
    }
    if (faults) return false;
    for (size_t i = 0; i < count; i++) {
        Mask choices = both(masks[i], set);
        Mask usable = is_open(choices) ? (Mask)~forced : forced;
        kept[i] = either(kept[i], both(choices, usable));
    }
    return true;
}

/* Keeps what is used by the combinations with a wanted total, if they are few enough to try. */
static bool narrow_by_combinations(Search *search, const Term *term, Range wanted) {
    const Plan *plan = search->plan;
    const uint32_t *slots = term->slots;
    size_t count = term->count;
    size_t start = plan->combination_starts[combination_key(plan, count, (size_t)wanted.least)];
    size_t end = plan->combination_starts[combination_key(plan, count, (size_t)wanted.most) + 1];
    if (end - start > MOST_COMBINATIONS) return true;

    Mask masks[MASK_BITS]; /* the slots differ, so they are no more than the symbols */
    Mask available = NONE;
    for (size_t i = 0; i < count; i++) {
        masks[i] = search->masks[slots[i]];
        available = either(available, masks[i]);
    }

    Mask kept[MASK_BITS] = {0};
    Mask required = below(MASK_BITS); /* the symbols of every combination that can be used */
    for (size_t i = start; i < end; i++) {
        Mask set = plan->combinations[i];
        if (!is_within(set, available)) continue;
        if (try_combination(set, masks, count, kept)) required = both(required, set);
    }

    Tally tally = empty_tally();
    for (size_t i = 0; i < count; i++) {
        if (!keep(search, slots[i], kept[i])) return false;
        add_to_tally(&tally, kept[i]);
    }
    if (!place_hidden(search, slots, count, without(required, tally.twice))) return false;
    return point(search, slots, count, both(required, tally.twice));
}
#endif

/* ---- Narrowing a term by its bounds ---- */

/* Where heights are codes: returns the symbols that a term can use. One of its slots can go above the lowest
 * codes only by as much as the total may rise from its least, and likewise below the highest codes. */
ALWAYS_INLINE Mask codes_within_reach(const Term *term, Range wanted) {
    int64_t highest = last_code(term->lowest_codes) + (wanted.most - term->total.least);
    int64_t lowest = first_code(term->highest_codes) - (term->total.most - wanted.least);
    return without(below(highest + 1), below(lowest));
}

/* Returns those codes of a mask whose heights are wanted. */
ALWAYS_INLINE Mask codes_with_heights(Mask mask, const int32_t *heights, Range wanted) {
    Mask codes = NONE;
    for (Mask left = mask; any(left); left = without_first(left)) {
        unsigned code = first_code(left);
        if (heights[code] >= wanted.least && heights[code] <= wanted.most) codes = with_code(codes, code);
    }
    return codes;
}

ALWAYS_INLINE bool range_is_within(Range part, Range whole) {
    return part.least >= whole.least && part.most <= whole.most;
}

/* Keeps the symbols with which a term's heights can come to a wanted total. */
ALWAYS_INLINE bool narrow_term(Search *search, const Term *term, const Scale *scale, const int32_t *heights,
                               Range wanted) {
    if (range_is_within(term->total, wanted)) return true;
    if (wanted.least < term->total.least) wanted.least = term->total.least;
    if (wanted.most > term->total.most) wanted.most = term->total.most;
    if (wanted.least > wanted.most) return false;

    Mask kept;
    if (scale->heights_are_codes) {
        kept = codes_within_reach(term, wanted);
    } else {
        kept = codes_with_heights(search->masks[term->slots[0]], heights, wanted);
    }
    for (size_t i = 0; i < term->count; i++) {
        if (!keep(search, term->slots[i], kept)) return false;
    }
#if MASK_BITS == 16
    if (term->count > 1 && search->plan->combinations) return narrow_by_combinations(search, term, wanted);
#endif
    return true;
}

/* ---- Narrowing the last few slots of an equation ---- */

#if MASK_BITS == 16
/* Bounds leave gaps unseen, which matter most when few slots are open. Their totals then fit in one word. */
enum { MOST_EXACT_SLOTS = 3 };

/* Returns the totals that come of adding any of some codes to any of some totals, or of subtracting it. */
ALWAYS_INLINE uint64_t shifted_totals(uint64_t totals, Mask codes, bool adds) {
    uint64_t shifted = 0;
    for (Mask left = codes; any(left); left = without_first(left)) {
        shifted |= adds ? totals << first_code(left) : totals >> first_code(left);
    }
    return shifted;
}

/* Keeps the codes with which some slots, each added or subtracted, can come to a total. */
static bool narrow_exactly(Search *search, const uint32_t *slots, const bool *adds, size_t count,
                           int64_t total) {
    /* A total is a bit, counted from the lowest that the slots could come to. */
    int64_t zero = 0;
    for (size_t i = 0; i < count; i++) zero += adds[i] ? 0 : MASK_BITS - 1;
    uint64_t reached[MOST_EXACT_SLOTS]; /* before each slot */
    reached[0] = (uint64_t)1 << zero;
    for (size_t i = 1; i < count; i++) {
        reached[i] = shifted_totals(reached[i - 1], search->masks[slots[i - 1]], adds[i - 1]);
    }

    uint64_t wanted = (uint64_t)1 << (zero + total); /* after the slot at hand */
    for (size_t i = count; i-- > 0;) {
        Mask kept = NONE;
        for (Mask left = search->masks[slots[i]]; any(left); left = without_first(left)) {
            unsigned code = first_code(left);
            uint64_t sources = adds[i] ? wanted >> code : wanted << code;
            kept |= (Mask)(((sources & reached[i]) != 0) << code);
        }
        if (!keep(search, slots[i], kept)) return false;
        wanted = shifted_totals(wanted, kept, !adds[i]);
    }
    return true;
}

/* Narrows the open slots of an equation whose heights are codes, if they are few and none is multiplied.
 * They must come to `total`, which is within their reach. */
ALWAYS_INLINE bool narrow_last_slots(Search *search, const Term *terms_end, size_t open_count,
                                     int64_t total) {
    const SumRoom *room = &search->sum_room;
    bool has_several_terms = terms_end - room->terms > 1; /* one is narrowed by its combinations */
    if (open_count > MOST_EXACT_SLOTS || !has_several_terms) return true;
    bool adds[MOST_EXACT_SLOTS];
    size_t position = 0;
    for (const Term *term = room->terms; term < terms_end; term++) {
        if (llabs(term->weight) != 1) return true;
        for (size_t i = 0; i < term->count; i++) adds[position++] = term->weight > 0;
    }
    return narrow_exactly(search, room->open_slots, adds, open_count, total);
}
#endif

/* ---- The whole sum ---- */

/* Returns how many slots the sum's next term is made from. */
ALWAYS_INLINE size_t group_size(const Program *p, const Sum *check, const Scale *scale, size_t group) {
    bool is_listed = scale->heights_are_codes && group < check->apart.count;
    if (!is_listed) return 1;
    return p->references.items[check->apart.first + group] + 1;
}

/* Makes a term of the open ones among some slots, and lists them at `open_slots`. Returns the total height
 * of the others. */
ALWAYS_INLINE int64_t gather_term(const Search *search, const uint32_t *slots, size_t count,
                                  const int32_t *heights, uint32_t *open_slots, Term *term) {
    size_t open_count = 0;
    Mask placed = NONE;
    int64_t placed_height = 0;
    for (size_t i = 0; i < count; i++) {
        Mask mask = search->masks[slots[i]];
        if (is_open(mask)) {
            open_slots[open_count++] = slots[i];
        } else {
            placed = either(placed, mask);
            placed_height += heights[first_code(mask)];
        }
    }
    term->slots = open_slots;
    term->count = open_count;
    term->placed = placed;
    return placed_height;
}

/* Returns what a term can add to its sum. */
ALWAYS_INLINE Range weighted_total(const Term *term) {
    int64_t at_least = term->weight * term->total.least;
    int64_t at_most = term->weight * term->total.most;
    if (term->weight > 0) return (Range){at_least, at_most};
    return (Range){at_most, at_least};
}

/* Divides a number that is not negative. Most weights are 1, and division is slow. */
ALWAYS_INLINE int64_t divide_slack(int64_t slack, int64_t divisor) {
    return divisor <= 1 ? slack : slack / divisor;
}

/* Returns the totals that a term may have, if the sum may rise so far from its least and fall so far from
 * its most. The term's weight is not 0. */
ALWAYS_INLINE Range wanted_total(const Term *term, int64_t sum_rise, int64_t sum_fall) {
    int64_t rise = divide_slack(sum_rise, llabs(term->weight));
    int64_t fall = divide_slack(sum_fall, llabs(term->weight));
    if (term->weight > 0) return (Range){term->total.most - fall, term->total.least + rise};
    return (Range){term->total.most - rise, term->total.least + fall};
}

static bool narrow_sum(Search *search, const Sum *check, const Scale *scale) {
    const Program *p = search->plan->p;
    const uint32_t *slots = slots_in(p, check->slots);
    const int32_t *weights = p->weights.items + check->slots.first;
    const int32_t *heights = p->heights.items + check->heights;
    Term *terms_end = search->sum_room.terms;
    uint32_t *open_slots = search->sum_room.open_slots;

    Range reach = {0, 0}; /* what its open slots can come to */
    int64_t placed_total = 0;
    size_t position = 0;
    for (size_t group = 0; position < check->slots.count; group++) {
        size_t size = group_size(p, check, scale, group);
        Term *term = terms_end;
        term->weight = weights[position];
        int64_t placed_height = gather_term(search, slots + position, size, heights, open_slots, term);
        position += size;
        placed_total += term->weight * placed_height;
        if (term->count == 0) continue;

        if (!measure_term(search, term, scale, heights)) return false;
        Range added = weighted_total(term);
        reach.least += added.least;
        reach.most += added.most;
        open_slots += term->count;
        terms_end++;
    }

    Range bounds = {check->low - placed_total, check->high - placed_total};
    if (reach.least > bounds.most || reach.most < bounds.least) return false;
    if (range_is_within(reach, bounds)) return true;
    int64_t rise = bounds.most - reach.least;
    int64_t fall = reach.most - bounds.least;
    for (const Term *term = search->sum_room.terms; term < terms_end; term++) {
        if (term->weight == 0) continue;
        if (!narrow_term(search, term, scale, heights, wanted_total(term, rise, fall))) return false;
    }
#if MASK_BITS == 16
    if (scale->heights_are_codes && bounds.least == bounds.most) {
        size_t open_count = (size_t)(open_slots - search->sum_room.open_slots);
        return narrow_last_slots(search, terms_end, open_count, bounds.least);
    }
#endif
    return true;
}

#endif
