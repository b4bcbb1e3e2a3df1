/* A frame, tile by tile. */
#include "base/error.h"
#include "base/image.h"
#include "render/check.h"
#include "render/figure.h"
#include "render/nans.h"
#include "render/pixel_stage.h"
#include "render/samples.h"
#include "render/tile.h"
#include "render/work.h"
#include "shade/shade.h"

typedef struct frame {
    const sdf_shot *shot;
    const sdf_image *image;
    size_t columns;
    bool shades;           /* the colour buffer is wanted, and shows colour */
    bool shows_cost;       /* or a pixel shader's cost */
    bool stores_passes;    /* some buffer takes values from the ray through the pixel's centre */
    sdf_interest interest; /* of that ray */
    sdf_vec2 within[SDF_MAX_SAMPLES];
    sdf_nan_count *nans;
} frame;

static void store_color(sdf_wave wave, const sdf_tile *tile, sdf_pixel_planes color,
                        const float *coverage) {
    if (sdf__has_alpha(tile->image->format) && !color.plane[3]) {
        color.plane[3] = sdf__new_plane(&wave);
        sdf__fill(&wave, sdf__tile_lanes(tile), color.plane[3], 1.0f);
    }
    sdf__store_pixels(&wave, tile, SDF_PASS_COLOR, color, tile->shot->composite ? coverage : NULL);
}

static void draw_slice(sdf_wave wave, const sdf_tile *tile) {
    bool raw = sdf__is_float(tile->image->format);
    sdf_vec3_array c = sdf__new_planes3(&wave);
    sdf__slice(wave, tile, raw, c);
    store_color(wave, tile, (sdf_pixel_planes){{c.x, raw ? c.x : c.y, raw ? c.x : c.z}}, NULL);
}

/* A field's cost is its steps. */
static sdf_pass pass_shown(const sdf_scene *scene, const sdf_shot *shot) {
    return shot->pass == SDF_PASS_COST && !scene->pixels ? SDF_PASS_STEPS : shot->pass;
}

static void draw_pass(sdf_wave wave, const sdf_tile *tile, const sdf_rays *rays,
                      const sdf_hits *hits, sdf_pass buffer) {
    sdf_pass pass = buffer == SDF_PASS_COLOR ? pass_shown(wave.scene, tile->shot) : buffer;
    if (!tile->image->buffers[buffer].pixels || pass == SDF_PASS_COLOR || pass == SDF_PASS_SLICE)
        return;
    sdf_pixel_planes values = sdf__pass_values(&wave, rays, hits, pass);
    float *found = hits->traced.found;
    if (buffer != SDF_PASS_COLOR) {
        sdf__store_pixels(&wave, tile, buffer, values, tile->shot->composite ? found : NULL);
        return;
    }
    if (!sdf__is_float(tile->image->format)) {
        sdf_vec3_array c = sdf__new_planes3(&wave);
        sdf__picture_pass(&wave, rays->count, pass, values, c);
        values = (sdf_pixel_planes){{c.x, c.y, c.z}};
    }
    if (wave.scene->transparent) values.plane[3] = found;
    store_color(wave, tile, values, found);
}

/* A background of one colour stays one, so that it can be keyed out. */
static bool would_show_bands(const sdf_scene *scene, const sdf_image *image) {
    const sdf_lighting *l = &scene->lighting;
    bool is_even = sdf_distance3(l->sky.zenith, l->sky.horizon) == 0 &&
                   sdf_distance3(l->sky.nadir, l->sky.horizon) == 0;
    return sdf__is_lit(scene) && !scene->figure.is_figure && l->srgb && !is_even &&
           !sdf__is_float(image->format);
}

/* Whether there is nothing to average, to encode, or to clear where a ray misses. A pixel shader's
 * colour then keeps its bits, whatever its alpha is. */
static bool is_sample_final(const sdf_scene *scene) {
    return scene->samples == 1 && (scene->pixels || (scene->surface && !scene->transparent));
}

