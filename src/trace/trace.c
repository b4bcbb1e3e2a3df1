/* Sets rays up for the march loop, with what the field's facts prove about each, and then applies
 * the hit rule. */
#include "trace/trace.h"

#include "trace/cull.h"
#include "trace/lockstep.h"
#include "trace/scouts.h"

/* The hit rules, as numbers for one formula. A comparison with NaN or -infinity never holds. */
typedef struct hit_numbers {
    float stops_below;   /* a ray ends at a sample below this */
    float lands_below;   /* and then takes one more step if it is below this */
    float spent_gap;     /* the greatest gap that is a hit once the steps are spent */
    uint32_t ulps_short; /* of the limit, that a hit must be */
} hit_numbers;

static hit_numbers rule_of(const sdf_march *march) {
    float near = march->hit_distance, lands_below = march->land ? near : -SDF_INFINITY;
    if (march->rule == SDF_HIT_FIRST) return (hit_numbers){near, lands_below, .spent_gap = SDF_NAN};
    if (march->rule == SDF_HIT_IN_RANGE)
        return (hit_numbers){near, lands_below, .spent_gap = SDF_INFINITY, .ulps_short = 1};
    return (hit_numbers){-SDF_INFINITY, -SDF_INFINITY, .spent_gap = near};
}

typedef struct ray_batch {
    int count, rays;
    hit_numbers rule;
    sdf_march march;
    sdf_facts facts;
    sdf_sought sought;
    sdf_ray_array given;
    float *limit, *gap, *safe_gap, *leap;
    sdf_traced out; /* the march's state until it is finished */
} ray_batch;

SDF_INLINE float limit_of(const ray_batch *b, int i) {
    return sdf_min(b->given.limit[i], sdf_min(b->march.max_distance, FLT_MAX));
}

SDF_INLINE void start_ray(const ray_batch *b, int i) {
    float limit = limit_of(b, i);
    b->limit[i] = sdf_select((i < b->rays) & (b->march.start <= limit), limit, NO_RAY);
    b->out.distance[i] = b->march.start;
    b->out.steps[i] = 0.0f;
    b->gap[i] = SDF_INFINITY;
}
SDF_LANE_KERNELS(start_rays, ray_batch, start_ray)

/* With fixed steps, a ray can also begin at the last sample before its span. */
SDF_INLINE void enter_ray(const ray_batch *b, int i) {
    sdf_vec2 span =
        sdf__span_of_hits(&b->facts, b->sought, sdf_load3(b->given.origin, i),
                          sdf_load3(b->given.direction, i), sdf_v2(b->march.start, b->limit[i]));
    float before = (span.x * (1.0f - ROUNDINGS) - b->march.start) / b->march.stride - 1.0f;
    float steps = sdf_floor(sdf_clamp(before, 0.0f, (float)(b->march.max_steps - 1)));
    b->limit[i] = sdf_select(span.x <= span.y, span.y, NO_RAY);
    b->out.steps[i] = steps;
    b->out.distance[i] = b->march.start + steps * b->march.stride;
}
SDF_LANE_KERNELS(enter_rays, ray_batch, enter_ray)

/* The field falls by at most slope * |direction| * stride from one sample to the next, give or take
 * the rounding of their positions. */
SDF_INLINE void measure_leap(const ray_batch *b, int i) {
    float speed = sdf_length3(sdf_load3(b->given.direction, i));
    float furthest = b->march.start + (float)b->march.max_steps * b->march.stride;
    float size = size_of(sdf_load3(b->given.origin, i)) + furthest * speed;
    b->safe_gap[i] =
        b->march.hit_distance + b->facts.slack + size * (b->facts.slope * 4.0f * ROUNDINGS);
    b->leap[i] = (1.0f - 8.0f * ROUNDINGS) / (speed * (b->facts.slope * b->march.stride));
}
SDF_LANE_KERNELS(measure_leaps, ray_batch, measure_leap)

/* With fixed steps, where a miss would have ended depends only on its limit: at the first sample
 * beyond that, which halving finds. */
SDF_INLINE void end_miss(const ray_batch *b, int i) {
    float limit = limit_of(b, i), within = -1.0f, max_steps = (float)b->march.max_steps;
    float t = b->out.distance[i], steps = b->out.steps[i], gap = b->gap[i];
    SDF_UNROLL
    for (int bit = __builtin_ctz(SDF_MAX_STEPS); bit >= 0; bit--) {
        float further = within + (float)(1 << bit);
        within = sdf_select(b->march.start + further * b->march.stride <= limit, further, within);
    }
    float beyond = within + 1.0f, last = sdf_select(beyond < max_steps, beyond, max_steps - 1.0f);
    bool hits = gap < b->rule.stops_below;
    b->out.steps[i] = sdf_select(hits, steps, beyond);
    b->out.distance[i] = sdf_select(hits, t, b->march.start + last * b->march.stride);
}
SDF_LANE_KERNELS(end_misses, ray_batch, end_miss)

/* The march loop leaves a ray at its last sample. It takes one more step if it ran out of them, or
 * if it lands. */
