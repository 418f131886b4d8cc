/* The checks on many boards at once, one board in each byte lane of a vector.
 *
 * This is the only vector algorithm. Each instruction set includes it after defining LANES, TARGET, the
 * type Bytes, and these operations, which work within each 16 bytes of a vector:
 *   repeat16(p)         the 16 bytes at p, in every 16
 *   gather16(boards, i) the 16 bytes at boards[0] + i, then those at boards[16] + i, and so on
 *   zip_low, zip_high   interleave the first or last 8 bytes of two vectors
 *   shuffle(table, i)   table[i] for i below 16, and 0 for i from 128
 *   confine(i)          make any i from 16 safe for shuffle, giving 0
 *   lesser, greater     the unsigned minimum and maximum
 * It may define HAS_TERNARY_LOGIC and its own or3, xor3 and count_blank.
 */
#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLLED _Pragma("GCC unroll 16")

typedef int16_t Words __attribute__((vector_size(LANES)));
typedef uint16_t UnsignedWords __attribute__((vector_size(LANES)));
typedef uint64_t Quads __attribute__((vector_size(LANES)));

static const uint8_t LOW_BITS[16] = {1, 2, 4, 8, 16, 32, 64, 128};
static const uint8_t HIGH_BITS[16] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128};

INLINE Bytes splat(size_t byte) { return (Bytes){0} + (uint8_t)byte; }

INLINE bool any(Bytes flags) {
    uint64_t merged = 0;
    UNROLLED for (int i = 0; i < LANES / 8; i++) merged |= ((Quads)flags)[i];
    return merged;
}

#ifndef HAS_TERNARY_LOGIC
INLINE Bytes or3(Bytes a, Bytes b, Bytes c) { return a | (b | c); }
INLINE Bytes xor3(Bytes a, Bytes b, Bytes c) { return a ^ (b ^ c); }
INLINE Bytes count_blank(Bytes count, Bytes codes) { return count - (Bytes)(codes == BLANK); }
#endif

/* An index into the 16 symbols from `base`. No symbol is above the last 16, so those need no confining:
 * in a small alphabet, the others and BLANK all wrap round to 128 or more. */
INLINE Bytes index_from(Bytes codes, size_t base, size_t pitch) {
    if (pitch <= 32 && base + 16 == pitch) return codes - splat(base);
    return confine(codes - splat(base));
}

/* table[code], or 0 for a blank. */
INLINE Bytes look_up(const uint8_t *table, Bytes codes, size_t pitch) {
    Bytes found = {0};
    for (size_t base = 0; base < pitch; base += 16)
        found |= shuffle(repeat16(table + base), index_from(codes, base, pitch));
    return found;
}

#include "vector_automata.h"
#include "vector_distinct.h"
#include "vector_transpose.h"

/* Each function below returns a vector that is not 0 in the lanes that break one of its checks. */

INLINE Bytes break_allowed(const Program *p, const Bytes *codes, size_t pitch) {
    Bytes broken = {0};
    for (const Allowed *check = p->allowed.at, *end = check + p->allowed.count; check < end; check++)
        broken |= look_up(p->lookups.at + check->lookup, codes[check->cell], pitch);
    return broken;
}

INLINE Bytes break_pairs(const Program *p, const Bytes *codes, size_t pitch) {
    const Bytes low_bits = repeat16(LOW_BITS), high_bits = repeat16(HIGH_BITS);
    Bytes broken = {0};
    for (const Pair *check = p->pairs.at, *end = check + p->pairs.count; check < end; check++) {
        const uint8_t *plane = p->lookups.at + check->lookup;
        for (size_t base = 0; base < pitch; base += 16, plane += 2 * pitch) {
            Bytes a = codes[check->a], b = index_from(codes[check->b], base, pitch);
            broken |= look_up(plane, a, pitch) & shuffle(low_bits, b);
            if (base + 8 < p->symbols) broken |= look_up(plane + pitch, a, pitch) & shuffle(high_bits, b);
        }
    }
    return broken;
}

INLINE Words half(Bytes bytes, int odd) { return (Words)(odd ? (UnsignedWords)bytes >> 8 : (UnsignedWords)bytes & 255); }

/* In 16 bits, with the even lanes and the odd lanes apart. */
INLINE Bytes break_sum(const Program *p, const Sum *check, const Bytes *codes, size_t pitch, bool has_blanks) {
    Words total[2] = {{0}}, rise[2] = {{0}}, fall[2] = {{0}}, broken[2];
    for (size_t i = check->cells.first, end = i + check->cells.count; i < end; i++) {
        Bytes cell = codes[p->references.at[i]], heights = look_up(p->narrow_heights + check->heights, cell, pitch);
        Bytes slack = (Bytes)(cell == BLANK) & splat((size_t)p->sum_shapes[check - p->sums.at].span);
        int16_t weight = (int16_t)p->weights.at[i];
        UNROLLED for (int odd = 0; odd < 2; odd++) {
            total[odd] += half(heights, odd) * weight;
            if (has_blanks && weight < 0) fall[odd] += half(slack, odd) * weight;
            if (has_blanks && weight > 0) rise[odd] += half(slack, odd) * weight;
        }
    }
    UNROLLED for (int odd = 0; odd < 2; odd++)
        broken[odd] = (total[odd] + fall[odd] > (int16_t)check->high) | (total[odd] + rise[odd] < (int16_t)check->low);
    return (Bytes)((broken[0] & 255) | (broken[1] & ~255));
}

