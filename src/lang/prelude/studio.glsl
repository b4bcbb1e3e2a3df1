// The default renderer for one pixel, which is what a shape is exported with. It loops over the same
// formulas as src/trace and src/shade, in the same order. src/shader/studio.c supplies the functions
// named sdf_given.
struct sdf_own_march { bool is_own; int max_steps; float hit_distance; };
struct sdf_own_normals { bool are_own; float step, weight; };
struct sdf_studio {
    sdf_look look;
    sdf_stepping stepping;
    sdf_own_march march;
    sdf_own_normals normals;
    vec3 center;
    float radius, start, max_distance, occlusion, lift, contour_spacing;
    float rise[SDF_OCCLUSION_TAPS];
    int light_count, bounces, samples;
    bool haze, glows, tone_map, srgb, is_figure;
    vec2 resolution;
};
struct sdf_sample_places { vec2 at[256]; };

sdf_studio sdf_given_studio();
sdf_sample_places sdf_given_places();
float sdf_given_distance(vec3 p);
vec2 sdf_given_distance_and_glow(vec3 p);
sdf_material sdf_given_material(vec3 p, vec3 normal);

float sdf_value_along(sdf_ray ray, float t) { return sdf_given_distance(sdf_along(ray.origin, ray.direction, t)); }

// Sphere tracing and the search share one loop, so that the field's code stands there once.
sdf_search sdf_march_ray(sdf_stepping s, sdf_ray ray, float start) {
    vec2 span = s.clips ? sdf_span_in_box(s, ray, start, 0.0) : vec2(start, ray.limit);
    sdf_search at = sdf_begin_search(span.x);
    sdf_tracing tracing = sdf_begin_tracing(span.x);
    int traced_steps = s.traced_steps, left = traced_steps;
    for (bool goes_on = span.x <= span.y; goes_on;) {
        float value = sdf_value_along(ray, at.t);
        if (traced_steps == 0 || left == 0) {
            at = sdf_search_step(s, at, value, span.y);
            goes_on = sdf_search_goes_on(s, at, span.y);
            continue;
        }
        float free = sdf_free_distance(s, value);
        bool hits = value < s.hit_value && !sdf_leaves_gap(tracing, free);
        if (hits && sdf_overshot(s, value) && left < traced_steps) {
            at.t = at.outside = span.x;
            left = 0;
        } else if (hits) {
            at.inside = at.t;
            goes_on = false;
        } else {
            tracing = sdf_trace_step(tracing, free);
            goes_on = tracing.safe <= span.y;
            at.t = at.outside = --left > 0 ? tracing.t : tracing.safe;
        }
    }
    return at;
}

sdf_search sdf_own_march_ray(sdf_own_march march, sdf_ray ray, float start) {
    sdf_search at = sdf_begin_search(start);
    for (int i = 0; i < march.max_steps && at.outside <= ray.limit; i++) {
        float value = sdf_value_along(ray, at.outside);
        if (value < march.hit_distance) { at.inside = at.outside; break; }
        at.outside += value;
    }
    return at;
}

vec3 sdf_normal_by_sign(sdf_stepping s, vec3 hit, vec3 direction) {
    sdf_mat3 frame = sdf_frame_around(direction);
    float first = 0.0, ahead = 0.0, change = 0.5;
    for (int i = 0; i < 2 * SDF_TANGENT_STEPS; i++) {
        if (i == SDF_TANGENT_STEPS) { first = ahead; ahead = 0.0; change = 0.5; }
        vec3 tangent = sdf_tangent(i < SDF_TANGENT_STEPS ? frame.x : frame.y, frame.z, ahead);
        ahead = sdf_bisect_tangent(s, ahead, change, sdf_given_distance(sdf_along(hit, tangent, s.normal_step)));
        change *= 0.5;
    }
    return sdf_normal_from_tangents(frame, vec2(first, ahead));
}

vec3 sdf_field_normal(sdf_studio s, vec3 hit, vec3 direction) {
    bool are_own = s.normals.are_own;
    if (!are_own && s.stepping.normals_by_sign) return sdf_normal_by_sign(s.stepping, hit, direction);
    vec3 at = are_own ? hit : sdf_back_off(s.stepping, hit, direction);
    float h = are_own ? s.normals.step * s.normals.weight : s.stepping.normal_step;
    vec4 v = vec4(sdf_given_distance(at + vec3(h, -h, -h)), sdf_given_distance(at + vec3(-h, -h, h)),
                  sdf_given_distance(at + vec3(-h, h, -h)), sdf_given_distance(at + vec3(h, h, h)));
    if (!are_own) return sdf_tetrahedral_normal(v.x, v.y, v.z, v.w);
    v *= s.normals.weight;
    return normalize(vec3(v.x - v.y - v.z + v.w, -v.x - v.y + v.z + v.w, -v.x + v.y - v.z + v.w));
}

