/* Narrows until nothing changes. Peers and arcs are cheap, so they follow every change at once. The other
 * checks are woken, and then narrowed one at a time, cheapest first. */
#ifndef PROPAGATE_H
#define PROPAGATE_H

#include "choose.h"
#include "narrow_automaton.h"
#include "narrow_connected.h"
#include "narrow_distinct.h"
#include "narrow_sum.h"
#include "restart.h"

enum { PEERS_PER_WORK = 2, WORK_PER_ARC = 2 };

/* Takes a slot's one symbol from its peers. A peer that runs out is noticed when its change is settled. */
ALWAYS_INLINE void take_from_peers(Search *search, size_t slot, Mask symbol) {
    const Plan *plan = search->plan;
    Mask *masks = search->masks;
    Change *trail = search->trail;
    size_t trail_length = search->trail_length;
    size_t start = plan->peer_starts[slot];
    size_t end = plan->peer_starts[slot + 1];
    search->is_placed[slot] = true;
    search->work -= (int64_t)((end - start) / PEERS_PER_WORK);
    for (size_t i = start; i < end; i++) {
        uint32_t peer = plan->peers[i];
        Mask before = masks[peer];
        /* The change is always written, and counted only if real, since a branch could not be predicted. */
        trail[trail_length] = (Change){before, peer};
        trail_length += overlap(before, symbol);
        masks[peer] = without(before, symbol);
    }
    search->trail_length = trail_length;
}

/* Keeps, in each slot that this one is paired with, what goes with one of this one's candidates. */
ALWAYS_INLINE bool follow_arcs(Search *search, size_t slot, Mask candidates) {
    const Plan *plan = search->plan;
    size_t end = plan->arc_starts[slot + 1];
    for (size_t i = plan->arc_starts[slot]; i < end; i++) {
        Arc arc = plan->arcs[i];
        const Mask *supports = plan->supports + arc.table;
        Mask supported = NONE;
        for (Mask left = candidates; any(left); left = without_first(left)) {
            supported = either(supported, supports[first_code(left)]);
        }
        search->work -= WORK_PER_ARC;
        if (!keep(search, arc.other_slot, supported)) {
            warm(search, slot, EMPTIED_SHARE);
            warm(search, arc.other_slot, EMPTIED_SHARE);
            return false;
        }
    }
    return true;
}

ALWAYS_INLINE void wake_checks(Search *search, size_t slot) {
    const Plan *plan = search->plan;
    size_t end = plan->wake_starts[slot + 1];
    for (size_t i = plan->wake_starts[slot]; i < end; i++) {
        const Wake *wake = &plan->wakes[i];
        search->awake[wake->word] |= wake->checks;
        if (wake->word < search->first_awake_word) search->first_awake_word = wake->word;
    }
}

/* Follows up each change on the trail that has not been, and those that come of that. */
ALWAYS_INLINE bool settle(Search *search) {
    while (search->settled_length < search->trail_length) {
        size_t slot = search->trail[search->settled_length++].slot;
        Mask candidates = search->masks[slot];
        if (!is_open(candidates)) {
            if (!any(candidates)) {
                warm(search, slot, EMPTIED_SHARE);
                return false;
            }
            if (!search->is_placed[slot]) take_from_peers(search, slot, candidates);
        }
        if (!follow_arcs(search, slot, candidates)) return false;
        wake_checks(search, slot);
    }
    return true;
}

/* Narrows the check that can be woken by that number. */
ALWAYS_INLINE bool narrow_check(Search *search, size_t number) {
    const Plan *plan = search->plan;
    const Program *p = plan->p;
    if (number < plan->first_sum) {
        Distinct unit = p->distinct.items[number];
        return narrow_distinct(search, slots_in(p, unit), unit.count);
    }
    if (number < plan->first_automaton) {
        size_t index = number - plan->first_sum;
        return narrow_sum(search, &p->sums.items[index], &plan->scales[index]);
    }
    if (number < plan->first_connected) {
        return narrow_automaton(search, &p->automata.items[number - plan->first_automaton]);
    }
    size_t index = number - plan->first_connected;
    return narrow_connected(search, &p->connected.items[index], plan->members[index]);
}

/* Narrows a check, charges for that, and warms its slots if it cannot hold. */
ALWAYS_INLINE bool run_check(Search *search, size_t number) {
    Run run = wakeable_slots(search->plan, number);
    search->work -= run.count;
    if (narrow_check(search, number)) return true;
    const uint32_t *slots = slots_in(search->plan->p, run);
    for (size_t i = 0; i < run.count; i++) warm(search, slots[i], CHECK_SHARE / (float)run.count);
    return false;
}

#define NONE_AWAKE SIZE_MAX

/* Puts the first check that is awake to sleep, and returns its number, or NONE_AWAKE. */
ALWAYS_INLINE size_t take_awake_check(Search *search, size_t word_count) {
    for (; search->first_awake_word < word_count; search->first_awake_word++) {
        size_t word = search->first_awake_word;
        uint64_t checks = search->awake[word];
        if (!checks) continue;
        search->awake[word] = without_lowest_bit(checks);
        return WORD_BITS * word + lowest_bit(checks);
    }
    return NONE_AWAKE;
}

static inline void put_all_to_sleep(Search *search, size_t word_count) {
    size_t first = search->first_awake_word;
    memset(search->awake + first, 0, (word_count - first) * sizeof *search->awake);
    search->first_awake_word = word_count;
}

/* Narrows until nothing changes. Returns false if something cannot hold. No check is left awake. */
static bool propagate(Search *search) {
    size_t word_count = awake_word_count(search->plan);
    while (settle(search)) {
        size_t number = take_awake_check(search, word_count);
        if (number != NONE_AWAKE) {
            if (!run_check(search, number)) break;
        } else {
            if (!follow_old_branches(search)) break;
            if (search->settled_length == search->trail_length) return true;
        }
    }
    put_all_to_sleep(search, word_count);
    return false;
}

#endif
