/* The C API's calls, small and large, on each kind of field; and the two forms of a C field that
 * loops over data. */
#include "timing.h"

enum { MILLION = 1000000, MOST_BALLS = 256, STICKS = 2000 };

typedef struct balls {
    int count;
    sdf_vec3 centers[MOST_BALLS];
} balls;

SDF_INLINE float add_ball(float distance, sdf_vec3 p, sdf_vec3 center) {
    return sdf_smooth_union(distance, sdf_sphere(sdf_move(p, center), 0.2f), 0.1f);
}

SDF_INLINE float loop_inside(sdf_vec3 p, float time, const balls *b) {
    (void)time;
    float distance = SDF_INFINITY;
    for (int k = 0; k < b->count; k++) distance = add_ball(distance, p, b->centers[k]);
    return distance;
}
SDF_DATA_FIELD(inside_field, loop_inside)

static void loop_outside(const sdf_points *points, const balls *b) {
    SDF_EACH_POINT (i, points) points->distance[i] = SDF_INFINITY;
    for (int k = 0; k < b->count; k++) {
        sdf_vec3 center = b->centers[k];
        SDF_EACH_POINT (i, points)
            points->distance[i] = add_ball(points->distance[i], sdf_load3(points->p, i), center);
    }
}
SDF_BATCH_FIELD(outside_field, loop_outside)

static float mug(sdf_vec3 p, float time) {
    float cup = sdf_subtract(sdf_rounded_cylinder(p, 0.7f, 0.8f, 0.1f),
                             sdf_cylinder(sdf_move(p, sdf_v3(0, 0.2f, 0)), 0.6f, 0.8f));
    float handle =
        sdf_torus(sdf_rotate_x(sdf_move(p, sdf_v3(0.9f, 0, 0)), 1.57f + time), 0.4f, 0.08f);
    return sdf_smooth_union(cup, sdf_intersect(handle, 0.65f - p.x), 0.05f);
}
SDF_FIELD(mug_field, mug)

static const char MUG[] =
    "float map(vec3 p) {"
    "    float cup = max(sdf_rounded_cylinder(p, .7, .8, .1), -sdf_cylinder(p - vec3(0, .2, 0), .6, .8));"
    "    float handle = sdf_torus(sdf_rotate_x(p - vec3(.9, 0, 0), 1.57 + iTime), .4, .08);"
    "    return sdf_smooth_union(cup, max(handle, .65 - p.x), .05);"
    "}";

static sdf_vec3 points[MILLION], normals[MILLION];
static sdf_ray rays[MILLION];
static sdf_hit hits[MILLION];
static float distances[MILLION];
static uint8_t pixels[7680 * 4320 * 4];
static sdf_error error;

#define SHOW(label, runs, call)                                                                    \
    do {                                                                                           \
        double ms = 0;                                                                             \
        TIME(ms, runs, require(call, &error))                                                      \
        printf("  %-44s %10.4f ms\n", label, ms);                                                  \
    } while (0)

static sdf_vec3 random_point(uint32_t i) {
    return sdf_along(sdf_splat3(-1),
                     sdf_v3(sdf_random(3 * i), sdf_random(3 * i + 1), sdf_random(3 * i + 2)), 2);
}

static sdf_shader *compile_mug(void) {
    return sdf_compile_shader(MUG, sizeof MUG - 1, "mug", NULL, &error);
}

static sdf_shader *build_sticks(void) {
    sdf_builder *b = sdf_create_builder(NULL, &error);
    sdf_node all = sdf_number(b, 1e9f);
    for (uint32_t i = 0; i < STICKS; i++) {
        sdf_vec3 from = random_point(MILLION + i),
                 to = sdf_along(from, random_point(2 * MILLION + i), 0.1f);
        sdf_node stick =
            SDF_APPLY(b, "sdf_capsule", sdf_point(b), sdf_vector(b, from.x, from.y, from.z),
                      sdf_vector(b, to.x, to.y, to.z), sdf_number(b, 0.01f));
        all = SDF_APPLY(b, "sdf_union", all, stick);
    }
    sdf_shader *shader = sdf_build(b, all, NULL, &error);
    sdf_destroy_builder(b);
    return shader;
}

