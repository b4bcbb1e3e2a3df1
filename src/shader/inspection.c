#include "shader/inspection.h"

#include "render/check.h"

/* One program of a pass, and the frame that it runs in. */
typedef struct replay_job {
    inspection *i;
    sdf_view view;
    const sdf_vec3 (*points)[2]; /* of a shape: each with its normal */
} replay_job;

/* A buffer of another size takes the pixel in the same place. */
static void aim_at_pixel(const replay_job *j, sdf_region pixel) {
    inspection *i = j->i;
    int x = (int)((pixel.x + 0.5) * (double)j->view.resolution.x / i->width);
    int y = (int)((i->height - pixel.y - 0.5) * (double)j->view.resolution.y / i->height);
    i->replay.lane = x % 2 + 2 * (y % 2);
    for (int lane = 0; lane < REPLAY_LANES; lane++) {
        int column = x - x % 2 + lane % 2, row = y - y % 2 + lane / 2;
        i->replay.inputs[lane][0] = (float)column + 0.5f;
        i->replay.inputs[lane][1] = (float)row + 0.5f;
    }
}

static void pass_on_event(replay *r, const debug_event *event) {
    inspection *i = r->listener;
    i->note_event(i, event);
}

static void replay_pixels(void *argument) {
    const replay_job *j = argument;
    inspection *i = j->i;
    uint32_t *uniforms = SDF_NEW(&i->arena, uint32_t, i->pass->uniforms.words.count);
    sdf__fill_uniforms(i->pass, &j->view, uniforms);
    ir_memories memories = {{[IR_UNIFORMS] = uniforms, [IR_TEXTURES] = i->shader->textures.words}};
    i->replay = sdf__new_replay(&i->pass->programs[i->kind].annotated, memories, &i->arena);
    i->replay.tell = pass_on_event;
    i->replay.listener = i;
    for (int k = 0; k < i->pixel_count; k++) {
        if (j->points)
            memcpy(i->replay.inputs[0], j->points[k], sizeof j->points[k]);
        else
            aim_at_pixel(j, i->pixels[k]);
        if (!sdf__replay(&i->replay, i->shader->options.max_iterations))
            sdf__give_up(
                &i->arena, SDF_BAD_SOURCE,
                "%s: error: as written, pixel %d,%d passes the limit of %d iterations. If it does end, raise options.max_iterations",
                i->pass->path, i->pixels[k].x, i->pixels[k].y, i->shader->options.max_iterations);
        if (i->note_end) i->note_end(i);
    }
}

static bool replay_program(replay_job job, const pass *p, program_kind kind, sdf_error *error) {
    job.i->pass = p;
    job.i->kind = kind;
    return sdf__try(&job.i->arena, replay_pixels, &job, error);
}

static sdf_view view_of(const sdf_scene *scene, int width, int height) {
    return (sdf_view){sdf_v2((float)width, (float)height), scene->time, scene->camera, scene->frame,
                      scene->fps};
}

/* Pixel shaders */

static bool inspect_pass(void *data, const pass *p, placed_texture target, const sdf_scene *scene,
                         sdf_error *error) {
    inspection *i = data;
    i->pixels_drawn = (double)target.width * target.height * target.depth / i->width / i->height;
    return replay_program((replay_job){i, view_of(scene, target.width, target.height), NULL}, p,
                          PIXEL_PROGRAM, error);
}

/* The buffers draw the frame afresh, so that each pass is seen with what it reads. */
static bool inspect_pixels(inspection *i, sdf_job job, sdf_scene scene, sdf_error *error) {
    buffer_set *buffers = &i->shader->buffers;
    pass *picture = last_pass(i->shader);
    sdf_shot shot = sdf_default_shot(i->width, i->height);
    buffers->is_stale = true;
    buffers->observer = (buffer_observer){inspect_pass, i};
    bool done = !buffers->count || sdf__draw_buffers(picture, &job, &scene, &shot, error);
    buffers->observer = (buffer_observer){0};
    placed_texture whole = sdf__shape_texture(SDF_TEXTURE_2D, i->width, i->height, 1, false);
    return done && inspect_pass(i, picture, whole, &scene, error);
}

