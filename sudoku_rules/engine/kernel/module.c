/* The Python face of the kernel. _kernel.pyi has the signatures. */
#include "module.h"

enum { UNREAD = -1, SECTIONS = 12 };

static PyObject *program_new(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    Py_ssize_t cells, symbols, rows, columns, character_count, number_count;
    const char *characters, *numbers;
    PyObject *words, *sections[SECTIONS];
    if (!PyArg_ParseTuple(arguments, "nnnny#y#O!SSSSSSSSSSSS", &cells, &symbols, &rows, &columns, &characters,
                          &character_count, &numbers, &number_count, &PyDict_Type, &words, &sections[0],
                          &sections[1], &sections[2], &sections[3], &sections[4], &sections[5], &sections[6],
                          &sections[7], &sections[8], &sections[9], &sections[10], &sections[11]))
        return NULL;
    if (character_count != 256 || number_count != 256 || (size_t)rows > 255 || (size_t)columns > 255 ||
        (rows && rows * columns != cells))
        return refuse("the spelling does not fit the board");

    ProgramObject *self = (ProgramObject *)type->tp_alloc(type, 0);
    if (!self) return NULL;
    self->arguments = Py_NewRef(arguments);
    Program *p = &self->program;
    p->cells = (size_t)cells;
    p->symbols = (size_t)symbols;
    ATTACH(p->allowed, sections[0]), ATTACH(p->distinct, sections[1]), ATTACH(p->pairs, sections[2]);
    ATTACH(p->sums, sections[3]), ATTACH(p->automata, sections[4]), ATTACH(p->connected, sections[5]);
    ATTACH(p->references, sections[6]), ATTACH(p->weights, sections[7]), ATTACH(p->lookups, sections[8]);
    ATTACH(p->transitions, sections[9]), ATTACH(p->heights, sections[10]), ATTACH(p->blames, sections[11]);
    Preparation prepared = prepare_program(p);
    if (prepared != PREPARED || !make_scratch(&self->scratch, p) || !(self->codes = malloc(p->cells))) {
        Py_DECREF(self);
        return prepared == BAD_TABLES ? refuse("a table points out of bounds") : PyErr_NoMemory();
    }
    self->spelling = (Spelling){p->cells, p->symbols, (size_t)rows, (size_t)columns, .words = words};
    set_table(&self->spelling.characters, (const uint8_t *)characters, p->symbols);
    set_table(&self->spelling.numbers, (const uint8_t *)numbers, p->symbols);
    find_two_spellings(&self->spelling);
    return (PyObject *)self;
}

static void program_dealloc(PyObject *object) {
    ProgramObject *self = (ProgramObject *)object;
    if (self->plan) self->searcher->release_plan(self->plan);
    release_program(&self->program);
    release_scratch(&self->scratch);
    free(self->codes);
    Py_XDECREF(self->arguments);
    Py_TYPE(object)->tp_free(object);
}

static PyObject *program_status(PyObject *object, PyObject *board) {
    ProgramObject *self = (ProgramObject *)object;
    bool is_read = read_board(&self->spelling, board, self->codes);
    return PyLong_FromLong(is_read ? board_status(&self->program, self->codes, &self->scratch) : UNREAD);
}

static PyObject *program_codes(PyObject *object, PyObject *board) {
    ProgramObject *self = (ProgramObject *)object;
    if (!read_board(&self->spelling, board, self->codes)) Py_RETURN_NONE;
    return PyBytes_FromStringAndSize((const char *)self->codes, (Py_ssize_t)self->program.cells);
}

