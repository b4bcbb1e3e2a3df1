/* A second copy of an 8-bit texture's first level, in which a bilinear read is one load.
 *
 * A footprint is the 2x2 texels that such a read mixes, already wrapped. It takes four words, one
 * for each component, whose bytes from the lowest are: first row left and right, second row left
 * and right. Each layer has (width + 1) x (height + 1), of which the first starts at (-1, -1). */
#ifndef SDF_SHADER_FOOTPRINTS_H
#define SDF_SHADER_FOOTPRINTS_H

#include "shader/textures.h"

/* Does nothing to a texture that is too small or too large to gain, or not of 8-bit levels. */
void sdf__add_footprints(texture_store *store, placed_texture *t, sdf_wrap wrap);

#endif
