/* Expressions that call built-in functions, each with the value that libm or the language's
 * specification gives it. */
#ifndef BUILTINS_H
#define BUILTINS_H

#include "shading.h"

/* In its text, `o` is 1.0 and `n` is 1, but the compiler cannot know. `d` is 0, but grows by 1 from
 * one pixel to the next on the right; `e` does so upwards. `w`, `i` and `u` are vectors of four
 * floats, ints and uints, for results. */
typedef struct builtin_case {
    const char *text;
    double want;
} builtin_case;

typedef struct builtin_cases {
    const builtin_case *at;
    int count;
} builtin_cases;

/* A copy that lasts until the test ends. */
builtin_cases keep_cases(const builtin_case *cases, int count);
#define CASES(...)                                                                                 \
    const builtin_case cases[] = {__VA_ARGS__};                                                    \
    return keep_cases(cases, COUNT(cases))

/* `declarations` go at file scope. `options` may be NULL. */
void check_cases(builtin_cases cases, bool hlsl, const char *declarations,
                 const sdf_shader_options *options);

/* samplers.c */
builtin_cases glsl_sampling_cases(void);
builtin_cases hlsl_sampling_cases(void);

#endif
