// The five yardstick scenes in ISPC, with the same loops and formulas as examples/shaders/*.glsl.
typedef float<3> vec3;

static inline vec3 v3(float x, float y, float z) { vec3 v = {x, y, z}; return v; }
static inline float dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length(vec3 a) { return sqrt(dot(a, a)); }
static inline vec3 normalize(vec3 a) { return a * (1.0f / length(a)); }
static inline vec3 cross(vec3 a, vec3 b) {
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline vec3 vabs(vec3 a) { return v3(abs(a.x), abs(a.y), abs(a.z)); }
static inline vec3 vfloor(vec3 a) { return v3(floor(a.x), floor(a.y), floor(a.z)); }
static inline float saturate(float a) { return clamp(a, 0.0f, 1.0f); }
static inline vec3 vsaturate(vec3 a) { return v3(saturate(a.x), saturate(a.y), saturate(a.z)); }
static inline vec3 grey(float a) { return v3(a, a, a); }

static inline float box(vec3 p, float half_size) {
    vec3 q = vabs(p) - half_size;
    return min(max(q.x, max(q.y, q.z)), 0.0f) + length(v3(max(q.x, 0.0f), max(q.y, 0.0f), max(q.z, 0.0f)));
}

#define TAP(map, k) ((k) * map(p + (k) * h, time))
#define TETRA(map, s) normalize(TAP(map, v3(s, -s, -s)) + TAP(map, v3(-s, -s, s)) + \
                                TAP(map, v3(-s, s, -s)) + TAP(map, v3(s, s, s)))

static inline vec3 orbit_ray(vec3 eye, float x, float y, uniform float w, uniform float h) {
    float u = x / w * 2.0f - 1.0f, v = ((h - y) / h * 2.0f - 1.0f) * (h / w);
    vec3 ahead = normalize(grey(0.0f) - eye);
    vec3 right = normalize(cross(v3(0, 1, 0), ahead));
    vec3 down = normalize(cross(right, ahead));
    return normalize(u * right + v * down + ahead);
}

static inline float cube_map(vec3 p, uniform float time) { return box(p, 1.0f); }

static inline vec3 cube(float x, float y, uniform float width, uniform float height, uniform float time) {
    vec3 p = v3(2.0f * sin(time * 0.2f), 2.0f, -2.0f * cos(time * 0.2f));
    vec3 dir = orbit_ray(p, x, y, width, height);
    bool hit = false;
    for (int i = 0; i < 256; i++) {
        float d = cube_map(p, time);
        if (d < 0.0001f) { hit = true; break; }
        p = p + dir * d;
    }
    const uniform float h = 0.0005f;
    if (!hit) return grey(0.2f);
    vec3 n = TETRA(cube_map, 0.5773f);
    return grey(saturate(saturate(n.y) + 0.5f));
}

static inline float corner(uint32 cx, uint32 cy, uint32 cz, float x, float y, float z) {
    uint32 h = cx * 0x8da6b343u + cy * 0xd8163841u + cz * 0xcb1ab31fu;
    h = ((h ^ (h >> 15)) * 0x2c1b3c6du) >> 28;
    float u = select(h < 8u, x, y);
    float v = select(h < 4u, y, select((h | 2u) == 14u, x, z));
    return select((h & 1u) == 0u, u, -u) + select((h & 2u) == 0u, v, -v);
}
static inline float blend(float a, float b, float t) { return a + (b - a) * t; }
static inline float perlin(vec3 p) {
    vec3 base = vfloor(p);
    vec3 f = p - base;
    vec3 g = f - 1.0f;
    uint32 x = (int32)base.x, y = (int32)base.y, z = (int32)base.z;
    vec3 w = f * f * f * (f * (f * 6.0f - 15.0f) + 10.0f);
    float x00 = blend(corner(x, y, z, f.x, f.y, f.z), corner(x + 1, y, z, g.x, f.y, f.z), w.x);
    float x10 = blend(corner(x, y + 1, z, f.x, g.y, f.z), corner(x + 1, y + 1, z, g.x, g.y, f.z), w.x);
    float x01 = blend(corner(x, y, z + 1, f.x, f.y, g.z), corner(x + 1, y, z + 1, g.x, f.y, g.z), w.x);
    float x11 = blend(corner(x, y + 1, z + 1, f.x, g.y, g.z), corner(x + 1, y + 1, z + 1, g.x, g.y, g.z), w.x);
    return blend(blend(x00, x10, w.y), blend(x01, x11, w.y), w.z);
}
static inline float fbm2(vec3 p) { return perlin(p) + 0.5f * perlin(p * 2.0f); }
static inline float melon_map(vec3 p, uniform float time) {
    return max(fbm2(p + time / 5.0f) + 0.1f, box(p, 1.0f) - 0.1f);
}
static inline vec3 melon_albedo(vec3 p) {
    float r = length(p);
    if (r - 0.8f < 0.0f) {
        if (perlin(p * 5.0f) * 0.5f + 0.5f > 0.3f) return v3(0.9f, 0.2f, 0.1f);
        return grey(0.1f);
    }
    if (r - 0.9f < 0.0f) return v3(0.8f, 0.9f, 0.8f);
    if (r - 0.99f < 0.0f) return v3(0.1f, 0.4f, 0.1f);
    vec3 deep = v3(0.3f, 0.6f, 0.9f), frost = v3(0.8f, 0.8f, 0.9f);
    return deep + (frost - deep) * ((fbm2(p * 5.0f) + 0.25f * perlin(p * 5.0f * 4.0f)) * 0.5f + 0.5f);
}

