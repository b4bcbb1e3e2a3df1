#include "shader/textures.h"

#include "base/cpu.h"
#include "base/image.h"
#include "hosts/stand_ins.h"

#include <string.h>

enum { MAX_WORDS = 1 << 30 }; /* 4 GB, so that an index fits a gather's signed 32 bits */

enum { TOP_FACE = 2, BOTTOM_FACE = 3 };

typedef struct extent {
    int width, height, depth, border;
} extent;

static int halved(int size, int level) { return size >> level > 1 ? size >> level : 1; }

static extent extent_of(placed_texture t, int level) {
    return (extent){halved(t.width, level), halved(t.height, level),
                    t.kind == SDF_TEXTURE_3D ? halved(t.depth, level) : t.depth,
                    t.kind == SDF_TEXTURE_CUBE};
}

static size_t words_before(extent e, int x, int y, int z) {
    return 4 * (((size_t)z * (size_t)(e.height + 2 * e.border) + (size_t)(y + e.border)) *
                    (size_t)(e.width + 2 * e.border) +
                (size_t)(x + e.border));
}

float *sdf__texels(const texture_store *store, placed_texture t, int level) {
    return (float *)(store->words + store->words[t.base + (uint32_t)level]);
}

float *sdf__texel(const texture_store *store, placed_texture t, int x, int y, int layer) {
    return sdf__texels(store, t, 0) + words_before(extent_of(t, 0), x, y, layer);
}

static size_t level_words(placed_texture t, int level) {
    extent e = extent_of(t, level);
    return words_before(e, -e.border, -e.border, e.depth);
}

placed_texture sdf__shape_texture(sdf_texture_kind kind, int width, int height, int depth,
                                  bool mipmaps) {
    placed_texture t = {0, width, height, depth, 1, kind, 0};
    while (mipmaps && (width | height | (kind == SDF_TEXTURE_3D ? depth : 0)) >> t.levels)
        t.levels++;
    return t;
}

size_t sdf__texture_words(placed_texture t) {
    size_t count = (size_t)t.levels;
    for (int level = 0; level < t.levels; level++) count += level_words(t, level);
    return count;
}

void sdf__reserve_textures(texture_store *store, size_t more) {
    sdf_arena *arena = store->arena;
    size_t count = store->count + more;
    if (count > MAX_WORDS)
        sdf__give_up(arena, SDF_INVALID,
                     "the textures and buffers take more than the limit of %d GB", MAX_WORDS >> 28);
    if (count <= store->room && count > store->room / 2) return;
    uint32_t *words = sdf__allocate(&arena->allocator, count, sizeof *words, arena->error);
    if (!words) sdf__escape(arena);
    if (store->words) memcpy(words, store->words, store->count * sizeof *words);
    sdf__release(&arena->allocator, store->words);
    store->words = words;
    store->room = count;
}

void sdf__clear_texture(const texture_store *store, placed_texture t) {
    memset(sdf__texels(store, t, 0), 0, (sdf__texture_words(t) - (size_t)t.levels) * sizeof(float));
}

bool sdf__same_texels(const texture_store *store, placed_texture a, placed_texture b) {
    return memcmp(store->words + store->words[a.base], store->words + store->words[b.base],
                  level_words(a, 0) * sizeof *store->words) == 0;
}

placed_texture sdf__place_texture(texture_store *store, placed_texture t) {
    size_t words = sdf__texture_words(t);
    if (store->count + words > store->room) sdf__reserve_textures(store, words);
    t.base = (uint32_t)store->count;
    store->count += (size_t)t.levels;
    for (int level = 0; level < t.levels; level++) {
        store->words[t.base + (uint32_t)level] = (uint32_t)store->count;
        store->count += level_words(t, level);
    }
    sdf__clear_texture(store, t);
    return t;
}

void sdf__begin_textures(texture_store *store, sdf_arena *arena) {
    *store = (texture_store){.arena = arena};
    sdf__place_texture(store, black_texture(SDF_TEXTURE_BLACK));
}

