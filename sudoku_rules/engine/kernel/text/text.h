/* Finding boards in a block of text. Only what the Python readers are sure to read the same way is taken. */
#ifndef TEXT_H
#define TEXT_H

#include "../kernel.h"

/* Lines end as in Python's bytes.splitlines. The next of each ending is kept, so no byte is searched twice. */
typedef struct { const uint8_t *text; size_t size, feed, carriage; } LineEnds;

static inline size_t find_byte(const LineEnds *ends, size_t from, uint8_t byte) {
    const uint8_t *found = memchr(ends->text + from, byte, ends->size - from);
    return found ? (size_t)(found - ends->text) : ends->size;
}

static inline LineEnds line_ends(const uint8_t *text, size_t size) {
    LineEnds ends = {text, size, 0, 0};
    ends.feed = find_byte(&ends, 0, '\n'), ends.carriage = find_byte(&ends, 0, '\r');
    return ends;
}

/* The end of the line that starts at `*at`, which moves on to the next line. */
static inline size_t take_line(LineEnds *ends, size_t *at) {
    if (ends->feed < *at) ends->feed = find_byte(ends, *at, '\n');
    if (ends->carriage < *at) ends->carriage = find_byte(ends, *at, '\r');
    size_t end = ends->feed < ends->carriage ? ends->feed : ends->carriage;
    *at = end + (end == ends->carriage && end + 1 == ends->feed ? 2 : 1);
    return end;
}

/* Passes over a field of a CSV record, which may be wrapped in quotes. Returns false if it is not plain. */
static inline bool skip_field(const uint8_t *text, size_t *at, size_t end, uint8_t delimiter) {
    bool is_quoted = *at < end && text[*at] == '"';
    size_t i = *at + is_quoted;
    while (i < end && text[i] >= ' ' && text[i] <= '~' && text[i] != '"' && (is_quoted || text[i] != delimiter)) i++;
    *at = i + is_quoted;
    return !is_quoted || (i < end && text[i] == '"');
}

/* Two numbers for each thing that is found. */
typedef struct { int64_t *columns[2]; size_t count, capacity; } Found;

static inline bool add_found(Found *found, int64_t first, int64_t second) {
    if (found->count == found->capacity) {
        found->capacity = 2 * found->capacity + 4096;
        for (int i = 0; i < 2; i++) {
            int64_t *grown = realloc(found->columns[i], found->capacity * sizeof *grown);
            if (!grown) return false;
            found->columns[i] = grown;
        }
    }
    found->columns[0][found->count] = first;
    found->columns[1][found->count++] = second;
    return true;
}

/* lines.c */
typedef struct { size_t cells; int delimiter, fields, answer, puzzle; } LineShape;
bool find_boards(const uint8_t *text, size_t size, const LineShape *, Found *starts);
void leave_dashes(const Program *, const Source *boards, uint8_t zero, uint8_t *statuses, size_t count);

/* template.c. engine/patterns.py says what these mean. */
enum { TEXT, LINE_END, PACKED, WORDS, JSON_SCALAR, FIELD, DIGITS };
enum { SLOT_BITS = 13, MOST_WORDS = 1 << (SLOT_BITS - 2) };
typedef struct { uint32_t kind, count, board; } Step;
typedef struct { uint32_t word, cell; } Entry;
typedef struct {
    int8_t kinds[256];
    uint8_t single[256]; /* a cell is never 0 */
    uint32_t words[1 << SLOT_BITS];
    uint8_t cells[1 << SLOT_BITS];
} Vocabulary;
typedef struct {
    SECTION(Step) steps;
    SECTION(uint8_t) texts;
    size_t cells;
    bool needs_next;
    /* Derived by prepare_template. */
    size_t boards, lines;
    Vocabulary vocabularies[2];
} Template;
bool prepare_template(Template *);
bool add_words(Vocabulary *, const Entry *, size_t count);
bool match_template(const uint8_t *text, size_t size, const Template *, uint8_t *cells, size_t *used, Found *);

#endif
