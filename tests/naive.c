#include "naive.h"

#include <string.h>

typedef struct shader {
    const char *name;
    float time, carve, glow, material;
    float (*map)(struct shader *s, sdf_vec3 p);
} shader;

static bool is(const shader *s, const char *name) { return strcmp(s->name, name) == 0; }
static sdf_vec3 plus(sdf_vec3 v, float s) { return sdf_add3(v, sdf_splat3(s)); }

static float box(sdf_vec3 p, float half_size) {
    sdf_vec3 q = plus(sdf_abs3(p), -half_size);
    return sdf_min(sdf_max(q.x, sdf_max(q.y, q.z)), 0) + sdf_length3(sdf_max3(q, sdf_splat3(0)));
}

static sdf_vec3 tetrahedral(shader *s, sdf_vec3 p, float k, float h) {
    const sdf_vec3 corners[] = {{k, -k, -k}, {-k, -k, k}, {-k, k, -k}, {k, k, k}};
    sdf_vec3 sum = sdf_splat3(-0.0f);
    for (int i = 0; i < 4; i++)
        sum = sdf_along(sum, corners[i], s->map(s, sdf_along(p, corners[i], h)));
    return sdf_normalize3(sum);
}

static sdf_vec3 backward(shader *s, sdf_vec3 p, float h) {
    float d = s->map(s, p);
    return sdf_normalize3(sdf_v3(d - s->map(s, sdf_v3(p.x - h, p.y, p.z)),
                                 d - s->map(s, sdf_v3(p.x, p.y - h, p.z)),
                                 d - s->map(s, sdf_v3(p.x, p.y, p.z - h))));
}

static sdf_ray orbit_ray(sdf_vec2 pixel, sdf_vec2 size, float time, float reach) {
    float u = pixel.x / size.x * 2 - 1,
          v = ((size.y - pixel.y) / size.y * 2 - 1) * (size.y / size.x);
    sdf_vec3 eye = {reach * sdf_sin(time * 0.2f), reach, -reach * sdf_cos(time * 0.2f)};
    sdf_vec3 ahead = sdf_normalize3(sdf_sub3(sdf_splat3(0), eye)),
             right = sdf_normalize3(sdf_cross3(sdf_v3(0, 1, 0), ahead));
    sdf_vec3 down = sdf_normalize3(sdf_cross3(right, ahead));
    return sdf_make_ray(eye,
                        sdf_normalize3(sdf_add3(sdf_along(sdf_scale3(right, u), down, v), ahead)));
}

static bool walk(shader *s, sdf_vec3 *p, sdf_vec3 direction, int steps, float near) {
    for (int i = 0; i < steps; i++) {
        float d = s->map(s, *p);
        if (d < near) return true;
        *p = sdf_along(*p, direction, d);
    }
    return false;
}

static float solid_map(shader *s, sdf_vec3 p) {
    sdf_vec3 left = sdf_add3(p, sdf_v3(0.5f, 0, 0)), right = sdf_add3(p, sdf_v3(-0.5f, 0, 0));
    if (is(s, "cube")) return box(p, 1);
    if (is(s, "csg")) return sdf_max(-(sdf_length3(p) - 0.41f), box(p, 0.3f));
    if (is(s, "die")) return sdf_max(sdf_length3(p) - 0.4f, box(p, 0.3f));
    if (is(s, "orb")) return sdf_length3(p) - 30;
    return sdf_min(is(s, "pair") ? box(left, 0.3f) : sdf_length3(left) - 0.3f,
                   sdf_length3(right) - 0.3f);
}

static sdf_vec3 cube(shader *s, sdf_vec2 pixel, sdf_vec2 size) {
    sdf_ray ray = orbit_ray(pixel, size, s->time, 2);
    if (!walk(s, &ray.origin, ray.direction, 256, 0.0001f)) return sdf_splat3(0.2f);
    return sdf_splat3(sdf_saturate(
        sdf_saturate(sdf_dot3(tetrahedral(s, ray.origin, 0.5773f, 0.0005f), sdf_v3(0, 1, 0))) +
        0.5f));
}

static sdf_vec3 pinhole(shader *s, sdf_vec2 pixel, sdf_vec2 size) {
    float side = sdf_min(size.x, size.y);
    sdf_vec3 p = {0, 0, 2}, direction = sdf_normalize3(sdf_v3((pixel.x * 2 - size.x) / side,
                                                              (pixel.y * 2 - size.y) / side, -2));
    if (!walk(s, &p, direction, 128, 0.001f)) return sdf_splat3(0.03f);
    return sdf_splat3(sdf_dot3(backward(s, p, 0.0001f), sdf_normalize3(sdf_v3(0.4f, 1, 0.8f))) *
                      0.9f);
}

