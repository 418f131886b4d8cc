/* A plan is a program's checks regrouped by slot, once, for any number of searches. planner.h makes it.
 *
 * A change to a slot has three effects. Once it has one symbol, that is taken from its peers. Its arcs narrow
 * the slots that it is paired with. And its other checks are woken, to be narrowed later. */
#ifndef PLAN_H
#define PLAN_H

#include "masks.h"

/* A pair, as seen from one of its slots. */
typedef struct {
    uint32_t other_slot;
    uint32_t table; /* supports[table + code] is what the other slot may hold beside that code */
} Arc;

/* The checks that a slot wakes, within one word of the set of checks that are awake. */
typedef struct {
    uint64_t checks;
    uint32_t word;
} Wake;

/* What is special about a sum's heights, among the symbols that its slots can hold. */
typedef struct {
    bool heights_are_codes;
    Mask ones; /* if every height is 0 or 1, the symbols with 1; otherwise none */
} Scale;

/* What every search of one program reads, and none changes. */
typedef struct {
    const Program *p;
    Mask *allowed; /* for each slot, its candidates before any clue */

    float *first_heat; /* for each slot, how likely it is to fail, going only by the checks that it is in */
    float greatest_first_heat;

    /* Three lists in order of slot. A slot's part of one is from starts[slot] up to starts[slot + 1]. */
    uint32_t *peers; /* the slots that must differ from it */
    size_t *peer_starts;
    Arc *arcs;
    size_t *arc_starts;
    Wake *wakes;
    size_t *wake_starts;

    Mask *supports; /* the tables of the arcs */
    Mask *members;  /* for each connected check, the symbols that make a member */
    Scale *scales;  /* for each sum */

    /* Each slot's peers again, as `sight_words` words of bits. A large board has 0 words. */
    uint64_t *sight;
    size_t sight_words;

    /* The checks that can be woken have numbers of their own, cheapest first, from the distinct ones at 0. */
    size_t first_sum;
    size_t first_automaton;
    size_t first_connected;
    size_t wakeable_count;
    size_t longest_check; /* the most slots that any of them has */

    /* Every set of symbols, in order of combination_key. NULL if no sum needs them, or they are too many. */
    uint16_t *combinations;
    size_t *combination_starts;
    size_t total_count; /* how many different totals of codes the sets have */
} Plan;

/* Returns how many words have a bit for each check that can be woken. */
static inline size_t awake_word_count(const Plan *plan) { return plan->wakeable_count / WORD_BITS + 1; }

/* Returns the key of the sets of symbols that have that size and that total of codes. */
static inline size_t combination_key(const Plan *plan, size_t size, size_t total) {
    return size * plan->total_count + total;
}

/* Returns the slots of the check that can be woken by that number. */
static inline Run wakeable_slots(const Plan *plan, size_t number) {
    const Program *p = plan->p;
    if (number < plan->first_sum) return p->distinct.items[number];
    if (number < plan->first_automaton) return p->sums.items[number - plan->first_sum].slots;
    if (number < plan->first_connected) return p->automata.items[number - plan->first_automaton].slots;
    return p->connected.items[number - plan->first_connected].slots;
}

#endif
