// The built-in scene `studio` and the default lighting as an ordinary shader, one ray a pixel.
const vec3 CENTER = vec3(0.0, 0.7, 0.2), TARGET = vec3(0.0, 0.4, 0.1);
const float RADIUS = 2.7802877, NEAR = 0.00084, LIFT = 0.002 * RADIUS + 2.0 * NEAR, NORMAL_STEP = 0.0014;

float octant(vec3 q) { return min(max(q.x, max(q.y, q.z)), 0.0) + length(max(q, 0.0)); }
float box(vec3 p, vec3 half_size) { return octant(abs(p) - half_size); }
float torus(vec3 p, float ring, float tube) { return length(vec2(length(p.xz) - ring, p.y)) - tube; }

float extrude(float d, float across, float half_depth) {
    vec2 q = vec2(d, abs(across) - half_depth);
    return min(max(q.x, q.y), 0.0) + length(max(q, 0.0));
}

float segment(vec3 p, vec3 a, vec3 b) {
    return length(p - a - (b - a) * clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0));
}

float cone(vec3 p, float radius, float h) {
    vec2 q = vec2(length(p.xz), p.y), foot = vec2(radius, -h), edge = vec2(-radius, 2.0 * h), r = q - foot;
    vec2 cap = vec2(max(q.x - (q.y < 0.0 ? radius : 0.0), 0.0), abs(q.y) - h);
    vec2 side = r - edge * clamp(dot(r, edge) / dot(edge, edge), 0.0, 1.0);
    float d = sqrt(min(dot(cap, cap), dot(side, side)));
    return max(r.x * edge.y - r.y * edge.x, cap.y) < 0.0 ? -d : d;
}

float octahedron(vec3 p, float radius) {
    p = abs(p);
    float high = max(p.x, p.y), low = min(p.x, p.y);
    vec3 q = vec3(max(high, p.z), clamp(p.z, low, high), min(low, p.z));
    vec2 e = vec2(q.z, (q.x + q.y - radius) * 0.70710678);
    float above = dot(e, vec2(0.57735027, 0.81649658)), past = dot(e, vec2(-0.81649658, 0.57735027));
    return past > 0.0 ? length(vec3(above, past, max((q.x - q.y - radius) * 0.70710678, 0.0))) : above;
}

float frame(vec3 p, float half_size, float bar) {
    vec3 e = abs(p) - half_size, s = abs(e + bar) - bar;
    return min(min(octant(vec3(e.x, s.yz)), octant(vec3(s.x, e.y, s.z))), octant(vec3(s.xy, e.z)));
}

float hexagon(vec2 p, float radius) {
    const vec2 n = vec2(0.5, -0.8660254);
    p = abs(p);
    p -= 2.0 * min(dot(p, n), 0.0) * n;
    float past = p.x - 0.8660254 * radius;
    return sign(past) * length(vec2(max(abs(p.y) - 0.5 * radius, 0.0), past));
}

float pear(vec3 p, float bottom, float top, float height) {
    vec2 q = vec2(length(p.xz), p.y + 0.5 * height);
    float lean = (bottom - top) / height, level = sqrt(1.0 - lean * lean), along = level * q.y - lean * q.x;
    if (min(along, level * height - along) > 0.0) return dot(q, vec2(level, lean)) - bottom;
    return min(length(q) - bottom, length(q - vec2(0.0, height)) - top);
}

float bowl(vec3 p, float radius, float thickness, float angle) {
    vec2 q = vec2(length(p.xz), -p.y), end = vec2(sin(angle), cos(angle));
    return (q.x * end.y < q.y * end.x ? abs(length(q) - radius) : length(q - end * radius)) - thickness;
}

vec2 nearer(vec2 a, float d, float paint) { return a.x < d ? a : vec2(d, paint); }