static float melon_map(shader *s, sdf_vec3 p) {
    float holes = sdf_fbm(plus(p, s->time / 5), 2) + s->carve, block = box(p, 1) - 0.1f;
    return holes > block ? holes : block;
}

static sdf_vec3 melon_albedo(sdf_vec3 p) {
    float r = sdf_length3(p);
    if (r - 0.8f < 0)
        return sdf_perlin(sdf_scale3(p, 5)) * 0.5f + 0.5f > 0.3f ? sdf_v3(0.9f, 0.2f, 0.1f)
                                                                 : sdf_splat3(0.1f);
    if (r - 0.9f < 0) return sdf_v3(0.8f, 0.9f, 0.8f);
    if (r - 0.99f < 0) return sdf_v3(0.1f, 0.4f, 0.1f);
    return sdf_lerp3(sdf_v3(0.3f, 0.6f, 0.9f), sdf_v3(0.8f, 0.8f, 0.9f),
                     sdf_fbm(sdf_scale3(p, 5), 3) * 0.5f + 0.5f);
}

static sdf_vec3 melon(shader *s, sdf_vec2 pixel, sdf_vec2 size) {
    s->map = melon_map;
    sdf_ray ray = orbit_ray(pixel, size, s->time, 1.8f);
    float t = 0;
    for (int i = 0; i < 256; i++) {
        sdf_vec3 p = sdf_along(ray.origin, ray.direction, t);
        t += 4.0f / 256;
        if (!(melon_map(s, p) < 0.0001f)) continue;
        sdf_vec3 n = tetrahedral(s, p, 0.5773f, 0.0005f);
        float diffuse = sdf_saturate(sdf_dot3(n, sdf_v3(-0.6f, 0.6f, -0.6f)));
        return plus(sdf_scale3(melon_albedo(p), diffuse + 0.1f),
                    (sdf_dot3(n, sdf_v3(0, 1, 0)) * 0.5f + 0.5f) * 0.3f);
    }
    return sdf_splat3(0.2f);
}

static sdf_vec3 orb(shader *s, sdf_vec2 pixel, sdf_view view) {
    sdf_ray ray = sdf_camera_ray(view.camera, pixel, view.resolution);
    float to_floor = ray.direction.y < 0 ? (-18 - ray.origin.y) / ray.direction.y : SDF_INFINITY,
          t = 0;
    for (int i = 0; i < 100 && t <= to_floor; i++) {
        float d = s->map(s, sdf_along(ray.origin, ray.direction, t));
        t += d;
        if (!(d < 0.01f)) continue;
        sdf_vec3 p = sdf_along(ray.origin, ray.direction, t), n = backward(s, p, 0.01f),
                 sun = sdf_normalize3(sdf_v3(-0.5f, -1, 0.5f));
        float specular = sdf_pow(
            sdf_saturate(sdf_dot3(sdf_reflect3(sun, n), sdf_normalize3(sdf_sub3(ray.origin, p)))),
            30);
        return sdf_scale3(plus(sdf_scale3(sdf_v3(0, 0.43f, 0.33f),
                                          0.1f + sdf_saturate(-sdf_dot3(n, sun)) / SDF_PI),
                               specular),
                          4);
    }
    sdf_vec3 tile = sdf_floor3(sdf_scale3(sdf_along(ray.origin, ray.direction, to_floor), 0.05f));
    return sdf_mix3(sdf_v3(0.66f, 0.72f, 0.8f),
                    sdf_splat3(sdf_mod(tile.x + tile.z, 2) == 1 ? 0.75f : 0.55f),
                    sdf_saturate(1.5f - to_floor / 400));
}

static float lattice_map(sdf_vec3 p) {
    return sdf_length3(plus(sdf_scale3(sdf_fract3(sdf_div3(p, sdf_splat3(2))), 2), -1)) - 0.5f;
}
static float lattice_rise(sdf_vec3 p, sdf_vec3 h) {
    return lattice_map(sdf_add3(p, h)) - lattice_map(sdf_sub3(p, h));
}

