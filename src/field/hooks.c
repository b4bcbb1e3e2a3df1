#include "field/hooks.h"

#include "base/memory.h"

#include <string.h>

/* Some numbers of a part that lie side by side in a scene. */
typedef struct member {
    look_part part;
    int floats; /* 0 for one bool */
    size_t offset;
} member;

#define FLOATS(part, name, count)                                                                  \
    { part, count, offsetof(sdf_scene, name) }
#define TRUTH(part, name) FLOATS(part, name, 0)
#define LIGHT(i)                                                                                   \
    FLOATS(LOOK_FIRST_LIGHT + (i), lighting.lights[i].from, 3),                                    \
        FLOATS(LOOK_FIRST_LIGHT + (i), lighting.lights[i].color, 3),                               \
        TRUTH(LOOK_FIRST_LIGHT + (i), lighting.lights[i].point),                                   \
        TRUTH(LOOK_FIRST_LIGHT + (i), lighting.lights[i].shadows),                                 \
        FLOATS(LOOK_FIRST_LIGHT + (i), lighting.lights[i].softness, 1)

static const member MEMBERS[] = {
    FLOATS(LOOK_CAMERA, camera.eye, 16), /* up to and with `shift` */
    TRUTH(LOOK_CAMERA, camera.orthographic),
    TRUTH(LOOK_CAMERA, camera.stretch),
    LIGHT(0),
    LIGHT(1),
    LIGHT(2),
    LIGHT(3),
    LIGHT(4),
    LIGHT(5),
    LIGHT(6),
    LIGHT(7),
    FLOATS(LOOK_SKY, lighting.sky, 9),
    TRUTH(LOOK_GROUND, lighting.ground),
    FLOATS(LOOK_GROUND, lighting.ground_height, 1),
    FLOATS(LOOK_GROUND, lighting.ground_material, 7),
    FLOATS(LOOK_FOG, lighting.fog, 1),
    FLOATS(LOOK_GLOW, lighting.glow_color, 3),
    FLOATS(LOOK_EXPOSURE, lighting.exposure, 1),
};

static int count_of(const member *m) { return m->floats ? m->floats : 1; }

static bool is_in(const member *m, uint32_t parts) {
    bool is_sun_direction = m->offset == offsetof(sdf_scene, lighting.lights[0].from);
    return (parts >> m->part & 1) || (is_sun_direction && (parts >> LOOK_SUN_DIRECTION & 1));
}

#define EACH_MEMBER(m) for (const member *m = MEMBERS; m < MEMBERS + SDF_COUNT(MEMBERS); m++)

sdf_look sdf__look_of(const sdf_scene *scene) {
    sdf_look look;
    float *to = look.at;
    EACH_MEMBER(m) {
        const char *from = (const char *)scene + m->offset;
        if (m->floats)
            memcpy(to, from, (size_t)m->floats * sizeof *to);
        else
            *to = *(const bool *)from;
        to += count_of(m);
    }
    return look;
}

/* By bits, so that a NaN equals itself. */
uint32_t sdf__following_parts(const sdf_scene *scene) {
    uint32_t parts = scene->hooked.parts;
    if (!parts) return 0;
    sdf_look look = sdf__look_of(scene);
    int first = 0;
    EACH_MEMBER(m) {
        bool has_changed = false;
        for (int i = first; i < first + count_of(m); i++)
            has_changed |= sdf_float_bits(look.at[i]) != sdf_float_bits(scene->hooked.given[i]);
        for (look_part part = 0; has_changed && part < LOOK_PARTS; part++)
            if (is_in(m, 1u << part)) parts &= ~(1u << part);
        first += count_of(m);
    }
    return parts;
}

bool sdf__is_in_parts(int number, uint32_t parts) {
    const member *m = MEMBERS;
    for (; number >= count_of(m); m++) number -= count_of(m);
    return is_in(m, parts);
}

void sdf__hook_parts(sdf_scene *scene, uint32_t parts) {
    sdf_look look = sdf__look_of(scene);
    scene->hooked.parts = parts;
    memcpy(scene->hooked.given, look.at, sizeof look.at);
}

void sdf__follow_hooks(sdf_scene *scene, const sdf_look *given) {
    uint32_t parts = sdf__following_parts(scene);
    const float *from = given->at;
    EACH_MEMBER(m) {
        char *to = (char *)scene + m->offset;
        if (is_in(m, parts) && m->floats) memcpy(to, from, (size_t)m->floats * sizeof *from);
        if (is_in(m, parts) && !m->floats) *(bool *)to = *from != 0;
        from += count_of(m);
    }
    sdf__hook_parts(scene, parts);
}
