/* A field as an object. The tracer and the queries see nothing else of it.
 *
 *     prepare    for a frame, with its time, number and size; a shape's hooks run here
 *     evaluate   a batch of points, by the kernels in the sdf_field itself
 *     bound      a batch of boxes, if it knows how
 *     destroy
 *
 * A C function needs only to evaluate, so its field has no type. Any other kind has one, and its
 * kernels get their state from sdf__prepare_instance. */
#ifndef SDF_FIELD_FIELD_H
#define SDF_FIELD_FIELD_H

#include "field/workspace.h"

#include <sdf/scene.h>

typedef struct sdf_field_type {
    /* The bytes of an instance, whose owner is the field's data. */
    size_t (*instance_size)(const void *data);

    /* Fills in the instance's memory for its view. */
    void (*prepare)(sdf_instance *instance);

    /* The rest are optional. Each fails the frame if it fails. */

    /* Sets those members of the scene that follow a hook; see hooks.h. */
    void (*run_hooks)(sdf_instance *instance, sdf_scene *scene);

    /* For each box, a low and a high that no value in it passes. */
    void (*bound)(sdf_instance *instance, const sdf_bounds *boxes, int count, sdf_vec2 *ranges);

    /* What can be proven for this frame, of what the scene's march can use. */
    sdf_facts (*prove)(sdf_instance *instance, const sdf_scene *scene);

    void (*destroy)(void *data);
} sdf_field_type;

/* The thread's instance, prepared at its first use in a frame; or NULL if the frame has stopped. */
sdf_instance *sdf__prepare_instance(sdf_workspace *workspace, const sdf_field_type *type,
                                    const void *data, float time);

/* Takes the memory now that the field will want on this thread. */
bool sdf__reserve_instance(sdf_workspace *workspace, const sdf_field *field);

/* Prepares the scene's field for the workspace's frame, and lets its hooks set the scene. */
void sdf__prepare_field(sdf_workspace *workspace, sdf_scene *scene);

/* Once the frame has stopped, every distance is infinite, which ends every march. */
static inline void sdf__evaluate_distance(const sdf_field *field, const sdf_points *points) {
    const sdf_workspace *workspace = points->workspace;
    if (!sdf__has_stopped(workspace))
        sdf__run_kernel(&field->distance, workspace->isa, points, field->data);
    if (!sdf__has_stopped(workspace)) return;
    for (int i = 0; i < points->count; i++) points->distance[i] = SDF_INFINITY;
}

static inline bool sdf__has_material(const sdf_field *field) {
    return field->material.on[SDF_ISA_BASELINE] != NULL;
}

/* The field must have one. */
static inline void sdf__evaluate_material(const sdf_field *field, const sdf_points *points) {
    sdf__run_kernel(&field->material, points->workspace->isa, points, field->data);
}

/* A range from -infinity to infinity says nothing, and is the only one that may hold a NaN. */
void sdf__bound_field(sdf_workspace *workspace, const sdf_field *field, const sdf_bounds *boxes,
                      int count, sdf_vec2 *ranges);

/* Those that the field states, or else those that it can prove. */
sdf_facts sdf__facts_of(sdf_workspace *workspace, const sdf_scene *scene);

/* Only its maker may call this, once no copy of the field is in use. */
void sdf__destroy_field(const sdf_field *field);

#endif
