/* The program with each reduction run over a list of rows, which each lane has to itself.
 *
 *     for (i = 0; i < 1000; i++)            for (item = edge[0]; item < edge[1]; item++)
 *         d = min(d, shape(p, row(i)));         d = min(d, shape(p, the row that item names));
 *
 * Its inputs after the point are the edges of the lane's row_lists (rows.h), whose words are the
 * memory IR_LISTS. A lane that has finished goes on reading while the others run, so there must be
 * a spare item at the last edge, which names some row too. */
#ifndef SDF_PRUNE_OVER_LISTS_H
#define SDF_PRUNE_OVER_LISTS_H

#include "analysis/reductions.h"

enum { PRUNE_FIRST_EDGE_INPUT = 3 };

ir *sdf__ir_over_lists(const ir_reductions *reductions);

#endif