SDF_INLINE void finish_ray(const ray_batch *b, int i, sdf_advance how) {
    sdf_vec3 origin = sdf_load3(b->given.origin, i), direction = sdf_load3(b->given.direction, i);
    float t = b->out.distance[i], gap = b->gap[i], max_steps = (float)b->march.max_steps;
    float limit = sdf_bits_float(sdf_float_bits(b->limit[i]) - b->rule.ulps_short);
    bool spent = b->out.steps[i] >= max_steps,
         moves = spent | ((gap < b->rule.lands_below) & (t <= limit));

    float end = sdf_select(moves, t + gap, t);
    if (how == SDF_ADVANCE_FIXED)
        end = sdf_select(spent, b->march.start + max_steps * b->march.stride, end);
    sdf_vec3 sampled = sdf_along(origin, direction, t),
             position = sdf_along(origin, direction, end);
    if (how == SDF_ADVANCE_POSITION) {
        sampled = sdf_load3(b->out.sampled, i);
        position = sdf_select3(moves, sdf_along(sampled, direction, gap), sampled);
    }
    bool stopped_on_it = (gap < b->rule.stops_below) & (t <= limit);
    bool ended_on_it = spent & (gap <= b->rule.spent_gap) & (end <= limit);

    b->out.found[i] = sdf_select(stopped_on_it | ended_on_it, 1.0f, 0.0f);
    b->out.distance[i] = end;
    b->out.steps[i] = sdf_select(spent, max_steps, b->out.steps[i]);
    sdf_store3(b->out.sampled, i, sampled);
    sdf_store3(b->out.position, i, position);
}

SDF_INLINE void finish_length(const ray_batch *b, int i) { finish_ray(b, i, SDF_ADVANCE_LENGTH); }
SDF_INLINE void finish_position(const ray_batch *b, int i) {
    finish_ray(b, i, SDF_ADVANCE_POSITION);
}
SDF_INLINE void finish_fixed(const ray_batch *b, int i) { finish_ray(b, i, SDF_ADVANCE_FIXED); }
SDF_LANE_KERNELS(finish_lengths, ray_batch, finish_length)
SDF_LANE_KERNELS(finish_positions, ray_batch, finish_position)
SDF_LANE_KERNELS(finish_fixeds, ray_batch, finish_fixed)

static const sdf_kernels *const FINISH[] = {
    [SDF_ADVANCE_LENGTH] = &finish_lengths,
    [SDF_ADVANCE_POSITION] = &finish_positions,
    [SDF_ADVANCE_FIXED] = &finish_fixeds,
};

static void march_rays(sdf_wave wave, ray_batch *b, sdf_interest interest) {
    const sdf_field *field = &wave.scene->field;
    bool glows = b->march.sum_glow && field->has_glow;
    bool only_hits = interest == SDF_TRACE_HITS && !wave.reference;
    bool skips = !wave.reference && b->march.rule == SDF_HIT_FIRST &&
                 b->march.advance == SDF_ADVANCE_FIXED && !glows;
    bool proves_misses = skips || (only_hits && b->march.rule == SDF_HIT_FIRST);
    bool lockstep = only_hits && b->march.rule == SDF_HIT_LAST &&
                    b->march.advance == SDF_ADVANCE_LENGTH && !glows &&
                    b->march.max_steps <= SDF_LOCKSTEP_STEPS;

    b->limit = sdf__new_plane(&wave);
    b->gap = sdf__new_plane(&wave);
    sdf__run(&wave, &start_rays, b);
    sdf_ray_array rays = {b->given.origin, b->given.direction, b->limit};
    if (proves_misses) b->facts = sdf__facts_along(wave, b->rays, rays);
    if (skips && b->facts.bounded) sdf__run(&wave, &enter_rays, b);
    if (!skips) sdf__cull_rays(&wave, &b->facts, b->sought, b->rays, rays, b->out.distance);
    if (skips && b->facts.slope > 0) {
        b->safe_gap = sdf__new_plane(&wave);
        b->leap = sdf__new_plane(&wave);
        sdf__run(&wave, &measure_leaps, b);
    }

    sdf_march_job job = {
        .count = b->count,
        .march = b->march,
        .stop_early = only_hits || skips,
        .fixpoint_exit = !wave.reference && !glows,
        .rays = rays,
        .t = b->out.distance,
        .steps = b->out.steps,
        .gap = b->gap,
        .position = b->out.sampled,
        .glow = glows ? b->out.glow : NULL,
        .safe_gap = b->safe_gap,
        .leap = b->leap,
    };
    job.march.hit_distance = b->rule.stops_below;
    if (b->leap) sdf__send_scouts(wave, &job);
    if (lockstep)
        sdf__march_in_lockstep(wave, &job);
    else
        sdf__run_march(wave, &job);
    if (skips && !only_hits) sdf__run(&wave, &end_misses, b);
    sdf__run(&wave, FINISH[b->march.advance], b);
}

sdf_traced sdf__trace(sdf_wave *wave, int count, sdf_ray_array rays, sdf_interest interest) {
    const sdf_march *march = &wave->scene->march;
    bool adds_positions = march->advance == SDF_ADVANCE_POSITION;
    ray_batch b = {
        .count = sdf__padded(count),
        .rays = count,
        .rule = rule_of(march),
        .march = *march,
        .sought = {march->hit_distance, .additions = adds_positions ? march->max_steps : 0},
        .given = rays};
    b.out.found = sdf__new_plane(wave);
    b.out.distance = sdf__new_plane(wave);
    b.out.steps = sdf__new_plane(wave);
    b.out.position = sdf__new_planes3(wave);
    b.out.sampled = sdf__new_planes3(wave);
    b.out.glow = sdf__new_plane(wave);
    sdf__fill(wave, count, b.out.glow, 0.0f);
    march_rays(*wave, &b, interest);
    return b.out;
}
