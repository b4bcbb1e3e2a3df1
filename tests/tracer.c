/* Every kind of march, against a loop that does as scene.h says. */
#include "test.h"

/* A rippled ball of slope 1.5, within a box of 1.2. The material tells where it was sampled. */
SDF_INLINE sdf_sample ball(sdf_vec3 p, float time, const void *data) {
    (void)data;
    float distance = sdf_sphere(p, 1.1f) + 0.1f * sdf_sin(5 * p.x + time);
    return (sdf_sample){
        .distance = distance, .glow = 0.01f / (0.1f + distance * distance), .material.id = p.y};
}
SDF_SAMPLE_FIELD(ball_field, ball)

static sdf_hit march_naively(const sdf_scene *scene, sdf_ray ray) {
    const sdf_march *m = &scene->march;
    float limit = fminf(fminf(ray.limit, m->max_distance), FLT_MAX);
    sdf_hit hit = {.distance = m->start,
                   .position = sdf_along(ray.origin, ray.direction, m->start)};
    if (m->start > limit) return hit;
    sdf_sample s = {0};
    bool near = false;
    for (; hit.steps < m->max_steps; hit.steps++) {
        s = ball(hit.position, scene->time, NULL);
        hit.glow += m->sum_glow ? s.glow : 0;
        hit.material = s.material;
        near = m->rule != SDF_HIT_LAST && s.distance < m->hit_distance;
        if (!(hit.distance <= limit)) return hit;
        hit.found = near && (m->rule == SDF_HIT_FIRST || hit.distance < limit);
        if (near && !(m->land && hit.found)) return hit;
        hit.distance = m->advance == SDF_ADVANCE_FIXED && !near
                           ? m->start + (float)(hit.steps + 1) * m->stride
                           : hit.distance + s.distance;
        hit.position = m->advance == SDF_ADVANCE_POSITION
                           ? sdf_along(hit.position, ray.direction, s.distance)
                           : sdf_along(ray.origin, ray.direction, hit.distance);
        if (near) return hit;
    }
    if (m->rule == SDF_HIT_IN_RANGE) hit.found = hit.distance < limit;
    if (m->rule == SDF_HIT_LAST) hit.found = hit.distance <= limit && s.distance <= m->hit_distance;
    return hit;
}

static sdf_scene random_scene(int kind) {
    sdf_scene scene =
        sdf_scene_within(&ball_field, (sdf_bounds){sdf_splat3(-1.2f), sdf_splat3(1.2f)});
    scene.field.facts = (sdf_facts){.bounds = {sdf_splat3(-1.2f), sdf_splat3(1.2f)}};
    scene.field.facts.bounded = random_below(4) != 0;
    scene.field.facts.slope = random_below(4) ? 1.5f : 0;
    scene.time = random_in(0, 6);
    scene.lighting.ground = false;
    scene.march = (sdf_march){.advance = (sdf_advance)(kind % 3),
                              .rule = (sdf_hit_rule)(kind / 3 % 3),
                              .land = kind / 9 % 2,
                              .sum_glow = kind / 18 % 2};
    scene.march.max_steps = 1 + random_below(random_below(2) ? 20 : 200);
    scene.march.start = random_below(2) ? 0 : random_in(0, 2);
    scene.march.stride = random_in(0.01f, 0.2f);
    scene.march.hit_distance = random_below(4) ? random_in(0, 0.05f) : 0;
    scene.march.max_distance = random_below(2) ? INFINITY : random_in(1, 12);
    return scene;
}

static sdf_ray random_ray(void) {
    sdf_vec3 origin = random_point(random_below(8) ? 3 : 3000),
             direction = sdf_normalize3(sdf_sub3(random_point(1.5f), origin));
    if (!random_below(8)) direction = sdf_v3(0, random_below(2) ? 1 : -1, -0.0f);
    return (sdf_ray){origin, direction, random_below(4) ? INFINITY : random_in(-1, 4)};
}

