/* Each case is the body of a function, and the number that the language's specification gives for
 * it. In it `o` is 1.0 and `n` is 1, but the compiler cannot know. What stands before an @ goes at
 * file scope. */
#include "shading.h"

typedef struct example {
    const char *text;
    double want;
} example;

static void check_examples(const example *examples, int count, bool hlsl) {
    for (const example *e = examples; e < examples + count; e++) {
        const char *mark = strchr(e->text, '@');
        source s = {0};
        during("%s", e->text);
        add(&s, "%.*s\nfloat test(float o, int n) { %s }\n", mark ? (int)(mark - e->text) : 0,
            e->text, mark ? mark + 1 : e->text);
        add(&s, "%s",
            hlsl
                ? "float4 main(float4 p : SV_Position) : SV_Target { return test(p.x * 2, p.x * 2); }"
                : "void mainImage(out vec4 c, vec2 p) { c = vec4(test(p.x * 2., int(p.x * 2.))); }");
        CHECK_NEAR(shade_everywhere(hlsl ? "a.hlsl" : "a.glsl", s.at, NULL, 1, 1)->x, e->want,
                   2e-6 * fabs(e->want));
    }
}

#define EXAMPLES(name, hlsl, ...)                                                                  \
    TEST(name) {                                                                                   \
        static const example examples[] = {__VA_ARGS__};                                           \
        check_examples(examples, COUNT(examples), hlsl);                                           \
    }

/* clang-format off */
EXAMPLES(the_preprocessor_follows_c, false,
    {"#define A(x, y) x * y\n@return A(o + 1., 3.);", 4},
    {"#define CAT(a, b) a##b\n@float xy = 5.; return CAT(x, y);", 5},
    {"#define o (o + 1.)\n#undef o\n#define F(x) (x + 1.)\n@return F(F(o));", 3},
    {"#define G F\n#define F(x) 2. * x\n@return G(4.);", 8},
    {"#if 1 + 2 * 3 == 7 && !defined(Q)\n#define R 1.\n#elif 1 / 0\n#else\n#error no\n#endif\n@return R;", 1},
    {"#define LONG 1. + \\\n 2.\n@return LONG;", 3},
    {"#line 40\n@return float(__LINE__);", 41},
    {"#version 300 es\n#extension all : warn\n#pragma optimize(on)\nprecision highp float;@return float(__VERSION__);", 300})

EXAMPLES(the_preprocessor_knows_what_hosts_predefine, false,
    {"#define A\n#define HAS(x) defined(A) && !defined B\n#if HAS(1)\n#define R 1.\n#endif\n@return R;", 1},
    {"#line 2 * 10 5\nconst int L = __LINE__, F = __FILE__;@return float(L * F);", 100},
    {"#version 150\n#line 20\nconst int L = __LINE__;@return float(L);", 21},
    {"#version 330 core\n#if defined GL_ES || !GL_core_profile\n#error\n#endif\n@return float(__VERSION__);", 330},
    {"#ifdef __VERSION__\nconst int V = __VERSION__ + GL_ES + HW_PERFORMANCE;\n#endif\n@return float(V);", 302},
    {"#if 0\nvoid main() {}\n#endif\n@return float(__VERSION__);", 300},
    {"#define M main\nvoid M() { gl_FragColor = vec4(__VERSION__ + GL_OES_standard_derivatives); }@return 0.;", 101})

EXAMPLES(what_drivers_fold_is_folded, false,
    {"vec2 v = vec2(log(-o)); v -= v; return v.x + 2.;", 2},
    {"float x = sqrt(-o), y = x; return -y + x + 2.;", 2},
    {"vec2 v = vec2(o, o / (1. - o)); return (mat2(1) * v).x + v.y * 0. + 0. / v.y;", 1},
    {"return mix(3., sqrt(-o), 0.) + mix(sqrt(-o), 4., 1.);", 7},
    {"float x = sqrt(-o); return float(isnan(x * 1. - x)) + float(isnan(x * (o - 1.))) + float(isnan(0. / 0.));", 3})

EXAMPLES(packed_bits_survive_being_moved, false,
    {"uint pass(float x) { return floatBitsToUint(x); }@return float(pass(uintBitsToFloat(0xffc12345u * uint(n))) & 0xfffffu);", 0x12345},
    {"float a = uintBitsToFloat(uint(n)), b = 2. * o; return float(floatBitsToUint(a < b ? a : b));", 1},
    {"float x[40]; for (int i = 0; i < 39 + n; i++) x[i] = intBitsToFloat(-i); return float(floatBitsToInt(x[n + 6]));", -7},
    {"float x = o; for (int i = 0; i < 70; i++) x = i == n ? intBitsToFloat(9 * n) : x; return float(floatBitsToInt(x));", 9},
    {"return float(floatBitsToUint(-sqrt(-o)) >> 22);", 0x1ff})