static PyObject *program_pack(PyObject *object, PyObject *boards) {
    ProgramObject *self = (ProgramObject *)object;
    Py_ssize_t cells = (Py_ssize_t)self->program.cells;
    if (!PyList_CheckExact(boards) || PyList_GET_SIZE(boards) > PY_SSIZE_T_MAX / cells)
        return refuse("expected a list of boards");
    PyObject *packed = PyBytes_FromStringAndSize(NULL, PyList_GET_SIZE(boards) * cells);
    for (Py_ssize_t i = 0; packed && i < PyList_GET_SIZE(boards); i++) {
        uint8_t *codes = (uint8_t *)PyBytes_AS_STRING(packed) + i * cells;
        if (!read_board(&self->spelling, PyList_GET_ITEM(boards, i), codes)) memset(codes, UNKNOWN, (size_t)cells);
    }
    return packed;
}

const uint8_t *codes_in(const Program *p, PyObject *board) {
    if (!PyBytes_Check(board) || (size_t)PyBytes_GET_SIZE(board) != p->cells) return refuse("expected a board's codes"), NULL;
    const uint8_t *codes = (const uint8_t *)PyBytes_AS_STRING(board);
    uint8_t highest = 0; /* with BLANK wrapping round to 0 */
    for (size_t i = 0; i < p->cells; i++) highest = (uint8_t)(codes[i] + 1) > highest ? (uint8_t)(codes[i] + 1) : highest;
    return highest > p->symbols ? (refuse("a code is out of range"), NULL) : codes;
}

static PyObject *program_broken(PyObject *object, PyObject *board) {
    ProgramObject *self = (ProgramObject *)object;
    const Program *p = &self->program;
    const uint8_t *codes = codes_in(p, board);
    if (!codes) return NULL;
    PyObject *numbers = PyList_New(0);
    for (size_t i = 0; numbers && (i = next_broken(p, codes, &self->scratch, i)) != NONE_BROKEN; i++) {
        PyObject *number = PyLong_FromSize_t(i);
        if (!number || PyList_Append(numbers, number) < 0) Py_CLEAR(numbers);
        Py_XDECREF(number);
    }
    return numbers;
}

/* Takes hold of a Packed. The caller releases the buffers, whether or not this succeeds. */
bool hold(HeldSource *held, PyObject *packed, size_t symbols, Py_ssize_t count) {
    const char *table;
    Py_ssize_t table_size;
    PyObject *data, *starts;
    if (!PyArg_ParseTuple(packed, "Oy#O", &data, &table, &table_size, &starts) ||
        PyObject_GetBuffer(data, &held->data, PyBUF_SIMPLE) < 0 ||
        (starts != Py_None && PyObject_GetBuffer(starts, &held->starts, PyBUF_SIMPLE) < 0))
        return false;
    if (table_size != 256 || (starts != Py_None && held->starts.len / 8 != count))
        return refuse("the table or the starts have the wrong length");
    held->source.data = held->data.buf;
    held->source.size = (size_t)held->data.len;
    held->source.starts = held->starts.buf;
    set_table(&held->source, (const uint8_t *)table, symbols);
    return true;
}

void let_go(HeldSource *held, size_t count) {
    for (size_t i = 0; i < count; i++) PyBuffer_Release(&held[i].data), PyBuffer_Release(&held[i].starts);
}

static PyObject *program_judge(PyObject *object, PyObject *arguments) {
    const Program *p = &((ProgramObject *)object)->program;
    const char *name;
    Py_buffer statuses;
    PyObject *boards, *puzzles;
    if (!PyArg_ParseTuple(arguments, "sw*OO", &name, &statuses, &boards, &puzzles)) return NULL;
    const Path *const *path = PATHS;
    while (*path && (strcmp((*path)->name, name) || !(*path)->is_supported())) path++;

    HeldSource held[2] = {0};
    bool has_puzzles = puzzles != Py_None, ok = false;
    if (!*path) {
        refuse("this processor does not run that path");
    } else if (hold(&held[0], boards, p->symbols, statuses.len) &&
               (!has_puzzles || hold(&held[1], puzzles, p->symbols, statuses.len))) {
        Py_BEGIN_ALLOW_THREADS
        ok = judge_batch(p, *path, &held[0].source, has_puzzles ? &held[1].source : NULL, statuses.buf,
                         (size_t)statuses.len);
        Py_END_ALLOW_THREADS
        if (!ok) PyErr_NoMemory();
    }
    let_go(held, 2);
    PyBuffer_Release(&statuses);
    return ok ? Py_NewRef(Py_None) : NULL;
}

