/* The options that direct a picture: its camera, its light and its framing. */
#ifndef LOOK_H
#define LOOK_H

#include <sdf/sdf.h>

typedef struct look {
    const char *option;        /* the latest of these that was given */
    const char *camera_option; /* the same among the camera's */
    const char *light_option;  /* and among the lighting's */

    bool has_eye, has_target, has_up, has_orbit, orthographic;
    sdf_vec3 eye, target, up;
    sdf_vec2 orbit; /* yaw and pitch, in degrees */
    float fov;      /* in degrees; 0 for the scene's own */

    bool has_sky, has_sun, has_floor, has_fog, has_exposure, has_bounces;
    bool no_sun, no_floor;
    sdf_vec3 sky, sun;
    const char *sky_file;
    float floor, fog, exposure;
    int bounces;

    bool has_bounds, has_span, contours;
    sdf_bounds bounds;
    float span[2];
} look;

struct request;

/* Each reads one option's value into the request's look. */
typedef bool look_parser(struct request *r, const char *text);
look_parser parse_eye, parse_target, parse_up, parse_orbit, parse_fov, parse_sky, parse_sun,
    parse_floor, parse_fog, parse_exposure, parse_bounces, parse_bounds, parse_span;

void apply_lighting(const look *l, sdf_scene *scene);

/* Changes the camera that the scene has. Fails if the eye would be at the target. */
bool apply_camera(const look *l, sdf_scene *scene, sdf_error *error);

/* The options that give that camera in that scene. */
enum { LONGEST_CAMERA = 256 };
void describe_camera(const sdf_scene *scene, char text[LONGEST_CAMERA]);

#endif
