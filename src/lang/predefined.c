/* The macros that no file defines: the caller's, and those that go with a version of GLSL. */
#include "lang/preprocess.h"

/* The definition is on one line, whatever it holds. */
const macro *sdf__define(preprocessor *pp, const char *definition, dialect d) {
    size_t length = strcspn(definition, "=");
    char *line = sdf__format(pp->s->arena, "#define %.*s %s", (int)length, definition,
                             definition[length] ? definition + length + 1 : "1");
    for (char *c = line; (c = strpbrk(c, "\r\n"));) *c = ' ';
    sdf__preprocess(pp, sdf__add_file(pp->s, "-D", line, strlen(line), d), &(tokens){0});
    return pp->last_defined;
}

/* Makes the macro 1, or undefined, unless the caller has defined it. */
static void set_flag(preprocessor *pp, const char *called, bool is_defined) {
    macro **known = &sdf__name_of(pp->s, called)->macro[USERS];
    if (*known && (*known)->pinned) return;
    *known = is_defined ? SDF_NEW(pp->s->arena, macro, 1) : NULL;
    if (is_defined)
        SDF_PUSH(pp->s->arena, (*known)->body,
                 (token){.name = sdf__name_of(pp->s, "1"), .kind = NUMBER});
}

void sdf__set_version(preprocessor *pp, int version, const char *profile) {
    bool is_es = version == 100 || strcmp(profile, "es") == 0,
         has_profile = !is_es && version >= 150;
    pp->version = version;
    pp->counts_from_directive = !is_es && version < 330;
    set_flag(pp, "GL_ES", is_es);
    set_flag(pp, "GL_FRAGMENT_PRECISION_HIGH", is_es || version >= 130);
    set_flag(pp, "GL_core_profile", has_profile && strcmp(profile, "compatibility") != 0);
    set_flag(pp, "GL_compatibility_profile", has_profile && strcmp(profile, "compatibility") == 0);

    /* WebGL 1's extensions, which later versions have built in. */
    set_flag(pp, "GL_OES_standard_derivatives", version == 100);
    set_flag(pp, "GL_EXT_shader_texture_lod", version == 100);
}
