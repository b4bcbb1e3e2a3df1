#include "command.h"

#include <stdarg.h>

static FILE *diverted;

void send_reports_to(FILE *stream) { diverted = stream; }

/* The user's text may hold control characters, which must not reach a terminal. */
status complain(status result, const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
    fprintf(diverted ? diverted : stderr, "sdf: %s\n", line);
    return result;
}

/* Whatever the library finds invalid came from the command line. */
status report(const sdf_error *error) {
    if (error->status == SDF_BAD_SOURCE) { /* laid out as compilers do, and safe to print */
        fprintf(diverted ? diverted : stderr, "%s\n", error->message);
        return FAILED;
    }
    return complain(error->status == SDF_INVALID ? BAD_USAGE : FAILED, "%s", error->message);
}
