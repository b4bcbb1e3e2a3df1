/* The exported file around its body. */
#include "export/export.h"

static void write_table(sdf_text *out, const char *name, ir_words words, bool hlsl) {
    sdf__write(out, hlsl ? "\nstatic const uint %s[%d] = {" : "\nconst uint %s[%d] = uint[](", name,
               words.count);
    for (int i = 0; i < words.count; i++)
        sdf__write(out, "%s%s0x%08xu", i ? "," : "", i % 8 ? " " : "\n    ", words.at[i]);
    sdf__write(out, hlsl ? "};\n" : ");\n");
}

/* The origin is the user's text, and must stay within its comment. */
static void write_head(sdf_text *out, const export_options *o) {
    sdf__write(out, "// Exported by libsdf " SDF_VERSION " from ");
    for (const char *c = o->origin; *c; c++)
        sdf__append(out, *c < ' ' || *c > '~' || *c == '\\' ? "_" : c, 1);
    if (o->plain)
        sdf__write(out, ", as an ordinary shader.\n");
    else
        sdf__write(
            out,
            ". It gives the same bits as libsdf does on the CPU,\n// and needs %s. Leave sdf_zero at 0.\n",
            o->hlsl ? "shader model 5 with doubles" : "GLSL 4.50");
    if (o->hlsl)
        sdf__write(
            out,
            "\ncbuffer Frame : register(b0) {\n    float3 iResolution;\n    float iTime;\n    float4 iMouse, iDate;\n    float iTimeDelta, iFrameRate;\n    int iFrame;\n    uint sdf_zero;\n};\n\n");
    else
        sdf__write(
            out,
            "// The host declares Shadertoy's uniforms: iTime, iResolution and the rest.\n\n%s",
            o->plain ? "" : "uniform uint sdf_zero;\n\n");
}

static void write_main(exporter *e, sdf_text *out, ir *p) {
    const export_options *o = e->options;
    const char *point[] = {"p.x", "p.y", "p.z"}, *pixel[] = {"pixel.x", "pixel.y"}, *results[4];
    if (o->is_map)
        sdf__write(out, "\nfloat map(%s p) {\n", o->hlsl ? "float3" : "vec3");
    else if (o->hlsl)
        sdf__write(
            out,
            "\nfloat4 main(float4 position : SV_Position) : SV_Target {\n    float2 pixel = float2(position.x, iResolution.y - position.y);\n");
    else
        sdf__write(out, "\nvoid mainImage(out vec4 color, in vec2 pixel) {\n");
    sdf__export_body(e, out, p, o->is_map ? point : pixel, results);
    for (int i = 0; i < 3 && !o->is_map && !o->plain; i++)
        results[i] = sdf__format(e->arena, "sdf_canonical_nan(%s)", results[i]);
    if (o->is_map)
        sdf__write(out, "    return %s;\n}\n", results[0]);
    else
        sdf__write(out, "    %s(%s, %s, %s, %s);\n}\n", o->hlsl ? "return float4" : "color = vec4",
                   results[0], results[1], results[2], results[3]);
}

const char *sdf__export_text(ir *p, const export_options *options) {
    enum { MAX_TEXTURE_WORDS = 1 << 14 };
    exporter e = {.arena = p->arena, .options = options};
    sdf_text out = {.arena = p->arena}, main = {.arena = p->arena};
    write_main(&e, &main, p);
    if (e.reads[IR_TEXTURES] && options->textures.count > MAX_TEXTURE_WORDS)
        sdf__give_up(
            p->arena, SDF_UNSUPPORTED,
            "an exported shader holds its textures as constants, and these have more than the limit of %d texels",
            MAX_TEXTURE_WORDS / 4);
    write_head(&out, options);
    sdf__export_helpers(&e, &out);
    if (e.reads[IR_TABLES]) write_table(&out, "sdf_tables", p->tables, options->hlsl);
    if (e.reads[IR_TEXTURES]) write_table(&out, "sdf_textures", options->textures, options->hlsl);
    sdf__append(&out, main.at, (size_t)main.count);
    return out.at;
}
