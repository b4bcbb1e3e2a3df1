/* A watermelon frozen in a block of ice that noise carves away. Noise is no distance, so the rays
 * take fixed steps. */
#include "scenes.h"

typedef struct melon {
    float carve, camera_speed;
    sdf_vec3 camera_position, camera_target;
    float box_size, box_round, sample_distance, sample_count;
    float flesh_radius, pith_radius, rind_radius, seeds;
    sdf_vec3 flesh, seed, pith, rind, deep_ice, frost, light;
    float ambient;
    sdf_vec3 background;
} melon;

static const melon DEFAULTS = {
    .carve = 0.1f,
    .camera_speed = 0.2f,
    .camera_position = {1.8f, 1.8f, -1.8f},
    .box_size = 1.0f,
    .box_round = 0.1f,
    .sample_distance = 4.0f,
    .sample_count = 256.0f,
    .flesh_radius = 0.8f,
    .pith_radius = 0.9f,
    .rind_radius = 0.99f,
    .seeds = 0.3f,
    .flesh = {0.9f, 0.2f, 0.1f},
    .seed = {0.1f, 0.1f, 0.1f},
    .pith = {0.8f, 0.9f, 0.8f},
    .rind = {0.1f, 0.4f, 0.1f},
    .deep_ice = {0.3f, 0.6f, 0.9f},
    .frost = {0.8f, 0.8f, 0.9f},
    .light = {-0.6f, 0.6f, -0.6f},
    .ambient = 0.3f,
    .background = {0.2f, 0.2f, 0.2f},
};

static const parameter PARAMETERS[] = {
    NUMBER(melon, carve, -100, 100, "added to the noise; -10.2 leaves the block whole"),
    NUMBER(melon, camera_speed, -LARGEST, LARGEST, "radians a second"),
    NUMBER(melon, camera_position, -LARGEST, LARGEST, "the orbit's x radius, height and z radius"),
    NUMBER(melon, camera_target, -LARGEST, LARGEST, "where the camera looks"),
    NUMBER(melon, box_size, 0, LARGEST, "half the block's side, before rounding"),
    NUMBER(melon, box_round, 0, LARGEST, "the radius of its edges"),
    NUMBER(melon, sample_distance, 0.001f, LARGEST, "how far the rays go"),
    WHOLE(melon, sample_count, 1, SDF_MAX_STEPS, "in how many steps"),
    NUMBER(melon, flesh_radius, 0, LARGEST, "where the flesh ends"),
    NUMBER(melon, pith_radius, 0, LARGEST, "where the pith ends"),
    NUMBER(melon, rind_radius, 0, LARGEST, "where the rind ends"),
    NUMBER(melon, seeds, 0, 1, "the level of noise below which flesh is seed"),
    NUMBER(melon, flesh, 0, LARGEST, "colour"),
    NUMBER(melon, seed, 0, LARGEST, "colour"),
    NUMBER(melon, pith, 0, LARGEST, "colour"),
    NUMBER(melon, rind, 0, LARGEST, "colour"),
    NUMBER(melon, deep_ice, 0, LARGEST, "colour"),
    NUMBER(melon, frost, 0, LARGEST, "colour"),
    NUMBER(melon, light, -LARGEST, LARGEST, "towards the light, times its strength"),
    NUMBER(melon, ambient, 0, LARGEST, "the light from above"),
    NUMBER(melon, background, 0, LARGEST, "colour"),
    {0},
};

enum { OCTAVES = 2 };

SDF_INLINE float map(sdf_vec3 p, float time, const melon *m) {
    float holes = sdf_fbm(sdf_add3(p, sdf_splat3(time / 5.0f)), OCTAVES) + m->carve;
    float block = sdf_box(p, sdf_splat3(m->box_size)) - m->box_round;
    return holes > block ? holes : block;
}
SDF_DATA_FIELD(field, map)

SDF_INLINE sdf_vec3 albedo(sdf_vec3 p, melon m) {
    float r = sdf_length3(p);
    sdf_vec3 grain = sdf_scale3(p, 5.0f);
    sdf_vec3 inside = sdf_select3(sdf_perlin(grain) * 0.5f + 0.5f > m.seeds, m.flesh, m.seed);
    sdf_vec3 color = sdf_lerp3(m.deep_ice, m.frost, sdf_fbm(grain, 3) * 0.5f + 0.5f);
    color = sdf_select3(r - m.rind_radius < 0.0f, m.rind, color);
    color = sdf_select3(r - m.pith_radius < 0.0f, m.pith, color);
    return sdf_select3(r - m.flesh_radius < 0.0f, inside, color);
}

SDF_INLINE sdf_vec3 shade(sdf_hit hit, sdf_view view, const melon *m) {
    (void)view;
    float diffuse = sdf_lambert(hit.normal, m->light);
    float ambient = (sdf_dot3(hit.normal, sdf_v3(0.0f, 1.0f, 0.0f)) * 0.5f + 0.5f) * m->ambient;
    return sdf_add3(sdf_scale3(albedo(hit.position, *m), diffuse + 0.1f), sdf_splat3(ambient));
}
SDF_SURFACE(surface, shade)

/* The field is the greater of the holes and the block.
 *
 * The block lies within a box of box_size + box_round, so outside it the field is at least the
 * distance to that box.
 *
 * Each octave doubles the frequency and halves the amplitude, so each adds SDF_PERLIN_SLOPE to the
 * holes' slope. The block's slope is 1, which is less.
 *
 * Adding time / 5 rounds each coordinate by up to 2^-24 of its size, so it moves two points apart
 * by less than 2^-22 of that size. The noise's own roundings stay below 2^-16. */
static void state_facts(sdf_scene *scene, const melon *m) {
    sdf_facts *facts = &scene->field.facts;
    state_box(scene, sdf_splat3(m->box_size + m->box_round));
    facts->slope = OCTAVES * SDF_PERLIN_SLOPE;
    facts->slack = facts->slope * sdf_abs(scene->time / 5.0f) * 0x1p-22f +
                   (1.0f + sdf_abs(m->carve)) * 0x1p-16f;
}

static sdf_scene pose(const void *settings, float time) {
    const melon *m = settings;
    sdf_scene scene = article_scene(&field, m, time, sdf_splat3(m->box_size + m->box_round));
    state_facts(&scene, m);
    set_orbit(&scene, m->camera_position, m->camera_target, m->camera_speed);
    set_background(&scene, m->background);
    scene.march.advance = SDF_ADVANCE_FIXED;
    scene.march.max_steps = (int)m->sample_count;
    scene.march.stride = m->sample_distance / m->sample_count;
    scene.march.hit_distance = 0.0001f;
    scene.normals =
        (sdf_normals){.rule = SDF_NORMAL_TETRAHEDRAL, .step = 0.0005f, .weight = 0.5773f};
    scene.surface = &surface;
    return scene;
}

const builtin melon_scene = {"melon",    "a watermelon in a block of ice, carved by noise",
                             &DEFAULTS,  sizeof DEFAULTS,
                             PARAMETERS, pose};
