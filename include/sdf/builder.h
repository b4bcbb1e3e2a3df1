/* Scenes built at run time, from data.
 *
 *     sdf_builder *b = sdf_create_builder(NULL, &error);
 *     sdf_node all = sdf_number(b, 1e9f);
 *     for (...) {
 *         sdf_node p = SDF_APPLY(b, "-", sdf_point(b), sdf_vector(b, x, y, z));
 *         sdf_node ball = SDF_APPLY(b, "sdf_sphere", p, sdf_number(b, radius));
 *         all = SDF_APPLY(b, "sdf_union", all, ball);
 *     }
 *     sdf_shader *shader = sdf_build(b, all, NULL, &error);
 *     sdf_destroy_builder(b);
 *
 * A call that fails returns 0, and so do all after it. The builder keeps the first error for
 * sdf_build, so only that needs checking. One thread at a time may use a builder.
 *
 * A large tree of joins becomes a loop, which is pruned. A chain, as above, is the fastest. */
#ifndef SDF_BUILDER_H
#define SDF_BUILDER_H

#include "shader.h"

SDF_BEGIN_C

#define SDF_MAX_NODES (1 << 22)
#define SDF_MAX_ARGUMENTS 16

typedef struct sdf_builder sdf_builder;

/* A value that depends on the point. It may be used any number of times, with its own builder. */
typedef uint64_t sdf_node;

/* `allocator` may be NULL. */
SDF_API sdf_builder *sdf_create_builder(const sdf_allocator *allocator, sdf_error *error);
SDF_API void sdf_destroy_builder(sdf_builder *builder);

SDF_API sdf_node sdf_point(sdf_builder *builder);
SDF_API sdf_node sdf_time(sdf_builder *builder);
SDF_API sdf_node sdf_integer(sdf_builder *builder, int n);
SDF_API sdf_node sdf_number(sdf_builder *builder, float x);
SDF_API sdf_node sdf_vector(sdf_builder *builder, float x, float y, float z);

/* From 1 to 4 numbers that sdf_set_uniform changes, with no compiling. */
SDF_API sdf_node sdf_parameter(sdf_builder *builder, const char *name, const float *numbers,
                               int count);

/* `operation` is any function of <sdf/math.h> or of GLSL ("sdf_torus", "sin", "vec2"), an operator
 * ("*", "<", "?:"), or a member (".xz", ".distance"). */
SDF_API sdf_node sdf_apply(sdf_builder *builder, const char *operation, const sdf_node *arguments,
                           int count);

#define SDF_APPLY(builder, operation, ...)                                                         \
    sdf_apply(builder, operation, (const sdf_node[]){__VA_ARGS__},                                 \
              (int)(sizeof((const sdf_node[]){__VA_ARGS__}) / sizeof(sdf_node)))

/* `root` is a distance or an sdf_sample. The result does not need the builder. Of the options,
 * which may be NULL, only the limit, the executor's, the allocator and the renderer count. */
SDF_API sdf_shader *sdf_build(sdf_builder *builder, sdf_node root,
                              const sdf_shader_options *options, sdf_error *error);

SDF_END_C

#endif
