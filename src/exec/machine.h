/* A program that is ready to run, by whichever executor. */
#ifndef SDF_EXEC_MACHINE_H
#define SDF_EXEC_MACHINE_H

#include "exec/interpreter.h"
#include "ir/rewrite.h"

/* What a stretch must cost for a test to pay. Native code loses more to a mispredicted branch, and
 * lanes that each have a row of their own seldom agree. */
enum { INTERPRETER_TEST = 8, NATIVE_TEST = 16, LISTS_TEST = 48 };

typedef struct machine_options {
    sdf_isa isa;
    bool interpret;
    int lanes;              /* each run's count is a multiple of this: 32 or 64 */
    int32_t max_iterations; /* of all loops together, for one lane */
    const ir_library *library;
    int worth_testing; /* in native code */
} machine_options;

typedef struct machine {
    const char *executor;
    sdf_isa isa;
    int32_t max_iterations;
    int lanes; /* in a group */
    int outputs;
    bool has_derivatives;
    const tape_uniform *uniforms;
    const int32_t *pool;
    const tape_loop *loops;
    int uniform_count, pool_count, loop_count;
    int pool_width;
    const uint32_t *tables;
    size_t frame_size;
    interpreter *interpreter; /* or else: */
    void *code;
    size_t code_size;
} machine;

/* All that it holds goes into `keep`, and *m is fit to free even if it gives up. */
void sdf__build_machine(machine *m, ir *p, const machine_options *options, sdf_arena *keep);
void sdf__free_machine(machine *m);

/* A thread's memory for a machine, aligned to EXEC_LINE. */
size_t sdf__machine_memory(const machine *m);

/* Works out, in that memory, all that is the same throughout a frame. */
void sdf__prepare_machine(const machine *m, char *memory, const uint32_t *uniforms,
                          const uint32_t *textures);

typedef enum machine_outcome { MACHINE_DONE, MACHINE_CANCELLED, MACHINE_ENDLESS } machine_outcome;

/* The caller sets the call's inputs, outputs, count, `cancelled` and textures. If a lane takes too
 * many turns, *source becomes that of the loop to blame. */
machine_outcome sdf__run_machine(const machine *m, char *memory, exec_call *call, uint32_t *source);

#endif
