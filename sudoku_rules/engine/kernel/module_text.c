/* The Python face of text.h. */
#include "module.h"
#include "text/text.h"

/* One column as bytes. It is freed. */
static PyObject *take_column(Found *found, int column, bool is_whole) {
    PyObject *bytes = is_whole ? PyBytes_FromStringAndSize((const char *)found->columns[column],
                                                           (Py_ssize_t)(found->count * sizeof(int64_t)))
                               : PyErr_NoMemory();
    free(found->columns[column]);
    return bytes;
}

PyObject *module_find_boards(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *block;
    Py_ssize_t cells;
    LineShape shape;
    if (!PyArg_ParseTuple(arguments, "Sniiii", &block, &cells, &shape.delimiter, &shape.fields, &shape.answer,
                          &shape.puzzle))
        return NULL;
    if (cells < 1 || cells > MAX_CELLS) return refuse("no board has that many cells");
    shape.cells = (size_t)cells;
    Found found = {0};
    bool ok;
    Py_BEGIN_ALLOW_THREADS
    ok = find_boards((const uint8_t *)PyBytes_AS_STRING(block), (size_t)PyBytes_GET_SIZE(block), &shape, &found);
    Py_END_ALLOW_THREADS
    return Py_BuildValue("NN", take_column(&found, 0, ok), take_column(&found, 1, ok));
}

static PyObject *match_block(PyObject *block, const Template *template) {
    size_t size = (size_t)PyBytes_GET_SIZE(block), used = 0;
    PyObject *cells = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(size + 2 * template->cells));
    if (!cells) return NULL;
    Found found = {0};
    bool ok;
    Py_BEGIN_ALLOW_THREADS
    ok = match_template((const uint8_t *)PyBytes_AS_STRING(block), size, template, (uint8_t *)PyBytes_AS_STRING(cells),
                        &used, &found);
    Py_END_ALLOW_THREADS
    _PyBytes_Resize(&cells, (Py_ssize_t)used);
    return Py_BuildValue("NNN", cells, take_column(&found, 0, ok), take_column(&found, 1, ok));
}

PyObject *module_match(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *block, *steps, *texts, *words[2];
    Py_ssize_t cells;
    int needs_next;
    if (!PyArg_ParseTuple(arguments, "SnSS(SS)p", &block, &cells, &steps, &texts, &words[0], &words[1], &needs_next))
        return NULL;
    if (cells < 1 || cells > MAX_CELLS) return refuse("no board has that many cells");
    Template *template = calloc(1, sizeof *template);
    if (!template) return PyErr_NoMemory();
    ATTACH(template->steps, steps), ATTACH(template->texts, texts);
    template->cells = (size_t)cells, template->needs_next = needs_next;
    bool ok = prepare_template(template);
    for (int i = 0; i < 2; i++) {
        SECTION(Entry) entries;
        ATTACH(entries, words[i]);
        ok = ok && add_words(&template->vocabularies[i], entries.at, entries.count);
    }
    PyObject *found = ok ? match_block(block, template) : refuse("the template is not sound");
    free(template);
    return found;
}

PyObject *program_leave_dashes(PyObject *object, PyObject *arguments) {
    const Program *p = &((ProgramObject *)object)->program;
    Py_buffer statuses;
    PyObject *boards;
    unsigned char zero;
    if (!PyArg_ParseTuple(arguments, "w*Ob", &statuses, &boards, &zero)) return NULL;
    HeldSource held = {0};
    bool ok = hold(&held, boards, p->symbols, statuses.len);
    if (ok) {
        Py_BEGIN_ALLOW_THREADS
        leave_dashes(p, &held.source, zero, statuses.buf, (size_t)statuses.len);
        Py_END_ALLOW_THREADS
    }
    let_go(&held, 1);
    PyBuffer_Release(&statuses);
    return ok ? Py_NewRef(Py_None) : NULL;
}