static PyObject *program_locate(PyObject *object, PyObject *arguments) {
    const Program *p = &((ProgramObject *)object)->program;
    Py_buffer statuses, counts, conflicts;
    PyObject *boards, *puzzles, *givens;
    if (!PyArg_ParseTuple(arguments, "y*OOSw*w*", &statuses, &boards, &puzzles, &givens, &counts, &conflicts))
        return NULL;
    HeldSource held[2] = {0};
    size_t count = (size_t)statuses.len;
    bool has_puzzles = puzzles != Py_None, ok = false;
    if ((size_t)PyBytes_GET_SIZE(givens) != p->cells || (size_t)counts.len / 4 != count ||
        (size_t)conflicts.len / p->cells != count || (uintptr_t)counts.buf % 4) {
        refuse("an array has the wrong length");
    } else if (hold(&held[0], boards, p->symbols, statuses.len) &&
               (!has_puzzles || hold(&held[1], puzzles, p->symbols, statuses.len))) {
        Detail detail = {statuses.buf, (const uint8_t *)PyBytes_AS_STRING(givens), counts.buf, conflicts.buf, count};
        Py_BEGIN_ALLOW_THREADS
        ok = locate_batch(p, &held[0].source, has_puzzles ? &held[1].source : NULL, &detail);
        Py_END_ALLOW_THREADS
        if (!ok) PyErr_NoMemory();
    }
    let_go(held, 2);
    PyBuffer_Release(&statuses), PyBuffer_Release(&counts), PyBuffer_Release(&conflicts);
    return ok ? Py_NewRef(Py_None) : NULL;
}

static PyTypeObject ProgramType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "sudoku_rules.engine.kernel._kernel.Program",
    .tp_basicsize = sizeof(ProgramObject),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = program_new,
    .tp_dealloc = program_dealloc,
    .tp_methods = (PyMethodDef[]){
        {"status", program_status, METH_O, NULL},
        {"codes", program_codes, METH_O, NULL},
        {"pack", program_pack, METH_O, NULL},
        {"broken", program_broken, METH_O, NULL},
        {"judge", program_judge, METH_VARARGS, NULL},
        {"locate", program_locate, METH_VARARGS, NULL},
        {"search", program_search, METH_VARARGS, NULL},
        {"count", program_count, METH_VARARGS, NULL},
        {"leave_dashes", program_leave_dashes, METH_VARARGS, NULL},
        {0},
    },
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "_kernel",
    .m_size = -1,
    .m_methods = (PyMethodDef[]){
        {"find_boards", module_find_boards, METH_VARARGS, NULL},
        {"match", module_match, METH_VARARGS, NULL},
        {0},
    },
};

static PyObject *supported_paths(void) {
    PyObject *names = PyList_New(0);
    for (const Path *const *path = PATHS; names && *path; path++) {
        if (!(*path)->is_supported()) continue;
        PyObject *name = PyUnicode_FromString((*path)->name);
        if (!name || PyList_Append(names, name) < 0) Py_CLEAR(names);
        Py_XDECREF(name);
    }
    PyObject *paths = names ? PyList_AsTuple(names) : NULL;
    Py_XDECREF(names);
    return paths;
}

PyMODINIT_FUNC PyInit__kernel(void) {
    PyObject *paths = supported_paths(), *module = paths ? PyModule_Create(&definition) : NULL;
    if (module && (PyModule_AddType(module, &ProgramType) < 0 || PyModule_AddType(module, &SearchType) < 0 ||
                   PyModule_AddObjectRef(module, "PATHS", paths) < 0))
        Py_CLEAR(module);
    Py_XDECREF(paths);
    return module;
}
