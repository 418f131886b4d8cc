#ifndef OBJECTS_H
#define OBJECTS_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "kernel.h"

/* How boards are spelled and shaped. The meaning comes from alphabet.py. */
typedef struct {
    size_t cells, symbols;
    size_t rows, columns; /* 0 if the cells do not fill a rectangle */
    Source characters, numbers;
    PyObject *words; /* a dict from str to code, plus BY_VALUE for a number that stands for a letter */
    bool has_two_spellings;
    uint8_t is_spelled_two_ways[256]; /* for each code */
} Spelling;

enum { BY_VALUE = 256 };

/* Fills in what follows from `words`. */
void find_two_spellings(Spelling *);

/* Reads a board in one of the usual forms. Returns false, with no exception set, for anything else. */
bool read_board(const Spelling *, PyObject *board, uint8_t *codes);

#endif