EXAMPLES(the_rarer_forms_of_glsl_work, false,
    {"float f(float a, float b) { return 1.; } float f(uint a, uint b) { return 2.; }@return f(1u, n) * 10. + f(n, 1);", 21},
    {"float ray(float a) { return a; } float g() { struct ray { float a; }; return ray(2.).a; }@return ray(o) + g();", 3},
    {"vec4 v = vec4(1, 2, 3, 4); v.wzx[n] = 7.; v.xy[n]++; return dot(v, vec4(1000, 100, 10, 1));", 1374},
    {"float a[][] = float[][](float[](1., 2., 3.), float[](4., 5., 6.)); return a[n][2] + float(a[0].length());", 9},
    {"float a[][] = {{1., 2.}, {3., 4.}, {5., 6.}}; return a[2][n] + float(a.length());", 9},
    {"layout(std140) uniform; layout(early_fragment_tests) in;@return float(gl_MaxDrawBuffers) + gl_DepthRange.far;", 5},
    {"layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;@return gl_FragCoord.x + gl_FragCoord.y + 1.;", 1},
    {"in Data { vec3 v_normal; vec2 uv; } data; in More { vec2 st; };@return data.v_normal.z + data.uv.x + st.y;", 2},
    {"layout(location = 1) out vec4 a; layout(location = 0) out vec4 b; void main() { a = vec4(2); b = vec4(3); }@return 0.;", 3},
    {"void stop() { discard; }@for (int i = 0;; i++) if (i == 3 * n) stop(); return 1.;", 0},
    {"void stop() { discard; }@if (n > 0) stop(); while (n > 0) o++; return 1.;", 0},
    {"for (int i = 0; i < 50; i++) st_assert(i < 40 * n, 3); return 7.;", 1},
    {"st_assert(n > 0); return 7.;", 7})

EXAMPLES(hlsl_has_methods_namespaces_and_statics, true,
    {"struct S { float a; float twice() { return 2 * get(); } float get() { return a; } };@S s = {o}; return s.twice();", 2},
    {"struct S { float a; void add(float a) { this.a += a; } };@S s = {1}; for (int i = 0; i < 50 * n; i++) s.add(2); return s.a;", 101},
    {"struct S { float a; void split(out float b); }; void S::split(out float b) { b = a /= 2; }@S s = {6}; float b; s.split(b); return s.a * b;", 9},
    {"class S { static const float K = 3; static float f() { return K; } float g() { return f(); } };@const S s = (S)0; return S::f() * s.g() + S::K;", 12},
    {"struct Tools { float f(float x) { return x + 1; } } tools; return tools.f(o);", 2},
    {"float f() { return 1; } namespace A { float f() { return 2; } namespace B { struct S { float f; }; float g() { S s = {f()}; return s.f * 10 + ::f(); } } }"
     "@A::B::S s; s.f = A::B::g(); return s.f * 10 + f();", 211},
    {"namespace A { static float x = 2; } namespace A { float f() { float y = x; { float x = 5; y += x; } return y + x; } }@return A::f();", 9},
    {"float count() { static float calls = 10; return ++calls; }@count(); return count();", 12},
    {"enum Kind { FIRST, FIFTH = 4, SIXTH }; enum class Side : uint { LEFT = 2 };@Kind k = SIXTH; return k * Side::LEFT;", 10},
    {"struct C { float a; }; ConstantBuffer<C> c : register(b0);@unsigned int u = -n; float const x = 2; return c.a + (u >> 30) * x;", 6},
    {"static float g; bool f() { g++; return true; }@bool b = n > 0 || f(); b = n > 0 ? true : f(); return g;", 2},
    {"for (int i = 0; i < 50; i++) clip(40 * n - i); return 1;", 0})

EXAMPLES(integers_wrap_truncate_and_never_trap, false,
    {"return float(-7 / (n + 1));", -3},
    {"return float(7 % (n + 2));", 1},
    {"return float(0x7fffffff + n);", -2147483648.0},
    {"return float(uint(-n) >> 28);", 15},
    {"return float(-16 * n >> 2);", -4},
    {"return float((n << 4 | 3) & ~1 ^ 010);", 26},
    {"return float(5 / (n - 1));", -1},
    {"return float(int(1e20 * o));", 2147483647},
    {"return float(int(-2.9 * o));", -2},
    {"return float(4000000000u / uint(n + 2));", 1333333333},
    {"return float(floatBitsToUint(o) >> 23);", 127},
    {"return unpackHalf2x16(packHalf2x16(vec2(o, 0.333))).y;", 0.3330078125},
    {"return float(packUnorm2x16(vec2(o, 0)));", 65535},
    {"return n + 0.5;", 1.5})

