/* The Python face of the search. Every call is given an amount of work, so that Python can see to the time
 * and to Ctrl-C between calls. */
#include "module.h"

/* Returns the search with the narrowest masks that will do. */
static const Searcher *searcher_for(size_t symbol_count) {
    if (symbol_count <= 16) return &SEARCHER_16;
    if (symbol_count <= 64) return &SEARCHER_64;
    return &SEARCHER_256;
}

/* Returns the state for a new search, and makes the program's plan if this is its first. */
static void *make_search_state(ProgramObject *owner) {
    if (!owner->plan) {
        owner->searcher = searcher_for(owner->program.symbol_count);
        owner->plan = owner->searcher->make_plan(&owner->program);
        if (!owner->plan) return PyErr_NoMemory();
    }
    void *state = owner->searcher->make_state(owner->plan);
    if (!state) return PyErr_NoMemory();
    return state;
}

/* ---- Listing the solutions of one puzzle ---- */

enum { MOST_SOLUTIONS_PER_RUN = 1 << 16 };

/* Python's `Search`. */
typedef struct {
    PyObject_HEAD
    ProgramObject *owner;
    void *state;
    bool is_running; /* on some thread, without the GIL */
} SearchObject;

static bool are_in_range(const Program *p, const Candidate *candidates, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (candidates[i].slot >= p->slot_count || candidates[i].code >= p->symbol_count) return false;
    }
    return true;
}

/* Program.search: returns a Search from a puzzle's codes, with some candidates ruled out. */
PyObject *program_search(PyObject *object, PyObject *arguments) {
    ProgramObject *owner = (ProgramObject *)object;
    PyObject *board;
    PyObject *struck_bytes;
    if (!PyArg_ParseTuple(arguments, "OS", &board, &struck_bytes)) return NULL;
    const uint8_t *codes = checked_codes(&owner->program, board);
    if (!codes) return NULL;
    SECTION(Candidate) struck;
    ATTACH(struck, struck_bytes);
    if (!are_in_range(&owner->program, struck.items, struck.count)) {
        return refuse("a candidate is out of range");
    }

    SearchObject *self = (SearchObject *)SearchType.tp_alloc(&SearchType, 0);
    if (!self) return NULL;
    self->owner = (ProgramObject *)Py_NewRef(object);
    self->state = make_search_state(owner);
    if (!self->state) {
        Py_DECREF(self);
        return NULL;
    }
    owner->searcher->begin(self->state, codes, struck.items, struck.count);
    return (PyObject *)self;
}

static void search_dealloc(PyObject *object) {
    SearchObject *self = (SearchObject *)object;
    if (self->state) self->owner->searcher->release_state(self->state);
    Py_XDECREF(self->owner);
    Py_TYPE(object)->tp_free(object);
}

/* Search.run: returns up to `most` more solutions, end to end, and whether the search is over. */
static PyObject *search_run(PyObject *object, PyObject *arguments) {
    SearchObject *self = (SearchObject *)object;
    Py_ssize_t most;
    long long allowed_work;
    if (!PyArg_ParseTuple(arguments, "nL", &most, &allowed_work)) return NULL;
    if (self->is_running || most < 1 || most > MOST_SOLUTIONS_PER_RUN) {
        return refuse("the search is in use, or asked for too much");
    }
    size_t slot_count = self->owner->program.slot_count;
    size_t capacity = (size_t)most * slot_count;
    uint8_t *solutions = malloc(capacity);
    if (!solutions) return PyErr_NoMemory();

    int64_t work = allowed_work;
    size_t size = 0;
    Progress progress = FOUND;
    self->is_running = true;
    Py_BEGIN_ALLOW_THREADS
    while (progress == FOUND && size < capacity) {
        progress = self->owner->searcher->resume(self->state, &work, solutions + size);
        if (progress == FOUND) size += slot_count;
    }
    Py_END_ALLOW_THREADS
    self->is_running = false;

    PyObject *is_over = progress == EXHAUSTED ? Py_True : Py_False;
    PyObject *result = Py_BuildValue("y#O", solutions, (Py_ssize_t)size, is_over);
    free(solutions);
    return result;
}

static PyMethodDef search_methods[] = {
    {"run", search_run, METH_VARARGS, NULL},
    {0},
};

PyTypeObject SearchType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "sudoku_rules.engine.kernel._kernel.Search",
    .tp_basicsize = sizeof(SearchObject),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .tp_dealloc = search_dealloc,
    .tp_methods = search_methods,
};

/* ---- Filling a board by local search ---- */

