/* The checks on many boards at once, one board in each byte lane of a vector.
 *
 * This is the only vector algorithm. Each instruction set includes it after defining LANES, TARGET, the
 * type Bytes, and these operations, which work within each 16 bytes of a vector:
 *   repeat16(bytes)     those 16 bytes, in every 16
 *   gather16(boards, i) the 16 bytes at boards[0] + i, then those at boards[16] + i, and so on
 *   zip_low, zip_high   interleave the first or last 8 bytes of two vectors
 *   shuffle(table, i)   table[i] for i below 16, and 0 for i from 128
 *   confine(i)          make any i from 16 safe for shuffle, giving 0
 *   lesser, greater     the unsigned minimum and maximum
 * It may define HAS_TERNARY_LOGIC and its own or3, xor3 and count_blank.
 *
 * Comparing two vectors gives 255, which is also -1, in the lanes where it is true, and 0 in the others.
 */
#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLLED _Pragma("GCC unroll 16")

typedef int16_t Words __attribute__((vector_size(LANES)));
typedef uint16_t UnsignedWords __attribute__((vector_size(LANES)));
typedef uint64_t Quads __attribute__((vector_size(LANES)));

/* Shuffling these gives the bit of an index from 0 to 7, and of one from 8 to 15. */
static const uint8_t LOW_BITS[16] = {1, 2, 4, 8, 16, 32, 64, 128};
static const uint8_t HIGH_BITS[16] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128};

/* Returns a vector with that byte in every lane. */
INLINE Bytes splat(size_t byte) { return (Bytes){0} + (uint8_t)byte; }

INLINE bool any(Bytes flags) {
    uint64_t merged = 0;
    UNROLLED for (int i = 0; i < LANES / 8; i++) merged |= ((Quads)flags)[i];
    return merged;
}

#ifndef HAS_TERNARY_LOGIC
INLINE Bytes or3(Bytes a, Bytes b, Bytes c) { return a | (b | c); }
INLINE Bytes xor3(Bytes a, Bytes b, Bytes c) { return a ^ (b ^ c); }
/* Adds 1 to the count in the lanes with a blank. */
INLINE Bytes count_blank(Bytes count, Bytes codes) { return count - (Bytes)(codes == BLANK); }
#endif

/* Returns an index into the 16 symbols from `base`. No symbol is above the last 16, so those need no
 * confining: in a small alphabet, the others and BLANK all wrap round to 128 or more. */
INLINE Bytes index_from(Bytes codes, size_t base, size_t pitch) {
    if (pitch <= 32 && base + 16 == pitch) return codes - splat(base);
    return confine(codes - splat(base));
}

/* Returns table[code], or 0 for a blank. */
INLINE Bytes look_up(const uint8_t *table, Bytes codes, size_t pitch) {
    Bytes entries = {0};
    for (size_t base = 0; base < pitch; base += 16) {
        entries |= shuffle(repeat16(table + base), index_from(codes, base, pitch));
    }
    return entries;
}

#include "vector_automata.h"
#include "vector_connected.h"
#include "vector_distinct.h"
#include "vector_transpose.h"

/* Here and in those parts, each break_ function returns a vector that is not 0 in the lanes that break one
 * of its checks. */

INLINE Bytes break_allowed(const Program *p, const Bytes *codes, size_t pitch) {
    Bytes broken = {0};
    const Allowed *end = p->allowed.items + p->allowed.count;
    for (const Allowed *check = p->allowed.items; check < end; check++) {
        broken |= look_up(p->lookups.items + check->lookup, codes[check->slot], pitch);
    }
    return broken;
}

/* This is pair_forbids, for 16 second codes at a time, which are two planes. */
INLINE Bytes break_pairs(const Program *p, const Bytes *codes, size_t pitch) {
    const Bytes low_bits = repeat16(LOW_BITS);
    const Bytes high_bits = repeat16(HIGH_BITS);
    Bytes broken = {0};
    const Pair *end = p->pairs.items + p->pairs.count;
    for (const Pair *check = p->pairs.items; check < end; check++) {
        const uint8_t *plane = p->lookups.items + check->lookup;
        for (size_t base = 0; base < pitch; base += 16) {
            Bytes first = codes[check->first_slot];
            Bytes second = index_from(codes[check->second_slot], base, pitch);
            broken |= look_up(plane, first, pitch) & shuffle(low_bits, second);
            if (base + PLANE_SYMBOLS < p->symbol_count) {
                broken |= look_up(plane + pitch, first, pitch) & shuffle(high_bits, second);
            }
            plane += 2 * pitch;
        }
    }
    return broken;
}

/* Returns the odd lanes or the even lanes, widened to 16 bits. */
INLINE Words half(Bytes bytes, int odd) {
    return (Words)(odd ? (UnsignedWords)bytes >> 8 : (UnsignedWords)bytes & 255);
}

