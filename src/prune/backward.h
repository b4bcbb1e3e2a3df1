/* Culling's backward pass: drops the rows whose work later rows undo.
 *
 * Going forwards, the first row of a union always changes the distance, however far away it is. It
 * can still go, if a later shape is so much nearer that it wins outright. This is liveness
 * analysis, with one more state between dead and live.
 *
 * Think of two runs at one point: the full run over all rows, and the culled run over those that
 * stay. Between any two rows, each accumulator has a need, which says how far the runs may differ
 * on it there:
 *
 *     dead    in any way, since nothing will read it
 *     exact   not at all
 *     tied    only where a later row is sure to replace it
 *
 * A tied accumulator belongs to a group: one distance, the leader, and the attributes that follow
 * it. The group has a ceiling, at or above which a later shape wins outright. Either the runs agree
 * on all of the group, or the leader is at or above the ceiling in both.
 *
 * The invariant: if the runs meet the needs at some place in the list, they end with equal results.
 * After the last row, the results are exact and the rest are dead. Going back over a row,
 *
 * - It goes if it changes nothing, or writes only what is dead.
 * - It goes if all that it replaces is dead or in the group that its distance leads, and its floor
 *   (forward.h) is at or above that group's ceiling. For then it only moves the leader about above
 *   the ceiling.
 * - Otherwise it stays. What it reads becomes exact, and what it only writes dead. But under a
 *   blend bound, what it replaces becomes a new group, since any distance more than a reach above
 *   its shape is forgotten. So ceilings fall as near shapes are met, and far shapes then go.
 *
 * In the example of prune.h, d is exact after row 2, which changes nothing and goes. Row 1 stays,
 * and ties d with a ceiling just above 0, the high end of its shape. Row 0 has a floor of about 8,
 * the low end of its own, and so it goes. */
#ifndef SDF_PRUNE_BACKWARD_H
#define SDF_PRUNE_BACKWARD_H

#include "prune/forward.h"

typedef enum need_kind {
    NEED_DEAD,
    NEED_EXACT,

    /* The tied ones: */
    NEED_FOLLOWS,
    NEED_LEADS,
    NEED_LEADS_NEGATED /* it is the negated distance that must reach the ceiling */
} need_kind;

/* One accumulator's need in each box. */
typedef struct accumulator_need {
    int32_t kind[IR_BOXES];  /* a need_kind */
    int32_t group[IR_BOXES]; /* if it is tied: a number that only its group has */
    float ceiling[IR_BOXES]; /* if it leads */
} accumulator_need;

/* A run of one reduction's list, by the effects of those rows in it that may change something. */
typedef struct row_run {
    const ir_reduction *reduction;
    const row_effect *effects;
    int count;
    bool ends_list; /* if not, every accumulator is taken to be needed exactly after it */
} row_run;

/* Sets boxes[position] for each of those rows: bit i says that it stays in box i. */
void sdf__cull_backwards(const prune_context *c, row_run run, uint64_t *boxes);

#endif
