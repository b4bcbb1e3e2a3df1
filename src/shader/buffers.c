#include "base/clock.h"
#include "shader/shader.h"

#include <math.h>

/* Planning */

/* Passes on to the buffers that a pass reads that they are needed, and whether their past is.
 * Returns whether that told anything new. */
static bool mark_inputs(buffer_set *buffers, const pass *p, int number) {
    bool has_changed = false, has_past = number < buffers->count && buffers->at[number].has_past;
    for (const channel *c = p->channels; c < p->channels + MAX_CHANNELS; c++) {
        if (!c->is_read || c->buffer == NO_BUFFER) continue;
        buffer *b = &buffers->at[c->buffer];
        bool needs_past =
            has_past || c->buffer >= number || c->is_previous || b->target.keeps_discarded;
        has_changed |= !b->is_needed || (needs_past && !b->has_past);
        b->is_needed = true;
        b->has_past |= needs_past;
        b->has_mipmaps |= c->has_mipmaps;
    }
    return has_changed;
}

/* Of the buffers, only constant ones that run before it, and perhaps one other. */
static bool reads_only_constants(const buffer_set *buffers, const pass *p, int number, int other) {
    for (const channel *c = p->channels; c < p->channels + MAX_CHANNELS; c++)
        if (c->is_read && c->buffer != NO_BUFFER && c->buffer != other &&
            (c->buffer >= number || !buffers->at[c->buffer].is_constant))
            return false;
    return !p->programs[PIXEL_PROGRAM].reads_time;
}

void sdf__plan_buffers(sdf_shader *shader) {
    buffer_set *buffers = &shader->buffers;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = buffers->count; i >= 0; i--)
            if (i == buffers->count || buffers->at[i].is_needed)
                has_changed |= mark_inputs(buffers, &shader->passes[i], i);
    }
    for (int i = 0; i < buffers->count; i++) {
        buffer *b = &buffers->at[i];
        b->is_constant = b->is_needed && !b->target.keeps_discarded &&
                         reads_only_constants(buffers, &shader->passes[i], i, NO_BUFFER);
        b->may_settle = b->has_past && reads_only_constants(buffers, &shader->passes[i], i, i);
        buffers->needed += b->is_needed;
        buffers->has_feedback |= b->has_past;
    }
}

/* Pictures */

placed_texture sdf__buffer_picture(const buffer_set *buffers, int number, bool is_previous) {
    const buffer *b = &buffers->at[number];
    if (!buffers->width || !b->is_needed) return black_texture(SDF_TEXTURE_BLACK);
    return b->pictures[is_previous ? 1 - b->latest : b->latest];
}

static int scaled_side(int side, float scale) {
    return scale > 0 ? (int)fmin(fmax((double)side * (double)scale, 1), SDF_MAX_TEXELS) : side;
}

static texture_size target_size(const pass_target *t, int width, int height) {
    texture_size size = {t->width ? t->width : scaled_side(width, t->scale),
                         t->width ? t->height : scaled_side(height, t->scale), 1};
    if (t->pyramid != PYRAMID_FIRST_STEP) return size;
    return (texture_size){max_int(size.width / 2, 1), max_int(size.height / 2, 1), 1};
}

/* While no buffer is drawn, the view is the picture's. */
texture_size sdf__buffer_size(const buffer_set *buffers, int number, const sdf_view *view) {
    const pass_target *t = &buffers->at[number].target;
    return buffers->width ? target_size(t, buffers->width, buffers->height)
                          : target_size(t, (int)view->resolution.x, (int)view->resolution.y);
}

typedef struct resizing {
    sdf_shader *shader;
    int width, height;
} resizing;

static void resize(void *argument) {
    const resizing *r = argument;
    buffer_set *buffers = &r->shader->buffers;
    texture_store *store = &r->shader->textures;
    buffers->width = 0;
    store->count = buffers->first_word;
    size_t words = 0;
    for (buffer *b = buffers->at; b < buffers->at + buffers->count; b++) {
        texture_size size = target_size(&b->target, r->width, r->height);
        b->pictures[0] =
            sdf__shape_texture(b->target.is_cube ? SDF_TEXTURE_CUBE : SDF_TEXTURE_2D, size.width,
                               size.height, b->target.is_cube ? 6 : 1, b->has_mipmaps);
        sdf__shape_pyramid(b, size);
        if (b->is_needed) words += (b->has_past ? 2 : 1) * sdf__texture_words(b->pictures[0]);
        for (int level = 1; level <= MOST_PYRAMID_LEVELS && b->levels[level][0].kind; level++)
            words += 2 * sdf__texture_words(b->levels[level][0]);
    }
    sdf__reserve_textures(store, words);
    for (buffer *b = buffers->at; b < buffers->at + buffers->count; b++) {
        if (!b->is_needed) continue;
        b->pictures[0] = sdf__place_texture(store, b->pictures[0]);
        b->pictures[1] = b->has_past ? sdf__place_texture(store, b->pictures[0]) : b->pictures[0];
        for (int level = 1; level <= MOST_PYRAMID_LEVELS && b->levels[level][0].kind; level++)
            for (int i = 0; i < 2; i++)
                b->levels[level][i] = sdf__place_texture(store, b->levels[level][i]);
    }
    buffers->width = r->width;
    buffers->height = r->height;
    buffers->is_blank = true;
}

