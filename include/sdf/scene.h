/* A scene: one moment of a field, with a camera, a way to march and a way to shade.
 *
 * It is a plain value. Take one from sdf_default_scene and change what you like; to animate it,
 * change `time` between frames. */
#ifndef SDF_SCENE_H
#define SDF_SCENE_H

#include "field.h"
#include "math/light.h"
#include "stage.h"

SDF_BEGIN_C

#define SDF_MAX_STEPS 65536
#define SDF_MAX_SAMPLES 256
#define SDF_MAX_LIGHTS 8
#define SDF_MAX_BOUNCES 4

/* How a ray goes on from a sample. t is its length so far, and d the field's value. */
typedef enum sdf_advance {
    SDF_ADVANCE_LENGTH,   /* t += d, p = origin + direction * t */
    SDF_ADVANCE_POSITION, /* t += d, p += direction * d */
    SDF_ADVANCE_FIXED     /* t = start + steps * stride: for fields that are not distances */
} sdf_advance;

/* What counts as a hit. Under every rule, a march ends as a miss once it has sampled at a t beyond
 * its limit, or at one that is not finite. */
typedef enum sdf_hit_rule {
    SDF_HIT_FIRST,    /* the first sample with d < hit_distance; running out of steps is a miss */
    SDF_HIT_IN_RANGE, /* that, or running out of steps; either short of the limit */
    SDF_HIT_LAST      /* takes every step, and hits if the last sample has d <= hit_distance */
} sdf_hit_rule;

typedef struct sdf_march {
    sdf_advance advance;
    sdf_hit_rule rule;
    int max_steps;
    float start;  /* the first t */
    float stride; /* for SDF_ADVANCE_FIXED */
    float hit_distance;
    float max_distance; /* the limit on t, with the ray's own; may be infinite */
    bool land;          /* a sample that hits is followed by one more step of d */
    bool sum_glow;      /* adds up the glow of every sample */
} sdf_march;

/* Where the field is sampled for a normal, around the hit. */
typedef enum sdf_normal_rule {
    SDF_NORMAL_TETRAHEDRAL, /* at four corners k * step, with k = (+-weight, +-weight, +-weight) */
    SDF_NORMAL_BACKWARD,    /* at the hit, and one step back along each axis */
    SDF_NORMAL_CENTRAL      /* one step each way along each axis */
} sdf_normal_rule;

typedef struct sdf_normals {
    sdf_normal_rule rule;
    float step, weight;
    bool sum_glow; /* these samples add to the glow too */
} sdf_normals;

/* The default shading. */
typedef struct sdf_lighting {
    sdf_light lights[SDF_MAX_LIGHTS];
    int light_count;
    sdf_sky sky;         /* the background, the ambient light, and what mirrors show */
    float occlusion;     /* how much crevices hide the sky: from 0 to 1 */
    int bounces;         /* of reflection rays, from surfaces with a roughness below 0.5 */
    float fog;           /* the density, for each unit of distance, of a haze in the sky's colour */
    sdf_vec3 glow_color; /* of the glow summed along a ray, if the march sums it */
    bool ground;         /* a floor under the scene, which fades into the sky */
    float ground_height;
    sdf_material ground_material;
    float exposure; /* multiplies the light */
    bool tone_map;  /* see sdf_tone_map */
    bool srgb;      /* encodes the result for a screen; otherwise it stays linear */
} sdf_lighting;

/* What a shape file's camera() and light() last gave a scene. They run again for each picture, with
 * its time, frame number and size, and set the camera and the first light for as long as those are
 * still what they gave. So whatever you put there yourself stays. Zero this to stop them. */
typedef struct sdf_hooked {
    bool has_camera, has_light;
    bool has_whole_light; /* and not only where it comes from */
    sdf_camera camera;
    sdf_light light;
} sdf_hooked;

typedef struct sdf_scene {
    sdf_field field;
    sdf_material material; /* for a field that has none */
    float time;
    int frame;  /* of a film; shaders read these two */
    double fps; /* 0 for a still */

    /* The sphere of interest. It sets the reach of shadows and occlusion, the size of the ground
     * and the scale of the passes. It clips nothing. */
    sdf_vec3 center;
    float radius;

    sdf_camera camera;
    sdf_march march;
    sdf_normals normals;
    int samples;      /* rays for each pixel */
    bool transparent; /* a miss has alpha 0, and there is no ground */
    sdf_lighting lighting;

    /* Each stage is optional, and is given `data`. A scene with its own surface stage gets raw
     * values: of `lighting`, only the sky then counts, as the background. */
    const sdf_ray_stage *rays;
    const sdf_surface_stage *surface;
    const sdf_miss_stage *miss;
    const void *data;

    /* A whole pixel shader, in place of the field and stages. */
    const struct sdf_pixel_stage *pixels;

    sdf_hooked hooked;
} sdf_scene;

/* A lit scene on a floor, framed around the field as it stands at time 0. */
SDF_API sdf_scene sdf_default_scene(const sdf_field *field);

/* The same, framed around `bounds`, without sampling the field. */
SDF_API sdf_scene sdf_scene_within(const sdf_field *field, sdf_bounds bounds);

/* Measures the box around the field's solid parts, by sampling it on the calling thread. An
 * estimate, not a fact. Returns false if there are none, or if they have no end. */
SDF_API bool sdf_measure(const sdf_field *field, float time, sdf_bounds *bounds);

/* sdf_look_around the scene's sphere. */
SDF_API sdf_camera sdf_orbit(const sdf_scene *scene, float yaw, float pitch, float field_of_view);

SDF_END_C

#endif
