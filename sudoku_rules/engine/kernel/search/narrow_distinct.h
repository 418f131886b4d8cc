/* Narrows a distinct check. Peers have already taken each placed symbol from the other slots, so this looks
 * at where each symbol can still go. Sums and automata use its first two steps too. */
#ifndef NARROW_DISTINCT_H
#define NARROW_DISTINCT_H

#include "state.h"

/* Looking at where units overlap pays only in a search that has proved hard. */
enum { FAILURES_BEFORE_POINTING = 1000 };

/* Puts each hidden symbol in its place: it must be among the slots, and only one of them can hold it. */
static inline bool place_hidden(Search *search, const uint32_t *slots, size_t count, Mask hidden) {
    if (!any(hidden)) return true;
    for (size_t i = 0; i < count; i++) {
        Mask hidden_here = both(search->masks[slots[i]], hidden);
        if (!any(hidden_here)) continue;
        if (is_open(hidden_here)) return false; /* two symbols need the same slot */
        if (!keep(search, slots[i], hidden_here)) return false;
    }
    return true;
}

/* Strikes a symbol, which must be among the slots, from those in one word of `outsiders` that see all its
 * places there. */
ALWAYS_INLINE bool point_symbol(Search *search, const uint32_t *slots, size_t count, unsigned code,
                                size_t word, uint64_t outsiders) {
    const uint64_t *sight = search->plan->sight + word;
    size_t word_count = search->plan->sight_words;
    uint64_t seeing_all = outsiders;
    uint64_t has_place = 0;
    for (size_t i = 0; i < count; i++) { /* with no branch, as none could be predicted */
        uint64_t is_place = has_code(search->masks[slots[i]], code);
        uint64_t all_unless_place = is_place - 1;
        seeing_all &= sight[slots[i] * word_count] | all_unless_place;
        has_place |= is_place;
    }
    if (!has_place) return false;
    for (; seeing_all; seeing_all = without_lowest_bit(seeing_all)) {
        if (!strike(search, WORD_BITS * word + lowest_bit(seeing_all), only(code))) return false;
    }
    return true;
}

/* Does point_symbol for each of some symbols that must all be among the slots. */
static bool point(Search *search, const uint32_t *slots, size_t count, Mask required) {
    if (!any(required)) return true;
    for (size_t word = 0; word < search->plan->sight_words; word++) {
        uint64_t outsiders = UINT64_MAX;
        for (size_t i = 0; i < count; i++) {
            uint64_t is_in_word = slots[i] / WORD_BITS == word;
            outsiders &= ~(is_in_word << (slots[i] % WORD_BITS));
        }
        for (Mask left = required; any(left); left = without_first(left)) {
            if (!point_symbol(search, slots, count, first_code(left), word, outsiders)) return false;
        }
    }
    return true;
}

static inline bool narrow_distinct(Search *search, const uint32_t *slots, size_t count) {
    Tally tally = empty_tally();
    Mask placed = NONE;
    for (size_t i = 0; i < count; i++) {
        Mask mask = search->masks[slots[i]];
        add_to_tally(&tally, mask);
        placed = either(placed, is_open(mask) ? NONE : mask);
    }
    size_t symbol_count = size_of(tally.once);
    if (symbol_count < count) return false;
    if (symbol_count > count) return true; /* no symbol is sure to be needed */

    Mask hidden = without(tally.once, either(tally.twice, placed));
    if (any(hidden)) return place_hidden(search, slots, count, hidden);
    if (search->failure_count < FAILURES_BEFORE_POINTING) return true;

    /* Counting again here spares the loop above, which runs far more often, the two higher counts. */
    Tally full_tally = tally_slots(search->masks, slots, count);
    Mask in_two_or_three_places = without(full_tally.twice, full_tally.four_times);
    return point(search, slots, count, in_two_or_three_places);
}

#endif
