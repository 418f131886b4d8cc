/* Reads a grid of clues on one line: a character for each cell, or a word for each with spaces between. */
#include "text.h"

/* A letter's label comes after those that are numbers. */
enum { FIRST_LETTER_LABEL = MOST_LABELS - 128, MOST_MARK_DIGITS = 4 };

static inline bool is_decimal(uint8_t byte) { return (uint8_t)(byte - '0') <= 9; }

static inline int16_t mark_of_character(uint8_t byte, bool are_labels) {
    if (is_decimal(byte)) return (int16_t)(byte - '0');
    if (byte == '.' || byte == '?') return NO_MARK;
    bool is_letter = (uint8_t)((byte | 0x20) - 'a') < 26;
    return are_labels && is_letter ? (int16_t)(FIRST_LETTER_LABEL + byte) : UNREAD_MARK;
}

/* A label such as `07` is not `7`, so only a number as it prints is read. */
static int16_t mark_of_word(const uint8_t *word, size_t length, bool are_labels) {
    if (length == 1) return mark_of_character(word[0], are_labels);
    if (length == 0 || length > MOST_MARK_DIGITS || word[0] == '0') return UNREAD_MARK;
    int number = 0;
    for (size_t place = 0; place < length; place++) {
        if (!is_decimal(word[place])) return UNREAD_MARK;
        number = 10 * number + (word[place] - '0');
    }
    return are_labels && number >= FIRST_LETTER_LABEL ? UNREAD_MARK : (int16_t)number;
}

void read_marks(const uint8_t *text, size_t size, bool are_labels, int16_t *marks, size_t cell_count) {
    if (size == cell_count) {
        for (size_t cell = 0; cell < cell_count; cell++) marks[cell] = mark_of_character(text[cell], are_labels);
        return;
    }
    size_t start = 0;
    for (size_t cell = 0; cell < cell_count; cell++) {
        size_t end = start;
        while (end < size && text[end] != ' ') end++;
        marks[cell] = start < size ? mark_of_word(text + start, end - start, are_labels) : UNREAD_MARK;
        start = end + 1;
    }
    bool ends_with_last_word = start == size + 1;
    if (!ends_with_last_word) marks[0] = UNREAD_MARK;
}
