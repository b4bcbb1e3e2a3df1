#include "trace/hits.h"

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

static void find_materials(sdf_wave wave, const sdf_hits *hits) {
    const sdf_scene *scene = wave.scene;
    int count = hits->selection.count;
    if (!sdf__has_material(&scene->field)) {
        sdf__fill_material(&wave, count, hits->at.material, scene->material);
        return;
    }
    sdf_points points = {.count = sdf__padded(count),
                         .time = scene->time,
                         .material = hits->at.material,
                         .workspace = wave.workspace};
    points.p = packed3(&wave, &hits->selection, hits->traced.sampled);
    points.distance = sdf__new_plane(&wave);
    points.glow = sdf__new_plane(&wave);
    sdf__evaluate_material(&scene->field, &points);
}

void sdf__find_hits(sdf_wave *wave, const sdf_rays *rays, sdf_interest interest, sdf_hits *hits) {
    const sdf_scene *scene = wave->scene;
    const sdf_selection *selection = &hits->selection;
    sdf_hit_array *at = &hits->at;
    hits->traced = sdf__trace(wave, rays->count, rays->at, interest);
    sdf__select_lanes(wave, rays->count, hits->traced.found, &hits->selection);

    at->pixel.x = packed(wave, selection, rays->pixel.x);
    at->pixel.y = packed(wave, selection, rays->pixel.y);
    at->direction = packed3(wave, selection, rays->at.direction);
    at->position = packed3(wave, selection, hits->traced.position);
    at->distance = packed(wave, selection, hits->traced.distance);
    at->steps = packed(wave, selection, hits->traced.steps);
    at->glow = packed(wave, selection, hits->traced.glow);
    at->normal = sdf__new_planes3(wave);
    at->material.color = sdf__new_planes3(wave);
    at->material.roughness = sdf__new_plane(wave);
    at->material.metal = sdf__new_plane(wave);
    at->material.emission = sdf__new_plane(wave);
    at->material.id = sdf__new_plane(wave);
    if (!selection->count) return;

    bool glows = scene->normals.sum_glow && scene->field.has_glow;
    sdf__find_normals(*wave, selection->count, at->position, at->normal, glows ? at->glow : NULL);
    find_materials(*wave, hits);
}