struct sdf_surface { float presence, distance; vec3 position, normal; sdf_material material; float glow_limit; };

sdf_surface sdf_find_surface(sdf_studio s, sdf_ray ray, float clear) {
    sdf_ground ground = s.look.ground;
    float height = ray.origin.y - ground.height, descent = -ray.direction.y;
    float to_ground = ground.shown && sdf_min(height, descent) > 0.0 ? height / descent : SDF_INFINITY;
    ray.limit = to_ground;
    ray.limit = s.march.is_own ? sdf_min(to_ground, sdf_min(s.max_distance, 3.40282347e38)) : sdf_scene_limit(ray, s.center, s.max_distance);
    sdf_search end = s.march.is_own ? sdf_own_march_ray(s.march, ray, s.start) : sdf_march_ray(s.stepping, ray, sdf_greater(clear, s.start));
    vec3 p = sdf_along(ray.origin, ray.direction, sdf_search_hit(end) ? end.outside : to_ground);
    if (sdf_search_hit(end)) {
        vec3 normal = sdf_field_normal(s, p, ray.direction);
        return sdf_surface(1.0, end.outside, p, dot(normal, normal) < 4.0 ? normal : -ray.direction, sdf_given_material(p, normal), end.outside);
    }
    float presence = ground.shown ? sdf_smoothstep(SDF_GROUND_FADED, SDF_GROUND_SOLID, length(p.xz - s.center.xz) / s.radius) : 0.0;
    return sdf_surface(presence, to_ground, vec3(p.x, ground.height, p.z), vec3(0.0, 1.0, 0.0), ground.material, ray.limit);
}

float sdf_openness(sdf_studio s, vec3 start, vec3 normal, int sample_number) {
    float open = 1.0, ground = s.look.ground.shown ? s.look.ground.height : -SDF_INFINITY;
    int stride = sdf_occlusion_stride(s.samples);
    for (int k = 0; k < SDF_OCCLUSION_TAPS / stride && s.occlusion > 0.0; k++) {
        int i = k * stride + (sample_number & (stride - 1));
        float height = sdf_occlusion_tap(i).x * s.radius;
        vec3 tap = sdf_along(start, normal, height);
        float gap = sdf_occlusion_gap(sdf_given_distance(tap), s.rise[i], abs(tap.y - ground), height);
        open = sdf_occlude(open, gap, height, sdf_occlusion_tap(i).y * (s.occlusion * float(stride)));
    }
    return open;
}

// `place` is the pixel's x and y, and the sample's number.
float sdf_light_seen(sdf_studio s, sdf_light light, sdf_ray axis, vec3 place) {
    sdf_stepping step = s.stepping;
    float room = light.point ? sdf_free_distance(step, sdf_given_distance(light.from)) : SDF_INFINITY;
    float spread = sdf_cone_spread(light.softness, room, axis.limit);
    vec2 span = step.clips ? sdf_cone_in_box(step, axis, spread) : vec2(0.0, axis.limit);
    sdf_cone_march cone = sdf_begin_cone(span.x, s.lift, s.radius);
    while (sdf_cone_goes_on(cone, span.y)) cone = sdf_cone_step(step, cone, sdf_value_along(axis, cone.axis.t), spread, s.lift);
    if (sdf_cone_is_filled(cone)) return 0.0;

    span = sdf_span_in_doubt(cone, span.y);
    int rays = sdf_cone_gave_up(cone) ? SDF_LONG_SHADOW_RAYS : SDF_SHADOW_RAYS;
    float blocked = 0.0;
    for (int i = 0; i < rays && span.x <= span.y; i++) {
        vec3 direction = sdf_towards_disc(axis.direction, spread, place.xy, float(i * s.samples) + place.z, float(s.samples * rays));
        sdf_search end = sdf_march_ray(sdf_shadow_stepping(step), sdf_ray(axis.origin, direction, span.y), span.x);
        blocked += float(sdf_search_hit(end));
    }
    return 1.0 - blocked / float(rays);
}

vec3 sdf_add_light(sdf_studio s, int i, vec3 color, sdf_surface at, vec3 origin, vec3 to_eye, vec3 place) {
    if (i >= s.light_count) return color;
    sdf_light light = s.look.lights.at[i];
    sdf_ray ray = sdf_shadow_ray(light.from, light.point, origin, at.normal, SDF_SHADOW_REACH * s.radius);
    float strength = light.point ? sdf_falloff(light.from, origin) : 1.0;
    if (light.shadows) strength *= sdf_light_seen(s, light, ray, place);
    return sdf_along(color, sdf_reflectance(at.material, at.normal, ray.direction, to_eye) * light.color, strength);
}

