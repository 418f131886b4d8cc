/* Reads codes straight from Python's strings, lists and tuples. Only exact types are read, so no Python code
 * can run meanwhile and change a list. */
#include "objects.h"

static inline bool is_ascii(PyObject *object) {
    return PyUnicode_CheckExact(object) && PyUnicode_IS_COMPACT_ASCII(object);
}

static inline bool is_one_character(PyObject *object) {
    return is_ascii(object) && PyUnicode_GET_LENGTH(object) == 1;
}

/* A compact ASCII string has its characters straight after its header. */
static inline const uint8_t *characters_of(PyObject *ascii) {
    return (const uint8_t *)((PyASCIIObject *)ascii + 1);
}

static inline bool is_sequence_of(PyObject *object, size_t length) {
    bool is_sequence = PyList_CheckExact(object) || PyTuple_CheckExact(object);
    return is_sequence && (size_t)PySequence_Fast_GET_SIZE(object) == length;
}

enum { NOT_SMALL = -2 };

/* Returns an int's value if it fits in one of Python's digits, and otherwise NOT_SMALL. It makes no call. */
static inline Py_ssize_t small_value(PyObject *integer) {
    PyLongObject *number = (PyLongObject *)integer;
#if PY_VERSION_HEX >= 0x030C0000
    return PyUnstable_Long_IsCompact(number) ? PyUnstable_Long_CompactValue(number) : NOT_SMALL;
#else
    Py_ssize_t signed_digit_count = Py_SIZE(number);
    if (signed_digit_count < -1 || signed_digit_count > 1) return NOT_SMALL;
    return signed_digit_count * (Py_ssize_t)number->ob_digit[0];
#endif
}

/* What an item means when it is read as a word. */
typedef struct {
    uint8_t code;
    bool is_by_value;
} Meaning;

static Meaning read_word(const Spelling *spelling, PyObject *item) {
    const Meaning unknown = {.code = UNKNOWN};
    if (item == Py_None) return (Meaning){.code = BLANK};
    if (!PyUnicode_CheckExact(item)) return unknown;
    PyObject *entry = PyDict_GetItem(spelling->words, item);
    if (!entry || !PyLong_CheckExact(entry)) return unknown;

    size_t flagged_code = (size_t)small_value(entry);
    size_t code = flagged_code & ~(size_t)BY_VALUE;
    if (code >= spelling->symbol_count && code != BLANK) return unknown;
    return (Meaning){.code = (uint8_t)code, .is_by_value = (flagged_code & BY_VALUE) != 0};
}

void find_two_spellings(Spelling *spelling) {
    Py_ssize_t position = 0;
    PyObject *word;
    while (PyDict_Next(spelling->words, &position, &word, NULL)) {
        Meaning meaning = read_word(spelling, word);
        if (!meaning.is_by_value) continue;
        spelling->has_two_spellings = true;
        spelling->is_spelled_two_ways[meaning.code] = true;
    }
}

/* Returns an item's code, or UNKNOWN. It counts the item if that is an int, or a word BY_VALUE. */
static inline uint8_t read_item(const Spelling *spelling, PyObject *item, size_t *value_count) {
    uint8_t code = UNKNOWN;
    if (is_one_character(item)) {
        code = spelling->character_codes[characters_of(item)[0]];
    } else if (PyLong_CheckExact(item)) {
        size_t value = (size_t)small_value(item); /* a negative one becomes huge */
        if (value < BYTE_VALUES) code = spelling->number_codes[value];
        *value_count += 1;
    }
    if (code != UNKNOWN) return code;

    Meaning meaning = read_word(spelling, item);
    if (meaning.is_by_value) *value_count += 1;
    return meaning.code;
}

/* Reads a row of packed text or a flat sequence. Returns false unless it is one, of that length. */
static inline bool read_row(const Spelling *spelling, PyObject *row, size_t length, uint8_t *__restrict codes,
                            size_t *value_count) {
    if (is_ascii(row)) {
        if ((size_t)PyUnicode_GET_LENGTH(row) != length) return false;
        const uint8_t *characters = characters_of(row);
        UNROLLED_BY_4
        for (size_t i = 0; i < length; i++) codes[i] = spelling->character_codes[characters[i]];
        return true;
    }
    if (!is_sequence_of(row, length)) return false;
    PyObject **items = PySequence_Fast_ITEMS(row);
    for (size_t i = 0; i < length; i++) codes[i] = read_item(spelling, items[i], value_count);
    return true;
}

/* A board as rows of equal length. A flat board is one long row. */
typedef struct {
    PyObject **items;
    size_t count;
    size_t length;
} Rows;

/* Whether an item that has been read gives its symbol's value, rather than its letter. */
static bool is_by_value(const Spelling *spelling, PyObject *item) {
    if (is_one_character(item) && spelling->character_codes[characters_of(item)[0]] != UNKNOWN) return false;
    return PyLong_CheckExact(item) || read_word(spelling, item).is_by_value;
}

/* Whether a board that has been read as `codes` may have both letters, and values that stand for letters. */
static bool may_mix_spellings(const Spelling *spelling, Rows rows, const uint8_t *codes) {
    bool has_letters = false;
    bool has_values = false;
    for (size_t row = 0; row < rows.count; row++) {
        if (is_ascii(rows.items[row])) {
            has_letters = true; /* packed text has no values */
            continue;
        }
        PyObject **items = PySequence_Fast_ITEMS(rows.items[row]);
        const uint8_t *row_codes = codes + row * rows.length;
        for (size_t i = 0; i < rows.length; i++) {
            if (!spelling->is_spelled_two_ways[row_codes[i]]) continue;
            if (is_by_value(spelling, items[i])) {
                has_values = true;
            } else {
                has_letters = true;
            }
        }
    }
    return has_letters && has_values;
}

bool read_board(const Spelling *spelling, PyObject *board, uint8_t *codes) {
    Rows rows = {.items = &board, .count = 1, .length = spelling->slot_count};
    if (spelling->row_count > 0 && is_sequence_of(board, spelling->row_count)) {
        rows.items = PySequence_Fast_ITEMS(board);
        rows.count = spelling->row_count;
        rows.length = spelling->column_count;
    }

    size_t value_count = 0;
    for (size_t row = 0; row < rows.count; row++) {
        uint8_t *row_codes = codes + row * rows.length;
        if (!read_row(spelling, rows.items[row], rows.length, row_codes, &value_count)) return false;
    }
    if (memchr(codes, UNKNOWN, spelling->slot_count)) return false;

    /* Python decides about a board that may mix the two spellings. */
    bool is_written_one_way = value_count == 0 || value_count == spelling->slot_count;
    if (!spelling->has_two_spellings || is_written_one_way) return true;
    return !may_mix_spellings(spelling, rows, codes);
}
