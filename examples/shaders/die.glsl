// The intersection of a box and a sphere.
float map(vec3 p) { return max(sdf_sphere(p, 0.4), sdf_box(p, vec3(0.3))); }

#include "pinhole.inc"
