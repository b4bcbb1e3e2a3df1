#include "trace/scouts.h"

#include "trace/cull.h"

/* A scout leads a square of two lanes by two rows. A batch is one row of such squares. */
enum { FOLLOWERS = 4, SQUARES = SDF_TILE / 2, SQUARE_ROW_LANES = 2 * SDF_TILE };

typedef struct scout_batch {
    int squares;
    float slope;
    sdf_march_job rays, scouts;
} scout_batch;

SDF_INLINE int follower_lane(int row, int column, int follower) {
    return row * SQUARE_ROW_LANES + follower / 2 * SDF_TILE + 2 * column + follower % 2;
}

/* The scout runs midway between two opposite corners, from where the first ray starts until the
 * last one ends. At each step, a ray's value is at least the scout's, less the slope times how far
 * apart they are. From there the ray's own leap holds. */
SDF_INLINE void place_scout(const scout_batch *b, int row, int column) {
    const sdf_march_job *rays = &b->rays, *scouts = &b->scouts;
    sdf_ray first = sdf_load_ray(rays->rays, follower_lane(row, column, 0)),
            last = sdf_load_ray(rays->rays, follower_lane(row, column, FOLLOWERS - 1));
    sdf_ray scout = {sdf_mix3(first.origin, last.origin, 0.5f),
                     sdf_mix3(first.direction, last.direction, 0.5f), NO_RAY};
    float steps = SDF_MAX_STEPS, safe_gap = -SDF_INFINITY, leap = SDF_INFINITY;
    SDF_UNROLL
    for (int follower = 0; follower < FOLLOWERS; follower++) {
        int lane = follower_lane(row, column, follower);
        sdf_ray ray = sdf_load_ray(rays->rays, lane);
        bool takes_part = ray.limit != NO_RAY;
        float furthest = sdf_greater(sdf_abs(ray.limit), sdf_abs(rays->march.start));
        float apart = sdf_distance3(ray.origin, scout.origin) +
                      sdf_distance3(ray.direction, scout.direction) * furthest;
        float needed = rays->safe_gap[lane] + b->slope * apart * (1.0f + 4.0f * ROUNDINGS);
        needed = sdf_lesser(needed, SDF_INFINITY); /* for a NaN */
        safe_gap = sdf_select(takes_part, sdf_greater(needed, safe_gap), safe_gap);
        steps = sdf_select(takes_part, sdf_lesser(rays->steps[lane], steps), steps);
        leap = sdf_lesser(rays->leap[lane], leap);
        scout.limit = sdf_greater(ray.limit, scout.limit);
    }
    int i = row * SQUARES + column;
    sdf_store_ray(scouts->rays, i, scout);
    scouts->steps[i] = steps;
    scouts->t[i] = rays->march.start + steps * rays->march.stride;
    scouts->gap[i] = SDF_INFINITY;
    scouts->safe_gap[i] = safe_gap;
    scouts->leap[i] = leap;
}

SDF_INLINE void follow_scout(const scout_batch *b, int row, int column) {
    const sdf_march_job *rays = &b->rays, *scouts = &b->scouts;
    int i = row * SQUARES + column;
    bool has_stopped = !(scouts->safe_gap[i] < scouts->gap[i]);
    SDF_UNROLL
    for (int follower = 0; follower < FOLLOWERS; follower++) {
        int lane = follower_lane(row, column, follower);
        float steps = sdf_greater(scouts->steps[i], rays->steps[lane]);
        rays->steps[lane] = steps;
        rays->t[lane] = rays->march.start + steps * rays->march.stride;
        rays->rays.limit[lane] = sdf_select(has_stopped, rays->rays.limit[lane], NO_RAY);
    }
}

#define SQUARE_KERNELS(name, square)                                                               \
    SDF_INLINE void name##_loop(const void *batch, const void *data) {                             \
        const scout_batch b = *(const scout_batch *)batch;                                         \
        (void)data;                                                                                \
        for (int row = 0; row < b.squares / SQUARES; row++) {                                      \
            SDF_SIMD_BY(16)                                                                        \
            for (int column = 0; column < SQUARES; column++) square(&b, row, column);              \
        }                                                                                          \
    }                                                                                              \
    SDF_STAMP(name, name##_loop)                                                                   \
    static const sdf_kernels name = SDF_KERNELS(name);

SQUARE_KERNELS(place_scouts, place_scout)
SQUARE_KERNELS(follow_scouts, follow_scout)

/* A last row with none below it has no scouts. */
void sdf__send_scouts(sdf_wave wave, const sdf_march_job *job) {
    scout_batch b = {job->count / SQUARE_ROW_LANES * SQUARES, wave.facts->slope, *job, *job};
    b.scouts.count = b.squares;
    b.scouts.stops_at_safe_gap = true;
    b.scouts.rays = sdf__new_rays(&wave);
    b.scouts.t = sdf__new_plane(&wave);
    b.scouts.steps = sdf__new_plane(&wave);
    b.scouts.gap = sdf__new_plane(&wave);
    b.scouts.safe_gap = sdf__new_plane(&wave);
    b.scouts.leap = sdf__new_plane(&wave);
    sdf__run(&wave, &place_scouts, &b);
    if (sdf__facts_along(wave, b.squares, b.scouts.rays).slope == 0) return;
    sdf__run_march(wave, &b.scouts);
    sdf__run(&wave, &follow_scouts, &b);
}