static inline vec3 melon(float x, float y, uniform float width, uniform float height, uniform float time) {
    vec3 eye = v3(1.8f * sin(time * 0.2f), 1.8f, -1.8f * cos(time * 0.2f));
    vec3 p = eye;
    vec3 dir = orbit_ray(eye, x, y, width, height);
    float t = 0.0f;
    for (int i = 0; i < 256; i++) {
        p = eye + t * dir;
        if (melon_map(p, time) < 0.0001f) break;
        t += 4.0f / 256.0f;
    }
    if (!(t < 4.0f)) return grey(0.2f);
    const uniform float h = 0.0005f;
    vec3 n = TETRA(melon_map, 0.5773f);
    return melon_albedo(p) * (saturate(dot(n, v3(-0.6f, 0.6f, -0.6f))) + 0.1f) + (n.y * 0.5f + 0.5f) * 0.3f;
}

static inline float csg_map(vec3 p) { return max(-(length(p) - 0.41f), box(p, 0.3f)); }

static inline vec3 csg(float x, float y, uniform float width, uniform float height, uniform float time) {
    uniform float side = min(width, height);
    vec3 p = v3(0, 0, 2);
    vec3 dir = normalize(v3((x * 2.0f - width) / side, (y * 2.0f - height) / side, -2.0f));
    bool hit = false;
    for (int i = 0; i < 128; i++) {
        float d = csg_map(p);
        if (d < 0.001f) { hit = true; break; }
        p = p + dir * d;
    }
    if (!hit) return grey(0.03f);
    const uniform float h = 0.0001f;
    vec3 n = normalize(csg_map(p) - v3(csg_map(p - v3(h, 0, 0)), csg_map(p - v3(0, h, 0)), csg_map(p - v3(0, 0, h))));
    return grey(dot(n, normalize(v3(0.4f, 1.0f, 0.8f))) * 0.9f);
}

static inline float lattice_map(vec3 p) {
    vec3 cell = p * 0.5f;
    return length((cell - vfloor(cell)) * 2.0f - 1.0f) - 0.5f;
}

static inline vec3 lattice(float x, float y, uniform float width, uniform float height, uniform float time) {
    vec3 eye = v3(0, 0, 4.0f + time);
    vec3 p = eye;
    vec3 dir = normalize(v3(0.5f - x / width, y / height - 0.5f, -1.0f));
    float t = 0.0f, d = 0.0f;
    for (uniform int i = 0; i < 32; i++) {
        d = lattice_map(p);
        t += d;
        p = eye + dir * t;
    }
    const uniform float h = 0.0001f;
    vec3 n = normalize(v3(lattice_map(p + v3(h, 0, 0)) - lattice_map(p - v3(h, 0, 0)),
                          lattice_map(p + v3(0, h, 0)) - lattice_map(p - v3(0, h, 0)),
                          lattice_map(p + v3(0, 0, h)) - lattice_map(p - v3(0, 0, h))));
    vec3 near = v3(1.0f, 0.6f, 0.2f), far = v3(0.1f, 0.2f, 0.8f);
    return select(d > 0.01f, 0.0f, 1.0f) * dot(vsaturate(n), v3(0.5f, 0.7f, 0.5f)) *
           (near + (far - near) * min(t / 20.0f, 1.0f));
}

