/* Shaders that look at raw bits.
 *
 * Two things about a float depend on how it was computed, and so on the processor and the
 * optimiser: a NaN's sign and payload, and whether a denormal has been flushed yet. Yet shaders
 * pack data into floats, and any bits must survive that. So a shader is lowered with no
 * simplifying, and then made to say what it means: wherever the bits of a computed float can be
 * seen, a NaN is 0x7fc00000 and a denormal is zero. Bits that were given, by a cast or a texel, and
 * were then only moved about, stay as they are. After that it is optimised as any other. */
#ifndef SDF_LANG_RAW_BITS_H
#define SDF_LANG_RAW_BITS_H

#include "ir/ir.h"
#include "lang/source.h"

/* Whether any of them names a cast between a float and its bits. */
bool sdf__names_raw_bits(tokens all);

typedef struct visible_bits {
    bool at_casts, at_outputs;
} visible_bits;

/* Nothing in p may have been simplified. The copy is, unless p is marked as unoptimised. */
ir *sdf__define_raw_bits(const ir *p, visible_bits visible);

#endif
