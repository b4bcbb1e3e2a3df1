#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void sdf__make_printable(char *text, size_t length) {
    for (char *c = text; c < text + length; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
}

void sdf__describe(sdf_error *error, sdf_status status, const char *format, ...) {
    if (!error) return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    sdf__make_printable(error->message, strlen(error->message));
}
