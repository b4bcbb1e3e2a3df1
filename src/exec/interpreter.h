/* The portable executor: each instruction is a vectorised loop over a group of lanes. */
#ifndef SDF_EXEC_INTERPRETER_H
#define SDF_EXEC_INTERPRETER_H

#include "base/cpu.h"
#include "exec/call.h"
#include "exec/tape.h"

enum { INTERPRETER_LANES = 64 };

typedef struct interpreter interpreter;

/* `keep` holds the result. */
interpreter *sdf__make_interpreter(const tape *t, sdf_arena *keep);

/* The batch is a pointer to the call, and the interpreter the data. */
extern const sdf_kernels sdf__interpret;

#endif
