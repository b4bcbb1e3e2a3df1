/* The parts of a scene that a shape's hooks can set: its look.
 *
 * Hooks, exports and the test of whether the caller has changed a part all take the look as one row
 * of numbers. They are in the order of sdf_look in lang/prelude/shapes.glsl. */
#ifndef SDF_FIELD_HOOKS_H
#define SDF_FIELD_HOOKS_H

#include <sdf/scene.h>

/* Bit numbers in sdf_hooked.parts. */
typedef enum look_part {
    LOOK_CAMERA,
    LOOK_SUN_DIRECTION, /* the start of the first light */
    LOOK_FIRST_LIGHT,
    LOOK_SKY = LOOK_FIRST_LIGHT + SDF_MAX_LIGHTS,
    LOOK_GROUND,
    LOOK_FOG,
    LOOK_GLOW,
    LOOK_EXPOSURE,
    LOOK_PARTS
} look_part;

typedef struct sdf_look {
    float at[SDF_LOOK_NUMBERS];
} sdf_look;

sdf_look sdf__look_of(const sdf_scene *scene);

/* A part follows its hook for as long as the caller has left it as the hook last gave it. Returns
 * those parts, as bits. */
uint32_t sdf__following_parts(const sdf_scene *scene);

/* Whether that number of the look lies in one of those parts. */
bool sdf__is_in_parts(int number, uint32_t parts);

/* Sets the parts that follow their hooks. */
void sdf__follow_hooks(sdf_scene *scene, const sdf_look *given);

/* From now on those parts follow their hooks. */
void sdf__hook_parts(sdf_scene *scene, uint32_t parts);

#endif