TEST(every_march_equals_a_naive_loop) {
    enum { RAYS = 1100 };
    sdf_ray *rays = scratch(RAYS, sizeof *rays);
    sdf_hit *hits = scratch(RAYS, sizeof *hits);
    int found = 0;
    for (int r = 0; r < 6; r++) {
        sdf_renderer *renderer = renderer_with((sdf_options){
            .backend = (sdf_backend)(SDF_BACKEND_PORTABLE + r / 2), .reference = r % 2});
        for (int kind = 0; renderer && kind < 36 * 4; kind++) {
            sdf_scene scene = random_scene(kind);
            int count = 1 + random_below(RAYS);
            for (int i = 0; i < count; i++) rays[i] = random_ray();
            OK(sdf_cast_rays(renderer, &scene, rays, (size_t)count, hits, &error));
            for (int i = 0; i < count; i++) {
                sdf_hit want = march_naively(&scene, rays[i]), got = hits[i];
                during("renderer %d, kind %d, ray %d", r, kind, i);
                CHECK(got.found == want.found);
                if (!want.found) continue;
                found++;
                CHECK(same_bits(got.distance, want.distance) &&
                      same_bits3(got.position, want.position) && got.steps == want.steps);
                CHECK(same_bits(got.glow, want.glow) &&
                      same_bits(got.material.id, want.material.id));
            }
        }
    }
    CHECK(found > 10000);
}

SDF_INLINE sdf_vec3 show_miss(sdf_miss miss, sdf_view view, const void *data) {
    (void)view, (void)data;
    return sdf_v3(miss.distance, (float)miss.steps, miss.glow);
}
SDF_MISS(miss_stage, show_miss)

SDF_INLINE sdf_vec3 show_hit(sdf_hit hit, sdf_view view, const void *data) {
    (void)view, (void)data;
    return sdf_v3(hit.distance, (float)hit.steps, hit.glow);
}
SDF_SURFACE(hit_stage, show_hit)

TEST(a_miss_stage_sees_the_whole_march) {
    enum { SIDE = 19 };
    sdf_renderer *renderer = any_renderer();
    for (int kind = 0; kind < 36 * 4; kind++) {
        sdf_scene scene = random_scene(kind);
        scene.samples = 1;
        scene.miss = &miss_stage;
        scene.surface = &hit_stage;
        const sdf_vec3 *got = draw(renderer, &scene, SIDE, SIDE);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int x = i % SIDE, y = i / SIDE;
            sdf_hit want = march_naively(
                &scene,
                sdf_camera_ray(scene.camera, sdf_v2((float)x + 0.5f, (float)(SIDE - y) - 0.5f),
                               sdf_splat2(SIDE)));
            during("kind %d, pixel %d", kind, i);
            CHECK(same_bits3(got[i], sdf_v3(want.distance, (float)want.steps, want.glow)));
        }
    }
}

static float turned_box(sdf_vec3 p, float time) {
    return sdf_box(sdf_rotate_y(sdf_rotate_x(p, 0.5f), time + 0.5f), sdf_splat3(1));
}
SDF_FIELD(turned_box_field, turned_box)

TEST(a_ray_that_runs_off_to_infinity_never_hits) {
    sdf_scene scene = sdf_default_scene(&turned_box_field);
    scene.march.max_distance = INFINITY;
    sdf_renderer *renderer = any_renderer();
    for (int i = 0; i < 300; i++) {
        sdf_vec3 away = random_direction();
        sdf_ray ray = sdf_make_ray(sdf_scale3(away, 3), away);
        sdf_hit hit;
        scene.march.advance = (sdf_advance)(i % 2);
        OK(sdf_cast_rays(renderer, &scene, &ray, 1, &hit, &error));
        CHECK(!hit.found && hit.distance == INFINITY);
    }
}

static long evaluated;

static void counted_ball(const sdf_points *points, const void *data) {
    evaluated += points->count;
    SDF_EACH_POINT (i, points)
        points->distance[i] = ball(sdf_load3(points->p, i), points->time, data).distance;
}
SDF_BATCH_FIELD(counted_field, counted_ball)

static long samples_taken(const sdf_scene *scene, bool reference) {
    evaluated = 0;
    draw(renderer_with((sdf_options){.threads = 1, .reference = reference}), scene, 64, 64);
    return evaluated;
}

