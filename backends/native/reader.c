/* Every `read_` function returns false for a constraint that it cannot take, and then has added
 * nothing. Python rewrites those, so only the plain and common forms are needed here. */
#include "reader.h"

#include "tabulate.h"

#define LENGTH PyTuple_GET_SIZE
#define ITEM PyTuple_GET_ITEM

/* With values below 2^30, no sum or quotient of these overflows. */
static const int64_t MAX_COEFFICIENT = 1 << 15, MAX_WEIGHT = (int64_t)1 << 45;
static const int64_t MAX_FACTOR = (int64_t)1 << 32, MAX_TARGET = (int64_t)1 << 61;
enum { MAX_TERMS = 1 << 15 };
enum { CONSTRAINTS_PER_POLL = 8 }; /* Tabulating one can take 10 ms. */

enum { ALL_DIFFERENT, LINEAR, WEIGHTED_SUM, PRODUCT_KIND, TABLE, ANY_OF, KIND_COUNT };
static const char *const KIND_NAMES[] = {"AllDifferent", "Linear", "WeightedSum",
                                         "Product",      "Table",  "AnyOf"};
enum {
    VARIABLES,
    COEFFICIENTS,
    WEIGHTS,
    RELATION,
    CONSTANT,
    NUMERATORS,
    DENOMINATORS,
    TARGET,
    ROWS,
    PARTS,
    FIELD_COUNT
};
static const char *const FIELD_NAMES[] = {"variables", "coefficients", "weights",      "relation",
                                          "constant",  "numerators",   "denominators", "target",
                                          "rows",      "parts"};
static PyObject *kinds[KIND_COUNT], *fields[FIELD_COUNT];

bool init_reader(void) {
    PyObject *module = PyImport_ImportModule("kenmodel.model");
    bool found = module != NULL;
    for (int i = 0; found && i < KIND_COUNT; i++)
        found = (kinds[i] = PyObject_GetAttrString(module, KIND_NAMES[i])) != NULL;
    for (int i = 0; found && i < FIELD_COUNT; i++)
        found = (fields[i] = PyUnicode_InternFromString(FIELD_NAMES[i])) != NULL;
    Py_XDECREF(module);
    return found;
}

static bool is_kind(PyObject *constraint, int kind) {
    return (PyObject *)Py_TYPE(constraint) == kinds[kind];
}

/* Borrowed: the kinds keep their fields in slots, so the constraint holds a reference. */
static PyObject *field(PyObject *constraint, int name) {
    PyObject *value = PyObject_GetAttr(constraint, fields[name]);
    if (!value) {
        PyErr_Clear();
        return Py_None;
    }
    Py_DECREF(value);
    return value;
}

static Py_ssize_t length_of(PyObject *tuple) { return PyTuple_Check(tuple) ? LENGTH(tuple) : -1; }

static bool read_number(PyObject *object, int64_t limit, int64_t *number) {
    int overflow;
    if (!PyLong_Check(object)) return false;
    *number = PyLong_AsLongLongAndOverflow(object, &overflow);
    return !overflow && -limit <= *number && *number <= limit;
}

bool read_numbers(PyObject *tuple, int64_t limit, int64_t *numbers) {
    for (Py_ssize_t i = 0; i < length_of(tuple); i++)
        if (!read_number(ITEM(tuple, i), limit, &numbers[i])) return false;
    return PyTuple_Check(tuple);
}

/* Append a tuple of variables to a list of at most `room`. They must all be distinct. */
static bool read_variables(const Solver *s, PyObject *tuple, int *variables, int *count, int room) {
    if (length_of(tuple) < 0 || *count + LENGTH(tuple) > room) return false;
    for (Py_ssize_t i = 0; i < LENGTH(tuple); i++) {
        int64_t variable;
        if (!read_number(ITEM(tuple, i), s->variables.size - 1, &variable) || variable < 0)
            return false;
        for (int earlier = 0; earlier < *count; earlier++)
            if (variables[earlier] == variable) return false;
        variables[(*count)++] = (int)variable;
    }
    return true;
}

