// A box beside a sphere.
float map(vec3 p) { return min(sdf_box(p + vec3(0.5, 0, 0), vec3(0.3)), sdf_sphere(p - vec3(0.5, 0, 0), 0.3)); }

#include "pinhole.inc"
