/* Pixel formats, passes, regions and compositing. */
#include "fixtures.h"
#include "scenes.h"

enum { SIDE = 65, MIDDLE = SIDE * SIDE / 2 };

TEST(every_format_and_stride_holds_the_same_picture) {
    enum { WIDTH = 45, HEIGHT = 35, STRIDE = 16 * WIDTH + 12, GUARD = 0xa5 };
    sdf_scene scene = pose_builtin(&csg_scene, csg_scene.defaults, 0);
    const float *want = &draw(any_renderer(), &scene, WIDTH, HEIGHT)->x;
    for (int i = 0; i < 8 * 3; i++) {
        sdf_renderer *renderer =
            renderer_with((sdf_options){.backend = (sdf_backend)(SDF_BACKEND_PORTABLE + i / 8)});
        if (!renderer) continue;
        int channels = 3 + i % 2, size = i % 4 < 2 ? 1 : 4;
        ptrdiff_t stride = i % 8 < 4 ? STRIDE : -STRIDE;
        uint8_t *top = (uint8_t *)memset(scratch(HEIGHT, STRIDE), GUARD, (size_t)HEIGHT * STRIDE) +
                       (stride < 0 ? (HEIGHT - 1) * STRIDE : 0);
        sdf_image image = {WIDTH, HEIGHT, (sdf_pixel_format)(i % 4), {{top, stride}}};
        OK(sdf_render(renderer, &scene, &image, &error));
        for (int y = 0; y < HEIGHT; y++) {
            const uint8_t *row = top + y * stride;
            for (int k = 0; k < WIDTH * channels; k++) {
                float value =
                    k % channels == 3 ? 1 : want[(y * WIDTH + k / channels) * 3 + k % channels];
                CHECK(size == 4 ? same_bytes(row + (ptrdiff_t)4 * k, &value, 4)
                                : row[k] == (int)(fminf(fmaxf(value, 0), 1) * 255 + 0.5f));
            }
            for (int k = WIDTH * channels * size; k < STRIDE; k++) CHECK(row[k] == GUARD);
        }
    }
}

TEST(passes_describe_a_ball) {
    sdf_scene scene = ball_scene();
    scene.material.id = 7;
    scene.samples = 4;
    sdf_image image = full_image(SIDE, SIDE);
    OK(sdf_render(any_renderer(), &scene, &image, &error));
    const sdf_vec3 *normals = image.buffers[SDF_PASS_NORMAL].pixels;
    int up_right = MIDDLE - 8 * SIDE + 4;
    float x = 4 * 4.0f / SIDE, y = 2 * x, z = sqrtf(1 - x * x - y * y);
    CHECK_NEAR3(normals[up_right], sdf_v3(x, y, z), 2e-3);
    CHECK_NEAR(floats_of(&image, SDF_PASS_DEPTH)[up_right], 5 - z, 1e-3);
    const float hit[] = {0, 1, 4, 4, 0, 1, 7}, miss[] = {0, 0, INFINITY, INFINITY, 0, 0, -1};
    for (sdf_pass pass = SDF_PASS_HIT; pass < SDF_PASS_SLICE; pass++) {
        if (pass != SDF_PASS_NORMAL) CHECK_NEAR(floats_of(&image, pass)[MIDDLE], hit[pass], 1e-5);
        CHECK(pass == SDF_PASS_STEPS ? floats_of(&image, pass)[0] > 3
                                     : floats_of(&image, pass)[0] == miss[pass]);
    }
}

static sdf_image shoot(const sdf_scene *scene, const sdf_shot *shot, sdf_pixel_format format) {
    sdf_image image = full_image(shot->region.width, shot->region.height);
    image.format = format;
    OK(sdf_render_shot(any_renderer(), scene, shot, &image, &error));
    return image;
}

TEST(a_pass_in_a_float_colour_buffer_is_raw) {
    sdf_scene scene = ball_scene();
    sdf_shot shot = sdf_default_shot(SIDE, SIDE);
    for (shot.pass = SDF_PASS_HIT; shot.pass < SDF_PASS_SLICE; shot.pass++) {
        sdf_image image = shoot(&scene, &shot, SDF_RGB_FLOAT);
        for (int i = 0; i < 3 * SIDE * SIDE; i++)
            CHECK(
                same_bits(floats_of(&image, SDF_PASS_COLOR)[i],
                          floats_of(&image, shot.pass)[shot.pass == SDF_PASS_NORMAL ? i : i / 3]));
    }
}

TEST(a_region_has_the_bits_of_the_whole) {
    enum { WIDTH = 90, HEIGHT = 70 };
    for (int i = 0; builtins[i]; i++) {
        sdf_scene scene = pose_builtin(builtins[i], builtins[i]->defaults, 2);
        sdf_shot shot = sdf_default_shot(WIDTH, HEIGHT);
        shot.pass = i == 1 ? SDF_PASS_SLICE : SDF_PASS_COLOR;
        sdf_image whole = shoot(&scene, &shot, SDF_RGB_FLOAT);
        sdf_region r = {random_below(50), random_below(35), 1 + random_below(40),
                        1 + random_below(35)};
        shot.region = r;
        sdf_image part = shoot(&scene, &shot, SDF_RGB_FLOAT);
        for (ptrdiff_t y = 0; y < r.height; y++)
            CHECK(same_bytes(floats_of(&part, SDF_PASS_COLOR) + 3 * y * r.width,
                             floats_of(&whole, SDF_PASS_COLOR) + 3 * ((r.y + y) * WIDTH + r.x),
                             (size_t)r.width * sizeof(sdf_vec3)));
        shot.region.x = WIDTH - r.width + 1;
        REFUSED(sdf_render_shot(any_renderer(), &scene, &shot, &part, &error), SDF_INVALID,
                "does not lie within");
    }
}

