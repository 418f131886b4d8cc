/* The state of one search: each slot's candidates, and the trail of changes to them.
 *
 * The trail is both what is undone when a guess fails, and the queue of slots whose changes have still to be
 * followed up. A function that removes candidates returns false if it finds that there can be no solution. */
#ifndef STATE_H
#define STATE_H

#include "plan.h"

/* An entry on the trail: a slot has lost candidates. */
typedef struct {
    Mask before;
    uint32_t slot;
} Change;

/* A guess, with what is needed to take it back. */
typedef struct {
    Candidate candidate;
    uint32_t trail_length;
    uint32_t branch_length;
    uint32_t first_open;
} Guess;

/* A step of a branch: a guess, or a candidate under which all has been searched, given the guesses before. */
typedef struct {
    Candidate candidate;
    bool is_guess;
} Decision;

enum { MOST_OLD_BRANCHES = 64 }; /* runs grow so fast that no search lives to see as many */

/* The branches that restarts have left behind, end to end. */
typedef struct {
    Decision *decisions;
    size_t starts[MOST_OLD_BRANCHES + 1];
    size_t count;
} OldBranches;

/* The whole numbers from `least` to `most`. */
typedef struct {
    int64_t least;
    int64_t most;
} Range;

/* A part of a sum: one open slot, or the open slots of a group that must differ. */
typedef struct {
    const uint32_t *slots;
    size_t count;
    int64_t weight;
    Range total;        /* what its slots' heights can come to */
    Mask placed;        /* the symbols in the group's other slots */
    Mask lowest_codes;  /* where heights are codes, those that give the least total */
    Mask highest_codes; /* and those that give the most */
} Term;

/* Room for narrow_sum.h. */
typedef struct {
    Term *terms;
    uint32_t *open_slots; /* which the terms point into */
} SumRoom;

/* The symbols on some paths through an automaton. */
typedef struct {
    Mask on_all;
    Mask on_some;
} Paths;

/* Room for narrow_automaton.h. */
typedef struct {
    uint32_t *reached_states;  /* in order of position */
    uint32_t *position_starts; /* where each position's part of those starts */
    uint32_t *marks;           /* for each state. Every narrowing has new marks, so none need be cleared */
    uint32_t latest_mark;
    Paths *before; /* for each state, the paths to it from the start */
    Paths *after;  /* for each state, the paths from it to ACCEPT */
} AutomatonRoom;

/* What a depth-first walk knows of one slot of a connected check. */
typedef struct {
    uint32_t time;          /* when it was met, from 1, or 0 if it has not been */
    uint32_t earliest_link; /* the earliest time of any neighbour of it, or of the slots met through it */
    uint32_t sides_tried;
    bool leads_to_member; /* it, or a slot met through it, is a sure member */
} Visit;

/* Room for narrow_connected.h. */
typedef struct {
    Visit *visits;
    uint32_t *path; /* the positions from the root to the one being visited */
} AreaRoom;

/* One search, which can be paused between any two steps. */
typedef struct {
    const Plan *plan;
    int64_t work; /* what is left before the search must pause */

    Mask *masks;     /* for each slot, its candidates */
    bool *is_placed; /* for each slot, whether its one symbol has been taken from its peers */
    Change *trail;
    size_t trail_length;
    size_t settled_length; /* how much of the trail has been followed up */

    uint64_t *awake;         /* a bit for each check that is to be narrowed */
    size_t first_awake_word; /* no word before it has a bit */

    Guess *guesses;
    size_t guess_count;
    Decision *branch; /* from the root to where the search stands */
    size_t branch_length;
    size_t first_open; /* no slot before it is open */
    bool must_retreat; /* the latest guess has led to a solution or a failure */

    float *heat;  /* for each slot, how often it has failed lately */
    float warmth; /* what a failure now adds to that */
    size_t failure_count;

    OldBranches old_branches;
    size_t failures_in_run; /* how many the latest run is allowed */
    size_t next_restart;    /* as a count of all failures */

    SumRoom sum_room;
    AutomatonRoom automaton_room;
    AreaRoom area_room;
} Search;

