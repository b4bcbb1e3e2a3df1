/* Pruning and proofs for a compiled field: the one interface to this folder. */
#ifndef SDF_PRUNE_PRUNE_H
#define SDF_PRUNE_PRUNE_H

#include "exec/machine.h"
#include "field/workspace.h"

#include <sdf/scene.h>

/* What is known of one program, whose inputs are a point. All threads and frames share it. */
typedef struct analysis prune_program;

/* One thread's use of that in one frame. */
typedef struct surveyor prune_thread;

/* `written` is the program before any pass, and `early` after the early ones. *made stays NULL if
 * it cannot be analysed; otherwise it lies in `keep`, and is fit to free even if this gives up. */
void sdf__analyse_program(prune_program **made, const ir *written, const ir *early,
                          machine_options options, bool may_prune, sdf_arena *keep);
void sdf__free_prune_program(prune_program *program);

/* Whether sdf__run_pruned can be faster than the program's own machine. */
bool sdf__can_prune(const prune_program *program);

/* A whole number of cache lines. */
size_t sdf__prune_thread_size(const prune_program *program);

/* `memories` has the frame's uniforms and textures. `version` counts the changes to those that the
 * program reads by a LOAD. If there is no memory, the frame fails and this returns NULL. */
prune_thread *sdf__begin_pruning(prune_program *program, char *memory, ir_memories memories,
                                 int version, sdf_workspace *workspace);
void sdf__end_pruning(prune_thread *thread);

/* Gives what the call would on `whole`, the program's own machine, and blames a loop there. */
machine_outcome sdf__run_pruned(prune_thread *thread, machine_runner *whole, exec_call *call);

/* The bounds of the first output in each box. It leaves alone those that it cannot find. */
void sdf__bound_boxes(prune_thread *thread, const sdf_bounds *boxes, int count, sdf_vec2 *ranges);

/* Of the first output. `guess` is a box that may hold all of the solid, or NULL. */
sdf_facts sdf__prove_facts(prune_thread *thread, const sdf_scene *scene, const sdf_bounds *guess);

#endif
