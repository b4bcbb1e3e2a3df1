#include "command.h"

#include <string.h>

static status assign(subject *s, const char *assignment) {
    size_t length = strcspn(assignment, "=");
    const char *text = assignment + length + 1;
    const parameter *p = s->builtin->parameters;
    while (p->name && (strlen(p->name) != length || strncmp(p->name, assignment, length) != 0)) p++;
    if (!p->name)
        return complain(BAD_USAGE, "%s has no constant '%.*s'; see 'sdf list %s'", s->builtin->name,
                        (int)length, assignment, s->builtin->name);

    float *values = s->settings + p->offset / sizeof(float);
    bool fits = read_floats(text, p->count, values);
    for (int i = 0; fits && i < p->count; i++)
        fits = values[i] >= p->low && values[i] <= p->high &&
               (!p->whole || values[i] == sdf_floor(values[i]));
    if (fits) return DONE;
    const char *kind = p->count == 3 ? "three numbers X,Y,Z"
                       : p->whole    ? "a whole number"
                                     : "a number";
    return complain(BAD_USAGE, "%s takes %s from %g to %g, not '%s'", p->name, kind, (double)p->low,
                    (double)p->high, text);
}

status load_subject(subject *s, const request *r, const char *name) {
    *s = (subject){.request = r, .builtin = find_builtin(name)};
    if (!s->builtin) return complain(FAILED, "there is no scene '%s'; see 'sdf list'", name);
    memcpy(s->settings, s->builtin->defaults, s->builtin->size);
    status result = DONE;
    for (int i = 0; result == DONE && i < r->assignment_count; i++)
        result = assign(s, r->assignments[i]);
    return result;
}

sdf_scene pose_subject(const subject *s, float time) {
    sdf_scene scene = pose_builtin(s->builtin, s->settings, time);
    if (s->request->samples) scene.samples = s->request->samples;
    scene.transparent = s->request->transparent;
    return scene;
}
