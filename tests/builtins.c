/* Every built-in function of both languages, against libm and the specifications. */
#include "lang/lang.h"

#include "builtins.h"

#include <stdio.h>

builtin_cases keep_cases(const builtin_case *cases, int count) {
    size_t size = (size_t)count * sizeof *cases;
    return (builtin_cases){memcpy(scratch(1, size), cases, size), count};
}

/* Pixel k shows case k, in the lower of two rows. Each is computed in every pixel, so that it has
 * derivatives. */
void check_cases(builtin_cases cases, bool hlsl, const char *declarations,
                 const sdf_shader_options *options) {
    source *s = scratch(1, sizeof *s);
    add(s, "%s\n%s", declarations,
        hlsl
            ? "float4 main(float4 p : SV_Position) : SV_Target { float e = 1.5 - p.y; float4 w; int4 i; uint4 u;"
            : "void mainImage(out vec4 c, vec2 p) { float e = p.y - .5; vec4 w; ivec4 i; uvec4 u;");
    add(s, "float o = sign(p.x), d, got, shown = 0.; int n = int(o);\n");
    for (int k = 0; k < cases.count; k++)
        add(s, "d = p.x - %d.5; got = float((%s)); if (d == 0.) shown = got;\n", k,
            cases.at[k].text);
    add(s, "%s", hlsl ? "return shown; }" : "c = vec4(shown); }");
    const sdf_vec3 *pixels =
        shade_everywhere(hlsl ? "a.hlsl" : "a.glsl", s->at, options, cases.count, 2);
    for (int k = 0; k < cases.count; k++) {
        during("%s", cases.at[k].text);
        CHECK_NEAR(pixels[cases.count + k].x, cases.at[k].want, 2e-6 * fabs(cases.at[k].want));
    }
}

#define PI 3.14159265358979323846

