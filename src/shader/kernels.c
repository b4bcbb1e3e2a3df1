/* Running a pass's programs in a thread's workspace, and as a field. */
#include "shader/shader.h"

/* What a workspace starts with. */
typedef struct head {
    surveyor surveyors[POSE]; /* each is set up at its first use */
    uint32_t uniforms[];
} head;

static head *head_of(const sdf_workspace *workspace) { return (head *)(void *)workspace->memory; }

static size_t reserve(pass *p, size_t size) {
    size_t at = p->memory_size;
    p->memory_size += (size + EXEC_LINE - 1) & -(size_t)EXEC_LINE;
    return at;
}

static sdf_facts prove(const sdf_scene *scene, sdf_workspace *workspace);

void sdf__lay_out_memory(pass *p) {
    reserve(p, sizeof(head) + (size_t)p->unit->words.count * sizeof(uint32_t));
    for (int i = 0; i < PROGRAMS; i++)
        p->memory_at[i] = reserve(p, sdf__machine_memory(&p->machines[i]));
    for (int i = 0; i < POSE; i++) {
        if (!p->analyses[i].folds) continue;
        p->lists_at[i] = reserve(p, sdf__machine_memory(&p->analyses[i].over_lists));
        p->pruner_at[i] = reserve(p, sdf__pruner_size(p->analyses[i].folds));
    }
    p->field = (struct sdf_compiled_field){p->memory_size, prove};
}

static void prepare(const pass *p, sdf_workspace *workspace) {
    head *h = head_of(workspace);
    for (int i = 0; i < POSE; i++) h->surveyors[i].analysis = NULL;
    sdf__fill_uniforms(p, workspace->view, h->uniforms);
    for (int i = 0; i < PROGRAMS; i++)
        sdf__prepare_machine(&p->machines[i], workspace->memory + p->memory_at[i], h->uniforms,
                             p->shader->words);
    workspace->prepared = true;
}

static void leave_atlases(sdf_workspace *workspace) {
    for (int i = 0; i < POSE; i++)
        if (head_of(workspace)->surveyors[i].analysis)
            sdf__leave_atlas(&head_of(workspace)->surveyors[i]);
}

/* NULL if memory has run out. */
static surveyor *surveyor_of(const pass *p, int program, sdf_workspace *workspace) {
    head *h = head_of(workspace);
    surveyor *s = &h->surveyors[program];
    analysis *a = &p->analyses[program];
    if (!s->analysis) {
        *s = (surveyor){.analysis = a, .workspace = workspace};
        sdf__place_pruner(&s->pruner, a->folds, a->rules, p->shader->isa,
                          workspace->memory + p->pruner_at[program]);
        sdf__prepare_machine(&a->over_lists, workspace->memory + p->lists_at[program], h->uniforms,
                             p->shader->words);
        sdf__set_pruner_uniforms(&s->pruner, h->uniforms, p->shader->words);
        sdf__take_atlas(s, p->shader->words, p->shader->version);
        workspace->finish = leave_atlases;
    }
    return s->atlas ? s : NULL;
}

static sdf_facts prove(const sdf_scene *scene, sdf_workspace *workspace) {
    const pass *p = scene->field.data;
    if (!workspace->prepared) prepare(p, workspace);
    surveyor *s = p->analyses[DISTANCE].folds ? surveyor_of(p, DISTANCE, workspace) : NULL;
    return s ? sdf__prove_facts(s, scene, p->shader->has_end ? &p->shader->solid : NULL)
             : (sdf_facts){0};
}

typedef struct endless {
    sources sources;
    const token *loop;
    int limit;
} endless;

static void blame(void *argument) {
    endless *e = argument;
    sdf__reject(
        &e->sources, e->loop,
        "this loop does not end: one pixel or point passed the limit of %d iterations. If it does end, raise that with --max-iterations (in C, options.max_iterations)",
        e->limit);
}

bool sdf__run_program(const pass *p, int program, sdf_workspace *workspace, exec_call *call) {
    if (!workspace->prepared) prepare(p, workspace);
    if (program != POSE && p->analyses[program].over_lists.executor) {
        surveyor *s = surveyor_of(p, program, workspace);
        if (!s || s->atlas->top) return s && sdf__run_pruned(p, program, s, call);
    }
    return sdf__run_on(p, &p->machines[program], p->memory_at[program], workspace, call);
}

bool sdf__run_on(const pass *p, const machine *m, size_t memory_at, sdf_workspace *workspace,
                 exec_call *call) {
    call->cancelled = workspace->cancelled;
    call->memory[IR_TEXTURES] = p->shader->words;
    uint32_t loop;
    machine_outcome outcome = sdf__run_machine(m, workspace->memory + memory_at, call, &loop);
    if (outcome != MACHINE_ENDLESS) return outcome == MACHINE_DONE;

    sdf_arena arena = {.allocator = p->shader->arena.allocator};
    sdf__try(
        &arena, blame,
        &(endless){{.arena = &arena}, p->unit->loops.at[loop], p->shader->options.max_iterations},
        &workspace->failure);
    sdf__clear_arena(&arena);
    atomic_store(workspace->cancelled, true);
    return false;
}

static void evaluate_distance(const void *batch, const void *data) {
    const sdf_points *points = batch;
    exec_call call = {.inputs = {points->p.x, points->p.y, points->p.z},
                      .outputs = {points->distance, points->glow},
                      .count = points->count};
    if (sdf__run_program(data, DISTANCE, points->workspace, &call)) return;
    for (int i = 0; i < points->count; i++)
        points->distance[i] = SDF_INFINITY; /* ends every march */
}

static void evaluate_material(const void *batch, const void *data) {
    const sdf_points *points = batch;
    sdf_material_array m = points->material;
    exec_call call = {
        .inputs = {points->p.x, points->p.y, points->p.z},
        .outputs = {m.color.x, m.color.y, m.color.z, m.roughness, m.metal, m.emission, m.id},
        .count = points->count};
    sdf__run_program(data, MATERIAL, points->workspace, &call);
}

sdf_field sdf__field_of(const pass *p) {
    return (sdf_field){.distance.on = {evaluate_distance},
                       .material.on = {p->machines[MATERIAL].executor ? evaluate_material : NULL},
                       .has_glow = p->machines[DISTANCE].outputs > 1,
                       .data = p,
                       .compiled = &p->field};
}
