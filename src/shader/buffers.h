/* Shadertoy's buffers: passes that draw into textures before the picture is drawn.
 *
 * Each pass reads the latest picture of any buffer: this frame's if that has been drawn, and
 * otherwise the last frame's. That is feedback, and then a frame needs all the frames before it.
 * The buffers remember the frame that they hold, and go on from there. */
#ifndef SDF_SHADER_BUFFERS_H
#define SDF_SHADER_BUFFERS_H

#include "hosts/shadertoy.h"
#include "render/job.h"
#include "shader/textures.h"

/* It has two pictures, so that it can read one while it draws the other. */
typedef struct buffer {
    placed_texture pictures[2];
    int latest;
    bool has_mipmaps;
} buffer;

typedef struct buffer_set {
    buffer at[MAX_BUFFERS];
    int count;
    bool has_feedback;
    size_t first_word; /* they lie after all other textures */

    /* What the latest pictures are of, if the width is not 0. Frame -1 is all zeros. */
    int width, height, frame;
    float time;
    double fps;
    bool is_stale;     /* a uniform has changed since */
    bool has_previous; /* the other pictures are of the frame before */
} buffer_set;

placed_texture sdf__latest_picture(const buffer_set *buffers, int number);

/* The picture's pixel stage calls this first; see render/pixel_stage.h. */
bool sdf__draw_buffers(void *data, sdf_job *job, sdf_scene *scene, const sdf_shot *shot,
                       sdf_error *error);

#endif
