/* A convolution pyramid, as glslViewer runs one: a pass halves its input again and again, and then
 * doubles it back, each time with the level of that size from the way down. Level 0 is the input.
 */
#include "shader/shader.h"

enum { GOING_DOWN, GOING_UP };

/* The last has from 2 to 3 texels on its shorter side. */
static int last_pyramid_level(texture_size size) {
    int last = 1;
    while (last < MOST_PYRAMID_LEVELS && min_int(size.width, size.height) >> (last + 2)) last++;
    return last;
}

void sdf__shape_pyramid(buffer *b, texture_size size) {
    memset(b->levels, 0, sizeof b->levels);
    for (int i = 1; b->target.pyramid == PYRAMID_OTHER_STEPS && i <= last_pyramid_level(size); i++)
        b->levels[i][GOING_DOWN] = b->levels[i][GOING_UP] = sdf__shape_texture(
            SDF_TEXTURE_2D, max_int(size.width >> i, 1), max_int(size.height >> i, 1), 1, false);
}

/* The first two levels on the way down are other buffers. */
static placed_texture level_going_down(const buffer_set *buffers, int number, int level) {
    return level < PYRAMID_OTHER_STEPS
               ? sdf__buffer_picture(buffers, number - PYRAMID_OTHER_STEPS + level, false)
               : buffers->at[number].levels[level][GOING_DOWN];
}

bool sdf__draw_pyramid(sdf_shader *shader, int number, placed_texture picture, const sdf_job *job,
                       sdf_scene scene, sdf_error *error) {
    buffer_set *buffers = &shader->buffers;
    const buffer *b = &buffers->at[number];
    int last = last_pyramid_level(sdf__buffer_size(buffers, number - (int)b->target.pyramid, NULL));
    buffers->step = (pass_step){.levels = last};
    if (b->target.pyramid == PYRAMID_FIRST_STEP)
        return sdf__draw_target(shader, number, picture, job, scene, error);

    sdf_job start = sdf__job_part(job, 0, 0); /* the last step is most of the work */
    for (int i = 1; i < last; i++) {
        buffers->step = (pass_step){
            .level = i, .levels = last, .inputs = {level_going_down(buffers, number, i)}};
        if (!sdf__draw_target(shader, number, b->levels[i + 1][GOING_DOWN], &start, scene, error))
            return false;
    }
    placed_texture coarser = level_going_down(buffers, number, last);
    for (int i = last - 1; i >= 0; i--) {
        buffers->step = (pass_step){.level = i,
                                    .levels = last,
                                    .rises = true,
                                    .inputs = {level_going_down(buffers, number, i), coarser}};
        coarser = i ? b->levels[i][GOING_UP] : picture;
        if (!sdf__draw_target(shader, number, coarser, i ? &start : job, scene, error))
            return false;
    }
    return true;
}
