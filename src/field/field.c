#include "field/field.h"

static sdf_instance *find_instance(sdf_workspace *workspace, const sdf_field_type *type,
                                   const void *data, float time) {
    if (sdf__has_stopped(workspace)) return NULL;
    return sdf__find_instance(workspace, data, time, type->instance_size(data));
}

sdf_instance *sdf__prepare_instance(sdf_workspace *workspace, const sdf_field_type *type,
                                    const void *data, float time) {
    sdf_instance *instance = find_instance(workspace, type, data, time);
    if (instance && !instance->is_prepared) {
        type->prepare(instance);
        instance->is_prepared = true;
    }
    return instance;
}

bool sdf__reserve_instance(sdf_workspace *workspace, const sdf_field *field) {
    return !field->type ||
           find_instance(workspace, field->type, field->data, workspace->view->time);
}

static sdf_instance *instance_of(sdf_workspace *workspace, const sdf_field *field) {
    return sdf__prepare_instance(workspace, field->type, field->data, workspace->view->time);
}

void sdf__prepare_field(sdf_workspace *workspace, sdf_scene *scene) {
    const sdf_field_type *type = scene->field.type;
    sdf_instance *instance = type ? instance_of(workspace, &scene->field) : NULL;
    if (instance && type->run_hooks) type->run_hooks(instance, scene);
}

void sdf__bound_field(sdf_workspace *workspace, const sdf_field *field, const sdf_bounds *boxes,
                      int count, sdf_vec2 *ranges) {
    for (int i = 0; i < count; i++) ranges[i] = sdf_v2(-SDF_INFINITY, SDF_INFINITY);
    sdf_instance *instance =
        field->type && field->type->bound ? instance_of(workspace, field) : NULL;
    if (instance) field->type->bound(instance, boxes, count, ranges);
}

sdf_facts sdf__facts_of(sdf_workspace *workspace, const sdf_scene *scene) {
    const sdf_field *field = &scene->field;
    bool is_stated = field->facts.bounded || field->facts.slope > 0;
    bool can_prove = field->type && field->type->prove;
    sdf_instance *instance = !is_stated && can_prove ? instance_of(workspace, field) : NULL;
    return instance ? field->type->prove(instance, scene) : field->facts;
}

void sdf__destroy_field(const sdf_field *field) {
    if (field->type && field->type->destroy) field->type->destroy((void *)field->data);
}
