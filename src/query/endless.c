/* Seen from afar, most endless surfaces keep to a layer: a floor, a sea, hills, a forest. Anything
 * that stands out of that layer is the subject. If nothing does, the layer's thickness gives the
 * scale. A surface that fills space has the scale of its gaps, and any other that of its core. */
#include "query/endless.h"

#include <sdf/math/space.h>

enum { WALKS = 256 };

/* The half size that is shown of a field with no scale of its own, such as a bare plane. */
#define USUAL_SIZE 1.5f

/* The layer is sought within this range of the origin. Floats there are 1/256 apart. */
#define AFAR 0x1p15f

/* Walkers that something tall drew to itself are no part of the layer. */
#define STRAYS 0.03f

static sdf_bounds cube_around(sdf_vec3 center, float half_size) {
    return sdf__grown((sdf_bounds){center, center}, half_size);
}

static int walk_around(sdf_prober *prober, sdf_vec3 home, float range, float tolerance,
                       sdf_walk *landed) {
    int count = 0;
    for (int i = 0; i < WALKS; i++) landed[i] = (sdf_walk){.home = home, .range = range};
    sdf__walk_to_surface(prober, landed, WALKS, (sdf_tolerance){tolerance, SDF_FINEST_TOLERANCE});
    for (int i = 0; i < WALKS; i++)
        if (landed[i].landed) landed[count++] = landed[i];
    return count;
}

/* Of the layers that hold the surface, one that lies level comes first. */
static bool find_layer(sdf_prober *prober, float range, sdf_layer *layer) {
    static const int AXES[] = {1, 0, 2};
    sdf_walk walks[WALKS];
    float heights[WALKS];
    int count = walk_around(prober, sdf_splat3(0), range, 0, walks);
    for (int i = 0; count && i < (prober->is_flat ? 2 : 3); i++) {
        for (int k = 0; k < count; k++) heights[k] = sdf__component(walks[k].at, AXES[i]);
        *layer = (sdf_layer){AXES[i], sdf__percentile(heights, count, STRAYS),
                             sdf__percentile(heights, count, 1 - STRAYS)};
        if (layer->high - layer->low < range / 4) return true;
    }
    return false;
}

/* A paraboloid too is thin beside its length, but it widens for ever. */
static bool keeps_widening(sdf_prober *prober, sdf_layer layer) {
    const float further = 16 * AFAR;
    float thickness = layer.high - layer.low;
    sdf_layer wider;
    if (thickness < 64 * SDF_FINEST_TOLERANCE * further) return false; /* floats are too coarse */
    return find_layer(prober, further, &wider) && wider.high - wider.low > 2 * thickness;
}

/* Whether the layer is no thicker than walkers err, within that range. */
static bool is_level(sdf_layer layer, float range) {
    return layer.high - layer.low <= 4 * SDF_FINEST_TOLERANCE * (range + sdf_abs(layer.high));
}

/* Fine ripples look level from afar, so it looks again from nearer. */
static bool is_plane(sdf_prober *prober, sdf_layer *layer) {
    const float near = AFAR / 1024;
    sdf_layer closer;
    if (!is_level(*layer, AFAR)) return false;
    if (!find_layer(prober, near, &closer) || is_level(closer, near)) return true;
    *layer = closer;
    return false;
}

/* The nearest to `home` of the points that walkers find around it; or that point, if none lands. */
static sdf_vec3 nearest_surface(sdf_prober *prober, sdf_vec3 home, float range) {
    sdf_walk walks[WALKS];
    int count = walk_around(prober, home, range, range * 0x1p-12f, walks), best = 0;
    for (int i = 0; i < count; i++)
        if (sdf_distance3(walks[i].at, home) < sdf_distance3(walks[best].at, home)) best = i;
    return count ? walks[best].at : home;
}

/* The view is widened until it holds most of the layer's heights, which takes a few of its hills.
 */
