/* Reads codes straight from Python's strings, lists and tuples. Only exact types are read, so no Python code
 * can run meanwhile and change a list. */
#include "objects.h"

static inline bool is_ascii(PyObject *item) { return PyUnicode_CheckExact(item) && PyUnicode_IS_COMPACT_ASCII(item); }

static inline const uint8_t *characters_of(PyObject *ascii) { return (const uint8_t *)((PyASCIIObject *)ascii + 1); }

static inline bool is_sequence(PyObject *item) { return PyList_CheckExact(item) || PyTuple_CheckExact(item); }

/* The int's value if it is from -1 to 511, and otherwise something outside that range. */
static inline Py_ssize_t small_value(PyObject *integer) {
    PyLongObject *number = (PyLongObject *)integer;
#if PY_VERSION_HEX >= 0x030C0000
    return PyUnstable_Long_IsCompact(number) ? PyUnstable_Long_CompactValue(number) : -2;
#else
    return (size_t)(Py_SIZE(number) + 1) < 3 ? Py_SIZE(number) * (Py_ssize_t)number->ob_digit[0] : -2;
#endif
}

/* The entry of `words` for an item: its code, perhaps with BY_VALUE. */
static size_t read_word(const Spelling *spelling, PyObject *item) {
    if (item == Py_None) return BLANK;
    PyObject *found = PyUnicode_CheckExact(item) ? PyDict_GetItem(spelling->words, item) : NULL;
    size_t entry = found && PyLong_CheckExact(found) ? (size_t)small_value(found) : UNKNOWN;
    size_t code = entry & ~(size_t)BY_VALUE;
    return code < spelling->symbols || code == BLANK ? entry : UNKNOWN;
}

void find_two_spellings(Spelling *spelling) {
    PyObject *word;
    for (Py_ssize_t at = 0; PyDict_Next(spelling->words, &at, &word, NULL);) {
        size_t entry = read_word(spelling, word);
        if (!(entry & BY_VALUE)) continue;
        spelling->has_two_spellings = true;
        spelling->is_spelled_two_ways[(uint8_t)entry] = 1;
    }
}

/* Reads `count` cells from packed text or a flat sequence. What it cannot read becomes UNKNOWN.
 * It adds to `values` the cells that are ints, or words that stand BY_VALUE. */
static inline bool read_cells(const Spelling *spelling, PyObject *cells, size_t count, uint8_t *__restrict codes,
                              size_t *values) {
    if (is_ascii(cells)) {
        if ((size_t)PyUnicode_GET_LENGTH(cells) != count) return false;
        for (size_t i = 0; i < count; i++) codes[i] = spelling->characters.codes[characters_of(cells)[i]];
        return true;
    }
    if (!is_sequence(cells) || (size_t)PySequence_Fast_GET_SIZE(cells) != count) return false;
    PyObject **items = PySequence_Fast_ITEMS(cells);
    for (size_t i = 0; i < count; i++) {
        PyObject *item = items[i];
        uint8_t code = UNKNOWN;
        if (is_ascii(item) && PyUnicode_GET_LENGTH(item) == 1) {
            code = spelling->characters.codes[characters_of(item)[0]];
        } else if (PyLong_CheckExact(item)) {
            size_t value = (size_t)small_value(item);
            if (value < 256) code = spelling->numbers.codes[value];
            ++*values;
        }
        if (code == UNKNOWN) {
            size_t entry = read_word(spelling, item);
            *values += (entry & BY_VALUE) != 0;
            code = (uint8_t)entry;
        }
        codes[i] = code;
    }
    return true;
}

enum { HAS_LETTERS = 1, HAS_VALUES = 2 };

/* Which spellings some cells use, that have been read as `codes`. Packed text has no values. */
static unsigned spellings_in(const Spelling *spelling, PyObject *cells, size_t count, const uint8_t *codes) {
    if (is_ascii(cells)) return HAS_LETTERS;
    PyObject **items = PySequence_Fast_ITEMS(cells);
    unsigned found = 0;
    for (size_t i = 0; i < count; i++) {
        PyObject *item = items[i];
        bool is_character = is_ascii(item) && PyUnicode_GET_LENGTH(item) == 1;
        if (is_character && spelling->characters.codes[characters_of(item)[0]] != UNKNOWN) {
            found |= spelling->is_spelled_two_ways[codes[i]] ? HAS_LETTERS : 0;
        } else if (spelling->is_spelled_two_ways[codes[i]]) {
            found |= PyLong_CheckExact(item) || read_word(spelling, item) & BY_VALUE ? HAS_VALUES : HAS_LETTERS;
        }
    }
    return found;
}

bool read_board(const Spelling *spelling, PyObject *board, uint8_t *codes) {
    bool has_rows = spelling->rows && is_sequence(board) && (size_t)PySequence_Fast_GET_SIZE(board) == spelling->rows;
    PyObject **parts = has_rows ? PySequence_Fast_ITEMS(board) : &board;
    size_t count = has_rows ? spelling->rows : 1, length = has_rows ? spelling->columns : spelling->cells;
    size_t values = 0;
    for (size_t part = 0; part < count; part++)
        if (!read_cells(spelling, parts[part], length, codes + part * length, &values)) return false;
    if (memchr(codes, UNKNOWN, spelling->cells)) return false;
    if (!spelling->has_two_spellings || !values || values == spelling->cells) return true;

    /* Python decides about a board that may mix the two. */
    unsigned spellings = 0;
    for (size_t part = 0; part < count; part++)
        spellings |= spellings_in(spelling, parts[part], length, codes + part * length);
    return spellings != (HAS_LETTERS | HAS_VALUES);
}
