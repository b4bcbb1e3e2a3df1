/* The command's built-in scenes. Each is written on the public API alone. */
#ifndef SCENES_H
#define SCENES_H

#include <sdf/sdf.h>

/* A constant that --set can change: `count` floats in a scene's settings. */
typedef struct parameter {
    const char *name;
    size_t offset;
    int count;
    float low, high;
    bool whole;
    const char *meaning;
} parameter;

enum { FLOAT_SIZE = sizeof(float) };

#define PARAMETER(type, name, low, high, whole, meaning)                                           \
    {                                                                                              \
#name, offsetof(type, name), sizeof(((type *)0)->name) / FLOAT_SIZE, low, high, whole,     \
            meaning                                                                                \
    }
#define NUMBER(type, name, low, high, meaning) PARAMETER(type, name, low, high, false, meaning)
#define WHOLE(type, name, low, high, meaning) PARAMETER(type, name, low, high, true, meaning)

#define LARGEST 1e4f /* of any setting */

typedef struct builtin {
    const char *name, *summary;
    const void *defaults; /* a struct of floats */
    size_t size;
    const parameter *parameters; /* up to one with no name */
    sdf_scene (*pose)(const void *settings, float time);
} builtin;

enum { MOST_SETTINGS = 64 }; /* floats */

extern const builtin cube_scene, melon_scene, twins_scene, pair_scene, die_scene, csg_scene,
    orb_scene, lattice_scene, ladders_scene, studio_scene;

/* All of them, up to a NULL. */
extern const builtin *const builtins[];

const builtin *find_builtin(const char *name);

/* The lines of a shader that draws the same bits with the default settings, up to a NULL. */
const char *const *twin_of(const builtin *scene);

/* The scene at that time. It reads `settings` while it renders. */
sdf_scene pose_builtin(const builtin *scene, const void *settings, float time);

/* A start for a scene with its own shading: one ray for each pixel, and no limit on its length. */
sdf_scene article_scene(const sdf_field *field, const void *settings, float time,
                        sdf_vec3 half_size);

/* States that the field is never less than the distance to that box around the origin. */
void state_box(sdf_scene *scene, sdf_vec3 half_size);

/* A sky of one colour. */
void set_background(sdf_scene *scene, sdf_vec3 color);

/* The cube's and the melon's left-handed camera, which circles the y axis. */
void set_orbit(sdf_scene *scene, sdf_vec3 position, sdf_vec3 target, float speed);

#endif
