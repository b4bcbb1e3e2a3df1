/* A shader's life. */
#include "shader/shader.h"

#include "render/renderer.h"

enum { DEFAULT_ITERATIONS = 1 << 20 };

sdf_shader_options sdf_default_shader_options(void) {
    return (sdf_shader_options){.max_iterations = DEFAULT_ITERATIONS};
}

static bool check_options(const sdf_shader_options *o, sdf_error *error) {
    if (o->max_iterations < 1)
        return sdf__fail(error, SDF_INVALID,
                         "max_iterations must be above 0; start from sdf_default_shader_options");
    if ((unsigned)o->language > SDF_LANGUAGE_SHADERTOY)
        return sdf__fail(error, SDF_INVALID, "%d is not an sdf_language", (int)o->language);
    if (o->accumulate < 0 || o->accumulate > MAX_REPLAYED)
        return sdf__fail(error, SDF_INVALID, "accumulate is %d, but must be from 0 to %d",
                         o->accumulate, MAX_REPLAYED);
    if (o->define_count < 0)
        return sdf__fail(error, SDF_INVALID, "define_count is %d, which is below 0",
                         o->define_count);
    for (int i = 0; i < o->define_count; i++)
        if (!o->defines || !o->defines[i])
            return sdf__fail(error, SDF_INVALID, "define_count is %d, but defines[%d] is NULL",
                             o->define_count, i);
    return true;
}

/* Leaves the shader as it was before anything was compiled. */
static void unload(sdf_shader *shader) {
    for (pass *p = shader->passes; p < shader->passes + SDF_COUNT(shader->passes); p++) {
        if (p->field.type)
            sdf__destroy_field(&p->field);
        else
            sdf__free_programs(p);
    }
    sdf__release(&shader->arena.allocator, shader->textures.words);
    sdf__clear_arena(&shader->arena);
    *shader = (sdf_shader){.arena = shader->arena, .options = shader->options, .isa = shader->isa};
}

typedef struct creation {
    sdf_shader *shader;
    shader_front_end *front_end;
    void *argument;
} creation;

static void compile(void *argument, sdf_arena *scratch) {
    const creation *c = argument;
    unload(c->shader);
    sdf__begin_textures(&c->shader->textures, &c->shader->arena);
    c->front_end(c->shader, c->argument, scratch);
    sdf__list_shader(c->shader);
    c->shader->buffers.first_word = c->shader->textures.count;
}

sdf_shader *sdf__create_shader(const sdf_shader_options *given, shader_front_end *front_end,
                               void *argument, sdf_error *error) {
    sdf_shader_options options = given ? *given : sdf_default_shader_options();
    sdf_cancel_token cancel = sdf__cancel_token(options.renderer);
    sdf_isa isa;
    if (!check_options(&options, error) || !sdf__choose_backend(&options.backend, &isa, error))
        return NULL;
    sdf_shader *shader = sdf__allocate(&options.allocator, 1, sizeof *shader, error);
    if (!shader) return NULL;
    *shader = (sdf_shader){
        .arena = {options.allocator, .cancel = cancel}, .options = options, .isa = isa};
    if (!sdf__run_compiler(&shader->arena, compile, &(creation){shader, front_end, argument},
                           error)) {
        sdf_free_shader(shader);
        return NULL;
    }
    shader->arena.cancel = (sdf_cancel_token){0};
    return shader;
}

void sdf_free_shader(sdf_shader *shader) {
    if (!shader) return;
    sdf_allocator allocator = shader->arena.allocator;
    unload(shader);
    sdf__release(&allocator, shader);
}

const char *sdf_shader_executor(const sdf_shader *shader) {
    if (!shader) return NULL;
    const pass *p = &shader->passes[shader->buffers.count];
    return p->programs[has_program(p, PIXEL_PROGRAM) ? PIXEL_PROGRAM : DISTANCE_PROGRAM]
        .machine.executor;
}
