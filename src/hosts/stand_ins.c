#include "hosts/stand_ins.h"

#include <sdf/math.h>

const sdf_vec3 sdf__cube_faces[6][3] = {
    {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
};

stand_in sdf__usual_stand_in(sdf_texture_kind kind) {
    if (kind == SDF_TEXTURE_CUBE) return (stand_in){PATTERN_SKY, 256, 256, .tint = {110, 100, 90}};
    if (kind == SDF_TEXTURE_2D)
        return (stand_in){PATTERN_STONES, 512, 512, .tint = {150, 130, 110}};
    return (stand_in){PATTERN_NOISE, 32, 32, .depth = 32};
}

/* From 0 up to 1 at each point of a grid that repeats. Its period is a power of two. */
static float lattice_random(int x, int y, int period, uint32_t seed) {
    uint32_t last = (uint32_t)period - 1;
    return sdf_random(sdf_hash(((uint32_t)y & last) << 16 | ((uint32_t)x & last)) + seed);
}

/* Value noise that repeats over the unit square, with that many cells each way. */
static float tiling_noise(sdf_vec2 p, int cells, uint32_t seed) {
    sdf_vec2 at = sdf_scale2(p, (float)cells);
    int x = (int)sdf_floor(at.x), y = (int)sdf_floor(at.y);
    float across = sdf_smoothstep(0, 1, at.x - (float)x),
          down = sdf_smoothstep(0, 1, at.y - (float)y);
    return sdf_mix(
        sdf_mix(lattice_random(x, y, cells, seed), lattice_random(x + 1, y, cells, seed), across),
        sdf_mix(lattice_random(x, y + 1, cells, seed), lattice_random(x + 1, y + 1, cells, seed),
                across),
        down);
}

/* Octaves of it, each with four times the cells of the last, about 0 and mostly within 1/2. */
static float tiling_octaves(sdf_vec2 p, int cells, int octaves, uint32_t seed) {
    float sum = 0, weight = 0.6f;
    for (int i = 0; i < octaves; i++) {
        sum += weight * (tiling_noise(p, cells << 2 * i, seed + (uint32_t)i) - 0.5f);
        weight *= 0.65f;
    }
    return sum;
}

/* Worley's cells, each with a brightness of its own, and dark where they meet. */
static float stones_at(sdf_vec2 p, uint32_t seed) {
    enum { CELLS = 8 };
    sdf_vec2 at = sdf_scale2(p, CELLS);
    float nearest = 9, second = 9, own = 0;
    for (int k = 0; k < 9; k++) {
        int x = (int)at.x + k % 3 - 1, y = (int)at.y + k / 3 - 1;
        float d = sdf_length2(sdf_v2((float)x + lattice_random(x, y, CELLS, seed) - at.x,
                                     (float)y + lattice_random(x, y, CELLS, seed + 1) - at.y));
        if (d < nearest) own = lattice_random(x, y, CELLS, seed + 2);
        second = sdf_min(second, sdf_max(nearest, d));
        nearest = sdf_min(nearest, d);
    }
    return (0.85f + 0.5f * own) * (0.35f + 0.65f * sdf_smoothstep(0, 0.2f, second - nearest));
}

static sdf_vec3 tint_of(stand_in s) {
    return sdf_scale3(sdf_v3(s.tint[0], s.tint[1], s.tint[2]), 1.0f / 255);
}

/* In place of a photograph. */
static sdf_vec3 surface_at(stand_in s, sdf_vec2 p) {
    uint32_t seed = sdf_hash((uint32_t)(s.tint[0] << 16 | s.tint[1] << 8 | s.tint[2]));
    float grain = tiling_octaves(p, 4, 4, seed), light = 1 + 1.6f * grain;
    if (s.pattern == PATTERN_STONES) light = stones_at(p, seed) * (1 + 0.8f * grain);
    if (s.pattern == PATTERN_WOOD)
        light = 0.7f + 0.6f * sdf_abs(2 * sdf_fract(16 * p.y + 2 * tiling_noise(p, 4, seed)) - 1) +
                0.4f * grain;
    bool is_grey = s.tint[0] == s.tint[1] && s.tint[1] == s.tint[2];
    float warmth = is_grey ? 0 : 0.3f * (tiling_noise(p, 8, ~seed) - 0.5f);
    return sdf_mul3(sdf_scale3(tint_of(s), light), sdf_v3(1 + warmth, 1, 1 - warmth));
}

/* Clouds and a sun over a level ground, both of which fade into the horizon. */
static sdf_vec3 sky_towards(stand_in s, sdf_vec3 direction) {
    const sdf_vec3 HORIZON = {0.8f, 0.83f, 0.86f}, ZENITH = {0.3f, 0.5f, 0.85f},
                   SUN = {0.48f, 0.6f, 0.64f};
    sdf_vec3 d = sdf_normalize3(direction);
    float height = sdf_abs(d.y);
    sdf_vec2 on_plane = sdf_scale2(sdf_v2(d.x, d.z), 0.25f / (height + 0.15f));
    float pattern = tiling_octaves(on_plane, 4, 3, d.y < 0);
    if (d.y < 0)
        return sdf_lerp3(HORIZON, sdf_scale3(tint_of(s), 1 + pattern),
                         sdf_smoothstep(0, 0.12f, height));
    sdf_vec3 above = sdf_lerp3(ZENITH, sdf_splat3(0.95f), sdf_smoothstep(0, 0.3f, pattern));
    return sdf_lerp3(sdf_lerp3(HORIZON, above, sdf_smoothstep(0, 0.5f, height)), sdf_splat3(1),
                     sdf_smoothstep(0.96f, 0.995f, sdf_dot3(d, SUN)));
}

/* Shaders get two slices of a 3D noise from one read, by the offset between the channels. Any
 * seed would do, but with some a well-known terrain rises over its camera, and its march never
 * ends. */
static float white_noise_at(stand_in s, int x, int y, int z, int channel) {
    enum { SLICE_X = 37, SLICE_Y = 17, SEED = 16 };
    int moved = s.depth ? 0 : channel % 2;
    return lattice_random(x - moved * SLICE_X, y - moved * SLICE_Y, s.width,
                          (uint32_t)(SEED + 4 * z + channel - moved));
}

/* White noise less the mean of its neighbours. The smooth step is close to the distribution
 * function of that difference, and so makes the values nearly uniform again. */
static float blue_noise_at(stand_in s, int x, int y, int channel) {
    uint32_t seed = (uint32_t)channel;
    float around =
        lattice_random(x - 1, y, s.width, seed) + lattice_random(x + 1, y, s.width, seed) +
        lattice_random(x, y - 1, s.width, seed) + lattice_random(x, y + 1, s.width, seed);
    return sdf_smoothstep(-0.7f, 0.7f, lattice_random(x, y, s.width, seed) - 0.25f * around);
}

/* Each pair of bits of x and y gives two of the threshold's, the lowest pair the highest. */
static float bayer_at(int x, int y) {
    int threshold = 0;
    for (int bit = 0; bit < 3; bit++)
        threshold = 4 * threshold + 2 * ((x ^ y) >> bit & 1) + (y >> bit & 1);
    return (float)(4 * threshold) / 255;
}

static sdf_vec4 opaque_texel(sdf_vec3 c) { return (sdf_vec4){c.x, c.y, c.z, 1}; }

static sdf_vec4 stand_in_texel(stand_in s, int x, int y, int z) {
    sdf_vec2 p = {((float)x + 0.5f) / (float)s.width, ((float)y + 0.5f) / (float)s.height};
    switch (s.pattern) {
    case PATTERN_PLAIN: return opaque_texel(tint_of(s));
    case PATTERN_SILENCE: return opaque_texel(sdf_v3(y ? 128.0f / 255 : 0, 0, 0));
    case PATTERN_NOISE:
        return (sdf_vec4){white_noise_at(s, x, y, z, 0), white_noise_at(s, x, y, z, 1),
                          white_noise_at(s, x, y, z, 2), white_noise_at(s, x, y, z, 3)};
    case PATTERN_BLUE_NOISE:
        return (sdf_vec4){blue_noise_at(s, x, y, 0), blue_noise_at(s, x, y, 1),
                          blue_noise_at(s, x, y, 2), blue_noise_at(s, x, y, 3)};
    case PATTERN_BAYER: return opaque_texel(sdf_splat3(bayer_at(x, y)));
    case PATTERN_CHECKER:
        return opaque_texel(sdf_splat3((float)((2 * x / s.height + 2 * y / s.height) % 2)));
    case PATTERN_SKY: {
        const sdf_vec3 *face = sdf__cube_faces[z];
        return opaque_texel(sky_towards(s, sdf_transform3(sdf_m3(face[0], face[1], face[2]),
                                                          sdf_v3(2 * p.x - 1, 2 * p.y - 1, 1))));
    }
    case PATTERN_FONT: return sdf__font_texel(x, y, s.width);
    default: return opaque_texel(surface_at(s, p));
    }
}

void sdf__draw_stand_in(sdf_arena *arena, stand_in s, sdf_texture *texture) {
    int layers = s.pattern == PATTERN_SKY ? 6 : s.depth ? s.depth : 1;
    uint8_t *level = SDF_NEW(arena, uint8_t, 4 * s.width * s.height * layers);
    texture->width = s.width;
    texture->height = s.height;
    texture->depth = layers;
    texture->format = SDF_RGBA8;
    texture->pixels = level;
    for (int row = 0; row < s.height * layers; row++) {
        sdf__check_cancel(arena);
        for (int x = 0; x < s.width; x++) {
            sdf_vec4 c = stand_in_texel(s, x, row % s.height, row / s.height);
            const float channels[] = {c.x, c.y, c.z, c.w};
            for (int i = 0; i < 4; i++) *level++ = (uint8_t)sdf_to_level(channels[i]);
        }
    }
}