/* clang-format off */
static builtin_cases common_cases(void) {
    CASES({"radians(30. * o)", PI / 6}, {"degrees(o)", 180 / PI},
          {"sin(.5 * o)", sin(.5)}, {"cos(.5 * o)", cos(.5)}, {"tan(.5 * o)", tan(.5)},
          {"asin(.5 * o)", asin(.5)}, {"acos(.3 * o)", acos(.3)}, {"atan(3. * o)", atan(3)},
          {"sinh(2. * o)", sinh(2)}, {"cosh(2. * o)", cosh(2)}, {"tanh(.5 * o)", tanh(.5)},
          {"asinh(2. * o)", asinh(2)}, {"asinh(-1e30 * o)", asinh(-1e30)}, {"asinh(3e38 * o)", asinh(3e38)},
          {"acosh(2. * o)", acosh(2)}, {"acosh(3e38 * o)", acosh(3e38)}, {"atanh(.5 * o)", atanh(.5)},
          {"exp(2. * o)", exp(2)}, {"log(5. * o)", log(5)}, {"exp2(2.5 * o)", exp2(2.5)},
          {"log2(5. * o)", log2(5)}, {"sqrt(5. * o)", sqrt(5)}, {"pow(3. * o, 1.7)", pow(3, 1.7)},
          {"int(pow(10., 4.)) % 7", 10000 % 7}, {"int(pow(81., .5))", 9},
          {"abs(-2.5 * o)", 2.5}, {"abs(-7 * n) / 2", 3}, {"sign(-2.5 * o)", -1}, {"sign(9 * n)", 1},
          {"floor(-2.5 * o)", -3}, {"ceil(-2.5 * o)", -2}, {"trunc(-2.7 * o)", -2}, {"round(-2.7 * o)", -3},
          {"step(2., 2. * o) + 2. * step(3., 2. * o)", 1}, {"smoothstep(1., 5., 2. * o)", 0.15625},
          {"min(o, -2.)", -2}, {"max(o, -2.)", 1}, {"clamp(9. * o, 2., 3.)", 3},
          {"min(7 * n, 9) / 2", 3}, {"max(-7 * n, -9) / 2", -3}, {"clamp(-9 * n, 3, 5) / 2", 1},
          {"min(uint(n) + 16777216u, 0x7fffffff) - 16777216u", 1}, {"max(uint(-n), 1) >> 30", 3},
          {"clamp(uint(7 * n), 0, 255) / 2", 3},
          {"modf(-2.75 * o, w.x) + 10. * w.x", -20.75}, {"fwidth(3. * d - 4. * e)", 7},
          {"isnan(sqrt(-o))", 1}, {"isnan(o)", 0}, {"isinf(-o / d)", 1}, {"isinf(3e38 * o)", 0},
          {"dot(3. * o, 2.)", 6}, {"length(-3. * o)", 3}, {"distance(o, 4.)", 3}, {"normalize(-3. * o)", -1},
          {"dot(V2(o, 2), V2(3, 4))", 11}, {"dot(V4(o, 2, 3, 4), V4(5, 6, 7, 8))", 70},
          {"length(V3(o, 2, 3))", sqrt(14)}, {"distance(V4(o, 2, 3, 4), V4(2, 4, 6, 8))", sqrt(30)},
          {"normalize(V2(o, 2)).y", 2 / sqrt(5)}, {"cross(V3(o, 2, 3), V3(4, 5, 7)).y", 5},
          {"reflect(V3(o, -2, 0), V3(0, 1, 0)).y", 2}, {"reflect(V2(o, -2), V2(1, 0)).x", -1},
          {"refract(V3(.6 * o, -.8, 0), V3(0, 1, 0), .5).y", -sqrt(1 - .09)},
          {"refract(V2(.6 * o, -.8), V2(0, 1), .5).x", .3}, {"refract(V2(.6 * o, -.8), V2(0, 1), 2.).x", 0},
          {"faceforward(V3(2, 0, 0), V3(o, 0, 0), V3(1, 0, 0)).x", -2},
          {"faceforward(V2(2, 0), V2(-o, 0), V2(1, 0)).x", 2},
          {"determinant(M2(o, 2, 3, 4))", -2}, {"determinant(M3(o, 2, 3, 0, 1, 4, 5, 6, 0))", 1},
          {"determinant(M4(o, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0))", 30},
          {"transpose(M2(o, 2, 3, 4))[0][1]", 3},
          {"any(B3(false, n > 0, false))", 1}, {"any(B3(false, n < 0, false))", 0},
          {"all(B3(true, n > 0, true))", 1}, {"all(B3(true, true, n < 0))", 0});
}

