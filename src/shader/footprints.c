#include "shader/footprints.h"

#include <string.h>

/* A smaller texture may be exported, which leaves no room for a copy. For a larger one, the copy
 * would take longer to make than it saves in a still. */
enum { MIN_TEXELS = 1 << 12, MAX_TEXELS = 1 << 20 };

/* Past this many words in the store, what is left is kept for textures that need it. */
enum { MAX_STORED = 1 << 26 };

/* The nearest level to a value from 0 to 1. Floats from 2^23 on are whole numbers, so the sum
 * rounds it. Any other value gives some level that does not equal it. */
static uint32_t level_of(float value) { return sdf_float_bits(value * 255 + 0x1p23f) & 255; }

static bool has_only_levels(const texture_store *store, placed_texture t) {
    int others = 0;
    for (int row = 0; row < t.height * t.depth && !others; row++) {
        const float *values = sdf__texel(store, t, 0, row % t.height, row / t.height);
        for (int i = 0; i < 4 * t.width; i += 4)
            for (int c = 0; c < 4; c++)
                others += (float)(int)level_of(values[i + c]) / 255 != values[i + c];
    }
    return !others;
}

/* A cube's faces have borders, so nothing there wraps. */
static int wrapped(placed_texture t, sdf_wrap wrap, int i, int size) {
    if (t.kind == SDF_TEXTURE_CUBE || (i >= 0 && i < size)) return i;
    return (i < 0) == (wrap == SDF_WRAP_REPEAT) ? size - 1 : 0;
}

/* Each footprint's right column is the next one's left. */
static void pack_row(placed_texture t, sdf_wrap wrap, const float *first, const float *second,
                     uint32_t *restrict footprints) {
    uint32_t left[4] = {0};
    for (int x = -1; x <= t.width; x++) {
        int at = 4 * wrapped(t, wrap, x, t.width);
        uint32_t right[4];
        for (int c = 0; c < 4; c++)
            right[c] = level_of(first[at + c]) | level_of(second[at + c]) << 16;
        for (int c = 0; c < 4 && x >= 0; c++) footprints[4 * x + c] = left[c] | right[c] << 8;
        memcpy(left, right, sizeof left);
    }
}

void sdf__add_footprints(texture_store *store, placed_texture *t, sdf_wrap wrap) {
    int texels = t->width * t->height * t->depth;
    if (texels < MIN_TEXELS || texels > MAX_TEXELS || store->count > MAX_STORED ||
        !has_only_levels(store, *t))
        return;
    size_t row_words = 4 * (size_t)(t->width + 1);
    sdf__reserve_textures(store, row_words * (size_t)(t->height + 1) * (size_t)t->depth);
    t->footprints = (uint32_t)store->count;
    for (int layer = 0; layer < t->depth; layer++) {
        for (int y = -1; y < t->height; y++) {
            pack_row(*t, wrap, sdf__texel(store, *t, 0, wrapped(*t, wrap, y, t->height), layer),
                     sdf__texel(store, *t, 0, wrapped(*t, wrap, y + 1, t->height), layer),
                     store->words + store->count);
            store->count += row_words;
        }
    }
}
