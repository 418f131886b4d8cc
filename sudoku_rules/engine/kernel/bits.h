/* Small arithmetic on bits and sizes, for every compiler that builds the kernel. */
#ifndef BITS_H
#define BITS_H

#include <stddef.h>
#include <stdint.h>
#ifdef _MSC_VER
#include <intrin.h>
#endif

/* For a step of a hot loop, and for a function that must be compiled anew for each constant argument. */
#if defined(__GNUC__) || defined(__clang__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define ALWAYS_INLINE static __forceinline
#else
#define ALWAYS_INLINE static inline
#endif

/* For a hot loop of a few instructions, which is otherwise much slower whenever it crosses a cache line. */
#ifdef __GNUC__
#define UNROLLED_BY_4 _Pragma("GCC unroll 4")
#else
#define UNROLLED_BY_4
#endif

/* A long set of bits is an array of 64-bit words, and its bit n is in word n / WORD_BITS. */
enum { WORD_BITS = 64 };

/* Returns bit n of a long set, as it lies in its word. */
static inline uint64_t bit_in_word(size_t n) { return (uint64_t)1 << (n % WORD_BITS); }

static inline uint64_t without_lowest_bit(uint64_t bits) { return bits & (bits - 1); }

/* Returns the position of the lowest bit that is set. There must be one. */
static inline unsigned lowest_bit(uint64_t bits) {
#ifdef _MSC_VER
    unsigned long position;
    _BitScanForward64(&position, bits);
    return position;
#else
    return (unsigned)__builtin_ctzll(bits);
#endif
}

/* Returns the position of the highest bit that is set. There must be one. */
static inline unsigned highest_bit(uint64_t bits) {
#ifdef _MSC_VER
    unsigned long position;
    _BitScanReverse64(&position, bits);
    return position;
#else
    return WORD_BITS - 1 - (unsigned)__builtin_clzll(bits);
#endif
}

/* Counts the bits that are set, without the instruction for it that not every processor has. */
static inline unsigned bit_count(uint64_t bits) {
    uint64_t by_twos = bits - ((bits >> 1) & 0x5555555555555555);
    uint64_t by_fours = (by_twos & 0x3333333333333333) + ((by_twos >> 2) & 0x3333333333333333);
    uint64_t by_bytes = (by_fours + (by_fours >> 4)) & 0x0f0f0f0f0f0f0f0f;
    return (unsigned)((by_bytes * 0x0101010101010101) >> 56); /* the top byte adds up all eight */
}

/* Returns a word with its lowest `count` bits set. The count may be negative, or more than a word holds. */
static inline uint64_t lowest_bits(int64_t count) {
    if (count <= 0) return 0;
    if (count >= WORD_BITS) return UINT64_MAX;
    return ((uint64_t)1 << count) - 1;
}

static inline size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

static inline size_t max_size(size_t a, size_t b) { return a > b ? a : b; }

static inline size_t divide_rounding_up(size_t size, size_t step) { return (size + step - 1) / step; }

#endif
