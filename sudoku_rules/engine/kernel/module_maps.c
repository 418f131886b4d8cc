/* The functions for boards that come with their own maps and numbers. */
#include "module.h"
#include "text/text.h"

/* read_marks: returns the marks of a list of texts, end to end. What is no such text is left unread. */
PyObject *module_read_marks(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *texts;
    Py_ssize_t cell_count;
    int are_labels;
    if (!PyArg_ParseTuple(arguments, "O!np", &PyList_Type, &texts, &cell_count, &are_labels)) return NULL;
    Py_ssize_t text_count = PyList_GET_SIZE(texts);
    Py_ssize_t most_marks = PY_SSIZE_T_MAX / (Py_ssize_t)sizeof(int16_t);
    if (cell_count < 1 || text_count > most_marks / cell_count) return refuse("there are too many marks");

    PyObject *result = PyBytes_FromStringAndSize(NULL, text_count * cell_count * (Py_ssize_t)sizeof(int16_t));
    if (!result) return NULL;
    int16_t *marks = (int16_t *)(void *)PyBytes_AS_STRING(result);
    for (Py_ssize_t index = 0; index < text_count; index++, marks += cell_count) {
        PyObject *text = PyList_GET_ITEM(texts, index);
        bool is_ascii = PyUnicode_CheckExact(text) && PyUnicode_IS_COMPACT_ASCII(text);
        const uint8_t *data = is_ascii ? PyUnicode_1BYTE_DATA(text) : NULL;
        size_t size = is_ascii ? (size_t)PyUnicode_GET_LENGTH(text) : 0;
        read_marks(data, size, are_labels, marks, (size_t)cell_count);
    }
    return result;
}

static bool holds_marks(const Py_buffer *marks, size_t board_count, size_t cell_count) {
    size_t mark_count = (size_t)marks->len / sizeof(int16_t);
    bool is_aligned = (uintptr_t)marks->buf % sizeof(int16_t) == 0;
    return is_aligned && mark_count / cell_count == board_count;
}

/* Returns false if the tables do not suit the program. */
static bool attach_demands(Demands *demands, const Program *p, PyObject *items, Py_ssize_t column_count,
                           PyObject *values) {
    if (column_count < 1) return false;
    demands->items = (const void *)data_of(items);
    demands->column_count = (size_t)column_count;
    demands->row_count = length_of(items) / sizeof(Demand) / demands->column_count;
    demands->values = (const void *)data_of(values);
    demands->value_count = length_of(values) / sizeof(int32_t);
    bool fits_a_tally = p->symbol_count <= MOST_MAP_SYMBOLS && p->slot_count <= UINT16_MAX;
    return fits_a_tally && demands->value_count == p->symbol_count;
}

/* Judges the boards, and returns a byte for each demand, which is 1 if it is unknown and was wanted. */
static PyObject *wanted_in_judging(const Source *boards, const Maps *maps, Demands *demands,
                                   const Py_buffer *statuses) {
    size_t demand_count = demands->row_count * demands->column_count;
    PyObject *wanted = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)demand_count + 1);
    if (!wanted) return NULL;
    demands->wanted = (uint8_t *)PyBytes_AS_STRING(wanted);
    memset(demands->wanted, 0, demand_count + 1);
    bool had_memory;
    Py_BEGIN_ALLOW_THREADS
    had_memory = judge_maps(boards, maps, demands, statuses->buf, (size_t)statuses->len);
    Py_END_ALLOW_THREADS
    if (had_memory) return wanted;
    Py_DECREF(wanted);
    return PyErr_NoMemory();
}

/* Program.judge_maps: amends the statuses of some boards by their maps. `numbers` may be None. */
PyObject *program_judge_maps(PyObject *object, PyObject *arguments) {
    const Program *p = &((ProgramObject *)object)->program;
    Py_buffer statuses;
    PyObject *boards;
    Py_buffer labels;
    Py_buffer numbers;
    PyObject *items;
    Py_ssize_t column_count;
    PyObject *values;
    if (!PyArg_ParseTuple(arguments, "w*Oy*z*SnS", &statuses, &boards, &labels, &numbers, &items,
                          &column_count, &values)) {
        return NULL;
    }

    size_t board_count = (size_t)statuses.len;
    Maps maps = {p->slot_count, labels.buf, numbers.buf};
    bool marks_fit = holds_marks(&labels, board_count, p->slot_count) &&
                     (!numbers.buf || holds_marks(&numbers, board_count, p->slot_count));
    Demands demands;
    HeldSource held = {0};
    PyObject *result = NULL;
    if (!marks_fit || !attach_demands(&demands, p, items, column_count, values)) {
        refuse("the marks or the demands do not fit the boards");
    } else if (hold_source(&held, boards, p, board_count)) {
        result = wanted_in_judging(&held.source, &maps, &demands, &statuses);
    }
    release_source(&held);
    PyBuffer_Release(&statuses);
    PyBuffer_Release(&labels);
    PyBuffer_Release(&numbers);
    return result;
}
