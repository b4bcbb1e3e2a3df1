#include "survey/walk.h"

enum {
    GROUP = 128, /* walkers that go in step */
    TRIES = 32,  /* samples that each may take before it has a change of sign */
    AXES = 3
};

/* The gradient is taken over this many tolerances. So a walker lands only where the field is at
 * least five times as large that far away, which a mere ripple or jump seldom is. */
#define TAP_TOLERANCES 4.0f

typedef enum walk_stage {
    STARTING,
    DESCENDING,
    CHECKING_NEAR,
    CHECKING_FAR,
    BISECTING,
    ENDED
} walk_stage;

typedef struct walker {
    sdf_walk *walk;
    walk_stage stage;
    int tries;
    sdf_vec3 next;  /* its next sample */
    sdf_vec3 start; /* where it last started */
    sdf_vec3 best;  /* while bisecting, one end of the bracket */
    sdf_vec3 other; /* the other end; while checking, where it would land */
    float beyond;   /* while checking, the value at the nearer sample */
    float value;    /* at `best` */
    sdf_vec3 towards_zero;
    float reach; /* the radius of the trust region */
} walker;

typedef struct group {
    sdf_prober *prober;
    sdf_tolerance tolerance;
    walker walkers[GROUP];
    sdf_vec3 points[AXES * GROUP];
    float values[AXES * GROUP];
} group;

static float tolerance_at(const group *g, sdf_vec3 p) {
    return g->tolerance.absolute + g->tolerance.relative * sdf__largest(p);
}

static void start_again(group *g, walker *w) {
    w->stage = STARTING;
    w->next = sdf_along(w->walk->home, sdf__random_offset(g->prober), w->walk->range);
    w->start = w->next;
    w->walk->gap = SDF_INFINITY;
    w->reach = 4 * w->walk->range;
}

static void land(walker *w, sdf_vec3 at, bool crossed) {
    w->walk->crossed = crossed;
    w->stage = ENDED;
    w->walk->landed = true;
    w->walk->at = at;
    w->walk->gap = sdf_min(w->walk->gap, sdf_distance3(w->start, at));
}

static void bisect(const group *g, walker *w) {
    w->stage = BISECTING;
    w->next = sdf_mix3(w->best, w->other, 0.5f);
    if (sdf__largest(sdf_sub3(w->best, w->other)) <= tolerance_at(g, w->next))
        land(w, w->next, true);
}

static void step_from_best(group *g, walker *w, float length) {
    w->stage = DESCENDING;
    w->next = sdf_along(w->best, w->towards_zero, length);
    if (w->reach < 0.25f * tolerance_at(g, w->best)) start_again(g, w);
}

static void look_beyond(const group *g, walker *w, walk_stage next) {
    float tolerances = next == CHECKING_NEAR ? 1 : 3;
    w->stage = next;
    w->next = sdf_along(w->other, w->towards_zero, tolerances * tolerance_at(g, w->other));
}

static void check_landing(group *g, walker *w, float value, bool has_crossed) {
    bool is_plateau = !(value == 0 || sdf_abs(value - w->beyond) > 0.25f * sdf_abs(value));
    if (has_crossed || (w->stage == CHECKING_FAR && !is_plateau)) {
        land(w, w->other, has_crossed);
    } else if (w->stage == CHECKING_NEAR) {
        w->beyond = value;
        look_beyond(g, w, CHECKING_FAR);
    } else {
        start_again(g, w);
    }
}

/* Takes in the value at w->next. Returns whether the walker now wants the gradient there. */
static bool take_value(group *g, walker *w, float value) {
    bool has_crossed = w->tries > 0 && (value < 0) != (w->value < 0);
    if (w->stage == BISECTING) {
        *(has_crossed ? &w->other : &w->best) = w->next;
        bisect(g, w);
        return false;
    }
    if (w->stage == CHECKING_NEAR || w->stage == CHECKING_FAR) {
        check_landing(g, w, value, has_crossed);
        return false;
    }
    float step = sdf_distance3(w->best, w->next);
    bool is_nearer = sdf_abs(value) < sdf_abs(w->value);
    bool is_much_nearer = w->stage == DESCENDING && sdf_abs(value) < 0.01f * sdf_abs(w->value);
    if (has_crossed && !is_much_nearer) {
        w->other = w->next;
        bisect(g, w);
        return false;
    }
    if (++w->tries > TRIES) {
        w->stage = ENDED;
        return false;
    }
    if (w->stage == DESCENDING && !is_nearer) {
        w->reach = step / 3;
        step_from_best(g, w, w->reach);
        return false;
    }
    if (w->stage == DESCENDING) w->reach = sdf_max(w->reach, 2 * step);
    bool is_level = (w->tries > 1 && value == w->value) || !sdf__is_finite(value);
    w->best = w->next;
    w->value = value;
    if (is_level) start_again(g, w);
    return !is_level;
}