TEST(each_shortcut_saves_samples) {
    sdf_bounds bounds = {sdf_splat3(-1.2f), sdf_splat3(1.2f)};
    sdf_scene scene = sdf_scene_within(&counted_field, bounds);
    scene.surface = &hit_stage;
    scene.march.rule = SDF_HIT_LAST; /* rays settle */
    CHECK(samples_taken(&scene, false) * 3 < samples_taken(&scene, true) * 2);
    scene.march.rule = SDF_HIT_FIRST;
    long plain = samples_taken(&scene, false);
    scene.field.facts = (sdf_facts){.bounded = true, .bounds = bounds};
    CHECK(samples_taken(&scene, false) * 3 < plain * 2);
    scene.march = (sdf_march){
        .advance = SDF_ADVANCE_FIXED, .max_steps = 1000, .stride = 0.01f, .max_distance = 20};
    long boxed = samples_taken(&scene, false);
    scene.field.facts.slope = 1.5f;
    CHECK(boxed * 10 < samples_taken(&scene, true) && samples_taken(&scene, false) * 3 < boxed);
}

TEST(one_scout_shows_that_four_rays_miss) {
    sdf_scene scene = sdf_scene_within(&counted_field, (sdf_bounds){sdf_splat3(-1), sdf_splat3(1)});
    scene.field.facts.slope = 1.5f;
    scene.surface = &hit_stage;
    scene.samples = 1;
    scene.march = (sdf_march){
        .advance = SDF_ADVANCE_FIXED, .max_steps = 100, .stride = 0.001f, .max_distance = 20};
    CHECK(samples_taken(&scene, false) == 64 * 64 / 4);
}

/* Here and there a ray is NaN, short, or far from its neighbours. */
SDF_INLINE sdf_ray unruly_ray(sdf_vec2 pixel, sdf_view view, const void *data) {
    (void)data;
    sdf_ray ray = sdf_camera_ray(view.camera, pixel, view.resolution);
    float chance = sdf_cell_random(sdf_v3(pixel.x, pixel.y, 0), 0);
    ray.direction.x = sdf_select(chance < 0.02f, SDF_NAN, ray.direction.x);
    ray.origin.y += sdf_select(chance > 0.98f, 0.5f, 0);
    ray.limit = sdf_select(sdf_abs(chance - 0.5f) < 0.05f, 40 * (chance - 0.45f), ray.limit);
    return ray;
}
SDF_RAYS(unruly_rays, unruly_ray)

/* Scouts and rays in lockstep gain where rays lie close together, so these are parts of a large
 * picture. */
TEST(rays_side_by_side_end_as_the_references_do) {
    enum { WIDTH = 50, HEIGHT = 37, SIDE = 800, FIXED_AND_FIRST = 2, LENGTH_AND_LAST = 6 };
    sdf_renderer *reference = renderer_with((sdf_options){.reference = true});
    sdf_renderer *fast[] = {any_renderer(),
                            renderer_with((sdf_options){.backend = SDF_BACKEND_PORTABLE})};
    sdf_vec3 *want = scratch((size_t)WIDTH * HEIGHT, sizeof *want),
             *got = scratch((size_t)WIDTH * HEIGHT, sizeof *got);
    sdf_image wanted = sdf_make_image(WIDTH, HEIGHT, SDF_RGB_FLOAT, want),
              drawn = sdf_make_image(WIDTH, HEIGHT, SDF_RGB_FLOAT, got);
    for (int i = 0; i < 200; i++) {
        sdf_scene scene = random_scene(i % 4 ? FIXED_AND_FIRST : LENGTH_AND_LAST);
        scene.samples = 1;
        scene.surface = &hit_stage;
        scene.miss = random_below(2) ? &miss_stage : NULL;
        scene.rays = random_below(3) ? NULL : &unruly_rays;
        scene.camera =
            sdf_orbit(&scene, random_in(0, 6), random_in(-1, 1), random_below(3) ? 1 : 0);
        sdf_shot shot = sdf_default_shot(SIDE, SIDE);
        shot.region = (sdf_region){150 + random_below(450), 150 + random_below(450), WIDTH, HEIGHT};
        during("scene %d", i);
        OK(sdf_render_shot(reference, &scene, &shot, &wanted, &error) &&
           sdf_render_shot(fast[random_below(2)], &scene, &shot, &drawn, &error));
        CHECK(same_bytes(got, want, sizeof *got * WIDTH * HEIGHT));
    }
}
