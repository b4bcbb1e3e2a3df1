// The camera and light of the scenes that define `map` and then include this.
vec3 normal_at(vec3 p) {
    const vec2 h = vec2(0.0001, 0.0);
    return normalize(map(p) - vec3(map(p - h.xyy), map(p - h.yxy), map(p - h.yyx)));
}

void mainImage(out vec4 color, in vec2 pixel) {
    vec3 p = vec3(0.0, 0.0, 2.0);
    vec3 dir = normalize(vec3((pixel * 2.0 - iResolution.xy) / min(iResolution.x, iResolution.y), 0.0) - p);
    int steps = 0;
    for (float d; steps < 128 && !((d = map(p)) < 0.001); steps++) p += dir * d;
    color = vec4(vec3(steps < 128 ? dot(normal_at(p), normalize(vec3(0.4, 1.0, 0.8))) * 0.9 : 0.03), 1.0);
}
