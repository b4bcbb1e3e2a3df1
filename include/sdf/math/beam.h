/* A head start for the rays of a block of pixels, which the renderer and exported shaders share.
 *
 * Those rays go most of their way side by side. So one beam that holds them all is marched first,
 * until it comes near the solid, and each ray starts from there. This is also known as cone
 * marching. */
#ifndef SDF_MATH_BEAM_H
#define SDF_MATH_BEAM_H

#include "march.h"

#define SDF_BEAM_PIXELS 4 /* along a side of a block */
#define SDF_BEAM_STEPS 48.0f

/* The axis of the beam that holds that pixel. */
SDF_INLINE sdf_ray sdf_beam_axis(sdf_camera camera, sdf_vec2 pixel, sdf_vec2 resolution) {
    const float side = (float)SDF_BEAM_PIXELS;
    sdf_vec2 block = sdf_floor2(sdf_scale2(pixel, 1.0f / side));
    return sdf_camera_ray(camera, sdf_scale2(sdf_add2(block, sdf_splat2(0.5f)), side), resolution);
}

/* A beam's radius is x + y * t. */
SDF_INLINE sdf_vec2 sdf_beam_size(sdf_camera camera, sdf_vec2 resolution) {
    sdf_vec2 span =
        sdf_select2(camera.stretch, resolution, sdf_splat2(sdf_min(resolution.x, resolution.y)));
    float to_corner = (float)SDF_BEAM_PIXELS * sdf_length2(sdf_div2(camera.half_view, span));
    return sdf_select2(camera.orthographic, sdf_v2(to_corner, 0.0f), sdf_v2(0.0f, to_corner));
}

typedef struct sdf_beam {
    float t;     /* of the next sample; at the end, where the rays start */
    float steps; /* that are left */
} sdf_beam;

/* Takes in the field's value at was.t. If that is solid, the field is steeper than it was measured
 * to be, and the rays get no head start. */
SDF_INLINE sdf_beam sdf_beam_step(sdf_stepping s, sdf_beam was, float value, sdf_vec2 size) {
    float radius = size.x + size.y * was.t + s.tolerance;
    float room = sdf_free_distance(s, value) - radius;
    bool goes_on = room > 0.5f * radius;
    sdf_beam beam = {
        sdf_select(value < 0.0f, 0.0f, was.t + sdf_greater(room, 0.0f) / (1.0f + size.y)),
        sdf_select(goes_on, was.steps - 1.0f, 0.0f)};
    return beam;
}

/* The span of the axis, from x to y, in which the beam can meet anything. */
SDF_INLINE sdf_vec2 sdf_beam_span(sdf_stepping s, sdf_ray axis, sdf_vec2 size) {
    sdf_vec2 in_box =
        sdf_span_in_box(s, axis, 0.0f, size.x + size.y * sdf_furthest_in_box(s, axis.origin));
    return sdf_select2(s.clips, in_box, sdf_v2(0.0f, axis.limit));
}

SDF_INLINE bool sdf_beam_goes_on(sdf_beam beam, float limit) {
    return (beam.steps > 0.0f) & (beam.t <= limit);
}

#endif
