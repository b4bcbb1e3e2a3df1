/* The first half of a blend bound's proof: that only the gap between a and b matters.
 *
 * Imagine the same amount added to a and to b. Each node of the join is given a role, by how it
 * would respond. A level moves by that amount too, and the gap and the attributes do not move. In
 *
 *     h = max(k - abs(a - b), 0) / k;        result = min(a, b) - h * h * k / 4;
 *
 * a - b and all of h are gaps, min(a, b) is a level between a and b, and the result is a level with
 * an offset. If every node has a role and the result is a level, then the join at (a, b) is b plus
 * the join at (a - b, 0). The roles allow only forms in which that holds for floats too: exactly
 * for gaps and attributes, and within a few roundings for the result. */
#ifndef SDF_PRUNE_ROLES_H
#define SDF_PRUNE_ROLES_H

#include "prune/plans.h"

typedef enum blend_role_kind {
    BLEND_UNFIT, /* none of these, so there is no bound */

    /* The levels: */
    BLEND_OPERAND, /* a or b itself */
    BLEND_BETWEEN, /* a min, a max, a select or a mix of those */
    BLEND_OFFSET,  /* either of those plus a gap; that rounds, so it is allowed only once */

    BLEND_GAP,      /* a function of a - b and of the row's numbers */
    BLEND_ATTRIBUTE /* anything else that varies, and what gaps pick or mix from such */
} blend_role_kind;

typedef struct blend_role {
    uint8_t kind;    /* a blend_role_kind */
    bool is_negated; /* it is a level that moves the other way */
} blend_role;

static inline bool blend_is_level(blend_role role) {
    return role.kind == BLEND_OPERAND || role.kind == BLEND_BETWEEN || role.kind == BLEND_OFFSET;
}

/* Finds a and b, notes them in the plan's blend bound and its uses, and gives each node of the join
 * its role. Returns whether the distance comes out as a level, and all else that the row writes as
 * an attribute. */
bool sdf__assign_roles(const prune_context *c, row_plan *plan);

/* After that: of a node of the join, or an operand of one. */
blend_role sdf__role_of(const prune_context *c, const row_plan *plan, ir_value v);

#endif
