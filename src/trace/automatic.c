#include "trace/automatic.h"

#include "trace/cull.h"
#include "trace/lanes.h"
#include "trace/stepper.h"

/* A search, as the stepper's states */

enum { NEXT, OUTSIDE, INSIDE, STEPS, VALUE, SLOPE, SEARCH_STATES };

SDF_INLINE void search_ray(const sdf_step_batch *b, int i) {
    float *const *state = b->state;
    float limit = b->rays.limit[i];
    sdf_search was = {state[NEXT][i],  state[OUTSIDE][i], state[INSIDE][i],
                      state[VALUE][i], state[SLOPE][i],   state[STEPS][i]};
    sdf_search now = sdf_search_step(b->stepping, was, b->value[i], limit);
    sdf__set_state(b, i, NEXT, now.t);
    sdf__set_state(b, i, OUTSIDE, now.outside);
    sdf__set_state(b, i, INSIDE, now.inside);
    sdf__set_state(b, i, STEPS, now.steps);
    state[VALUE][i] = now.value;
    state[SLOPE][i] = now.slope;
    sdf__end_step(b, i, sdf_search_goes_on(b->stepping, now, limit));
}
SDF_LANE_KERNELS(search_rays, sdf_step_batch, search_ray)

static const sdf_step_rule SEARCH = {&search_rays, SEARCH_STATES, .results = STEPS};

/* The march */

typedef struct march_batch {
    int count, rays;
    sdf_ray_array given;
    const float *start;
    float *entry;        /* the first t that is sampled */
    float *traced_limit; /* the search's limit, or less where facts rule out a hit */
    float *value;        /* at the last sample of sphere tracing */
    float *safe;
    sdf_traced out;
    sdf_step_batch search;
} march_batch;

SDF_INLINE void begin_ray(const march_batch *b, int i, sdf_vec2 span) {
    float limit = sdf_select((i < b->rays) & (span.x <= span.y), span.y, NO_RAY);
    b->search.rays.limit[i] = b->traced_limit[i] = limit;
    b->entry[i] = b->safe[i] = b->out.distance[i] = span.x;
    b->out.steps[i] = 0.0f;
    b->value[i] = SDF_INFINITY;
}

SDF_INLINE void begin_whole_ray(const march_batch *b, int i) {
    begin_ray(b, i, sdf_v2(b->start[i], b->given.limit[i]));
}
SDF_INLINE void begin_clipped_ray(const march_batch *b, int i) {
    begin_ray(b, i,
              sdf_span_in_box(b->search.stepping, sdf_load_ray(b->given, i), b->start[i], 0.0f));
}
SDF_LANE_KERNELS(begin_whole_rays, march_batch, begin_whole_ray)
SDF_LANE_KERNELS(begin_clipped_rays, march_batch, begin_clipped_ray)

static void trace_spheres(sdf_wave wave, const march_batch *b, sdf_interest interest) {
    const sdf_stepping *stepping = &b->search.stepping;
    sdf_ray_array rays = {b->given.origin, b->given.direction, b->traced_limit};
    if (interest == SDF_TRACE_HITS)
        sdf__cull_rays(&wave, wave.facts, (sdf_sought){.value = stepping->hit_value}, b->rays, rays,
                       b->entry);
    sdf_march_job job = {.count = b->count,
                         .march.max_steps = stepping->traced_steps,
                         .rays = rays,
                         .t = b->out.distance,
                         .steps = b->out.steps,
                         .gap = b->value,
                         .stepping = stepping,
                         .free = sdf__new_plane(&wave),
                         .safe = b->safe};
    sdf__fill(&wave, b->count, job.free, SDF_INFINITY);
    sdf__run_march(wave, &job);
}

/* Sphere tracing leaves a ray at its last sample. One that ran out of steps is searched from where
 * it is known to be safe, and one that overshot from its beginning. */
SDF_INLINE void settle_ray(const march_batch *b, int i) {
    sdf_stepping s = b->search.stepping;
    float value = b->value[i], steps = b->out.steps[i];
    bool overshot = sdf_overshot(s, value) & (steps > 0.0f);
    bool is_spent = (steps >= (float)s.traced_steps) & (b->traced_limit[i] != NO_RAY);
    b->out.found[i] = sdf_select((value < s.hit_value) & !overshot, 1.0f, 0.0f);
    b->out.distance[i] =
        sdf_select(overshot, b->entry[i], sdf_select(is_spent, b->safe[i], b->out.distance[i]));
    b->search.live[i] = sdf_select(overshot | is_spent, 1.0f, 0.0f);
}
SDF_LANE_KERNELS(settle_rays, march_batch, settle_ray)