vec2 map(vec3 p) {
    vec3 column = p - vec3(-0.1, 0.7, -1.4), nut = p - vec3(1.1, 0.3, -1.25), link = p - vec3(1.1, 0.97, -1.25);
    vec2 s = vec2(length(p - vec3(0.0, 0.6, 0.0)) - 0.6, 0.0);
    s = nearer(s, box(p - vec3(-1.35, 0.38, 0.1), vec3(0.31)) - 0.07, 1.0);
    s = nearer(s, torus(p - vec3(0.1, 0.14, 1.35), 0.38, 0.14), 2.0);
    s = nearer(s, cone(p - vec3(1.35, 0.55, -0.1), 0.42, 0.55), 3.0);
    s = nearer(s, extrude(length(column.xz) - 0.31, column.y, 0.65) - 0.05, 4.0);
    s = nearer(s, octahedron(p - vec3(1.2, 0.42, 1.1), 0.42), 1.0);
    s = nearer(s, segment(p, vec3(-1.4, 0.18, 1.0), vec3(-0.85, 0.18, 1.45)) - 0.18, 5.0);
    s = nearer(s, frame(p - vec3(-1.2, 0.42, -1.15), 0.42, 0.04), 3.0);
    s = nearer(s, extrude(hexagon(nut.xz, 0.4), nut.y, 0.3), 5.0);
    s = nearer(s, torus(vec3(link.xz, max(abs(link.y) - 0.12, 0.0)), 0.19, 0.06), 2.0);
    s = nearer(s, pear(p - vec3(-1.35, 1.1, 0.1), 0.2, 0.11, 0.28), 4.0);
    return nearer(s, bowl(p - vec3(0.72, 0.22, 1.95), 0.2, 0.02, 1.6), 4.0);
}

// Colour and roughness. The first and the third are metal, and the last is the ground.
vec4 paint(float id) {
    if (id < 0.5) return vec4(0.8, 0.8, 0.8, 0.05);
    if (id < 1.5) return vec4(0.8, 0.16, 0.08, 0.5);
    if (id < 2.5) return vec4(1.0, 0.7, 0.28, 0.2);
    if (id < 3.5) return vec4(0.03, 0.4, 0.42, 0.5);
    if (id < 4.5) return vec4(0.8, 0.72, 0.55, 0.7);
    return id < 5.5 ? vec4(0.04, 0.09, 0.3, 0.2) : vec4(0.44, 0.44, 0.44, 1.0);
}

vec3 sky(vec3 d, float roughness) {
    const vec3 zenith = vec3(0.36, 0.43, 0.56), horizon = vec3(0.62, 0.64, 0.68), nadir = vec3(0.44, 0.44, 0.45);
    float low = 1.0 - abs(d.y);
    return mix(mix(d.y < 0.0 ? nadir : zenith, horizon, low * low * low),
               mix(mix(nadir, zenith, 0.5 + 0.5 * d.y), horizon, 0.3), roughness);
}

vec3 fresnel(vec4 m, float metal, float cosine) {
    vec3 head_on = mix(vec3(0.04), m.rgb, metal);
    float t = 1.0 - clamp(cosine, 0.0, 1.0);
    return mix(head_on, max(head_on, 1.0 - m.a), t * t * t * t * t);
}

vec3 reflectance(vec4 m, float metal, vec3 n, vec3 l, vec3 v) {
    vec3 h = normalize(l + v), c = clamp(vec3(dot(n, l), dot(n, v), dot(n, h)), 0.0, 1.0);
    float w = max(m.a * m.a, 0.02), spread = c.z * c.z * (w * w - 1.0) + 1.0;
    float highlight = 0.5 * w * w / (spread * spread * max(mix(2.0 * c.x * c.y, c.x + c.y, w), 1e-4));
    return (m.rgb * 0.96 * (1.0 - metal) + fresnel(m, metal, dot(h, v)) * highlight) * c.x;
}

float shadow(vec3 p, vec3 l) {
    float t = 0.01 * RADIUS, clearance = 1e9;
    for (int i = 0; i < 96 && t <= 8.0 * RADIUS; i++) {
        float d = map(p + l * t).x;
        if (d < NEAR) return 0.0;
        clearance = min(clearance, d / t);
        t += d;
    }
    return smoothstep(0.0, 0.15, clearance);
}

