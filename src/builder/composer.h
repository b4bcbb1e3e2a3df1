/* What compose.c and rows.c share while they turn a graph into source. */
#ifndef SDF_BUILDER_COMPOSER_H
#define SDF_BUILDER_COMPOSER_H

#include "analysis/reductions.h"
#include "builder/graph.h"

/* An expression of numbers alone, with up to this many nodes, is written out at each use. */
enum { SMALL = 32 };

/* A node's place in the graph. */
typedef struct standing {
    int uses, depth;
    int size;       /* as such an expression, or more than SMALL */
    int joins;      /* their weight, in what only this node uses */
    int length;     /* of the longest chain of its type there */
    int heaviest;   /* of the arguments that only it uses, or 0 */
    int rows;       /* that a loop for it would have */
    int stacked_at; /* 1 + its place on the stack, from that of the row that reads it; or 0 */
    int seen_in;    /* the last row that worked it out, and in which slot */
    const char *slot_name;
    bool is_variable;
} standing;

/* In text that is not yet filled in, # stands for each of these in turn. */
typedef struct number {
    float value;
    int parameter, component; /* its node, or 0 */
} number;

typedef struct row {
    int node, place;
} row;

typedef struct composer {
    const graph *g;
    sdf_arena *arena;
    standing *standings;
    composition out;
    SDF_LIST(number) numbers;
    sdf_text scratch;
    int fewest_joins; /* that get rows of their own, beside the heaviest argument */
    int rows_laid;    /* in all loops */
} composer;

static inline void clear_scratch(composer *c) {
    c->scratch.count = 0;
    sdf__append(&c->scratch, "", 0);
}

static inline int argument_of(const composer *c, int v, int i) {
    return c->g->arguments.at[c->g->nodes.at[v].first + i];
}
static inline int count_arguments(const composer *c, int v) {
    return c->g->nodes.at[v].form ? c->g->nodes.at[v].count : 0;
}
static inline bool needs_variable(const composer *c, int v) {
    return c->standings[v].size > SMALL && count_arguments(c, v);
}
static inline const char *type_name(const composer *c, int v) {
    return sdf__type_name(c->arena, c->g->nodes.at[v].type, GLSL);
}

/* Whether a loop of so many rows should read the node from a variable, not work it out in a row. */
bool sdf__stays_outside(const composer *c, int v, int rows);

/* Each adds to the composer's numbers. The first takes the text of any argument from `names`. */
void sdf__write_form(composer *c, sdf_text *out, int v, const char *const *names);
void sdf__write_use(composer *c, sdf_text *out, int v);

/* The numbers start at `first`. One comes from the row if it has a column of 0 or more. `columns`
 * may be NULL. */
void sdf__fill_in(composer *c, sdf_text *out, const char *text, int first, const int *columns);

/* The node's form or else its use, filled in. */
void sdf__write_value(composer *c, sdf_text *out, int v, bool defines);

/* Puts a number in the table. */
void sdf__place_number(composer *c, number n, int at);

/* rows.c: a block that sets the last row's variable. */
void sdf__write_loop(composer *c, sdf_text *out, const row *rows, int count);

#endif
