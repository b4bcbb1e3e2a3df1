/* What a user should be told about a picture, which would otherwise just look empty or wrong. */
#include "base/error.h"
#include "render/check.h"
#include "render/work.h"
#include "survey/walk.h"

#include <sdf/query.h>

enum { WALKS = 256 };

static bool is_in_view(const sdf_view *view, sdf_vec3 p) {
    const sdf_camera *c = &view->camera;
    sdf_vec3 offset = sdf_sub3(p, c->eye);
    float depth = sdf_dot3(offset, c->forward), scale = c->orthographic ? 1 : depth;
    float shorter = sdf_min(view->resolution.x, view->resolution.y);
    sdf_vec2 sides = c->stretch ? sdf_splat2(1) : sdf_scale2(view->resolution, 1 / shorter);
    sdf_vec2 half = sdf_abs2(sdf_mul2(c->half_view, sides));
    return depth >= 0 &&
           sdf_abs(sdf_dot3(offset, c->right) - c->shift.x * scale) <= half.x * scale &&
           sdf_abs(sdf_dot3(offset, c->up) - c->shift.y * scale) <= half.y * scale;
}

/* Half of the walkers start well outside the sphere, where the solid may have gone. */
static void inspect(sdf_wave wave, const void *data, size_t piece) {
    (void)piece;
    const sdf_scene *scene = wave.scene;
    sdf_remarks *remarks = *(sdf_remarks *const *)data;
    sdf_prober prober = {&scene->field, wave.workspace, .is_flat = scene->figure.is_figure};
    sdf_walk walks[WALKS];
    for (int i = 0; i < WALKS; i++)
        walks[i] = (sdf_walk){.home = scene->center, .range = (i % 2 ? 4 : 0.7f) * scene->radius};
    sdf__walk_to_surface(&prober, walks, WALKS,
                         (sdf_tolerance){0x1p-12f * scene->radius, SDF_FINEST_TOLERANCE});

    const sdf_camera *now = &scene->camera, *chosen = &scene->automatic.camera;
    bool is_framed = sdf_distance3(now->eye, chosen->eye) == 0 &&
                     sdf_distance3(now->forward, chosen->forward) == 0 &&
                     now->half_view.x == chosen->half_view.x;
    bool has_ground = scene->lighting.ground && !scene->transparent &&
                      scene->lighting.ground_height == scene->automatic.ground_height;
    float lowest =
        has_ground ? scene->lighting.ground_height - 0.02f * scene->radius : -SDF_INFINITY;
    remarks->has_no_surface = true;
    for (const sdf_walk *w = walks; w < walks + WALKS; w++) {
        if (!w->landed) continue;
        remarks->has_no_surface = false;
        remarks->is_out_of_view |= is_framed && (!is_in_view(wave.view, w->at) || w->at.y < lowest);
    }
    remarks->eye_is_inside =
        !scene->figure.is_figure && !scene->rays && sdf__probe_at(&prober, scene->camera.eye) < 0;
}

bool sdf_inspect(sdf_renderer *renderer, const sdf_scene *scene, int width, int height,
                 sdf_remarks *remarks, sdf_error *error) {
    sdf_shot shot = sdf_default_shot(width, height);
    sdf_job job;
    if (!sdf__begin_job(&job, renderer, error) || !sdf__check_scene(scene, error) ||
        !sdf__check_field(scene, "field to inspect", error) || !sdf__check_shot(&shot, error))
        return false;
    if (!remarks) return sdf__fail(error, SDF_INVALID, "the remarks are NULL");
    *remarks = (sdf_remarks){0};
    sdf_work work = {
        scene, sdf_v2((float)width, (float)height), 1, inspect, &remarks, .uses_camera = true};
    return sdf__run_work(&job, &work, error);
}