static inline float slab(vec3 p, uniform float x, uniform float y, uniform float z) {
    return max(max(abs(p.x) - x, abs(p.y) - y), abs(p.z) - z);
}
static inline float ladders_field(vec3 p, uniform float time, float &id, float &glow) {
    float sway = sin(p.y * 0.2f + time), bend = sin(p.y * 0.1f) * 0.5f, s1, c1, s2, c2;
    sincos(0.5f + bend * 0.3f, &s1, &c1);
    sincos(0.3f + sway * 0.1f, &s2, &c2);
    for (uniform int i = 0; i < 4; i++) {
        p = vabs(p) - v3(2.0f + bend, 1.5f, 2.5f + sway * 0.5f);
        p = v3(p.x * c1 + p.z * s1, p.y, p.z * c1 - p.x * s1);
        p = v3(p.x * c2 + p.y * s2, p.y * c2 - p.x * s2, p.z);
    }
    float rails = slab(vabs(p) - v3(2, 0, 0), 0.3f, 6.0f, 0.3f);
    float rungs = slab(vabs(vabs(p) - v3(0, 2, 0)) - v3(0, 1, 0), 2.0f, 0.2f, 0.2f);
    float lamps = slab(vabs(p) - v3(2, 0, 0.35f), 0.1f, 6.2f, 0.1f);
    glow += 0.1f / (0.1f + lamps * lamps);
    id = select(min(rails, rungs) < lamps, select(rails < rungs, 5.0f, 3.0f), 6.0f);
    return min(min(rails, rungs), lamps) * 0.7f;
}
#define ladders_map(p, time) ladders_field(p, time, unused_id, glow)

static inline vec3 ladders(float x, float y, uniform float width, uniform float height, uniform float time) {
    vec3 eye = v3(24.0f * sin(time * 0.2f), 6.0f, -24.0f * cos(time * 0.2f));
    vec3 ahead = normalize(grey(0.0f) - eye);
    vec3 side = normalize(cross(ahead, v3(0, 1, 0)));
    vec3 up = cross(side, ahead);
    vec3 view = normalize(v3((x - 0.5f * width) / height, (y - 0.5f * height) / height, 0.5f));
    vec3 dir = side * view.x + up * view.y + ahead * view.z;
    float t = 0.1f, id = 0.0f, unused_id = 0.0f, glow = 0.0f;
    int steps;
    for (steps = 0; steps < 128; steps++) {
        float d = ladders_field(eye + dir * t, time, id, glow);
        if (d < 0.001f || t > 60.0f) break;
        t += d;
    }
    vec3 rgb = vsaturate(v3(0.1f, 0.5f, 0.6f) - dir.y * 0.4f);
    if (t < 60.0f) {
        const uniform float h = 1.0f;
        vec3 p = eye + dir * t;
        vec3 n = TETRA(ladders_map, 0.0035f);
        vec3 lit = v3(1.0f, select(id > 5.5f, 1.0f, 0.5f), select(id > 5.5f, 1.0f, 0.0f)) *
                   max(dot(n, normalize(v3(0.3f, 0.5f, -0.5f))), 0.0f);
        rgb = lit + (rgb - lit) * (1.0f - exp(-0.00001f * t * t * t));
    }
    return rgb + 0.025f * glow + steps / 1024.0f;
}

// Shades rows [y0, y1) into three planes of width * height floats.
#define BAND(scene)                                                                              \
    export void scene##_band(uniform float planes[], uniform int width, uniform int height,      \
                             uniform int y0, uniform int y1, uniform float time) {               \
        foreach_tiled (y = y0 ... y1, x = 0 ... width) {                                         \
            vec3 c = scene(x + 0.5f, y + 0.5f, width, height, time);                             \
            planes[y * width + x] = c.x;                                                         \
            planes[(height + y) * width + x] = c.y;                                              \
            planes[(2 * height + y) * width + x] = c.z;                                          \
        }                                                                                        \
    }
BAND(cube)
BAND(melon)
BAND(csg)
BAND(lattice)
BAND(ladders)
