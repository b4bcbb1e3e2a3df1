/* The elementary functions against double precision, and the arithmetic rules. */
#include "test.h"

static double ulp_at(double value) {
    return ldexp(1, ilogb(fmax(fabs(value), (double)FLT_MIN)) - 23);
}

/* Half the samples are spread evenly over the range, and half over the floats in it. */
static float sample(float low, float high) {
    if (random_below(2)) return random_in(fmaxf(low, -1e30f), fminf(high, 1e30f));
    for (;;) {
        float x = sdf_bits_float(random_bits());
        if (x >= low && x <= high && isnormal(x)) return x;
    }
}

#define HOLDS(name, low, high, allowed)                                                            \
    TEST(name##_holds_its_error_bound) {                                                           \
        for (int i = 0; i < 300000; i++) {                                                         \
            float input = i % 3 ? sample(low, high) : sample(fmaxf(low, -2), fminf(high, 2));      \
            double x = (double)input, want = name(x), ulp = ulp_at(want),                          \
                   got = (double)sdf_##name(input);                                                \
            (void)ulp;                                                                             \
            if (fabs(want) < 2 * (double)FLT_MIN || fabs(got - want) <= (allowed)) continue;       \
            during("x = %.9g", x);                                                                 \
            CHECK_NEAR(got, want, allowed);                                                        \
        }                                                                                          \
    }

HOLDS(sin, -1e5f, 1e5f, 2e-7)
HOLDS(cos, -1e5f, 1e5f, 4e-7)
HOLDS(tan, -1e5f, 1e5f, fabs(want) < 1000 ? 5e-7 * (1 + want * want) : (double)INFINITY)
HOLDS(atan, -FLT_MAX, FLT_MAX, 3 * ulp)
HOLDS(asin, -1, 1, 4 * ulp)
HOLDS(acos, -1, 1, 4 * ulp)
HOLDS(exp2, -126, 127.99f, 2 * ulp)
HOLDS(exp, -87, 88.7f, (2 + 1.3 * fabs(x)) * ulp)
HOLDS(log2, FLT_MIN, FLT_MAX, 4 * ulp)
HOLDS(log, FLT_MIN, FLT_MAX, 4 * ulp)
HOLDS(log1p, -0.999f, FLT_MAX, 6 * ulp)
HOLDS(sinh, -88, 88, (4 + 1.3 * fabs(x)) * ulp)
HOLDS(cosh, -88, 88, (4 + 1.3 * fabs(x)) * ulp)
HOLDS(tanh, -100, 100, 5 * ulp)
HOLDS(asinh, -1e18f, 1e18f, 7 * ulp)
HOLDS(acosh, 1, 1e18f, 7 * ulp)
HOLDS(atanh, -0.9999999f, 0.9999999f, 7 * ulp)

TEST(atan2_holds_its_error_bound) {
    for (int i = 0; i < 300000; i++) {
        float y = sample(-1e15f, 1e15f), x = sample(-1e15f, 1e15f);
        double want = atan2((double)y, (double)x);
        CHECK_NEAR(sdf_atan2(y, x), want, fmax(3 * ulp_at(want), (double)FLT_MIN));
    }
    CHECK(sdf_atan2(0, 0) == 0);
    CHECK_NEAR(sdf_atan2(INFINITY, -INFINITY), 0.75 * acos(-1), 1e-6);
}

TEST(pow_holds_its_error_bound) {
    for (int i = 0; i < 300000; i++) {
        float x = i % 2 ? random_in(0.01f, 2) : sample(1e-4f, 1e4f), y = random_in(-8, 8);
        double want = pow((double)x, (double)y);
        CHECK_NEAR(sdf_pow(x, y), want, (2 + 4 * fabs(log2(want))) * ulp_at(want));
    }
}

TEST(small_whole_powers_multiply) {
    CHECK(sdf_pow(-1.7f, 2) == 1.7f * 1.7f && sdf_pow(-1.7f, 3) == -1.7f * 1.7f * 1.7f);
    CHECK(sdf_pow(-1.7f, 1) == -1.7f && sdf_pow(0, 0) == 1 && sdf_pow(0, 2.5f) == 0);
    CHECK(isnan(sdf_pow(-1.7f, 2.5f)));
}

TEST(sine_and_cosine_never_leave_their_range) {
    for (uint32_t bits = sdf_float_bits(1.5f); bits <= sdf_float_bits(2.5f); bits++) {
        sdf_half_turns angle = {sdf_bits_float(bits), 0};
        CHECK(sdf_abs(sdf_sin_of(angle)) <= 1 && sdf_abs(sdf_cos_of(angle)) <= 1);
    }
    for (int i = 0; i < 300000; i++) {
        float x = sample(-FLT_MAX, FLT_MAX);
        CHECK(sdf_abs(sdf_sin(x)) <= 1 && sdf_abs(sdf_cos(x)) <= 1);
    }
}

