/* The module's functions that find boards in a block of text: the Python face of text/text.h. */
#include "module.h"
#include "text/text.h"

static bool check_slot_count(Py_ssize_t slot_count) {
    if (slot_count >= 1 && slot_count <= MAX_SLOTS) return true;
    refuse("no board has that many cells");
    return false;
}

/* Returns the numbers as bytes, and frees them at once, so that few copies are alive together. */
static PyObject *move_to_bytes(Numbers *numbers) {
    size_t size = numbers->count * sizeof *numbers->items;
    PyObject *bytes = PyBytes_FromStringAndSize((const char *)numbers->items, (Py_ssize_t)size);
    free(numbers->items);
    return bytes;
}

/* find_boards: returns where each line's answer starts, and where its puzzle does. */
PyObject *module_find_boards(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *block;
    Py_ssize_t slot_count;
    PlainLine shape;
    if (!PyArg_ParseTuple(arguments, "Sniiii", &block, &slot_count, &shape.delimiter, &shape.field_count,
                          &shape.answer_field, &shape.puzzle_field)) {
        return NULL;
    }
    if (!check_slot_count(slot_count)) return NULL;
    shape.slot_count = (size_t)slot_count;

    Numbers answer_starts = {0};
    Numbers puzzle_starts = {0};
    bool had_memory;
    Py_BEGIN_ALLOW_THREADS
    had_memory = find_boards(data_of(block), length_of(block), &shape, &answer_starts, &puzzle_starts);
    Py_END_ALLOW_THREADS
    if (!had_memory) {
        free(answer_starts.items);
        free(puzzle_starts.items);
        return PyErr_NoMemory();
    }
    /* "N" takes over a reference, and passes on the error of a NULL. */
    return Py_BuildValue("NN", move_to_bytes(&answer_starts), move_to_bytes(&puzzle_starts));
}

/* Returns the three parts of a block's Matches, as bytes. */
static PyObject *match_block(PyObject *block, const Template *template) {
    /* Each slot takes at least a byte of the text, and a record that fails may be written first. */
    size_t room = length_of(block) + BOARD_ROLES * template->slot_count;
    PyObject *boards = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)room);
    if (!boards) return NULL;

    Matches matches = {.boards = (uint8_t *)PyBytes_AS_STRING(boards)};
    bool had_memory;
    Py_BEGIN_ALLOW_THREADS
    had_memory = match_template(data_of(block), length_of(block), template, &matches);
    Py_END_ALLOW_THREADS
    if (!had_memory) {
        Py_DECREF(boards);
        free(matches.starts.items);
        free(matches.line_numbers.items);
        return PyErr_NoMemory();
    }
    _PyBytes_Resize(&boards, (Py_ssize_t)matches.boards_size); /* if this fails, it leaves NULL */
    return Py_BuildValue("NNN", boards, move_to_bytes(&matches.starts), move_to_bytes(&matches.line_numbers));
}

/* Returns false, with no exception set, if the words are not sound. */
static bool fill_vocabulary(Vocabulary *vocabulary, PyObject *words) {
    SECTION(Entry) entries;
    ATTACH(entries, words);
    return add_words(vocabulary, entries.items, entries.count);
}

/* match: returns the packed boards of the records that fit a template, their starts, and their lines. */
PyObject *module_match(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *block;
    Py_ssize_t slot_count;
    PyObject *steps;
    PyObject *texts;
    PyObject *answer_words;
    PyObject *puzzle_words;
    int needs_next;
    if (!PyArg_ParseTuple(arguments, "SnSS(SS)p", &block, &slot_count, &steps, &texts, &answer_words,
                          &puzzle_words, &needs_next)) {
        return NULL;
    }
    if (!check_slot_count(slot_count)) return NULL;

    Template *template = calloc(1, sizeof *template); /* its vocabularies are too large for the stack */
    if (!template) return PyErr_NoMemory();
    ATTACH(template->steps, steps);
    ATTACH(template->texts, texts);
    template->slot_count = (size_t)slot_count;
    template->needs_next = needs_next;
    bool is_sound = prepare_template(template) &&
                    fill_vocabulary(&template->vocabularies[ANSWER], answer_words) &&
                    fill_vocabulary(&template->vocabularies[PUZZLE], puzzle_words);
    PyObject *result = is_sound ? match_block(block, template) : refuse("the template is not sound");
    free(template);
    return result;
}
