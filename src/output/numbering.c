#include "output/numbering.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* The length of the number that starts here, or 0. A width has at most two digits after its 0. */
static size_t number_length(const char *text) {
    if (*text != '%') return 0;
    size_t digits = strspn(text + 1, "0123456789");
    return digits <= 3 && text[1 + digits] == 'd' ? digits + 2 : 0;
}

bool sdf__is_numbered(const char *pattern) {
    for (const char *c = pattern; *c; c += c[0] == '%' && c[1] == '%' ? 2 : 1)
        if (number_length(c)) return true;
    return false;
}

bool sdf__number_path(const char *pattern, int frame, char path[SDF_LONGEST_PATH],
                      sdf_error *error) {
    size_t length = 0;
    int numbers = 0;
    bool stray = false;
    for (const char *c = pattern; *c && length < SDF_LONGEST_PATH;) {
        if (number_length(c)) {
            length += (size_t)snprintf(path + length, SDF_LONGEST_PATH - length, "%0*d",
                                       (int)strtol(c + 1, NULL, 10), frame);
            c += number_length(c);
            numbers++;
        } else {
            bool doubled = c[0] == '%' && c[1] == '%';
            stray |= *c == '%' && !doubled;
            path[length++] = *c;
            c += doubled ? 2 : 1;
        }
    }
    if (length >= SDF_LONGEST_PATH)
        return sdf__fail(error, SDF_IO, "cannot write '%.200s...': the name is too long", pattern);
    if (numbers != 1 || stray)
        return sdf__fail(
            error, SDF_INVALID,
            "'%.800s' must hold one frame number, such as %%04d, and %%%% for any other percent sign",
            pattern);
    path[length] = '\0';
    return true;
}