static int texel_on_face(float across, float towards, int size) {
    return min_int(sdf_to_int(sdf_max((0.5f * across / towards + 0.5f) * (float)size, 0)),
                   size - 1);
}

/* A border texel is the one that lies in its direction, on a neighbouring face. */
static void fill_borders(float *texels, extent e) {
    for (int face = 0; face < 6; face++) {
        for (int y = -1; y <= e.height; y++) {
            for (int x = -1; x <= e.width; x += y < 0 || y == e.height ? 1 : e.width + 1) {
                sdf_vec3 at = sdf_v3((float)(2 * x + 1 - e.width), (float)(2 * y + 1 - e.height),
                                     (float)e.width);
                sdf_vec3 direction =
                    sdf_transform3(sdf_m3(sdf__cube_faces[face][0], sdf__cube_faces[face][1],
                                          sdf__cube_faces[face][2]),
                                   at);
                int other = 0;
                for (int i = 1; i < 6; i++)
                    if (sdf_dot3(direction, sdf__cube_faces[i][2]) >
                        sdf_dot3(direction, sdf__cube_faces[other][2]))
                        other = i;
                float towards = sdf_dot3(direction, sdf__cube_faces[other][2]);
                size_t from = words_before(
                    e,
                    texel_on_face(sdf_dot3(direction, sdf__cube_faces[other][0]), towards, e.width),
                    texel_on_face(sdf_dot3(direction, sdf__cube_faces[other][1]), towards, e.width),
                    other);
                memcpy(texels + words_before(e, x, y, face), texels + from, 4 * sizeof *texels);
            }
        }
    }
}

/* The texels along one axis that a texel of the next level covers, and its share of each. */
typedef struct footprint {
    int count, at[3];
    float shares[3];
} footprint;

/* Where the size is odd, each covers two texels and a little more, so that the mean is kept. */
static footprint footprint_of(int i, int large, int small) {
    if (large == 1) return (footprint){2, {0, 0}, {0.5f, 0.5f}};
    if (large == 2 * small) return (footprint){2, {2 * i, 2 * i + 1}, {0.5f, 0.5f}};
    float whole = (float)large;
    return (footprint){3,
                       {2 * i, 2 * i + 1, 2 * i + 2},
                       {(float)(small - i) / whole, (float)small / whole, (float)(i + 1) / whole}};
}

static void average_texels(const float *from, extent e, const footprint *x, const footprint *y,
                           const footprint *z, float *to) {
    float sum[4] = {0};
    for (int k = 0; k < z->count; k++) {
        for (int j = 0; j < y->count; j++) {
            const float *row = from + words_before(e, 0, y->at[j], z->at[k]);
            for (int i = 0; i < x->count; i++) {
                float share = x->shares[i] * y->shares[j] * z->shares[k];
                for (int c = 0; c < 4; c++) sum[c] += row[4 * x->at[i] + c] * share;
            }
        }
    }
    for (int c = 0; c < 4; c++) to[c] = sdf__canonical(sum[c]);
}

/* A box filter: each texel is the mean of the area that it covers. */
static void shrink(sdf_cancel_token cancel, const float *from, extent large, float *to,
                   extent small) {
    for (int z = 0; z < small.depth; z++) {
        footprint layers = small.depth < large.depth ? footprint_of(z, large.depth, small.depth)
                                                     : (footprint){1, {z}, {1}};
        for (int y = 0; y < small.height && !sdf__is_cancelled(cancel); y++) {
            footprint rows = footprint_of(y, large.height, small.height);
            for (int x = 0; x < small.width; x++) {
                footprint columns = footprint_of(x, large.width, small.width);
                average_texels(from, large, &columns, &rows, &layers,
                               to + words_before(small, x, y, z));
            }
        }
    }
}

