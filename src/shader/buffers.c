#include "base/clock.h"
#include "shader/shader.h"

#include <math.h>

enum { STILL_FPS = 60, MAX_REPLAYED = 1 << 20 };

placed_texture sdf__latest_picture(const buffer_set *buffers, int number) {
    const buffer *b = &buffers->at[number];
    return buffers->width ? b->pictures[b->latest] : black_texture(SDF_TEXTURE_BLACK);
}

typedef struct resizing {
    sdf_shader *shader;
    int width, height;
} resizing;

static void resize(void *argument) {
    const resizing *r = argument;
    buffer_set *buffers = &r->shader->buffers;
    buffers->width = 0;
    r->shader->textures.count = buffers->first_word;
    for (buffer *b = buffers->at; b < buffers->at + buffers->count; b++)
        for (int i = 0; i < 2; i++)
            b->pictures[i] = sdf__place_texture(&r->shader->textures, SDF_TEXTURE_2D, r->width,
                                                r->height, 1, b->has_mipmaps);
    buffers->width = r->width;
    buffers->height = r->height;
}

static void make_mipmaps(const sdf_shader *shader, placed_texture picture) {
    sdf_float_mode mode = sdf_enter_float_mode();
    sdf__make_mipmaps(&shader->textures, picture);
    sdf_leave_float_mode(mode);
}

static void clear_latest_pictures(const sdf_shader *shader) {
    for (int i = 0; i < shader->buffers.count; i++) {
        placed_texture picture = sdf__latest_picture(&shader->buffers, i);
        memset(sdf__texels(&shader->textures, picture, 0), 0,
               4 * sizeof(float) * (size_t)picture.width * (size_t)picture.height);
        make_mipmaps(shader, picture);
    }
}

/* Makes the first `count` buffers show their other pictures. */
static void swap_pictures(buffer_set *buffers, int count) {
    for (buffer *b = buffers->at; b < buffers->at + count; b++) b->latest = 1 - b->latest;
}

/* A texture's first row is its bottom one. */
static bool draw_buffer(sdf_shader *shader, int number, const sdf_job *job, sdf_scene scene,
                        sdf_error *error) {
    buffer *b = &shader->buffers.at[number];
    placed_texture picture = b->pictures[1 - b->latest];
    ptrdiff_t row = (ptrdiff_t)4 * picture.width;
    sdf_buffer bottom_up = {sdf__texels(&shader->textures, picture, 0) + (picture.height - 1) * row,
                            -row * (ptrdiff_t)sizeof(float)};
    sdf_image image = {picture.width, picture.height, SDF_RGBA_FLOAT, {bottom_up}};
    sdf_shot shot = sdf_default_shot(picture.width, picture.height);
    scene.pixels = &shader->passes[number].stage;
    scene.samples = 1;
    scene.transparent = false;
    if (!sdf__render_shot(job, &scene, &shot, &image, error)) return false;
    make_mipmaps(shader, picture);
    b->latest = 1 - b->latest;
    return true;
}

/* One that fails leaves the buffers at the frame before, so a cancel loses nothing of the past. */
static bool draw_frame(sdf_shader *shader, const sdf_job *job, const sdf_scene *scene,
                       sdf_error *error) {
    buffer_set *buffers = &shader->buffers;
    buffers->has_previous = false;
    for (int i = 0; i < buffers->count; i++) {
        sdf_job part = sdf__job_part(job, (double)i / buffers->count, (i + 1.0) / buffers->count);
        if (draw_buffer(shader, i, &part, *scene, error)) continue;
        swap_pictures(buffers, i);
        return false;
    }
    buffers->frame = scene->frame;
    buffers->time = scene->time;
    buffers->is_stale = false;
    buffers->has_previous = true;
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

/* With feedback: takes the buffers back as far as the scene needs, and returns the frames to draw.
 * A uniform that was set counts from the scene's frame on, and changes none that is past. */
static int rewind_feedback(sdf_shader *shader, const sdf_scene *scene, bool is_same_film) {
    buffer_set *buffers = &shader->buffers;
    if (!is_same_film || buffers->frame > scene->frame) {
        clear_latest_pictures(shader);
        buffers->frame = -1;
    } else if (buffers->frame == scene->frame && buffers->is_stale && buffers->has_previous) {
        swap_pictures(buffers, buffers->count);
        buffers->frame--;
    }
    return scene->frame - buffers->frame;
}

static int frames_to_draw(sdf_shader *shader, const sdf_scene *scene, bool is_same_film) {
    buffer_set *buffers = &shader->buffers;
    if (buffers->has_feedback) return rewind_feedback(shader, scene, is_same_film);
    buffers->is_stale |=
        !is_same_film || buffers->frame != scene->frame || buffers->time != scene->time;
    return buffers->is_stale ? 1 : 0;
}

/* Progress counts each buffer of each frame as much as the picture. */
bool sdf__draw_buffers(void *data, sdf_job *job, sdf_scene *scene, const sdf_shot *shot,
                       sdf_error *error) {
    sdf_shader *shader = ((pass *)data)->shader;
    buffer_set *buffers = &shader->buffers;
    if (buffers->has_feedback && !find_frame(scene, error)) return false;
    bool fits = buffers->width == shot->width && buffers->height == shot->height;
    if (!fits &&
        !sdf__try(&shader->arena, resize, &(resizing){shader, shot->width, shot->height}, error))
        return false;
    int frames = frames_to_draw(shader, scene, fits && buffers->fps == scene->fps);
    buffers->fps = scene->fps;

    double share = buffers->count / ((double)frames * buffers->count + 1);
    sdf_scene earlier = *scene;
    for (int i = 0; i < frames; i++) {
        sdf_job part = sdf__job_part(job, i * share, (i + 1) * share);
        earlier.frame = scene->frame - (frames - 1 - i);
        if (buffers->has_feedback) earlier.time = sdf__frame_time(earlier.frame, scene->fps);
        if (!draw_frame(shader, &part, &earlier, error)) return false;
    }
    *job = sdf__job_part(job, frames * share, 1);
    return true;
}
