/* Filling in an sdf_error. */
#ifndef SDF_BASE_ERROR_H
#define SDF_BASE_ERROR_H

#include <sdf/base.h>

/* Fills in `error`, if there is one. Control characters, which can come only from a user's text,
 * become question marks. */
void sdf__describe(sdf_error *error, sdf_status status, const char *format, ...) SDF_PRINTF(3);

/* Does the same to any text. */
void sdf__make_printable(char *text, size_t length);

/* For `return sdf__fail(error, status, format, ...)`. */
#define sdf__fail(...) (sdf__describe(__VA_ARGS__), false)

#endif
