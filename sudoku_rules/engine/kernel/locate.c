/* Counts the violations of invalid boards and marks their cells, as PythonEngine.locate does. */
#include "kernel.h"

static inline void mark(const uint32_t *cells, size_t count, const uint8_t *codes, uint8_t *conflicts) {
    for (size_t i = 0; i < count; i++) conflicts[cells[i]] |= codes[cells[i]] != BLANK;
}

/* Each repeated symbol is a violation. `times` is all 0 before and after. */
static inline int32_t mark_repeats(const Program *p, const Distinct *check, const uint8_t *codes, uint8_t *times,
                                   uint8_t *conflicts) {
    const uint32_t *cells = p->references.at + check->first;
    int32_t repeated = 0;
    for (size_t i = 0; i < check->count; i++) {
        repeated += ++times[codes[cells[i]]] == 2;
        times[BLANK] = 0;
    }
    for (size_t i = 0; i < check->count; i++) conflicts[cells[i]] |= times[codes[cells[i]]] > 1;
    for (size_t i = 0; i < check->count; i++) times[codes[cells[i]]] = 0;
    return repeated;
}

static int32_t locate_one(const Program *p, const uint8_t *codes, Scratch *scratch, uint8_t *times,
                          uint8_t *conflicts) {
    int32_t count = 0;
    size_t pairs = p->allowed.count + p->distinct.count, sums = pairs + p->pairs.count, automata = sums + p->sums.count;
    for (size_t i = 0; i < p->allowed.count; i++)
        if (!allowed_holds(p, &p->allowed.at[i], codes)) count++, conflicts[p->allowed.at[i].cell] = 1;
    for (size_t first = 0; first < p->distinct.count; first += 64)
        for (uint64_t clashes = distinct_clashes(p, first / 64, codes); clashes; clashes &= clashes - 1)
            count += mark_repeats(p, &p->distinct.at[first + lowest_bit(clashes)], codes, times, conflicts);
    for (size_t i = pairs; (i = next_broken(p, codes, scratch, i)) != NONE_BROKEN; i++, count++) {
        if (i < sums) {
            conflicts[p->pairs.at[i - pairs].a] = conflicts[p->pairs.at[i - pairs].b] = 1;
        } else {
            Run run = i < automata ? p->sums.at[i - sums].cells : p->automata.at[i - automata].cells;
            mark(p->references.at + run.first, run.count, codes, conflicts);
        }
    }
    return count;
}

/* Returns false if there is no memory. */
bool locate_batch(const Program *p, const Source *boards, const Source *puzzles, const Detail *out) {
    Scratch scratch;
    uint8_t *codes = malloc(2 * p->cells), times[256] = {0};
    bool ok = make_scratch(&scratch, p) && codes;
    for (size_t i = 0; ok && i < out->count; i++) {
        const uint8_t *board = board_at(boards, p->cells, i), *puzzle = puzzles ? board_at(puzzles, p->cells, i) : NULL;
        if (out->statuses[i] != INVALID || !board || !translate(boards->codes, board, p->cells, codes)) continue;
        uint8_t *conflicts = out->conflicts + i * p->cells, *clues = codes + p->cells;
        int32_t count = locate_one(p, codes, &scratch, times, conflicts);
        if (puzzle && translate(puzzles->codes, puzzle, p->cells, clues)) {
            for (size_t k = 0; k < p->cells; k++) {
                /* A clue that is also one of the ruleset's givens has been counted as that. */
                uint8_t is_changed = (clues[k] != BLANK) & (codes[k] != BLANK) & (codes[k] != clues[k]) &
                                     (clues[k] != out->givens[k]);
                conflicts[k] |= is_changed;
                count += is_changed;
            }
        }
        out->counts[i] += count;
    }
    release_scratch(&scratch);
    free(codes);
    return ok;
}
