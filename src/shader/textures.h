/* Textures as prelude/textures.glsl samples them: RGBA floats, with every level, in one array of
 * words. Each starts with where its levels lie. A cube's faces have a border one texel wide. */
#ifndef SDF_SHADER_TEXTURES_H
#define SDF_SHADER_TEXTURES_H

#include "base/arena.h"

#include <sdf/shader.h>

typedef struct texture_store {
    sdf_arena *arena; /* gives the allocator, and is where a failure gives up */
    uint32_t *words;  /* the memory IR_TEXTURES; its owner releases it */
    size_t count, room;
} texture_store;

typedef struct placed_texture {
    uint32_t base;
    int width, height, depth, levels;
    sdf_texture_kind kind;
    uint32_t footprints; /* where they lie, or 0; see footprints.h */
} placed_texture;

/* Every store starts with the one texel that this names. */
static inline placed_texture black_texture(sdf_texture_kind kind) {
    return (placed_texture){.width = 1, .height = 1, .depth = 1, .levels = 1, .kind = kind};
}
void sdf__begin_textures(texture_store *store, sdf_arena *arena);

/* A texture that has no place yet, and the words that it would take. */
placed_texture sdf__shape_texture(sdf_texture_kind kind, int width, int height, int depth,
                                  bool mipmaps);
size_t sdf__texture_words(placed_texture t);

/* What a host does to a picture as it loads it. */
typedef struct texture_loading {
    bool is_bottom_first, has_only_red, swaps_poles;
} texture_loading;

/* Each may move the words. The first makes room for so many more, and the second adds zeros. */
void sdf__reserve_textures(texture_store *store, size_t more);
placed_texture sdf__place_texture(texture_store *store, placed_texture shape);
placed_texture sdf__copy_texture(texture_store *store, const sdf_texture *texture,
                                 texture_loading how);

float *sdf__texels(const texture_store *store, placed_texture t, int level);
float *sdf__texel(const texture_store *store, placed_texture t, int x, int y, int layer);
void sdf__clear_texture(const texture_store *store, placed_texture t);

/* Of two of one shape, bit for bit. */
bool sdf__same_texels(const texture_store *store, placed_texture a, placed_texture b);

/* It also fills in a cube's borders. */
void sdf__make_mipmaps(const texture_store *store, placed_texture t);

#endif
