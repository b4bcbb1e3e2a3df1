#include "shader/textures.h"

#include "base/cpu.h"
#include "base/image.h"

#include <string.h>

enum { MAX_WORDS = 1 << 30 }; /* 4 GB, so that an index fits a gather's signed 32 bits */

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

placed_texture sdf__place_texture(texture_store *store, sdf_texture_kind kind, int width,
                                  int height, int depth, bool mipmaps) {
    sdf_arena *arena = store->arena;
    placed_texture t = {(uint32_t)store->count, width, height, depth, 1, kind};
    while (mipmaps && (width | height | (kind == SDF_TEXTURE_3D ? depth : 0)) >> t.levels)
        t.levels++;
    uint32_t starts[32];
    size_t count = store->count + (size_t)t.levels;
    for (int level = 0; level < t.levels; level++) {
        extent e = extent_of(t, level);
        starts[level] = (uint32_t)count;
        count += words_before(e, -e.border, -e.border, e.depth);
    }
    if (count > MAX_WORDS)
        sdf__give_up(arena, SDF_INVALID,
                     "the textures and buffers take more than the limit of %d GB", MAX_WORDS >> 28);
    uint32_t *words = sdf__allocate(&arena->allocator, count, sizeof *words, arena->error);
    if (!words) sdf__escape(arena);
    if (store->words) memcpy(words, store->words, store->count * sizeof *words);
    memset(words + t.base, 0, (count - t.base) * sizeof *words);
    memcpy(words + t.base, starts, (size_t)t.levels * sizeof *words);
    sdf__release(&arena->allocator, store->words);
    store->words = words;
    store->count = count;
    return t;
}

void sdf__begin_textures(texture_store *store, sdf_arena *arena) {
    *store = (texture_store){.arena = arena};
    sdf__place_texture(store, SDF_TEXTURE_BLACK, 1, 1, 1, false);
}

/* For each face, the directions across it, down it, and towards it. */
static const sdf_vec3 FACES[6][3] = {
    {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
};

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
                    sdf_transform3(sdf_m3(FACES[face][0], FACES[face][1], FACES[face][2]), at);
                int other = 0;
                for (int i = 1; i < 6; i++)
                    if (sdf_dot3(direction, FACES[i][2]) > sdf_dot3(direction, FACES[other][2]))
                        other = i;
                float towards = sdf_dot3(direction, FACES[other][2]);
                size_t from = words_before(
                    e, texel_on_face(sdf_dot3(direction, FACES[other][0]), towards, e.width),
                    texel_on_face(sdf_dot3(direction, FACES[other][1]), towards, e.width), other);
                memcpy(texels + words_before(e, x, y, face), texels + from, 4 * sizeof *texels);
            }
        }
    }
}

/* Each texel is the mean of the up to eight that it covers. */
static void shrink(sdf_cancel_token cancel, const float *from, extent large, float *to,
                   extent small) {
    int layers = small.depth < large.depth ? 2 : 1;
    for (int z = 0; z < small.depth; z++) {
        for (int y = 0; y < small.height && !sdf__is_cancelled(cancel); y++) {
            for (int x = 0; x < small.width; x++) {
                float sum[4] = {0};
                for (int k = 0; k < 4 * layers; k++) {
                    const float *texel =
                        from + words_before(large, min_int(2 * x + (k & 1), large.width - 1),
                                            min_int(2 * y + (k >> 1 & 1), large.height - 1),
                                            layers * z + (k >> 2));
                    for (int c = 0; c < 4; c++) sum[c] += texel[c] / (float)(4 * layers);
                }
                memcpy(to + words_before(small, x, y, z), sum, sizeof sum);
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

placed_texture sdf__copy_texture(texture_store *store, const sdf_texture *from, bool bottom_first) {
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
    placed_texture t = sdf__place_texture(store, from->kind, from->width, from->height, depth,
                                          from->filter == SDF_FILTER_MIPMAP);
    extent e = extent_of(t, 0);
    for (int row = 0, read = 0; row < t.height * depth; row++) {
        sdf__check_cancel(store->arena);
        float *texel =
            sdf__texels(store, t, 0) +
            words_before(e, 0, bottom_first ? t.height - 1 - row % t.height : row % t.height,
                         row / t.height);
        for (int i = 0; i < 4 * t.width; i++) {
            float number = i % 4 < channels
                               ? sdf__load_value(from->pixels, read++, sdf__is_float(from->format))
                               : 1;
            if (from->srgb && i % 4 < 3) number = sdf_from_srgb(number);
            texel[i] = sdf_abs(number) < FLT_MIN ? 0 : sdf__canonical(number);
        }
    }
    sdf__make_mipmaps(store, t);
    sdf__check_cancel(store->arena);
    return t;
}
