/* unit [PART]: runs the tests whose names hold PART, in the current folder. */
#include "test.h"

int main(int count, char **arguments) {
    return run_tests(count > 1 ? arguments[1] : "", (choices){0}) != 0;
}
