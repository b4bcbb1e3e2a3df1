/* Cameras. Pixel coordinates are those of a shader: (0, 0) is the picture's bottom left corner,
 * and centres lie at halves. */
#ifndef SDF_MATH_CAMERA_H
#define SDF_MATH_CAMERA_H

#include "matrix.h"

typedef struct sdf_ray {
    sdf_vec3 origin;
    sdf_vec3 direction; /* of unit length */
    float limit;        /* nothing is hit beyond this distance */
} sdf_ray;

typedef struct sdf_camera {
    sdf_vec3 eye;
    sdf_vec3 right, up, forward; /* of unit length; depth is measured along `forward` */
    sdf_vec2 half_view;          /* half the view's width and height at a depth of 1 */
    sdf_vec2 shift;              /* the view's centre at that depth */
    bool orthographic;           /* the rays are parallel, and half_view holds at every depth */
    bool stretch; /* half_view spans the picture, not the square on its shorter side */
} sdf_camera;

SDF_INLINE sdf_ray sdf_make_ray(sdf_vec3 origin, sdf_vec3 direction) {
    sdf_ray ray = {origin, direction, SDF_INFINITY};
    return ray;
}

/* A right-handed camera. `field_of_view` is in radians, across the picture's shorter side. Looking
 * straight along `up` is allowed. For a left-handed world, negate the camera's `right`. */
SDF_INLINE sdf_camera sdf_look_along(sdf_vec3 eye, sdf_vec3 direction, sdf_vec3 up,
                                     float field_of_view) {
    sdf_vec3 forward = sdf_normalize3(direction), side = sdf_cross3(forward, up);
    sdf_vec3 any_side =
        sdf_select3(sdf_abs(forward.x) < 0.9f, sdf_v3(1.0f, 0.0f, 0.0f), sdf_v3(0.0f, 1.0f, 0.0f));
    any_side = sdf_along(any_side, forward, -sdf_dot3(any_side, forward));
    sdf_vec3 right = sdf_normalize3(
        sdf_select3(sdf_dot3(side, side) > 1e-12f * sdf_dot3(up, up), side, any_side));
    sdf_camera camera = {eye,
                         right,
                         sdf_cross3(right, forward),
                         forward,
                         sdf_splat2(sdf_tan(0.5f * field_of_view)),
                         sdf_splat2(0.0f),
                         false,
                         false};
    return camera;
}

SDF_INLINE sdf_camera sdf_look_at(sdf_vec3 eye, sdf_vec3 target, sdf_vec3 up, float field_of_view) {
    return sdf_look_along(eye, sdf_sub3(target, eye), up, field_of_view);
}

/* The same view with parallel rays, which cover half_size to each side of the eye. */
SDF_INLINE sdf_camera sdf_orthographic(sdf_camera camera, float half_size) {
    camera.half_view = sdf_splat2(half_size);
    camera.orthographic = true;
    return camera;
}

/* Has a sphere just in view, from `yaw` radians anticlockwise of +z and `pitch` above the horizon.
 * A field of view of 0 makes it orthographic. */
SDF_INLINE sdf_camera sdf_look_around(sdf_vec3 center, float radius, float yaw, float pitch,
                                      float field_of_view) {
    bool parallel = field_of_view == 0.0f;
    float half_size = 1.15f * radius, angle = parallel ? 0.55f : field_of_view;
    sdf_vec3 level = sdf_v3(sdf_sin(yaw), 0.0f, sdf_cos(yaw)), zenith = sdf_v3(0.0f, 1.0f, 0.0f);
    sdf_vec3 away = sdf_along(sdf_scale3(level, sdf_cos(pitch)), zenith, sdf_sin(pitch));
    sdf_vec3 up = sdf_along(sdf_scale3(zenith, sdf_cos(pitch)), level, -sdf_sin(pitch));
    sdf_camera camera = sdf_look_along(sdf_along(center, away, half_size / sdf_sin(0.5f * angle)),
                                       sdf_neg3(away), up, angle);
    return parallel ? sdf_orthographic(camera, half_size) : camera;
}

/* A host's camera, from its rigid view matrix and its projection: of either handedness,
 * perspective or orthographic, centred or not. Clip space has y up. An orthographic projection's
 * depth must grow away from the eye. */
SDF_INLINE sdf_camera sdf_camera_from_matrices(sdf_mat4 view, sdf_mat4 projection) {
    sdf_mat3 axes = sdf_transpose3(sdf_m3(sdf_xyz(view.x), sdf_xyz(view.y), sdf_xyz(view.z)));
    bool orthographic = projection.z.w == 0.0f;
    float ahead = sdf_sign(orthographic ? projection.z.z : projection.z.w);
    sdf_vec2 half_view = sdf_v2(1.0f / projection.x.x, 1.0f / projection.y.y);
    sdf_vec2 off_centre = sdf_select2(orthographic, sdf_v2(projection.w.x, projection.w.y),
                                      sdf_scale2(sdf_v2(projection.z.x, projection.z.y), ahead));
    sdf_camera camera = {sdf_neg3(sdf_transform3(axes, sdf_xyz(view.w))),
                         axes.x,
                         axes.y,
                         sdf_scale3(axes.z, ahead),
                         half_view,
                         sdf_neg2(sdf_mul2(off_centre, half_view)),
                         orthographic,
                         true};
    return camera;
}

SDF_INLINE sdf_ray sdf_camera_ray(sdf_camera camera, sdf_vec2 pixel, sdf_vec2 resolution) {
    sdf_vec2 span =
        sdf_select2(camera.stretch, resolution, sdf_splat2(sdf_min(resolution.x, resolution.y)));
    sdf_vec2 from_centre = sdf_sub2(sdf_scale2(pixel, 2.0f), resolution);
    sdf_vec2 uv = sdf_add2(sdf_mul2(from_centre, sdf_div2(camera.half_view, span)), camera.shift);
    sdf_vec3 aside = sdf_along(sdf_scale3(camera.right, uv.x), camera.up, uv.y);
    float parallel = camera.orthographic ? 1.0f : 0.0f;
    return sdf_make_ray(sdf_along(camera.eye, aside, parallel),
                        sdf_normalize3(sdf_along(camera.forward, aside, 1.0f - parallel)));
}

/* How far p lies ahead of the plane through the eye. Not its distance from the eye. */
SDF_INLINE float sdf_depth_of(sdf_camera camera, sdf_vec3 p) {
    return sdf_dot3(sdf_sub3(p, camera.eye), camera.forward);
}

/* How far a ray goes before it reaches that depth. */
SDF_INLINE float sdf_distance_to_depth(sdf_camera camera, sdf_ray ray, float depth) {
    float descent = sdf_dot3(ray.direction, camera.forward);
    return descent > 0.0f ? (depth - sdf_depth_of(camera, ray.origin)) / descent : SDF_INFINITY;
}

#endif
