/* A pixel shader's inputs that vary over the picture.
 *
 * There is no mesh, only a quad that covers the picture and faces the eye. So an input is a
 * coordinate on that quad, unless its name says that it is a colour or a normal. */
#include "lang/lower.h"

#include <strings.h>

static bool starts_with(const token *t, const char *start) {
    return strncasecmp(t->name->text, start, strlen(start)) == 0;
}

/* The function of the library's that gives it. */
static const char *source_of(const lowerer *l, const token *at) {
    if (starts_with(at, "COLOR") || sdf__is_among(at, "v_color vColor")) return "sdf_vertex_color";
    if (starts_with(at, "NORMAL") || sdf__is_among(at, "v_normal vNormal"))
        return "sdf_vertex_normal";
    if (at->file->dialect != HLSL)
        return is(at, "surfacePosition") ? "sdf_surface_position" : "sdf_texture_coordinate";
    if (starts_with(at, "SV_Position") || starts_with(at, "VPOS") || starts_with(at, "POSITION"))
        return "sdf_pixel_position";
    if (starts_with(at, "SV_IsFrontFace") || starts_with(at, "VFACE")) return "sdf_vertex_color";
    if (starts_with(at, "SV_")) return "sdf_first_primitive";
    return l->u->options.v_runs_up ? "sdf_upright_coordinate" : "sdf_texture_coordinate";
}

value sdf__varying(lowerer *l, const token *at, const type *t) {
    if (is_vector(t)) return sdf__reshape(l, sdf__call_library(l, at, source_of(l, at), NULL), t);
    if (t->kind != STRUCT)
        REJECT(l, at, "an input must be a scalar or a vector, not %s", NAME_OF(l, t));
    value v = sdf__zero(l, t);
    for (const member *m = t->members; m < t->members + t->count; m++) {
        const token *role =
            m->at->file->dialect == HLSL && m->type->kind != STRUCT ? m->semantic : m->at;
        if (role)
            memcpy(v.at + m->offset, sdf__varying(l, role, m->type).at,
                   (size_t)m->type->size * sizeof *v.at);
    }
    return v;
}

/* A shader may declare gl_FragCoord again, to say where it counts from. */
value sdf__fragment_coordinate(lowerer *l, const node *variable) {
    unsigned qualifiers = variable->spec->qualifiers;
    value layout[] = {sdf__scalar_value(l, BOOL, ir_bool(l->p, qualifiers & Q_UPPER_LEFT)),
                      sdf__scalar_value(l, BOOL, ir_bool(l->p, qualifiers & Q_INTEGER_CENTER))};
    return sdf__call_library(l, variable->at, "sdf_fragment_coordinate", layout);
}