static sdf_bounds frame_layer(sdf_prober *prober, sdf_layer layer) {
    enum { WIDENINGS = 5 };
    float thickness = layer.high - layer.low, half_size = thickness;
    sdf_vec3 middle = sdf_scale3(sdf__axis(layer.axis), 0.5f * (layer.low + layer.high));
    sdf_walk walks[WALKS];
    float heights[WALKS];
    for (int i = 0; i < WIDENINGS; i++) {
        int count = walk_around(prober, middle, half_size, half_size * 0x1p-12f, walks);
        for (int k = 0; k < count; k++) heights[k] = sdf__component(walks[k].at, layer.axis);
        float seen =
            sdf__percentile(heights, count, 1 - STRAYS) - sdf__percentile(heights, count, STRAYS);
        if (seen > 0.7f * thickness) break;
        half_size *= 2;
    }
    /* A rod or a tunnel has a layer along one axis, but need not pass the origin along the others.
     */
    sdf_vec3 nearest = nearest_surface(prober, middle, half_size);
    return cube_around(sdf_distance3(nearest, middle) > half_size ? nearest : middle,
                       1.5f * half_size);
}

enum { FIRST_SCALE = -10, LAST_SCALE = 16 };

/* Walkers find the surface further off the wider they start, until they start wider than the gaps.
 * Since a fractal has small gaps too, the next scale must agree. Fails if that is not within
 * `widest`. */
static bool frame_lattice(sdf_prober *prober, sdf_vec3 home, float widest, sdf_bounds *bounds) {
    sdf_walk walks[WALKS];
    float gaps[WALKS], found = 0;
    for (int scale = FIRST_SCALE; scale <= LAST_SCALE; scale += 2) {
        float range = sdf_exp2((float)scale);
        if (range > widest) break;
        int count = walk_around(prober, home, range, range * 0x1p-14f, walks);
        for (int i = 0; i < count; i++) gaps[i] = walks[i].gap;
        float gap = sdf__percentile(gaps, count, 0.75f);
        if (gap < 2 * found) break;
        found = count > WALKS / 8 && gap < range / 8 ? gap : 0;
    }
    *bounds = cube_around(home, 5 * found);
    return found > 0;
}

/* Walkers that start wider than the core are drawn in to it. Where walls only meet, they never are.
 */
static sdf_bounds frame_core(sdf_prober *prober) {
    const sdf_vec3 origin = {0, 0, 0};
    sdf_walk walks[WALKS];
    float radii[WALKS];

    /* A share of the range, somewhat below that at which walkers land on a plane or a line. */
    float drawn_in = prober->is_flat ? 0.33f : 0.45f;
    for (int scale = FIRST_SCALE; scale <= LAST_SCALE; scale++) {
        float range = sdf_exp2((float)scale);
        int count = walk_around(prober, origin, range, range * 0x1p-12f, walks);
        for (int i = 0; i < count; i++) radii[i] = sdf_length3(walks[i].at);
        float usual = sdf__percentile(radii, count, 0.5f);
        if (count > WALKS / 2 && usual < drawn_in * range) return cube_around(origin, 0.8f * usual);
    }
    sdf_vec3 nearest = nearest_surface(prober, origin, USUAL_SIZE);
    return cube_around(nearest, sdf_max(USUAL_SIZE, sdf_length3(nearest)));
}

/* Things that stand on the ground are seen down to it. */
static void reach_layer(sdf_bounds *things, sdf_layer layer) {
    sdf_vec3 middle = sdf__middle(*things), axis = sdf__axis(layer.axis);
    float height = sdf_dot3(middle, axis);
    sdf_vec3 foot = sdf_along(middle, axis, sdf_clamp(height, layer.low, layer.high) - height);
    if (sdf_distance3(foot, middle) < 2 * sdf__diagonal(*things))
        *things = sdf__join_bounds(*things, (sdf_bounds){foot, foot});
}

static void find_beyond_layer(sdf_prober *prober, sdf_layer layer, float margin,
                              sdf_extent *extent) {
    sdf__find_extent(prober, &(sdf_layer){layer.axis, layer.low - margin, layer.high + margin},
                     extent);
}

/* A hill that dies away slowly is very wide at its foot. So of anything this many times as wide as
 * it is high, what is lower than that share of its height is taken for ground. */
#define FLATNESS 16.0f

static void trim_skirts(sdf_prober *prober, sdf_layer layer, sdf_extent *things) {
    float height = sdf_max(sdf__component(things->bounds.high, layer.axis) - layer.high,
                           layer.low - sdf__component(things->bounds.low, layer.axis));
    if (sdf__diagonal(things->bounds) < FLATNESS * height) return;
    sdf_extent trimmed;
    find_beyond_layer(prober, layer, height / FLATNESS, &trimmed);
    if (trimmed.kind == SDF_BOUNDED) *things = trimmed;
}

