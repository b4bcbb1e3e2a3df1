/* The wavefront: part of lanes_loops.h.
 *
 * A ray's state stays in its own lane. Each round packs the next sample of every live ray into one
 * batch, so the field runs on full vectors, and spreads the results back. New rays join whenever
 * the batch runs low, which keeps it within the first-level cache and long enough to hide latency.
 *
 * Taking in the results and packing the next samples are two passes. Each is then a short chain of
 * dependent instructions, so the processor overlaps several vectors. */

PRIMITIVE points along(sdf_vec3_array from, sdf_vec3_array direction, int i, floats t) {
    points p = load_points(from, i), d = load_points(direction, i);
    return (points){p.x + d.x * t, p.y + d.y * t, p.z + d.z * t};
}

/* How many fixed steps a ray may take at once. */
PRIMITIVE floats leap_from(const sdf_march_job *job, int i, floats gap) {
    floats proven = (gap - load(job->safe_gap + i)) * load(job->leap + i),
           limit = splat(SDF_MAX_STEPS);
    proven = choose(below(splat(0), proven), proven, splat(0));
    return truncated(choose(below(proven, limit), proven, limit)) + 1.0f;
}

/* Takes in the samples that start at `read` in the batch. Returns the rays that go on. */
PRIMITIVE unsigned advance(const sdf_march_job *job, sdf_advance how, bool has_glow,
                           sdf_vector_lanes rays, int read) {
    const sdf_march *march = &job->march;
    int i = rays.first;
    mask live = mask_of(rays.bits);
    floats gap = expand(rays.bits, load(job->batch.distance + read));
    floats t = load(job->t + i), steps = load(job->steps + i), limit = load(job->rays.limit + i);

    store_where(live, job->gap + i, gap);
    if (has_glow && job->glow)
        store_where(live, job->glow + i,
                    load(job->glow + i) + expand(rays.bits, load(job->batch.glow + read)));

    floats stride = how == SDF_ADVANCE_FIXED && job->leap ? leap_from(job, i, gap) : splat(1);
    floats next_steps = steps + stride, max_steps = splat((float)march->max_steps);
    floats next_t = how == SDF_ADVANCE_FIXED ? march->start + next_steps * march->stride : t + gap;
    points next = {0};
    if (how == SDF_ADVANCE_POSITION) next = along(job->position, job->rays.direction, i, gap);

    if (how != SDF_ADVANCE_FIXED && job->fixpoint_exit) {
        mask moved = differ(next_t, t);
        if (how == SDF_ADVANCE_POSITION) {
            points p = load_points(job->position, i);
            moved |= differ(next.x, p.x) | differ(next.y, p.y) | differ(next.z, p.z);
        }
        next_steps = choose(moved, next_steps, max_steps);
    }

    mask stops = how == SDF_ADVANCE_FIXED && job->stops_at_safe_gap
                     ? ~below(load(job->safe_gap + i), gap)
                     : below(gap, splat(march->hit_distance));
    mask stepping = live & ~stops & at_most(job->stop_early ? next_t : t, limit);
    mask going = stepping & below(next_steps, max_steps);
    store(job->steps + i, choose(stepping, next_steps, steps));
    store(job->t + i, choose(going, next_t, t));
    if (how == SDF_ADVANCE_POSITION) {
        store_where(going, job->position.x + i, next.x);
        store_where(going, job->position.y + i, next.y);
        store_where(going, job->position.z + i, next.z);
    }
    return bits_of(going);
}

/* The same by sdf_free_distance and sdf_trace_step. */
PRIMITIVE unsigned trace(const sdf_march_job *job, const sdf_stepping *s, sdf_vector_lanes rays,
                         int read) {
    int i = rays.first;
    mask live = mask_of(rays.bits);
    floats value = expand(rays.bits, load(job->batch.distance + read));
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
    return bits_of(stepping & below(steps + 1.0f, splat((float)job->march.max_steps)));
}

/* What a copy of the loop does besides advancing. */
typedef enum variant { BARE, MAY_GLOW, AUTOMATIC } variant;

/* Adds the rays' next samples to a batch of `count` points, and returns its new length. */
PRIMITIVE int enqueue(const sdf_march_job *job, sdf_advance how, sdf_vector_lanes rays, int count) {
    int i = rays.first;
    points p = how == SDF_ADVANCE_POSITION
                   ? load_points(job->position, i)
                   : along(job->rays.origin, job->rays.direction, i, load(job->t + i));
    store_points(job->batch.p, count, compress_points(rays.bits, p));
    return count + count_of(rays.bits);
}

/* `how` and `kind` are constants in each copy. */
PRIMITIVE void march_as(const sdf_march_job *shared, sdf_advance how, variant kind) {
    const sdf_stepping stepping = kind == AUTOMATIC ? *shared->stepping : (sdf_stepping){0};
    const sdf_march_job job = *shared;       /* which no store to a plane can change */
    sdf_vector_lanes open[SDF_WAVE / WIDTH]; /* the rays that have joined and are alive */
    int opened = 0, waiting = 0;
    for (;;) {
        int queued = 0, kept = 0;
        for (int v = 0; v < opened; v++) {
            sdf_vector_lanes rays = open[v];
            open[kept] = rays;
            kept += rays.bits != 0;
            queued = enqueue(&job, how, rays, queued);
        }
        for (opened = kept; queued < job.full_batch && waiting < job.count; waiting += WIDTH) {
            floats t = load(job.t + waiting);
            unsigned live = bits_of(at_most(t, load(job.rays.limit + waiting)));
            if (!live) continue;
            if (how == SDF_ADVANCE_POSITION)
                store_points(job.position, waiting,
                             along(job.rays.origin, job.rays.direction, waiting, t));
            open[opened] = (sdf_vector_lanes){(uint16_t)waiting, (uint16_t)live};
            queued = enqueue(&job, how, open[opened++], queued);
        }
        if (!queued) return;

        pad_points(job.batch.p, queued);
        sdf__evaluate(job.wave, queued, job.batch.p, job.batch.distance, job.batch.glow);
        for (int v = 0, read = 0; v < opened; v++) {
            sdf_vector_lanes rays = open[v];
            open[v].bits =
                (uint16_t)(kind == AUTOMATIC ? trace(&job, &stepping, rays, read)
                                             : advance(&job, how, kind == MAY_GLOW, rays, read));
            read += count_of(rays.bits);
        }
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
