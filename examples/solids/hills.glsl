// A height field with no end, in metres. Snow lies where it is high and level.
float map(vec3 p) { return p.y - 1500.0 * sdf_fbm(vec3(p.x, 0.0, p.z) / 4000.0, 6); }
vec3 material(vec3 p, vec3 normal) {
    vec3 ground = mix(vec3(0.2, 0.16, 0.12), vec3(0.08, 0.2, 0.05), smoothstep(0.75, 0.9, normal.y));
    return mix(ground, vec3(0.9), smoothstep(900.0, 1000.0, p.y + 900.0 * normal.y));
}
vec3 light() { return vec3(-1.0, 0.5, 0.1); }
