/* A shader's scene at one time. */
#include "query/measure.h"
#include "shader/shader.h"

/* The scalars of prelude/shapes.glsl's sdf_pose. */
enum { CAMERA = 0, LIGHT = 18, BOUNDS = 27, POSE_SIZE = 33 };
_Static_assert((int)POSE_SIZE <= (int)EXEC_OUTPUTS, "a program can give a pose");

typedef struct poser {
    sdf_shader *shader;
    sdf_view view;
    atomic_bool failed;
    sdf_workspace workspace;
    float numbers[POSE_SIZE][EXEC_MAX_LANES];
} poser;

static void begin(poser *s, float time) {
    sdf__finish_workspace(&s->workspace);
    s->view = (sdf_view){.resolution = {1, 1}, .time = time};
    s->workspace =
        (sdf_workspace){.memory = s->shader->own_memory, .view = &s->view, .cancelled = &s->failed};
    const pass *p = last_pass(s->shader);
    exec_call call = {.count = EXEC_MAX_LANES};
    for (int i = 0; i < POSE_SIZE; i++) call.outputs[i] = s->numbers[i];
    if (p->machines[POSE].executor) sdf__run_program(p, POSE, &s->workspace, &call);
}

static sdf_vec2 vec2_at(const poser *s, int i) {
    return sdf_v2(s->numbers[i][0], s->numbers[i + 1][0]);
}
static sdf_vec3 vec3_at(const poser *s, int i) {
    return sdf_v3(s->numbers[i][0], s->numbers[i + 1][0], s->numbers[i + 2][0]);
}
static bool truth_at(const poser *s, int i) { return s->numbers[i][0] != 0; }

/* The framing is that of time 0, so that a film's camera holds still. */
static void frame_shape(poser *s) {
    sdf_shader *shader = s->shader;
    sdf_field field = sdf__field_of(last_pass(shader));
    begin(s, 0);
    if (s->failed) return;
    if (last_pass(shader)->shape.bounds) {
        shader->solid = (sdf_bounds){vec3_at(s, BOUNDS), vec3_at(s, BOUNDS + 3)};
        shader->framed = sdf_scene_within(&field, shader->solid);
        shader->has_end = true;
    } else {
        shader->has_end = sdf__frame_field(&field, &s->workspace, &shader->framed, &shader->solid);
    }
    shader->is_framed = !s->failed;
}

static void pose_shape(poser *s, float time, sdf_scene *scene) {
    const lang_shape *shape = &last_pass(s->shader)->shape;
    if (!s->shader->is_framed) frame_shape(s);
    if (!s->failed) begin(s, time);
    if (s->failed) return;
    *scene = s->shader->framed;
    sdf_light *key = &scene->lighting.lights[0];
    if (shape->camera)
        scene->camera =
            (sdf_camera){vec3_at(s, CAMERA),       vec3_at(s, CAMERA + 3),  vec3_at(s, CAMERA + 6),
                         vec3_at(s, CAMERA + 9),   vec2_at(s, CAMERA + 12), vec2_at(s, CAMERA + 14),
                         truth_at(s, CAMERA + 16), truth_at(s, CAMERA + 17)};
    if (shape->light) key->from = vec3_at(s, LIGHT);
    if (shape->light && shape->light->result->kind == STRUCT)
        *key = (sdf_light){key->from, vec3_at(s, LIGHT + 3), truth_at(s, LIGHT + 6),
                           truth_at(s, LIGHT + 7), s->numbers[LIGHT + 8][0]};
}

bool sdf_shader_scene(sdf_shader *shader, float time, sdf_scene *scene, sdf_error *error) {
    if (!shader || !scene) return sdf__fail(error, SDF_INVALID, "the shader or the scene is NULL");
    if (last_pass(shader)->entry) {
        *scene = sdf_scene_within(NULL, (sdf_bounds){sdf_splat3(-1), sdf_splat3(1)});
        scene->samples = 1;
        scene->pixels = &last_pass(shader)->stage;
    } else {
        poser s = {.shader = shader};
        sdf_float_mode mode = sdf_enter_float_mode();
        pose_shape(&s, time, scene);
        sdf__finish_workspace(&s.workspace);
        sdf_leave_float_mode(mode);
        if (s.failed && error) *error = s.workspace.failure;
        if (s.failed) return false;
    }
    scene->time = time;
    return true;
}
