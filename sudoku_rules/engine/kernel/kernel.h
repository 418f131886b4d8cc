/* The kernel runs the checks of checks/ from the tables that tables.py lays out. This file describes those
 * tables. Nothing declared here touches Python, so all of it may run without the GIL.
 *
 * A slot is a position in a board's codes: one cell in one layer. In every file, `p` is the Program.
 * Arrays that may be empty are allocated with one spare item, so that NULL always means "no memory". */
#ifndef KERNEL_H
#define KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "bits.h"

enum {
    MAX_SYMBOLS = 250,
    MAX_SLOTS = 1 << 20,
    BYTE_VALUES = 256,
    PITCH_STEP = 16,   /* a vector shuffle looks in 16 bytes, so lookups are padded to a multiple of that */
    PLANE_SYMBOLS = 8, /* a plane is a byte with a bit for each of 8 symbols */
    NEIGHBOURS = 4,    /* of each slot of a connected check */
};

/* The codes that are not symbols. */
enum { UNKNOWN = 254, BLANK = 255 };

/* The statuses of a board, as in report.py. */
enum { MALFORMED, INVALID, INCOMPLETE, SOLVED };

/* The first two states of every automaton. */
enum { DEAD, ACCEPT };

/* A stretch of the program's `references`, and of the `weights` beside them. */
typedef struct {
    uint32_t first;
    uint32_t count;
} Run;

/* A check that a slot holds none of some symbols. */
typedef struct {
    uint32_t slot;
    uint32_t lookup; /* lookups[lookup + code] is set if the code is forbidden */
} Allowed;

/* A check that no symbol occurs twice in a run of slots. */
typedef Run Distinct;

/* A check that the symbols of two slots go together. */
typedef struct {
    uint32_t first_slot;
    uint32_t second_slot;
    uint32_t lookup; /* where its table starts in `lookups`: see pair_forbids */
} Pair;

/* A check that weights times heights add up to between two bounds. */
typedef struct {
    Run slots;
    int32_t low;
    int32_t high;
    uint32_t heights;  /* where its symbols' heights start in `heights` */
    uint32_t is_count; /* its heights are 0 and 1, and too large a sum is the fault of the slots with 1 */
    Run apart;         /* its slots begin with groups that must differ: these are their sizes, each less 1 */
} Sum;

/* A check that some slots, read in order, lead from the start to ACCEPT. A state belongs to one position
 * among the slots, and the states are numbered from the last position to the first. */
typedef struct {
    Run slots;
    uint32_t table; /* transitions[table + state * symbol_count + code] is the next state */
    uint32_t state_count;
    uint32_t start;
    uint32_t is_apart; /* its slots are sure to differ */
} Automaton;

/* A check that the slots that hold some symbols, its members, are one area. */
typedef struct {
    Run slots;
    uint32_t links;  /* where `references` has, for each slot, the positions in `slots` of its NEIGHBOURS */
    uint32_t lookup; /* lookups[lookup + code] is set if the code makes a member */
} Connected;

/* What a broken check is reported as. Checks with the same leader give one violation between them. */
typedef struct {
    uint32_t leader;
    Run slots; /* those to mark, or none if the check is reported by itself */
} Blame;

/* What follows from a sum's weights and heights. */
typedef struct {
    int32_t greatest_height;
    bool fits_words; /* its heights fit in 8 bits and its totals in 16, as the vector paths need */
} SumShape;

/* The distinct checks are taken in groups of WORD_BITS. This says which of one group a slot is in. */
typedef struct {
    uint64_t checks;
    uint32_t slot;
} Membership;

/* An array that lies in one of Python's bytes objects. */
#define SECTION(type)      \
    struct {               \
        const type *items; \
        size_t count;      \
    }

/* A model's checks, as tables. It does not change once it is prepared, so threads may share it. */
typedef struct {
    size_t slot_count;
    size_t symbol_count;

    /* The checks, which are numbered through these sections in order. */
    SECTION(Allowed) allowed;
    SECTION(Distinct) distinct;
    SECTION(Pair) pairs;
    SECTION(Sum) sums;
    SECTION(Automaton) automata;
    SECTION(Connected) connected;

    /* What the checks point into. */
    SECTION(uint32_t) references;
    SECTION(int32_t) weights;
    SECTION(uint8_t) lookups;
    SECTION(uint32_t) transitions;
    SECTION(int32_t) heights; /* a symbol's height is its value, less the lowest value */
    SECTION(Blame) blames;    /* one for each check, or none at all */

    /* The rest is derived by prepare_program. First, the number of the first check of each section. */
    size_t first_distinct;
    size_t first_pair;
    size_t first_sum;
    size_t first_automaton;
    size_t first_connected;
    size_t check_count;

    size_t pitch;              /* the length of a lookup: the symbols, rounded up to PITCH_STEP */
    size_t most_states;        /* of any automaton */
    size_t largest_area;       /* the most slots of any connected check */
    SumShape *sum_shapes;      /* one for each sum */
    uint8_t *byte_heights;     /* `heights` cut to 8 bits, for the sums that fit words */
    bool *opens_position;      /* for each row of `transitions`: is its state the first of its position? */
    Membership *memberships;   /* group by group */
    size_t *membership_starts; /* where each group's memberships start, and then where the last ones end */
} Program;

typedef enum { PREPARED, BAD_TABLES, NO_MEMORY } Preparation;

/* Checks the tables and derives the rest. The program must be released whatever this returns. */
Preparation prepare_program(Program *p);
void release_program(Program *p);

static inline const uint32_t *slots_in(const Program *p, Run run) { return p->references.items + run.first; }

typedef struct {
    const uint32_t *slots;
    size_t count;
} SlotList;

/* Returns the slots of the check of that number. Those of a pair are copied into `room`. */
static inline SlotList slots_of_check(const Program *p, size_t number, uint32_t room[2]) {
    if (number < p->first_distinct) return (SlotList){&p->allowed.items[number].slot, 1};
    Run run;
    if (number < p->first_pair) {
        run = p->distinct.items[number - p->first_distinct];
    } else if (number < p->first_sum) {
        room[0] = p->pairs.items[number - p->first_pair].first_slot;
        room[1] = p->pairs.items[number - p->first_pair].second_slot;
        return (SlotList){room, 2};
    } else if (number < p->first_automaton) {
        run = p->sums.items[number - p->first_sum].slots;
    } else if (number < p->first_connected) {
        run = p->automata.items[number - p->first_automaton].slots;
    } else {
        run = p->connected.items[number - p->first_connected].slots;
    }
    return (SlotList){slots_in(p, run), run.count};
}

static inline const SumShape *shape_of(const Program *p, const Sum *check) {
    return &p->sum_shapes[check - p->sums.items];
}

/* Whether a pair's table forbids two symbols. The table has a lookup for each PLANE_SYMBOLS second codes.
 * The first code picks a byte of that, and the second code a bit of the byte. */
static inline bool pair_forbids(const Program *p, uint32_t lookup, size_t first_code, size_t second_code) {
    size_t plane = second_code / PLANE_SYMBOLS;
    unsigned forbidden = p->lookups.items[lookup + plane * p->pitch + first_code];
    return (forbidden >> (second_code % PLANE_SYMBOLS)) & 1;
}

#endif
