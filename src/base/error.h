#ifndef SDF_BASE_ERROR_H
#define SDF_BASE_ERROR_H

#include <sdf/base.h>

/* Fills in `error`, if there is one. Control characters, which can come only from a user's text,
 * become question marks. */
void sdf_describe(sdf_error *error, sdf_status status, const char *format, ...) SDF_PRINTF(3);

/* For `return sdf_fail(error, status, format, ...)`. */
#define sdf_fail(...) (sdf_describe(__VA_ARGS__), false)

#endif
