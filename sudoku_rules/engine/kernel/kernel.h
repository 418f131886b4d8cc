/* The kernel runs the checks of checks/ from the tables that tables.py lays out.
 * Nothing declared here touches Python, so all of it may run without the GIL. */
#ifndef KERNEL_H
#define KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef _MSC_VER
#include <intrin.h>
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define HAS_X86_PATHS
#elif defined(__GNUC__) && defined(__aarch64__)
#define HAS_NEON_PATH
#endif

enum { MAX_SYMBOLS = 250, MAX_CELLS = 1 << 20, MAX_LANES = 64 };
enum { MAX_DEPTH = 8, MOST_SWEPT_STATES = 1 << 14 }; /* for vector_automata.h */
enum { WINDOW = 30, BLANK_BIT = 1, UNKNOWN_BIT = 2 }; /* for portable.c: 32 bits are these two and 30 symbols */
enum { UNKNOWN = 254, BLANK = 255 };             /* codes that are not symbols */
enum { MALFORMED, INVALID, INCOMPLETE, SOLVED }; /* statuses */
enum { DEAD, ACCEPT };                           /* the first states of every automaton */

typedef struct { uint32_t first, count; } Run; /* a stretch of `references` and `weights` */
typedef struct { uint32_t cell, lookup; } Allowed; /* lookups[lookup + code] is set if forbidden */
typedef Run Distinct;
typedef struct { uint32_t a, b, lookup; } Pair; /* bit b % 8 of lookups[lookup + b / 8 * pitch + a] forbids */
typedef struct { Run cells; int32_t low, high; uint32_t heights, is_count; Run apart; } Sum; /* weights times heights */
typedef struct { Run cells; uint32_t table, states, start, is_apart; } Automaton;
typedef struct { Run cells; uint32_t links, lookup; } Connected; /* four `references` for each cell; the members */
typedef struct { uint32_t leader; Run cells; } Blame; /* checks with one leader give one violation, on these cells */

typedef struct { int32_t span; bool fits_words; } SumShape; /* the greatest height, and whether 16 bits will do */

/* Which of 64 consecutive distinct checks a cell is in. */
typedef struct { uint64_t checks; uint32_t cell; } Membership;

#define SECTION(type) struct { const type *at; size_t count; }

typedef struct {
    size_t cells, symbols;
    SECTION(Allowed) allowed;
    SECTION(Distinct) distinct;
    SECTION(Pair) pairs;
    SECTION(Sum) sums;
    SECTION(Automaton) automata;
    SECTION(Connected) connected;
    SECTION(uint32_t) references;
    SECTION(int32_t) weights;
    SECTION(uint8_t) lookups;
    SECTION(uint32_t) transitions;
    SECTION(int32_t) heights; /* each symbol's value, less the lowest value */
    SECTION(Blame) blames;    /* for each check, or none */

    /* Derived by prepare_program. */
    size_t pitch; /* the length of a lookup: the symbols, rounded up to 16 */
    size_t most_states;
    size_t checks, largest_area;
    SumShape *sum_shapes;
    uint8_t *narrow_heights;
    bool *opens_layer; /* for each row of `transitions`: whether its state is the first of a position */
    Membership *memberships;
    size_t *membership_ends; /* one for each 64 distinct checks */
} Program;

/* A blank that a search has met: the transitions still to try, and the position that they lead to. */
typedef struct { const uint32_t *next, *end; uint32_t position; } Choice;

/* Room for searching an automaton or an area. Each thread needs its own. */
typedef struct {
    uint32_t *visits; /* for each state, the last search that met it */
    Choice *choices;  /* at most one for each state */
    uint32_t search;
    uint32_t *area, *areas; /* for each cell of a connected check: a queue, and the area that it is in */
} Scratch;

/* Boards of one byte per cell, as in engine/packed.py. */
typedef struct {
    const uint8_t *data;
    size_t size;
    const uint8_t *starts; /* int64 offsets that may be unaligned, or NULL for end to end */
    uint8_t codes[256];
    /* For vector look-ups: codes + 2, so that UNKNOWN is 0, and the rows of 16 that are not all 0. */
    uint8_t raised[256];
    uint8_t live_rows[16];
    size_t live_row_count;
    /* Where the symbols are a run of bytes, as 1 to 9 are, taking away the first is quicker than looking up. */
    bool is_run, has_blank_below;
    size_t offset;
    uint32_t bits[MAX_SYMBOLS / WINDOW + 1][256]; /* for each window of symbols, a byte's bit */
} Source;

