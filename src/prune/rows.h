/* Rows, and lists of them.
 *
 * A row is the words of a reduction's columns in one iteration. The rows are made by running the
 * loop without the point, one word at a time. They may come from counters, uniforms, tables and
 * textures, so they stand until any of those changes. */
#ifndef SDF_PRUNE_ROWS_H
#define SDF_PRUNE_ROWS_H

#include "prune/context.h"

/* As many as the default of options.max_iterations allows. */
enum { PRUNE_MAX_ROWS = 1 << 20 };

/* One list for each reduction, end to end, with the rows in the order of their iterations. List r
 * is words[edges[r]] up to words[edges[r + 1]]. Each of those is an item: the place in `words`
 * where a row starts.
 *
 * Lists are exact in a box if, at each point there, the program gives the same bits with them as
 * with all its rows. */
typedef struct row_lists {
    const uint32_t *words;
    uint32_t edges[IR_MAX_REDUCTIONS + 1];
} row_lists;

/* Returns how many rows the reduction has, and writes them too if `rows` is not NULL. It stops at
 * one more than `max`; or sooner, with a count that means nothing, if the frame does. */
int sdf__make_rows(const prune_context *c, const ir_reduction *r, int max, uint32_t *rows);

/* Makes it the row at hand: sets the context's words for its columns and its tests. */
void sdf__load_row(const prune_context *c, const ir_reduction *r, const uint32_t *row);

#endif
