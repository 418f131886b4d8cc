/* What the files of the kernel's Python face share. _kernel.pyi has the signatures that Python sees.
 * In these files, a function that returns NULL or false has set an exception. */
#ifndef MODULE_H
#define MODULE_H

#include "objects.h" /* first, because Python.h must be */

#include "judge/judge.h"
#include "search/search.h"

/* Python's `Program`. */
typedef struct {
    PyObject_HEAD
    PyObject *arguments; /* keeps the sections and the words alive */
    Program program;
    Spelling spelling;

    /* For the one-board calls, which hold the GIL and run no Python code while they use these. */
    Scratch scratch;
    uint8_t *codes;

    /* Made for the first search. */
    const Searcher *searcher;
    void *plan;
} ProgramObject;

/* Raises ValueError, and returns NULL. */
static inline PyObject *refuse(const char *reason) {
    PyErr_SetString(PyExc_ValueError, reason);
    return NULL;
}

static inline const uint8_t *data_of(PyObject *bytes) { return (const uint8_t *)PyBytes_AS_STRING(bytes); }

static inline size_t length_of(PyObject *bytes) { return (size_t)PyBytes_GET_SIZE(bytes); }

/* Points a SECTION at a bytes object, which must outlive it. */
#define ATTACH(section, bytes)                                        \
    do {                                                              \
        (section).items = (const void *)data_of(bytes);               \
        (section).count = length_of(bytes) / sizeof *(section).items; \
    } while (0)

/* ---- module_board.c: the methods for one board ---- */

PyObject *program_status(PyObject *object, PyObject *board);
PyObject *program_codes(PyObject *object, PyObject *board);
PyObject *program_pack(PyObject *object, PyObject *boards);
PyObject *program_broken(PyObject *object, PyObject *board);

/* Returns the codes in a bytes object, if they are one board's symbols and blanks. */
const uint8_t *checked_codes(const Program *p, PyObject *board);

/* ---- module_batch.c: the methods for a batch ---- */

PyObject *program_judge(PyObject *object, PyObject *arguments);
PyObject *program_locate(PyObject *object, PyObject *arguments);
PyObject *program_candidates(PyObject *object, PyObject *arguments);
PyObject *program_leave_dashes(PyObject *object, PyObject *arguments);

/* A source, with the buffers that keep its memory in place while the GIL is released. It starts as all 0. */
typedef struct {
    Source source;
    Py_buffer data;
    Py_buffer starts;
} HeldSource;

/* Takes hold of a Packed with that many boards. The caller releases it, whether or not this succeeds. */
bool hold_source(HeldSource *held, PyObject *packed, const Program *p, size_t board_count);
void release_source(HeldSource *held);

/* ---- module_maps.c ---- */

PyObject *program_judge_maps(PyObject *object, PyObject *arguments);
PyObject *module_read_marks(PyObject *module, PyObject *arguments);

/* ---- module_search.c ---- */

extern PyTypeObject SearchType;
PyObject *program_search(PyObject *object, PyObject *arguments);
PyObject *program_repair(PyObject *object, PyObject *arguments);
PyObject *program_count(PyObject *object, PyObject *arguments);

/* ---- module_text.c ---- */

PyObject *module_find_boards(PyObject *module, PyObject *arguments);
PyObject *module_match(PyObject *module, PyObject *arguments);

#endif
