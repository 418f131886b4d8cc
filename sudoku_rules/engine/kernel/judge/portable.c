/* The path for where there is no vector one. Plain loops over a few lanes suit any compiler's vectoriser. */
#include "path.h"

enum { LANES = 16 };

/* A set of codes for each lane, as the bits of Source.bits. */
typedef struct {
    uint32_t lanes[LANES];
} Bits;

/* Fills the block's spare memory with each slot's bit. Returns the bits that occur. */
static Bits spread_bits(const Block *block, const uint32_t *bit_of_byte, size_t slot_count) {
    Bits *slot_bits = block->spare;
    for (size_t slot = 0; slot < slot_count; slot++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            slot_bits[slot].lanes[lane] = bit_of_byte[block->boards[lane][slot]];
        }
    }
    Bits met = {{0}};
    for (size_t slot = 0; slot < slot_count; slot++) {
        for (size_t lane = 0; lane < LANES; lane++) met.lanes[lane] |= slot_bits[slot].lanes[lane];
    }
    return met;
}

/* Returns `repeated` with the bits added that any distinct check meets twice. */
static Bits add_repeats(const Program *p, Block *block, Bits repeated) {
    const Bits *slot_bits = block->spare;
    size_t line_count = lines_per_check(p, block);
    const Distinct *end = p->distinct.items + p->distinct.count;
    for (const Distinct *check = p->distinct.items; check < end; check++) {
        const uint32_t *slots = slots_in(p, *check);
        Bits seen = {{0}};
        prefetch(block, line_count);
        for (const uint32_t *slot = slots; slot < slots + check->count; slot++) {
            for (size_t lane = 0; lane < LANES; lane++) {
                repeated.lanes[lane] |= seen.lanes[lane] & slot_bits[*slot].lanes[lane];
                seen.lanes[lane] |= slot_bits[*slot].lanes[lane];
            }
        }
    }
    return repeated;
}

static bool keeps_clues(const uint8_t *codes, const uint8_t *clues, size_t slot_count) {
    uint8_t has_changed = 0;
    for (size_t slot = 0; slot < slot_count; slot++) has_changed |= changes_clue(codes[slot], clues[slot]);
    return !has_changed;
}

/* Whether a board with no unknown byte keeps any clues, and meets the checks that are not distinct. */
static bool others_hold(const Program *p, const Block *boards, size_t lane, const uint8_t *clues,
                        Scratch *scratch) {
    if (!clues && p->check_count == p->distinct.count) return true;
    uint8_t *codes = boards->room;
    translate(boards->source->codes, boards->boards[lane], p->slot_count, codes);
    if (clues && !keeps_clues(codes, clues, p->slot_count)) return false;
    for (size_t i = 0; i < p->allowed.count; i++) {
        if (!allowed_holds(p, &p->allowed.items[i], codes)) return false;
    }
    return next_broken(p, codes, scratch, p->first_pair) == NONE_BROKEN;
}

/* Returns a lane's status, given the bits that occur and those that a distinct check meets twice. */
static inline uint8_t lane_status(const Program *p, const Block *boards, const Block *puzzles, size_t lane,
                                  const Bits *met, const Bits *repeated, Scratch *scratch) {
    if (met->lanes[lane] & UNKNOWN_BIT) return MALFORMED;
    uint8_t *clues = NULL;
    if (puzzles) {
        clues = puzzles->room;
        if (!translate(puzzles->source->codes, puzzles->boards[lane], p->slot_count, clues)) return MALFORMED;
    }
    bool repeats_symbol = repeated->lanes[lane] > BLANK_BIT;
    if (repeats_symbol || !others_hold(p, boards, lane, clues, scratch)) return INVALID;
    return (met->lanes[lane] & BLANK_BIT) ? INCOMPLETE : SOLVED;
}

static bool judge_lanes(const Program *p, Block *boards, Block *puzzles, Scratch *scratch,
                        uint8_t *statuses) {
    Bits met = {{0}};
    Bits repeated = {{0}};
    /* The first window is taken last, so that `met` is left with its BLANK_BIT and UNKNOWN_BIT. */
    size_t windows_left = divide_rounding_up(p->symbol_count, WINDOW_SYMBOLS);
    for (; windows_left > 0; windows_left--) {
        met = spread_bits(boards, boards->source->bits[windows_left - 1], p->slot_count);
        repeated = add_repeats(p, boards, repeated);
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        statuses[lane] = lane_status(p, boards, puzzles, lane, &met, &repeated, scratch);
    }
    return false; /* only a path with a `run_automata` need say whether the boards are full */
}

static bool is_supported(void) { return true; }

const Path SCALAR_PATH = {"scalar", LANES, is_supported, judge_lanes, NULL};
