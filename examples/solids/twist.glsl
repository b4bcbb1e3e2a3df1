// A bar that twists as time goes on, with no safety factor.
float map(vec3 p) { return sdf_box(sdf_rotate_y(p, (3.0 + sin(iTime)) * p.y), vec3(0.7, 1.0, 0.12)); }
sdf_material material(vec3 p) { return sdf_metal(vec3(1.0, 0.7, 0.28), 0.3); }
