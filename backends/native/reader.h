/* Reads the constraints of a kenmodel.model.Model into a solver. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "solver.h"

INTERNAL bool init_reader(void);

/* A tuple's items as numbers, or false if it is no tuple or one is no int of at most this size. */
INTERNAL bool read_numbers(PyObject *tuple, int64_t limit, int64_t *numbers);

/* Add what the solver can take as it stands, and append the other constraints to `refused`.
 * `poll`, unless NULL, is called now and then. Returns false once an exception is set. */
INTERNAL bool read_constraints(Solver *s, PyObject *constraints, PyObject *poll, PyObject *refused);
