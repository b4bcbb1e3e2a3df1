/* TEST(name) { ... } defines a test. A failed CHECK ends it, and so does SKIP. */
#ifndef TEST_H
#define TEST_H

#include <math.h>
#include <sdf/sdf.h>
#include <stdlib.h>
#include <string.h>

typedef struct test {
    const char *name;
    void (*run)(void);
    struct test *next;
} test;

void add_test(test *t);

/* Bytes that stand in for the first random numbers, so that a fuzzer can steer a test. */
typedef struct choices {
    const uint8_t *at;
    size_t count;
} choices;

/* How many tests have `part` in their names. */
int count_tests(const char *part);

/* Runs those tests, and returns how many failed. */
int run_tests(const char *part, choices first);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        static test listed = {#name, name, NULL};                                                  \
        add_test(&listed);                                                                         \
    }                                                                                              \
    static void name(void)

_Noreturn void fail(const char *file, int line, const char *format, ...) SDF_PRINTF(3);

/* Ends a test that this machine cannot run, as in SKIP("this CPU has no %s", name). It counts as
 * neither passed nor failed. */
#define SKIP(...) skip_test(__VA_ARGS__)
_Noreturn void skip_test(const char *format, ...) SDF_PRINTF(1);

/* Names the case at hand, for a failure's message. */
void during(const char *format, ...) SDF_PRINTF(1);

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, "%s", #condition))

#define CHECK_NEAR(got, want, tolerance)                                                           \
    check_near(__FILE__, __LINE__, #got, (double)(got), (double)(want), (double)(tolerance))
void check_near(const char *file, int line, const char *what, double got, double want,
                double tolerance);

#define CHECK_NEAR3(got, want, tolerance) CHECK_NEAR(sdf_distance3(got, want), 0, tolerance)

/* For calls that take &error. */
extern sdf_error error;
#define OK(call) ((call) ? (void)0 : fail(__FILE__, __LINE__, "%s: %s", #call, error.message))
#define REFUSED(call, why, words)                                                                  \
    (!(call) && error.status == (why) && strstr(error.message, words)                              \
         ? (void)0                                                                                 \
         : fail(__FILE__, __LINE__, "%s should fail with '%s'; the last error is '%s'", #call,     \
                words, error.message))

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* Every NaN equals every other; -0 and +0 differ. */
static inline bool same_bits(float a, float b) {
    return sdf_float_bits(a) == sdf_float_bits(b) || (a != a && b != b);
}
static inline bool same_bits3(sdf_vec3 a, sdf_vec3 b) {
    return same_bits(a.x, b.x) && same_bits(a.y, b.y) && same_bits(a.z, b.z);
}
static inline bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/* Each test starts from the same seed. */
uint32_t random_bits(void);
int random_below(int count);
float random_in(float low, float high);
sdf_vec3 random_point(float half_size);
sdf_vec3 random_direction(void);

/* Zeroed memory and renderers that last until the test ends. A backend that this CPU lacks gives
 * NULL. */
void *scratch(size_t count, size_t size);
sdf_renderer *renderer_with(sdf_options options);
sdf_renderer *any_renderer(void);

/* RGB floats from the top left. */
sdf_vec3 *draw(sdf_renderer *renderer, const sdf_scene *scene, int width, int height);

/* An RGB float image with every pass. */
sdf_image full_image(int width, int height);
static inline float *floats_of(const sdf_image *image, sdf_pass which) {
    return image->buffers[which].pixels;
}

#endif