static builtin_cases glsl_cases(void) {
    CASES({"fract(-2.25 * o)", .75}, {"atan(-o, -2.)", atan2(-1, -2)}, {"inversesqrt(5. * o)", 1 / sqrt(5)},
          {"roundEven(2.5 * o) + 10. * roundEven(3.5 * o)", 42}, {"mod(-o, 3.)", 2},
          {"mix(2., 6., .25 * o)", 3}, {"mix(2., 6., n > 0)", 6}, {"mix(ivec2(3), ivec2(7), bvec2(n, 0)).x / 2", 3},
          {"fma(2. * o, 3., 4.)", 10},
          {"frexp(-12. * o, i.x)", -.75}, {"i.x", 4}, {"frexp(d, i.x) + float(i.x)", 0},
          {"ldexp(3. * o, -2)", .75}, {"ldexp(1e-30 * o, 200 * n)", ldexp(1e-30, 200)},
          {"ldexp(1e30 * o, -201 * n)", ldexp(1e30, -201)}, {"ldexp(.5 * o, 128)", ldexp(.5, 128)},
          {"ldexp(d, 1000 * n)", 0},
          {"not(bvec2(n, 0)).y", 1}, {"equal(vec2(o, 2), vec2(1)).x", 1}, {"notEqual(ivec2(n, 2), ivec2(1)).x", 0},
          {"lessThan(uvec2(-n), uvec2(1)).x", 0}, {"lessThanEqual(vec2(o), vec2(1)).y", 1},
          {"greaterThan(ivec2(-n), ivec2(1)).x", 0}, {"greaterThanEqual(vec2(o), vec2(1)).x", 1},
          {"inverse(mat2(4, 7, 2, 6) * o)[0][1]", -.7}, {"inverse(mat3(o, 2, 3, 0, 1, 4, 5, 6, 0))[0][1]", 18},
          {"inverse(mat4(2. * o))[3][3]", .5}, {"outerProduct(vec2(o, 2), vec3(3, 4, 5))[2][1]", 10},
          {"matrixCompMult(mat2(o, 2, 3, 4), mat2(5, 6, 7, 8))[1][0]", 21},
          {"dFdx(3. * d + e)", 3}, {"dFdy(d - 3. * e)", -3}, {"dFdxFine(d * (e + 2.))", 2},
          {"dFdyFine(e * (d + 2.))", 2}, {"fwidthFine(d - 2. * e)", 3}, {"fwidthCoarse(d - 2. * e)", 3},
          {"dFdxCoarse(3. * d) + dFdy(dFdxCoarse(d * e))", 3}, {"dFdyCoarse(3. * e) + dFdx(dFdyCoarse(d * e))", 3},
          {"floatBitsToInt(-2. * o) >> 23", -128}, {"floatBitsToUint(1.5 * o) >> 22", 0xff},
          {"intBitsToFloat(0x40490000 * n)", 3.140625}, {"uintBitsToFloat(0xc0000000u * uint(n))", -2},
          {"floatBitsToUint(uintBitsToFloat(uint(5 * n)))", 5},
          {"floatBitsToInt(intBitsToFloat(-7 * n))", -7},
          {"bitCount(-n)", 32}, {"findLSB(40 * n)", 3}, {"findLSB(n - 1)", -1}, {"findMSB(40u * uint(n))", 5},
          {"findMSB(-5 * n)", 2}, {"findMSB(-n)", -1}, {"bitfieldReverse(uint(n)) >> 28", 8},
          {"bitfieldReverse(n) >> 28", -8}, {"bitfieldExtract(0xabcdu * uint(n), 4, 8)", 0xbc},
          {"bitfieldExtract(0xabcd * n, 4, 8)", 0xbc - 256}, {"bitfieldExtract(-n, 0, 32)", -1},
          {"bitfieldInsert(0xabcdu, uint(0x712 * n), 4, 8)", 0xa12d}, {"bitfieldInsert(1, -n, 0, 32)", -1},
          {"bitfieldInsert(5, -n, 32, 0)", 5},
          {"uaddCarry(uint(-n), 3u, u.x) + 10u * u.x", 12}, {"usubBorrow(uint(n), uint(-2), u.x) + 10u * u.x", 13},
          {"umulExtended(uint(-n), 0xfffffff9u, u.x, u.y), -u.x * 100u + u.y", 807},
          {"imulExtended(-100000 * n, 3000000, i.x, i.y), i.x", floor(-3e11 / 0x1p32)},
          {"uint(i.y)", -3e11 - floor(-3e11 / 0x1p32) * 0x1p32},
          {"packSnorm2x16(vec2(-o, .5)) ^ 0x40008000u", 1}, {"packUnorm2x16(vec2(.25 * o, 2)) ^ 0xffff0000u", 16384},
          {"packHalf2x16(vec2(o, -2)) ^ 0xc0000000u", 0x3c00}, {"packHalf2x16(vec2(6e-8 * o, 0))", 1},
          {"packSnorm4x8(vec4(-o, .5, 0, 0))", 0x4081}, {"packUnorm4x8(vec4(.2 * o, 1, -1, 0))", 0xff33},
          {"unpackSnorm2x16(0x80004000u * uint(n)).y", -1}, {"unpackUnorm2x16(0x3333u * uint(n)).x", .2},
          {"unpackHalf2x16(0xc1000000u * uint(n)).y", -2.5}, {"unpackSnorm4x8(0xc000u * uint(n)).y", -64 / 127.0},
          {"unpackUnorm4x8(0x33000000u * uint(n)).w", .2}, {"st_assert(n > 0), o", 1},
          {"imageStore(image, ivec2(0), uvec4(5)), imageLoad(image, ivec2(n)).x", 0}, {"imageSize(image).y", 2},
          {"imageAtomicAdd(image, ivec2(0), 1u) + imageAtomicMin(image, ivec2(1), 1u)", 0},
          {"imageAtomicMax(image, ivec2(2), 1u) + imageAtomicAnd(image, ivec2(3), 1u)", 0},
          {"imageAtomicOr(image, ivec2(4), 1u) + imageAtomicXor(image, ivec2(5), 1u)", 0},
          {"imageAtomicExchange(image, ivec2(6), 1u)", 0}, {"double(.1 * o)", .1});
}

