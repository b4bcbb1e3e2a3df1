// A gyroid sheet, cut by a ball. The cut faces are told by their distance from the centre.
float map(vec3 p) { return max(abs(dot(sin(8.0 * p), cos(8.0 * p.yzx))) - 0.3, length(p) - 1.1); }
vec3 material(vec3 p) { return length(p) > 1.098 ? vec3(0.9, 0.7, 0.3) : vec3(0.03, 0.35, 0.4); }
