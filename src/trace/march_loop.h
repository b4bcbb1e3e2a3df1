/* The wavefront: part of lanes_loops.h.
 *
 * A ray's state stays in its own lane. Each round packs the next sample of every live ray into one
 * batch, so the field runs on full vectors, and spreads the results back. New rays join whenever
 * the batch runs low, which keeps it within the first-level cache and long enough to hide latency.
 */

/* A vector of rays that still has some alive. */
typedef struct open_vector {
    uint16_t first, live;
} open_vector;

typedef struct points {
    floats x, y, z;
} points;

PRIMITIVE points load_points(sdf_vec3_array from, int i) {
    return (points){load(from.x + i), load(from.y + i), load(from.z + i)};
}

PRIMITIVE points along(sdf_vec3_array from, sdf_vec3_array direction, int i, floats t) {
    points p = load_points(from, i), d = load_points(direction, i);
    return (points){p.x + d.x * t, p.y + d.y * t, p.z + d.z * t};
}

/* Adds the live lanes to a batch of `count` points, and returns its new length. */
PRIMITIVE int enqueue(sdf_vec3_array batch, int count, unsigned live, points p) {
    store(batch.x + count, compress(live, p.x));
    store(batch.y + count, compress(live, p.y));
    store(batch.z + count, compress(live, p.z));
    return count + count_of(live);
}

/* How many fixed steps a ray may take at once. */
PRIMITIVE floats leap_from(const sdf_march_job *job, int i, floats gap) {
    floats proven = (gap - load(job->safe_gap + i)) * load(job->leap + i),
           limit = splat(SDF_MAX_STEPS);
    proven = choose(below(splat(0), proven), proven, splat(0));
    return truncated(choose(below(proven, limit), proven, limit)) + 1.0f;
}

/* Takes in the samples that start at `read` in the batch. Returns the rays that go on, and their
 * next samples in `next`. */
PRIMITIVE unsigned advance(const sdf_march_job *job, sdf_advance how, bool has_glow,
                           open_vector rays, int read, points *next) {
    const sdf_march *march = &job->march;
    int i = rays.first;
    mask live = mask_of(rays.live);
    floats gap = expand(rays.live, load(job->batch.distance + read));
    floats t = load(job->t + i), steps = load(job->steps + i), limit = load(job->rays.limit + i);

    store_where(live, job->gap + i, gap);
    if (has_glow && job->glow)
        store_where(live, job->glow + i,
                    load(job->glow + i) + expand(rays.live, load(job->batch.glow + read)));

    floats stride = how == SDF_ADVANCE_FIXED && job->leap ? leap_from(job, i, gap) : splat(1);
    floats next_steps = steps + stride, max_steps = splat((float)march->max_steps);
    floats next_t = how == SDF_ADVANCE_FIXED ? march->start + next_steps * march->stride : t + gap;
    *next = how == SDF_ADVANCE_POSITION ? along(job->position, job->rays.direction, i, gap)
                                        : along(job->rays.origin, job->rays.direction, i, next_t);

    if (how != SDF_ADVANCE_FIXED && job->fixpoint_exit) {
        mask moved = differ(next_t, t);
        if (how == SDF_ADVANCE_POSITION) {
            points p = load_points(job->position, i);
            moved |= differ(next->x, p.x) | differ(next->y, p.y) | differ(next->z, p.z);
        }
        next_steps = choose(moved, next_steps, max_steps);
    }

    mask stepping = live & ~below(gap, splat(march->hit_distance)) &
                    at_most(job->stop_early ? next_t : t, limit);
    mask going = stepping & below(next_steps, max_steps);
    store(job->steps + i, choose(stepping, next_steps, steps));
    store(job->t + i, choose(going, next_t, t));
    if (how == SDF_ADVANCE_POSITION) {
        store_where(going, job->position.x + i, next->x);
        store_where(going, job->position.y + i, next->y);
        store_where(going, job->position.z + i, next->z);
    }
    return bits_of(going);
}

