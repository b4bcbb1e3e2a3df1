/* Shaders for tests. */
#ifndef SHADING_H
#define SHADING_H

#include "test.h"

/* The reference, then the interpreter and native code on each backend. */
enum { EXECUTORS = 6 };

/* Returns false if this CPU lacks it. */
bool choose_executor(int number, sdf_shader_options *options);

/* Each lasts until the next is compiled. A failure is in `error`. */
sdf_shader *compile(const char *name, const char *text, const sdf_shader_options *options);
sdf_shader *load(const char *path, const sdf_shader_options *options);

/* RGB floats from the top left, which last until the next call. NULL on a failure. */
const sdf_vec3 *shade(sdf_shader *shader, float time, int width, int height);

/* The picture, having checked that every executor gives the same bits. */
const sdf_vec3 *shade_everywhere(const char *name, const char *text,
                                 const sdf_shader_options *options, int width, int height);

/* Checks that the shader's export, loaded again, draws `want`, which must not be from `shade`. */
void check_read_back(sdf_shader *shader, const sdf_vec3 *want, int width, int height);

/* `usual`, unless the variable RANDOM_PROGRAMS asks for another count. */
int random_rounds(int usual);

/* A text that tests add to. */
typedef struct source {
    size_t size;
    char at[1 << 16];
} source;
void add(source *s, const char *format, ...) SDF_PRINTF(2);

#endif
