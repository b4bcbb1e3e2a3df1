#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void sdf__describe(sdf_error *error, sdf_status status, const char *format, ...) {
    if (!error) return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    for (char *c = error->message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
}
