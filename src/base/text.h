/* Text that grows in an arena. */
#ifndef SDF_BASE_TEXT_H
#define SDF_BASE_TEXT_H

#include "base/arena.h"

typedef struct sdf_text {
    sdf_arena *arena;
    char *at; /* ends in a zero, once anything has been written */
    int count, room;
} sdf_text;

void sdf__append(sdf_text *text, const char *bytes, size_t count);
void sdf__write(sdf_text *text, const char *format, ...) SDF_PRINTF(2);

/* The shortest decimal that reads back as x, which is finite. It has a point or an exponent. This
 * and sdf__read_float ignore the host's locale. */
const char *sdf__decimal(sdf_arena *arena, float x);

/* strtof, with a point for the decimal mark. */
float sdf__read_float(const char *text, char **end);

#endif
