/* Drawing a pass into its buffer's texture, as a GPU draws into a render target. The texels go
 * straight there, and not through an sdf_image, so that a buffer of floats keeps every bit. */
#include "render/work.h"
#include "shader/shader.h"

#include <sdf/math/color.h>

/* To the nearest 16-bit float, and of two, to the even one. */
static float nearest_half(float x) {
    enum { DROPPED_BITS = 13 };
    const float LEAST_NORMAL = 0x1p-14f, FIRST_TOO_LARGE = 65520.0f;
    uint32_t sign = sdf_float_bits(x) & 0x80000000u, bits = sdf_float_bits(x) ^ sign;
    float size = sdf_bits_float(bits);
    if (size != size) return SDF_NAN;
    if (size >= FIRST_TOO_LARGE)
        bits = sdf_float_bits(SDF_INFINITY);
    else if (size < LEAST_NORMAL) /* floats near 1/2 are as far apart as the least halves */
        bits = sdf_float_bits(size + 0.5f - 0.5f);
    else
        bits = (bits + (1u << (DROPPED_BITS - 1)) - 1 + (bits >> DROPPED_BITS & 1)) &
               ~((1u << DROPPED_BITS) - 1);
    return sdf_bits_float(bits | sign);
}

static void round_texel(float texel[4], texel_format format) {
    for (int c = 0; c < 4; c++)
        texel[c] =
            format == TEXEL_HALF ? nearest_half(texel[c]) : (float)sdf_to_level(texel[c]) / 255.0f;
    if (format == TEXEL_RGB8) texel[3] = 1;
}

typedef struct target_job {
    const pass *pass;
    const pass_target *target;
    placed_texture picture;
    int face;
    size_t columns;          /* of tiles */
    atomic_bool *has_stored; /* any texel */
} target_job;

static bool keeps_any(const sdf_pixel_batch *b) {
    int count = 0;
    for (int row = 0; row < b->height; row++) {
        const float *is_kept = b->planes[4] + (ptrdiff_t)row * SDF_TILE;
        for (int x = 0; x < b->width; x++) count += is_kept[x] != 0;
    }
    return count > 0;
}

static void store_tile(const target_job *j, const sdf_pixel_batch *b) {
    const float *is_kept = b->planes[4];
    if (is_kept && !keeps_any(b)) return;
    if (!atomic_load(j->has_stored)) atomic_store(j->has_stored, true);
    for (int row = 0; row < b->height; row++) {
        int y = j->target->is_top_first ? j->picture.height - 1 - (b->top - row) : b->top - row;
        float *texel = sdf__texel(&j->pass->shader->textures, j->picture, b->left, y, j->face);
        for (int lane = row * SDF_TILE; lane < row * SDF_TILE + b->width; lane++, texel += 4) {
            if (is_kept && is_kept[lane] == 0) continue;
            SDF_UNROLL
            for (int c = 0; c < 4; c++) memcpy(texel + c, b->planes[c] + lane, sizeof *texel);
            if (j->target->format != TEXEL_FLOAT) round_texel(texel, j->target->format);
        }
    }
}

static void draw_target_tile(sdf_wave wave, const void *data, size_t piece) {
    const target_job *j = data;
    int left = (int)(piece % j->columns) * SDF_TILE, bottom = (int)(piece / j->columns) * SDF_TILE;
    int height = min_int(SDF_TILE, j->picture.height - bottom);
    sdf_pixel_batch b = {wave.workspace,
                         left,
                         bottom + height - 1,
                         min_int(SDF_TILE, j->picture.width - left),
                         height,
                         .within = {0.5f, 0.5f}};
    for (int i = 0; i < (j->target->keeps_discarded ? 5 : 4); i++)
        b.planes[i] = sdf__new_plane(&wave);
    j->pass->stage.draw(&b, j->pass);
    if (!sdf__has_stopped(wave.workspace)) store_tile(j, &b);
}

bool sdf__draw_target(sdf_shader *shader, int number, placed_texture picture, const sdf_job *job,
                      sdf_scene scene, sdf_error *error) {
    atomic_bool has_stored = false;
    target_job j = {&shader->passes[number], &shader->buffers.at[number].target, picture,
                    .columns = (size_t)(picture.width + SDF_TILE - 1) / SDF_TILE,
                    .has_stored = &has_stored};
    scene.pixels = &j.pass->stage;
    sdf_work work = {.scene = &scene,
                     .resolution = sdf_v2((float)picture.width, (float)picture.height),
                     .pieces = j.columns * (size_t)((picture.height + SDF_TILE - 1) / SDF_TILE),
                     .run = draw_target_tile,
                     .data = &j};
    for (; j.face < picture.depth; j.face++) {
        sdf_job part =
            sdf__job_part(job, (double)j.face / picture.depth, (j.face + 1.0) / picture.depth);
        shader->buffers.step.face = j.face;
        if (!sdf__run_work(&part, &work, error)) return false;
    }
    if (!has_stored) return true;
    sdf_float_mode mode = sdf_enter_float_mode();
    sdf__make_mipmaps(&shader->textures, picture);
    sdf_leave_float_mode(mode);
    return true;
}
