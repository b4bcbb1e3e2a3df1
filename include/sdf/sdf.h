/* libsdf: a multithreaded SIMD raymarcher that gives the same bits everywhere.
 *
 *     static float ball(sdf_vec3 p, float time) { return sdf_sphere(p, 1.0f); }
 *     SDF_FIELD(ball_field, ball)
 *     ...
 *     sdf_scene scene = sdf_default_scene(&ball_field);
 *     sdf_error error;
 *     if (!sdf_render_file(&scene, 540, 540, "ball.png", &error)) puts(error.message);
 *
 * Build with: cc -O2 ball.c $(pkg-config --cflags --libs sdf) */
#ifndef SDF_SDF_H
#define SDF_SDF_H

#include "base.h"
#include "builder.h"
#include "debug.h"
#include "field.h"
#include "file.h"
#include "image.h"
#include "math.h"
#include "query.h"
#include "render.h"
#include "scene.h"
#include "shader.h"
#include "stage.h"

#endif
