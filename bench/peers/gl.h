/* What the OpenGL runners share: a headless context, and Shadertoy's uniforms. */
#ifndef PEERS_GL_H
#define PEERS_GL_H

#define GL_GLEXT_PROTOTYPES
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
    "#define HW_PERFORMANCE 1\n"
    "uniform vec3 iResolution; uniform float iTime, iTimeDelta; uniform int iFrame;\n"
    "uniform float iFrameRate, iSampleRate, iChannelTime[4]; uniform vec3 iChannelResolution[4];\n"
    "uniform vec4 iMouse, iDate; out vec4 glrun_color;\n";

_Noreturn static void die(const char *what, const char *detail) {
    fprintf(stderr, "%s%s\n", what, detail);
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

static GLuint link_program(const char *samplers, const char *source, const char *tail) {
    GLuint program = glCreateProgram();
    GLint ok;
    char log[4096];
    attach(program, GL_VERTEX_SHADER, 1, &VERTEX);
    attach(program, GL_FRAGMENT_SHADER, 5,
           (const char *[]){HEAD, samplers, "#line 1\n", source, tail});
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &ok);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!ok) die("link failed:\n", log);
    return program;
}

/* Those of a film at 60 frames a second, which began on 1 January 2000. */
static void set_clocks(GLuint program, float time) {
    glUniform1f(glGetUniformLocation(program, "iTime"), time);
    glUniform1i(glGetUniformLocation(program, "iFrame"), (int)((double)time * 60 + 0.5));
    glUniform1f(glGetUniformLocation(program, "iTimeDelta"), 1.0f / 60);
    glUniform1f(glGetUniformLocation(program, "iFrameRate"), 60);
    glUniform4f(glGetUniformLocation(program, "iDate"), 2000, 0, 1, time);
    glUniform1f(glGetUniformLocation(program, "iSampleRate"), 44100);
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

#endif
