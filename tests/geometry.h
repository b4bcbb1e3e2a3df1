/* Checks a distance function against a plain statement of which points are inside. */
#ifndef GEOMETRY_H
#define GEOMETRY_H

#include "../examples/catalog/catalog.h"
#include "test.h"

typedef enum exactness { BOUND, EXACT_OUTSIDE, EXACT_INSIDE, EXACT } exactness;

typedef struct truth {
    const char *name;
    exactness exactness;
    bool (*inside)(double x, double y, double z);
} truth;

/* Defines and lists truths from a macro that calls X(name, exactness, expression in x, y and z). */
#define DEFINE_TRUTH(name, exactness, expression)                                                  \
    static bool inside_##name(double x, double y, double z) {                                      \
        (void)x, (void)y, (void)z;                                                                 \
        return expression;                                                                         \
    }
#define LIST_TRUTH(name, exactness, expression) {#name, exactness, inside_##name},

const entry *find_entry(const entry *list, const char *name);

/* The sign, zero on the surface, and the distance against a search for the nearest point. */
void check_geometry(const entry *e, const truth *t);

static inline double norm(double x, double y, double z) { return sqrt(x * x + y * y + z * z); }
static inline double past(double x, double half_size) { return fmax(fabs(x) - half_size, 0); }
static inline bool in_block(double x, double y, double z, double a, double b, double c) {
    return fabs(x) < a && fabs(y) < b && fabs(z) < c;
}

/* Within the balls that sweep from a to b; the fourth number is the radius. */
bool in_sweep(double x, double y, double z, const double a[4], const double b[4]);
bool in_star(double x, double y, int points, double radius, double inner_radius);
bool in_outline(double x, double y, int count, const double corners[][2]);

#endif
