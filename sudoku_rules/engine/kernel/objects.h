/* Reading a board from Python's objects. */
#ifndef OBJECTS_H
#define OBJECTS_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "kernel.h"

/* Added to the code of a word that is a number and stands for a letter, as "10" may for A. */
enum { BY_VALUE = 256 };

/* How boards are spelled and shaped. The meaning comes from alphabet.py. */
typedef struct {
    size_t slot_count;
    size_t symbol_count;
    size_t row_count; /* 0 if the slots do not fill a rectangle */
    size_t column_count;
    uint8_t character_codes[BYTE_VALUES];
    uint8_t number_codes[BYTE_VALUES]; /* for each small int */
    PyObject *words;                   /* a dict from str to code, perhaps with BY_VALUE */

    /* Derived by find_two_spellings: whether any symbol, and whether each code, has a word BY_VALUE. */
    bool has_two_spellings;
    bool is_spelled_two_ways[BYTE_VALUES];
} Spelling;

/* Fills in what follows from `words`. */
void find_two_spellings(Spelling *spelling);

/* Reads a board in one of the usual forms. Returns false, with no exception set, for anything else. */
bool read_board(const Spelling *spelling, PyObject *board, uint8_t *codes);

#endif