/* Takes in one sample, and after the last one stores the colour. */
static void add_sample(sdf_wave wave, const sdf_tile *tile, sdf_vec3_array c, float *coverage,
                       sdf_sample_sum *sum) {
    const sdf_scene *scene = wave.scene;
    float *alpha = scene->transparent ? coverage : NULL;
    sdf__expose(&wave, sum, c, alpha);
    if (!is_sample_final(scene)) {
        sdf__accumulate(&wave, sum, c, alpha);
        if (sum->samples < scene->samples) return;
        sdf__develop(&wave, sum);
        c = sum->color;
        alpha = sum->alpha;
        if (would_show_bands(scene, tile->image)) sdf__dither(&wave, tile, c);
    }
    store_color(wave, tile, (sdf_pixel_planes){{c.x, c.y, c.z, alpha}}, alpha);
}

static void draw_sample(sdf_wave wave, const sdf_tile *tile, const sdf_rays *rays,
                        const sdf_hits *hits, sdf_sample_sum *sum) {
    sdf_vec3_array c = sdf__new_planes3(&wave);
    sdf__shade(wave, rays, hits, 0, c);
    add_sample(wave, tile, c, hits->traced.found, sum);
}

static void run_pixel_stage(sdf_wave wave, const sdf_tile *tile, sdf_vec2 within,
                            sdf_sample_sum *sum, sdf_nan_rows *nans) {
    const struct sdf_pixel_stage *stage = wave.scene->pixels;
    sdf_vec3_array c = sdf__new_planes3(&wave);
    float *alpha = sdf__new_plane(&wave);
    sdf_pixel_batch b = {wave.workspace,        sdf__tile_left(tile), sdf__tile_top(tile),
                         tile->area.width,      tile->area.height,    within,
                         {c.x, c.y, c.z, alpha}};
    stage->draw(&b, stage->data);
    if (sdf__has_stopped(wave.workspace)) return;
    sdf__find_nans(&wave, tile, c, nans);
    add_sample(wave, tile, c, alpha, sum);
}

static void draw_pixel_samples(sdf_wave wave, const frame *f, const sdf_tile *tile,
                               sdf_sample_sum *sum) {
    sdf_nan_rows nans = {0};
    for (int i = 0; i < wave.scene->samples && !sdf__has_stopped(wave.workspace); i++)
        run_pixel_stage(wave, tile, f->within[i], sum, &nans);
    sdf__count_nans(f->nans, tile, &nans);
}

static void draw_pixel_cost(sdf_wave wave, const sdf_tile *tile) {
    const struct sdf_pixel_stage *stage = wave.scene->pixels;
    float *cost = sdf__new_plane(&wave);
    sdf_pixel_planes values = {{cost, cost, cost}};
    sdf__fill(&wave, sdf__tile_lanes(tile), cost, 0.0f);
    sdf_pixel_batch b = {wave.workspace,
                         sdf__tile_left(tile),
                         sdf__tile_top(tile),
                         tile->area.width,
                         tile->area.height,
                         sdf_splat2(0.5f),
                         {cost}};
    stage->draw_cost(&b, stage->data);
    if (!sdf__is_float(tile->image->format)) {
        sdf_vec3_array c = sdf__new_planes3(&wave);
        sdf__picture_pass(&wave, sdf__tile_lanes(tile), SDF_PASS_COST, values, c);
        values = (sdf_pixel_planes){{c.x, c.y, c.z}};
    }
    store_color(wave, tile, values, NULL);
}

static void draw_figure(sdf_wave wave, const sdf_tile *tile, sdf_vec2 within, sdf_sample_sum *sum) {
    sdf_vec3_array c = sdf__new_planes3(&wave);
    float *coverage = sdf__new_plane(&wave);
    sdf__draw_figure(wave, tile, within, c, coverage);
    add_sample(wave, tile, c, coverage, sum);
}