sdf_setting sdf__find_features(sdf_prober *prober, sdf_extent *extent) {
    sdf_layer layer;
    extent->count = 0;
    if (!find_layer(prober, AFAR, &layer) || keeps_widening(prober, layer)) {
        if (frame_lattice(prober, sdf_splat3(0), SDF_INFINITY, &extent->bounds)) return SDF_LATTICE;
        extent->bounds = frame_core(prober);
        return SDF_CENTRED;
    }
    float thickness = layer.high - layer.low;
    find_beyond_layer(prober, layer, 0.7f * thickness, extent);
    if (extent->kind == SDF_BOUNDED) {
        trim_skirts(prober, layer, extent);
        reach_layer(&extent->bounds, layer);
        return SDF_ON_GROUND;
    }
    extent->count = 0;
    sdf_vec3 middle = sdf_scale3(sdf__axis(layer.axis), 0.5f * (layer.low + layer.high));
    if (frame_lattice(prober, middle, thickness, &extent->bounds)) return SDF_LATTICE;
    extent->bounds =
        is_plane(prober, &layer) ? cube_around(middle, USUAL_SIZE) : frame_layer(prober, layer);
    return SDF_LANDSCAPE;
}

/* How far along the way the solid is first met: from 0, to 1 if it is not. A sheet between two
 * samples leaves one of them less than half as high as the step to its other neighbour. */
static float clear_share(sdf_prober *prober, sdf_vec3 from, sdf_vec3 to) {
    enum { SAMPLES = 128 };
    sdf_vec3 points[SAMPLES];
    float values[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) points[i] = sdf_mix3(from, to, (float)i / SAMPLES);
    sdf__probe(prober, points, SAMPLES, values);
    for (int i = 0; i < SAMPLES; i++) {
        float neighbour = sdf_max(values[max_int(i - 1, 0)], values[min_int(i + 1, SAMPLES - 1)]);
        bool is_by_sheet = sdf__is_finite(neighbour) && values[i] <= 0.5f * (neighbour - values[i]);
        if (values[i] <= 0 || is_by_sheet) return (float)i / SAMPLES;
    }
    return 1;
}

bool sdf__has_clear_view(sdf_prober *prober, sdf_vec3 eye, sdf_vec3 target) {
    return clear_share(prober, eye, target) >= 0.5f;
}

/* Among the places where the field is at least this share of its greatest, it picks by `side`. */
#define ROOMY 0.3f

sdf_vec3 sdf__find_standing_room(sdf_prober *prober, sdf_bounds box, sdf_vec3 side) {
    enum { PLACES = 1024 };
    sdf_vec3 places[PLACES], middle = sdf__middle(box), half = sdf_sub3(box.high, middle);
    float values[PLACES], greatest = 0;
    for (int i = 0; i < PLACES; i++)
        places[i] = sdf_add3(middle, sdf_mul3(half, sdf__random_offset(prober)));
    sdf__probe(prober, places, PLACES, values);
    for (int i = 0; i < PLACES; i++)
        if (sdf__is_finite(values[i])) greatest = sdf_max(greatest, values[i]);
    bool has_side = sdf_dot3(side, side) > 0;
    int best = 0;
    float best_score = -SDF_INFINITY;
    for (int i = 0; i < PLACES; i++) {
        float score = has_side ? sdf_dot3(sdf_sub3(places[i], middle), side) : values[i];
        if (!(values[i] >= ROOMY * greatest && score > best_score)) continue;
        best = i;
        best_score = score;
    }
    return places[best];
}

sdf_vec3 sdf__find_long_view(sdf_prober *prober, sdf_vec3 eye, float distance) {
    enum { BEARINGS = 32 };
    const float pitch = -0.15f; /* a little down, as one looks along a corridor */
    const float aside = 0.3f;   /* the middle of the picture should be open too, in radians */
    sdf_vec3 best = sdf_v3(0, 0, -1);
    float longest = -1;
    for (int i = 0; i < BEARINGS; i++) {
        float bearing = SDF_TAU * (float)i / BEARINGS;
        sdf_vec3 level = sdf_v3(-sdf_sin(bearing), 0, -sdf_cos(bearing));
        float clear = 0;
        for (int side = -1; side <= 1; side++)
            clear += sdf_sqrt(clear_share(
                prober, eye, sdf_along(eye, sdf_rotate_y(level, aside * (float)side), distance)));
        if (clear <= longest) continue;
        longest = clear;
        best = level;
    }
    return sdf_normalize3(sdf_along(sdf_rotate_y(best, 0.12f), sdf_v3(0, 1, 0), pitch));
}
