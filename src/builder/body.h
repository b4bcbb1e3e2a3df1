/* One loop body that serves every row, and the table that steers it.
 *
 * The rows' expressions are laid over one another. A slot is a position in that overlay, such as
 * "the point of the shape that is joined". It has one case for each thing that any row does there.
 * So the body grows with the sum of the kinds of join, shape and transform, not with their product.
 *
 *     union(r, sphere(p - (1, 2, 3), 0.5))      slot 0:  p - column 0..2
 *     union(r, torus(p - (4, 5, 6), 2, 0.1))    slot 1:  by column 3, sphere(slot 0, 0.5) or
 *                                                                     torus(slot 0, 2, 0.1)
 *                                               slot 2:  union(r, slot 1)
 *
 * The table has a line for each row, with its choices of case, its registers, and the numbers that
 * differ between rows. What is the same in every row stays in the code. */
#ifndef SDF_BUILDER_BODY_H
#define SDF_BUILDER_BODY_H

#include "builder/schedule.h"

enum { GRAPH_NO_COLUMN = -1, GRAPH_COPY = -1, GRAPH_ANY_CASE = -1 };

/* Where a case gets an operand. */
typedef enum graph_origin {
    FROM_SLOT,     /* `id` is an earlier slot */
    FROM_PORT,     /* `id` is a port */
    FROM_OUTSIDE,  /* `id` is a node that is computed before the loop */
    FROM_INTEGER,  /* `id` is the integer, which the optimiser gains by knowing */
    FROM_CONSTANT, /* the words are its scalars */
    FROM_PARAMETER /* the one word is where its scalars start among the uniforms */
} graph_origin;

/* A word is the same in every row that takes the case, or else it has a column. */
typedef struct graph_word {
    uint32_t bits; /* in the first such row */
    bool differs;
    int column;
} graph_word;

typedef struct graph_operand {
    graph_origin origin;
    int id;
    const type *type;
    int only_case; /* of its slot, if that is the same in all these rows; or GRAPH_ANY_CASE */
    int word_count;
    graph_word words[GRAPH_MAX_NUMBERS];
} graph_operand;

typedef struct graph_case {
    int operation; /* or GRAPH_COPY, which gives its one operand */
    int count;
    graph_operand *operands;
} graph_case;

typedef struct graph_slot {
    int id;
    graph_class class;
    SDF_LIST(struct graph_slot *) children; /* by class, and then as arguments come */
    SDF_LIST(graph_case) cases;
    int column; /* that holds the number of the case, if there are several */
    int taken;  /* while rows are merged: the case of the latest to use it */
} graph_slot;

/* A way to read a register. A row reads its lowest register of a class through the port of rank 0,
 * its next through that of rank 1, and so on. */
typedef struct graph_port {
    graph_class class;
    int rank;
    bool reads[GRAPH_MAX_REGISTERS];

    /* On a stack, where a row writes tells where it reads. The port then needs no column. */
    bool follows_destination;
    int source_for[GRAPH_MAX_REGISTERS]; /* each destination; -1 if no row has that one */
    int column;                          /* that holds the register, otherwise */
} graph_port;

typedef struct graph_body {
    graph_slot top;               /* its children give the rows' results, one for each class */
    SDF_LIST(graph_slot *) slots; /* by id */
    SDF_LIST(graph_slot *) order; /* in which to compute them */
    SDF_LIST(graph_port) ports;
    int destination_column; /* if there are several registers */
    int columns, lines;
    uint32_t *table;
} graph_body;

/* For all rows but the first, which reads no register and is computed before the loop. */
graph_body sdf__merge_rows(const graph_cut *cut, const graph_schedule *schedule, sdf_arena *arena);

#endif
