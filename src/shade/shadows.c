#include "shade/shadows.h"

#include "trace/automatic.h"
#include "trace/cull.h"
#include "trace/stepper.h"

/* A cone's march, as the stepper's states. Its spread never changes. */

enum { NEXT, FIRST, LAST, TOUCHES, FREE, SAFE, SPREAD, CONE_STATES };
enum { LIFT };

SDF_INLINE sdf_cone_march load_cone(float *const *state, int i) {
    return (sdf_cone_march){{state[NEXT][i], state[FREE][i], state[SAFE][i]},
                            state[FIRST][i],
                            state[LAST][i],
                            state[TOUCHES][i]};
}

SDF_INLINE void step_cone(const sdf_step_batch *b, int i) {
    sdf_cone_march now = sdf_cone_step(b->stepping, load_cone(b->state, i), b->value[i],
                                       b->state[SPREAD][i], b->constants[LIFT]);
    sdf__set_state(b, i, NEXT, now.axis.t);
    sdf__set_state(b, i, FIRST, now.first);
    sdf__set_state(b, i, LAST, now.last);
    sdf__set_state(b, i, TOUCHES, now.touches);
    b->state[FREE][i] = now.axis.free;
    b->state[SAFE][i] = now.axis.safe;
    sdf__end_step(b, i, sdf_cone_goes_on(now, b->rays.limit[i]));
}
SDF_LANE_KERNELS(step_cones, sdf_step_batch, step_cone)

static const sdf_step_rule CONE = {&step_cones, CONE_STATES, .results = TOUCHES};

/* Sorting points into the lit, the dark and the doubtful */

typedef struct cone_batch {
    int count;
    float softness, room, scene_radius;
    sdf_ray_array axes;
    float *start, *end;        /* of each cone; later, of its span in doubt */
    float *in_doubt, *gave_up; /* 1 or 0, and never both 1 */
    float *strength;
    sdf_step_batch cones;
} cone_batch;

SDF_INLINE void begin_cone(const cone_batch *b, int i, bool clips) {
    float *const *state = b->cones.state;
    sdf_ray axis = sdf_load_ray(b->axes, i);
    float spread = sdf_cone_spread(b->softness, b->room, axis.limit);
    sdf_vec2 span = sdf_v2(0.0f, axis.limit);
    if (clips) span = sdf_cone_in_box(b->cones.stepping, axis, spread);
    sdf_cone_march cone = sdf_begin_cone(span.x, b->cones.constants[LIFT], b->scene_radius);
    state[NEXT][i] = cone.axis.t;
    state[FREE][i] = cone.axis.free;
    state[SAFE][i] = cone.axis.safe;
    state[FIRST][i] = cone.first;
    state[LAST][i] = cone.last;
    state[TOUCHES][i] = cone.touches;
    state[SPREAD][i] = spread;
    b->cones.rays.limit[i] = b->end[i] = span.y;
}
SDF_INLINE void begin_whole_cone(const cone_batch *b, int i) { begin_cone(b, i, false); }
SDF_INLINE void begin_clipped_cone(const cone_batch *b, int i) { begin_cone(b, i, true); }
SDF_LANE_KERNELS(begin_whole_cones, cone_batch, begin_whole_cone)
SDF_LANE_KERNELS(begin_clipped_cones, cone_batch, begin_clipped_cone)

SDF_INLINE void wake_cone(const cone_batch *b, int i) {
    bool goes_on = sdf_cone_goes_on(load_cone(b->cones.state, i), b->cones.rays.limit[i]);
    b->cones.live[i] = sdf_select(goes_on, 1.0f, 0.0f);
}
SDF_LANE_KERNELS(wake_cones, cone_batch, wake_cone)

