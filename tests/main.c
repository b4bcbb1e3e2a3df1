/* unit [PART]: runs the tests whose names hold PART, in the current folder. */
#include "test.h"

/* The exit status, which tests/run reads. */
enum { ALL_PASSED = 0, SOME_FAILED = 1, NONE_FOUND = 3 };

/* Tests that loop over the backends leave out those that this CPU lacks, and pass without them. */
static void report_missing_backends(void) {
    for (sdf_backend backend = SDF_BACKEND_PORTABLE; sdf_backend_name(backend); backend++) {
        sdf_options options = {.threads = 1, .backend = backend};
        sdf_renderer *renderer = sdf_create_renderer(&options, &error);
        if (!renderer) printf("skip backend_%s: %s\n", sdf_backend_name(backend), error.message);
        sdf_destroy_renderer(renderer);
    }
}

int main(int count, char **arguments) {
    const char *part = count > 1 ? arguments[1] : "";
    if (!count_tests(part)) {
        printf("no C test has '%s' in its name\n", part);
        return NONE_FOUND;
    }
    int failures = run_tests(part, (choices){0});
    report_missing_backends();
    return failures ? SOME_FAILED : ALL_PASSED;
}
