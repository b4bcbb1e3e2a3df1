/* Periodic and fractal shapes, in the terms of shapes.h. Their counts must be constants for a field
 * to vectorise. */
#ifndef SDF_MATH_FRACTALS_H
#define SDF_MATH_FRACTALS_H

#include "shapes.h"

/* A wall along the surface sin x cos y + sin y cos z + sin z cos x = 0, through all space. A bound:
 * the sum's gradient is at most sqrt 3. The wall is at least half_thickness to each side. */
SDF_INLINE float sdf_gyroid(sdf_vec3 p, float period, float half_thickness) {
    float per_radian = sdf_max(period, 1e-12f) / SDF_TAU;
    sdf_vec3 q = sdf_scale3(p, 1.0f / per_radian);
    float sum =
        sdf_sin(q.x) * sdf_cos(q.y) + sdf_sin(q.y) * sdf_cos(q.z) + sdf_sin(q.z) * sdf_cos(q.x);
    return sdf_shell(sum * (per_radian * 0.577350269f), half_thickness);
}

/* A cube with `levels` sizes of square tunnel through it. A bound. A point is in a tunnel if two of
 * its coordinates lie in the middle third of a cell. */
SDF_INLINE float sdf_menger_sponge(sdf_vec3 p, float half_size, int levels) {
    float distance = sdf_box(p, sdf_splat3(half_size)), cell = 2.0f * half_size;
    SDF_UNROLL
    for (int i = 0; i < levels; i++) {
        float second = sdf_sort3(sdf_abs3(sdf_repeat(p, sdf_splat3(cell)).p)).y;
        distance = sdf_subtract(distance, second - cell / 6.0f);
        cell = cell / 3.0f;
    }
    return distance;
}

/* The eighth power of a complex number. */
SDF_INLINE sdf_vec2 sdf_complex_eighth(sdf_vec2 z) {
    SDF_UNROLL
    for (int i = 0; i < 3; i++) z = sdf_v2(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y);
    return z;
}

/* The Mandelbulb of power 8, with its pole on y; it fits in a sphere of radius 1.2. Neither exact
 * nor a bound, but the usual estimate, r ln r / 2 r', whose slope has no limit near the surface.
 * Complex powers multiply the two angles, so it needs no trigonometry. */
SDF_INLINE float sdf_mandelbulb(sdf_vec3 p, int iterations) {
    sdf_vec3 z = p;
    float r = sdf_length3(p), growth = 1.0f;
    SDF_UNROLL
    for (int i = 0; i < iterations; i++) {
        float from_pole = sdf_length2(sdf_v2(z.x, z.z)), cube = r * r * r;
        sdf_vec2 polar = sdf_complex_eighth(sdf_v2(z.y, from_pole));
        sdf_vec2 around =
            sdf_complex_eighth(sdf_scale2(sdf_v2(z.z, z.x), 1.0f / sdf_max(from_pole, 1e-12f)));
        sdf_vec3 next = sdf_add3(sdf_v3(polar.y * around.y, polar.x, polar.y * around.x), p);
        bool escaped = r > 16.0f;
        growth = escaped ? growth : 8.0f * cube * cube * r * growth + 1.0f;
        z = sdf_select3(escaped, z, next);
        r = sdf_length3(z);
    }
    float estimate = 0.5f * r * sdf_log(sdf_max(r, SDF_TINY)) / growth;
    return sdf_length3(p) > 2.0f ? sdf_sphere(p, 1.3f) : estimate;
}

#endif
