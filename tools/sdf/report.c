#include "command.h"

#include <stdarg.h>

static char *diverted;

void send_reports_to(char text[LONGEST_REPORT]) { diverted = text; }

static void put_report(const char *prefix, const char *text) {
    if (diverted)
        snprintf(diverted, LONGEST_REPORT, "%s", text);
    else
        fprintf(stderr, "%s%s\n", prefix, text);
}

/* The user's text may hold control characters, which must not reach a terminal. */
status complain(status result, const char *format, ...) {
    char line[LONGEST_REPORT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
    put_report("sdf: ", line);
    return result;
}

/* Whatever the library finds invalid came from the command line. */
status report(const sdf_error *error) {
    if (error->status == SDF_BAD_SOURCE) { /* laid out as compilers do, and safe to print */
        put_report("", error->message);
        return FAILED;
    }
    return complain(error->status == SDF_INVALID ? BAD_USAGE : FAILED, "%s", error->message);
}
