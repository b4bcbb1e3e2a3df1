/* Shadertoy's buffers. Each reads the latest picture of any buffer: this frame's if that has been
 * drawn, and otherwise the last frame's. That is feedback, and then a frame needs all before it. */
#include "shader/shader.h"

#include <math.h>

enum { STILL_FPS = 60, MAX_REPLAYED = 1 << 20 };

typedef struct resizing {
    sdf_shader *shader;
    int width, height;
} resizing;

static void clear_buffers(void *argument) {
    const resizing *r = argument;
    sdf_shader *shader = r->shader;
    const placed_texture *last = &shader->buffers[shader->buffer_count - 1].pictures[1];
    bool fits = last->width == r->width && last->height == r->height;
    if (!fits) shader->word_count = shader->texture_words;
    for (buffer *b = shader->buffers; !fits && b < shader->buffers + shader->buffer_count; b++)
        b->pictures[0] = b->pictures[1] = (placed_texture){0};
    for (buffer *b = shader->buffers; b < shader->buffers + shader->buffer_count; b++) {
        for (int i = 0; i < 2 && !fits; i++)
            b->pictures[i] =
                sdf__place_texture(shader, SDF_TEXTURE_2D, r->width, r->height, 1, b->has_mipmaps);
        if (!fits || !shader->has_feedback) continue;
        memset(sdf__texels(shader, b->pictures[b->latest], 0), 0,
               4 * sizeof(float) * (size_t)r->width * (size_t)r->height);
        sdf__make_mipmaps(shader, b->pictures[b->latest]);
    }
}

static bool draw_frame(sdf_shader *shader, sdf_renderer *renderer, sdf_scene scene,
                       sdf_error *error) {
    scene.samples = 1;
    scene.transparent = false;
    for (int i = 0; i < shader->buffer_count; i++) {
        buffer *b = &shader->buffers[i];
        placed_texture picture = b->pictures[!b->latest];
        ptrdiff_t row = (ptrdiff_t)4 * picture.width;
        sdf_image image = {picture.width,
                           picture.height,
                           SDF_RGBA_FLOAT,
                           {{sdf__texels(shader, picture, 0) + (picture.height - 1) * row,
                             -row * (ptrdiff_t)sizeof(float)}}};
        scene.pixels = &shader->passes[i].stage;
        if (!sdf_render(renderer, &scene, &image, error)) return false;
        sdf_float_mode mode = sdf_enter_float_mode();
        sdf__make_mipmaps(shader, picture);
        sdf_leave_float_mode(mode);
        b->latest = !b->latest;
    }
    return true;
}

/* A still with feedback is the nearest frame of a film at 60 frames a second. */
static bool find_frame(sdf_scene *scene, sdf_error *error) {
    double frame =
        scene->fps > 0 ? scene->frame : fmax(floor((double)scene->time * STILL_FPS + 0.5), 0);
    if (frame < 0 || frame > MAX_REPLAYED)
        return sdf__fail(
            error, SDF_INVALID,
            "a shader with feedback would replay %.0f frames first, but the limit is %d", frame,
            MAX_REPLAYED);
    scene->frame = (int)frame;
    if (scene->fps == 0) scene->fps = STILL_FPS;
    return true;
}

bool sdf__draw_buffers(void *data, sdf_renderer *renderer, sdf_scene *scene, const sdf_shot *shot,
                       sdf_error *error) {
    sdf_shader *shader = ((pass *)data)->shader;
    if (shader->has_feedback && !find_frame(scene, error)) return false;
    bool alike = shader->drawn.valid && shader->drawn.width == shot->width &&
                 shader->drawn.height == shot->height && shader->drawn.fps == scene->fps;
    bool goes_on = alike && shader->has_feedback && shader->drawn.frame <= scene->frame;
    if (alike && shader->drawn.frame == scene->frame &&
        (shader->has_feedback || shader->drawn.time == scene->time))
        return true;

    shader->drawn.valid = false;
    if (!goes_on && !sdf__try(&shader->arena, clear_buffers,
                              &(resizing){shader, shot->width, shot->height}, error))
        return false;
    sdf_scene earlier = *scene;
    for (earlier.frame = goes_on                ? shader->drawn.frame + 1
                         : shader->has_feedback ? 0
                                                : scene->frame;
         earlier.frame <= scene->frame; earlier.frame++) {
        if (shader->has_feedback) earlier.time = (float)(earlier.frame / scene->fps);
        if (!draw_frame(shader, renderer, earlier, error)) return false;
    }
    shader->drawn = (__typeof__(shader->drawn)){true,         shot->width, shot->height,
                                                scene->frame, scene->time, scene->fps};
    return true;
}
