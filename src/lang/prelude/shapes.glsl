// The programs that are made from a file that is only a shape. lang/shapes.c supplies the functions
// named sdf_their.

// What the hooks of those names return.
struct sdf_ground { bool shown; float height; sdf_material material; };
struct sdf_fog { float density; };
struct sdf_glow { vec3 color; };
struct sdf_exposure { float factor; };

sdf_ground sdf_ground_at(float height, sdf_material material) { return sdf_ground(true, height, material); }
// With the usual floor's material, for a caller who shows the ground after all.
sdf_ground sdf_no_ground() { return sdf_ground(false, 0.0, sdf_floor_material()); }

// All that hooks can set, in the order of field/hooks.c.
struct sdf_lights { sdf_light at[8]; };
struct sdf_look {
    sdf_camera camera;
    sdf_lights lights;
    sdf_sky sky;
    sdf_ground ground;
    sdf_fog fog;
    sdf_glow glow;
    sdf_exposure exposure;
};

sdf_sample sdf_their_sample(vec3 p);
sdf_material sdf_their_material(sdf_material otherwise, vec3 p, vec3 normal);
sdf_camera sdf_their_camera(sdf_camera otherwise);
sdf_lights sdf_their_light(sdf_lights otherwise);
sdf_sky sdf_their_sky(sdf_sky otherwise);
sdf_ground sdf_their_ground(sdf_ground otherwise);
sdf_fog sdf_their_fog(sdf_fog otherwise);
sdf_glow sdf_their_glow(sdf_glow otherwise);
sdf_exposure sdf_their_exposure(sdf_exposure otherwise);
mat2x3 sdf_their_bounds(mat2x3 otherwise);

sdf_sample sdf_default_sample(float distance, float id) { return sdf_paint(distance, sdf_with_id(sdf_default_material(), id)); }

// Adding 0 hides the sign of a zero, which pruning may change.
float sdf_field_distance(vec3 p) { return sdf_their_sample(p).distance + 0.0; }
vec2 sdf_field_distance_and_glow(vec3 p) { sdf_sample s = sdf_their_sample(p); return vec2(s.distance, s.glow) + 0.0; }

sdf_material sdf_field_material(vec3 p, vec3 normal) {
    sdf_material m = sdf_their_material(sdf_their_sample(p).material, p, normal);
    return sdf_material(m.color + 0.0, m.roughness + 0.0, m.metal + 0.0, m.emission + 0.0, m.id + 0.0);
}

struct sdf_hooks { sdf_look look; mat2x3 bounds; };
sdf_hooks sdf_field_hooks() {
    sdf_hooks none;
    sdf_look l = none.look;
    return sdf_hooks(sdf_look(sdf_their_camera(l.camera), sdf_their_light(l.lights), sdf_their_sky(l.sky), sdf_their_ground(l.ground),
                              sdf_their_fog(l.fog), sdf_their_glow(l.glow), sdf_their_exposure(l.exposure)),
                     sdf_their_bounds(none.bounds));
}
