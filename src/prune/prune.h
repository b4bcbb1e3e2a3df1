/* Pruning and proofs for a compiled field: the one interface to this folder.
 *
 * A scene of many shapes is a loop that joins each to the distance so far. At any one place only a
 * few of them can matter. Pruning proves which, for boxes of space, and runs the loop over those
 * alone. No bit of any result changes.
 *
 * An example, with three balls of radius 1 on a line:
 *
 *     float d = 1e9;
 *     for (int i = 0; i < 3; i++) d = min(d, abs(p.x - centre(i)) - 1.0);     centres 0, 10, 20
 *
 * The loop is a reduction, d is its accumulator, and what an iteration computes without the point
 * is its row: here just the centre. In the box where p.x is from 9 to 11, intervals give
 *
 *     row   its shape   d after it   going forwards         going backwards
 *      0     8 to 10     8 to 10     may change d           culled: row 1 replaces any d above 0
 *      1    -1 to  0    -1 to  0     may change d           stays
 *      2     8 to 10    -1 to  0     culled: d is smaller
 *
 * So the box's list is just row 1. The loop is compiled a second time, to run over a list of rows
 * that each lane has to itself; pruning makes shorter lists, and never new code. The lists hang in
 * a tree of space, which grows where rays spend their time, and lasts until a uniform changes.
 *
 * A smooth join is harder than min, since intervals forget that its terms are related and grow
 * wider with every row. So each join is first summed up by a blend bound: "a union, which blends
 * only within k". Culling reasons from that.
 *
 * The files, in reading order:
 *
 *   Loops, rows and lists
 *     analysis/reductions.h   finds the loops, and defines accumulator, row and column
 *     analysis/flatten.h      makes a nest of loops into one of those
 *     analysis/intervals.h    bounds a program over 64 boxes at once, by rules.h and interval.h
 *     rows.h                  makes the rows, and defines lists of them
 *     over_lists.h            the program that runs over lists
 *     iterations.h            keeps pruning from hiding a point that passes max_iterations
 *   Which rows a box needs; all in one thread's context.h
 *     plans.h                 the rules that one kind of row takes
 *     blend_bounds.h          what a join does to the distance; with roles.h
 *     cull.h                  goes through a list, with forward.h and then backward.h
 *   What threads share; see state.h
 *     region_cache.h          the rows and the tree, for one set of uniforms
 *     regions.h               the tree, and when it grows
 *     lookup.c                takes a batch of points down the tree, and runs it
 *     facts.c                 a bounding box and a slope for the tracer, from the same intervals
 *                             and analysis/slopes.h
 *
 * See Keeter, "Massively Parallel Rendering of Complex Closed-Form Implicit Surfaces", 2020, and
 * Barbier and others, "Lipschitz Pruning", 2025. */
#ifndef SDF_PRUNE_PRUNE_H
#define SDF_PRUNE_PRUNE_H

#include "exec/machine.h"
#include "field/workspace.h"

#include <sdf/scene.h>

/* What is known of one program, whose inputs are a point. All threads and frames share it. */
typedef struct prune_program prune_program;

/* One thread's use of that in one frame. */
typedef struct prune_thread prune_thread;

/* `written` is the program before any pass, and `early` after the early ones. No output may be -0.
 * *made stays NULL if it cannot be analysed; otherwise it lies in `keep`, and is fit to free even
 * if this gives up. */
void sdf__analyse_program(prune_program **made, const ir *written, const ir *early,
                          machine_options options, bool may_prune, sdf_arena *keep);
void sdf__free_prune_program(prune_program *program);

/* Whether sdf__run_pruned can be faster than the program's own machine. */
bool sdf__can_prune(const prune_program *program);

/* A whole number of cache lines. */
size_t sdf__prune_thread_size(const prune_program *program);

/* `memories` has the frame's uniforms and textures. `version` must change whenever a word does that
 * the program may read from them by a LOAD. Returns NULL if the frame has stopped, as it does if
 * there is no memory. */
prune_thread *sdf__begin_pruning(prune_program *program, char *memory, ir_memories memories,
                                 int version, sdf_workspace *workspace);
void sdf__end_pruning(prune_thread *thread);

/* Gives what the call would on `whole`, the program's own machine, and blames a loop there. */
machine_outcome sdf__run_pruned(prune_thread *thread, machine_runner *whole, exec_call *call);

/* The work of those calls so far, for tests to hold pruning to: at most how many rows they have
 * run, summed over the groups of SDF_LANES points. */
uint64_t sdf__rows_run(const prune_thread *thread);

/* The bounds of the first output in each box. It leaves alone those that it cannot find. */
void sdf__bound_boxes(prune_thread *thread, const sdf_bounds *boxes, int count, sdf_vec2 *ranges);

/* Of the first output. `guess` is a box that may hold all of the solid, or NULL. */
sdf_facts sdf__prove_facts(prune_thread *thread, const sdf_scene *scene, const sdf_bounds *guess);

#endif
