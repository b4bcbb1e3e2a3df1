/* An 8-bit texture's footprints must give the bits that its floats give. */
#include "ir/texels.h"
#include "shader/shader.h"
#include "shading.h"

enum { PICTURE = 40 };

typedef struct reading {
    sdf_texture_kind kind;
    int width, height, depth;
    const char *call;
} reading;

/* Or else native code would gather each word alone. */
static void check_reads_whole_texels(const ir *p) {
    int loads = 0;
    for (ir_value v = 1; v < p->nodes.count; v++) {
        if (ir_op_of(p, v) != IR_LOAD) continue;
        CHECK(sdf__ir_texel_read(p, v).texel);
        loads++;
    }
    CHECK(loads >= IR_TEXEL_WORDS);
}

/* The points go well outside the texture, and `p` steps by more and more from pixel to pixel. */
static const sdf_vec3 *read_texture(const reading *r, sdf_texture texture, bool has_footprints) {
    source s = {0};
    add(&s,
        "void mainImage(out vec4 c, vec2 at) { vec2 p = (at - 20.) * dot(at, at) * 4e-5 + 1e-3;"
        "vec3 q = vec3(p, sin(at.x + 3. * at.y)); c = %s; }",
        r->call);
    sdf_shader_options options = sdf_default_shader_options();
    options.channels[0] = texture;
    sdf_shader *shader = compile("a.glsl", s.at, &options);
    OK(shader);
    CHECK((last_pass(shader)->channels[0].texture.footprints != 0) == has_footprints);
    check_reads_whole_texels(last_pass(shader)->programs[PIXEL_PROGRAM].written);
    const sdf_vec3 *picture = shade(shader, 0, PICTURE, PICTURE);
    OK(picture);
    size_t count = (size_t)PICTURE * PICTURE;
    return memcpy(scratch(count, sizeof *picture), picture, count * sizeof *picture);
}

/* One alpha that is no level leaves a texture without footprints, and its colours as they were. */
static void check_reading(const reading *r, sdf_filter filter, sdf_wrap wrap) {
    int count = 4 * r->width * r->height * r->depth;
    float *values = scratch((size_t)count, sizeof *values);
    for (int i = 0; i < count; i++) values[i] = (float)random_below(256) / 255;
    sdf_texture texture = {r->kind,        r->width, r->height,        r->depth,
                           SDF_RGBA_FLOAT, values,   .filter = filter, .wrap = wrap};
    const sdf_vec3 *got = read_texture(r, texture, true);
    values[3] = 0.001f;
    const sdf_vec3 *want = read_texture(r, texture, false);
    for (int i = 0; i < PICTURE * PICTURE; i++) CHECK(same_bits3(got[i], want[i]));
}

TEST(footprints_give_the_bits_of_floats) {
    static const reading READINGS[] = {
        {SDF_TEXTURE_2D, 67, 63, 1, "textureLod(iChannel0, p, 0.)"},
        {SDF_TEXTURE_2D, 64, 64, 1, "texture(iChannel0, p)"},
        {SDF_TEXTURE_2D, 1, 4096, 1, "textureOffset(iChannel0, p, ivec2(1, -3), -100.)"},
        {SDF_TEXTURE_3D, 17, 16, 18, "textureLod(iChannel0, q, 0.)"},
        {SDF_TEXTURE_ARRAY, 40, 41, 3, "textureLod(iChannel0, vec3(p, 1. + q.z), 0.)"},
        {SDF_TEXTURE_CUBE, 27, 27, 6, "textureLod(iChannel0, q, 0.)"}};
    for (int i = 0; i < COUNT(READINGS); i++) {
        for (sdf_wrap wrap = SDF_WRAP_REPEAT; wrap <= SDF_WRAP_MIRROR; wrap++) {
            during("%s with wrap %d", READINGS[i].call, (int)wrap);
            check_reading(&READINGS[i], SDF_FILTER_LINEAR, wrap);
            check_reading(&READINGS[i], SDF_FILTER_MIPMAP, wrap);
        }
    }
}

TEST(every_byte_of_a_footprint_is_decoded_exactly) {
    for (int level = 0; level < 256; level++) {
        volatile float tripled = (float)level * 3;
        CHECK(tripled * (1.0f / 765.0f) == (float)level / 255);
    }
}
