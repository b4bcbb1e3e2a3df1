/* glrun: draws a Shadertoy-style shader with an OpenGL driver, headless, and times it.
 *
 *   cc -O2 glrun.c -o glrun -lEGL -lOpenGL
 *   glrun SHADER.glsl WIDTH HEIGHT TIME FRAMES [OUT.pfm]
 *
 * Prints the renderer, the time from reading the shader to the first frame, and the median time
 * of FRAMES further frames. OUT.pfm holds the first frame as unclamped float RGB.
 * GLRUN_TEXTURE may name a binary PPM for iChannel0 to 3, with mipmaps and repeat.
 */
#include "../../tools/sdf/clock.h"
#include "gl.h"

static const char *SAMPLERS = "uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;\n";
static const char *TAIL =
    "\nvoid main() { vec4 c = vec4(0); mainImage(c, gl_FragCoord.xy); glrun_color = c; }\n";

static void bind_target(int width, int height) {
    GLuint framebuffer, color, vertices;
    glCreateRenderbuffers(1, &color);
    glNamedRenderbufferStorage(color, GL_RGBA32F, width, height);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glCreateVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glViewport(0, 0, width, height);
}

/* Every sampler starts on unit 0. A PPM's first row is its top. */
static void bind_texture(GLuint program, const char *path) {
    FILE *file = fopen(path, "rb");
    int width, height;
    if (!file || fscanf(file, "P6 %d %d 255%*c", &width, &height) != 2) die("cannot read ", path);
    size_t row_bytes = 3 * (size_t)width;
    unsigned char *rgb = malloc(row_bytes * (size_t)height);
    for (size_t row = (size_t)height; row-- > 0;)
        if (!rgb || !fread(rgb + row * row_bytes, row_bytes, 1, file)) die("cannot read ", path);
    fclose(file);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGB, GL_UNSIGNED_BYTE, rgb);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
    free(rgb);
    float w = (float)width, h = (float)height, sizes[] = {w, h, 1, w, h, 1, w, h, 1, w, h, 1};
    glUniform3fv(glGetUniformLocation(program, "iChannelResolution"), 4, sizes);
}

static void draw(void) {
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();
}

int main(int argc, char **argv) {
    if (argc < 6) die("usage: glrun SHADER.glsl WIDTH HEIGHT TIME FRAMES [OUT.pfm]", "");
    int width = atoi(argv[2]), height = atoi(argv[3]), frames = atoi(argv[5]);
    static double frame_ms[1000];
    if (width < 1 || height < 1 || frames < 0 || frames > 1000) die("bad size or frame count", "");

    open_context();
    double start = now_ms();
    GLuint program = link_program(SAMPLERS, read_text(argv[1]), TAIL);
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "iResolution"), (float)width, (float)height, 1);
    set_clocks(program, strtof(argv[4], NULL));
    const char *texture = getenv("GLRUN_TEXTURE");
    if (texture) bind_texture(program, texture);
    bind_target(width, height);
    draw();
    double first_ms = now_ms() - start;
    if (argc > 6) write_pfm(argv[6], width, height);

    for (int i = 0; i < frames; i++) {
        start = now_ms();
        draw();
        frame_ms[i] = now_ms() - start;
    }
    printf("%s\tfirst_ms %.2f\tframe_ms %.3f\n", glGetString(GL_RENDERER), first_ms,
           median(frame_ms, frames));
    return 0;
}