INLINE void run_checks(const Program *p, const Bytes *codes, size_t pitch, bool has_blanks, Bytes *broken) {
    Bytes found = break_allowed(p, codes, pitch) | break_pairs(p, codes, pitch);
    for (const Sum *check = p->sums.at, *end = check + p->sums.count; check < end; check++)
        if (p->sum_shapes[check - p->sums.at].fits_words) found |= break_sum(p, check, codes, pitch, has_blanks);
    *broken |= found;
}

static TARGET void run_wide_sums(const Program *p, const uint8_t *codes, uint8_t *broken) {
    for (const Sum *check = p->sums.at, *end = check + p->sums.count; check < end; check++)
        if (!p->sum_shapes[check - p->sums.at].fits_words)
            for (size_t lane = 0; lane < LANES; lane++)
                if (!broken[lane]) broken[lane] = !sum_holds(p, check, codes + lane, LANES);
}

/* Floods every lane at once from its first member, sweeping to and fro. A path that winds too much for that is
 * searched lane by lane. */
static TARGET Bytes break_connected(const Program *p, const Connected *check, const Block *block, Bytes broken,
                                    Scratch *scratch) {
    enum { MOST_SWEEPS = 40 };
    const uint32_t *cells = p->references.at + check->cells.first, *links = p->references.at + check->links;
    const Bytes *codes = block->room;
    size_t count = check->cells.count;
    Bytes *open = block->spare, *reached = open + count, has_begun = {0}, grown;
    for (size_t i = 0; i < count; i++) {
        Bytes member = (Bytes)(look_up(p->lookups.at + check->lookup, codes[cells[i]], p->pitch) != 0);
        open[i] = (member | (Bytes)(codes[cells[i]] == BLANK)) & (Bytes)(broken == 0);
        reached[i] = member & ~has_begun & open[i];
        has_begun |= member;
    }
    int sweeps = 0;
    do {
        grown = splat(0);
        for (size_t step = 0; step < count; step++) {
            size_t i = sweeps % 2 ? count - 1 - step : step;
            const uint32_t *near = links + 4 * i;
            Bytes now = (reached[near[0]] | reached[near[1]] | reached[near[2]] | reached[near[3]]) & open[i];
            grown |= now & ~reached[i];
            reached[i] |= now;
        }
    } while (any(grown) && ++sweeps < MOST_SWEEPS);
    Bytes apart = {0};
    for (size_t i = 0; i < count; i++) apart |= open[i] & ~reached[i] & (Bytes)(codes[cells[i]] != BLANK);
    for (size_t lane = 0; sweeps == MOST_SWEEPS && lane < LANES; lane++)
        if (apart[lane]) apart[lane] = find_areas(p, check, (const uint8_t *)codes + lane, LANES, scratch).count > 1;
    return apart;
}

/* Runs every check but the automata. */
static TARGET bool judge_block(const Program *p, Block *boards, Block *puzzles, Scratch *scratch, uint8_t *statuses) {
    const Bytes *codes = boards->room;
    Bytes lowest = transpose(boards, p);
    Bytes malformed = (Bytes)(lowest == 0), incomplete = (Bytes)(lowest == 1), broken = {0};
    if (puzzles) {
        const Bytes *clues = puzzles->room;
        malformed |= (Bytes)(transpose(puzzles, p) == 0);
        for (size_t i = 0; i < p->cells; i++) {
            broken |= (codes[i] ^ clues[i]) & ~(Bytes)((codes[i] == BLANK) | (clues[i] == BLANK));
            prefetch(puzzles, 1);
        }
    }
    broken |= malformed; /* so that UNKNOWN never indexes a table */

    /* Constants give each case a loop of its own. */
    bool has_blanks = any(incomplete);
    broken |= has_blanks ? break_distinct(p, boards, true) : break_distinct(p, boards, false);
    prefetch(boards, SIZE_MAX);
    if (p->pitch == 16 && !has_blanks) run_checks(p, codes, 16, false, &broken);
    else if (p->pitch == 16) run_checks(p, codes, 16, true, &broken);
    else if (p->pitch == 32 && !has_blanks) run_checks(p, codes, 32, false, &broken);
    else if (p->pitch == 32) run_checks(p, codes, 32, true, &broken);
    else if (!has_blanks) run_checks(p, codes, p->pitch, false, &broken);
    else run_checks(p, codes, p->pitch, true, &broken);
    run_wide_sums(p, boards->room, (uint8_t *)&broken);
    for (const Connected *check = p->connected.at, *end = check + p->connected.count; check < end; check++)
        broken |= break_connected(p, check, boards, broken, scratch);

    Bytes holds = (Bytes)(broken == 0);
    Bytes verdicts = (holds & (splat(SOLVED) + incomplete)) | (~holds & ~malformed & splat(INVALID));
    memcpy(statuses, &verdicts, LANES);
    return !any(incomplete | malformed);
}
