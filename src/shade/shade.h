/* From hits and misses to colours, before exposure and encoding. */
#ifndef SDF_SHADE_SHADE_H
#define SDF_SHADE_SHADE_H

#include "trace/hits.h"

#include <sdf/math/studio.h>

static inline bool sdf__is_lit(const sdf_scene *scene) { return !scene->surface && !scene->pixels; }

static inline bool sdf__has_ground(const sdf_scene *scene) {
    return sdf__is_lit(scene) && scene->lighting.ground && !scene->transparent;
}

static inline bool sdf__shows_glow(const sdf_scene *scene) {
    sdf_vec3 color = scene->lighting.glow_color;
    return scene->automatic.survey.glows && (color.x != 0 || color.y != 0 || color.z != 0);
}

/* What shading reads of a march. */
static inline sdf_interest sdf__shading_interest(const sdf_scene *scene) {
    bool reads =
        (scene->miss && scene->miss->reads_march) || (sdf__is_lit(scene) && scene->march.sum_glow);
    return reads ? SDF_TRACE_MISSES : SDF_TRACE_HITS;
}

/* `bounce` counts the reflections that led to these rays. */
void sdf__shade(sdf_wave wave, const sdf_rays *rays, const sdf_hits *hits, int bounce,
                sdf_vec3_array color);

#endif
