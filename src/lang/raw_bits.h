/* Shaders that look at raw bits.
 *
 * Two things about a float depend on how it was computed, and so on the processor and the
 * optimiser: a NaN's sign and payload, and whether a denormal has been flushed yet. The languages'
 * own casts hide both. sdf_float_bits, sdf_bits_float and sdf_flip_sign do not. So a shader that
 * names one of those is lowered with no simplifying, and then made to say what it means: wherever
 * it reads the bits of a computed float, a NaN is 0x7fc00000 and a denormal is zero. Bits that were
 * only moved about stay as they are. After that it is optimised as any other. */
#ifndef SDF_LANG_RAW_BITS_H
#define SDF_LANG_RAW_BITS_H

#include "ir/ir.h"
#include "lang/source.h"

bool sdf__names_raw_bits(tokens all);

ir *sdf__define_raw_bits(const ir *p);

#endif
