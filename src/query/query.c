/* Queries: each is cut into waves of points or rays, and runs as a renderer's work. */
#include "base/error.h"
#include "base/image.h"
#include "render/check.h"
#include "render/tile.h"
#include "render/work.h"
#include "survey/probe.h"
#include "trace/normals.h"

#include <sdf/query.h>

typedef struct query {
    size_t count;
    const void *from;
    void *to;
    enum { OF_VALUES, OF_NORMALS, OF_RAYS } kind;
} query;

static int piece_length(const query *q, size_t piece) {
    size_t left = q->count - piece * SDF_WAVE;
    return left < SDF_WAVE ? (int)left : SDF_WAVE;
}

static bool run_query(sdf_renderer *renderer, const sdf_scene *scene, query q,
                      void (*run)(sdf_wave, const void *, size_t), sdf_error *error) {
    sdf_job job;
    if (!sdf__begin_job(&job, renderer, error) || !sdf__check_scene(scene, error) ||
        !sdf__check_field(scene, "field to query", error))
        return false;
    if (q.count && (!q.from || !q.to)) return sdf__fail(error, SDF_INVALID, "an array is NULL");
    sdf_work work = {scene,
                     {1, 1},
                     (q.count + SDF_WAVE - 1) / SDF_WAVE,
                     run,
                     &q,
                     .traces = q.kind == OF_RAYS,
                     .uses_survey = q.kind != OF_VALUES};
    return sdf__run_work(&job, &work, error);
}

static sdf_vec3_array load_points(sdf_wave *wave, const query *q, size_t piece) {
    const sdf_vec3 *points = (const sdf_vec3 *)q->from + piece * SDF_WAVE;
    sdf_vec3_array p = sdf__new_planes3(wave);
    int count = piece_length(q, piece);
    for (int i = 0; i < count; i++) sdf_store3(p, i, points[i]);
    for (int i = count; i < sdf__padded(count); i++) sdf_store3(p, i, points[0]);
    return p;
}

static void store_distances(sdf_wave wave, const query *q, size_t piece, sdf_vec3_array p) {
    float *distances = (float *)q->to + piece * SDF_WAVE, *value = sdf__new_plane(&wave);
    int count = piece_length(q, piece);
    sdf__evaluate(&wave, count, p, value, sdf__new_plane(&wave));
    SDF_SIMD
    for (int i = 0; i < count; i++) distances[i] = sdf__canonical(value[i]);
}

static void query_distances(sdf_wave wave, const void *data, size_t piece) {
    sdf_vec3_array p = load_points(&wave, data, piece);
    store_distances(wave, data, piece, p);
}

bool sdf_query_distances(sdf_renderer *renderer, const sdf_scene *scene, const sdf_vec3 *points,
                         size_t count, float *distances, sdf_error *error) {
    return run_query(renderer, scene, (query){count, points, distances, OF_VALUES}, query_distances,
                     error);
}

static void query_normals(sdf_wave wave, const void *data, size_t piece) {
    const query *q = data;
    sdf_vec3 *normals = (sdf_vec3 *)q->to + piece * SDF_WAVE;
    sdf_vec3_array p = load_points(&wave, q, piece), normal = sdf__new_planes3(&wave);
    int count = piece_length(q, piece);
    sdf__find_normals(wave, count, p, normal, NULL);
    for (int i = 0; i < count; i++)
        normals[i] = sdf__normal_or(sdf_load3(normal, i), sdf_splat3(0.0f));
}

bool sdf_query_normals(sdf_renderer *renderer, const sdf_scene *scene, const sdf_vec3 *points,
                       size_t count, sdf_vec3 *normals, sdf_error *error) {
    return run_query(renderer, scene, (query){count, points, normals, OF_NORMALS}, query_normals,
                     error);
}

static void query_ranges(sdf_wave wave, const void *data, size_t piece) {
    const query *q = data;
    sdf__bound_field(wave.workspace, &wave.scene->field,
                     (const sdf_bounds *)q->from + piece * SDF_WAVE, piece_length(q, piece),
                     (sdf_vec2 *)q->to + piece * SDF_WAVE);
}

static bool is_box(sdf_bounds box) {
    sdf_vec3 size = sdf_sub3(box.high, box.low);
    return size.x >= 0 && size.y >= 0 && size.z >= 0 && size.x + size.y + size.z <= FLT_MAX;
}

bool sdf_query_ranges(sdf_renderer *renderer, const sdf_scene *scene, const sdf_bounds *boxes,
                      size_t count, sdf_vec2 *ranges, sdf_error *error) {
    for (size_t i = 0; boxes && i < count; i++)
        if (!is_box(boxes[i]))
            return sdf__fail(error, SDF_INVALID,
                             "box %zu must be finite, with no side of `low` above that of `high`",
                             i);
    return run_query(renderer, scene, (query){count, boxes, ranges, OF_VALUES}, query_ranges,
                     error);
}

