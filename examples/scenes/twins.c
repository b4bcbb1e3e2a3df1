/* The GLSL that each built-in scene is exported through. The build embeds examples/shaders. */
#include "scenes.h"

#define TWINS(X)                                                                                   \
    X(cube) X(melon) X(twins) X(pair) X(die) X(csg) X(orb) X(lattice) X(ladders) X(studio)

#define DECLARE(name) extern const char *const name##_twin[];
TWINS(DECLARE)

const char *const *twin_of(const builtin *scene) {
#define FIND(name)                                                                                 \
    if (scene == &name##_scene) return name##_twin;
    TWINS(FIND)
    return NULL;
}
