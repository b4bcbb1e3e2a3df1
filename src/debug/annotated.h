/* A program for debugging: IR as the front end made it, with what the source says of it.
 *
 * No pass has run, so its nodes are in the order of the source, dead ones too. Events stand between
 * them. Each holds for some of the lanes that are running the innermost open loop.
 *
 *     replay.c    runs one pixel or point, and tells of its events and where its NaNs came from
 *     work.c      makes a program that adds up each lane's work, to run at full speed */
#ifndef SDF_DEBUG_ANNOTATED_H
#define SDF_DEBUG_ANNOTATED_H

#include "ir/ir.h"

/* A variable that is written, or the part of it that is. */
typedef struct debug_write {
    const char *name;
    ir_value element; /* the index into an array that is too large to show whole; or 0 */
    int count;
    const ir_value *scalars;
    const bool *is_unsigned; /* of each */
} debug_write;

typedef struct debug_event {
    ir_value before; /* the node that follows it */
    ir_value lanes;  /* a truth */
    int place;       /* the front end's number for where it stands in the source */
    int work;        /* the cost of the nodes since the last event, which were made at that place */
    const debug_write *write; /* or NULL */
} debug_event;

typedef struct debug_program {
    const ir *p;
    SDF_LIST(debug_event) events;
} debug_program;

debug_program sdf__keep_debug_program(const debug_program *from, sdf_arena *keep);

/* The place where a node was made. */
int sdf__place_of_node(const debug_program *d, ir_value v);

/* It has the same inputs, and one output. */
ir *sdf__work_program(const debug_program *d, sdf_arena *arena);

#endif
