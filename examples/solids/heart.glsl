// Taubin's heart: a polynomial, and nothing like a distance.
float map(vec3 p) {
    vec3 q = p * p;
    float a = q.x + 2.25 * q.z + q.y - 1.0;
    return a * a * a - (q.x + 0.1125 * q.z) * q.y * p.y;
}
sdf_material material(vec3 p) { return sdf_plastic(vec3(0.6, 0.02, 0.05), 0.3); }
