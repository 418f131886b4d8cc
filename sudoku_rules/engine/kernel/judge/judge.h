/* Judging boards: one at a time, or a batch at once. Nothing declared here touches Python. */
#ifndef JUDGE_H
#define JUDGE_H

#include "../kernel.h"

/* ---- scalar.c: one board, whose codes are all symbols or BLANK ---- */

/* A blank that the search of an automaton has met, and can come back to. */
typedef struct {
    const uint32_t *next; /* the transitions still to try are from here to `end` */
    const uint32_t *end;
    uint32_t position; /* the one that they lead to */
} Choice;

/* Room for searching an automaton or an area. Each thread needs one to itself. */
typedef struct {
    uint32_t search_number;
    uint32_t *last_searches; /* for each state, the number of the last search that met it */
    Choice *choices;         /* at most one for each state */
    uint32_t *area_queue;    /* positions among a connected check's slots */
    uint32_t *area_numbers;  /* for each such position, the area that it is in */
} Scratch;

/* Returns false if there is no memory. The scratch must be released either way. */
bool make_scratch(Scratch *scratch, const Program *p);
void release_scratch(Scratch *scratch);

/* Copies a table of each byte's code, with UNKNOWN for whatever is neither a symbol nor BLANK. */
void copy_code_table(const uint8_t *table, size_t symbol_count, uint8_t *copy);

/* Turns bytes into codes. Returns false if any byte is UNKNOWN to the table. */
bool translate(const uint8_t *table, const uint8_t *bytes, size_t count, uint8_t *codes);

static inline bool allowed_holds(const Program *p, const Allowed *check, const uint8_t *codes) {
    size_t code = codes[check->slot];
    return code == BLANK || !p->lookups.items[check->lookup + code];
}

/* Returns 1 if a board has another symbol where its puzzle has a clue, and otherwise 0. It has no branch, so
 * that a loop over slots can be vectorised. */
static inline uint8_t changes_clue(uint8_t code, uint8_t clue) {
    return (clue != BLANK) & (code != BLANK) & (code != clue);
}

/* Returns a bit for each broken check in one group of WORD_BITS distinct checks. */
uint64_t distinct_clashes(const Program *p, size_t group, const uint8_t *codes);

/* The areas of a connected check that have a member. They are numbered from 1 in Scratch.area_numbers. */
typedef struct {
    uint32_t count;
    uint32_t smallest; /* the number of the one with the fewest members */
} Areas;

/* These three find a slot's code at codes[slot * stride], so that they can read one lane of a block. */
bool sum_holds(const Program *p, const Sum *check, const uint8_t *codes, size_t stride);
bool automaton_holds(const Program *p, const Automaton *check, const uint8_t *codes, size_t stride,
                     Scratch *scratch);
Areas find_areas(const Program *p, const Connected *check, const uint8_t *codes, size_t stride,
                 Scratch *scratch);

/* Whether the check of that number holds. */
bool check_holds(const Program *p, size_t number, const uint8_t *codes, Scratch *scratch);

#define NONE_BROKEN SIZE_MAX

/* Returns the number of the first broken check at or after `from`, or NONE_BROKEN. */
size_t next_broken(const Program *p, const uint8_t *codes, Scratch *scratch, size_t from);

int board_status(const Program *p, const uint8_t *codes, Scratch *scratch);

/* ---- source.c: where a batch's boards lie, and how their bytes become codes ---- */

enum {
    TABLE_ROW = 16, /* a vector shuffle looks in this many bytes of a table */
    CODE_RAISE = 2, /* added to a code as a byte, this makes UNKNOWN 0 and BLANK 1 */
    RAISED_UNKNOWN = 0,
    RAISED_BLANK = 1,
};

/* portable.c gives each code one of 32 bits, so it takes the symbols a window at a time. */
enum { BLANK_BIT = 1, UNKNOWN_BIT = 2, FIRST_SYMBOL_BIT = 4, WINDOW_SYMBOLS = 30 };

