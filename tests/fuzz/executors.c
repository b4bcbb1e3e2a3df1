/* The tests that compare executors on random programs, and pruning on random scenes, with the
 * fuzzer making their choices. */
#include "../test.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const TESTS[] = {"random_programs", "random_scenes", "random_loops",
                                        "is_proven", "compiler_finds"};
    setenv("RANDOM_PROGRAMS", "1", true);
    if (size && run_tests(TESTS[data[0] % COUNT(TESTS)], (choices){data + 1, size - 1})) abort();
    return 0;
}