/* With no way to make a shader, it takes the C field. */
static bool make_scene(sdf_shader *(*make)(void), sdf_shader **shader, sdf_scene *scene) {
    sdf_free_shader(*shader);
    if (make) return (*shader = make()) && sdf_shader_scene(*shader, 0, scene, &error);
    *scene = sdf_default_scene(&mug_field);
    return true;
}

static void time_calls(sdf_renderer *r, const char *title, sdf_shader *(*make)(void)) {
    sdf_shader *shader = NULL;
    sdf_scene scene;
    printf("%s\n", title);
    SHOW("making and framing the scene", 9, make_scene(make, &shader, &scene));
    for (uint32_t i = 0; i < MILLION; i++) {
        points[i] = random_point(i);
        rays[i] =
            sdf_make_ray(scene.camera.eye, sdf_normalize3(sdf_sub3(points[i], scene.camera.eye)));
    }
    sdf_image small = sdf_make_image(64, 64, SDF_RGBA8, pixels),
              large = sdf_make_image(7680, 4320, SDF_RGBA8, pixels);
    sdf_grid grid = {sdf_splat3(-1), sdf_splat3(0.02f), 100, 100, 100};
    SHOW("default lighting, 4 samples, 64x64", 99, sdf_render(r, &scene, &small, &error));
    SHOW("default lighting, 4 samples, 7680x4320", 1, sdf_render(r, &scene, &large, &error));
    SHOW("one distance", 999, sdf_query_distances(r, &scene, points, 1, distances, &error));
    SHOW("one ray", 999, sdf_cast_rays(r, &scene, rays, 1, hits, &error));
    SHOW("picking a pixel", 999, sdf_pick(r, &scene, 540, 540, 270, 270, hits, &error));
    SHOW("a million distances", 9,
         sdf_query_distances(r, &scene, points, MILLION, distances, &error));
    SHOW("a million normals", 9, sdf_query_normals(r, &scene, points, MILLION, normals, &error));
    SHOW("a million rays", 5, sdf_cast_rays(r, &scene, rays, MILLION, hits, &error));
    SHOW("a grid of a million points", 9, sdf_sample_grid(r, &scene, &grid, distances, &error));
    sdf_free_shader(shader);
}

static void time_forms(sdf_renderer *r, int count) {
    static balls b;
    for (b.count = 0; b.count < count; b.count++)
        b.centers[b.count] = random_point((uint32_t)b.count);
    sdf_image image = sdf_make_image(128, 128, SDF_RGBA8, pixels);
    sdf_field inside = sdf_with_data(&inside_field, &b),
              outside = sdf_with_data(&outside_field, &b);
    sdf_scene scene = sdf_default_scene(&outside);
    double batch_ms = 0, scalar_ms = 0;
    TIME(batch_ms, 3, require(sdf_render(r, &scene, &image, &error), &error))
    scene.field = inside;
    TIME(scalar_ms, 3, require(sdf_render(r, &scene, &image, &error), &error))
    printf("%3d balls at 128x128: loop inside %8.2f ms, batch form %7.2f ms (%.1fx)\n", count,
           scalar_ms, batch_ms, scalar_ms / batch_ms);
}

int main(void) {
    sdf_renderer *renderer = sdf_create_renderer(NULL, &error);
    require(renderer, &error);
    time_calls(renderer, "a mug in C", NULL);
    time_calls(renderer, "the same in GLSL", compile_mug);
    time_calls(renderer, "2,000 sticks from the builder", build_sticks);
    for (int count = 16; count <= MOST_BALLS; count *= 4) time_forms(renderer, count);
    sdf_destroy_renderer(renderer);
    return 0;
}
