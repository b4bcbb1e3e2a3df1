/* Buffers: passes that draw into textures before the picture is drawn.
 *
 * Each pass reads the latest picture of any buffer: this frame's if that has been drawn, and
 * otherwise the last frame's. That is feedback, and then a frame needs all the frames before it.
 * The buffers remember the frame that they hold, and go on from there.
 *
 *     buffers.c    which passes of which frames to draw
 *     target.c     drawing one pass into its texture
 *     pyramid.c    drawing the many steps of a convolution pyramid */
#ifndef SDF_SHADER_BUFFERS_H
#define SDF_SHADER_BUFFERS_H

#include "render/job.h"
#include "shader/channels.h"

struct pass;

enum { MAX_REPLAYED = 1 << 20, MOST_PYRAMID_LEVELS = 12 };

typedef struct buffer {
    pass_target target;
    bool has_mipmaps;
    bool is_needed;   /* the picture depends on it */
    bool has_past;    /* a later frame depends on it, so it is drawn in every frame */
    bool is_constant; /* no clock reaches it, so it is drawn again only when a uniform is set */

    bool
        may_settle; /* it reads only constants and itself, so two equal pictures are all the rest */

    /* One with a past has two pictures, so that it can read one while it draws the other. */
    placed_texture pictures[2];
    int latest;
    bool is_current;  /* it is constant or has settled, and need not be drawn */
    bool was_swapped; /* in the last frame that was begun */

    /* Of a pyramid's other steps: each level below the first, going down and going up. */
    placed_texture levels[MOST_PYRAMID_LEVELS + 1][2];
} buffer;

/* Sees each pass of a picture's own frame just before it is drawn; see inspection.h. */
typedef struct buffer_observer {
    bool (*see)(void *data, const struct pass *p, placed_texture target, const sdf_scene *scene,
                sdf_error *error);
    void *data;
} buffer_observer;

/* Where a pass is, of one that is drawn several times in a frame. */
typedef struct pass_step {
    int face;          /* of a cube */
    int level, levels; /* of a pyramid */
    bool rises;
    placed_texture inputs[2]; /* in place of its first two of the host's own, if they have a kind */
} pass_step;

typedef struct buffer_set {
    buffer at[MAX_BUFFERS];
    int count, needed;
    bool has_feedback;
    size_t first_word; /* they lie after all other textures */
    pass_step step;    /* while a pass is drawn; otherwise all zeros */

    /* What the latest pictures are of, if the width is not 0. Frame -1 is all zeros. */
    int width, height, frame;
    float time;
    double fps;
    bool is_stale;     /* a uniform has changed since */
    bool has_previous; /* the other pictures are of the frame before */
    bool is_blank;     /* every picture is all zeros */
    bool is_complete;  /* all that the picture reads is of that frame */
    buffer_observer observer;
} buffer_set;

/* Call it once every pass is compiled. */
void sdf__plan_buffers(sdf_shader *shader);

placed_texture sdf__buffer_picture(const buffer_set *buffers, int number, bool is_previous);
texture_size sdf__buffer_size(const buffer_set *buffers, int number, const sdf_view *view);

/* The picture's pixel stage calls this first; see render/pixel_stage.h. */
bool sdf__draw_buffers(void *data, sdf_job *job, sdf_scene *scene, const sdf_shot *shot,
                       sdf_error *error);

/* target.c: draws a buffer's pass into the picture, with its mipmaps. */
bool sdf__draw_target(sdf_shader *shader, int number, placed_texture picture, const sdf_job *job,
                      sdf_scene scene, sdf_error *error);

/* pyramid.c. The first gives shapes to the levels that a buffer of that size needs, which may be
 * none. The second is sdf__draw_target for a part of a pyramid. */
void sdf__shape_pyramid(buffer *b, texture_size size);
bool sdf__draw_pyramid(sdf_shader *shader, int number, placed_texture picture, const sdf_job *job,
                       sdf_scene scene, sdf_error *error);

#endif