/* Shapes */

static bool find_point(const inspection *i, const sdf_job *job, const sdf_scene *scene,
                       sdf_region pixel, sdf_vec3 point_and_normal[2], sdf_error *error) {
    float distance;
    sdf_shot shot = sdf_default_shot(i->width, i->height);
    shot.region = (sdf_region){pixel.x, pixel.y, 1, 1};
    sdf_image image = {1, 1, SDF_RGB_FLOAT, {{0}}};
    image.buffers[SDF_PASS_DISTANCE].pixels = &distance;
    image.buffers[SDF_PASS_NORMAL].pixels = &point_and_normal[1];
    if (!sdf__render_shot(job, scene, &shot, &image, error)) return false;
    sdf_vec2 centre = sdf_v2((float)pixel.x + 0.5f, (float)(i->height - pixel.y) - 0.5f);
    sdf_ray ray = sdf_camera_ray(scene->camera, centre, sdf_v2((float)i->width, (float)i->height));
    if (distance == SDF_INFINITY || scene->figure.is_figure)
        distance = sdf_max(sdf_dot3(sdf_sub3(scene->center, ray.origin), ray.direction), 0);
    point_and_normal[0] = sdf_along(ray.origin, ray.direction, distance);
    return true;
}

static bool inspect_shape(inspection *i, sdf_job job, sdf_scene scene, sdf_error *error) {
    const sdf_allocator *allocator = &i->arena.allocator;
    const pass *p = last_pass(i->shader);
    sdf_vec3(*points)[2] = sdf__allocate(allocator, (size_t)i->pixel_count, sizeof *points, error);
    bool done = points && sdf_prepare_scene(job.renderer, &scene, i->width, i->height, error);
    for (int k = 0; done && k < i->pixel_count; k++) {
        sdf_job part = sdf__job_part(&job, (double)k / i->pixel_count, (k + 1.0) / i->pixel_count);
        done = find_point(i, &part, &scene, i->pixels[k], points[k], error);
    }
    replay_job each = {i, view_of(&scene, i->width, i->height), (const sdf_vec3(*)[2])points};
    i->pixels_drawn = 1;
    for (program_kind kind = DISTANCE_PROGRAM; done && kind <= MATERIAL_PROGRAM; kind++)
        done = !has_program(p, kind) || replay_program(each, p, kind, error);
    sdf__release(allocator, points);
    return done;
}

bool sdf__can_inspect(const sdf_shader *shader, sdf_error *error) {
    if (!shader) return sdf__fail(error, SDF_INVALID, "the shader is NULL");
    const pass *p = &shader->passes[shader->buffers.count];
    return p->programs[PIXEL_PROGRAM].places || p->programs[DISTANCE_PROGRAM].places ||
           sdf__fail(error, SDF_INVALID,
                     "the shader must be loaded from source, with options.debug");
}

bool sdf__inspect_frame(inspection *i, sdf_renderer *renderer, const sdf_scene *scene,
                        sdf_error *error) {
    sdf_job job;
    sdf_shot shot = sdf_default_shot(i->width, i->height);
    shot.region = i->pixels[0];
    if (!sdf__begin_job(&job, renderer, error) || !sdf__check_scene(scene, error) ||
        !sdf__check_shot(&shot, error))
        return false;
    const pass *p = last_pass(i->shader);
    if (scene->pixels ? scene->pixels != &p->stage : scene->field.data != p)
        return sdf__fail(error, SDF_INVALID, "the scene is not this shader's");
    i->arena.allocator = i->shader->arena.allocator;
    i->arena.cancel = job.cancel;
    return (scene->pixels ? inspect_pixels : inspect_shape)(i, job, *scene, error);
}
