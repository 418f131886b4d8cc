/* Starts the guessing again from time to time, so that the heat can mend a bad first guess. Nothing that was
 * searched is searched twice: the branch that is left behind is kept, and rules out what it had finished. */
#ifndef RESTART_H
#define RESTART_H

#include "state.h"

/* Each later run is allowed half as many again. That keeps the branches few, so that looking through them all
 * after each guess is cheap. */
enum { FAILURES_IN_FIRST_RUN = 100 };

/* Rules out what one old branch had finished. Under its first few guesses, each candidate that was refuted
 * there is wrong. So is the one guess among those that is still open, if such a candidate has been placed. */
static inline bool follow_branch(Search *search, const Decision *decision, const Decision *end) {
    const Candidate *open_guess = NULL;
    for (; decision < end; decision++) {
        const Candidate *candidate = &decision->candidate;
        Mask mask = search->masks[candidate->slot];
        bool is_possible = has_code(mask, candidate->code);
        if (decision->is_guess) {
            if (!is_possible) return true;
            if (!is_open(mask)) continue;
            if (open_guess) return true;
            open_guess = candidate;
        } else if (is_possible && !open_guess) {
            if (!strike(search, candidate->slot, only(candidate->code))) return false;
        } else if (is_possible && !is_open(mask)) {
            return strike(search, open_guess->slot, only(open_guess->code));
        }
    }
    return true;
}

static inline bool follow_old_branches(Search *search) {
    const OldBranches *old = &search->old_branches;
    for (size_t i = 0; i < old->count; i++) {
        if (!follow_branch(search, old->decisions + old->starts[i], old->decisions + old->starts[i + 1])) {
            return false;
        }
    }
    return true;
}

/* Adds the branch at hand to the old ones. Returns false if there is no room for it. */
static bool keep_branch(Search *search) {
    OldBranches *old = &search->old_branches;
    if (old->count == MOST_OLD_BRANCHES) return false;
    /* What was refuted before the first guess stays on the trail. */
    size_t first = search->guesses[0].branch_length;
    size_t length = search->branch_length - first;
    size_t start = old->starts[old->count];
    Decision *grown = realloc(old->decisions, (start + length) * sizeof *grown);
    if (!grown) return false;
    memcpy(grown + start, search->branch + first, length * sizeof *grown);
    old->decisions = grown;
    old->count++;
    old->starts[old->count] = start + length;
    return true;
}

#endif