static builtin_cases hlsl_cases(void) {
    CASES({"saturate(3 * o) + saturate(-o)", 1}, {"frac(-2.25 * o)", .75}, {"fmod(-5.5 * o, 3)", fmod(-5.5, 3)},
          {"lerp(2, 6, .25 * o)", 3}, {"atan2(-o, -2)", atan2(-1, -2)}, {"rsqrt(5 * o)", 1 / sqrt(5)},
          {"rcp(8 * o)", .125}, {"log10(500 * o)", log10(500)}, {"ldexp(3, 2.5 * o)", 3 * exp2(2.5)},
          {"frexp(12 * o, w.x) + w.x", 4.75}, {"mad(2.5 * o, 3, 4)", 11.5}, {"mad(n, 3, 4) / 2", 3},
          {"mad(uint(n), 16777217, 0) - 16777216", 1}, {"abs(uint(-n)) >> 30", 3}, {"sign(uint(-n))", 1},
          {"sign(-o) / 2", 0}, {"select(o > 0, 2.5, 1)", 2.5}, {"select(o > 0, 7 * n, 1) / 2", 3},
          {"and(bool2(n, 1), bool2(1, 0)).y", 0}, {"or(bool2(n, 0), bool2(0, 0)).x", 1},
          {"isfinite(o) + 2 * isfinite(o / d)", 1}, {"sincos(.5 * o, w.x, w.y), w.x / w.y", tan(.5)},
          {"clip(o), o", 1}, {"dot(lit(.5 * o, .25, 2), float4(1000, 100, 16, 2))", 1053},
          {"dot(dst(float4(9, 2 * o, 3, 9), float4(9, 4, 9, 5)), float4(1000, 100, 10, 1))", 1835},
          {"D3DCOLORtoUBYTE4(float4(0, 0, .2 * o, 0)).x", 51},
          {"dot(uint2(123456789u * n, 3), uint2(747796405u, 1)) & 255", (123456789u * 747796405u + 3) & 255},
          {"dot(int3(n, 2, 3), int3(1, 1, 2)) / 2", 4}, {"mul(int2(n, 2), int2x2(1, 2, 3, 4)).x / 2", 3},
          {"mul(float2x3(o, 2, 3, 4, 5, 6), float3(100, 10, 1)).y", 456},
          {"any(float2x2(0, 0, 0, o)) + 2 * all(float2x2(1, 1, 1, d))", 1},
          {"ddx(3 * d + e)", 3}, {"ddy(d - 3 * e)", 3}, {"ddx_fine(d * (e + 2))", 2}, {"ddy_fine(e * (d + 2))", -2},
          {"ddx_coarse(d * (e + 2))", 3}, {"ddy_coarse(3 * e) + ddx(ddy_coarse(d * e))", -3},
          {"asuint(1.5 * o) >> 22", 0xff}, {"asint(-2 * o) >> 23", -128}, {"asfloat(0x40490000 * n)", 3.140625},
          {"asint(asfloat(-7 * n))", -7}, {"asuint(-n) >> 30", 3}, {"f32tof16(-2.5 * o)", 0xc100},
          {"f16tof32(0x7bff * n)", 65504}, {"countbits(0xf0f * n)", 8}, {"reversebits(n) >> 28", 8},
          {"firstbitlow(40 * n)", 3}, {"firstbithigh(40u * n)", 5}, {"firstbithigh(-5 * n)", 2},
          {"firstbithigh(uint(n - 1))", 0xffffffff}, {"0xffffffff * o", 0xffffffff}, {"-2147483648 * o", -0x1p31},
          {"double(.1 * o)", .1});
}
/* clang-format on */

