/* The Python type around the solver. _engine.pyi describes it. */
#include "reader.h"

static const int64_t MAX_VALUE = 1 << 30;

typedef struct {
    PyObject_HEAD
    Solver solver;
    bool unusable; /* While another thread searches, or for good once memory ran out. */
} Engine;

/* Starts every method that may allocate. */
#define ENTER(engine)                            \
    if ((engine)->unusable) return refuse_use(); \
    if (setjmp((engine)->solver.arena.out_of_memory)) return out_of_memory(engine)

static PyObject *refuse_use(void) {
    return PyErr_Format(PyExc_RuntimeError, "the engine is busy or broken");
}

static PyObject *out_of_memory(Engine *engine) {
    engine->unusable = true;
    return PyErr_NoMemory();
}

static bool read_domains(Solver *s, PyObject *domains) {
    int64_t *values = NULL;
    int count = (int)PyTuple_GET_SIZE(domains);
    RESERVE(&s->arena, s->variables, count);
    for (int x = 0; x < count; x++) {
        PyObject *domain = PyTuple_GET_ITEM(domains, x);
        Py_ssize_t length = PyTuple_Check(domain) ? PyTuple_GET_SIZE(domain) : 0;
        if (!length || length > MAX_DOMAIN) return false;
        int size = (int)length;
        if (!x || domain != PyTuple_GET_ITEM(domains, x - 1)) {
            values = NEW(&s->arena, int64_t, size);
            if (!read_numbers(domain, MAX_VALUE, values)) return false;
            for (int index = 1; index < size; index++)
                if (values[index - 1] >= values[index]) return false;
        }
        add_variable(s, values, size);
    }
    return true;
}

static bool read_outputs(Solver *s, PyObject *outputs) {
    int count = (int)PyTuple_GET_SIZE(outputs);
    int64_t *variables = NEW(&s->arena, int64_t, count);
    bool *listed = NEW(&s->arena, bool, s->variables.size);
    if (!read_numbers(outputs, s->variables.size - 1, variables)) return false;
    for (int i = 0; i < count; i++) {
        int x = (int)variables[i];
        if (x < 0) return false;
        if (!listed[x]) PUSH(&s->arena, s->outputs, x);
        listed[x] = true;
    }
    return true;
}

static PyObject *start(Engine *engine, PyObject *domains, PyObject *outputs) {
    ENTER(engine);
    if (read_domains(&engine->solver, domains) && read_outputs(&engine->solver, outputs))
        return Py_NewRef(engine);
    return PyErr_Format(PyExc_ValueError, "a domain must have 1 to %d rising values", MAX_DOMAIN);
}

static PyObject *engine_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    PyObject *domains, *outputs;
    (void)keywords;
    if (!PyArg_ParseTuple(arguments, "O!O!", &PyTuple_Type, &domains, &PyTuple_Type, &outputs))
        return NULL;
    PyObject *engine = type->tp_alloc(type, 0);
    PyObject *started = engine ? start((Engine *)engine, domains, outputs) : NULL;
    Py_XDECREF(engine);
    return started;
}

static void engine_free(PyObject *engine) {
    arena_free(&((Engine *)engine)->solver.arena);
    Py_TYPE(engine)->tp_free(engine);
}

static PyObject *add_into(Engine *engine, PyObject *constraints, PyObject *poll,
                          PyObject *refused) {
    ENTER(engine);
    return_to_root(&engine->solver);
    if (!read_constraints(&engine->solver, constraints, poll, refused)) return NULL;
    return Py_NewRef(refused);
}

static PyObject *engine_add(PyObject *self, PyObject *arguments) {
    PyObject *constraints, *poll = NULL;
    if (!PyArg_ParseTuple(arguments, "O!|O", &PyTuple_Type, &constraints, &poll)) return NULL;
    PyObject *refused = PyList_New(0);
    PyObject *result = refused ? add_into((Engine *)self, constraints, poll, refused) : NULL;
    Py_XDECREF(refused);
    return result;
}

