/* The module _kernel, and how its Program is made. The other module_*.c files have the methods. */
#include "module.h"

enum { MAX_SIDE = 255 }; /* the most rows, and the most columns */

/* The bytes objects that tables.py lays out, in the order in which they are passed. */
typedef struct {
    PyObject *allowed, *distinct, *pairs, *sums, *automata, *connected;
    PyObject *references, *weights, *lookups, *transitions, *heights, *blames;
} Sections;

/* The arguments of Program(...). The objects are borrowed. */
typedef struct {
    Py_ssize_t slot_count;
    Py_ssize_t symbol_count;
    Py_ssize_t row_count;
    Py_ssize_t column_count;
    const char *character_table;
    Py_ssize_t character_table_size;
    const char *number_table;
    Py_ssize_t number_table_size;
    PyObject *words;
    Sections sections;
} Recipe;

static bool parse_recipe(PyObject *arguments, Recipe *recipe) {
    Sections *sections = &recipe->sections;
    return PyArg_ParseTuple(
        arguments, "nnnn" "y#" "y#" "O!" "SSSSSS" "SSSSSS",
        &recipe->slot_count, &recipe->symbol_count, &recipe->row_count, &recipe->column_count,
        &recipe->character_table, &recipe->character_table_size,
        &recipe->number_table, &recipe->number_table_size,
        &PyDict_Type, &recipe->words,
        &sections->allowed, &sections->distinct, &sections->pairs,
        &sections->sums, &sections->automata, &sections->connected,
        &sections->references, &sections->weights, &sections->lookups,
        &sections->transitions, &sections->heights, &sections->blames);
}

static bool spelling_fits(const Recipe *recipe) {
    if (recipe->character_table_size != BYTE_VALUES || recipe->number_table_size != BYTE_VALUES) return false;
    if (recipe->row_count < 0 || recipe->row_count > MAX_SIDE) return false;
    if (recipe->column_count < 0 || recipe->column_count > MAX_SIDE) return false;
    return recipe->row_count == 0 || recipe->row_count * recipe->column_count == recipe->slot_count;
}

static void attach_sections(Program *p, const Sections *sections) {
    ATTACH(p->allowed, sections->allowed);
    ATTACH(p->distinct, sections->distinct);
    ATTACH(p->pairs, sections->pairs);
    ATTACH(p->sums, sections->sums);
    ATTACH(p->automata, sections->automata);
    ATTACH(p->connected, sections->connected);
    ATTACH(p->references, sections->references);
    ATTACH(p->weights, sections->weights);
    ATTACH(p->lookups, sections->lookups);
    ATTACH(p->transitions, sections->transitions);
    ATTACH(p->heights, sections->heights);
    ATTACH(p->blames, sections->blames);
}

static void set_spelling(Spelling *spelling, const Recipe *recipe) {
    size_t symbol_count = (size_t)recipe->symbol_count;
    spelling->slot_count = (size_t)recipe->slot_count;
    spelling->symbol_count = symbol_count;
    spelling->row_count = (size_t)recipe->row_count;
    spelling->column_count = (size_t)recipe->column_count;
    spelling->words = recipe->words;
    copy_code_table((const uint8_t *)recipe->character_table, symbol_count, spelling->character_codes);
    copy_code_table((const uint8_t *)recipe->number_table, symbol_count, spelling->number_codes);
    find_two_spellings(spelling);
}

/* Fills in an object that starts as all 0. Whatever this returns, program_dealloc can release it. */
static Preparation prepare_object(ProgramObject *self, const Recipe *recipe) {
    Program *p = &self->program;
    p->slot_count = (size_t)recipe->slot_count;
    p->symbol_count = (size_t)recipe->symbol_count;
    attach_sections(p, &recipe->sections);
    Preparation preparation = prepare_program(p);
    if (preparation != PREPARED) return preparation;

    self->codes = malloc(p->slot_count);
    if (!self->codes || !make_scratch(&self->scratch, p)) return NO_MEMORY;
    set_spelling(&self->spelling, recipe);
    return PREPARED;
}

static PyObject *program_new(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    Recipe recipe;
    if (!parse_recipe(arguments, &recipe)) return NULL;
    if (!spelling_fits(&recipe)) return refuse("the spelling does not fit the board");

    ProgramObject *self = (ProgramObject *)type->tp_alloc(type, 0);
    if (!self) return NULL;
    self->arguments = Py_NewRef(arguments);
    Preparation preparation = prepare_object(self, &recipe);
    if (preparation == PREPARED) return (PyObject *)self;

    Py_DECREF(self);
    if (preparation == BAD_TABLES) return refuse("a table points out of bounds");
    return PyErr_NoMemory();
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

static PyMethodDef program_methods[] = {
    {"status", program_status, METH_O, NULL},
    {"codes", program_codes, METH_O, NULL},
    {"pack", program_pack, METH_O, NULL},
    {"broken", program_broken, METH_O, NULL},
    {"judge", program_judge, METH_VARARGS, NULL},
    {"judge_maps", program_judge_maps, METH_VARARGS, NULL},
    {"locate", program_locate, METH_VARARGS, NULL},
    {"candidates", program_candidates, METH_VARARGS, NULL},
    {"search", program_search, METH_VARARGS, NULL},
    {"repair", program_repair, METH_VARARGS, NULL},
    {"count", program_count, METH_VARARGS, NULL},
    {"leave_dashes", program_leave_dashes, METH_VARARGS, NULL},
    {0},
};

static PyTypeObject ProgramType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "sudoku_rules.engine.kernel._kernel.Program",
    .tp_basicsize = sizeof(ProgramObject),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = program_new,
    .tp_dealloc = program_dealloc,
    .tp_methods = program_methods,
};

static PyMethodDef module_functions[] = {
    {"find_boards", module_find_boards, METH_VARARGS, NULL},
    {"read_marks", module_read_marks, METH_VARARGS, NULL},
    {"match", module_match, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "_kernel",
    .m_size = -1,
    .m_methods = module_functions,
};

/* Returns a tuple of the names of the paths that this processor runs, fastest first. */
static PyObject *supported_paths(void) {
    size_t count = 0;
    while (supported_path_name(count)) count++;
    PyObject *names = PyTuple_New((Py_ssize_t)count);
    if (!names) return NULL;
    for (size_t place = 0; place < count; place++) {
        PyObject *name = PyUnicode_FromString(supported_path_name(place));
        if (!name) {
            Py_DECREF(names);
            return NULL;
        }
        PyTuple_SET_ITEM(names, (Py_ssize_t)place, name);
    }
    return names;
}

static bool fill_module(PyObject *module) {
    if (PyModule_AddType(module, &ProgramType) < 0) return false;
    if (PyModule_AddType(module, &SearchType) < 0) return false;
    PyObject *paths = supported_paths();
    if (!paths) return false;
    bool is_added = PyModule_AddObjectRef(module, "PATHS", paths) == 0;
    Py_DECREF(paths);
    return is_added;
}

PyMODINIT_FUNC PyInit__kernel(void) {
    PyObject *module = PyModule_Create(&definition);
    if (!module) return NULL;
    if (!fill_module(module)) {
        Py_DECREF(module);
        return NULL;
    }
    return module;
}
