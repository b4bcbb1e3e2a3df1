/* A scene: one moment of a field, with a camera, a way to march and a way to shade.
 *
 * It is a plain value. Take one from sdf_default_scene and change what you like; to animate it,
 * change `time` between frames. */
#ifndef SDF_SCENE_H
#define SDF_SCENE_H

#include "field.h"
#include "math/studio.h"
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

/* A default scene marches automatically: it finds where a ray first meets the solid, whether or not
 * the field is a distance. Change any member but `start`, `stride` and `max_distance`, and the
 * march is your own: it does just what the members say. */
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

/* A picture of all that lies around, in linear light. Its rows go from straight up to straight
 * down, its middle is towards -z, and its right half towards +x. It must outlive the scene. */
typedef struct sdf_panorama {
    const sdf_vec3 *pixels; /* NULL for none */
    int width, height;
} sdf_panorama;

/* The default shading. */
typedef struct sdf_lighting {
    sdf_light lights[SDF_MAX_LIGHTS];
    int light_count;
    sdf_sky sky;         /* the background, the ambient light, and what mirrors show */
    float occlusion;     /* how much crevices hide the sky: from 0 to 1 */
    int bounces;         /* of reflection rays, from surfaces with a roughness below 0.5 */
    float fog;           /* the density, for each unit of distance, of a haze in the sky's colour */
    sdf_vec3 glow_color; /* of the field's glow; under a march of your own, only if that sums it */
    bool ground;         /* a floor under the scene, which fades into the sky */
    float ground_height;
    sdf_material ground_material;
    float exposure;        /* multiplies the light */
    bool tone_map;         /* see sdf_tone_map */
    bool srgb;             /* encodes the result for a screen; otherwise it stays linear */
    bool haze;             /* what is far beyond the scene's sphere fades into the sky */
    sdf_panorama panorama; /* if set, the background and mirrors show it in place of `sky` */
} sdf_lighting;

#define SDF_LOOK_NUMBERS 113

/* What a shape file's hooks, such as camera() and light(), last gave a scene. They run again for
 * each picture, with its time, frame number and size, and set each part of the scene that is still
 * as they gave it. So whatever you put there yourself stays. Zero this to stop them. */
typedef struct sdf_hooked {
    uint32_t parts;
    float given[SDF_LOOK_NUMBERS];
} sdf_hooked;

/* How a field behaves, as far as sampling it shows. The library's own.
 *
 * A slope here is a value over the distance from the surface at which the field has it. */
typedef struct sdf_survey {
    bool is_taken;
    uint32_t fingerprint; /* of the field's values then; if they change, it is taken again */
    float radius;         /* the size that it went by */

    float min_slope, max_slope, max_inner_slope; /* near the surface */
    float far_slope;                             /* the usual one, far from it */
    bool holds_far;                              /* max_slope holds at any distance */
    bool grows_evenly;                           /* far away, it has much the same slope */
    bool is_fractal;                             /* its surface is rough at the finest scale */
    bool has_gaps;                               /* near the surface, it is infinite or NaN */
    float rise[SDF_OCCLUSION_TAPS];              /* the values at those heights, in the open */
    float thickness;                             /* of the thin parts; 0 if there is no inside */
    float grain;       /* the thickness that dust needs in order to show; or 0 */
    float normal_step; /* the shortest that rounding leaves clean */
    bool jumps;        /* at its surface */
    bool glows;

    bool has_end; /* not always sought, if the march has no need of it */
    sdf_bounds solid;
} sdf_survey;

/* What the library has chosen for a scene. Each choice stands while the scene still has it. */
typedef struct sdf_automatic {
    sdf_march march;
    sdf_normals normals;
    sdf_camera camera; /* if that was placed to show the whole solid; or else zeros */
    float ground_height;
    sdf_survey survey;
} sdf_automatic;

/* A 2D figure is the field in the plane through the camera's eye, drawn flat in its material's
 * colour. */
typedef struct sdf_figure {
    bool is_figure;
    bool contours; /* lines of equal value, inside and out */
} sdf_figure;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it may grow only at its end */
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
    int samples;      /* rays for each pixel; for 8-bit pixels, each is clamped by itself */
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
    sdf_automatic automatic;
    sdf_figure figure;

    /* Gives linear light, for compositing. What a pixel shader or a surface stage returns is taken
     * to be sRGB, and each sample is decoded. The default lighting is neither tone mapped nor
     * encoded. It needs float pixels, and the colour pass. */
    bool linear;
} sdf_scene;

/* A lit scene, framed around the field as it stands at time 0. A solid stands on a floor. A room is
 * seen from inside, and a field with no end from among its features. */
SDF_API sdf_scene sdf_default_scene(const sdf_field *field);

/* The same, at the time `from`, with one framing for all that the field does until `to`. */
SDF_API sdf_scene sdf_scene_during(const sdf_field *field, float from, float to);

/* A lit scene on a floor, framed around `bounds`. This does not sample the field. Each picture or
 * query then does, a few thousand times, unless sdf_prepare_scene has. */
SDF_API sdf_scene sdf_scene_within(const sdf_field *field, sdf_bounds bounds);

/* A 2D figure: the field in the plane z = 0, framed as it stands at that time. */
SDF_API sdf_scene sdf_figure_scene(const sdf_field *field, float time);

/* The sky that lights surfaces much as that panorama would. */
SDF_API sdf_sky sdf_panorama_sky(const sdf_panorama *panorama);

/* Measures the box around the field's solid parts, by sampling it on the calling thread. An
 * estimate, not a fact. Returns false if there are none, or if they have no end. */
SDF_API bool sdf_measure(const sdf_field *field, float time, sdf_bounds *bounds);

/* sdf_look_around the scene's sphere. */
SDF_API sdf_camera sdf_orbit(const sdf_scene *scene, float yaw, float pitch, float field_of_view);

SDF_END_C

#endif
