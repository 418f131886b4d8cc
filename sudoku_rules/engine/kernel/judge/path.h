/* What batch.c shares with the paths, each of which judges a block of boards with one instruction set. */
#ifndef PATH_H
#define PATH_H

#include "judge.h"

#if defined(__GNUC__) && defined(__x86_64__)
#define HAS_X86_PATHS
#elif defined(__GNUC__) && defined(__aarch64__)
#define HAS_NEON_PATH
#endif

enum {
    MAX_LANES = 64,
    MAX_DEPTH = 8,               /* the blocks whose automata are run together: one for each bit of a lane */
    MOST_SWEPT_STATES = 1 << 14, /* a sweep needs a vector for each state */
    TILE_SLOTS = 16,             /* the vector paths read this many slots of a board at a time */
    CACHE_LINE = 64,
};

/* The boards that share a vector, one in each lane. */
typedef struct {
    const Source *source;
    const uint8_t *boards[MAX_LANES];
    uintptr_t ahead; /* the next block will probably read the memory from here to `ahead_end` */
    uintptr_t ahead_end;
    void *room;        /* one aligned vector for each slot */
    void *spare;       /* more aligned memory, for the path to use as it likes */
    bool tries_offset; /* so far, subtracting the source's offset has been enough to get codes */
} Block;

/* How one instruction set judges blocks of `lanes` boards. */
struct Path {
    const char *name;
    size_t lanes;
    bool (*is_supported)(void);

    /* Writes a status for each lane. If the path has a `run_automata`, this leaves the automata to that, and
     * returns whether every slot of every board has a symbol. */
    bool (*judge)(const Program *p, Block *boards, Block *puzzles, Scratch *scratch, uint8_t *statuses);

    /* Makes INVALID the boards that break an automaton, in `depth` judged blocks whose rooms lie end to end.
     * `states` has room for a vector for each state. */
    void (*run_automata)(const Program *p, const void *rooms, size_t depth, bool is_full, Scratch *scratch,
                         void *states, uint8_t *statuses);
};

extern const Path AVX512_PATH, AVX2_PATH, NEON_PATH, SCALAR_PATH;

/* A compiler may drop a call to a function that only prefetches, so this must be inlined. */
ALWAYS_INLINE void prefetch_line(uintptr_t address) {
#if defined(__GNUC__)
    __builtin_prefetch((const void *)address);
#elif defined(_M_X64)
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#else
    (void)address;
#endif
}

/* Fetches up to so many cache lines of the next block. It is fetched a little at a time, so that waiting
 * for memory overlaps the arithmetic. */
static inline void prefetch(Block *block, size_t line_count) {
    uintptr_t ahead = block->ahead;
    for (; line_count > 0 && ahead < block->ahead_end; line_count--) {
        prefetch_line(ahead);
        ahead += CACHE_LINE;
    }
    block->ahead = ahead < block->ahead_end ? ahead : block->ahead_end;
}

/* Returns how many cache lines to fetch at each distinct check, so as to have them all by the last. */
static inline size_t lines_per_check(const Program *p, const Block *block) {
    size_t lines_left = (block->ahead_end - block->ahead) / CACHE_LINE;
    return lines_left / (p->distinct.count + 1) + 1;
}

#endif