float sdf_glow_along(sdf_studio s, sdf_ray ray, float limit) {
    sdf_glow_sum glow;
    for (bool goes_on = s.glows; goes_on;) {
        goes_on = glow.t < limit;
        glow = sdf_glow_step(s.stepping, glow, sdf_given_distance_and_glow(sdf_along(ray.origin, ray.direction, glow.t)), limit, s.radius);
    }
    return glow.sum;
}

vec3 sdf_through_air(sdf_studio s, sdf_ray ray, sdf_surface at, vec3 color) {
    float presence = at.presence;
    if (s.haze) presence *= sdf_distance_fade(at.distance, distance(ray.origin, s.center), s.max_distance);
    color = sdf_haze(sdf_sky_light(s.look.sky, ray.direction, 0.0), color, presence, s.look.fog.density, at.distance);
    return sdf_along(color, s.look.glow.color, sdf_glow_along(s, ray, at.glow_limit));
}

#define ADD_LIGHT(i) color = sdf_add_light(s, i, color, at, mirror.origin, -ray.direction, place);
#define RADIANCE(bounce, deeper) \
    vec3 sdf_radiance##bounce(sdf_studio s, sdf_ray ray, float clear, vec3 place) { \
        sdf_surface at = sdf_find_surface(s, ray, clear); \
        vec3 color = vec3(0.0); \
        if (at.presence > 0.0) { \
            vec3 start = sdf_back_off(s.stepping, at.position, ray.direction); \
            sdf_ray mirror = sdf_make_ray(sdf_along(start, at.normal, s.lift), reflect(ray.direction, at.normal)); \
            float gloss = bounce < s.bounces ? sdf_gloss(at.material.roughness) : 0.0; \
            if (gloss > 0.0) color = deeper; \
            color = sdf_surroundings(s.look.sky, at.material, at.normal, -ray.direction, mirror.direction, sdf_openness(s, start, at.normal, int(place.z)), color, gloss); \
            ADD_LIGHT(0) ADD_LIGHT(1) ADD_LIGHT(2) ADD_LIGHT(3) ADD_LIGHT(4) ADD_LIGHT(5) ADD_LIGHT(6) ADD_LIGHT(7) \
        } \
        return sdf_through_air(s, ray, at, color); \
    }
RADIANCE(4, color) RADIANCE(3, sdf_radiance4(s, mirror, 0.0, place)) RADIANCE(2, sdf_radiance3(s, mirror, 0.0, place))
RADIANCE(1, sdf_radiance2(s, mirror, 0.0, place)) RADIANCE(0, sdf_radiance1(s, mirror, 0.0, place))

vec3 sdf_figure_sample(sdf_studio s, vec2 pixel) {
    sdf_camera camera = s.look.camera;
    vec3 p = sdf_camera_ray(camera, pixel, s.resolution).origin;
    vec3 values = vec3(sdf_given_distance(p), sdf_given_distance(sdf_camera_ray(camera, pixel + vec2(SDF_FIGURE_TAP, 0.0), s.resolution).origin),
                       sdf_given_distance(sdf_camera_ray(camera, pixel + vec2(0.0, SDF_FIGURE_TAP), s.resolution).origin));
    return sdf_figure_color(values, sdf_given_material(p, vec3(0.0, 0.0, 1.0)).color, s.look.sky.horizon, sdf_figure_coverage(values), s.contour_spacing);
}

float sdf_head_start(sdf_studio s, vec2 pixel) {
    if (s.samples == 1 || s.march.is_own) return 0.0;
    sdf_ray axis = sdf_beam_axis(s.look.camera, floor(pixel), s.resolution);
    axis.limit = sdf_scene_limit(axis, s.center, s.max_distance);
    vec2 size = sdf_beam_size(s.look.camera, s.resolution), span = sdf_beam_span(s.stepping, axis, size);
    sdf_beam beam = sdf_beam(span.x, SDF_BEAM_STEPS);
    while (sdf_beam_goes_on(beam, span.y)) beam = sdf_beam_step(s.stepping, beam, sdf_value_along(axis, beam.t), size);
    return beam.t;
}

vec4 sdf_studio_pixel(vec2 pixel) {
    const sdf_studio s = sdf_given_studio();
    const sdf_sample_places within = sdf_given_places();
    float clear = sdf_head_start(s, pixel);
    vec3 sum = vec3(-0.0);
    for (int i = 0; i < s.samples; i++) {
        vec2 at = floor(pixel) + within.at[i];
        vec3 color = s.is_figure ? sdf_figure_sample(s, at) : sdf_radiance0(s, sdf_camera_ray(s.look.camera, at, s.resolution), clear, vec3(at, float(i)));
        color *= s.look.exposure.factor;
        sum += s.tone_map ? sdf_tone_map3(color) : color;
    }
    sum /= float(s.samples);
    return vec4(s.srgb ? sdf_to_srgb3(sum) : sum, 1.0);
}
