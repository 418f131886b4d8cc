/* A mask is a set of codes. MASK_BITS says how many it can hold, and each width has these operations:
 *   NONE                 the empty mask
 *   only(code)           the mask of that one code
 *   below(code)          the codes lower than that, which may be any number
 *   both, either         the intersection and the union
 *   without(a, b)        the codes of a that are not in b
 *   without_first(mask)  the codes but for the lowest
 *   any(mask)            whether it has a code
 *   is_open(mask)        whether it has two or more, so that a slot with it is still undecided
 *   first_code(mask)     its lowest code, and last_code its highest; it must have one
 *   size_of(mask)        how many codes it has
 */
#ifndef MASKS_H
#define MASKS_H

#include "search.h"

#if MASK_BITS <= 64

#if MASK_BITS == 16
typedef uint16_t Mask;

/* The counts for all values of two bits are n plus 0, 1, 1 and 2, and likewise for each two bits more. */
#define BY_TWO(n) n, n + 1, n + 1, n + 2
#define BY_FOUR(n) BY_TWO(n), BY_TWO(n + 1), BY_TWO(n + 1), BY_TWO(n + 2)
#define BY_SIX(n) BY_FOUR(n), BY_FOUR(n + 1), BY_FOUR(n + 1), BY_FOUR(n + 2)
static const uint8_t BITS_IN_BYTE[BYTE_VALUES] = {BY_SIX(0), BY_SIX(1), BY_SIX(1), BY_SIX(2)};

static inline unsigned size_of(Mask mask) { return BITS_IN_BYTE[mask & UINT8_MAX] + BITS_IN_BYTE[mask >> 8]; }
#else
typedef uint64_t Mask;

static inline unsigned size_of(Mask mask) { return bit_count(mask); }
#endif

static const Mask NONE = 0;

static inline Mask only(unsigned code) { return (Mask)((Mask)1 << code); }
static inline Mask below(int64_t code) { return (Mask)lowest_bits(code); }
static inline Mask both(Mask a, Mask b) { return a & b; }
static inline Mask either(Mask a, Mask b) { return a | b; }
static inline Mask without(Mask a, Mask b) { return (Mask)(a & ~b); }
static inline Mask without_first(Mask mask) { return (Mask)(mask & (mask - 1)); }
static inline bool any(Mask mask) { return mask != 0; }
static inline bool is_open(Mask mask) { return any(without_first(mask)); }
static inline unsigned first_code(Mask mask) { return lowest_bit(mask); }
static inline unsigned last_code(Mask mask) { return highest_bit(mask); }

#else

enum { MASK_WORDS = MASK_BITS / WORD_BITS };

/* A mask that is wider than a word, with its lowest codes first. */
typedef struct {
    uint64_t words[MASK_WORDS];
} Mask;

static const Mask NONE = {{0}};

/* Every word is computed, with no index that varies, so that the mask can stay in registers. */
static inline Mask only(unsigned code) {
    Mask mask;
    for (unsigned i = 0; i < MASK_WORDS; i++) {
        uint64_t is_in_word = code / WORD_BITS == i;
        mask.words[i] = is_in_word << (code % WORD_BITS);
    }
    return mask;
}

static inline Mask below(int64_t code) {
    Mask mask;
    for (int i = 0; i < MASK_WORDS; i++) mask.words[i] = lowest_bits(code - WORD_BITS * i);
    return mask;
}

static inline Mask both(Mask a, Mask b) {
    Mask mask;
    for (int i = 0; i < MASK_WORDS; i++) mask.words[i] = a.words[i] & b.words[i];
    return mask;
}

static inline Mask either(Mask a, Mask b) {
    Mask mask;
    for (int i = 0; i < MASK_WORDS; i++) mask.words[i] = a.words[i] | b.words[i];
    return mask;
}

static inline Mask without(Mask a, Mask b) {
    Mask mask;
    for (int i = 0; i < MASK_WORDS; i++) mask.words[i] = a.words[i] & ~b.words[i];
    return mask;
}

static inline bool any(Mask mask) {
    return (mask.words[0] | mask.words[1] | mask.words[2] | mask.words[3]) != 0;
}

static inline bool is_open(Mask mask) {
    uint64_t second_bits = 0;
    unsigned used_word_count = 0;
    for (int i = 0; i < MASK_WORDS; i++) {
        second_bits |= without_lowest_bit(mask.words[i]);
        used_word_count += mask.words[i] != 0;
    }
    return second_bits != 0 || used_word_count > 1;
}

static inline unsigned first_code(Mask mask) {
    unsigned i = 0;
    while (!mask.words[i]) i++;
    return WORD_BITS * i + lowest_bit(mask.words[i]);
}

static inline unsigned last_code(Mask mask) {
    unsigned i = MASK_WORDS - 1;
    while (!mask.words[i]) i--;
    return WORD_BITS * i + highest_bit(mask.words[i]);
}

static inline Mask without_first(Mask mask) {
    return any(mask) ? without(mask, only(first_code(mask))) : mask;
}

static inline unsigned size_of(Mask mask) {
    unsigned size = 0;
    for (int i = 0; i < MASK_WORDS; i++) size += bit_count(mask.words[i]);
    return size;
}

#endif

ALWAYS_INLINE bool overlap(Mask a, Mask b) { return any(both(a, b)); }

ALWAYS_INLINE bool is_within(Mask part, Mask whole) { return !any(without(part, whole)); }

ALWAYS_INLINE bool has_code(Mask mask, unsigned code) { return overlap(mask, only(code)); }

ALWAYS_INLINE Mask with_code(Mask mask, unsigned code) { return either(mask, only(code)); }

/* The codes that have occurred at least so often among some masks. */
typedef struct {
    Mask once;
    Mask twice;
    Mask thrice;
    Mask four_times;
} Tally;

/* Counts one more mask. As this is inlined, a count that the caller never reads costs nothing. */
ALWAYS_INLINE void add_to_tally(Tally *tally, Mask mask) {
    tally->four_times = either(tally->four_times, both(tally->thrice, mask));
    tally->thrice = either(tally->thrice, both(tally->twice, mask));
    tally->twice = either(tally->twice, both(tally->once, mask));
    tally->once = either(tally->once, mask);
}

ALWAYS_INLINE Tally empty_tally(void) { return (Tally){NONE, NONE, NONE, NONE}; }

/* Returns the tally of some slots' masks. */
ALWAYS_INLINE Tally tally_slots(const Mask *masks, const uint32_t *slots, size_t count) {
    Tally tally = empty_tally();
    for (size_t i = 0; i < count; i++) add_to_tally(&tally, masks[slots[i]]);
    return tally;
}

#endif
