/* Checks the invariants that ir.h lists, on the nodes that the outputs need. */
#ifndef SDF_IR_VERIFY_H
#define SDF_IR_VERIFY_H

#include "ir/ir.h"

/* Describes the first fault, or returns NULL if there is none. */
const char *sdf__ir_find_fault(const ir *p);

/* In a checked build, gives up on a program that has a fault. Every pass ends with this. */
static inline void ir_verify(const ir *p) {
    const char *fault = SDF_CHECKED ? sdf__ir_find_fault(p) : NULL;
    if (fault) sdf__give_up(p->arena, SDF_UNSUPPORTED, "libsdf made faulty IR: %s", fault);
}

#endif
