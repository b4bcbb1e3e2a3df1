/* sdf list: the built-in scenes with their constants, or a file's uniforms and samplers. */
#include "command.h"

#include <string.h>

static void describe(const builtin *scene) {
    printf("%-8s %s\n", scene->name, scene->summary);
    for (const parameter *p = scene->parameters; p->name; p++) {
        const float *values = (const float *)scene->defaults + p->offset / sizeof(float);
        int width = printf("    %s=", p->name);
        for (int i = 0; i < p->count; i++) width += printf(i ? ",%g" : "%g", (double)values[i]);
        printf("%*s %s\n", width < 36 ? 36 - width : 0, "", p->meaning);
    }
}

static void describe_uniform(const sdf_uniform_info *u) {
    enum { MOST_SHOWN = sizeof u->numbers / sizeof *u->numbers };
    printf("    %-10s ", u->type);
    int width = printf("%s=", u->name);
    for (int i = 0; i < u->count && i < MOST_SHOWN; i++)
        width += printf(i ? ",%g" : "%g", u->numbers[i]);
    if (u->count > MOST_SHOWN) width += printf(",...");
    printf("%*s %s%s\n", width < 36 ? 36 - width : 0, "",
           u->is_supplied ? "from the host"
           : u->has_value ? "set"
                          : "not set",
           u->is_read ? "" : ", not read");
}

static void describe_sampler(const sdf_sampler_info *s) {
    char place[32] = "the host's", size[64] = "";
    if (s->channel >= 0) snprintf(place, sizeof place, "channel %d", s->channel);
    int length = s->width ? snprintf(size, sizeof size, "%dx%d", s->width, s->height) : 0;
    if (s->depth > 1) snprintf(size + length, sizeof size - (size_t)length, "x%d", s->depth);
    if (s->kind == SDF_TEXTURE_CUBE)
        snprintf(size + length, sizeof size - (size_t)length, "%scube", length ? " " : "");
    printf("    %-10s %-16s %-10s %-14s ", s->type, s->name, place, size);
    print_text(s->feed, strlen(s->feed));
    printf("%s%s\n", s->is_missing && s->is_read ? ", missing" : "",
           s->is_read ? "" : ", not read");
}

static void describe_shader(const sdf_shader *shader) {
    sdf_uniform_info uniform;
    for (int i = 0; sdf_shader_uniform(shader, i, &uniform); i++) {
        if (i == 0) puts("uniforms");
        describe_uniform(&uniform);
    }
    sdf_sampler_info sampler;
    const char *pass = NULL;
    for (int i = 0; sdf_shader_sampler(shader, i, &sampler); i++) {
        if (!pass || strcmp(pass, sampler.pass) != 0) {
            printf("channels of ");
            pass = sampler.pass;
            print_text(pass, strlen(pass));
            putchar('\n');
        }
        describe_sampler(&sampler);
    }
    if (!pass && !sdf_shader_uniform(shader, 0, &uniform)) puts("no uniforms or channels");
}

static status list_file(const request *r) {
    subject s;
    status result = load_subject(&s, r, r->scene);
    if (result == DONE) result = check_standard_output();
    if (result == DONE) describe_shader(s.shader);
    free_subject(&s);
    return result;
}

status run_list(const request *r) {
    if (r->scene) {
        if (!find_builtin(r->scene)) return list_file(r);
        describe(find_builtin(r->scene));
        return DONE;
    }
    for (const builtin *const *scene = builtins; *scene; scene++) describe(*scene);
    return DONE;
}
