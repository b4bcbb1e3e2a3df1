#include "test.h"

static float noise(int kind, sdf_vec3 p, uint32_t seed) {
    return kind < 4 ? sdf_noise3((sdf_noise)kind, p, seed)
                    : sdf_noise2((sdf_noise)(kind - 4), sdf_v2(p.x, p.y), seed);
}

TEST(each_noise_fills_its_range_and_is_continuous) {
    for (int kind = 0; kind < 8; kind++) {
        during("kind %d", kind);
        float low = 0, high = 0, range = kind == SDF_NOISE_PERLIN ? SDF_PERLIN_RANGE : 1;
        for (int i = 0; i < 200000; i++) {
            sdf_vec3 p = random_point(50);
            float value = noise(kind, p, 7);
            low = fminf(low, value);
            high = fmaxf(high, value);
            CHECK(fabsf(noise(kind, sdf_along(p, random_direction(), 0.01f), 7) - value) < 0.1f);
        }
        CHECK(-low > 0.8f * range && -low <= range && high > 0.8f * range && high <= range);
    }
}

TEST(seeds_give_unrelated_noise) {
    enum { SAMPLES = 20000 };
    for (int kind = 0; kind < 8; kind++) {
        double a = 0, b = 0, ab = 0, aa = 0;
        for (int i = 0; i < SAMPLES; i++) {
            sdf_vec3 p = random_point(100);
            double u = (double)noise(kind, p, 1), v = (double)noise(kind, p, 2);
            a += u, b += v, ab += u * v, aa += u * u;
        }
        during("kind %d", kind);
        CHECK_NEAR((ab - a * b / SAMPLES) / (aa - a * a / SAMPLES), 0, 0.05);
    }
}

TEST(cellular_noise_measures_the_distance_to_its_points) {
    for (int i = 0; i < 2000; i++) {
        sdf_vec3 p = random_point(20), slope;
        sdf_cellular here = sdf_cellular3(p, 3);
        CHECK(here.nearest <= here.second && here.second <= 1 && here.id >= 0 && here.id < 1);
        if (here.second - here.nearest < 0.05f || here.nearest < 0.1f) continue;
        slope.x = sdf_cellular3(sdf_v3(p.x + 0.002f, p.y, p.z), 3).nearest - here.nearest;
        slope.y = sdf_cellular3(sdf_v3(p.x, p.y + 0.002f, p.z), 3).nearest - here.nearest;
        slope.z = sdf_cellular3(sdf_v3(p.x, p.y, p.z + 0.002f), 3).nearest - here.nearest;
        sdf_cellular there = sdf_cellular3(sdf_along(p, sdf_normalize3(slope), -here.nearest), 3);
        CHECK(there.nearest < 0.01f && there.id == here.id);
    }
}

TEST(sums_add_their_octaves) {
    sdf_vec3 p = {0.3f, -1.7f, 5.1f};
    float a = sdf_perlin(p), b = sdf_perlin(sdf_scale3(p, 2));
    CHECK_NEAR(sdf_fbm(p, 2), a + b / 2, 1e-6);
    CHECK_NEAR(sdf_turbulence(p, 2), fabsf(a) + fabsf(b) / 2, 1e-6);
    CHECK_NEAR(sdf_ridged(p, 2), 1.5f - fabsf(a) - fabsf(b) / 2, 1e-6);
    CHECK_NEAR(sdf_octaves2(SDF_SUM_FBM, SDF_NOISE_SIMPLEX, sdf_v2(0.3f, 2), 2, 5),
               sdf_simplex2(sdf_v2(0.3f, 2), 5) + sdf_simplex2(sdf_v2(0.6f, 4), 5) / 2, 1e-6);
}

/* The greatest dot product of v with a vector to a cube's edge: its two largest components. */
static float worst_gradient(sdf_vec3 v) {
    sdf_vec3 sorted = sdf_sort3(sdf_abs3(v));
    return sorted.x + sorted.y;
}

/* The worst value at f, and the worst slope along u, over all choices of the eight gradients. */
static sdf_vec2 worst_case(sdf_vec3 f, sdf_vec3 u) {
    sdf_vec3 fade = {sdf_fade(f.x), sdf_fade(f.y), sdf_fade(f.z)},
             g = sdf_mul3(f, sdf_sub3(f, sdf_splat3(1)));
    sdf_vec3 rise = sdf_mul3(sdf_scale3(sdf_mul3(g, g), 30), u);
    sdf_vec2 worst = {0, 0};
    for (int i = 0; i < 8; i++) {
        sdf_vec3 corner = sdf_v3((i & 1) != 0, (i & 2) != 0, (i & 4) != 0),
                 side = sdf_along(sdf_splat3(-1), corner, 2);
        sdf_vec3 w = sdf_add3(sdf_sub3(sdf_splat3(1), corner), sdf_mul3(side, fade)),
                 from = sdf_sub3(f, corner);
        float weight = w.x * w.y * w.z,
              change = sdf_dot3(sdf_mul3(side, rise), sdf_v3(w.y * w.z, w.x * w.z, w.x * w.y));
        worst.x += weight * worst_gradient(from);
        worst.y += worst_gradient(sdf_along(sdf_scale3(from, change), u, weight));
    }
    return worst;
}

TEST(perlin_bounds_hold_for_any_gradients) {
    sdf_vec2 worst = {0, 0};
    for (int start = 0; start < 200; start++) {
        sdf_vec3 f = sdf_fract3(random_point(1)), u = random_direction();
        for (int i = 0; i < 600; i++) { /* climbs the slope, or from odd starts the value */
            float step = 0.3f * powf(0.99f, (float)i);
            sdf_vec3 g = sdf_saturate3(sdf_add3(f, random_point(step))),
                     v = sdf_normalize3(sdf_add3(u, random_point(step)));
            sdf_vec2 before = worst_case(f, u), after = worst_case(g, v);
            if (start % 2 ? after.x > before.x : after.y > before.y) f = g, u = v;
            worst = sdf_max2(worst, after);
        }
    }
    CHECK_NEAR(worst.x, SDF_PERLIN_RANGE - 0.01f, 0.01);
    CHECK_NEAR(worst.y, SDF_PERLIN_SLOPE - 0.05f, 0.05);
}
