// A dozen shapes. It has no mainImage, so it gets the default lighting.
mat2x3 bounds() { return mat2x3(-1.8, 0.0, -1.8, 1.8, 1.4, 2.2); }

sdf_camera camera() {
    sdf_camera view = sdf_look_around(vec3(0.0, 0.4, 0.1), 2.2, radians(20.0) + 0.2 * iTime, radians(32.0), radians(30.0));
    view.half_view *= 1.0 / 1.1;
    return view;
}

sdf_sample add(sdf_sample others, float distance, sdf_material material, float id) {
    return sdf_nearer(others, sdf_paint(distance, sdf_with_id(material, id)));
}

sdf_sample map(vec3 p) {
    sdf_material coral = sdf_plastic(vec3(0.8, 0.16, 0.08), 0.5), teal = sdf_plastic(vec3(0.03, 0.4, 0.42), 0.5);
    sdf_material cream = sdf_plastic(vec3(0.8, 0.72, 0.55), 0.7), navy = sdf_plastic(vec3(0.04, 0.09, 0.3), 0.2);
    sdf_material gold = sdf_metal(vec3(1.0, 0.7, 0.28), 0.2), steel = sdf_metal(vec3(0.8), 0.05);

    sdf_sample s = sdf_paint(sdf_sphere(p - vec3(0.0, 0.6, 0.0), 0.6), steel);
    s = add(s, sdf_rounded_box(p - vec3(-1.35, 0.38, 0.1), vec3(0.38), 0.07), coral, 1);
    s = add(s, sdf_torus(p - vec3(0.1, 0.14, 1.35), 0.38, 0.14), gold, 2);
    s = add(s, sdf_cone(p - vec3(1.35, 0.55, -0.1), 0.42, 0.55), teal, 3);
    s = add(s, sdf_rounded_cylinder(p - vec3(-0.1, 0.7, -1.4), 0.36, 0.7, 0.05), cream, 4);
    s = add(s, sdf_octahedron(p - vec3(1.2, 0.42, 1.1), 0.42), coral, 5);
    s = add(s, sdf_capsule(p, vec3(-1.4, 0.18, 1.0), vec3(-0.85, 0.18, 1.45), 0.18), navy, 6);
    s = add(s, sdf_box_frame(p - vec3(-1.2, 0.42, -1.15), vec3(0.42), 0.04), teal, 7);
    s = add(s, sdf_hexagonal_prism(p - vec3(1.1, 0.3, -1.25), 0.4, 0.3), navy, 8);
    s = add(s, sdf_link(p - vec3(1.1, 0.97, -1.25), 0.12, 0.19, 0.06), gold, 9);
    s = add(s, sdf_rounded_cone(p - vec3(-1.35, 1.1, 0.1), 0.2, 0.11, 0.14), cream, 10);
    return add(s, sdf_bowl(p - vec3(0.72, 0.22, 1.95), 0.2, 0.02, 1.6), cream, 11);
}
