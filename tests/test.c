#include "test.h"

#include <setjmp.h>
#include <stdarg.h>

enum { MOST_HELD = 65536 };

/* None is 0, since longjmp carries them. */
typedef enum outcome { PASSED = 1, FAILED, SKIPPED } outcome;

sdf_error error;
static test *first_test, **last_test = &first_test;
static jmp_buf test_end;
static char context[512], skip_reason[512];
static uint64_t state;
static choices given;
static void *blocks[MOST_HELD];
static sdf_renderer *renderers[MOST_HELD];
static int block_count, renderer_count;

void add_test(test *t) {
    *last_test = t;
    last_test = &t->next;
}

void during(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
}

void fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%s:%d: %s%s", file, line, context, *context ? ": " : "");
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
    longjmp(test_end, FAILED);
}

void skip_test(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(skip_reason, sizeof skip_reason, format, arguments);
    va_end(arguments);
    longjmp(test_end, SKIPPED);
}

void check_near(const char *file, int line, const char *what, double got, double want,
                double tolerance) {
    if (got != want && !(fabs(got - want) <= tolerance))
        fail(file, line, "%s is %.9g, not %.9g within %g", what, got, want, tolerance);
}

uint32_t random_bits(void) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    if (!given.count) return (uint32_t)(state >> 32);
    given.count--;
    return 0x01010101u * *given.at++;
}

int random_below(int count) { return (int)((uint64_t)random_bits() * (uint64_t)count >> 32); }
float random_in(float low, float high) {
    return (float)((double)low + (double)(high - low) * (random_bits() / 4294967296.0));
}

sdf_vec3 random_point(float half_size) {
    float x = random_in(-half_size, half_size), y = random_in(-half_size, half_size);
    return sdf_v3(x, y, random_in(-half_size, half_size));
}

sdf_vec3 random_direction(void) {
    for (;;) {
        sdf_vec3 v = random_point(1);
        if (sdf_length3(v) > 0.1f && sdf_length3(v) < 1) return sdf_normalize3(v);
    }
}

void *scratch(size_t count, size_t size) {
    CHECK(block_count < MOST_HELD);
    void *block = calloc(count + 1, size);
    CHECK(block);
    return blocks[block_count++] = block;
}

sdf_renderer *renderer_with(sdf_options options) {
    CHECK(renderer_count < MOST_HELD);
    sdf_renderer *renderer = sdf_create_renderer(&options, &error);
    OK(renderer || error.status == SDF_UNSUPPORTED);
    return renderers[renderer_count++] = renderer;
}

sdf_renderer *any_renderer(void) { return renderer_with(sdf_default_options()); }

sdf_vec3 *draw(sdf_renderer *renderer, const sdf_scene *scene, int width, int height) {
    sdf_vec3 *pixels = scratch((size_t)width * (size_t)height, sizeof *pixels);
    sdf_image image = sdf_make_image(width, height, SDF_RGB_FLOAT, pixels);
    OK(sdf_render(renderer, scene, &image, &error));
    return pixels;
}

sdf_image full_image(int width, int height) {
    sdf_image image = sdf_make_image(width, height, SDF_RGB_FLOAT, NULL);
    for (int pass = 0; pass < SDF_PASS_SLICE; pass++)
        image.buffers[pass].pixels = scratch((size_t)width * (size_t)height, sizeof(sdf_vec3));
    return image;
}

static outcome run_test(const test *t) {
    state = 1;
    *context = '\0';
    switch (setjmp(test_end)) {
    case 0: t->run(); return PASSED;
    case SKIPPED: return SKIPPED;
    default: return FAILED;
    }
}

int count_tests(const char *part) {
    int count = 0;
    for (const test *t = first_test; t; t = t->next) count += strstr(t->name, part) != NULL;
    return count;
}

int run_tests(const char *part, choices first) {
    int failures = 0;
    for (const test *t = first_test; t; t = t->next) {
        if (!strstr(t->name, part)) continue;
        given = first;
        sdf_float_mode mode = sdf_enter_float_mode();
        outcome result = run_test(t);
        sdf_leave_float_mode(mode);
        while (renderer_count) sdf_destroy_renderer(renderers[--renderer_count]);
        while (block_count) free(blocks[--block_count]);
        if (result == SKIPPED)
            printf("skip %s: %s\n", t->name, skip_reason);
        else
            printf("%s %s\n", result == PASSED ? "ok" : "FAIL", t->name);
        fflush(stdout);
        failures += result == FAILED;
    }
    return failures;
}