static void release_state(void *opaque) {
    Search *search = opaque;
    free(search->masks);
    free(search->is_placed);
    free(search->trail);
    free(search->awake);
    free(search->guesses);
    free(search->branch);
    free(search->old_branches.decisions);
    free(search->heat);
    free(search->sum_room.terms);
    free(search->sum_room.open_slots);
    free(search->automaton_room.reached_states);
    free(search->automaton_room.position_starts);
    free(search->automaton_room.marks);
    free(search->automaton_room.before);
    free(search->automaton_room.after);
    free(search->area_room.visits);
    free(search->area_room.path);
    free(search);
}

/* Each of these four returns false if there is no memory. Room is made only for checks that occur. */

static bool make_arrays(Search *search, const Plan *plan) {
    size_t slot_count = plan->p->slot_count;
    /* A slot is on the trail once from the beginning, and then at most once for each symbol that it loses.
     * take_from_peers writes one entry past the end. */
    size_t most_changes = slot_count * (plan->p->symbol_count + 1) + 1;
    search->trail = malloc(most_changes * sizeof *search->trail);
    search->masks = malloc(slot_count * sizeof *search->masks);
    search->is_placed = malloc(slot_count * sizeof *search->is_placed);
    search->awake = malloc(awake_word_count(plan) * sizeof *search->awake);
    search->guesses = malloc(slot_count * sizeof *search->guesses);
    search->branch = malloc(most_changes * sizeof *search->branch); /* each decision makes a change */
    search->heat = malloc(slot_count * sizeof *search->heat);
    return search->trail && search->masks && search->is_placed && search->awake && search->guesses &&
           search->branch && search->heat;
}

static bool make_sum_room(SumRoom *room, const Plan *plan) {
    if (plan->p->sums.count == 0) return true;
    room->terms = malloc((plan->longest_check + 1) * sizeof *room->terms);
    room->open_slots = malloc((plan->longest_check + 1) * sizeof *room->open_slots);
    return room->terms && room->open_slots;
}

static bool make_automaton_room(AutomatonRoom *room, const Plan *plan) {
    if (plan->p->automata.count == 0) return true;
    size_t state_count = plan->p->most_states + 1; /* step_forward writes one state past the end */
    room->reached_states = malloc(state_count * sizeof *room->reached_states);
    room->position_starts = malloc((plan->longest_check + 1) * sizeof *room->position_starts);
    room->marks = calloc(state_count, sizeof *room->marks);
    room->before = calloc(state_count, sizeof *room->before);
    room->after = calloc(state_count, sizeof *room->after);
    return room->reached_states && room->position_starts && room->marks && room->before && room->after;
}

static bool make_area_room(AreaRoom *room, const Plan *plan) {
    if (plan->p->connected.count == 0) return true;
    room->visits = malloc((plan->p->largest_area + 1) * sizeof *room->visits);
    room->path = malloc((plan->p->largest_area + 1) * sizeof *room->path);
    return room->visits && room->path;
}

static void *make_state(const void *plan) {
    Search *search = calloc(1, sizeof *search);
    if (!search) return NULL;
    search->plan = plan;
    bool has_memory = make_arrays(search, plan) && make_sum_room(&search->sum_room, plan) &&
                      make_automaton_room(&search->automaton_room, plan) &&
                      make_area_room(&search->area_room, plan);
    if (!has_memory) {
        release_state(search);
        return NULL;
    }
    return search;
}

/* Keeps only those of a slot's candidates that are in the mask. Returns false if none is left. */
ALWAYS_INLINE bool keep(Search *search, size_t slot, Mask mask) {
    Mask before = search->masks[slot];
    if (is_within(before, mask)) return any(before);
    Mask after = both(before, mask);
    search->trail[search->trail_length++] = (Change){before, (uint32_t)slot};
    search->masks[slot] = after;
    return any(after);
}

/* Removes those of a slot's candidates that are in the mask. Returns false if none is left. */
ALWAYS_INLINE bool strike(Search *search, size_t slot, Mask mask) {
    return keep(search, slot, without(search->masks[slot], mask));
}

#endif