static bool read_comparison(PyObject *sum, Relation *relation, int64_t *constant) {
    PyObject *text = field(sum, RELATION);
    if (!PyUnicode_Check(text) || !PyUnicode_GET_LENGTH(text)) return false;
    Py_UCS4 first = PyUnicode_READ_CHAR(text, 0);
    *relation = first == '=' ? EQUAL : first == '<' ? AT_MOST : UNEQUAL;
    return read_number(field(sum, CONSTANT), MAX_TARGET, constant);
}

static bool read_line(Solver *s, PyObject *constraint) {
    int variables[WORD_BITS], size = 0;
    if (!read_variables(s, field(constraint, VARIABLES), variables, &size, WORD_BITS)) return false;
    add_line(s, variables, size);
    return true;
}

/* The first option names the formula's variables. The others must have the same, in any order. */
static bool place_columns(Formula *formula, Option *option, const int *variables, int count) {
    if (!formula->option_count) {
        formula->arity = count;
        memcpy(formula->variables, variables, sizeof(int) * (size_t)count);
    }
    for (int i = 0; i < count; i++) {
        int column = 0;
        while (column < formula->arity && formula->variables[column] != variables[i]) column++;
        if (column == formula->arity) return false;
        option->columns[i] = column;
    }
    return count && count == formula->arity;
}

static bool read_option(const Solver *s, PyObject *constraint, Formula *formula) {
    Option *option = &formula->options[formula->option_count];
    int variables[MAX_ARITY], count = 0;
    if (is_kind(constraint, LINEAR)) {
        PyObject *coefficients = field(constraint, COEFFICIENTS);
        option->arithmetic = SUM;
        if (!read_variables(s, field(constraint, VARIABLES), variables, &count, MAX_ARITY) ||
            length_of(coefficients) != count ||
            !read_numbers(coefficients, MAX_COEFFICIENT, option->coefficients) ||
            !read_comparison(constraint, &option->relation, &option->target))
            return false;
    } else if (is_kind(constraint, PRODUCT_KIND)) {
        if (!read_variables(s, field(constraint, NUMERATORS), variables, &count, MAX_ARITY))
            return false;
        int numerators = count;
        if (!read_variables(s, field(constraint, DENOMINATORS), variables, &count, MAX_ARITY) ||
            !read_number(field(constraint, TARGET), MAX_TARGET, &option->target) ||
            !option->target || (count > numerators && numerators != 1))
            return false;
        option->arithmetic = count > numerators ? QUOTIENT : PRODUCT;
    }
    if (!place_columns(formula, option, variables, count)) return false;
    formula->option_count++;
    return true;
}

static bool read_formula(Solver *s, PyObject *constraint) {
    Formula formula;
    formula.option_count = 0;
    if (!is_kind(constraint, ANY_OF))
        return read_option(s, constraint, &formula) && tabulate(s, &formula);
    PyObject *parts = field(constraint, PARTS);
    if (length_of(parts) < 1 || LENGTH(parts) > MAX_OPTIONS) return false;
    for (Py_ssize_t i = 0; i < LENGTH(parts); i++)
        if (!read_option(s, ITEM(parts, i), &formula)) return false;
    return tabulate(s, &formula);
}

static bool read_table(Solver *s, PyObject *constraint) {
    int variables[MAX_ARITY], arity = 0;
    PyObject *rows = field(constraint, ROWS);
    if (!read_variables(s, field(constraint, VARIABLES), variables, &arity, MAX_ARITY) || !arity ||
        length_of(rows) < 0)
        return false;
    s->scratch_rows.size = 0;
    for (Py_ssize_t r = 0; r < LENGTH(rows); r++) {
        int64_t values[MAX_ARITY];
        if (length_of(ITEM(rows, r)) != arity || !read_numbers(ITEM(rows, r), MAX_TARGET, values))
            return false;
        int start = s->scratch_rows.size;
        for (int column = 0; column < arity; column++) {
            int index = index_of(s, variables[column], values[column]);
            if (index != NONE) PUSH(&s->arena, s->scratch_rows, (unsigned char)index);
        }
        if (s->scratch_rows.size < start + arity) s->scratch_rows.size = start;
    }
    list_table(s, variables, arity, s->scratch_rows.items, s->scratch_rows.size / arity);
    return true;
}

