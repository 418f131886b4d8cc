/* Finding boards in a block of text. Only what the Python readers are sure to read the same way is taken.
 * engine/patterns.py has the Python side of these types. Nothing declared here touches Python. */
#ifndef TEXT_H
#define TEXT_H

#include "../judge/judge.h"

/* The two boards that a record may have. */
enum { ANSWER, PUZZLE, BOARD_ROLES };

/* Stands for the start of a board that is not there. */
enum { NO_BOARD = -1 };

/* A list of numbers that grows as needed. It starts as all 0, and its owner frees `items`. */
typedef struct {
    int64_t *items;
    size_t count;
    size_t capacity;
} Numbers;

/* Returns false if there is no memory. */
static inline bool append_number(Numbers *numbers, int64_t number) {
    enum { GROWTH = 4096 }; /* added to the capacity each time that it is doubled */
    if (numbers->count == numbers->capacity) {
        numbers->capacity = 2 * numbers->capacity + GROWTH;
        int64_t *grown = realloc(numbers->items, numbers->capacity * sizeof *grown);
        if (!grown) return false;
        numbers->items = grown;
    }
    numbers->items[numbers->count++] = number;
    return true;
}

/* ---- lines.c: lines with packed boards among other fields ---- */

/* Which fields of a line are boards. With a delimiter, a line has `field_count` fields, and the two others
 * are positions among them. With a delimiter of 0, all three count only the fields as long as a board. */
typedef struct {
    size_t slot_count;
    int delimiter;
    int field_count;
    int answer_field;
    int puzzle_field; /* or -1 */
} PlainLine;

/* Adds, for each line, where its answer and its puzzle start in the text, or NO_BOARD. Returns false if
 * there is no memory. */
bool find_boards(const uint8_t *text, size_t size, const PlainLine *shape, Numbers *answer_starts,
                 Numbers *puzzle_starts);

/* Makes MALFORMED, so that Python reads them, the boards that are one blank mark over and over. Such a line
 * may be a rule of dashes and no board, unless the mark is a dot or the byte `zero`. */
void leave_dashes(const Program *p, const Source *boards, uint8_t zero, uint8_t *statuses, size_t count);

/* ---- template.c: records that are written just like one that Python has read ---- */

/* What a step takes from the text. */
enum {
    TEXT, /* `count` bytes, which are the next of the template's texts */
    LINE_END,
    PACKED, /* `count` items of one byte each */
    WORDS,  /* `count` items, with any spaces around each */
    JSON_SCALAR,
    FIELD,  /* of a CSV record, whose delimiter is `count` */
    DIGITS, /* up to `count` of them */
};

/* One step of a template. */
typedef struct {
    uint32_t kind;
    uint32_t count;
    uint32_t role; /* whether its items are the ANSWER's or the PUZZLE's */
} Step;

/* A word that may be written for a slot, and the byte that stands for it in a packed board. */
typedef struct {
    uint32_t word; /* up to four bytes, with the last lowest */
    uint32_t packed;
} Entry;

enum {
    BUCKET_BITS = 13,
    BUCKET_COUNT = 1 << BUCKET_BITS,
    MOST_WORDS = BUCKET_COUNT / 4, /* so that words seldom collide */
    NOT_A_WORD = 0,                /* no packed byte is 0 */
};

/* The entries for one board, laid out for looking up. */
typedef struct {
    int8_t byte_classes[BYTE_VALUES];
    uint8_t packed_of_byte[BYTE_VALUES]; /* for the words of one byte */
    uint32_t words[BUCKET_COUNT];        /* a hash table, with 0 in an empty bucket */
    uint8_t packed[BUCKET_COUNT];        /* for the word in each bucket */
} Vocabulary;

/* The text from the start of one record to the start of the next. */
typedef struct {
    SECTION(Step) steps;
    SECTION(uint8_t) texts;
    size_t slot_count;
    bool needs_next; /* nothing but another such record shows that one has ended */

    /* Derived by prepare_template. */
    size_t board_count;
    size_t line_count;

    /* Filled by add_words. */
    Vocabulary vocabularies[BOARD_ROLES];
} Template;

/* What a template has matched. There is an item for each record, for each line that starts none, and lastly
 * for the end of the text. */
typedef struct {
    uint8_t *boards; /* packed, end to end; the caller gives room for the text's size and two more boards */
    size_t boards_size;
    Numbers starts;       /* where each item's boards are in `boards`, or NO_BOARD */
    Numbers line_numbers; /* on which each item starts, from 0 */
} Matches;

/* Returns whether the steps use up the texts, end with a line, and fill one board or two exactly. */
bool prepare_template(Template *template);

/* Fills a vocabulary that is all 0. Returns false if the words are too many, or one cannot be a word. */
bool add_words(Vocabulary *vocabulary, const Entry *entries, size_t count);

/* The text must be followed by a NUL. Returns false if there is no memory. */
bool match_template(const uint8_t *text, size_t size, const Template *template, Matches *matches);

/* ---- marks.c ---- */

/* Writes a mark for each cell. Some are UNREAD_MARK unless the text is a grid in one of the two plainest forms. */
void read_marks(const uint8_t *text, size_t size, bool are_labels, int16_t *marks, size_t cell_count);

#endif
