/* Sets of symbols. The file that includes this defines MASK_BITS and the type Mask. */

static inline unsigned bits_in(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (unsigned)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static inline uint64_t bits_below(int64_t count) {
    return count <= 0 ? 0 : count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

#if MASK_BITS <= 64
static const Mask NONE = 0;
static inline Mask only(unsigned code) { return (Mask)((Mask)1 << code); }
static inline Mask below(int64_t code) { return (Mask)bits_below(code); }
static inline Mask both(Mask a, Mask b) { return a & b; }
static inline Mask either(Mask a, Mask b) { return a | b; }
static inline Mask less(Mask a, Mask b) { return (Mask)(a & ~b); }
static inline Mask rest(Mask a) { return (Mask)(a & (a - 1)); } /* without its first */
static inline bool any(Mask a) { return a != 0; }
static inline unsigned first(Mask a) { return lowest_bit(a); }
static inline unsigned last(Mask a) { return highest_bit(a); }
#if MASK_BITS == 16
#define BY_TWO(n) n, n + 1, n + 1, n + 2
#define BY_FOUR(n) BY_TWO(n), BY_TWO(n + 1), BY_TWO(n + 1), BY_TWO(n + 2)
#define BY_SIX(n) BY_FOUR(n), BY_FOUR(n + 1), BY_FOUR(n + 1), BY_FOUR(n + 2)
static const uint8_t BITS_IN_BYTE[256] = {BY_SIX(0), BY_SIX(1), BY_SIX(1), BY_SIX(2)};
static inline unsigned size_of(Mask a) { return BITS_IN_BYTE[a & 255] + BITS_IN_BYTE[a >> 8]; }
#else
static inline unsigned size_of(Mask a) { return bits_in(a); }
#endif
#else
#define EACH_WORD(value) Mask r; for (int i = 0; i < 4; i++) r.words[i] = (value); return r
static const Mask NONE = {{0}};
static inline Mask only(unsigned code) { EACH_WORD((uint64_t)((int)code / 64 == i) << code % 64); }
static inline Mask below(int64_t code) { EACH_WORD(bits_below(code - 64 * i)); }
static inline Mask both(Mask a, Mask b) { EACH_WORD(a.words[i] & b.words[i]); }
static inline Mask either(Mask a, Mask b) { EACH_WORD(a.words[i] | b.words[i]); }
static inline Mask less(Mask a, Mask b) { EACH_WORD(a.words[i] & ~b.words[i]); }
static inline bool any(Mask a) { return (a.words[0] | a.words[1] | a.words[2] | a.words[3]) != 0; }
static inline unsigned first(Mask a) {
    unsigned i = 0;
    while (!a.words[i]) i++;
    return 64 * i + lowest_bit(a.words[i]);
}
static inline unsigned last(Mask a) {
    unsigned i = 3;
    while (!a.words[i]) i--;
    return 64 * i + highest_bit(a.words[i]);
}
static inline Mask rest(Mask a) { return any(a) ? less(a, only(first(a))) : a; }
static inline unsigned size_of(Mask a) {
    return bits_in(a.words[0]) + bits_in(a.words[1]) + bits_in(a.words[2]) + bits_in(a.words[3]);
}
#endif

static inline bool is_open(Mask a) { return any(rest(a)); }
static inline bool has(Mask a, unsigned code) { return any(both(a, only(code))); }

#define EACH_CODE(code, mask) \
    for (Mask left_ = (mask); any(left_) && (code = first(left_), true); left_ = rest(left_))