EXAMPLES(raw_bits_do_not_depend_on_how_a_float_was_computed, false,
    {"return sdf_flip_sign(1., o + -sqrt(-o));", 1},
    {"return sdf_flip_sign(1., sqrt(-o) * -o);", 1},
    {"float x = o; for (int i = 0; i < 70; i++) x = i == n ? (o - 1.) / (1. - o) : x; return float(sdf_float_bits(x) >> 22);", 0x1ff},
    {"return float(sdf_float_bits(sdf_bits_float(uint(n)) * 1.));", 0},
    {"return float(sdf_float_bits(sdf_bits_float(uint(n)) - 0.));", 0},
    {"return float(sdf_float_bits(o > 0. ? sdf_bits_float(uint(n + 4)) : o * o));", 5},
    {"return sdf_flip_sign(1., sdf_bits_float(uint(-n)));", -1},
    {"return sdf_flip_sign(1., sqrt(-1.));", 1})

EXAMPLES(the_librarys_structs_may_be_filled_in_short_so_that_they_can_grow, false,
    {"return sdf_material(vec3(o), .5, .25, 2., 7.).id;", 7},
    {"sdf_material m = sdf_material(vec3(o), .5); return m.roughness + m.id;", 0.5},
    {"sdf_light l = {vec3(o), vec3(3)}; return l.color.z + l.softness + float(l.point);", 3})

EXAMPLES(vectors_and_matrices_follow_glsl, false,
    {"vec4 v = vec4(vec2(o, 2), 3, 4); v.wx = v.xw; return dot(v, vec4(1000, 100, 10, 1));", 4231},
    {"vec3 v = vec3(4, 5, 6); v[n] += 2.; return v.zyx[n];", 7},
    {"return (mat2(o, 2, 3, 4) * vec2(10, 1)).y;", 24},
    {"return (vec2(10, 1) * mat2(o, 2, 3, 4)).y;", 34},
    {"return (mat3x2(o, 2, 3, 4, 5, 6) * mat2x3(1, 0, 1, 0, 1, 0))[0].y;", 8},
    {"return mat3(mat2(5. * o))[2][2] + mat3(2.)[n][n];", 3},
    {"return inverse(mat2(4, 7, 2, 6) * o)[0][1];", -0.7},
    {"return determinant(mat3(2, 0, 0, 0, 3, 0, 1, 1, 4. * o));", 24},
    {"return transpose(outerProduct(vec2(o, 2), vec3(3, 4, 5)))[1][2];", 10},
    {"return matrixCompMult(mat2(2. * o), mat2(3))[1][1];", 6},
    {"return float(vec2(o) == vec2(1)) + float(any(lessThan(ivec2(n, 5), ivec2(1, 6))));", 2},
    {"return mix(vec2(1), vec2(7), bvec2(n, 0)).x;", 7})

EXAMPLES(structs_and_arrays_are_values, false,
    {"struct S { float a[2]; int b; };@S s = S(float[](o, 2.), 3), t = s; t.a[n] = 9.; return s.a[1] + t.a[1] + float(s == t);", 11},
    {"const float T[] = float[](0., 1., 4., 9., 16., 25., 36., 49., 64., 81.);@return T[n + 6] + float(T.length());", 59},
    {"float a[3] = float[3](1., 2., 3.); return a[n + 9] + a[n - 9];", 4},
    {"float[2] f(float x) { return float[2](x, 2. * x); }@return f(o)[n];", 2},
    {"vec2 a[4]; for (int i = 0; i < 3 + n; i++) a[i].y = float(i); return a[3].y + a[2].x;", 3},
    {"struct { float x; } s; s.x = o; return s.x;", 1})

EXAMPLES(calls_copy_in_and_out, false,
    {"float f(int x) { return 1.; } float f(float x) { return 2.; }@return f(n) * 10. + f(o);", 12},
    {"void f(inout float a, out float b, float c) { a += c; b = a; c = 0.; }@vec2 v = vec2(o); f(v.y, v.x, o); return v.x + v.y + o;", 5},
    {"float g = 2.; float f() { return g *= 3.; }@f(); if (n > 5) f(); return n > 0 ? g : f();", 6},
    {"float g; bool f() { g++; return true; }@bool b = n > 0 || f(); b = n > 0 && f(); return g;", 1},
    {"float f(float); float g() { return f(2.); } float f(float x) { return x * x; }@return g();", 4},
    {"float sdf_sphere(vec3 p, float r) { return 7.; } float sdf_ray(float x) { return x; }@return sdf_sphere(vec3(0), 1.) + sdf_ray(o);", 8},
    {"return sdf_torus(vec3(3. * o, 0, 0), 2., .25);", 0.75},
    {"float x = 1.; { float x = x + 1.; o = x; } return o + x;", 3})

