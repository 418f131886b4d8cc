/* Counts the violations of invalid boards and marks their cells, as PythonEngine.locate does. */
#include "../kernel.h"

static inline void mark(const Program *p, Run run, const uint8_t *codes, uint8_t *conflicts) {
    const uint32_t *cells = p->references.at + run.first;
    for (size_t i = 0; i < run.count; i++) conflicts[cells[i]] |= codes[cells[i]] != BLANK;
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

/* Too large a count is the fault of the cells that are counted. */
static void mark_sum(const Program *p, const Sum *check, const uint8_t *codes, uint8_t *conflicts) {
    const uint32_t *cells = p->references.at + check->cells.first;
    const int32_t *heights = p->heights.at + check->heights;
    int32_t counted = 0;
    for (size_t i = 0; check->is_count && i < check->cells.count; i++)
        counted += codes[cells[i]] != BLANK && heights[codes[cells[i]]];
    for (size_t i = 0; i < check->cells.count; i++)
        conflicts[cells[i]] |= codes[cells[i]] != BLANK && (!counted || counted <= check->high || heights[codes[cells[i]]]);
}

static void mark_check(const Program *p, size_t number, const uint8_t *codes, Scratch *scratch, uint8_t *conflicts) {
    size_t pairs = p->allowed.count + p->distinct.count, sums = pairs + p->pairs.count;
    size_t automata = sums + p->sums.count, connected = automata + p->automata.count;
    if (number < pairs) {
        conflicts[p->allowed.at[number].cell] = 1;
    } else if (number < sums) {
        conflicts[p->pairs.at[number - pairs].a] = conflicts[p->pairs.at[number - pairs].b] = 1;
    } else if (number < automata) {
        mark_sum(p, &p->sums.at[number - sums], codes, conflicts);
    } else if (number < connected) {
        mark(p, p->automata.at[number - automata].cells, codes, conflicts);
    } else {
        const Connected *check = &p->connected.at[number - connected];
        const uint32_t *cells = p->references.at + check->cells.first;
        uint32_t smallest = find_areas(p, check, codes, 1, scratch).smallest;
        for (size_t i = 0; i < check->cells.count; i++)
            conflicts[cells[i]] |= scratch->areas[i] == smallest && codes[cells[i]] != BLANK;
    }
}

/* How many violations a broken check adds. `blamed` has, for each leader, the last board that it was counted on. */
static int32_t blame(const Program *p, size_t number, const uint8_t *codes, Scratch *scratch, size_t *blamed,
                     size_t board, uint8_t *conflicts) {
    const Blame *shared = p->blames.count ? &p->blames.at[number] : NULL;
    if (!shared || !shared->cells.count) return mark_check(p, number, codes, scratch, conflicts), 1;
    if (blamed[shared->leader] == board) return 0;
    blamed[shared->leader] = board;
    return mark(p, shared->cells, codes, conflicts), 1;
}

static int32_t locate_one(const Program *p, const uint8_t *codes, Scratch *scratch, uint8_t *times, size_t *blamed,
                          size_t board, uint8_t *conflicts) {
    int32_t count = 0;
    for (size_t i = 0; i < p->allowed.count; i++)
        if (!allowed_holds(p, &p->allowed.at[i], codes)) count += blame(p, i, codes, scratch, blamed, board, conflicts);
    for (size_t first = 0; first < p->distinct.count; first += 64)
        for (uint64_t clashes = distinct_clashes(p, first / 64, codes); clashes; clashes &= clashes - 1)
            count += mark_repeats(p, &p->distinct.at[first + lowest_bit(clashes)], codes, times, conflicts);
    for (size_t i = p->allowed.count + p->distinct.count; (i = next_broken(p, codes, scratch, i)) != NONE_BROKEN; i++)
        count += blame(p, i, codes, scratch, blamed, board, conflicts);
    return count;
}

/* Returns false if there is no memory. */
bool locate_batch(const Program *p, const Source *boards, const Source *puzzles, const Detail *out) {
    Scratch scratch;
    uint8_t *codes = malloc(2 * p->cells), times[256] = {0};
    size_t *blamed = calloc(p->blames.count + 1, sizeof *blamed);
    bool ok = make_scratch(&scratch, p) && codes && blamed;
    for (size_t i = 0; ok && i < out->count; i++) {
        const uint8_t *board = board_at(boards, p->cells, i), *puzzle = puzzles ? board_at(puzzles, p->cells, i) : NULL;
        if (out->statuses[i] != INVALID || !board || !translate(boards->codes, board, p->cells, codes)) continue;
        uint8_t *conflicts = out->conflicts + i * p->cells, *clues = codes + p->cells;
        int32_t count = locate_one(p, codes, &scratch, times, blamed, i + 1, conflicts);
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
    free(blamed);
    free(codes);
    return ok;
}
