/* glpasses: runs a Shadertoy shader's passes with an OpenGL driver, as the site does, from frame 0.
 *
 *   cc -O2 glpasses.c -o glpasses -lEGL -lOpenGL
 *   glpasses WIDTH HEIGHT LAST_FRAME OUT.pfm {buffer|cubemap|image CODE.glsl INPUT INPUT INPUT
 * INPUT}
 *
 * An INPUT is "none", "FILTER WRAP PLAYS pass NUMBER" or "FILTER WRAP PLAYS file WIDTH HEIGHT
 * PATH", whose file is RGBA bytes. shadertoy.py makes these arguments. Files are uploaded as
 * floats, since llvmpipe would filter bytes with only 8 bits.
 */
#include "gl.h"

#include <stdbool.h>
#include <string.h>

enum { CHANNELS = 4, MOST_PASSES = 6, CUBE_SIDE = 1024, WORDS_A_PASS = 2 + CHANNELS };

/* A pass's two pictures, which it draws in turn; or a file's one. */
typedef struct target {
    GLuint textures[2];
    int latest, width, height;
    bool is_cube, has_mipmaps;
} target;

typedef struct input {
    target *from; /* or NULL */
    GLuint sampler;
    bool plays;
} input;

typedef struct pass {
    GLuint program;
    target target, files[CHANNELS];
    input inputs[CHANNELS];
} pass;

static GLuint make_texture(const target *t, GLenum format) {
    GLuint texture;
    int levels = 1;
    while ((t->width | t->height) >> levels) levels++;
    glCreateTextures(t->is_cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, levels, format, t->width, t->height);
    for (int level = 0; level < levels; level++)
        glClearTexImage(texture, level, GL_RGBA, GL_FLOAT, NULL);
    return texture;
}

static void load_file(target *t, const char *path) {
    size_t size = 4 * (size_t)t->width * (size_t)t->height;
    unsigned char *texels = malloc(size);
    FILE *file = fopen(path, "rb");
    if (!texels || !file || !fread(texels, size, 1, file)) die("cannot read ", path);
    fclose(file);
    t->textures[0] = make_texture(t, GL_RGBA32F);
    glTextureSubImage2D(t->textures[0], 0, 0, 0, t->width, t->height, GL_RGBA, GL_UNSIGNED_BYTE,
                        texels);
    glGenerateTextureMipmap(t->textures[0]);
    free(texels);
}

static input read_input(const char *text, pass *passes, target *file) {
    char filter[16], wrap[16];
    int plays, number, used = 0;
    input in = {0};
    if (sscanf(text, "%15s %15s %d %n", filter, wrap, &plays, &used) != 3) return in;
    text += used;
    if (sscanf(text, "pass %d", &number) == 1 && number >= 0 && number < MOST_PASSES) {
        in.from = &passes[number].target;
    } else if (sscanf(text, "file %d %d %n", &file->width, &file->height, &used) == 2) {
        load_file(file, text + used);
        in.from = file;
    } else {
        die("bad input: ", text);
    }
    bool has_mipmaps = strcmp(filter, "mipmap") == 0;
    GLint enlarging = strcmp(filter, "nearest") == 0 ? GL_NEAREST : GL_LINEAR,
          wrapping = strcmp(wrap, "repeat") == 0 ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    in.from->has_mipmaps |= has_mipmaps;
    in.plays = plays;
    glCreateSamplers(1, &in.sampler);
    glSamplerParameteri(in.sampler, GL_TEXTURE_MAG_FILTER, enlarging);
    glSamplerParameteri(in.sampler, GL_TEXTURE_MIN_FILTER,
                        has_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : enlarging);
    glSamplerParameteri(in.sampler, GL_TEXTURE_WRAP_S, wrapping);
    glSamplerParameteri(in.sampler, GL_TEXTURE_WRAP_T, wrapping);
    return in;
}

static void compile_pass(pass *p, char **words, pass *passes) {
    char samplers[256] = "";
    for (int i = 0; i < CHANNELS; i++) {
        p->inputs[i] = read_input(words[2 + i], passes, &p->files[i]);
        snprintf(samplers + strlen(samplers), sizeof samplers - strlen(samplers),
                 "layout(binding = %d) uniform sampler%s iChannel%d;\n", i,
                 p->inputs[i].from && p->inputs[i].from->is_cube ? "Cube" : "2D", i);
    }
    p->program = link_program(samplers, read_text(words[1]), "");
}