static sdf_vec3 lattice(const shader *s, sdf_vec2 pixel, sdf_vec2 size) {
    sdf_vec3 eye = {0, 0, 4 + s->time}, p = eye,
             direction =
                 sdf_normalize3(sdf_v3(0.5f - pixel.x / size.x, pixel.y / size.y - 0.5f, -1));
    float t = 0, d = 0, h = 0.0001f;
    for (int i = 0; i < 32; i++) {
        d = lattice_map(p);
        t += d;
        p = sdf_along(eye, direction, t);
    }
    sdf_vec3 n =
        sdf_normalize3(sdf_v3(lattice_rise(p, sdf_v3(h, 0, 0)), lattice_rise(p, sdf_v3(0, h, 0)),
                              lattice_rise(p, sdf_v3(0, 0, h))));
    float light = sdf_step(d, 0.01f) * sdf_dot3(sdf_saturate3(n), sdf_v3(0.5f, 0.7f, 0.5f));
    return sdf_scale3(sdf_mix3(sdf_v3(1, 0.6f, 0.2f), sdf_v3(0.1f, 0.2f, 0.8f), sdf_min(t / 20, 1)),
                      light);
}

static float slab(float x, float y, float z, sdf_vec3 half) {
    return sdf_max(sdf_max(sdf_abs(x) - half.x, sdf_abs(y) - half.y), sdf_abs(z) - half.z);
}

static float ladders_map(shader *s, sdf_vec3 p) {
    float sway = sdf_sin(p.y * 0.2f + s->time), bend = sdf_sin(p.y * 0.1f) * 0.5f;
    for (int i = 0; i < 4; i++) {
        p = sdf_sub3(sdf_abs3(p), sdf_v3(2 + bend, 1.5f, 2.5f + sway * 0.5f));
        sdf_vec2 xz = sdf_rotate2(sdf_v2(p.x, p.z), 0.5f + bend * 0.3f);
        p = sdf_rotate_z(sdf_v3(xz.x, p.y, xz.y), 0.3f + sway * 0.1f);
    }
    p = sdf_abs3(p);
    float rails = slab(p.x - 2, p.y, p.z, sdf_v3(0.3f, 6, 0.3f)),
          rungs = slab(p.x, sdf_abs(p.y - 2) - 1, p.z, sdf_v3(2, 0.2f, 0.2f));
    float lamps = slab(p.x - 2, p.y, p.z - 0.35f, sdf_v3(0.1f, 6.2f, 0.1f));
    s->glow += 0.1f / (0.1f + lamps * lamps);
    s->material = sdf_min(rails, rungs) < lamps ? 5 : 6;
    return sdf_min(sdf_min(rails, rungs), lamps) * 0.7f;
}

static sdf_vec3 ladders(shader *s, sdf_vec2 pixel, sdf_vec2 size) {
    s->map = ladders_map;
    sdf_vec3 eye = {24 * sdf_sin(s->time * 0.2f), 6, -24 * sdf_cos(s->time * 0.2f)},
             ahead = sdf_normalize3(sdf_neg3(eye));
    sdf_vec3 side = sdf_normalize3(sdf_cross3(ahead, sdf_v3(0, 1, 0)));
    sdf_vec3 view = sdf_normalize3(
        sdf_v3((pixel.x - 0.5f * size.x) / size.y, (pixel.y - 0.5f * size.y) / size.y, 0.5f));
    sdf_vec3 direction = sdf_transform3(sdf_m3(side, sdf_cross3(side, ahead), ahead), view);
    float t = 0.1f;
    int steps = 0;
    for (; steps < 128; steps++) {
        float d = ladders_map(s, sdf_along(eye, direction, t));
        if (d < 0.001f || t > 60) break;
        t += d;
    }
    sdf_vec3 rgb = sdf_saturate3(plus(sdf_v3(0.1f, 0.5f, 0.6f), -(direction.y * 0.4f)));
    if (t < 60) {
        sdf_vec3 albedo = s->material > 5.5f ? sdf_splat3(1) : sdf_v3(1, 0.5f, 0);
        sdf_vec3 n = tetrahedral(s, sdf_along(eye, direction, t), 0.0035f, 1);
        sdf_vec3 lit =
            sdf_scale3(albedo, sdf_max(sdf_dot3(n, sdf_normalize3(sdf_v3(0.3f, 0.5f, -0.5f))), 0));
        rgb = sdf_mix3(lit, rgb, 1 - sdf_exp(-0.00001f * t * t * t));
    }
    return plus(plus(rgb, 0.025f * s->glow), (float)steps / 1024);
}

sdf_vec3 naive_pixel(const char *scene, sdf_vec2 pixel, sdf_view view, float carve) {
    shader s = {.name = scene, .time = view.time, .carve = carve, .map = solid_map};
    if (is(&s, "cube")) return cube(&s, pixel, view.resolution);
    if (is(&s, "melon")) return melon(&s, pixel, view.resolution);
    if (is(&s, "orb")) return orb(&s, pixel, view);
    if (is(&s, "lattice")) return lattice(&s, pixel, view.resolution);
    if (is(&s, "ladders")) return ladders(&s, pixel, view.resolution);
    return pinhole(&s, pixel, view.resolution);
}
