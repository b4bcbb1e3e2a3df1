#include "trace/hits.h"

#include "trace/automatic.h"
#include "trace/normals.h"

/* When every ray hits, a plane is packed as it stands. */
static float *packed(sdf_wave *wave, const sdf_selection *selection, float *from) {
    if (selection->count == sdf__padded(selection->total)) return from;
    float *to = sdf__new_plane(wave);
    sdf__pack(wave, selection, from, to);
    return to;
}

static sdf_vec3_array packed3(sdf_wave *wave, const sdf_selection *selection, sdf_vec3_array from) {
    float *x = packed(wave, selection, from.x), *y = packed(wave, selection, from.y);
    return (sdf_vec3_array){x, y, packed(wave, selection, from.z)};
}

void sdf__fill_material(const sdf_wave *wave, int count, sdf_material_array planes,
                        sdf_material material) {
    sdf__fill3(wave, count, planes.color, material.color);
    sdf__fill(wave, count, planes.roughness, material.roughness);
    sdf__fill(wave, count, planes.metal, material.metal);
    sdf__fill(wave, count, planes.emission, material.emission);
    sdf__fill(wave, count, planes.id, material.id);
}

void sdf__find_materials(sdf_wave wave, int count, sdf_vec3_array p, sdf_vec3_array normal,
                         sdf_material_array material) {
    const sdf_scene *scene = wave.scene;
    if (!sdf__has_material(&scene->field)) {
        sdf__fill_material(&wave, count, material, scene->material);
        return;
    }
    sdf_points points = {.count = sdf__padded(count),
                         .time = scene->time,
                         .p = p,
                         .material = material,
                         .workspace = wave.workspace,
                         .normal = normal};
    points.distance = sdf__new_plane(&wave);
    points.glow = sdf__new_plane(&wave);
    sdf__evaluate_material(&scene->field, &points);
}

/* A hit's material is that of its last sample. */
static void find_materials(sdf_wave wave, const sdf_hits *hits) {
    sdf_vec3_array p = hits->at.position;
    if (sdf__has_material(&wave.scene->field) && !wave.marches_automatically)
        p = packed3(&wave, &hits->selection, hits->traced.sampled);
    sdf__find_materials(wave, hits->selection.count, p, hits->at.normal, hits->at.material);
}

void sdf__find_hits(sdf_wave *wave, const sdf_rays *rays, sdf_interest interest, sdf_hits *hits) {
    const sdf_selection *selection = &hits->selection;
    sdf_hit_array *at = &hits->at;
    hits->traced = wave->marches_automatically ? sdf__trace_automatically(wave, rays, interest)
                                               : sdf__trace(wave, rays->count, rays->at, interest);
    sdf__select_lanes(wave, rays->count, hits->traced.found, &hits->selection);

    at->pixel.x = packed(wave, selection, rays->pixel.x);
    at->pixel.y = packed(wave, selection, rays->pixel.y);
    at->direction = packed3(wave, selection, rays->at.direction);
    at->position = packed3(wave, selection, hits->traced.position);
    at->distance = packed(wave, selection, hits->traced.distance);
    at->steps = packed(wave, selection, hits->traced.steps);
    at->glow = packed(wave, selection, hits->traced.glow);
    at->normal = sdf__new_planes3(wave);
    at->material = sdf__new_materials(wave);
    if (!selection->count) return;

    sdf__find_hit_normals(*wave, selection->count, at);
    find_materials(*wave, hits);
}
