/* Reads codes straight from Python's strings, lists and tuples. Only exact types are read, so no Python code
 * can run meanwhile and change a list. */
#include "objects.h"

static inline bool is_ascii(PyObject *item) { return PyUnicode_CheckExact(item) && PyUnicode_IS_COMPACT_ASCII(item); }

static inline const uint8_t *characters_of(PyObject *ascii) { return (const uint8_t *)((PyASCIIObject *)ascii + 1); }

static inline bool is_sequence(PyObject *item) { return PyList_CheckExact(item) || PyTuple_CheckExact(item); }

/* The int's value if it is from -1 to 255, and otherwise something outside that range. */
static inline Py_ssize_t small_value(PyObject *integer) {
    PyLongObject *number = (PyLongObject *)integer;
#if PY_VERSION_HEX >= 0x030C0000
    return PyUnstable_Long_IsCompact(number) ? PyUnstable_Long_CompactValue(number) : -2;
#else
    return (size_t)(Py_SIZE(number) + 1) < 3 ? Py_SIZE(number) * (Py_ssize_t)number->ob_digit[0] : -2;
#endif
}

static uint8_t read_word(const Spelling *spelling, PyObject *item) {
    if (item == Py_None) return BLANK;
    PyObject *found = PyUnicode_CheckExact(item) ? PyDict_GetItem(spelling->words, item) : NULL;
    size_t code = found && PyLong_CheckExact(found) ? (size_t)small_value(found) : UNKNOWN;
    return code < spelling->symbols || code == BLANK ? (uint8_t)code : UNKNOWN;
}

/* Reads `count` cells from packed text or a flat sequence. What it cannot read becomes UNKNOWN. */
static inline bool read_cells(const Spelling *spelling, PyObject *cells, size_t count, uint8_t *__restrict codes) {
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
        }
        codes[i] = code == UNKNOWN ? read_word(spelling, item) : code;
    }
    return true;
}

bool read_board(const Spelling *spelling, PyObject *board, uint8_t *codes) {
    size_t rows = spelling->rows, columns = spelling->columns;
    if (rows && is_sequence(board) && (size_t)PySequence_Fast_GET_SIZE(board) == rows) {
        for (size_t row = 0; row < rows; row++)
            if (!read_cells(spelling, PySequence_Fast_ITEMS(board)[row], columns, codes + row * columns))
                return false;
    } else if (!read_cells(spelling, board, spelling->cells, codes)) {
        return false;
    }
    return !memchr(codes, UNKNOWN, spelling->cells);
}
