/* Soft shadows of the default lighting, which the renderer and exported shaders share.
 *
 * A light is a disc, and a shadow is the share of a few rays to that disc which the solid blocks.
 * So it depends on the solid alone, and has its penumbra on both sides of the hard edge.
 *
 * Most points need none of those rays. One march along the axis of their cone shows that nothing
 * touches it, or that the solid fills it. Otherwise it shows in which part of the cone they may
 * hit. */
#ifndef SDF_MATH_SHADOW_H
#define SDF_MATH_SHADOW_H

#include "march.h"

/* For each sample of a pixel. Where the cone's march gives up, rays are long and seldom in a
 * penumbra, so there are fewer. */
#define SDF_SHADOW_RAYS 4
#define SDF_LONG_SHADOW_RAYS 2

#define SDF_SHADOW_STEPS 96 /* of sphere tracing, before such a ray is searched */

/* In radii of the scene: where a cone takes its first sample, and how far a sun's shadow falls. */
#define SDF_SHADOW_START 0.006f
#define SDF_SHADOW_REACH 8.0f

/* A cone counts as touched where the solid is within this many of its radii from the axis. With 1,
 * the march would never get past a surface that it grazes. */
#define SDF_CONE_MARGIN 1.5f

/* A narrower cone is marched as one with this spread, which keeps its steps few. */
#define SDF_CONE_MIN_SPREAD 0.03125f

/* After this many samples that touch, all the rest of the cone is left to the rays. */
#define SDF_CONE_TOUCHES 5.0f

/* A surface that faces away from the light gets a ray with no length. */
SDF_INLINE sdf_ray sdf_shadow_ray(sdf_vec3 from, bool point, sdf_vec3 origin, sdf_vec3 normal,
                                  float reach) {
    sdf_vec3 to_light = point ? sdf_sub3(from, origin) : from, direction = sdf_normalize3(to_light);
    sdf_ray ray = {origin, direction,
                   sdf_select(sdf_dot3(direction, normal) > 0.0f,
                              point ? sdf_length3(to_light) : reach, -1.0f)};
    return ray;
}

/* How much the cone's radius grows for each unit of the way. A lamp is kept well within the room
 * that it has, so that nothing beside or behind it can shade it; a sun has infinite room. */
SDF_INLINE float sdf_cone_spread(float softness, float room, float distance) {
    return sdf_max(sdf_min(0.5f * softness, (0.9f / SDF_CONE_MARGIN) * room / distance), 0.0f);
}

/* The span of the axis, from x to y, beside which the cone may reach into the field's box. */
SDF_INLINE sdf_vec2 sdf_cone_in_box(sdf_stepping s, sdf_ray axis, float spread) {
    return sdf_span_in_box(s, axis, 0.0f, spread * sdf_furthest_in_box(s, axis.origin));
}

typedef struct sdf_cone_march {
    sdf_tracing axis;  /* up to its `safe`, the cone is free or between `first` and `last` */
    float first, last; /* first > last while nothing has touched it */
    float touches;     /* infinite once the solid has filled it */
} sdf_cone_march;

/* `lift` is how far the ray's origin lies off its surface. */
SDF_INLINE sdf_cone_march sdf_begin_cone(float start, float lift, float scene_radius) {
    float safe = sdf_greater(start, lift);
    sdf_tracing axis = {sdf_greater(safe, SDF_SHADOW_START * scene_radius), lift, safe};
    sdf_cone_march cone = {axis, SDF_INFINITY, 0.0f, 0.0f};
    return cone;
}

/* Takes in the field's value at was.axis.t. Through a part that is touched it takes long steps,
 * since the rays will look there anyway. */
SDF_INLINE sdf_cone_march sdf_cone_step(sdf_stepping s, sdf_cone_march was, float value,
                                        float spread, float lift) {
    float t = was.axis.t, distance = value * s.per_value;
    float radius = sdf_greater(spread, SDF_CONE_MIN_SPREAD) * t + s.tolerance;
    float room = sdf_lesser(distance - radius, sdf_longest_step(s, t));
    bool touches = !sdf_leaves_gap(was.axis, room) & (distance < SDF_CONE_MARGIN * radius);
    bool is_filled = touches & (sdf_lesser(-value * s.per_inner_value, s.max_step) > radius);

    sdf_tracing clear = sdf_trace_step(was.axis, room);
    float beyond =
        t + sdf_greater(sdf_free_distance(s, sdf_abs(value)), SDF_CONE_MARGIN * radius) + lift;
    sdf_tracing axis = {sdf_select(touches, beyond, clear.t),
                        sdf_select(touches, radius, clear.free),
                        sdf_select(touches, beyond, clear.safe)};
    sdf_cone_march cone = {
        axis, sdf_select(touches, sdf_lesser(was.axis.safe, was.first), was.first),
        sdf_select(touches, beyond, was.last),
        was.touches + sdf_select(is_filled, SDF_INFINITY, sdf_select(touches, 1.0f, 0.0f))};
    return cone;
}

SDF_INLINE bool sdf_cone_goes_on(sdf_cone_march cone, float limit) {
    return (cone.axis.safe <= limit) & (cone.touches < SDF_CONE_TOUCHES);
}

SDF_INLINE bool sdf_cone_is_filled(sdf_cone_march cone) { return cone.touches == SDF_INFINITY; }

SDF_INLINE bool sdf_cone_gave_up(sdf_cone_march cone) { return cone.touches >= SDF_CONE_TOUCHES; }

/* The span, from x to y, in which rays within the cone may hit. It is empty if x > y. */
SDF_INLINE sdf_vec2 sdf_span_in_doubt(sdf_cone_march cone, float limit) {
    return sdf_v2(cone.first,
                  sdf_select(sdf_cone_gave_up(cone), limit, sdf_lesser(cone.last, limit)));
}

/* A ray to the disc need not find where it hits, so it never bisects. */
SDF_INLINE sdf_stepping sdf_shadow_stepping(sdf_stepping s) {
    s.traced_steps = s.traced_steps < SDF_SHADOW_STEPS ? s.traced_steps : SDF_SHADOW_STEPS;
    s.stride = s.shadow_stride;
    s.tolerance = SDF_INFINITY;
    return s;
}

/* Ray `number` of a pixel's `count` to the light's disc. They lie on a sunflower's spiral (Vogel,
 * 1979), which each pixel turns and shifts by the R2 sequence (Roberts, 2018). So neighbours err in
 * opposite ways, and what noise is left is fine. */
SDF_INLINE sdf_vec3 sdf_towards_disc(sdf_vec3 axis, float spread, sdf_vec2 pixel, float number,
                                     float count) {
    sdf_vec2 whole = sdf_floor2(pixel);
    float turn = sdf_fract(whole.x * 0.754877666f + whole.y * 0.569840291f);
    float shift = sdf_fract(whole.x * 0.569840291f - whole.y * 0.754877666f);
    float angle = SDF_TAU * sdf_fract(turn + number * 0.381966011f);
    float off_axis = spread * sdf_sqrt((number + shift) / count);
    return sdf_normalize3(
        sdf_transform3(sdf_frame_around(axis),
                       sdf_v3(off_axis * sdf_cos(angle), off_axis * sdf_sin(angle), 1.0f)));
}

#endif