static const char GLSL_TYPES[] = "#define V2 vec2\n#define V3 vec3\n#define V4 vec4\n"
                                 "#define M2 mat2\n#define M3 mat3\n#define M4 mat4\n"
                                 "#define B3 bvec3\nuniform uimage2D image;";
static const char HLSL_TYPES[] = "typedef float2 V2; typedef float3 V3; typedef float4 V4;"
                                 "typedef float2x2 M2; typedef float3x3 M3; typedef float4x4 M4;"
                                 "typedef bool3 B3;";

TEST(glsl_functions_agree_with_libm_and_the_specification) {
    check_cases(common_cases(), false, GLSL_TYPES, NULL);
    check_cases(glsl_cases(), false, GLSL_TYPES, NULL);
}

TEST(hlsl_functions_agree_with_libm_and_the_specification) {
    check_cases(common_cases(), true, HLSL_TYPES, NULL);
    check_cases(hlsl_cases(), true, HLSL_TYPES, NULL);
}

static bool is_called(builtin_cases cases, const char *called) {
    for (int k = 0; k < cases.count; k++) {
        const char *text = cases.at[k].text;
        for (const char *at = text; (at = strstr(at, called)); at++)
            if ((at == text || strchr(" (.-", at[-1])) && strchr("([", at[strlen(called)]))
                return true;
    }
    return false;
}

typedef struct census {
    sdf_arena arena;
    dialect dialect;
    char missing[256];
    int found;
} census;

static void take_census(void *argument) {
    census *c = argument;
    const char *text = "uniform sampler2D s;", *method = "sdf_method_";
    bool hlsl = c->dialect == HLSL;
    const builtin_cases lists[] = {common_cases(), hlsl ? hlsl_cases() : glsl_cases(),
                                   hlsl ? hlsl_sampling_cases() : glsl_sampling_cases()};
    const unit *u = sdf__parse(&c->arena, (lang_text){"a", text, strlen(text)},
                               &(lang_options){.dialect = c->dialect});
    for (const node *n = u->declarations[OURS]; n; n = n->next) {
        const char *called = n->at->name->text;
        if (strncmp(called, method, strlen(method)) == 0) called += strlen(method);
        bool is_index = strcmp(called, "At") == 0;
        if (n->kind != N_FUNCTION || strncmp(called, "sdf_", 4) == 0 || is_index) continue;
        c->found++;
        if (!is_called(lists[0], called) && !is_called(lists[1], called) &&
            !is_called(lists[2], called))
            snprintf(c->missing, sizeof c->missing, "%s", called);
    }
}

TEST(every_built_in_function_has_a_case) {
    for (dialect d = GLSL; d <= HLSL; d++) {
        census c = {.dialect = d};
        bool done = sdf__try(&c.arena, take_census, &c, &error);
        sdf__clear_arena(&c.arena);
        during("%s", c.missing);
        OK(done);
        CHECK(c.found > 200 && !c.missing[0]);
    }
}