SDF_INLINE void end_cone(const cone_batch *b, int i) {
    sdf_cone_march cone = load_cone(b->cones.state, i);
    sdf_vec2 span = sdf_span_in_doubt(cone, b->end[i]);
    bool is_dark = sdf_cone_is_filled(cone);
    b->start[i] = span.x;
    b->end[i] = span.y;
    bool needs_rays = !is_dark & (span.x <= span.y);
    b->in_doubt[i] = sdf_select(needs_rays & !sdf_cone_gave_up(cone), 1.0f, 0.0f);
    b->gave_up[i] = sdf_select(needs_rays & sdf_cone_gave_up(cone), 1.0f, 0.0f);
    b->strength[i] = sdf_select(is_dark, 0.0f, b->strength[i]);
}
SDF_LANE_KERNELS(end_cones, cone_batch, end_cone)

/* Beyond where the facts rule out a touch, a cone's march would change nothing. */
static void cull_cones(sdf_wave wave, const cone_batch *b, int count) {
    const sdf_stepping *s = &b->cones.stepping;
    float spread = sdf_max(0.5f * b->softness, SDF_CONE_MIN_SPREAD);
    float to_value = SDF_CONE_MARGIN / s->per_value * (1 + ROUNDINGS);
    sdf__cull_rays(&wave, wave.facts,
                   (sdf_sought){s->tolerance * to_value, .growth = spread * to_value}, count,
                   b->cones.rays, b->cones.state[SAFE]);
}

static void march_cones(sdf_wave wave, cone_batch *b, int count) {
    b->cones.rays.limit = sdf__new_plane(&wave);
    b->cones.live = sdf__new_plane(&wave);
    for (int i = 0; i < SPREAD; i++) b->cones.state[i] = sdf__new_plane(&wave);
    sdf__run(&wave, wave.stepping->clips ? &begin_clipped_cones : &begin_whole_cones, b);
    cull_cones(wave, b, count);
    sdf__run(&wave, &wake_cones, b);
    sdf__step_rays(wave, &CONE, count, &b->cones);
    sdf__run(&wave, &end_cones, b);
}

/* Rays to the light's disc */

typedef struct doubtful_points {
    int rays; /* for each */
    sdf_vec2_array pixel;
    sdf_ray_array axes; /* with the end of the span for a limit */
    float *start, *spread, *strength;
} doubtful_points;

typedef struct disc_batch {
    int count, points;
    int first; /* of these among the doubtful */
    doubtful_points doubtful;
    float number, rays_in_pixel;
    sdf_ray_array rays;
    float *start;
    float *found, *blocked;
} disc_batch;

SDF_INLINE void aim_ray(const disc_batch *b, int i) {
    const doubtful_points *d = &b->doubtful;
    int point = b->first + i;
    sdf_ray ray = sdf_load_ray(d->axes, point);
    ray.direction = sdf_towards_disc(ray.direction, d->spread[point], sdf_load2(d->pixel, point),
                                     b->number, b->rays_in_pixel);
    ray.limit = sdf_select(i < b->points, ray.limit, NO_RAY);
    sdf_store_ray(b->rays, i, ray);
    b->start[i] = d->start[point];
}
SDF_LANE_KERNELS(aim_rays, disc_batch, aim_ray)

SDF_INLINE void count_blocked(const disc_batch *b, int i) { b->blocked[i] += b->found[i]; }
SDF_LANE_KERNELS(count_all_blocked, disc_batch, count_blocked)

SDF_INLINE void dim_light(const disc_batch *b, int i) {
    b->doubtful.strength[b->first + i] *= 1.0f - b->blocked[i] / (float)b->doubtful.rays;
}
SDF_LANE_KERNELS(dim_lights, disc_batch, dim_light)

