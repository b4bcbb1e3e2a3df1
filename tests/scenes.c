/* The built-in scenes: their bits, their geometry and their facts. */
#include "scenes.h"
#include "naive.h"
#include "test.h"

static float *settings_of(const builtin *scene) {
    return memcpy(scratch(MOST_SETTINGS, sizeof(float)), scene->defaults, scene->size);
}

static float *setting(const builtin *scene, float *settings, const char *name) {
    const parameter *p = scene->parameters;
    while (p->name && strcmp(p->name, name) != 0) p++;
    CHECK(p->name);
    return settings + p->offset / sizeof(float);
}

/* Every backend on 1, 2 and 5 threads, and as the reference. */
typedef struct fleet {
    int count;
    sdf_renderer *renderers[12];
} fleet;

static fleet every_renderer(void) {
    fleet f = {0};
    for (int i = 0; i < 12; i++) {
        sdf_options options = {.backend = (sdf_backend)(SDF_BACKEND_PORTABLE + i / 4),
                               .threads = (const int[]){1, 2, 5, 2}[i % 4],
                               .reference = i % 4 == 3};
        f.renderers[f.count] = renderer_with(options);
        f.count += f.renderers[f.count] != NULL;
    }
    return f;
}

static void check_all_draw(const fleet *f, const sdf_scene *scene, int width, int height,
                           const sdf_vec3 *want) {
    for (int r = 0; r < f->count; r++) {
        const sdf_vec3 *got = draw(f->renderers[r], scene, width, height);
        for (int i = 0; i < width * height; i++) CHECK(same_bits3(got[i], want[i]));
    }
}

static void check_against_naive(const builtin *b, const float *settings, float carve) {
    const struct {
        int width, height;
        float time;
    } cases[] = {{67, 45, 0}, {33, 71, 3}, {97, 31, -17.3f}, {41, 41, 250000}, {1, 1, 7}};
    fleet f = every_renderer();
    for (int c = 0; c < COUNT(cases); c++) {
        int width = cases[c].width, height = cases[c].height;
        during("%s at %dx%d, time %g", b->name, width, height, (double)cases[c].time);
        sdf_scene scene = pose_builtin(b, settings, cases[c].time);
        sdf_view view = {{(float)width, (float)height}, scene.time, scene.camera, 0, 0};
        sdf_vec3 *want = scratch((size_t)width * (size_t)height, sizeof *want);
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                want[y * width + x] = naive_pixel(
                    b->name, sdf_v2((float)x + 0.5f, (float)(height - y) - 0.5f), view, carve);
        check_all_draw(&f, &scene, width, height, want);
    }
}