void sdf__make_mipmaps(const texture_store *store, placed_texture t) {
    for (int level = 0; level < t.levels; level++) {
        if (level)
            shrink(store->arena->cancel, sdf__texels(store, t, level - 1), extent_of(t, level - 1),
                   sdf__texels(store, t, level), extent_of(t, level));
        if (t.kind == SDF_TEXTURE_CUBE)
            fill_borders(sdf__texels(store, t, level), extent_of(t, level));
    }
}

static void check_texture(sdf_arena *arena, const sdf_texture *t, int depth) {
    if ((unsigned)t->format > SDF_RGBA_FLOAT || !t->pixels)
        sdf__give_up(arena, SDF_INVALID, "a texture needs pixels, and an sdf_pixel_format");
    if (t->width < 1 || t->height < 1 || depth < 1 ||
        (int64_t)t->width * t->height > SDF_MAX_TEXELS / depth)
        sdf__give_up(arena, SDF_INVALID, "a texture is %dx%dx%d, but must have from 1 to %d texels",
                     t->width, t->height, depth, SDF_MAX_TEXELS);
    if (t->kind == SDF_TEXTURE_CUBE && t->width != t->height)
        sdf__give_up(arena, SDF_INVALID, "a cube's faces are %dx%d, but must be square", t->width,
                     t->height);
}

static float stored_value(const sdf_texture *t, int component, float given) {
    float value = t->srgb && component < 3 ? sdf_from_srgb(given) : given;
    return sdf_abs(value) < FLT_MIN ? 0 : sdf__canonical(value);
}

placed_texture sdf__copy_texture(texture_store *store, const sdf_texture *from,
                                 texture_loading how) {
    if ((unsigned)from->kind > SDF_TEXTURE_ARRAY || (unsigned)from->filter > SDF_FILTER_MIPMAP ||
        (unsigned)from->wrap > SDF_WRAP_MIRROR)
        sdf__give_up(store->arena, SDF_INVALID,
                     "a texture's kind, filter or wrap is none of those listed");
    if (from->kind == SDF_TEXTURE_NONE || from->kind == SDF_TEXTURE_BLACK)
        return black_texture(from->kind);
    int depth = from->kind == SDF_TEXTURE_2D     ? 1
                : from->kind == SDF_TEXTURE_CUBE ? 6
                                                 : from->depth,
        channels = 3 + sdf__has_alpha(from->format);
    check_texture(store->arena, from, depth);
    placed_texture t =
        sdf__place_texture(store, sdf__shape_texture(from->kind, from->width, from->height, depth,
                                                     from->filter == SDF_FILTER_MIPMAP));
    float levels[2][256]; /* of a colour, and of alpha */
    for (int level = 0; level < 256; level++) {
        levels[0][level] = stored_value(from, 0, (float)level / 255.0f);
        levels[1][level] = stored_value(from, 3, (float)level / 255.0f);
    }
    for (int row = 0, read = 0; row < t.height * depth; row++) {
        sdf__check_cancel(store->arena);
        int y = row % t.height, layer = row / t.height;
        if (how.swaps_poles && (layer == TOP_FACE || layer == BOTTOM_FACE))
            layer = TOP_FACE + BOTTOM_FACE - layer;
        float *texel = sdf__texel(store, t, 0, how.is_bottom_first ? t.height - 1 - y : y, layer);
        for (int x = 0; x < t.width; x++, read += channels, texel += 4) {
            texel[3] = 1;
            for (int c = 0; c < channels; c++)
                texel[c] = sdf__is_float(from->format)
                               ? stored_value(from, c, ((const float *)from->pixels)[read + c])
                               : levels[c == 3][((const uint8_t *)from->pixels)[read + c]];
            if (how.has_only_red) memcpy(texel + 1, (const float[]){0, 0, 1}, 3 * sizeof *texel);
        }
    }
    sdf__make_mipmaps(store, t);
    sdf__check_cancel(store->arena);
    return t;
}