/* Where a board starts, or NULL if it does not lie wholly inside the buffer. */
static inline const uint8_t *board_at(const Source *source, size_t cells, size_t index) {
    uint64_t start = (uint64_t)index * cells;
    if (source->starts) memcpy(&start, source->starts + index * sizeof start, sizeof start);
    return source->size >= cells && start <= source->size - cells ? source->data + start : NULL;
}

/* The boards that share a vector, one in each lane. */
typedef struct {
    const Source *source;
    const uint8_t *boards[MAX_LANES];
    uintptr_t ahead, ahead_end; /* memory that the next block will read */
    void *room;                 /* one aligned vector per cell */
    void *spare;                /* for the path's own use */
    bool tries_offset;
} Block;

/* The next block is fetched a little at a time, so that waiting for memory overlaps the arithmetic. */
static inline void prefetch(Block *block, size_t lines) {
    uintptr_t ahead = block->ahead;
    for (; lines && ahead < block->ahead_end; lines--, ahead += 64) {
#if defined(__GNUC__)
        __builtin_prefetch((const void *)ahead);
#elif defined(_M_X64)
        _mm_prefetch((const char *)ahead, _MM_HINT_T0);
#endif
    }
    block->ahead = ahead < block->ahead_end ? ahead : block->ahead_end;
}

/* How many lines to fetch at each distinct check. */
static inline size_t lines_per_check(const Program *p, const Block *block) {
    return (block->ahead_end - block->ahead) / 64 / (p->distinct.count + 1) + 1;
}

typedef struct {
    const char *name;
    size_t lanes;
    bool (*is_supported)(void);
    /* If there is a `finish`, this leaves the automata to it, and returns whether every cell has a symbol. */
    bool (*judge)(const Program *, Block *boards, Block *puzzles, Scratch *, uint8_t *statuses);
    void (*finish)(const Program *, const void *rooms, size_t depth, bool is_full, Scratch *, void *states,
                   uint8_t *statuses);
} Path;

/* program.c */
typedef enum { PREPARED, BAD_TABLES, NO_MEMORY } Preparation;
Preparation prepare_program(Program *);
void release_program(Program *);
bool make_scratch(Scratch *, const Program *);
void release_scratch(Scratch *);

static inline unsigned lowest_bit(uint64_t bits) {
#ifdef _MSC_VER
    unsigned long position;
    _BitScanForward64(&position, bits);
    return position;
#else
    return (unsigned)__builtin_ctzll(bits);
#endif
}

static inline unsigned highest_bit(uint64_t bits) {
#ifdef _MSC_VER
    unsigned long position;
    _BitScanReverse64(&position, bits);
    return position;
#else
    return 63 - (unsigned)__builtin_clzll(bits);
#endif
}

static inline bool allowed_holds(const Program *p, const Allowed *check, const uint8_t *codes) {
    size_t code = codes[check->cell];
    return code == BLANK || !p->lookups.at[check->lookup + code];
}

/* scalar.c: one board, whose codes are all symbols or BLANK. Cell i is at codes[i * stride]. */
bool translate(const uint8_t *table, const uint8_t *bytes, size_t count, uint8_t *codes);
uint64_t distinct_clashes(const Program *, size_t group, const uint8_t *codes);
bool sum_holds(const Program *, const Sum *, const uint8_t *codes, size_t stride);
bool automaton_holds(const Program *, const Automaton *, const uint8_t *codes, size_t stride, Scratch *);
typedef struct { uint32_t count, smallest; } Areas; /* those with a member, numbered from 1 in Scratch.areas */
Areas find_areas(const Program *, const Connected *, const uint8_t *codes, size_t stride, Scratch *);
size_t next_broken(const Program *, const uint8_t *codes, Scratch *, size_t from);
int board_status(const Program *, const uint8_t *codes, Scratch *);
#define NONE_BROKEN SIZE_MAX

/* batch.c */
extern const Path *const PATHS[]; /* fastest first, ending in NULL */
extern const Path AVX512_PATH, AVX2_PATH, NEON_PATH, SCALAR_PATH;
void set_table(Source *, const uint8_t *table, size_t symbols);
bool judge_batch(const Program *, const Path *, const Source *boards, const Source *puzzles,
                 uint8_t *statuses, size_t count);

/* locate.c */
typedef struct { const uint8_t *statuses, *givens; int32_t *counts; uint8_t *conflicts; size_t count; } Detail;
bool locate_batch(const Program *, const Source *boards, const Source *puzzles, const Detail *);

#endif