/* The same by sdf_free_distance and sdf_trace_step. */
PRIMITIVE unsigned trace(const sdf_march_job *job, const sdf_stepping *s, open_vector rays,
                         int read, points *next) {
    int i = rays.first;
    mask live = mask_of(rays.live);
    floats value = expand(rays.live, load(job->batch.distance + read));
    floats t = load(job->t + i), was_safe = load(job->safe + i), steps = load(job->steps + i);
    floats free = lesser(value * s->per_value, splat(s->max_step));

    mask goes_back = below(was_safe, t - greater(free, splat(0)));
    floats safe = choose(goes_back, was_safe, t + free);
    floats likely = free * lesser(free / load(job->free + i), splat(1));
    floats next_t = choose(goes_back, was_safe, safe + SDF_RELAXATION * likely);
    value = choose(goes_back, splat(SDF_INFINITY), value);

    mask stepping =
        live & ~below(value, splat(s->hit_value)) & at_most(safe, load(job->rays.limit + i));
    store_where(live, job->gap + i, value);
    store(job->free + i, choose(goes_back, splat(SDF_INFINITY), free));
    store(job->safe + i, choose(stepping, safe, was_safe));
    store(job->steps + i, choose(stepping, steps + 1.0f, steps));
    store(job->t + i, choose(stepping, next_t, t));
    *next = along(job->rays.origin, job->rays.direction, i, next_t);
    return bits_of(stepping & below(steps + 1.0f, splat((float)job->march.max_steps)));
}

/* What a copy of the loop does besides advancing. */
typedef enum variant { BARE, MAY_GLOW, AUTOMATIC } variant;

/* `how` and `kind` are constants in each copy. */
PRIMITIVE void march_as(const sdf_march_job *shared, sdf_advance how, variant kind) {
    const sdf_stepping stepping = kind == AUTOMATIC ? *shared->stepping : (sdf_stepping){0};
    const sdf_march_job job = *shared; /* which no store to a plane can change */
    const sdf_vec3_array batch = job.batch.p;
    open_vector open[SDF_WAVE / WIDTH];
    int opened = 0, waiting = 0, queued = 0;
    for (;;) {
        for (; queued < job.full_batch && waiting < job.count; waiting += WIDTH) {
            floats t = load(job.t + waiting);
            unsigned live = bits_of(at_most(t, load(job.rays.limit + waiting)));
            if (!live) continue;
            points p = along(job.rays.origin, job.rays.direction, waiting, t);
            if (how == SDF_ADVANCE_POSITION) {
                store(job.position.x + waiting, p.x);
                store(job.position.y + waiting, p.y);
                store(job.position.z + waiting, p.z);
            }
            queued = enqueue(batch, queued, live, p);
            open[opened++] = (open_vector){(uint16_t)waiting, (uint16_t)live};
        }
        if (!queued) return;

        pad(batch.x, queued);
        pad(batch.y, queued);
        pad(batch.z, queued);
        sdf__evaluate(job.wave, queued, batch, job.batch.distance, job.batch.glow);

        int kept = 0;
        queued = 0;
        for (int v = 0, read = 0; v < opened; v++) {
            open_vector rays = open[v];
            points next;
            unsigned live = kind == AUTOMATIC
                                ? trace(&job, &stepping, rays, read, &next)
                                : advance(&job, how, kind == MAY_GLOW, rays, read, &next);
            read += count_of(rays.live);
            queued = enqueue(batch, queued, live, next);
            open[kept] = (open_vector){rays.first, (uint16_t)live};
            kept += live != 0;
        }
        opened = kept;
    }
}

TARGET static void march_lanes(const sdf_march_job *job) {
    if (job->stepping)
        march_as(job, SDF_ADVANCE_LENGTH, AUTOMATIC);
    else if (job->march.advance == SDF_ADVANCE_FIXED)
        march_as(job, SDF_ADVANCE_FIXED, MAY_GLOW);
    else if (job->march.advance == SDF_ADVANCE_POSITION)
        march_as(job, SDF_ADVANCE_POSITION, MAY_GLOW);
    else if (job->glow)
        march_as(job, SDF_ADVANCE_LENGTH, MAY_GLOW);
    else
        march_as(job, SDF_ADVANCE_LENGTH, BARE);
}
