/* The Python face of the search. Every call is given an amount of work, so that Python can see to the time and to
 * Ctrl-C between calls. */
#include "module.h"

enum { MALFORMED_COUNT = -1, UNKNOWN_COUNT = -2 };

typedef struct {
    PyObject_HEAD
    ProgramObject *owner;
    void *state;
    bool is_running;
} SearchObject;

static void *make_state(ProgramObject *self) {
    if (!self->plan) {
        size_t symbols = self->program.symbols;
        self->searcher = symbols <= 16 ? &SEARCHER_16 : symbols <= 64 ? &SEARCHER_64 : &SEARCHER_256;
        self->plan = self->searcher->make_plan(&self->program);
    }
    void *state = self->plan ? self->searcher->make_state(self->plan) : NULL;
    return state ? state : (PyErr_NoMemory(), NULL);
}

PyObject *program_search(PyObject *object, PyObject *arguments) {
    ProgramObject *owner = (ProgramObject *)object;
    PyObject *board, *pairs;
    if (!PyArg_ParseTuple(arguments, "OS", &board, &pairs)) return NULL;
    const uint8_t *codes = codes_in(&owner->program, board);
    const Struck *struck = (const void *)PyBytes_AS_STRING(pairs);
    size_t count = (size_t)PyBytes_GET_SIZE(pairs) / sizeof *struck;
    for (size_t i = 0; codes && i < count; i++)
        if (struck[i].cell >= owner->program.cells || struck[i].code >= owner->program.symbols)
            return refuse("a candidate is out of range");
    SearchObject *self = codes ? (SearchObject *)SearchType.tp_alloc(&SearchType, 0) : NULL;
    if (!self) return NULL;
    self->owner = (ProgramObject *)Py_NewRef(object);
    if (!(self->state = make_state(owner))) {
        Py_DECREF(self);
        return NULL;
    }
    owner->searcher->begin(self->state, codes, struck, count);
    return (PyObject *)self;
}

static void search_dealloc(PyObject *object) {
    SearchObject *self = (SearchObject *)object;
    if (self->state) self->owner->searcher->release_state(self->state);
    Py_XDECREF(self->owner);
    Py_TYPE(object)->tp_free(object);
}

static PyObject *search_run(PyObject *object, PyObject *arguments) {
    SearchObject *self = (SearchObject *)object;
    Py_ssize_t most, found = 0, cells = (Py_ssize_t)self->owner->program.cells;
    long long allowed;
    if (!PyArg_ParseTuple(arguments, "nL", &most, &allowed)) return NULL;
    if (self->is_running || most < 1 || most > 1 << 16) return refuse("the search is in use, or asked for too much");
    uint8_t *solutions = malloc((size_t)most * (size_t)cells);
    if (!solutions) return PyErr_NoMemory();
    int64_t work = allowed;
    Progress progress = FOUND;
    self->is_running = true;
    Py_BEGIN_ALLOW_THREADS
    while (found < most && (progress = self->owner->searcher->resume(self->state, &work, solutions + found * cells)) == FOUND)
        found++;
    Py_END_ALLOW_THREADS
    self->is_running = false;
    PyObject *result = Py_BuildValue("y#O", solutions, found * cells, progress == EXHAUSTED ? Py_True : Py_False);
    free(solutions);
    return result;
}

PyTypeObject SearchType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "sudoku_rules.engine.kernel._kernel.Search",
    .tp_basicsize = sizeof(SearchObject),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .tp_dealloc = search_dealloc,
    .tp_methods = (PyMethodDef[]){{"run", search_run, METH_VARARGS, NULL}, {0}},
};

/* A puzzle that takes more than its work, or whose solution does not pass, is left to Python. */
static int64_t count_one(const ProgramObject *self, void *state, uint8_t *codes, Scratch *scratch, int64_t limit,
                         int64_t *work) {
    self->searcher->begin(state, codes, NULL, 0);
    for (int64_t count = 0; count < limit; count++) {
        Progress progress = self->searcher->resume(state, work, codes);
        if (progress == EXHAUSTED) return count;
        if (progress == OUT_OF_WORK || board_status(&self->program, codes, scratch) != SOLVED) return UNKNOWN_COUNT;
    }
    return limit;
}

PyObject *program_count(PyObject *object, PyObject *arguments) {
    ProgramObject *self = (ProgramObject *)object;
    const Program *p = &self->program;
    Py_buffer counts;
    PyObject *boards;
    Py_ssize_t at;
    long long limit, each, in_all;
    if (!PyArg_ParseTuple(arguments, "w*OnLLL", &counts, &boards, &at, &limit, &each, &in_all)) return NULL;
    HeldSource held = {0};
    Scratch scratch;
    uint8_t *codes = malloc(p->cells);
    bool has_room = make_scratch(&scratch, p) && codes;
    void *state = has_room ? make_state(self) : (PyErr_NoMemory(), NULL);
    bool ok = state && hold(&held, boards, p->symbols, counts.len / 8);
    if (ok) {
        Py_BEGIN_ALLOW_THREADS
        for (; at >= 0 && at < counts.len / 8 && in_all > 0; at++) {
            const uint8_t *board = board_at(&held.source, p->cells, (size_t)at);
            int64_t work = each, count = MALFORMED_COUNT;
            if (board && translate(held.source.codes, board, p->cells, codes))
                count = count_one(self, state, codes, &scratch, limit, &work);
            memcpy((char *)counts.buf + 8 * at, &count, 8);
            in_all -= each - work + (int64_t)p->cells;
        }
        Py_END_ALLOW_THREADS
    }
    if (state) self->searcher->release_state(state);
    release_scratch(&scratch);
    free(codes);
    let_go(&held, 1);
    PyBuffer_Release(&counts);
    return ok ? PyLong_FromSsize_t(at) : NULL;
}