EXAMPLES(every_loop_and_exit_works, false,
    {"float s = 0.; for (int i = 0; i < 9; i++) { if (i == n) continue; if (i > n + 3) break; s += float(i); } return s;", 9},
    {"int i = 0; do i += 2; while (i < n); return float(i);", 2},
    {"while (o < 100.) o *= 3.; return o;", 243},
    {"for (; n < 0;) o = 5.; return o;", 1},
    {"for (int i = 0; i < 9; i++) for (int j = 0; j < 9; j++) if (i * j == 11 + n) return float(10 * i + j); return 0.;", 26},
    {"switch (n) { case 0: o = 5.; case 1: o += 1.; default: o *= 2.; break; case 2: o = 0.; } return o;", 4},
    {"for (int i = 0; i < 4; i++) { switch (i + n) { case 2: continue; case 3: break; } o++; } return o;", 4},
    {"float a = 0., b = o; for (int i = 0; i < 9 + n; i++) { float t = a; a = b; b += t; } return a;", 55},
    {"if (n > 0) discard; return 1.;", 0},
    {"return o++ + (n++, float(n)) + --o;", 4})

EXAMPLES(built_in_functions_follow_their_definitions, false,
    {"return mod(-o, 3.) + mod(5. * o, 0.);", 7},
    {"return fract(-.25 * o) + sign(-o) + ceil(.1 * o) + trunc(-1.5 * o);", -0.25},
    {"return roundEven(2.5 * o) + step(1., o);", 3},
    {"return smoothstep(0., 4., o);", 0.15625},
    {"float whole; return modf(2.75 * o, whole) * whole;", 1.5},
    {"return degrees(atan(o, -o));", 135},
    {"return pow(2. * o, 10.) + exp(log(5. * o)) + inversesqrt(.25 * o);", 1031},
    {"return sinh(o) + tanh(o) + acosh(2. * o);", 3.2537532465},
    {"return reflect(vec2(o, -1), vec2(0, 1)).y + refract(vec3(.6, -.8, 0), vec3(0, o, 0), .5).x;", 1.3},
    {"return distance(cross(vec3(o, 0, 0), vec3(0, 3, 0)), vec3(4, 0, 0));", 5},
    {"return max(sqrt(-o), 2.) + float(isnan(sqrt(-o))) + float(isinf(o / 0.));", 4},
    {"return dFdx(3. * o) + dFdy(gl_FragCoord.y * 5.) + fwidth(-o);", 13},
    {"return iTime + iResolution.x + float(iFrame);", 2 + 1 + 2 * 60})

EXAMPLES(hlsl_converts_truncates_and_multiplies_rows, true,
    {"float x = float3(2, 3, 4) * o; float2 v = float4(1, 2, 3, 4); return x + v.y;", 4},
    {"return mul(float2(10, 1), float2x2(o, 2, 3, 4)).y;", 24},
    {"return mul(float2x2(o, 2, 3, 4), float2(10, 1)).y;", 34},
    {"float2x2 m = {1, 2, 3, 4}; return (m * m)._21 + m._m01 + m[n].y;", 15},
    {"struct S { float2 a; int b; };@S s = (S)n; return s.a.y + (int)2.9 + (float)s.b;", 4},
    {"static float g = 2; cbuffer C : register(b0) { float u; }; float f(float a, float b = 3) { return a * b; }@g += u; return f(g);", 6},
    {"float s = 0; [unroll] for (int i = 0; i < 3; i++) { [branch] if (i) s += i; } return s;", 3},
    {"return fmod(-5 * o, 3) + frac(1.25) + lerp(2, 4, .5) + saturate(7) + rsqrt(4);", 2.75},
    {"float3 v = float3(1, -2, 3) * o > 0 ? 10 : 1; return dot(v, 1.0.xxx);", 21},
    {"clip(-o); return 1;", 0})
/* clang-format on */

TEST(main_image_may_be_a_macro) {
    const char *text = "#define mainImage(color, pixel) color = vec4(pixel, 3, 1)";
    CHECK_NEAR3(*shade_everywhere("a.glsl", text, NULL, 1, 1), sdf_v3(0.5f, 0.5f, 3), 0);
}
