/* What the author of an unknown name may have meant. */
#include "base/nearest.h"
#include "lang/syntax.h"
#include "lang/types.h"

static const char METHOD_PREFIX[] = "sdf_method_";

/* Built-in names as GLSL has them, and as HLSL has. */
static const char *const TRANSLATIONS[][2] = {{"mix", "lerp"},
                                              {"fract", "frac"},
                                              {"mod", "fmod"},
                                              {"inversesqrt", "rsqrt"},
                                              {"atan", "atan2"},
                                              {"dFdx", "ddx"},
                                              {"dFdy", "ddy"},
                                              {"vec2", "float2"},
                                              {"vec3", "float3"},
                                              {"vec4", "float4"},
                                              {"ivec2", "int2"},
                                              {"ivec3", "int3"},
                                              {"ivec4", "int4"},
                                              {"uvec2", "uint2"},
                                              {"uvec3", "uint3"},
                                              {"uvec4", "uint4"},
                                              {"mat2", "float2x2"},
                                              {"mat3", "float3x3"},
                                              {"mat4", "float4x4"},
                                              {"float", "float"},
                                              {"int", "int"},
                                              {"uint", "uint"},
                                              {"bool", "bool"},
                                              {"void", "void"},
                                              {"sdf_saturate", "saturate"}};

static const char *as_question(sources *s, const char *meant) {
    return meant ? sdf__format(s->arena, "; did you mean '%s'?", meant) : "";
}

static bool is_of_kind(const name *n, unsigned kinds) {
    bool is_variable = n->local || n->global[USERS] || n->global[OURS] || n->macro[USERS];
    bool is_function = n->functions[USERS] || n->functions[OURS] || n->macro[USERS];
    return (kinds & A_VARIABLE && is_variable) || (kinds & A_FUNCTION && is_function) ||
           (kinds & A_TYPE && (n->is_type[USERS] || n->is_type[OURS]));
}

static void consider_name(sdf_nearest *search, const name *n, unsigned kinds) {
    bool is_method = strncmp(n->text, METHOD_PREFIX, strlen(METHOD_PREFIX)) == 0;
    if (is_method && kinds & A_METHOD && is_of_kind(n, A_FUNCTION))
        sdf__consider(search, n->text + strlen(METHOD_PREFIX));
    if (!is_method && is_of_kind(n, kinds)) sdf__consider(search, n->text);
}

const char *sdf__suggest_name(sources *s, const token *at, unsigned kinds) {
    sdf_nearest search = {at->name->text, NULL, 0};
    if (kinds & A_TYPE && is(at, "double")) return "; there are no doubles, so use float";
    int own = at->file->dialect == HLSL;
    for (size_t i = 0; kinds & (A_FUNCTION | A_TYPE) && i < SDF_COUNT(TRANSLATIONS); i++) {
        const char *const *pair = TRANSLATIONS[i];
        if (is(at, pair[!own]) && !is(at, pair[own])) return as_question(s, pair[own]);
        sdf__consider(&search, pair[own]);
    }
    for (int i = 0; i < s->bucket_count; i++)
        for (const name *n = s->names[i]; n; n = n->next) consider_name(&search, n, kinds);
    return as_question(s, search.best);
}

const char *sdf__suggest_member(sources *s, const token *at, const type *of) {
    sdf_nearest search = {at->name->text, NULL, 0};
    for (int i = 0; of->kind == STRUCT && i < of->count; i++)
        sdf__consider(&search, of->members[i].at->name->text);
    return as_question(s, search.best);
}
