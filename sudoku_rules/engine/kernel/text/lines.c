/* Finds the packed boards on the plain lines of a block of text, and leaves them where they lie.
 *
 * A field of the right length is not looked into here. If it hides a separator, a quote or any other
 * byte that is no symbol, judging it gives MALFORMED, and that too sends its line to Python. */
#include "scan.h"

/* Where a line's boards start, or NULL for one that it lacks. */
typedef struct {
    const uint8_t *answer;
    const uint8_t *puzzle;
} LineBoards;

static const LineBoards NOT_PLAIN = {NULL, NULL};

static inline bool is_separator(uint8_t byte) {
    return byte == ' ' || byte == ',' || byte == ';' || byte == ':' || byte == '\t';
}

static inline bool is_in_label(uint8_t byte) {
    bool is_letter = fold_case(byte) >= 'a' && fold_case(byte) <= 'z';
    return is_digit(byte) || is_letter || byte == '-' || byte == '.' || byte == '/' || byte == '_';
}

/* Whether a field that starts here could end after just as many bytes as a board has. */
static inline bool may_start_board(const uint8_t *next, const uint8_t *end, size_t slot_count) {
    size_t left = (size_t)(end - next);
    return left == slot_count || (left > slot_count && is_separator(next[slot_count]));
}

/* Returns what follows a label, or NULL if it has a byte that labels do not. */
static inline const uint8_t *take_label(const uint8_t *next, const uint8_t *end) {
    for (; next < end && !is_separator(*next); next++) {
        if (!is_in_label(*next)) return NULL;
    }
    return next;
}

/* Reads a line of a file with no header: boards among short labels. */
static inline LineBoards read_labelled_line(const uint8_t *next, const uint8_t *end, const PlainLine *shape) {
    /* The fields after a leading colon may say more than a label does. */
    if (next < end && *next == ':') return NOT_PLAIN;

    LineBoards boards = {NULL, NULL};
    int board_count = 0;
    size_t other_bytes = 0;
    while (next < end) {
        if (is_separator(*next)) {
            next++;
            other_bytes++;
        } else if (board_count < shape->field_count && may_start_board(next, end, shape->slot_count)) {
            if (board_count == shape->answer_field) {
                boards.answer = next;
            } else {
                boards.puzzle = next;
            }
            board_count++;
            next += shape->slot_count;
        } else {
            const uint8_t *label_end = take_label(next, end);
            if (!label_end) return NOT_PLAIN;
            other_bytes += (size_t)(label_end - next);
            next = label_end;
        }
        bool may_hide_broken_board = 2 * other_bytes >= shape->slot_count;
        if (may_hide_broken_board) return NOT_PLAIN;
    }
    return board_count == shape->field_count ? boards : NOT_PLAIN;
}

/* Takes a CSV field as long as a board, which may be wrapped in quotes, and sets `*board` to its first slot.
 * Returns what follows the field, or NULL if there is no such field. */
static inline const uint8_t *take_board_field(const uint8_t *next, const uint8_t *end, size_t slot_count,
                                              const uint8_t **board) {
    size_t left = (size_t)(end - next);
    bool is_quoted = left > 0 && *next == '"';
    if (!is_quoted) {
        *board = next;
        return left >= slot_count ? next + slot_count : NULL;
    }
    *board = next + 1;
    size_t length = slot_count + 2;
    bool is_closed = left >= length && next[length - 1] == '"';
    return is_closed ? next + length : NULL;
}

/* Reads a line that is one record of a CSV file. */
static inline LineBoards read_csv_line(const uint8_t *next, const uint8_t *end, const PlainLine *shape) {
    LineBoards boards = {NULL, NULL};
    for (int field = 0; field < shape->field_count; field++) {
        if (field > 0) {
            if (next == end || *next != shape->delimiter) return NOT_PLAIN;
            next++;
        }
        if (field == shape->answer_field) {
            next = take_board_field(next, end, shape->slot_count, &boards.answer);
        } else if (field == shape->puzzle_field) {
            next = take_board_field(next, end, shape->slot_count, &boards.puzzle);
        } else {
            next = take_field(next, end, (uint8_t)shape->delimiter);
        }
        if (!next) return NOT_PLAIN;
    }
    return next == end ? boards : NOT_PLAIN;
}

static inline int64_t start_in(const uint8_t *text, const uint8_t *board) {
    return board ? board - text : NO_BOARD;
}

bool find_boards(const uint8_t *text, size_t size, const PlainLine *shape, Numbers *answer_starts,
                 Numbers *puzzle_starts) {
    LineCutter cutter = make_line_cutter(text, size);
    size_t start = 0;
    while (start < size) {
        LineBreak line_break = find_line_break(&cutter, start);
        LineBoards boards;
        if (shape->delimiter) {
            boards = read_csv_line(text + start, text + line_break.end, shape);
        } else {
            boards = read_labelled_line(text + start, text + line_break.end, shape);
        }
        if (!append_number(answer_starts, start_in(text, boards.answer))) return false;
        if (!append_number(puzzle_starts, start_in(text, boards.puzzle))) return false;
        start = line_break.next_start;
    }
    return true;
}

static inline bool may_be_rule_of_dashes(const Source *source, const uint8_t *board, size_t slot_count,
                                         uint8_t zero) {
    uint8_t mark = board[0];
    if (source->codes[mark] != BLANK || mark == '.' || mark == zero) return false;
    return memcmp(board, board + 1, slot_count - 1) == 0; /* each byte is the same as the next */
}

void leave_dashes(const Program *p, const Source *boards, uint8_t zero, uint8_t *statuses, size_t count) {
    for (size_t index = 0; index < count; index++) {
        bool may_be_empty = statuses[index] == INCOMPLETE || statuses[index] == INVALID;
        if (!may_be_empty) continue;
        const uint8_t *board = board_at(boards, p->slot_count, index);
        if (board && may_be_rule_of_dashes(boards, board, p->slot_count, zero)) statuses[index] = MALFORMED;
    }
}
