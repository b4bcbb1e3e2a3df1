#include "trace/stepper.h"

SDF_INLINE void wake_ray(const sdf_step_batch *b, int i) {
    b->live[i] = 1.0f;
    sdf__place_sample(b, i);
}
SDF_LANE_KERNELS(wake_rays, sdf_step_batch, wake_ray)

static void pack_rays(const sdf_wave *wave, const sdf_step_rule *rule, const sdf_selection *live,
                      const sdf_step_batch *from, sdf_step_batch *to) {
    sdf__pack3(wave, live, from->rays.origin, to->rays.origin);
    sdf__pack3(wave, live, from->rays.direction, to->rays.direction);
    sdf__pack(wave, live, from->rays.limit, to->rays.limit);
    for (int i = 0; i < rule->states; i++) sdf__pack(wave, live, from->state[i], to->state[i]);
    to->count = sdf__padded(live->count);
    sdf__run(wave, &wake_rays, to);
}

/* Packing costs about as much as a step of a cheap field, so it waits for a quarter to have ended.
 */
static bool is_worth_packing(const sdf_step_batch *packed, int live) {
    return 4 * sdf__padded(live) <= 3 * packed->count;
}

void sdf__step_rays(sdf_wave wave, const sdf_step_rule *rule, int count,
                    const sdf_step_batch *rays) {
    sdf_selection in_batch, live; /* of all the rays, and of those in the batch */
    sdf__select_lanes(&wave, count, rays->live, &in_batch);
    if (!in_batch.count) return;

    sdf_step_batch b = *rays;
    b.rays = sdf__new_rays(&wave);
    for (int i = 0; i < rule->states; i++) b.state[i] = sdf__new_plane(&wave);
    b.live = sdf__new_plane(&wave);
    b.p = sdf__new_planes3(&wave);
    b.value = sdf__new_plane(&wave);
    b.glow = sdf__new_plane(&wave);
    pack_rays(&wave, rule, &in_batch, rays, &b);

    while (!sdf__has_stopped(wave.workspace)) {
        sdf__evaluate(&wave, b.count, b.p, b.value, b.glow);
        sdf__run(&wave, rule->step, &b);
        sdf__select_lanes(&wave, in_batch.count, b.live, &live);
        if (!is_worth_packing(&b, live.count)) continue;

        for (int i = 1; i <= rule->results; i++)
            sdf__unpack(&wave, &in_batch, b.state[i], rays->state[i]);
        if (!live.count) return;
        sdf__unpack(&wave, &in_batch, b.live, rays->live);
        sdf__select_lanes(&wave, count, rays->live, &in_batch);
        pack_rays(&wave, rule, &live, &b, &b);
    }
}
