/* A batch where there is no vector path. Plain loops over a few lanes suit any compiler's own vectoriser. */
#include "../kernel.h"

enum { LANES = 16 };
typedef struct { uint32_t of[LANES]; } Bits;

/* Fills `cells` with each cell's bit. Returns the bits that occur. */
static Bits spread(const Block *block, const uint32_t *bit_of, size_t count, Bits *cells) {
    Bits met = {{0}};
    for (size_t i = 0; i < count; i++)
        for (size_t lane = 0; lane < LANES; lane++) cells[i].of[lane] = bit_of[block->boards[lane][i]];
    for (size_t i = 0; i < count; i++)
        for (size_t lane = 0; lane < LANES; lane++) met.of[lane] |= cells[i].of[lane];
    return met;
}

/* Adds the bits that a distinct check meets twice. */
static Bits add_repeats(const Program *p, Block *block, Bits repeated) {
    const Bits *cells = block->spare;
    size_t lines = lines_per_check(p, block);
    for (const Distinct *check = p->distinct.at, *end = check + p->distinct.count; check < end; check++) {
        Bits seen = {{0}};
        prefetch(block, lines);
        for (const uint32_t *cell = p->references.at + check->first, *last = cell + check->count; cell < last; cell++)
            for (size_t lane = 0; lane < LANES; lane++) {
                repeated.of[lane] |= seen.of[lane] & cells[*cell].of[lane];
                seen.of[lane] |= cells[*cell].of[lane];
            }
    }
    return repeated;
}

/* The puzzle and the checks that are not distinct, for a board with no unknown byte. */
static bool others_hold(const Program *p, const Block *boards, size_t lane, const uint8_t *clues, Scratch *scratch) {
    uint8_t *codes = boards->room, broken = 0;
    if (!clues && p->checks == p->distinct.count) return true;
    translate(boards->source->codes, boards->boards[lane], p->cells, codes);
    for (size_t i = 0, cells = clues ? p->cells : 0; i < cells; i++)
        broken |= (clues[i] != BLANK) & (codes[i] != BLANK) & (codes[i] != clues[i]);
    for (size_t i = 0; i < p->allowed.count; i++) broken |= !allowed_holds(p, &p->allowed.at[i], codes);
    return !broken && next_broken(p, codes, scratch, p->allowed.count + p->distinct.count) == NONE_BROKEN;
}

static bool judge_lanes(const Program *p, Block *boards, Block *puzzles, Scratch *scratch, uint8_t *statuses) {
    uint8_t *clues = puzzles ? puzzles->room : NULL;
    Bits met = {{0}}, repeated = {{0}};
    for (size_t window = (p->symbols + WINDOW - 1) / WINDOW; window--;) { /* the first knows of blanks */
        met = spread(boards, boards->source->bits[window], p->cells, boards->spare);
        repeated = add_repeats(p, boards, repeated);
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        if (met.of[lane] & UNKNOWN_BIT ||
            (puzzles && !translate(puzzles->source->codes, puzzles->boards[lane], p->cells, clues)))
            statuses[lane] = MALFORMED;
        else if (repeated.of[lane] > BLANK_BIT || !others_hold(p, boards, lane, clues, scratch))
            statuses[lane] = INVALID;
        else
            statuses[lane] = met.of[lane] & BLANK_BIT ? INCOMPLETE : SOLVED;
    }
    return false;
}

static bool is_supported(void) { return true; }

const Path SCALAR_PATH = {"scalar", LANES, is_supported, judge_lanes, NULL};
