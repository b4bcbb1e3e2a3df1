/* Textures as prelude/textures.glsl samples them: RGBA floats, with every level, in one array of
 * words. Each starts with where its levels lie. A cube's faces have a border one texel wide. */
#ifndef SDF_SHADER_TEXTURES_H
#define SDF_SHADER_TEXTURES_H

#include "base/arena.h"

#include <sdf/shader.h>

typedef struct texture_store {
    sdf_arena *arena; /* gives the allocator, and is where a failure gives up */
    uint32_t *words;  /* the memory IR_TEXTURES; its owner releases it */
    size_t count;
} texture_store;

typedef struct placed_texture {
    uint32_t base;
    int width, height, depth, levels;
    sdf_texture_kind kind;
} placed_texture;

/* Every store starts with the one texel that this names. */
static inline placed_texture black_texture(sdf_texture_kind kind) {
    return (placed_texture){.width = 1, .height = 1, .depth = 1, .levels = 1, .kind = kind};
}
void sdf__begin_textures(texture_store *store, sdf_arena *arena);

/* Each moves the words. The first adds a texture of zeros. */
placed_texture sdf__place_texture(texture_store *store, sdf_texture_kind kind, int width,
                                  int height, int depth, bool mipmaps);
placed_texture sdf__copy_texture(texture_store *store, const sdf_texture *texture,
                                 bool bottom_first);

float *sdf__texels(const texture_store *store, placed_texture t, int level);
void sdf__make_mipmaps(const texture_store *store, placed_texture t);

#endif