/* `taps` are the field's values a little along each axis from w->best. */
static void take_gradient(group *g, walker *w, const float *taps) {
    float tolerance = tolerance_at(g, w->best);
    sdf_vec3 rise = sdf_sub3(sdf_v3(taps[0], taps[1], taps[2]), sdf_splat3(w->value));
    if (g->prober->is_flat) rise.z = 0;
    float steepest = sdf__largest(rise);
    if (!(steepest > 0 && sdf__is_finite(rise.x + rise.y + rise.z))) {
        start_again(g, w);
        return;
    }
    rise = sdf_div3(rise, sdf_splat3(steepest)); /* so that its length cannot overflow */
    float to_zero = sdf_abs(w->value) / steepest / sdf_length3(rise) * TAP_TOLERANCES * tolerance;
    w->towards_zero = sdf_scale3(sdf_normalize3(rise), w->value < 0 ? 1.0f : -1.0f);
    w->other = sdf_along(w->best, w->towards_zero, to_zero);
    if (w->stage == STARTING) w->walk->gap = to_zero;
    if (to_zero <= tolerance)
        look_beyond(g, w, CHECKING_NEAR);
    else
        step_from_best(g, w, sdf_min(to_zero, w->reach));
}

/* Returns whether any walker took a sample. */
static bool step_all(group *g, int count) {
    walker *moving[GROUP];
    int movers = 0, tapping = 0;
    for (walker *w = g->walkers; w < g->walkers + count; w++) {
        if (w->stage == ENDED) continue;
        g->points[movers] = w->next;
        moving[movers++] = w;
    }
    sdf__probe(g->prober, g->points, movers, g->values);
    for (int i = 0; i < movers; i++)
        if (take_value(g, moving[i], g->values[i])) moving[tapping++] = moving[i];

    for (int i = 0; i < tapping; i++) {
        float spacing = TAP_TOLERANCES * tolerance_at(g, moving[i]->best);
        for (int axis = 0; axis < AXES; axis++)
            g->points[AXES * i + axis] = sdf_along(moving[i]->best, sdf__axis(axis), spacing);
    }
    sdf__probe(g->prober, g->points, AXES * tapping, g->values);
    for (ptrdiff_t i = 0; i < tapping; i++) take_gradient(g, moving[i], g->values + AXES * i);
    return movers > 0;
}

void sdf__walk_to_surface(sdf_prober *prober, sdf_walk *walks, int count, sdf_tolerance tolerance) {
    group g = {.prober = prober};
    g.tolerance = (sdf_tolerance){sdf_max(tolerance.absolute, 0x1p-60f), tolerance.relative};
    for (int first = 0; first < count; first += GROUP) {
        int walkers = min_int(GROUP, count - first);
        for (int i = 0; i < walkers; i++) {
            g.walkers[i] = (walker){.walk = &walks[first + i]};
            walks[first + i].landed = false;
            start_again(&g, &g.walkers[i]);
        }
        while (!sdf__has_stopped(prober->workspace) && step_all(&g, walkers)) continue;
    }
}

void sdf__start_within_solid(sdf_prober *prober, sdf_walk *walks, int count, sdf_vec3 home,
                             float range, int samples) {
    enum { BATCH = 256 };
    sdf_vec3 points[BATCH];
    float values[BATCH];
    for (int taken = 0, started = 0; taken < samples && started < count; taken += BATCH) {
        for (int i = 0; i < BATCH; i++)
            points[i] = sdf_along(home, sdf__random_offset(prober), range);
        sdf__probe(prober, points, BATCH, values);
        for (int i = 0; i < BATCH && started < count; i++)
            if (values[i] < 0) walks[started++] = (sdf_walk){points[i], .range = range / 32};
    }
}
