// GLSL's texture functions, on those of textures.glsl.

// Each of these comes with a bias, a level of detail or gradients, and then also with an offset.
// R is the result, Q the argument, and P what its gradients are.
#define LOOKUPS(name, R, S, Q, P, sampler, point) \
    R name(S s, Q p, float bias = 0.0) { return R(sdf_sample_here(sampler, point, bias)); } \
    R name##Lod(S s, Q p, float detail) { return R(sdf_sample_level(sampler, point, detail)); } \
    R name##Grad(S s, Q p, P dx, P dy) { return R(sdf_sample_steps(sampler, point, dx, dy, 0.0)); }
#define OFFSET_LOOKUPS(name, R, S, Q, P, O, sampler, point) \
    LOOKUPS(name, R, S, Q, P, sampler, point) \
    R name##Offset(S s, Q p, O o, float bias = 0.0) { return R(sdf_sample_here(sampler, point, bias, sdf_offset(o))); } \
    R name##LodOffset(S s, Q p, float detail, O o) { return R(sdf_sample_level(sampler, point, detail, sdf_offset(o))); } \
    R name##GradOffset(S s, Q p, P dx, P dy, O o) { return R(sdf_sample_steps(sampler, point, dx, dy, 0.0, sdf_offset(o))); }

OFFSET_LOOKUPS(texture, vec4, sampler2D, vec2, vec2, ivec2, s, p)
LOOKUPS(texture, vec4, samplerCube, vec3, vec3, s, p)
OFFSET_LOOKUPS(texture, vec4, sampler3D, vec3, vec3, ivec3, s, p)
OFFSET_LOOKUPS(texture, vec4, sampler1D, float, float, int, s, p)
OFFSET_LOOKUPS(texture, vec4, sampler2DArray, vec3, vec2, ivec2, s, p)
OFFSET_LOOKUPS(texture, float, sampler2DShadow, vec3, vec2, ivec2, COMPARING(sampler2D, p.z), p.xy)
LOOKUPS(texture, float, samplerCubeShadow, vec4, vec3, COMPARING(samplerCube, p.w), p.xyz)
OFFSET_LOOKUPS(texture, float, sampler2DArrayShadow, vec4, vec2, ivec2, COMPARING(sampler2DArray, p.w), p.xyz)
OFFSET_LOOKUPS(textureProj, vec4, sampler2D, vec3, vec2, ivec2, s, p.xy / p.z)
OFFSET_LOOKUPS(textureProj, vec4, sampler2D, vec4, vec2, ivec2, s, p.xy / p.w)
OFFSET_LOOKUPS(textureProj, vec4, sampler3D, vec4, vec3, ivec3, s, p.xyz / p.w)
OFFSET_LOOKUPS(textureProj, float, sampler2DShadow, vec4, vec2, ivec2, COMPARING(sampler2D, p.z / p.w), p.xy / p.w)

// A rectangle's coordinates count texels.
vec4 texture(sampler2DRect s, vec2 p) { return textureLod((sampler2D)s, p / vec2(s.width, s.height), 0.0); }

vec4 textureGather(sampler2D s, vec2 p, int component = 0) { return sdf_gather(ANY(s), vec3(p, 0.0), ivec2(0), component, FLAT); }
vec4 textureGather(sampler2DArray s, vec3 p, int component = 0) { return sdf_gather(ANY(s), p, ivec2(0), component, FLAT); }
vec4 textureGather(samplerCube s, vec3 p, int component = 0) { return sdf_gather(ANY(s), sdf_on_face(p), ivec2(0), component, CUBE); }
vec4 textureGather(sampler2DShadow s, vec2 p, float reference) { return textureGather(COMPARING(sampler2D, reference), p); }
vec4 textureGatherOffset(sampler2D s, vec2 p, ivec2 o, int component = 0) { return sdf_gather(ANY(s), vec3(p, 0.0), o, component, FLAT); }
vec4 textureGatherOffset(sampler2DArray s, vec3 p, ivec2 o, int component = 0) { return sdf_gather(ANY(s), p, o, component, FLAT); }

#define FETCHES(S, P, O, texel, kind) \
    vec4 texelFetch(S s, P at, int level) { return sdf_fetch(ANY(s), texel, level, kind); } \
    vec4 texelFetchOffset(S s, P at, int level, O o) { return sdf_fetch(ANY(s), texel + sdf_offset(o), level, kind); }
FETCHES(sampler2D, ivec2, ivec2, ivec3(at, 0), FLAT)
FETCHES(sampler1D, int, int, ivec3(at, 0, 0), FLAT)
FETCHES(sampler3D, ivec3, ivec3, at, SOLID)
FETCHES(sampler2DArray, ivec3, ivec2, at, FLAT)
vec4 texelFetch(sampler2DRect s, ivec2 at) { return texelFetch((sampler2D)s, at, 0); }

#define SIZES(S, R, kind) \
    R textureSize(S s, int level) { return R(sdf_level_size(ANY(s), level, kind)); } \
    int textureQueryLevels(S s) { return s.levels; }
SIZES(sampler2D, ivec2, FLAT) SIZES(samplerCube, ivec2, CUBE) SIZES(sampler3D, ivec3, SOLID)
SIZES(sampler2DArray, ivec3, FLAT) SIZES(sampler1D, int, FLAT)
SIZES(sampler2DShadow, ivec2, FLAT) SIZES(samplerCubeShadow, ivec2, CUBE) SIZES(sampler2DArrayShadow, ivec3, FLAT)
ivec2 textureSize(sampler2DRect s) { return ivec2(s.width, s.height); }

#define QUERY_DETAIL(S, P) \
    vec2 textureQueryLod(S s, P p) { \
        float detail = sdf_detail_of(s, p, sdf_ddx(p), sdf_ddy(p)); \
        return vec2(clamp(detail, 0.0, float(s.levels - 1)), detail); \
    }
QUERY_DETAIL(sampler2D, vec2) QUERY_DETAIL(samplerCube, vec3) QUERY_DETAIL(sampler3D, vec3)

// The names of GLSL 1.10, and of WebGL 1's extension.
#define OLD_NAMES(old, new, S, Q, P) \
    vec4 old(S s, Q p, float bias = 0.0) { return new(s, p, bias); } \
    vec4 old##Lod(S s, Q p, float detail) { return new##Lod(s, p, detail); } \
    vec4 old##LodEXT(S s, Q p, float detail) { return new##Lod(s, p, detail); } \
    vec4 old##GradEXT(S s, Q p, P dx, P dy) { return new##Grad(s, p, dx, dy); }
OLD_NAMES(texture1D, texture, sampler1D, float, float)
OLD_NAMES(texture2D, texture, sampler2D, vec2, vec2)
OLD_NAMES(texture3D, texture, sampler3D, vec3, vec3)
OLD_NAMES(textureCube, texture, samplerCube, vec3, vec3)
OLD_NAMES(texture2DProj, textureProj, sampler2D, vec3, vec2)
OLD_NAMES(texture2DProj, textureProj, sampler2D, vec4, vec2)
vec4 texture2DRect(sampler2DRect s, vec2 p) { return texture(s, p); }
vec4 shadow2D(sampler2DShadow s, vec3 p) { return vec4(vec3(texture(s, p)), 1.0); }

#define WHOLE(shape) typedef shape<ivec4> i##shape; typedef shape<uvec4> u##shape;
WHOLE(sampler1D) WHOLE(sampler2D) WHOLE(sampler3D) WHOLE(samplerCube) WHOLE(sampler2DArray)