static void draw_off_centre(sdf_wave wave, const sdf_tile *tile, sdf_vec2 within,
                            const float *start, sdf_sample_sum *sum) {
    sdf_rays rays = sdf__primary_rays(&wave, tile, within);
    sdf_hits hits;
    rays.start = start;
    sdf__find_hits(&wave, &rays, sdf__shading_interest(wave.scene), &hits);
    draw_sample(wave, tile, &rays, &hits, sum);
}

/* A scene's own stages may make any rays, or count their steps, so those get no head start. */
static void draw_samples(sdf_wave wave, const frame *f, const sdf_tile *tile, sdf_sample_sum *sum) {
    const sdf_scene *scene = wave.scene;
    float *start = NULL;
    if (wave.marches_automatically && !scene->rays && !scene->surface && !scene->miss) {
        start = sdf__new_plane(&wave);
        sdf__march_beams(wave, tile, start);
    }
    for (; wave.sample < scene->samples && !sdf__has_stopped(wave.workspace); wave.sample++)
        draw_off_centre(wave, tile, f->within[wave.sample], start, sum);
}

/* The ray through the centre comes last, since the depth buffer that it fills may be the host's,
 * which the other rays read. Its passes are stored before shading changes the hits. */
static void draw_tile(sdf_wave wave, const void *data, size_t piece) {
    const frame *f = data;
    const sdf_image *image = f->image;
    int x = (int)(piece % f->columns) * SDF_TILE, y = (int)(piece / f->columns) * SDF_TILE;
    sdf_tile tile = {
        f->shot,
        image,
        {x, y, min_int(SDF_TILE, image->width - x), min_int(SDF_TILE, image->height - y)}};
    sdf_sample_sum sum = {.count = sdf__tile_lanes(&tile), .color = sdf__new_planes3(&wave)};
    sum.alpha = sdf__new_plane(&wave);
    sum.is_for_levels = !sdf__is_float(image->format);
    int samples = f->shades ? wave.scene->samples : 0;

    if (wave.scene->pixels) {
        if (f->shades)
            draw_pixel_samples(wave, f, &tile, &sum);
        else
            draw_pixel_cost(wave, &tile);
        return;
    }
    if (wave.scene->figure.is_figure) {
        for (int i = 0; i < samples; i++) draw_figure(wave, &tile, f->within[i], &sum);
        samples = 0;
    }
    if (f->shot->pass == SDF_PASS_SLICE && image->buffers[SDF_PASS_COLOR].pixels)
        draw_slice(wave, &tile);
    if (samples > 1) draw_samples(wave, f, &tile, &sum);
    if (samples != 1 && !f->stores_passes) return;

    sdf_rays rays = sdf__primary_rays(&wave, &tile, sdf_splat2(0.5f));
    sdf_hits hits;
    sdf__find_hits(&wave, &rays, f->interest, &hits);
    for (sdf_pass buffer = SDF_PASS_COLOR; f->stores_passes && buffer < SDF_PASS_SLICE; buffer++)
        draw_pass(wave, &tile, &rays, &hits, buffer);
    if (samples == 1) draw_sample(wave, &tile, &rays, &hits, &sum);
}

static void plan_frame(frame *f, const sdf_scene *scene) {
    const sdf_buffer *buffers = f->image->buffers;
    sdf_pass shown = buffers[SDF_PASS_COLOR].pixels ? pass_shown(scene, f->shot) : SDF_PASS_SLICE;
    f->columns = (size_t)(f->image->width + SDF_TILE - 1) / SDF_TILE;
    f->shades = shown == SDF_PASS_COLOR;
    f->shows_cost = shown == SDF_PASS_COST;
    f->stores_passes = shown != SDF_PASS_COLOR && shown < SDF_PASS_SLICE;
    for (sdf_pass pass = SDF_PASS_HIT; pass < SDF_PASS_SLICE; pass++)
        f->stores_passes |= buffers[pass].pixels != NULL;
    f->interest = f->shades ? sdf__shading_interest(scene) : SDF_TRACE_HITS;
    if (shown == SDF_PASS_STEPS || buffers[SDF_PASS_STEPS].pixels) f->interest = SDF_TRACE_MISSES;

    sdf_float_mode mode = sdf_enter_float_mode();
    sdf__place_samples(scene->samples, f->within);
    sdf_leave_float_mode(mode);
}

