/* A program that is ready to run, by whichever executor: the one interface to this folder.
 *
 * A machine never changes, so threads share it. Each thread prepares a runner for each frame. */
#ifndef SDF_EXEC_MACHINE_H
#define SDF_EXEC_MACHINE_H

#include "exec/interpreter.h"
#include "ir/rewrite.h"

/* What a guarded block must cost for its test to pay. Native code loses more to a mispredicted
 * branch, and lanes that each have a row of their own seldom agree. */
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
    const char *executor; /* its name; NULL in a machine that was never built */
    sdf_isa isa;
    int32_t max_iterations;
    int lanes; /* in a group */
    int outputs;
    bool has_derivatives;

    /* From the tape: */
    const tape_uniform *uniforms;
    const int32_t *pool;
    const tape_loop *loops;
    int uniform_count, pool_count, loop_count;
    const uint32_t *tables;

    int pool_width; /* how many times the pool repeats each word */
    size_t frame_size;
    interpreter *interpreter; /* or else: */
    void *code;
    size_t code_size;

    /* Passes save iterations, yet whether a lane passes the limit must not depend on them. So for
     * an unoptimised program, this optimised one takes over each group that runs out. */
    struct machine *optimised;
} machine;

/* All that it holds goes into `keep`, and *m is fit to free even if it gives up. */
void sdf__build_machine(machine *m, ir *p, const machine_options *options, sdf_arena *keep);
void sdf__free_machine(machine *m);

/* One thread's use of a machine in one frame. */
typedef struct machine_runner {
    const machine *machine;
    char *memory;
    ir_memories memories; /* the caller sets IR_LISTS, if the program reads it */
    sdf_cancel_token cancel;
    uint32_t endless_loop; /* after MACHINE_ENDLESS: the source of the loop to blame */
} machine_runner;

/* The bytes of a runner's memory, which must be aligned to EXEC_LINE, as this size is. */
size_t sdf__machine_memory(const machine *m);

/* Works out, in that memory, all that is the same throughout a frame. Of `memories` it takes the
 * uniforms and the textures, which must outlast the runner. */
machine_runner sdf__prepare_machine(const machine *m, char *memory, ir_memories memories,
                                    sdf_cancel_token cancel);

typedef enum machine_outcome { MACHINE_DONE, MACHINE_CANCELLED, MACHINE_ENDLESS } machine_outcome;

machine_outcome sdf__run_machine(machine_runner *runner, exec_call *call);

#endif
