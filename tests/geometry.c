#include "geometry.h"

enum { CLOUD = 3000, QUERIES = 24, SEARCH = 500 };
#define EXTENT 1.5f

const entry *find_entry(const entry *list, const char *name) {
    while (list->name && strcmp(list->name, name) != 0) list++;
    CHECK(list->name);
    return list;
}

static double to_ball(double x, double y, double z, const double a[4], const double b[4],
                      double t) {
    return norm(x - a[0] - (b[0] - a[0]) * t, y - a[1] - (b[1] - a[1]) * t,
                z - a[2] - (b[2] - a[2]) * t) -
           a[3] - (b[3] - a[3]) * t;
}

/* By ternary search for the nearest ball. */
bool in_sweep(double x, double y, double z, const double a[4], const double b[4]) {
    double low = 0, high = 1;
    for (int i = 0; i < 40; i++) {
        double left = (2 * low + high) / 3, right = (low + 2 * high) / 3;
        if (to_ball(x, y, z, a, b, left) < to_ball(x, y, z, a, b, right))
            high = right;
        else
            low = left;
    }
    return to_ball(x, y, z, a, b, low) < 0;
}

/* By the winding angle. */
bool in_outline(double x, double y, int count, const double corners[][2]) {
    double angle = 0;
    for (int i = 0; i < count; i++) {
        const double *a = corners[i], *b = corners[(i + 1) % count];
        double ax = a[0] - x, ay = a[1] - y, bx = b[0] - x, by = b[1] - y;
        angle += atan2(ax * by - ay * bx, ax * bx + ay * by);
    }
    return fabs(angle) > 3;
}

/* With no inner radius, a regular polygon. */
bool in_star(double x, double y, int points, double radius, double inner_radius) {
    double corners[32][2];
    int count = inner_radius > 0 ? 2 * points : points;
    for (int i = 0; i < count; i++) {
        double r = inner_radius > 0 && i % 2 ? inner_radius : radius,
               angle = 2 * acos(-1) * i / count;
        corners[i][0] = r * sin(angle);
        corners[i][1] = r * cos(angle);
    }
    return in_outline(x, y, count, (const double(*)[2])corners);
}

static bool holds(const truth *t, sdf_vec3 p) {
    return t->inside((double)p.x, (double)p.y, (double)p.z);
}

/* Walks a point on the other side of the surface from p as near to p as it can. */
static float search(const truth *t, sdf_vec3 p, sdf_vec3 best) {
    bool side = holds(t, p);
    for (int i = 0; i < SEARCH; i++) {
        sdf_vec3 q = sdf_add3(best, random_point(0.3f * powf(0.99f, (float)i)));
        if (sdf_distance3(q, p) < sdf_distance3(best, p) && holds(t, q) != side) best = q;
    }
    return sdf_distance3(best, p);
}

/* Where the function says that the nearest point is. Only a hint: the truth has to confirm it. */
static sdf_vec3 hinted_point(const entry *e, sdf_vec3 p) {
    float rise[3];
    for (int k = 0; k < 3; k++) {
        sdf_vec3 h = sdf_scale3(sdf_v3(k == 0, k == 1, k == 2), 1e-3f);
        rise[k] = e->at(sdf_add3(p, h), 1) - e->at(sdf_sub3(p, h), 1);
    }
    return sdf_along(p, sdf_normalize3(sdf_v3(rise[0], rise[1], rise[2])), -e->at(p, 1));
}

static void check_distance(const entry *e, const truth *t, sdf_vec3 p, sdf_vec3 opposite) {
    bool inside = holds(t, p);
    float size = fabsf(e->at(p, 1)), nearest = search(t, p, opposite);
    for (int i = 0; i < 2000 && nearest > size + 0.01f; i++) {
        sdf_vec3 hint = hinted_point(e, sdf_add3(p, random_point(0.003f)));
        sdf_vec3 q = sdf_add3(hint, random_point(0.006f));
        if (holds(t, q) != inside) nearest = fminf(nearest, sdf_distance3(p, q));
    }
    CHECK(size <= nearest + 1e-5f);
    if (t->exactness == EXACT || t->exactness == (inside ? EXACT_INSIDE : EXACT_OUTSIDE))
        CHECK_NEAR(size, nearest, 0.011);
}

static void check_surface(const entry *e, const truth *t, sdf_vec3 a, sdf_vec3 b) {
    for (int i = 0; i < 24; i++) {
        sdf_vec3 middle = sdf_mix3(a, b, 0.5f);
        *(holds(t, middle) == holds(t, a) ? &a : &b) = middle;
    }
    CHECK_NEAR(e->at(a, 1), 0, 1e-5);
}

void check_geometry(const entry *e, const truth *t) {
    static sdf_vec3 sides[2][CLOUD];
    int counts[2] = {0, 0};
    for (int i = 0; i < CLOUD; i++) {
        sdf_vec3 p = random_point(EXTENT);
        bool inside = holds(t, p);
        during("%s at %g, %g, %g", e->name, (double)p.x, (double)p.y, (double)p.z);
        CHECK(fabsf(e->at(p, 1)) < 1e-5f || (e->at(p, 1) < 0) == inside);
        sides[inside][counts[inside]++] = p;
    }
    CHECK(counts[0] > 9 && counts[1] > 9);
    for (int i = 0; i < 2 * QUERIES; i++) {
        int side = i % 2;
        sdf_vec3 p = sides[side][random_below(counts[side])], opposite = sides[!side][0];
        during("%s at %g, %g, %g", e->name, (double)p.x, (double)p.y, (double)p.z);
        check_surface(e, t, p, sides[!side][random_below(counts[!side])]);
        for (int k = 0; k < counts[!side]; k++)
            if (sdf_distance3(sides[!side][k], p) < sdf_distance3(opposite, p))
                opposite = sides[!side][k];
        check_distance(e, t, p, opposite);
    }
}
