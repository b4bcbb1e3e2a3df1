/* How each example ends. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <sdf/sdf.h>
#include <stdio.h>

/* The exit status. */
static inline int outcome(bool done, const sdf_error *error) {
    if (!done) fprintf(stderr, "%s\n", error->message);
    return done ? 0 : 1;
}

#endif