static void start_again(sdf_shader *shader) {
    buffer_set *buffers = &shader->buffers;
    for (buffer *b = buffers->at; b < buffers->at + buffers->count; b++) {
        for (int i = 0; i < 2 && b->has_past && !buffers->is_blank; i++)
            sdf__clear_texture(&shader->textures, b->pictures[i]);
        b->is_current &= !b->has_past;
    }
    buffers->frame = -1;
}

/* Makes those that the last frame drew show the pictures that they had before it. */
static void undo_frame(buffer_set *buffers) {
    for (buffer *b = buffers->at; b < buffers->at + buffers->count; b++) {
        if (!b->was_swapped) continue;
        b->latest = 1 - b->latest;
        b->is_current = b->was_swapped = false;
    }
    buffers->has_previous = false;
}

/* Frames */

/* One that fails leaves the buffers at the frame before, so a cancel loses nothing of the past. */
static bool draw_frame(sdf_shader *shader, const sdf_job *job, const sdf_scene *scene, bool is_last,
                       sdf_error *error) {
    buffer_set *buffers = &shader->buffers;
    buffers->is_complete = buffers->is_blank = false;
    for (int i = 0; i < buffers->count; i++) buffers->at[i].was_swapped = false;
    for (int i = 0; i < buffers->count; i++) {
        buffer *b = &buffers->at[i];
        const buffer_observer *o = &buffers->observer;
        if (o->see && is_last && b->is_needed &&
            !o->see(o->data, &shader->passes[i], b->pictures[0], scene, error)) {
            undo_frame(buffers);
            return false;
        }
        if (!b->is_needed || b->is_current || (!b->has_past && !is_last)) continue;
        sdf_job part = sdf__job_part(job, (double)i / buffers->count, (i + 1.0) / buffers->count);
        bool is_drawn = (b->target.pyramid ? sdf__draw_pyramid : sdf__draw_target)(
            shader, i, b->pictures[1 - b->latest], &part, *scene, error);
        buffers->step = (pass_step){0};
        if (!is_drawn) {
            undo_frame(buffers);
            return false;
        }
        b->latest = 1 - b->latest;
        b->was_swapped = true;
        b->is_current =
            b->is_constant ||
            (b->may_settle && sdf__same_texels(&shader->textures, b->pictures[0], b->pictures[1]));
    }
    buffers->frame = scene->frame;
    buffers->time = scene->time;
    buffers->is_stale = false;
    buffers->has_previous = true;
    buffers->is_complete = is_last;
    return true;
}

/* With feedback, a still too is a frame of a film. */
static bool find_frame(sdf_scene *scene, int accumulate, sdf_error *error) {
    double frame = accumulate       ? accumulate - 1
                   : scene->fps > 0 ? scene->frame
                                    : fmax(sdf__frame_of_still(scene->time), 0);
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
    if (shader->options.accumulate)
        is_same_film &= buffers->time == scene->time && !buffers->is_stale;
    bool is_same_frame = buffers->frame == scene->frame;
    if (!is_same_film || buffers->frame > scene->frame ||
        (is_same_frame && !buffers->is_complete && !buffers->has_previous)) {
        start_again(shader);
    } else if (is_same_frame && (buffers->is_stale || !buffers->is_complete)) {
        undo_frame(buffers);
        buffers->frame--;
    }
    return scene->frame - buffers->frame;
}

static int frames_to_draw(sdf_shader *shader, const sdf_scene *scene, bool is_same_film) {
    buffer_set *buffers = &shader->buffers;
    for (int i = 0; i < buffers->count; i++)
        buffers->at[i].is_current &= is_same_film && !buffers->is_stale;
    if (buffers->has_feedback) return rewind_feedback(shader, scene, is_same_film);
    buffers->is_stale |= !is_same_film || buffers->frame != scene->frame ||
                         buffers->time != scene->time || !buffers->is_complete;
    return buffers->is_stale ? 1 : 0;
}

/* Progress counts each buffer of each frame as much as the picture. */
bool sdf__draw_buffers(void *data, sdf_job *job, sdf_scene *scene, const sdf_shot *shot,
                       sdf_error *error) {
    sdf_shader *shader = ((pass *)data)->shader;
    buffer_set *buffers = &shader->buffers;
    if (buffers->has_feedback && !find_frame(scene, shader->options.accumulate, error))
        return false;
    if (!buffers->needed) return true;
    bool fits = buffers->width == shot->width && buffers->height == shot->height;
    if (!fits &&
        !sdf__try(&shader->arena, resize, &(resizing){shader, shot->width, shot->height}, error))
        return false;
    int frames = frames_to_draw(shader, scene, fits && buffers->fps == scene->fps);
    buffers->fps = scene->fps;

    double share = buffers->needed / ((double)frames * buffers->needed + 1);
    sdf_scene earlier = *scene;
    for (int i = 0; i < frames; i++) {
        sdf_job part = sdf__job_part(job, i * share, (i + 1) * share);
        earlier.frame = scene->frame - (frames - 1 - i);
        if (buffers->has_feedback && !shader->options.accumulate)
            earlier.time = sdf__frame_time(earlier.frame, scene->fps);
        if (!draw_frame(shader, &part, &earlier, i == frames - 1, error)) return false;
    }
    *job = sdf__job_part(job, frames * share, 1);
    return true;
}
