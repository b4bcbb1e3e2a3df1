/* "Did you mean": the known name that is nearest to a misspelt one.
 *
 *     sdf_nearest search = {"colour"};
 *     for (...) sdf__consider(&search, known[i]);
 *     if (search.best) ... */
#ifndef SDF_BASE_NEAREST_H
#define SDF_BASE_NEAREST_H

typedef struct sdf_nearest {
    const char *wanted;
    const char *best; /* NULL while none is near enough to be a likely slip */
    int distance;
} sdf_nearest;

/* Of equals, the first in the alphabet wins, so the order of the calls does not matter. */
void sdf__consider(sdf_nearest *search, const char *known);

#endif
