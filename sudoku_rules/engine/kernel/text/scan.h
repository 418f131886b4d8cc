/* What both readers of text need: cutting it into lines, and passing over CSV fields. */
#ifndef SCAN_H
#define SCAN_H

#include "text.h"

/* Cuts a text into lines as Python's bytes.splitlines does. It remembers where the next of each kind of
 * ending is, or the size if there is none, so that no byte is searched twice. */
typedef struct {
    const uint8_t *text;
    size_t size;
    size_t next_feed;
    size_t next_return;
} LineCutter;

/* Where a line's text ends, and where the next line starts, which may be past the end of the text. */
typedef struct {
    size_t end;
    size_t next_start;
} LineBreak;

/* Returns where a byte next is, or the size of the text. */
static inline size_t find_byte(const LineCutter *cutter, size_t from, uint8_t byte) {
    const uint8_t *place = memchr(cutter->text + from, byte, cutter->size - from);
    return place ? (size_t)(place - cutter->text) : cutter->size;
}

static inline LineCutter make_line_cutter(const uint8_t *text, size_t size) {
    LineCutter cutter = {.text = text, .size = size};
    cutter.next_feed = find_byte(&cutter, 0, '\n');
    cutter.next_return = find_byte(&cutter, 0, '\r');
    return cutter;
}

/* Returns the break after the line that starts there. Lines must be asked for in order. */
static inline LineBreak find_line_break(LineCutter *cutter, size_t start) {
    if (cutter->next_feed < start) cutter->next_feed = find_byte(cutter, start, '\n');
    if (cutter->next_return < start) cutter->next_return = find_byte(cutter, start, '\r');
    size_t end = min_size(cutter->next_feed, cutter->next_return);
    bool is_return_and_feed = end == cutter->next_return && end + 1 == cutter->next_feed;
    return (LineBreak){.end = end, .next_start = is_return_and_feed ? end + 2 : end + 1};
}

static inline bool is_digit(uint8_t byte) { return byte >= '0' && byte <= '9'; }

/* Returns a letter in lower case. No other byte becomes a letter. */
static inline uint8_t fold_case(uint8_t byte) { return byte | ('a' - 'A'); }

/* Whether a byte is printable ASCII, and no quote. */
static inline bool is_plain_in_field(uint8_t byte) { return byte >= ' ' && byte <= '~' && byte != '"'; }

/* Passes over the plain bytes of a CSV field, which may be wrapped in quotes. Returns what follows them, or
 * NULL if a quote is opened and something other than plain bytes comes before it is closed. */
static inline const uint8_t *take_field(const uint8_t *next, const uint8_t *end, uint8_t delimiter) {
    bool is_quoted = next < end && *next == '"';
    if (!is_quoted) {
        while (next < end && is_plain_in_field(*next) && *next != delimiter) next++;
        return next;
    }
    next++;
    while (next < end && is_plain_in_field(*next)) next++;
    bool is_closed = next < end && *next == '"';
    return is_closed ? next + 1 : NULL;
}

#endif
