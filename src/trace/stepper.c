#include "trace/stepper.h"

typedef struct stepper {
    const sdf_wave *wave;
    const sdf_step_rule *rule;
    const sdf_step_batch *whole;
    sdf_step_batch packed;
    int count;   /* of the packed rays, without their padding */
    float *lane; /* of each, in the whole */
} stepper;

SDF_INLINE void place_sample(const sdf_step_batch *b, int i) { sdf__end_step(b, i, true); }
SDF_LANE_KERNELS(place_samples, sdf_step_batch, place_sample)

SDF_INLINE void number_lane(const sdf_step_batch *b, int i) { b->value[i] = (float)i; }
SDF_LANE_KERNELS(number_lanes, sdf_step_batch, number_lane)

static void pack_rays(stepper *s, const sdf_selection *live, const sdf_step_batch *from,
                      const float *lanes) {
    const sdf_wave *wave = s->wave;
    sdf_step_batch *to = &s->packed;
    sdf__pack3(wave, live, from->rays.origin, to->rays.origin);
    sdf__pack3(wave, live, from->rays.direction, to->rays.direction);
    sdf__pack(wave, live, from->rays.limit, to->rays.limit);
    for (int i = 0; i < s->rule->states; i++) sdf__pack(wave, live, from->state[i], to->state[i]);
    sdf__pack(wave, live, lanes, s->lane);
    s->count = live->count;
    to->count = sdf__padded(live->count);
    sdf__fill(wave, to->count, to->live, 1.0f);
    sdf__run(wave, &place_samples, to);
}

/* Of the rays that have ended. */
static void hand_back_results(const stepper *s) {
    uint16_t ended[SDF_WAVE] = {0};
    int count = 0;
    for (int i = 0; i < s->count; i++) {
        ended[count] = (uint16_t)i;
        count += s->packed.live[i] == 0;
    }
    for (int k = 0; k < count; k++) {
        int i = ended[k], lane = (int)s->lane[i];
        for (int result = 1; result <= s->rule->results; result++)
            s->whole->state[result][lane] = s->packed.state[result][i];
    }
}

/* Packing costs about as much as a step of a cheap field, so it waits for a quarter to have ended.
 */
static bool is_worth_packing(const stepper *s, int live) {
    return 4 * sdf__padded(live) <= 3 * s->packed.count;
}

void sdf__step_rays(sdf_wave wave, const sdf_step_rule *rule, int count,
                    const sdf_step_batch *rays) {
    sdf_selection live;
    sdf__select_lanes(&wave, count, rays->live, &live);
    if (!live.count) return;

    stepper s = {&wave, rule, rays, .packed = *rays, .lane = sdf__new_plane(&wave)};
    sdf_step_batch *b = &s.packed;
    b->count = sdf__padded(count);
    b->rays = sdf__new_rays(&wave);
    for (int i = 0; i < rule->states; i++) b->state[i] = sdf__new_plane(&wave);
    b->live = sdf__new_plane(&wave);
    b->p = sdf__new_planes3(&wave);
    b->value = sdf__new_plane(&wave);
    b->glow = sdf__new_plane(&wave);
    sdf__run(&wave, &number_lanes, b);
    pack_rays(&s, &live, rays, b->value);

    while (live.count && !sdf__has_stopped(wave.workspace)) {
        sdf__evaluate(&wave, b->count, b->p, b->value, b->glow);
        sdf__run(&wave, rule->step, b);
        sdf__select_lanes(&wave, s.count, b->live, &live);
        if (!is_worth_packing(&s, live.count)) continue;
        hand_back_results(&s);
        if (live.count) pack_rays(&s, &live, b, s.lane);
    }
}
