// The programs that are made from a file that is only a shape.
sdf_sample sdf_their_sample(vec3 p);
sdf_material sdf_their_material(sdf_material otherwise, vec3 p);
sdf_camera sdf_their_camera(sdf_camera otherwise);
sdf_light sdf_their_light(sdf_light otherwise);
mat2x3 sdf_their_bounds(mat2x3 otherwise);

sdf_sample sdf_default_sample(float distance, float id) { return sdf_paint(distance, sdf_with_id(sdf_default_material(), id)); }

// Adding 0 hides the sign of a zero, which pruning may change.
float sdf_field_distance(vec3 p) { return sdf_their_sample(p).distance + 0.0; }
vec2 sdf_field_distance_and_glow(vec3 p) { sdf_sample s = sdf_their_sample(p); return vec2(s.distance, s.glow) + 0.0; }

sdf_material sdf_field_material(vec3 p) {
    sdf_material m = sdf_their_material(sdf_their_sample(p).material, p);
    return sdf_material(m.color + 0.0, m.roughness + 0.0, m.metal + 0.0, m.emission + 0.0, m.id + 0.0);
}

struct sdf_hooks { sdf_camera camera; sdf_light light; mat2x3 bounds; };
sdf_hooks sdf_field_hooks() {
    sdf_hooks none;
    return sdf_hooks(sdf_their_camera(none.camera), sdf_their_light(sdf_sun(vec3(0.0), vec3(0.0))), sdf_their_bounds(none.bounds));
}

// The default renderer for one pixel, which is what a shape is exported with. It follows src/trace
// and src/shade operation for operation. src/shader/studio.c supplies the functions named sdf_given.
struct sdf_studio {
    sdf_camera camera;
    sdf_light lights[8];
    vec3 center;
    float radius, start, hit_distance, max_distance, normal_step, normal_weight;
    int max_steps, light_count, bounces, samples;
    sdf_sky sky;
    float occlusion, fog, ground_height, exposure;
    bool ground, tone_map, srgb;
    sdf_material ground_material;
    vec2 resolution;
};
struct sdf_sample_places { vec2 at[256]; };

sdf_studio sdf_given_studio();
sdf_sample_places sdf_given_places();
float sdf_given_distance(vec3 p);
sdf_material sdf_given_material(vec3 p);

struct sdf_march_end { bool found; float t, clearance; };

sdf_march_end sdf_march_ray(sdf_studio s, sdf_ray ray, float start, int max_steps, float penumbra) {
    sdf_march_end end = {false, start, penumbra};
    float limit = sdf_min(ray.limit, s.max_distance);
    for (int i = 0; i < max_steps && end.t <= limit; i++) {
        float gap = sdf_given_distance(sdf_along(ray.origin, ray.direction, end.t));
        end.clearance = sdf_lesser(gap / end.t, end.clearance);
        end.found = gap < s.hit_distance;
        if (end.found) break;
        end.t += gap;
    }
    return end;
}

vec3 sdf_field_normal(sdf_studio s, vec3 at) {
    float k = s.normal_weight, h = k * s.normal_step;
    float p = k * sdf_given_distance(at + vec3(h, -h, -h)), q = k * sdf_given_distance(at + vec3(-h, -h, h));
    float r = k * sdf_given_distance(at + vec3(-h, h, -h)), t = k * sdf_given_distance(at + vec3(h, h, h));
    return normalize(vec3(p - q - r + t, -p - q + r + t, -p + q - r + t));
}

struct sdf_surface { float presence, distance; vec3 position, normal; sdf_material material; };

sdf_surface sdf_find_surface(sdf_studio s, sdf_ray ray) {
    float height = ray.origin.y - s.ground_height, descent = -ray.direction.y;
    if (s.ground && sdf_min(height, descent) > 0.0) ray.limit = height / descent;
    sdf_march_end end = sdf_march_ray(s, ray, s.start, s.max_steps, 0.0);
    vec3 p = sdf_along(ray.origin, ray.direction, end.found ? end.t : ray.limit);
    if (end.found) {
        vec3 normal = sdf_field_normal(s, p);
        return sdf_surface(1.0, end.t, p, dot(normal, normal) < 4.0 ? normal : -ray.direction, sdf_given_material(p));
    }
    float presence = s.ground ? sdf_smoothstep(SDF_GROUND_FADED, SDF_GROUND_SOLID, length(p.xz - s.center.xz) / s.radius) : 0.0;
    return sdf_surface(presence, ray.limit, vec3(p.x, s.ground_height, p.z), vec3(0.0, 1.0, 0.0), s.ground_material);
}