static float steep_on_the_right(sdf_vec3 p, float time) {
    return sdf_box(p, sdf_splat3(0.5f + time)) * (p.x > 0 ? 2.0f : 1.0f);
}
SDF_FIELD(steep_field, steep_on_the_right)

TEST(a_slice_shows_the_field_and_is_red_where_it_is_too_steep) {
    sdf_scene scene = sdf_scene_within(&steep_field, (sdf_bounds){{0, 0, -0.8f}, {0, 0, 0.8f}});
    sdf_shot shot = sdf_default_shot(SIDE, SIDE);
    shot.pass = SDF_PASS_SLICE;
    shot.slice_offset = 0.25f;
    sdf_image raw = shoot(&scene, &shot, SDF_RGB_FLOAT), picture = shoot(&scene, &shot, SDF_RGB8);
    CHECK_NEAR(floats_of(&raw, SDF_PASS_COLOR)[(ptrdiff_t)3 * MIDDLE], -0.25, 1e-6);
    const uint8_t *pixel = picture.buffers[SDF_PASS_COLOR].pixels;
    int red[2] = {0, 0};
    for (int i = 0; i < SIDE * SIDE; i++, pixel += 3)
        if (i % SIDE != SIDE / 2) red[i % SIDE > SIDE / 2] += pixel[0] > 2 * pixel[1];
    CHECK(red[0] == 0 && red[1] > SIDE * SIDE / 3);
}

TEST(compositing_respects_the_hosts_depth_and_leaves_misses_alone) {
    sdf_scene scene = ball_scene();
    scene.camera = sdf_look_at(sdf_v3(0, 0, 5), sdf_v3(2, 0, 0), sdf_v3(0, 1, 0),
                               1.4f); /* depth is not distance */
    sdf_shot shot = sdf_default_shot(SIDE, SIDE);
    sdf_image alone = shoot(&scene, &shot, SDF_RGB_FLOAT), image = full_image(SIDE, SIDE);
    float *depth = floats_of(&image, SDF_PASS_DEPTH), wall = 3.85f;
    sdf_vec3 *color = image.buffers[SDF_PASS_COLOR].pixels, host = {-0.0f, 9, 0.25f};
    for (int i = 0; i < SIDE * SIDE; i++) color[i] = host, depth[i] = wall;
    shot.composite = true;
    shot.host_depth.pixels = depth;
    OK(sdf_render_shot(any_renderer(), &scene, &shot, &image, &error));
    int shown = 0, hidden = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        float own = floats_of(&alone, SDF_PASS_DEPTH)[i];
        CHECK(same_bits3(color[i], own < wall
                                       ? ((sdf_vec3 *)alone.buffers[SDF_PASS_COLOR].pixels)[i]
                                       : host) &&
              depth[i] == fminf(own, wall));
        shown += own < wall;
        hidden += own > wall && own < INFINITY;
    }
    CHECK(shown > 30 && hidden > 30);
}

TEST(transparent_edges_hold_coverage_and_no_background) {
    sdf_scene scene = ball_scene();
    scene.material = sdf_lamp(sdf_v3(0.5f, 0, 0), 1);
    scene.lighting = (sdf_lighting){.exposure = 1};
    scene.transparent = true;
    scene.samples = 24;
    static sdf_vec4 pixels[SIDE * SIDE], over[SIDE * SIDE];
    sdf_image image = sdf_make_image(SIDE, SIDE, SDF_RGBA_FLOAT, pixels);
    OK(sdf_render(any_renderer(), &scene, &image, &error));
    for (int i = 0; i < SIDE * SIDE; i++) over[i] = sdf_v4(0, 0, 1, 1);
    sdf_shot shot = sdf_default_shot(SIDE, SIDE);
    shot.composite = true;
    image.buffers[SDF_PASS_COLOR].pixels = over;
    OK(sdf_render_shot(any_renderer(), &scene, &shot, &image, &error));

    float area = 0, edges = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        float alpha = pixels[i].w;
        area += alpha * 16 / (SIDE * SIDE);
        edges += alpha > 0 && alpha < 1;
        CHECK_NEAR3(sdf_xyz(pixels[i]), sdf_v3(alpha > 0 ? 0.5f : 0, 0, 0), 1e-6);
        CHECK_NEAR(sdf_distance4(over[i], sdf_v4(0.5f * alpha, 0, 1 - alpha, 1)), 0, 1e-6);
    }
    CHECK_NEAR(area, SDF_PI, 0.01);
    CHECK(edges > 80);
}

SDF_INLINE sdf_vec3 not_a_number(sdf_hit hit, sdf_view view, const void *data) {
    (void)view, (void)data;
    return sdf_splat3(sdf_sqrt(-hit.distance));
}
SDF_SURFACE(nan_stage, not_a_number)

TEST(every_nan_comes_out_the_same) {
    sdf_scene scene = ball_scene();
    scene.surface = &nan_stage;
    CHECK(sdf_float_bits(draw(any_renderer(), &scene, SIDE, SIDE)[MIDDLE].x) == 0x7fc00000u);
}