/* The weight of each value: from a coefficient, or from a tuple of (value, weight) pairs. */
static bool read_weights(const Solver *s, PyObject *term, int x, int64_t *weights) {
    const Variable *variable = &s->variables.items[x];
    int64_t coefficient = 0, pair[2];
    if (!PyTuple_Check(term) && !read_number(term, MAX_FACTOR, &coefficient)) return false;
    for (int index = 0; index < MAX_DOMAIN; index++) {
        weights[index] = index < variable->size ? coefficient * variable->values[index] : 0;
        if (weights[index] < -MAX_WEIGHT || weights[index] > MAX_WEIGHT) return false;
    }
    for (Py_ssize_t i = 0; i < length_of(term); i++) {
        if (length_of(ITEM(term, i)) != 2 || !read_numbers(ITEM(term, i), MAX_WEIGHT, pair))
            return false;
        int index = index_of(s, x, pair[0]);
        if (index != NONE) weights[index] = pair[1];
    }
    return true;
}

static bool read_sum(Solver *s, PyObject *constraint, int terms_field) {
    PyObject *terms = field(constraint, terms_field);
    Relation relation;
    int64_t constant;
    if (length_of(terms) < 1 || LENGTH(terms) > MAX_TERMS ||
        !read_comparison(constraint, &relation, &constant) || relation == UNEQUAL)
        return false;
    int size = (int)LENGTH(terms), count = 0, *variables = NEW(&s->arena, int, size);
    if (!read_variables(s, field(constraint, VARIABLES), variables, &count, size) || count != size)
        return false;
    RESERVE(&s->arena, s->scratch_numbers, size * MAX_DOMAIN);
    int64_t *weights = s->scratch_numbers.items;
    for (int i = 0; i < size; i++)
        if (!read_weights(s, ITEM(terms, i), variables[i], weights + i * MAX_DOMAIN)) return false;
    build(s);
    add_sum(s, variables, size, weights, constant);
    if (relation == EQUAL) {
        for (int i = 0; i < size * MAX_DOMAIN; i++) weights[i] = -weights[i];
        add_sum(s, variables, size, weights, -constant);
    }
    return true;
}

static bool read_constraint(Solver *s, PyObject *constraint) {
    if (is_kind(constraint, ALL_DIFFERENT)) return read_line(s, constraint);
    if (is_kind(constraint, TABLE)) return read_table(s, constraint);
    if (is_kind(constraint, WEIGHTED_SUM)) return read_sum(s, constraint, WEIGHTS);
    return read_formula(s, constraint) ||
           (is_kind(constraint, LINEAR) && read_sum(s, constraint, COEFFICIENTS));
}

/* Lines and fixed values shrink the tables, so they are read first. */
static bool comes_first(PyObject *constraint) {
    return is_kind(constraint, ALL_DIFFERENT) ||
           (is_kind(constraint, LINEAR) && length_of(field(constraint, VARIABLES)) == 1);
}

static bool call(PyObject *function) {
    PyObject *result = PyObject_CallNoArgs(function);
    Py_XDECREF(result);
    return result != NULL;
}

bool read_constraints(Solver *s, PyObject *constraints, PyObject *poll, PyObject *refused) {
    int read = 0;
    for (int first = 1; first >= 0; first--) {
        for (Py_ssize_t i = 0; i < LENGTH(constraints); i++) {
            PyObject *constraint = ITEM(constraints, i);
            if (comes_first(constraint) != first || s->refuted) continue;
            if (!first && poll && ++read % CONSTRAINTS_PER_POLL == 0 && !call(poll)) return false;
            if (!read_constraint(s, constraint) && PyList_Append(refused, constraint)) return false;
        }
        if (first && s->built) settle(s);
        else if (first) narrow(s);
    }
    return true;
}