float sdf_openness(sdf_studio s, sdf_surface at) {
    float open = 1.0, ground = s.ground ? s.ground_height : -SDF_INFINITY;
    for (int i = 0; i < SDF_OCCLUSION_TAPS && s.occlusion > 0.0; i++) {
        float height = sdf_occlusion_tap(i).x * s.radius;
        vec3 tap = sdf_along(at.position, at.normal, height);
        open = sdf_occlude(open, sdf_min(sdf_given_distance(tap), abs(tap.y - ground)), height, sdf_occlusion_tap(i).y * s.occlusion);
    }
    return open;
}

vec3 sdf_add_light(sdf_studio s, int i, vec3 color, sdf_surface at, vec3 origin, vec3 to_eye) {
    if (i >= s.light_count) return color;
    sdf_light light = s.lights[i];
    sdf_ray ray = sdf_shadow_ray(light.from, light.point, origin, at.normal, SDF_SHADOW_REACH * s.radius);
    float strength = light.point ? sdf_falloff(light.from, origin) : 1.0, softness = sdf_max(light.softness, SDF_TINY);
    if (light.shadows) {
        sdf_march_end end = sdf_march_ray(s, ray, SDF_SHADOW_START * s.radius, SDF_SHADOW_STEPS, softness);
        strength *= sdf_penumbra(end.clearance, softness) * (1.0 - float(end.found));
    }
    return sdf_along(color, sdf_reflectance(at.material, at.normal, ray.direction, to_eye) * light.color, strength);
}

#define ADD_LIGHT(i) color = sdf_add_light(s, i, color, at, mirror.origin, -ray.direction);
#define RADIANCE(bounce, deeper) \
    vec3 sdf_radiance##bounce(sdf_studio s, sdf_ray ray) { \
        sdf_surface at = sdf_find_surface(s, ray); \
        vec3 color = vec3(0.0); \
        if (at.presence > 0.0) { \
            sdf_ray mirror = sdf_make_ray(sdf_along(at.position, at.normal, SDF_LIFT * s.radius + 2.0 * s.hit_distance), reflect(ray.direction, at.normal)); \
            float gloss = bounce < s.bounces ? sdf_gloss(at.material.roughness) : 0.0; \
            if (gloss > 0.0) color = deeper; \
            color = sdf_surroundings(s.sky, at.material, at.normal, -ray.direction, mirror.direction, sdf_openness(s, at), color, gloss); \
            ADD_LIGHT(0) ADD_LIGHT(1) ADD_LIGHT(2) ADD_LIGHT(3) ADD_LIGHT(4) ADD_LIGHT(5) ADD_LIGHT(6) ADD_LIGHT(7) \
        } \
        return sdf_haze(sdf_sky_light(s.sky, ray.direction, 0.0), color, at.presence, s.fog, at.distance) + 0.0; \
    }
RADIANCE(4, color) RADIANCE(3, sdf_radiance4(s, mirror)) RADIANCE(2, sdf_radiance3(s, mirror))
RADIANCE(1, sdf_radiance2(s, mirror)) RADIANCE(0, sdf_radiance1(s, mirror))

vec4 sdf_studio_pixel(vec2 pixel) {
    const sdf_studio s = sdf_given_studio();
    const sdf_sample_places within = sdf_given_places();
    vec3 sum = vec3(-0.0);
    for (int i = 0; i < s.samples; i++) {
        vec3 color = sdf_radiance0(s, sdf_camera_ray(s.camera, floor(pixel) + within.at[i], s.resolution)) * s.exposure;
        sum += s.tone_map ? sdf_tone_map3(color) : color;
    }
    sum /= float(s.samples);
    return vec4(s.srgb ? sdf_to_srgb3(sum) : sum, 1.0);
}
