/* The search of solver/search.py, over the same tables as the validator. Nothing here touches Python.
 *
 * It is compiled once for each width of mask, by search16.c, search64.c and search256.c, from these parts:
 *   masks.h      sets of symbols
 *   plan.h       the program's checks, regrouped by slot; planner.h does that
 *   state.h      one search's candidates, and the trail of changes to them
 *   narrow_*.h   how each check removes candidates
 *   propagate.h  narrowing until nothing changes
 *   choose.h     what to guess next
 *   restart.h    what is kept when the guessing starts again
 *   steps.h      guessing, and taking guesses back
 */
#ifndef SEARCH_H
#define SEARCH_H

#include "../kernel.h"

/* A slot with a code. */
typedef struct {
    uint32_t slot;
    uint32_t code;
} Candidate;

/* Why a search has paused. */
typedef enum { FOUND, EXHAUSTED, OUT_OF_WORK } Progress;

/* The search for one width of mask. A plan is what a program needs to be searched, and threads may share it.
 * A state is one search. Both are opaque, because their types depend on the width. */
typedef struct {
    void *(*make_plan)(const Program *p); /* returns NULL if there is no memory */
    void (*release_plan)(void *plan);
    void *(*make_state)(const void *plan); /* returns NULL if there is no memory */
    void (*release_state)(void *state);

    /* Starts afresh from a puzzle, with some candidates ruled out. */
    void (*begin)(void *state, const uint8_t *codes, const Candidate *struck, size_t struck_count);

    /* Goes on to the next solution, which it writes, while `*work` lasts. A unit of work is about one look
     * at one slot. */
    Progress (*resume)(void *state, int64_t *work, uint8_t *solution);
} Searcher;

extern const Searcher SEARCHER_16, SEARCHER_64, SEARCHER_256;

/* ---- repair.c: local search, which needs no masks ---- */

typedef struct {
    const uint8_t *clues;
    const Candidate *struck;
    size_t struck_count;
    uint64_t seed;
    int64_t work;
} RepairJob;

/* Writes the board once it is full, or once the work has run out. Returns false if there is no memory. */
bool repair_board(const Program *p, const RepairJob *job, uint8_t *codes);

#endif