static void query_grid(sdf_wave wave, const void *data, size_t piece) {
    const query *q = data;
    const sdf_grid *grid = q->from;
    sdf_vec3_array p = sdf__new_planes3(&wave);
    size_t first = piece * SDF_WAVE, row = first / (size_t)grid->width;
    int count = sdf__padded(piece_length(q, piece)), x = (int)(first % (size_t)grid->width);
    for (int lane = 0; lane < count; row++, x = 0) {
        size_t j = row % (size_t)grid->height, k = row / (size_t)grid->height;
        float y = grid->origin.y + grid->spacing.y * (float)j,
              z = grid->origin.z + grid->spacing.z * (float)k;
        float left = grid->origin.x, spacing = grid->spacing.x;
        int run = min_int(grid->width - x, count - lane);
        SDF_SIMD
        for (int i = 0; i < run; i++)
            sdf_store3(p, lane + i, sdf_v3(left + spacing * (float)(x + i), y, z));
        lane += run;
    }
    store_distances(wave, q, piece, p);
}

bool sdf_sample_grid(sdf_renderer *renderer, const sdf_scene *scene, const sdf_grid *grid,
                     float *distances, sdf_error *error) {
    if (!grid) return sdf__fail(error, SDF_INVALID, "the grid is NULL");
    const int sides[] = {grid->width, grid->height, grid->depth};
    size_t count = 1;
    for (int i = 0; i < 3; i++) {
        if (sides[i] < 1 || sides[i] > SDF_MAX_SIDE)
            return sdf__fail(error, SDF_INVALID,
                             "the grid is %dx%dx%d, but each side must be from 1 to %d", sides[0],
                             sides[1], sides[2], SDF_MAX_SIDE);
        count *= (size_t)sides[i];
    }
    return run_query(renderer, scene, (query){count, grid, distances, OF_VALUES}, query_grid,
                     error);
}

static void store_hits(sdf_wave wave, const sdf_rays *rays, sdf_hit *out) {
    sdf_hits hits;
    sdf__find_hits(&wave, rays, SDF_TRACE_HITS, &hits);
    for (int i = 0, found = 0; i < rays->count; i++) {
        if (hits.traced.found[i] > 0) {
            out[i] = sdf_load_hit(&hits.at, found++);
            out[i].normal = sdf__normal_or(out[i].normal, sdf_splat3(0.0f));
        } else {
            out[i] = (sdf_hit){.pixel = sdf_load2(rays->pixel, i),
                               .direction = sdf_load3(rays->at.direction, i),
                               .distance = SDF_INFINITY,
                               .material.id = -1};
        }
    }
}

/* One that has unit length but for rounding stays as it is. */
static sdf_ray with_unit_direction(sdf_ray ray) {
    float longest = sdf__largest(ray.direction);
    if (sdf_abs(sdf_dot3(ray.direction, ray.direction) - 1) > 1e-5f && longest > 0)
        ray.direction = sdf_normalize3(sdf_div3(ray.direction, sdf_splat3(longest)));
    return ray;
}

static void query_rays(sdf_wave wave, const void *data, size_t piece) {
    const query *q = data;
    const sdf_ray *given = (const sdf_ray *)q->from + piece * SDF_WAVE;
    sdf_rays rays = {.count = piece_length(q, piece), .at = sdf__new_rays(&wave)};
    rays.pixel.x = rays.pixel.y = sdf__new_plane(&wave);
    sdf__fill(&wave, rays.count, rays.pixel.x, 0.0f);
    for (int i = 0; i < sdf__padded(rays.count); i++)
        sdf_store_ray(rays.at, i, with_unit_direction(given[i < rays.count ? i : 0]));
    store_hits(wave, &rays, (sdf_hit *)q->to + piece * SDF_WAVE);
}

bool sdf_cast_rays(sdf_renderer *renderer, const sdf_scene *scene, const sdf_ray *rays,
                   size_t count, sdf_hit *hits, sdf_error *error) {
    return run_query(renderer, scene, (query){count, rays, hits, OF_RAYS}, query_rays, error);
}

static void query_pixel(sdf_wave wave, const void *data, size_t piece) {
    const query *q = data;
    sdf_tile tile = {.shot = q->from, .area = {0, 0, 1, 1}};
    sdf_rays rays = sdf__primary_rays(&wave, &tile, sdf_splat2(0.5f));
    rays.count = 1;
    store_hits(wave, &rays, (sdf_hit *)q->to + piece);
}

bool sdf_pick(sdf_renderer *renderer, const sdf_scene *scene, int width, int height, int x, int y,
              sdf_hit *hit, sdf_error *error) {
    sdf_shot shot = sdf_default_shot(width, height);
    sdf_job job;
    if (!sdf__begin_job(&job, renderer, error) || !sdf__check_scene(scene, error) ||
        !sdf__check_field(scene, "field to pick from", error) || !sdf__check_shot(&shot, error))
        return false;
    if (x < 0 || y < 0 || x >= width || y >= height)
        return sdf__fail(error, SDF_INVALID, "the pixel %d,%d is outside the %dx%d picture", x, y,
                         width, height);
    if (!hit) return sdf__fail(error, SDF_INVALID, "the hit is NULL");
    shot.region = (sdf_region){x, y, 1, 1};
    sdf_work work = {.scene = scene,
                     .resolution = sdf_v2((float)width, (float)height),
                     .pieces = 1,
                     .run = query_pixel,
                     .data = &(query){1, &shot, hit, OF_RAYS},
                     .uses_camera = true,
                     .uses_survey = true};
    return sdf__run_work(&job, &work, error);
}
