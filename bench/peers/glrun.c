/* glrun: draws a Shadertoy-style shader with an OpenGL driver, headless, and times it.
 *
 *   cc -O2 glrun.c -o glrun -lEGL -lOpenGL
 *   glrun SHADER.glsl WIDTH HEIGHT TIME FRAMES [OUT.pfm]
 *
 * Prints the renderer, the time from reading the shader to the first frame, and the median time
 * of FRAMES further frames. OUT.pfm holds the first frame as unclamped float RGB.
 */
#define GL_GLEXT_PROTOTYPES
#include "../../tools/sdf/clock.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <stdio.h>
#include <stdlib.h>

static const char *VERTEX =
    "#version 450\n"
    "void main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }\n";
static const char *HEAD =
    "#version 450\n"
    "#define HW_PERFORMANCE 0\n"
    "uniform vec3 iResolution; uniform float iTime, iTimeDelta; uniform int iFrame;\n"
    "uniform float iFrameRate, iSampleRate, iChannelTime[4]; uniform vec3 iChannelResolution[4];\n"
    "uniform vec4 iMouse, iDate; out vec4 glrun_color;\n"
    "#line 1\n";
static const char *TAIL =
    "\nvoid main() { vec4 c = vec4(0); mainImage(c, gl_FragCoord.xy); glrun_color = c; }\n";

static void die(const char *what, const char *detail) {
    fprintf(stderr, "glrun: %s%s\n", what, detail);
    exit(1);
}

static char *read_text(const char *path) {
    FILE *file = fopen(path, "rb");
    char *text = NULL;
    size_t size = 0;
    if (!file || getdelim(&text, &size, '\0', file) < 0) die("cannot read ", path);
    fclose(file);
    return text;
}

static void open_context(void) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT device = NULL;
    EGLint count = 0;
    if (!query || !query(1, &device, &count) || count == 0) die("no EGL device", "");
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        die("no EGL display", "");
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        die("no OpenGL 4.5 context", "");
}

static void attach(GLuint program, GLenum stage, int count, const char **parts) {
    GLuint shader = glCreateShader(stage);
    GLint ok;
    char log[4096];
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!ok) die("compile failed:\n", log);
    glAttachShader(program, shader);
}

static GLuint link_program(const char *source) {
    GLuint program = glCreateProgram();
    GLint ok;
    char log[4096];
    attach(program, GL_VERTEX_SHADER, 1, &VERTEX);
    attach(program, GL_FRAGMENT_SHADER, 3, (const char *[]){HEAD, source, TAIL});
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &ok);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!ok) die("link failed:\n", log);
    return program;
}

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

static void draw(void) {
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();
}

static void write_pfm(const char *path, int width, int height) {
    size_t count = (size_t)width * (size_t)height * 3;
    float *rgb = malloc(count * sizeof *rgb);
    FILE *file = fopen(path, "wb");
    if (!rgb || !file) die("cannot write ", path);
    glReadPixels(0, 0, width, height, GL_RGB, GL_FLOAT, rgb);
    fprintf(file, "PF\n%d %d\n-1.0\n", width, height);
    if (fwrite(rgb, sizeof *rgb, count, file) != count || fclose(file)) die("cannot write ", path);
    free(rgb);
}

int main(int argc, char **argv) {
    if (argc < 6) die("usage: glrun SHADER.glsl WIDTH HEIGHT TIME FRAMES [OUT.pfm]", "");
    int width = atoi(argv[2]), height = atoi(argv[3]), frames = atoi(argv[5]);
    static double frame_ms[1000];
    if (width < 1 || height < 1 || frames < 0 || frames > 1000) die("bad size or frame count", "");

    open_context();
    double start = now_ms();
    GLuint program = link_program(read_text(argv[1]));
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "iResolution"), (float)width, (float)height, 1);
    glUniform1f(glGetUniformLocation(program, "iTime"), strtof(argv[4], NULL));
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