SDF_INLINE void begin_search(const march_batch *b, int i) {
    float *const *state = b->search.state;
    sdf_search search = sdf_begin_search(b->out.distance[i]);
    state[NEXT][i] = search.t;
    state[OUTSIDE][i] = search.outside;
    state[INSIDE][i] = search.inside;
    state[STEPS][i] = search.steps;
    state[VALUE][i] = search.value;
    state[SLOPE][i] = search.slope;
}
SDF_LANE_KERNELS(begin_searches, march_batch, begin_search)

SDF_INLINE void end_search(const march_batch *b, int i) {
    float *const *state = b->search.state;
    b->out.found[i] = sdf_select(state[INSIDE][i] < SDF_INFINITY, 1.0f, b->out.found[i]);
    b->out.distance[i] = state[OUTSIDE][i];
    b->out.steps[i] += state[STEPS][i];
}
SDF_LANE_KERNELS(end_searches, march_batch, end_search)

static void search_the_rest(sdf_wave wave, march_batch *b) {
    sdf_selection unsettled;
    sdf__select_lanes(&wave, b->rays, b->search.live, &unsettled);
    if (!unsettled.count) return;
    for (int i = 0; i < SEARCH_STATES; i++) b->search.state[i] = sdf__new_plane(&wave);
    sdf__run(&wave, &begin_searches, b);
    sdf__step_rays(wave, &SEARCH, b->rays, &b->search);
    sdf__run(&wave, &end_searches, b);
}

void sdf__march_automatically(sdf_wave wave, const sdf_stepping *stepping, int count,
                              sdf_ray_array rays, const float *start, sdf_interest interest,
                              const sdf_traced *out) {
    march_batch b = {sdf__padded(count),
                     count,
                     rays,
                     start,
                     .out = *out,
                     .search = {.stepping = *stepping, .rays = rays}};
    b.entry = sdf__new_plane(&wave);
    b.traced_limit = sdf__new_plane(&wave);
    b.value = sdf__new_plane(&wave);
    b.safe = sdf__new_plane(&wave);
    b.search.rays.limit = sdf__new_plane(&wave);
    b.search.live = sdf__new_plane(&wave);
    sdf__run(&wave, stepping->clips ? &begin_clipped_rays : &begin_whole_rays, &b);
    if (stepping->traced_steps) trace_spheres(wave, &b, interest);
    sdf__run(&wave, &settle_rays, &b);
    search_the_rest(wave, &b);
}

/* The scene's rays */

typedef struct scene_batch {
    int count;
    sdf_vec3 center;
    sdf_march march;
    sdf_ray_array given;
    const float *clear;
    float *start, *limit;
    sdf_traced out;
} scene_batch;

SDF_INLINE void span_ray(const scene_batch *b, int i) {
    b->start[i] = sdf_greater(b->clear[i], b->march.start);
    b->limit[i] = sdf_scene_limit(sdf_load_ray(b->given, i), b->center, b->march.max_distance);
}
SDF_LANE_KERNELS(span_rays, scene_batch, span_ray)

SDF_INLINE void place_end(const scene_batch *b, int i) {
    sdf_ray ray = sdf_load_ray(b->given, i);
    sdf_store3(b->out.position, i, sdf_along(ray.origin, ray.direction, b->out.distance[i]));
    b->out.glow[i] = 0.0f;
}
SDF_LANE_KERNELS(place_ends, scene_batch, place_end)

sdf_traced sdf__trace_automatically(sdf_wave *wave, const sdf_rays *given, sdf_interest interest) {
    int count = given->count;
    sdf_ray_array rays = given->at;
    scene_batch b = {sdf__padded(count), wave->scene->center, wave->scene->march, .given = rays};
    b.out.found = sdf__new_plane(wave);
    b.out.distance = sdf__new_plane(wave);
    b.out.steps = sdf__new_plane(wave);
    b.out.glow = sdf__new_plane(wave);
    b.out.position = b.out.sampled = sdf__new_planes3(wave);

    sdf_wave inner = *wave;
    b.start = sdf__new_plane(&inner);
    b.clear = given->start ? given->start : b.start;
    if (!given->start) sdf__fill(wave, count, b.start, 0.0f);
    b.limit = rays.limit = sdf__new_plane(&inner);
    sdf__run(&inner, &span_rays, &b);
    sdf__march_automatically(inner, wave->stepping, count, rays, b.start, interest, &b.out);
    sdf__run(&inner, &place_ends, &b);
    return b.out;
}
