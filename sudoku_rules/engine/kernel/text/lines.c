/* Finds the packed boards on the plain lines of a block of text, and leaves them where they lie.
 *
 * A field of the right length is not looked into here. If it hides a separator, a quote or any other
 * byte that is no symbol, judging it gives MALFORMED, and that too sends its line to Python. */
#include "text.h"

static inline bool is_separator(uint8_t byte) {
    return byte == ' ' || byte == ',' || byte == ';' || byte == ':' || byte == '\t';
}

static inline bool is_in_label(uint8_t byte) {
    return (byte >= '-' && byte <= '9') || ((byte | 32) >= 'a' && (byte | 32) <= 'z') || byte == '_';
}

/* Boards among short labels, with no header. */
static bool read_free(const uint8_t *text, size_t at, size_t end, const LineShape *shape, int64_t *starts) {
    size_t others = 0;
    int boards = 0;
    if (at < end && text[at] == ':') return false; /* the fields after it may say more than a label does */
    while (at < end) {
        size_t stop = at + shape->cells;
        if (is_separator(text[at])) {
            at++, others++;
        } else if (boards < shape->fields && stop <= end && (stop == end || is_separator(text[stop]))) {
            starts[boards++ == shape->answer ? 0 : 1] = (int64_t)at;
            at = stop;
        } else {
            for (; at < end && !is_separator(text[at]); at++, others++)
                if (!is_in_label(text[at])) return false;
        }
        if (2 * others >= shape->cells) return false; /* room enough for a broken board */
    }
    return boards == shape->fields;
}

/* One record of a CSV file. Quotes are taken if they wrap a whole field. */
static bool read_record(const uint8_t *text, size_t at, size_t end, const LineShape *shape, int64_t *starts) {
    for (int field = 0; field < shape->fields; field++) {
        if (field && (at == end || text[at++] != shape->delimiter)) return false;
        if (field != shape->answer && field != shape->puzzle) {
            if (!skip_field(text, &at, end, (uint8_t)shape->delimiter)) return false;
            continue;
        }
        size_t quotes = at < end && text[at] == '"';
        if (end - at < shape->cells + 2 * quotes || (quotes && text[at + 1 + shape->cells] != '"')) return false;
        starts[field == shape->answer ? 0 : 1] = (int64_t)(at + quotes);
        at += shape->cells + 2 * quotes;
    }
    return at == end;
}

/* For each line, where its answer and its puzzle start, or -1. Returns false if there is no memory. */
bool find_boards(const uint8_t *text, size_t size, const LineShape *shape, Found *found) {
    LineEnds ends = line_ends(text, size);
    for (size_t at = 0; at < size;) {
        size_t start = at, end = take_line(&ends, &at);
        int64_t starts[2] = {-1, -1};
        if (!(shape->delimiter ? read_record : read_free)(text, start, end, shape, starts)) starts[0] = starts[1] = -1;
        if (!add_found(found, starts[0], starts[1])) return false;
    }
    return true;
}

/* A line of one blank mark may be a rule of dashes and no board, unless the mark is a dot or a zero. */
void leave_dashes(const Program *p, const Source *boards, uint8_t zero, uint8_t *statuses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool may_be_empty = statuses[i] == INCOMPLETE || statuses[i] == INVALID;
        const uint8_t *board = may_be_empty ? board_at(boards, p->cells, i) : NULL;
        if (!board || boards->codes[board[0]] != BLANK || board[0] == '.' || board[0] == zero) continue;
        if (!memcmp(board, board + 1, p->cells - 1)) statuses[i] = MALFORMED;
    }
}
