/* The search of solver/search.py, over the same tables as the validator. Nothing here touches Python. */
#ifndef SEARCH_H
#define SEARCH_H

#include "../kernel.h"

/* A candidate that is ruled out beforehand. */
typedef struct { uint32_t cell, code; } Struck;

typedef enum { FOUND, EXHAUSTED, OUT_OF_WORK } Progress;

/* One for each width of mask. A plan is what a program needs to be searched, and threads may share it. A state is
 * one search. */
typedef struct {
    void *(*make_plan)(const Program *);
    void (*release_plan)(void *plan);
    void *(*make_state)(const void *plan);
    void (*release_state)(void *state);
    void (*begin)(void *state, const uint8_t *codes, const Struck *struck, size_t count);
    /* Goes on to the next solution, which it writes, while `*work` lasts. */
    Progress (*resume)(void *state, int64_t *work, uint8_t *solution);
} Searcher;

extern const Searcher SEARCHER_16, SEARCHER_64, SEARCHER_256;

#endif
