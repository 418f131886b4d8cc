/* Chooses what to guess. A failure warms the slots that had a part in it, and the search guesses where there
 * is much heat among few candidates. */
#ifndef CHOOSE_H
#define CHOOSE_H

#include "state.h"

/* ---- Heat ---- */

/* The shares of a failure's warmth that go to the slot that was guessed, to a slot that ran out of candidates
 * or made another run out, and to a failed check's slots between them. */
static const float GUESSED_SHARE = 0.5f;
static const float EMPTIED_SHARE = 0.5f;
static const float CHECK_SHARE = 1;

/* Each failure counts for this many times the one before, which has the effect of cooling the older ones.
 * They must cool slowly: it is quicker to rule all else out if the order of guesses is steady. */
static const float WARMTH_GROWTH = 1.0003f;

/* Before warmth can overflow, it and every heat are scaled down, but no heat all the way to 0. */
static const float MOST_WARMTH = 1e20f;
static const float RESCALING = 1e-20f;
static const float LEAST_HEAT = 1e-10f;

static inline void warm(Search *search, size_t slot, float share) {
    search->heat[slot] += share * search->warmth;
}

/* Blames the latest guess for a failure, and makes the next failure count for more. */
static void record_failure(Search *search) {
    if (search->guess_count > 0) {
        const Guess *latest = &search->guesses[search->guess_count - 1];
        warm(search, latest->candidate.slot, GUESSED_SHARE);
    }
    search->failure_count++;
    search->warmth *= WARMTH_GROWTH;
    if (search->warmth < MOST_WARMTH) return;
    for (size_t slot = 0; slot < search->plan->p->slot_count; slot++) {
        search->heat[slot] = search->heat[slot] * RESCALING + LEAST_HEAT;
    }
    search->warmth *= RESCALING;
}

/* ---- Choosing ---- */

enum {
    MOST_SLOTS_COMPARED = 2048, /* so that a guess on a huge board stays cheap */
    WORK_PER_GUESS = 4,
};

/* The best guess so far. */
typedef struct {
    Candidate candidate;
    float score;         /* its slot's heat, divided by the cost of `alternatives` */
    size_t alternatives; /* how many guesses, this among them, cover every case */
} Favourite;

/* Returns how much heat a guess among so many alternatives needs, to be worth making. It grows faster than
 * they do, or long sums would draw every guess to slots that nothing has narrowed yet. */
static inline float cost_of(size_t alternatives) {
    return (float)(alternatives * alternatives);
}

/* Finds the open slot with the best score, and its first candidate. Returns how many it has compared. */
static inline size_t favour_slot(const Search *search, Favourite *favourite) {
    size_t slot_count = search->plan->p->slot_count;
    size_t compared = 0;
    for (size_t slot = search->first_open; slot < slot_count && compared < MOST_SLOTS_COMPARED; slot++) {
        if (!is_open(search->masks[slot])) continue;
        compared++;
        size_t size = size_of(search->masks[slot]);
        float heat = search->heat[slot];
        if (heat > favourite->score * cost_of(size)) { /* only a better slot costs a division */
            favourite->candidate.slot = (uint32_t)slot;
            favourite->score = heat / cost_of(size);
            favourite->alternatives = size;
        }
        /* Until something fails, no slot can beat one of the hottest that has two candidates. */
        if (size == 2 && search->failure_count == 0 && heat == search->plan->greatest_first_heat) break;
    }
    favourite->candidate.code = first_code(search->masks[favourite->candidate.slot]);
    return compared;
}

/* Looks in one unit for a better guess: a symbol that the unit needs, and has just two places for. */
static inline void favour_place_in(const Search *search, Distinct unit, Favourite *favourite) {
    const uint32_t *slots = slots_in(search->plan->p, unit);
    Tally tally = tally_slots(search->masks, slots, unit.count);
    bool needs_every_symbol = size_of(tally.once) == unit.count;
    Mask in_two_places = without(tally.twice, tally.thrice);
    if (!needs_every_symbol || !any(in_two_places)) return;

    for (size_t i = 0; i < unit.count; i++) {
        Mask codes = both(search->masks[slots[i]], in_two_places);
        if (!any(codes)) continue;
        float score = search->heat[slots[i]] / cost_of(2);
        if (score > favourite->score) {
            favourite->candidate = (Candidate){slots[i], first_code(codes)};
            favourite->score = score;
            favourite->alternatives = 2;
        }
    }
}

/* Chooses the next guess. Returns false if no slot is open. */
static bool choose(Search *search, Candidate *candidate) {
    const Program *p = search->plan->p;
    while (search->first_open < p->slot_count && !is_open(search->masks[search->first_open])) {
        search->first_open++;
    }
    search->work -= WORK_PER_GUESS;
    if (search->first_open == p->slot_count) return false;

    Favourite favourite = {.score = -1};
    search->work -= (int64_t)favour_slot(search, &favourite);
    bool looks_at_places =
        favourite.alternatives > 2 && search->failure_count > 0 && p->slot_count <= MOST_SLOTS_COMPARED;
    if (looks_at_places) {
        for (size_t i = 0; i < p->distinct.count; i++) {
            favour_place_in(search, p->distinct.items[i], &favourite);
        }
    }
    *candidate = favourite.candidate;
    return true;
}

#endif