TEST(a_small_angle_needs_no_reduction) {
    for (int i = 0; i < 100000; i++) {
        float x = sample(-1.5f, 1.5f);
        CHECK(same_bits(sdf_sin_of(sdf_small_angle(x)), sdf_sin(x)) &&
              same_bits(sdf_cos_of(sdf_small_angle(x)), sdf_cos(x)));
    }
}

TEST(exponentials_and_logarithms_meet_their_edges) {
    for (int k = -126; k < 128; k++)
        CHECK(sdf_exp2((float)k) == ldexpf(1, k) && sdf_log2(ldexpf(1, k)) == (float)k);
    CHECK(sdf_exp2(128) == INFINITY && sdf_exp2(INFINITY) == INFINITY && sdf_exp2(-INFINITY) == 0);
    CHECK(sdf_log2(0) == -INFINITY && sdf_log2(INFINITY) == INFINITY && isnan(sdf_log2(-1)));
    CHECK(isnan(sdf_exp2(NAN)) && isnan(sdf_log2(NAN)) && isnan(sdf_sin(NAN)) &&
          isnan(sdf_sin(INFINITY)));
    CHECK(isnan(sdf_asin(1.01f)) && isnan(sdf_acosh(0.5f)) && isnan(sdf_atanh(2)) &&
          isnan(sdf_atan2(NAN, 1)));
}

TEST(nan_loses_in_min_and_max_and_ties_go_to_the_second) {
    volatile float nan = NAN, zero = 0, one = 1;
    CHECK(sdf_min(nan, one) == 1 && sdf_min(one, nan) == 1 && sdf_max(nan, one) == 1 &&
          sdf_max(one, nan) == 1);
    CHECK(same_bits(sdf_min(-zero, zero), 0) && same_bits(sdf_max(zero, -zero), -0.0f) &&
          same_bits(sdf_max(-zero, 0), 0));
}

TEST(conversions_saturate_and_nan_gives_zero) {
    CHECK(sdf_to_int(-2.9f) == -2 && sdf_to_int(3e9f) == INT32_MAX &&
          sdf_to_int(-INFINITY) == INT32_MIN && sdf_to_int(NAN) == 0);
    CHECK(sdf_to_uint(3e9f) == 3000000000u && sdf_to_uint(5e9f) == UINT32_MAX &&
          sdf_to_uint(-4) == 0 && sdf_to_uint(NAN) == 0);
    CHECK(sdf_to_level(NAN) == 0 && sdf_to_level(-1) == 0 && sdf_to_level(0.5f) == 128 &&
          sdf_to_level(9) == 255);
}

TEST(rounding_agrees_with_libm) {
    for (int i = 0; i < 100000; i++) {
        float x = i < 40 ? (float)(i - 20) / 2 : sample(-1e9f, 1e9f);
        CHECK(same_bits(sdf_round(x), rintf(x)) && same_bits(sdf_ceil(x), ceilf(x)) &&
              same_bits(sdf_trunc(x), truncf(x)));
    }
}

TEST(built_ins_follow_glsl) {
    CHECK(sdf_mod(-1, 3) == 2 && sdf_fract(-0.25f) == 0.75f && sdf_step(1, 1) == 1 &&
          sdf_sign(-3) == -1);
    CHECK(sdf_smoothstep(1, 3, 1.5f) == 0.15625f && sdf_mix(1e9f, 0.1f, 1) == 0.1f &&
          sdf_lerp(2, 4, 0.25f) == 2.5f);
    CHECK_NEAR3(sdf_refract3(sdf_v3(0.6f, -0.8f, 0), sdf_v3(0, 1, 0), 0.5f),
                sdf_v3(0.3f, -sqrtf(0.91f), 0), 1e-6);
    CHECK_NEAR3(sdf_refract3(sdf_v3(0.6f, -0.8f, 0), sdf_v3(0, 1, 0), 2), sdf_splat3(0), 0);
}

TEST(colours_follow_the_srgb_standard) {
    CHECK_NEAR(sdf_to_srgb(0.18f), 0.46135613, 1e-6);
    CHECK_NEAR3(sdf_rgb(0xff8000), sdf_v3(1, 0.2158605f, 0), 1e-6);
    for (int level = 0; level < 256; level++)
        CHECK(sdf_to_level(sdf_to_srgb(sdf_from_srgb((float)level / 255))) == level);
    const sdf_stop stops[] = {{0, {1, 0, 0}}, {1, {0, 1, 0}}, {3, {0, 0, 1}}};
    CHECK_NEAR3(sdf_ramp(2, stops, 3), sdf_v3(0, 0.5f, 0.5f), 1e-6);
    CHECK(same_bits3(sdf_ramp(-5, stops, 3), stops[0].color) &&
          same_bits3(sdf_ramp(9, stops, 3), stops[2].color));
}
