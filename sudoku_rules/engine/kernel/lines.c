/* Finds the boards on the plain lines of a block of text. It takes only lines that the Python readers are
 * sure to read the same way, and leaves every other line to them.
 *
 * A field of the right length is not looked into here. If it hides a separator, a quote or any other
 * byte that is no symbol, judging it gives MALFORMED, and that too sends its line to Python. */
#include "kernel.h"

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
        bool is_quoted = at < end && text[at] == '"';
        at += is_quoted;
        if (field == shape->answer || field == shape->puzzle) {
            if (end - at < shape->cells) return false;
            starts[field == shape->answer ? 0 : 1] = (int64_t)at;
            at += shape->cells;
        } else {
            for (; at < end && text[at] != '"' && (is_quoted || text[at] != shape->delimiter); at++)
                if (text[at] < ' ' || text[at] > '~') return false;
        }
        if (is_quoted && (at == end || text[at++] != '"')) return false;
    }
    return at == end;
}

static inline size_t find(const uint8_t *text, size_t from, size_t size, uint8_t byte) {
    const uint8_t *found = memchr(text + from, byte, size - from);
    return found ? (size_t)(found - text) : size;
}

static bool grow(int64_t **array, size_t capacity) {
    int64_t *grown = realloc(*array, capacity * sizeof *grown);
    if (grown) *array = grown;
    return grown;
}

/* Lines end as in Python's bytes.splitlines. Returns false if there is no memory. */
bool find_boards(const uint8_t *text, size_t size, const LineShape *shape, Starts *out) {
    size_t capacity = 0, feed = find(text, 0, size, '\n'), carriage = find(text, 0, size, '\r');
    for (size_t at = 0; at < size;) {
        if (feed < at) feed = find(text, at, size, '\n');
        if (carriage < at) carriage = find(text, at, size, '\r');
        size_t end = feed < carriage ? feed : carriage;
        if (out->count == capacity) {
            capacity = 2 * capacity + 4096;
            if (!grow(&out->answers, capacity) || !grow(&out->puzzles, capacity)) return false;
        }
        int64_t starts[2] = {-1, -1};
        bool is_plain = (shape->delimiter ? read_record : read_free)(text, at, end, shape, starts);
        out->answers[out->count] = is_plain ? starts[0] : -1;
        out->puzzles[out->count++] = is_plain ? starts[1] : -1;
        at = end + (end == carriage && end + 1 == feed ? 2 : 1);
    }
    return true;
}

/* An incomplete line may be a rule of dashes, or a board that counts from 0. Python decides, and warns. */
void leave_doubtful(const Program *p, const Source *boards, size_t most_zeros, uint8_t *statuses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *board = statuses[i] == INCOMPLETE ? board_at(boards, p->cells, i) : NULL;
        if (!board) continue;
        uint32_t zeros = 0, kinds = 0;
        uint8_t differences = 0;
        for (size_t k = 0; k < p->cells; k++) zeros += board[k] == '0', differences |= board[k] ^ board[0];
        if (zeros && zeros <= most_zeros) {
            uint8_t is_met[256] = {0};
            for (size_t k = 0; k < p->cells; k++) is_met[boards->codes[board[k]]] = 1;
            for (size_t code = 0; code < p->symbols; code++) kinds += is_met[code];
        }
        if ((kinds && kinds + 1 == p->symbols) || (!differences && board[0] != '.' && board[0] != '0'))
            statuses[i] = MALFORMED;
    }
}