/* Boards of one byte per slot, as in engine/packed.py. */
typedef struct {
    const uint8_t *data;
    size_t size;
    const uint8_t *starts; /* int64 offsets that may be unaligned, or NULL if the boards lie end to end */

    /* The rest is filled in by set_table. */
    uint8_t codes[BYTE_VALUES];

    /* For vector look-ups: the codes plus CODE_RAISE, and where the rows start that have a known byte. */
    uint8_t raised[BYTE_VALUES];
    uint8_t live_rows[BYTE_VALUES / TABLE_ROW];
    size_t live_row_count;

    /* Where the symbols are consecutive bytes, as 1 to 9 are, subtracting is quicker than looking up. */
    bool is_consecutive;
    bool has_blank_below; /* the byte before the first symbol's is a blank, as 0 is */
    size_t offset;        /* the first symbol's byte */

    /* For portable.c: each byte's bit in each window. Only the first window has BLANK_BIT and UNKNOWN_BIT. */
    uint32_t bits[MAX_SYMBOLS / WINDOW_SYMBOLS + 1][BYTE_VALUES];
} Source;

/* Gives a source its table of each byte's code. */
void set_table(Source *source, const uint8_t *table, size_t symbol_count);

/* Returns where a board starts, or NULL if it does not lie wholly inside the buffer. */
static inline const uint8_t *board_at(const Source *source, size_t slot_count, size_t index) {
    uint64_t start = (uint64_t)index * slot_count;
    if (source->starts) memcpy(&start, source->starts + index * sizeof start, sizeof start);
    if (source->size < slot_count || start > source->size - slot_count) return NULL;
    return source->data + start;
}

/* Reads one board of a source. Returns false if it is missing, or has an unknown byte. */
static inline bool read_codes(const Program *p, const Source *source, size_t index, uint8_t *codes) {
    const uint8_t *board = board_at(source, p->slot_count, index);
    return board && translate(source->codes, board, p->slot_count, codes);
}

/* ---- batch.c: many boards ---- */

/* One way to judge a batch, for one instruction set. path.h says what it must do. */
typedef struct Path Path;

/* Returns the name of the path at that place among those that this processor runs, fastest first, or NULL
 * if there are no more. */
const char *supported_path_name(size_t place);

/* Returns the path of that name, or NULL if this processor does not run it. */
const Path *find_path(const char *name);

/* Writes the status of each board. `puzzles` may be NULL. Returns false if there is no memory. */
bool judge_batch(const Program *p, const Path *path, const Source *boards, const Source *puzzles,
                 uint8_t *statuses, size_t count);

/* ---- locate.c: where the invalid boards of a batch go wrong ---- */

/* What is known of a judged batch, and the arrays for what is to be found out. */
typedef struct {
    size_t board_count;
    const uint8_t *statuses;
    const uint8_t *givens;     /* the ruleset's, as one board */
    int32_t *violation_counts; /* for each board; added to */
    uint8_t *conflicts;        /* for each slot of each board; set to 1 where it is in a violation */
} Detail;

/* `puzzles` may be NULL. Returns false if there is no memory. */
bool locate_batch(const Program *p, const Source *boards, const Source *puzzles, const Detail *detail);

/* ---- candidates.c: what the blanks of a batch may take ---- */

/* Writes 1 or 0 for each symbol of each slot of each board, and whether the board could be read. The flags of
 * one that could not are left alone. Returns false if there is no memory. */
bool find_candidates(const Program *p, const Source *boards, size_t count, uint8_t *are_read, uint8_t *flags);

/* ---- maps.c: boards that each come with a map of groups, as in kernel/demands.py ---- */

enum { NO_MARK = -1, UNREAD_MARK = -2, MOST_LABELS = 1023, MOST_MAP_SYMBOLS = 64 };

/* A mark for each cell of each board. */
typedef struct {
    size_t cell_count;
    const int16_t *labels;
    const int16_t *numbers; /* or NULL */
} Maps;

enum { DEMAND_UNKNOWN, DEMAND_OTHER, DEMAND_PLAIN, DEMAND_DISTINCT };

/* What a group must meet: its values add up to within these bounds, and perhaps no symbol repeats. */
typedef struct {
    int32_t sort;
    int32_t low;
    int32_t high;
} Demand;

/* A row for each size of group. Its first column is for no number, and the others for each from 0. */
typedef struct {
    const Demand *items;
    size_t row_count;
    size_t column_count;
    const int32_t *values; /* what each code adds to a sum */
    size_t value_count;
    uint8_t *wanted; /* for each demand; set to 1 where one that is unknown was needed */
} Demands;

/* Makes INVALID each board with a group that fails, and MALFORMED each that Python must judge. If any demand
 * was wanted, the verdicts are not final. Returns false if there is no memory. */
bool judge_maps(const Source *boards, const Maps *maps, Demands *demands, uint8_t *statuses, size_t count);

#endif