/* Program.repair: returns a puzzle's codes as full as local search gets them, without some candidates. */
PyObject *program_repair(PyObject *object, PyObject *arguments) {
    const Program *p = &((ProgramObject *)object)->program;
    PyObject *board;
    PyObject *struck_bytes;
    unsigned long long seed;
    long long work;
    if (!PyArg_ParseTuple(arguments, "OSKL", &board, &struck_bytes, &seed, &work)) return NULL;
    const uint8_t *clues = checked_codes(p, board);
    if (!clues) return NULL;
    SECTION(Candidate) struck;
    ATTACH(struck, struck_bytes);
    if (!are_in_range(p, struck.items, struck.count)) return refuse("a candidate is out of range");
    PyObject *repaired = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)p->slot_count);
    if (!repaired) return NULL;

    RepairJob job = {clues, struck.items, struck.count, seed, work};
    bool had_memory;
    Py_BEGIN_ALLOW_THREADS
    had_memory = repair_board(p, &job, (uint8_t *)PyBytes_AS_STRING(repaired));
    Py_END_ALLOW_THREADS
    if (had_memory) return repaired;
    Py_DECREF(repaired);
    return PyErr_NoMemory();
}

/* ---- Counting the solutions of many puzzles ---- */

/* What is written in place of a count. Python sees to both. */
enum {
    MALFORMED_COUNT = -1, /* the puzzle cannot be read */
    UNKNOWN_COUNT = -2,   /* it takes more than its work, or a solution does not pass */
};

/* How far one call may count. */
typedef struct {
    long long solutions; /* of each puzzle */
    long long work_per_puzzle;
    long long work_in_all; /* no puzzle is begun once this is spent */
} CountLimits;

/* The room for counting one puzzle after another. All but the owner starts as 0. */
typedef struct {
    ProgramObject *owner;
    HeldSource puzzles;
    void *state;
    Scratch scratch;
    uint8_t *codes; /* a puzzle's, and then each of its solutions' */
} Counter;

/* The caller releases the counter, whether or not this succeeds. */
static bool prepare_counter(Counter *counter, PyObject *puzzles, size_t puzzle_count) {
    const Program *p = &counter->owner->program;
    counter->codes = malloc(p->slot_count);
    if (!counter->codes || !make_scratch(&counter->scratch, p)) {
        PyErr_NoMemory();
        return false;
    }
    counter->state = make_search_state(counter->owner);
    return counter->state && hold_source(&counter->puzzles, puzzles, p, puzzle_count);
}

static void release_counter(Counter *counter) {
    if (counter->state) counter->owner->searcher->release_state(counter->state);
    release_scratch(&counter->scratch);
    free(counter->codes);
    release_source(&counter->puzzles);
}

/* Returns the number of a puzzle's solutions, up to the limit, or one of the two stand-ins for it. */
static int64_t count_one(Counter *counter, size_t index, int64_t limit, int64_t *work) {
    const Program *p = &counter->owner->program;
    const Searcher *searcher = counter->owner->searcher;
    if (!read_codes(p, &counter->puzzles.source, index, counter->codes)) return MALFORMED_COUNT;

    searcher->begin(counter->state, counter->codes, NULL, 0);
    for (int64_t count = 0; count < limit; count++) {
        Progress progress = searcher->resume(counter->state, work, counter->codes);
        if (progress == EXHAUSTED) return count;
        if (progress == OUT_OF_WORK) return UNKNOWN_COUNT;
        if (board_status(p, counter->codes, &counter->scratch) != SOLVED) return UNKNOWN_COUNT;
    }
    return limit;
}

/* Writes the counts from the puzzle `first` on, while the work lasts. Returns the next puzzle. */
static Py_ssize_t count_from(Counter *counter, Py_ssize_t first, CountLimits limits,
                             const Py_buffer *counts) {
    if (first < 0) return first;
    size_t puzzle_count = (size_t)counts->len / sizeof(int64_t);
    int64_t reading_work = (int64_t)counter->owner->program.slot_count;
    int64_t work_left = limits.work_in_all;
    size_t index = (size_t)first;
    for (; index < puzzle_count && work_left > 0; index++) {
        int64_t unspent_work = limits.work_per_puzzle;
        int64_t count = count_one(counter, index, limits.solutions, &unspent_work);
        memcpy((char *)counts->buf + index * sizeof count, &count, sizeof count); /* it may be unaligned */
        int64_t search_work = limits.work_per_puzzle - unspent_work;
        work_left -= reading_work + search_work;
    }
    return (Py_ssize_t)index;
}

/* Program.count: counts the solutions of some of a batch of puzzles, and returns the next to count. */
PyObject *program_count(PyObject *object, PyObject *arguments) {
    Py_buffer counts;
    PyObject *puzzles;
    Py_ssize_t first;
    CountLimits limits;
    if (!PyArg_ParseTuple(arguments, "w*OnLLL", &counts, &puzzles, &first, &limits.solutions,
                          &limits.work_per_puzzle, &limits.work_in_all)) {
        return NULL;
    }

    Counter counter = {.owner = (ProgramObject *)object};
    PyObject *result = NULL;
    if (prepare_counter(&counter, puzzles, (size_t)counts.len / sizeof(int64_t))) {
        Py_ssize_t next;
        Py_BEGIN_ALLOW_THREADS
        next = count_from(&counter, first, limits, &counts);
        Py_END_ALLOW_THREADS
        result = PyLong_FromSsize_t(next);
    }
    release_counter(&counter);
    PyBuffer_Release(&counts);
    return result;
}