/* Adds in 16 bits, with the even lanes and the odd lanes apart. */
INLINE Bytes break_sum(const Program *p, const Sum *check, const Bytes *codes, size_t pitch,
                       bool has_blanks) {
    Words total[2] = {{0}};
    Words rise[2] = {{0}}; /* the most that the blanks can add */
    Words fall[2] = {{0}}; /* the most that they can take away, as a negative number */
    size_t end = (size_t)check->slots.first + check->slots.count;
    for (size_t i = check->slots.first; i < end; i++) {
        Bytes held = codes[p->references.items[i]];
        Bytes heights = look_up(p->byte_heights + check->heights, held, pitch);
        Bytes slack = (Bytes)(held == BLANK) & splat((size_t)shape_of(p, check)->greatest_height);
        int16_t weight = (int16_t)p->weights.items[i];
        UNROLLED for (int odd = 0; odd < 2; odd++) {
            total[odd] += half(heights, odd) * weight;
            if (has_blanks && weight < 0) fall[odd] += half(slack, odd) * weight;
            if (has_blanks && weight > 0) rise[odd] += half(slack, odd) * weight;
        }
    }
    Words broken[2];
    UNROLLED for (int odd = 0; odd < 2; odd++) {
        Words is_too_high = total[odd] + fall[odd] > (int16_t)check->high;
        Words is_too_low = total[odd] + rise[odd] < (int16_t)check->low;
        broken[odd] = is_too_high | is_too_low;
    }
    return (Bytes)((broken[0] & 255) | (broken[1] & ~255));
}

/* These are the checks that look symbols up: allowed ones, pairs, and the sums that fit words. */
INLINE Bytes break_lookups_in(const Program *p, const Bytes *codes, size_t pitch, bool has_blanks) {
    Bytes broken = break_allowed(p, codes, pitch) | break_pairs(p, codes, pitch);
    const Sum *end = p->sums.items + p->sums.count;
    for (const Sum *check = p->sums.items; check < end; check++) {
        if (shape_of(p, check)->fits_words) broken |= break_sum(p, check, codes, pitch, has_blanks);
    }
    return broken;
}

/* Constants give each case a loop of its own. */
INLINE Bytes break_lookups(const Program *p, const Bytes *codes, bool has_blanks) {
    if (p->pitch == 16 && !has_blanks) return break_lookups_in(p, codes, 16, false);
    if (p->pitch == 16) return break_lookups_in(p, codes, 16, true);
    if (p->pitch == 32 && !has_blanks) return break_lookups_in(p, codes, 32, false);
    if (p->pitch == 32) return break_lookups_in(p, codes, 32, true);
    if (!has_blanks) return break_lookups_in(p, codes, p->pitch, false);
    return break_lookups_in(p, codes, p->pitch, true);
}

/* Runs the sums that do not fit words, lane by lane, in the lanes that are not yet broken. */
static TARGET void run_wide_sums(const Program *p, const uint8_t *codes, uint8_t *broken) {
    const Sum *end = p->sums.items + p->sums.count;
    for (const Sum *check = p->sums.items; check < end; check++) {
        if (shape_of(p, check)->fits_words) continue;
        for (size_t lane = 0; lane < LANES; lane++) {
            if (!broken[lane]) broken[lane] = !sum_holds(p, check, codes + lane, LANES);
        }
    }
}

/* A board breaks its puzzle if it has another symbol where that has a clue. */
INLINE Bytes break_clues(const Program *p, const Bytes *codes, Block *puzzles) {
    const Bytes *clues = puzzles->room;
    Bytes broken = {0};
    for (size_t slot = 0; slot < p->slot_count; slot++) {
        Bytes either_is_blank = (Bytes)((codes[slot] == BLANK) | (clues[slot] == BLANK));
        broken |= (codes[slot] ^ clues[slot]) & ~either_is_blank;
        prefetch(puzzles, 1);
    }
    return broken;
}

/* Runs every check but the automata. It is a Path's `judge`. */
static TARGET bool judge_block(const Program *p, Block *boards, Block *puzzles, Scratch *scratch,
                               uint8_t *statuses) {
    const Bytes *codes = boards->room;
    Bytes lowest = transpose(boards, p);
    Bytes malformed = (Bytes)(lowest == RAISED_UNKNOWN);
    Bytes incomplete = (Bytes)(lowest == RAISED_BLANK);
    Bytes broken = {0};
    if (puzzles) {
        malformed |= (Bytes)(transpose(puzzles, p) == RAISED_UNKNOWN);
        broken = break_clues(p, codes, puzzles);
    }
    broken |= malformed; /* so that UNKNOWN never indexes a table */

    /* Constants give each case a loop of its own. */
    bool has_blanks = any(incomplete);
    broken |= has_blanks ? break_distinct(p, boards, true) : break_distinct(p, boards, false);
    prefetch(boards, SIZE_MAX);
    broken |= break_lookups(p, codes, has_blanks);
    run_wide_sums(p, boards->room, (uint8_t *)&broken);
    const Connected *end = p->connected.items + p->connected.count;
    for (const Connected *check = p->connected.items; check < end; check++) {
        broken |= break_connected(p, check, boards, broken, scratch);
    }

    Bytes holds = (Bytes)(broken == 0);
    Bytes if_holding = splat(SOLVED) + incomplete; /* INCOMPLETE is SOLVED - 1 */
    Bytes if_broken = ~malformed & splat(INVALID); /* MALFORMED is 0 */
    Bytes verdicts = (holds & if_holding) | (~holds & if_broken);
    memcpy(statuses, &verdicts, LANES);
    return !any(incomplete | malformed);
}
