/* Numbers as people type them. */
#include "command.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Steps over what must follow value i of `count`: a separator, or the end. */
static bool pass_separator(const char **text, const char *end, const char *separators, bool last) {
    if (end == *text) return false;
    end += strspn(end, " \t\r");
    *text = end + 1;
    return last ? !*end : *end && strchr(separators, *end);
}

bool read_integers(const char *text, const char *separators, int count, int *values) {
    for (int i = 0; i < count; i++) {
        char *end;
        errno = 0;
        long value = strtol(text, &end, 10);
        if (errno || value < INT_MIN || value > INT_MAX ||
            !pass_separator(&text, end, separators, i == count - 1))
            return false;
        values[i] = (int)value;
    }
    return true;
}

bool read_floats(const char *text, int count, float *values) {
    for (int i = 0; i < count; i++) {
        char *end;
        values[i] = strtof(text, &end);
        if (!isfinite(values[i]) || !pass_separator(&text, end, ",", i == count - 1)) return false;
    }
    return true;
}
