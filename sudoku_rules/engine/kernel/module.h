/* What the files of the kernel's Python face share. */
#ifndef MODULE_H
#define MODULE_H

#include "objects.h"
#include "search/search.h"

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

static inline PyObject *refuse(const char *reason) {
    PyErr_SetString(PyExc_ValueError, reason);
    return NULL;
}

/* Points a SECTION at a bytes object. */
#define ATTACH(section, bytes) \
    (section.at = (const void *)PyBytes_AS_STRING(bytes), section.count = (size_t)PyBytes_GET_SIZE(bytes) / sizeof *section.at)

typedef struct { Source source; Py_buffer data, starts; } HeldSource;

/* module.c */
bool hold(HeldSource *, PyObject *packed, size_t symbols, Py_ssize_t count);
void let_go(HeldSource *, size_t count);
const uint8_t *codes_in(const Program *, PyObject *board);

/* module_text.c */
PyObject *module_find_boards(PyObject *module, PyObject *arguments);
PyObject *module_match(PyObject *module, PyObject *arguments);
PyObject *program_leave_dashes(PyObject *program, PyObject *arguments);

/* module_search.c */
extern PyTypeObject SearchType;
PyObject *program_search(PyObject *program, PyObject *arguments);
PyObject *program_count(PyObject *program, PyObject *arguments);

#endif
