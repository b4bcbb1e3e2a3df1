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

bool sdf__is_numbered(const sdf_file *file) {
    if (file->stream) return false;
    for (const char *c = file->path; *c; c += c[0] == '%' && c[1] == '%' ? 2 : 1)
        if (number_length(c)) return true;
    return false;
}

static bool refuse_length(const char *pattern, sdf_error *error) {
    return sdf__fail(error, SDF_IO, "cannot write '%.200s...': the name is too long", pattern);
}

/* Fails unless the pattern has exactly one number, and any other percent sign is doubled. */
static bool number_path(const char *pattern, int frame, char *path, size_t size, sdf_error *error) {
    size_t length = 0;
    int numbers = 0;
    bool stray = false;
    for (const char *c = pattern; *c && length < size;) {
        if (number_length(c)) {
            length += (size_t)snprintf(path + length, size - length, "%0*d",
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
    if (length >= size) return refuse_length(pattern, error);
    if (numbers != 1 || stray)
        return sdf__fail(
            error, SDF_INVALID,
            "'%.800s' must hold one frame number, such as %%04d, and %%%% for any other percent sign",
            pattern);
    path[length] = '\0';
    return true;
}

bool sdf_frame_path(const sdf_film *film, int frame, char *path, size_t size, sdf_error *error) {
    if (!film || !film->file.path || !path)
        return sdf__fail(error, SDF_INVALID,
                         "the film, its path or the place for the path is NULL");
    const char *pattern = film->file.path;
    if (sdf__is_numbered(&film->file)) return number_path(pattern, frame, path, size, error);
    return (size_t)snprintf(path, size, "%s", pattern) < size || refuse_length(pattern, error);
}
