/* The methods of Program that take a batch. Each holds its buffers, and then works without the GIL. */
#include "module.h"
#include "text/text.h"

bool hold_source(HeldSource *held, PyObject *packed, const Program *p, size_t board_count) {
    PyObject *data;
    const char *table;
    Py_ssize_t table_size;
    PyObject *starts;
    if (!PyArg_ParseTuple(packed, "Oy#O", &data, &table, &table_size, &starts)) return false;
    if (PyObject_GetBuffer(data, &held->data, PyBUF_SIMPLE) < 0) return false;
    bool has_starts = starts != Py_None;
    if (has_starts && PyObject_GetBuffer(starts, &held->starts, PyBUF_SIMPLE) < 0) return false;

    size_t start_count = (size_t)held->starts.len / sizeof(int64_t);
    if (table_size != BYTE_VALUES || (has_starts && start_count != board_count)) {
        refuse("the table or the starts have the wrong length");
        return false;
    }
    held->source.data = held->data.buf;
    held->source.size = (size_t)held->data.len;
    held->source.starts = held->starts.buf;
    set_table(&held->source, (const uint8_t *)table, p->symbol_count);
    return true;
}

void release_source(HeldSource *held) {
    PyBuffer_Release(&held->data);
    PyBuffer_Release(&held->starts);
}

/* Some boards, and their puzzles if they have any. It starts as all 0. */
typedef struct {
    HeldSource held_boards;
    HeldSource held_puzzles;
    const Source *boards;
    const Source *puzzles; /* or NULL */
} HeldBatch;

/* `puzzles` may be None. The caller releases the batch, whether or not this succeeds. */
static bool hold_batch(HeldBatch *batch, PyObject *boards, PyObject *puzzles, const Program *p,
                       size_t board_count) {
    batch->boards = &batch->held_boards.source;
    if (!hold_source(&batch->held_boards, boards, p, board_count)) return false;
    if (puzzles == Py_None) return true;
    batch->puzzles = &batch->held_puzzles.source;
    return hold_source(&batch->held_puzzles, puzzles, p, board_count);
}

static void release_batch(HeldBatch *batch) {
    release_source(&batch->held_boards);
    release_source(&batch->held_puzzles);
}

static PyObject *none_or_no_memory(bool had_memory) {
    if (!had_memory) return PyErr_NoMemory();
    Py_RETURN_NONE;
}

/* Program.judge: writes the status of each board, by the path of that name. */
PyObject *program_judge(PyObject *object, PyObject *arguments) {
    const Program *p = &((ProgramObject *)object)->program;
    const char *path_name;
    Py_buffer statuses;
    PyObject *boards;
    PyObject *puzzles;
    if (!PyArg_ParseTuple(arguments, "sw*OO", &path_name, &statuses, &boards, &puzzles)) return NULL;

    const Path *path = find_path(path_name);
    size_t board_count = (size_t)statuses.len;
    HeldBatch batch = {0};
    PyObject *result = NULL;
    if (!path) {
        refuse("this processor does not run that path");
    } else if (hold_batch(&batch, boards, puzzles, p, board_count)) {
        bool had_memory;
        Py_BEGIN_ALLOW_THREADS
        had_memory = judge_batch(p, path, batch.boards, batch.puzzles, statuses.buf, board_count);
        Py_END_ALLOW_THREADS
        result = none_or_no_memory(had_memory);
    }
    release_batch(&batch);
    PyBuffer_Release(&statuses);
    return result;
}

/* Whether the arrays that `locate` is given are right for that many boards. */
static bool arrays_fit(const Program *p, size_t board_count, PyObject *givens, const Py_buffer *counts,
                       const Py_buffer *conflicts) {
    if (length_of(givens) != p->slot_count) return false;
    if ((size_t)conflicts->len / p->slot_count != board_count) return false;
    if ((size_t)counts->len / sizeof(int32_t) != board_count) return false;
    bool is_aligned = (uintptr_t)counts->buf % sizeof(int32_t) == 0;
    return is_aligned;
}

/* Program.locate: counts the violations of each invalid board, and marks the slots that are in them. */
PyObject *program_locate(PyObject *object, PyObject *arguments) {
    const Program *p = &((ProgramObject *)object)->program;
    Py_buffer statuses;
    PyObject *boards;
    PyObject *puzzles;
    PyObject *givens;
    Py_buffer counts;
    Py_buffer conflicts;
    if (!PyArg_ParseTuple(arguments, "y*OOSw*w*", &statuses, &boards, &puzzles, &givens, &counts,
                          &conflicts)) {
        return NULL;
    }

    size_t board_count = (size_t)statuses.len;
    HeldBatch batch = {0};
    PyObject *result = NULL;
    if (!arrays_fit(p, board_count, givens, &counts, &conflicts)) {
        refuse("an array has the wrong length");
    } else if (hold_batch(&batch, boards, puzzles, p, board_count)) {
        Detail detail = {
            .board_count = board_count,
            .statuses = statuses.buf,
            .givens = data_of(givens),
            .violation_counts = counts.buf,
            .conflicts = conflicts.buf,
        };
        bool had_memory;
        Py_BEGIN_ALLOW_THREADS
        had_memory = locate_batch(p, batch.boards, batch.puzzles, &detail);
        Py_END_ALLOW_THREADS
        result = none_or_no_memory(had_memory);
    }
    release_batch(&batch);
    PyBuffer_Release(&statuses);
    PyBuffer_Release(&counts);
    PyBuffer_Release(&conflicts);
    return result;
}

/* Program.candidates: flags the symbols that each blank of each board may take. */
PyObject *program_candidates(PyObject *object, PyObject *arguments) {
    const Program *p = &((ProgramObject *)object)->program;
    Py_buffer are_read;
    PyObject *boards;
    Py_buffer flags;
    if (!PyArg_ParseTuple(arguments, "w*Ow*", &are_read, &boards, &flags)) return NULL;

    size_t board_count = (size_t)are_read.len;
    HeldSource held = {0};
    PyObject *result = NULL;
    if ((size_t)flags.len / p->slot_count / p->symbol_count != board_count) {
        refuse("an array has the wrong length");
    } else if (hold_source(&held, boards, p, board_count)) {
        bool had_memory;
        Py_BEGIN_ALLOW_THREADS
        had_memory = find_candidates(p, &held.source, board_count, are_read.buf, flags.buf);
        Py_END_ALLOW_THREADS
        result = none_or_no_memory(had_memory);
    }
    release_source(&held);
    PyBuffer_Release(&are_read);
    PyBuffer_Release(&flags);
    return result;
}

/* Program.leave_dashes: makes MALFORMED the empty boards that may be rules of dashes. */
PyObject *program_leave_dashes(PyObject *object, PyObject *arguments) {
    const Program *p = &((ProgramObject *)object)->program;
    Py_buffer statuses;
    PyObject *boards;
    unsigned char zero;
    if (!PyArg_ParseTuple(arguments, "w*Ob", &statuses, &boards, &zero)) return NULL;

    size_t board_count = (size_t)statuses.len;
    HeldSource held = {0};
    PyObject *result = NULL;
    if (hold_source(&held, boards, p, board_count)) {
        Py_BEGIN_ALLOW_THREADS
        leave_dashes(p, &held.source, zero, statuses.buf, board_count);
        Py_END_ALLOW_THREADS
        result = Py_NewRef(Py_None);
    }
    release_source(&held);
    PyBuffer_Release(&statuses);
    return result;
}