static bool read_clause(Solver *s, PyObject *clause) {
    if (!PyTuple_Check(clause)) return false;
    int size = (int)PyTuple_GET_SIZE(clause);
    RESERVE(&s->arena, s->scratch_numbers, size);
    RESERVE(&s->arena, s->scratch, size);
    if (!read_numbers(clause, MAX_VALUE / 4, s->scratch_numbers.items)) return false;
    for (int i = 0; i < size; i++) {
        int number = (int)s->scratch_numbers.items[i], boolean = abs(number) - 1;
        if (!number) return false;
        if (boolean >= s->booleans.size) new_booleans(s, boolean + 1 - s->booleans.size);
        s->scratch.items[i] = 2 * boolean + (number < 0);
    }
    add_clause(s, s->scratch.items, size);
    return true;
}

static PyObject *engine_add_clauses(PyObject *self, PyObject *clauses) {
    Engine *engine = (Engine *)self;
    ENTER(engine);
    if (engine->solver.started || !PyList_Check(clauses))
        return PyErr_Format(PyExc_ValueError, "expected a list, before the first search");
    build(&engine->solver);
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(clauses); i++)
        if (!read_clause(&engine->solver, PyList_GET_ITEM(clauses, i)))
            return PyErr_Format(PyExc_ValueError, "a clause must be a tuple of literals");
    Py_RETURN_NONE;
}

static PyObject *assignment_of(const Solver *s) {
    PyObject *assignment = PyTuple_New(s->variables.size);
    for (int x = 0; assignment && x < s->variables.size; x++) {
        PyObject *value =
            PyLong_FromLongLong(s->variables.items[x].values[lowest(domain_of(s, x))]);
        if (value) PyTuple_SET_ITEM(assignment, x, value);
        else Py_CLEAR(assignment);
    }
    return assignment;
}

/* Runs without the interpreter's lock, so it touches no Python object. */
static bool search_within_memory(Solver *s, int64_t work, Outcome *outcome) {
    if (setjmp(s->arena.out_of_memory)) return false;
    *outcome = search(s, work);
    return true;
}

static PyObject *engine_search(PyObject *self, PyObject *argument) {
    Engine *engine = (Engine *)self;
    int work = 0;
    if (!PyArg_Parse(argument, "i", &work)) return NULL;
    if (engine->unusable) return refuse_use();
    Outcome outcome = PAUSED;
    engine->unusable = true;
    PyThreadState *thread = PyEval_SaveThread();
    bool completed = search_within_memory(&engine->solver, work, &outcome);
    PyEval_RestoreThread(thread);
    if (!completed) return out_of_memory(engine);
    engine->unusable = false;
    if (outcome == FOUND) return assignment_of(&engine->solver);
    return Py_NewRef(outcome == PAUSED ? Py_None : Py_False);
}

static PyObject *engine_counts(PyObject *self, PyObject *unused) {
    Counts counts = ((Engine *)self)->solver.counts;
    (void)unused;
    return Py_BuildValue("{sLsLsLsL}", "conflicts", (long long)counts.conflicts, "decisions",
                         (long long)counts.decisions, "propagations",
                         (long long)counts.propagations, "restarts", (long long)counts.restarts);
}

static PyMethodDef methods[] = {
    {"add", engine_add, METH_VARARGS, NULL},
    {"add_clauses", engine_add_clauses, METH_O, NULL},
    {"search", engine_search, METH_O, NULL},
    {"counts", engine_counts, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyTypeObject engine_type = {
    .ob_base = PyVarObject_HEAD_INIT(NULL, 0) /* The macro ends in a comma. */
                   .tp_name = "kenmodel.backends.native._engine.Engine",
    .tp_basicsize = sizeof(Engine),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = engine_new,
    .tp_dealloc = engine_free,
    .tp_methods = methods,
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_engine", .m_size = -1};

PyMODINIT_FUNC PyInit__engine(void) {
    PyObject *module = init_reader() ? PyModule_Create(&definition) : NULL;
    if (module && (PyModule_AddType(module, &engine_type) ||
                   PyModule_AddIntConstant(module, "MAX_DOMAIN", MAX_DOMAIN)))
        Py_CLEAR(module);
    return module;
}