static bool check_buffers(const sdf_shot *shot, const sdf_image *image, sdf_error *error) {
    if (image->width != shot->region.width || image->height != shot->region.height)
        return sdf__fail(error, SDF_INVALID, "the image is %dx%d, but the shot's region is %dx%d",
                         image->width, image->height, shot->region.width, shot->region.height);
    sdf_image host = {.width = image->width,
                      .height = image->height,
                      .buffers[SDF_PASS_DEPTH] = shot->host_depth};
    return !shot->host_depth.pixels || sdf__check_image(&host, error);
}

sdf_shot sdf_default_shot(int width, int height) {
    return (sdf_shot){.width = width,
                      .height = height,
                      .region = {0, 0, width, height},
                      .slice_normal = {0, 0, 1}};
}

bool sdf__render_shot(const sdf_job *whole, const sdf_scene *scene, const sdf_shot *shot,
                      const sdf_image *image, sdf_error *error) {
    if (!sdf__check_scene(scene, error) || !sdf__check_shot(shot, error) ||
        !sdf__check_image(image, error) || !check_buffers(shot, image, error) ||
        !sdf__check_linear(scene, shot, image->format, error))
        return false;
    sdf_scene drawn = *scene;
    drawn.transparent |= shot->composite;
    if (scene->linear) drawn.lighting.tone_map = drawn.lighting.srgb = false;
    sdf_nan_count nans = {0, UINT64_MAX};
    frame f = {.shot = shot, .image = image, .nans = &nans};
    plan_frame(&f, &drawn);
    if ((!(f.shades || f.shows_cost) || f.stores_passes || shot->host_depth.pixels) &&
        !sdf__check_field(scene, "depth, nor any pass but colour and cost", error))
        return false;
    if (f.shows_cost && !scene->pixels->draw_cost)
        return sdf__fail(error, SDF_INVALID, "for its cost, load the shader with options.debug");
    sdf_job job = *whole;
    if (scene->pixels && scene->pixels->prepare &&
        !scene->pixels->prepare(scene->pixels->data, &job, &drawn, shot, error))
        return false;
    size_t rows = (size_t)(image->height + SDF_TILE - 1) / SDF_TILE;
    sdf_work work = {.scene = &drawn,
                     .resolution = sdf_v2((float)shot->width, (float)shot->height),
                     .pieces = f.columns * rows,
                     .run = draw_tile,
                     .data = &f,
                     .traces = !scene->pixels,
                     .uses_camera = !scene->pixels,
                     .uses_survey = !scene->pixels};
    if (!sdf__run_work(&job, &work, error)) return false;
    sdf_nan_pixels found = sdf__nan_pixels_of(&nans, shot, &drawn);
    if (found.count && scene->pixels && scene->pixels->note_nans)
        scene->pixels->note_nans(scene->pixels->data, &found);
    return true;
}

bool sdf_render_shot(sdf_renderer *renderer, const sdf_scene *scene, const sdf_shot *shot,
                     const sdf_image *image, sdf_error *error) {
    sdf_job job;
    return sdf__begin_job(&job, renderer, error) &&
           sdf__render_shot(&job, scene, shot, image, error);
}

bool sdf_render(sdf_renderer *renderer, const sdf_scene *scene, const sdf_image *image,
                sdf_error *error) {
    if (!sdf__check_image(image, error)) return false;
    sdf_shot shot = sdf_default_shot(image->width, image->height);
    return sdf_render_shot(renderer, scene, &shot, image, error);
}
