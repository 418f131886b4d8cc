/* The methods of Program that read boards from Python's objects, or take one board's codes. */
#include "module.h"

enum { UNREAD = -1 }; /* the status of a board that Python must read */

/* Program.status: returns a board's status, or UNREAD. */
PyObject *program_status(PyObject *object, PyObject *board) {
    ProgramObject *self = (ProgramObject *)object;
    if (!read_board(&self->spelling, board, self->codes)) return PyLong_FromLong(UNREAD);
    return PyLong_FromLong(board_status(&self->program, self->codes, &self->scratch));
}

/* Program.codes: returns a board's codes, or None if Python must read it. */
PyObject *program_codes(PyObject *object, PyObject *board) {
    ProgramObject *self = (ProgramObject *)object;
    if (!read_board(&self->spelling, board, self->codes)) Py_RETURN_NONE;
    return PyBytes_FromStringAndSize((const char *)self->codes, (Py_ssize_t)self->program.slot_count);
}

/* Program.pack: returns some boards' codes, end to end. One that Python must read is all UNKNOWN. */
PyObject *program_pack(PyObject *object, PyObject *boards) {
    ProgramObject *self = (ProgramObject *)object;
    Py_ssize_t slot_count = (Py_ssize_t)self->program.slot_count;
    if (!PyList_CheckExact(boards) || PyList_GET_SIZE(boards) > PY_SSIZE_T_MAX / slot_count) {
        return refuse("expected a list of boards");
    }
    PyObject *packed = PyBytes_FromStringAndSize(NULL, PyList_GET_SIZE(boards) * slot_count);
    if (!packed) return NULL;
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(boards); i++) {
        uint8_t *codes = (uint8_t *)PyBytes_AS_STRING(packed) + i * slot_count;
        bool is_read = read_board(&self->spelling, PyList_GET_ITEM(boards, i), codes);
        if (!is_read) memset(codes, UNKNOWN, (size_t)slot_count);
    }
    return packed;
}

/* Adding 1 wraps BLANK round to 0, so one maximum answers this, and the loop can be vectorised. */
static bool are_symbols_or_blanks(const Program *p, const uint8_t *codes) {
    uint8_t highest = 0;
    for (size_t slot = 0; slot < p->slot_count; slot++) {
        uint8_t raised = (uint8_t)(codes[slot] + 1);
        if (raised > highest) highest = raised;
    }
    return highest <= p->symbol_count;
}

const uint8_t *checked_codes(const Program *p, PyObject *board) {
    if (!PyBytes_Check(board) || length_of(board) != p->slot_count) {
        refuse("expected a board's codes");
        return NULL;
    }
    if (!are_symbols_or_blanks(p, data_of(board))) {
        refuse("a code is out of range");
        return NULL;
    }
    return data_of(board);
}

static bool append_int(PyObject *list, size_t value) {
    PyObject *integer = PyLong_FromSize_t(value);
    if (!integer) return false;
    bool is_appended = PyList_Append(list, integer) == 0;
    Py_DECREF(integer);
    return is_appended;
}

/* Program.broken: returns a list of the numbers of the checks that a board's codes break. */
PyObject *program_broken(PyObject *object, PyObject *board) {
    ProgramObject *self = (ProgramObject *)object;
    const Program *p = &self->program;
    const uint8_t *codes = checked_codes(p, board);
    if (!codes) return NULL;
    PyObject *numbers = PyList_New(0);
    if (!numbers) return NULL;

    size_t number = next_broken(p, codes, &self->scratch, 0);
    while (number != NONE_BROKEN) {
        if (!append_int(numbers, number)) {
            Py_DECREF(numbers);
            return NULL;
        }
        number = next_broken(p, codes, &self->scratch, number + 1);
    }
    return numbers;
}