static void bind_inputs(const pass *p, float time) {
    float sizes[CHANNELS][3] = {{0}}, times[CHANNELS] = {0};
    for (GLuint i = 0; i < CHANNELS; i++) {
        const target *from = p->inputs[i].from;
        glBindTextureUnit(i, 0);
        glBindSampler(i, p->inputs[i].sampler);
        if (!from) continue;
        glBindTextureUnit(i, from->textures[from->latest]);
        memcpy(sizes[i], (float[]){(float)from->width, (float)from->height, 1}, sizeof sizes[i]);
        times[i] = p->inputs[i].plays ? time : 0;
    }
    glUniform3fv(glGetUniformLocation(p->program, "iChannelResolution"), CHANNELS, sizes[0]);
    glUniform1fv(glGetUniformLocation(p->program, "iChannelTime"), CHANNELS, times);
}

static void draw_pass(pass *p, GLuint framebuffer, float time) {
    /* Of each face, anticlockwise from the texel (0, 0): OpenGL's table of cube faces, inverted. */
    static const float CORNERS[6][12] = {
        {1, 1, 1, 1, 1, -1, 1, -1, -1, 1, -1, 1}, {-1, 1, -1, -1, 1, 1, -1, -1, 1, -1, -1, -1},
        {-1, 1, -1, 1, 1, -1, 1, 1, 1, -1, 1, 1}, {-1, -1, 1, 1, -1, 1, 1, -1, -1, -1, -1, -1},
        {-1, 1, 1, 1, 1, 1, 1, -1, 1, -1, -1, 1}, {1, 1, -1, -1, 1, -1, -1, -1, -1, 1, -1, -1}};
    target *t = &p->target;
    GLuint texture = t->textures[1 - t->latest];
    glUseProgram(p->program);
    glUniform3f(glGetUniformLocation(p->program, "iResolution"), (float)t->width, (float)t->height,
                1);
    set_clocks(p->program, time);
    bind_inputs(p, time);
    glViewport(0, 0, t->width, t->height);
    for (int face = 0; face < (t->is_cube ? 6 : 1); face++) {
        if (t->is_cube)
            glNamedFramebufferTextureLayer(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0, face);
        else
            glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
        glUniform3fv(glGetUniformLocation(p->program, "glrun_corners"), 4, CORNERS[face]);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    if (t->has_mipmaps) glGenerateTextureMipmap(texture);
    t->latest = 1 - t->latest;
}

int main(int argc, char **argv) {
    static pass passes[MOST_PASSES];
    int count = (argc - 5) / WORDS_A_PASS;
    if (count < 1 || count > MOST_PASSES || argc != 5 + count * WORDS_A_PASS)
        die("usage: glpasses WIDTH HEIGHT LAST_FRAME OUT.pfm PASS...", "");
    int width = atoi(argv[1]), height = atoi(argv[2]), last = atoi(argv[3]);
    char **words = argv + 5;

    open_context();
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    for (size_t i = 0; i < (size_t)count; i++) {
        target *t = &passes[i].target;
        t->is_cube = strcmp(words[i * WORDS_A_PASS], "cubemap") == 0;
        t->width = t->is_cube ? CUBE_SIDE : width;
        t->height = t->is_cube ? CUBE_SIDE : height;
        for (int k = 0; k < 2; k++)
            t->textures[k] = make_texture(t, t->is_cube ? GL_RGBA16F : GL_RGBA32F);
    }
    for (size_t i = 0; i < (size_t)count; i++)
        compile_pass(&passes[i], words + i * WORDS_A_PASS, passes);

    GLuint framebuffer, vertices;
    glCreateFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glCreateVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    for (int frame = 0; frame <= last; frame++)
        for (int i = 0; i < count - (frame < last); i++)
            draw_pass(&passes[i], framebuffer, (float)(frame / 60.0));
    write_pfm(argv[4], width, height);
    return 0;
}