float openness(vec3 p, vec3 n) {
    const vec4 heights = vec4(0.02, 0.06, 0.15, 0.35) * RADIUS, weights = vec4(0.2, 0.25, 0.3, 0.35);
    float open = 1.0;
    for (int i = 0; i < 4; i++) {
        vec3 q = p + n * heights[i];
        open -= weights[i] * clamp(1.0 - min(map(q).x, abs(q.y)) / heights[i], 0.0, 1.0);
    }
    return max(open, 0.0);
}

vec3 normal_at(vec3 p) {
    const vec2 k = vec2(NORMAL_STEP, -NORMAL_STEP);
    return normalize(k.xyy * map(p + k.xyy).x + k.yyx * map(p + k.yyx).x + k.yxy * map(p + k.yxy).x + k.xxx * map(p + k.xxx).x);
}

vec3 radiance(vec3 eye, vec3 dir) {
    vec3 color = vec3(0.0), carried = vec3(1.0);
    for (int bounce = 0; bounce < 2; bounce++) {
        float to_ground = dir.y < 0.0 ? eye.y / -dir.y : 1e9, t = 0.0, id = 6.0, presence = 1.0;
        for (int i = 0; i < 256 && t <= min(to_ground, 280.0); i++) {
            vec2 s = map(eye + dir * t);
            if (s.x < NEAR) { id = s.y; break; }
            t += s.x;
        }
        vec3 p = eye + dir * (id < 6.0 ? t : to_ground), n = vec3(0.0, 1.0, 0.0);
        if (id < 6.0) n = normal_at(p);
        else presence = 1.0 - smoothstep(2.0, 7.0, length(p.xz - CENTER.xz) / RADIUS);
        color += carried * sky(dir, 0.0) * (1.0 - presence);
        if (presence == 0.0) break;
        carried *= presence;

        const vec3 key = normalize(vec3(-0.45, 0.8, 0.55));
        vec4 m = paint(id);
        float metal = id == 0.0 || id == 2.0 ? 1.0 : 0.0, open = openness(p, n);
        float gloss = bounce == 0 ? 1.0 - smoothstep(0.0, 0.5, m.a) : 0.0;
        vec3 mirror = fresnel(m, metal, -dot(n, dir));
        vec3 lit = (m.rgb * 0.96 * (1.0 - metal) * sky(n, 1.0) + mirror * sky(reflect(dir, n), m.a) * (1.0 - gloss)) * open;
        eye = p + n * LIFT;
        if (dot(n, key) > 0.0) lit += reflectance(m, metal, n, key, -dir) * vec3(0.95, 0.85, 0.72) * shadow(eye, key);
        lit += reflectance(m, metal, n, normalize(vec3(0.9, 0.25, 0.2)), -dir) * vec3(0.14, 0.17, 0.22);
        lit += reflectance(m, metal, n, normalize(vec3(0.3, 0.35, -0.9)), -dir) * vec3(0.18, 0.17, 0.16);
        color += carried * lit;
        if (gloss == 0.0) break;
        carried *= mirror * gloss;
        dir = reflect(dir, n);
    }
    return color;
}

void mainImage(out vec4 color, in vec2 pixel) {
    float yaw = radians(20.0) + 0.2 * iTime, pitch = radians(32.0), half_angle = radians(15.0);
    vec3 away = vec3(sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch));
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), away)), up = cross(away, right);
    vec2 uv = (2.0 * pixel - iResolution.xy) / min(iResolution.x, iResolution.y) * tan(half_angle) / 1.1;
    vec3 c = radiance(TARGET + away * 1.15 * 2.2 / sin(half_angle), normalize(uv.x * right + uv.y * up - away));
    c = mix(c, 1.0 - 0.16 / max(c - 0.2, 0.4), step(0.6, c));
    color = vec4(mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)), 1.0);
}
