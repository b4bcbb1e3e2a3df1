#include "command.h"

static void describe(const builtin *scene) {
    printf("%-8s %s\n", scene->name, scene->summary);
    for (const parameter *p = scene->parameters; p->name; p++) {
        const float *values = (const float *)scene->defaults + p->offset / sizeof(float);
        int width = printf("    %s=", p->name);
        for (int i = 0; i < p->count; i++) width += printf(i ? ",%g" : "%g", (double)values[i]);
        printf("%*s %s\n", width < 36 ? 36 - width : 0, "", p->meaning);
    }
}

status run_list(const request *r) {
    if (r->scene) {
        if (!find_builtin(r->scene))
            return complain(FAILED, "there is no built-in scene '%s'; see 'sdf list'", r->scene);
        describe(find_builtin(r->scene));
        return DONE;
    }
    for (const builtin *const *scene = builtins; *scene; scene++) describe(*scene);
    return DONE;
}
