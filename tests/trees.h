/* Random scenes, of every kind of node. */
#ifndef TREES_H
#define TREES_H

#include "test.h"

/* A distance to something of about that size, near the origin of p. */
sdf_node random_tree(sdf_builder *b, sdf_node p, float size, int depth);

/* Joins two distances, or if `painted`, two samples. */
sdf_node random_join(sdf_builder *b, sdf_node first, sdf_node second, bool painted, uint32_t kind);

/* The same kinds of node as random_tree gives after this seed, with other numbers. */
void repeat_kinds(uint32_t seed);

#endif