/* The first ray of each point, then the second, and so on, all go in one wave. */
static void sample_disc(sdf_wave wave, const doubtful_points *doubtful, int first, int points) {
    int samples = wave.scene->samples, each = doubtful->rays;
    disc_batch b = {sdf__padded(points), points, first, *doubtful,
                    .rays_in_pixel = (float)(samples * each)};
    sdf_ray_array rays = sdf__new_rays(&wave);
    float *start = sdf__new_plane(&wave);
    for (int ray = 0; ray < each; ray++) {
        int lane = ray * b.count;
        b.number = (float)(ray * samples + wave.sample);
        b.rays = sdf__skip_rays(rays, lane);
        b.start = start + lane;
        sdf__run(&wave, &aim_rays, &b);
    }
    sdf_traced traced = {.found = sdf__new_plane(&wave)};
    traced.distance = sdf__new_plane(&wave);
    traced.steps = sdf__new_plane(&wave);
    sdf_stepping stepping = sdf_shadow_stepping(*wave.stepping);
    sdf__march_automatically(wave, &stepping, each * b.count, rays, start, SDF_TRACE_HITS, &traced);
    b.blocked = b.found = traced.found;
    for (int ray = 1; ray < each; ray++) {
        b.found += b.count;
        sdf__run(&wave, &count_all_blocked, &b);
    }
    sdf__run(&wave, &dim_lights, &b);
}

static float *packed(sdf_wave *wave, const sdf_selection *which, const float *from) {
    float *to = sdf__new_plane(wave);
    sdf__pack(wave, which, from, to);
    return to;
}

static void settle_doubts(sdf_wave wave, const cone_batch *b, const sdf_rays *axes,
                          const float *flags, int rays) {
    sdf_selection which;
    sdf__select_lanes(&wave, axes->count, flags, &which);
    if (!which.count) return;
    doubtful_points d = {rays, .axes = sdf__new_rays(&wave)};
    sdf__pack3(&wave, &which, axes->at.origin, d.axes.origin);
    sdf__pack3(&wave, &which, axes->at.direction, d.axes.direction);
    sdf__pack(&wave, &which, b->end, d.axes.limit);
    d.pixel.x = packed(&wave, &which, axes->pixel.x);
    d.pixel.y = packed(&wave, &which, axes->pixel.y);
    d.start = packed(&wave, &which, b->start);
    d.spread = packed(&wave, &which, b->cones.state[SPREAD]);
    d.strength = packed(&wave, &which, b->strength);
    int at_once = SDF_WAVE / rays;
    for (int first = 0; first < which.count; first += at_once)
        sample_disc(wave, &d, first, min_int(at_once, which.count - first));
    sdf__unpack(&wave, &which, d.strength, b->strength);
}

/* How far the light is from the solid, at least. */
static float room_of(sdf_wave wave, const sdf_light *light) {
    if (!light->point) return SDF_INFINITY;
    sdf_vec3_array p = sdf__new_planes3(&wave);
    float *value = sdf__new_plane(&wave);
    sdf__fill3(&wave, 1, p, light->from);
    sdf__evaluate(&wave, 1, p, value, sdf__new_plane(&wave));
    return sdf_free_distance(*wave.stepping, value[0]);
}

void sdf__cast_shadows(sdf_wave wave, const sdf_light *light, float lift, const sdf_rays *rays,
                       float *strength) {
    cone_batch b = {
        .count = sdf__padded(rays->count),
        .softness = light->softness,
        .room = room_of(wave, light),
        .scene_radius = wave.scene->radius,
        .axes = rays->at,
        .strength = strength,
        .cones = {.stepping = *wave.stepping, .constants[LIFT] = lift, .rays = rays->at}};
    b.start = sdf__new_plane(&wave);
    b.end = sdf__new_plane(&wave);
    b.in_doubt = sdf__new_plane(&wave);
    b.gave_up = sdf__new_plane(&wave);
    b.cones.state[SPREAD] = sdf__new_plane(&wave);
    march_cones(wave, &b, rays->count);
    settle_doubts(wave, &b, rays, b.in_doubt, SDF_SHADOW_RAYS);
    settle_doubts(wave, &b, rays, b.gave_up, SDF_LONG_SHADOW_RAYS);
}