#define EQUALS_NAIVE(name)                                                                         \
    TEST(name##_equals_a_naive_loop_on_every_backend) {                                            \
        check_against_naive(&name##_scene, name##_scene.defaults, 0.1f);                           \
    }

EQUALS_NAIVE(cube)
EQUALS_NAIVE(melon)
EQUALS_NAIVE(twins)
EQUALS_NAIVE(pair)
EQUALS_NAIVE(die)
EQUALS_NAIVE(csg)
EQUALS_NAIVE(orb)
EQUALS_NAIVE(lattice)
EQUALS_NAIVE(ladders)

TEST(the_uncarved_melon_equals_a_naive_loop) {
    float *settings = settings_of(&melon_scene);
    *setting(&melon_scene, settings, "carve") = -10.2f;
    check_against_naive(&melon_scene, settings, -10.2f);
}

static sdf_scene random_pose(const builtin *b) {
    float *settings = settings_of(b);
    for (const parameter *p = b->parameters; p->name; p++) {
        for (int i = 0; i < p->count; i++) {
            float *value = settings + p->offset / sizeof(float) + i;
            *value =
                sdf_clamp(*value * random_in(0.5f, 1.5f) + random_in(-0.1f, 0.1f), p->low, p->high);
            if (p->whole) *value = sdf_round(*value);
        }
    }
    return pose_builtin(b, settings, random_in(-1, 1) * powf(10, random_in(0, 6)));
}

TEST(shortcuts_change_no_bit_under_other_settings) {
    fleet f = every_renderer();
    for (const builtin *const *b = builtins; *b; b++) {
        for (int i = 0; i < 4; i++) {
            during("%s, case %d", (*b)->name, i);
            sdf_scene scene = random_pose(*b);
            check_all_draw(&f, &scene, 53, 37, draw(f.renderers[3], &scene, 53, 37));
        }
    }
}

TEST(stated_facts_survive_attack) {
    enum { PAIRS = 10000 };
    sdf_renderer *renderer = any_renderer();
    sdf_vec3 *p = scratch(PAIRS, 2 * sizeof *p);
    float *value = scratch(PAIRS, 2 * sizeof *value);
    for (const builtin *const *b = builtins; *b; b++) {
        for (int round = 0; round < 12; round++) {
            during("%s, case %d", (*b)->name, round);
            sdf_scene scene = round ? random_pose(*b) : pose_builtin(*b, (*b)->defaults, 3);
            sdf_facts facts = scene.field.facts;
            for (int i = 0; i < 2 * PAIRS; i += 2) {
                p[i] = random_point(scene.radius * (i % 8 ? 1 : 50));
                p[i + 1] = sdf_along(p[i], random_direction(), powf(10, random_in(-4, -1)));
            }
            OK(sdf_query_distances(renderer, &scene, p, (size_t)2 * PAIRS, value, &error));
            for (int i = 0; i < 2 * PAIRS; i += 2) {
                float slack = facts.slack + 1e-6f * (sdf_length3(p[i]) + scene.radius);
                float to_box =
                    sdf_distance3(p[i], sdf_clamp3(p[i], facts.bounds.low, facts.bounds.high));
                if (facts.bounded && to_box > 0) CHECK(value[i] >= to_box - slack);
                if (facts.slope > 0)
                    CHECK(fabsf(value[i] - value[i + 1]) <=
                          facts.slope * sdf_distance3(p[i], p[i + 1]) + slack);
            }
        }
    }
}

/* Where a ray is within a solid, by formula. */
typedef struct span {
    float enter, leave;
} span;

static span through_ball(sdf_ray ray, float x, float radius) {
    sdf_vec3 to = sdf_sub3(sdf_v3(x, 0, 0), ray.origin);
    float along = sdf_dot3(to, ray.direction),
          half = radius * radius -
                 sdf_dot3(sdf_cross3(to, ray.direction), sdf_cross3(to, ray.direction));
    return half > 0 ? (span){along - sqrtf(half), along + sqrtf(half)}
                    : (span){INFINITY, -INFINITY};
}

static span through_cube(sdf_ray ray, float x, float half) {
    sdf_vec3 to = sdf_sub3(sdf_v3(x, 0, 0), ray.origin);
    sdf_vec3 a = sdf_div3(sdf_add3(to, sdf_splat3(half)), ray.direction),
             b = sdf_div3(sdf_sub3(to, sdf_splat3(half)), ray.direction);
    return (span){sdf_sort3(sdf_min3(a, b)).x, sdf_sort3(sdf_max3(a, b)).z};
}

static float entry_of(span s) { return s.enter < s.leave ? s.enter : INFINITY; }

/* With every solid grown by `grown`. */
static float distance_by_formula(const builtin *b, sdf_ray ray, float grown) {
    if (b == &orb_scene) {
        float t = entry_of(through_ball(ray, 0, 30 + 100 * grown));
        return ray.origin.y + ray.direction.y * t > -18 - 100 * grown ? t : INFINITY;
    }
    if (b == &die_scene) {
        span ball = through_ball(ray, 0, 0.4f + grown), cube = through_cube(ray, 0, 0.3f + grown);
        return entry_of((span){fmaxf(ball.enter, cube.enter), fminf(ball.leave, cube.leave)});
    }
    span left = b == &twins_scene ? through_ball(ray, -0.5f, 0.3f + grown)
                                  : through_cube(ray, -0.5f, 0.3f + grown);
    return fminf(entry_of(left), entry_of(through_ball(ray, 0.5f, 0.3f + grown)));
}

TEST(silhouettes_and_depths_match_their_formulas) {
    enum { WIDTH = 161, HEIGHT = 120 };
    const builtin *scenes[] = {&twins_scene, &pair_scene, &die_scene, &orb_scene};
    for (int s = 0; s < COUNT(scenes); s++) {
        bool orb = scenes[s] == &orb_scene;
        sdf_scene scene = pose_builtin(scenes[s], scenes[s]->defaults, 0);
        sdf_image image = full_image(WIDTH, HEIGHT);
        OK(sdf_render(any_renderer(), &scene, &image, &error));
        sdf_camera camera = sdf_look_at(orb ? sdf_v3(0, 40, -150) : sdf_v3(0, 0, 2), sdf_splat3(0),
                                        sdf_v3(0, 1, 0), orb ? sdf_radians(30) : 2 * atanf(0.5f));
        int hits = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            during("%s, pixel %d, %d", scenes[s]->name, x, y);
            sdf_ray ray = sdf_camera_ray(
                camera, sdf_v2((float)x + 0.5f, (float)(HEIGHT - y) - 0.5f), sdf_v2(WIDTH, HEIGHT));
            float distance = floats_of(&image, SDF_PASS_DISTANCE)[i];
            CHECK(distance >= distance_by_formula(scenes[s], ray, 0.002f) &&
                  distance <= distance_by_formula(scenes[s], ray, -0.002f));
            CHECK_NEAR(floats_of(&image, SDF_PASS_DEPTH)[i],
                       distance * sdf_dot3(ray.direction, camera.forward), 1e-3);
            CHECK(floats_of(&image, SDF_PASS_HIT)[i] == (distance < INFINITY));
            hits += distance < INFINITY;
        }
        CHECK(hits > 1000);
    }
}

TEST(the_lattice_camera_moves_as_a_rigid_body) {
    float *settings = settings_of(&lattice_scene);
    setting(&lattice_scene, settings, "angular_velocity")[1] = SDF_PI / 4;
    setting(&lattice_scene, settings, "velocity")[0] = 3;
    sdf_camera camera = pose_builtin(&lattice_scene, settings, 2).camera;
    CHECK_NEAR3(camera.eye, sdf_v3(6, 0, 6), 0);
    CHECK_NEAR3(camera.forward, sdf_v3(-1, 0, 0), 1e-6);
}

/* Users keep golden images. A change here needs a line in the changelog. */
TEST(the_scenes_keep_their_bits) {
    const uint32_t hashes[] = {0xb6868ea7, 0x38374596, 0xc49ab8a3, 0xd5fcdd94, 0xf7f5f8ba,
                               0xbd274a49, 0x3c86a5d6, 0x5b557695, 0x955f09bf, 0xc9ca6cb0};
    sdf_renderer *renderer = any_renderer();
    for (int i = 0; builtins[i]; i++) {
        sdf_scene scene = pose_builtin(builtins[i], builtins[i]->defaults, 3);
        const uint8_t *bytes = (const uint8_t *)draw(renderer, &scene, 96, 64);
        uint32_t hash = 2166136261u;
        for (size_t k = 0; k < sizeof(sdf_vec3) * 96 * 64; k++)
            hash = (hash ^ bytes[k]) * 16777619u;
        during("%s has the hash 0x%08x", builtins[i]->name, hash);
        CHECK(i < COUNT(hashes) && hash == hashes[i]);
    }
}
