/* The public way to evaluate a field: from within another, or from no frame at all. */
#include "field/field.h"

typedef void evaluator(const sdf_field *field, const sdf_points *points);

static void evaluate_material(const sdf_field *field, const sdf_points *points) {
    if (sdf__has_material(field)) {
        sdf__evaluate_material(field, points);
        return;
    }
    for (int i = 0; i < points->count; i++)
        sdf_store_material(points->material, i, sdf_default_material());
}

/* The batch is then a frame of its own. */
static bool evaluate_alone(evaluator *run, const sdf_field *field, sdf_points points,
                           sdf_error *error) {
    sdf_lone_frame frame;
    sdf__begin_lone_frame(&frame, points.time, NULL, (sdf_cancel_token){0});
    points.workspace = &frame.workspace;
    run(field, &points);
    return sdf__end_lone_frame(&frame, error);
}

static bool evaluate(evaluator *run, const sdf_field *field, const sdf_points *points,
                     sdf_error *error) {
    if (!field || !field->distance.on[SDF_ISA_BASELINE])
        return sdf__fail(error, SDF_INVALID, "the field is NULL or empty");
    if (points->count < 0 || points->count % SDF_LANES)
        return sdf__fail(error, SDF_INVALID, "a batch has %d points, but needs a multiple of %d",
                         points->count, SDF_LANES);
    if (!points->workspace) return evaluate_alone(run, field, *points, error);
    run(field, points);
    return sdf__check_frame(points->workspace, error);
}

static bool has_arrays(sdf_vec3_array a) { return a.x && a.y && a.z; }

bool sdf_evaluate_field(const sdf_field *field, const sdf_points *points, sdf_error *error) {
    if (!points || !has_arrays(points->p) || !points->distance ||
        (field && field->has_glow && !points->glow))
        return sdf__fail(error, SDF_INVALID,
                         "the batch, or an array that the field needs, is NULL");
    return evaluate(sdf__evaluate_distance, field, points, error);
}

bool sdf_evaluate_material(const sdf_field *field, const sdf_points *points, sdf_error *error) {
    const sdf_material_array *m = points ? &points->material : NULL;
    if (!m || !has_arrays(points->p) || !has_arrays(m->color) || !m->roughness || !m->metal ||
        !m->emission || !m->id)
        return sdf__fail(error, SDF_INVALID,
                         "the batch, or an array that the field needs, is NULL");
    return evaluate(evaluate_material, field, points, error);
}
