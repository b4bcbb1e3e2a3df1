# Scene files through the command.

SMALL=(--size 48x32)
BUILT_IN=(cube melon twins pair die csg orb lattice ladders studio)

# toy BODY: a mainImage that has c and p.
toy() { echo "void mainImage(out vec4 c, vec2 p) { $1 }"; }

# colour ARGUMENT...: the bottom left pixel.
colour() {
    sdf render --size 1x1 --format pfm -o - "$@" | tail -c 12 | od -An -tf4 | xargs
}

needs_opengl() {
    $CC -O1 "$ROOT/bench/peers/glrun.c" -lEGL -lOpenGL -o glrun || needs libegl-dev
    toy '' >blank.glsl
    ./glrun blank.glsl 1 1 0 0 || needs libegl-mesa0
    export GLRUN=$PWD/glrun SDF=sdf
}

test_a_file_as_people_save_it_draws_the_same() {
    printf '#define A 1. + \\\n 2. // caf\xe9\nvoid mainImage(out vec4 c, vec2 p) {\n\tc = vec4(A);\n}' >unix.glsl
    sed 's/$/\r/' unix.glsl | cat <(printf '\xef\xbb\xbf') - >windows.glsl
    tr '\n' '\r' <unix.glsl >mac.glsl
    for file in unix windows mac; do same "$(colour $file.glsl)" "3 3 3"; done
    iconv -f latin1 -t utf-16 unix.glsl >wide.glsl
    refuses 1 'save it as UTF-8' sdf render wide.glsl -o a.pfm
}

test_includes_macros_uniforms_and_the_common_tab_reach_a_shader() {
    mkdir -p scene/lib
    printf '#pragma once\n#include "../lib/a.glsl"\nconst float A = 1.;\n' >scene/lib/a.glsl
    { printf '#include "lib/a.glsl"\n#define B 0.\nuniform mat2 m;\n' && toy 'c.rgb = vec3(A + C, B, m[1].x + iMouse.y);'; } >scene/a.glsl
    echo 'const float C = 4.;' >common.glsl
    same "$(colour scene/a.glsl -DB=2. --set m=1,2,3,4 --set iMouse=0,10 --common common.glsl)" "5 2 13"
    refuses 2 'takes 4 numbers' sdf render scene/a.glsl --common common.glsl --set m=1,2 -o a.pfm
}

test_an_include_may_end_with_a_semicolon() {
    echo 'const float K = 3.;' >k.glsl
    { echo '#include "k.glsl";' && toy 'c = vec4(K);'; } >a.glsl
    same "$(colour a.glsl)" "3 3 3"
}

test_a_film_gives_the_frame_and_its_length() {
    toy 'c.rgb = vec3(iFrame, iTimeDelta, iTime);' >a.glsl
    sdf render a.glsl --size 1x1 --frames 6:6 --fps 4 -o %d.pfm
    same "$(tail -c 12 6.pfm | od -An -tf4 | xargs)" "6 0.25 1.5"
}

test_a_shader_is_supersampled_and_opaque() {
    needs convert
    toy 'c = vec4(step(0.5, p.x), 0, 0, 0);' >a.glsl
    same "$(colour a.glsl --samples 4)" "0.5 0 0"
    sdf render a.glsl --size 1x1 -o a.png
    same "$(convert a.png -format '%[opaque]' info: | tr T t)" true
}

test_other_dialects_get_their_hosts_uniforms() {
    echo 'uniform float time; uniform vec2 resolution; void main() { gl_FragColor = vec4(time, resolution, 1); }' >sandbox.glsl
    echo 'uniform float u_time; uniform vec2 u_resolution; void main() { gl_FragColor = vec4(u_time, u_resolution, 1); }' >viewer.frag
    printf '#version 410 core\nuniform float fGlobalTime; uniform vec2 v2Resolution; uniform sampler1D texFFT;
        layout(r32ui) uniform coherent uimage2D[3] computeTex; layout(location = 0) out vec4 out_color;
        void main(void) { out_color = vec4(fGlobalTime + texture(texFFT, .1).r, v2Resolution, 1); }' >bonzomatic.glsl
    echo 'float T; float4 ps(float2 uv : TEXCOORD0) : COLOR { return float4(T, uv * 2, 1); }' >effect.fx
    for scene in sandbox.glsl viewer.frag bonzomatic.glsl 'effect.fx --entry ps --time-uniform T'; do
        # shellcheck disable=SC2086
        same "$(colour $scene --time 7)" "7 1 1"
    done
}

test_any_shaders_distance_function_can_be_lit() {
    echo 'float map(vec3 p) { return sdf_torus(p, 1., .3); }' >shape.glsl
    { echo 'vec2 ring(vec3 p) { return vec2(sdf_torus(p, 1., .3), 0); }' && toy ''; } >whole.glsl
    sdf render whole.glsl --map ring "${SMALL[@]}" -o whole.pfm
    sdf diff shape.glsl whole.pfm "${SMALL[@]}"
}

test_textures_are_filtered_wrapped_and_upright() {
    printf 'P2 2 2 4\n0 1\n2 4\n' >t.pgm
    toy 'c.rgb = vec3(textureLod(iChannel0, vec2(.5, .25), 0.).r, textureLod(iChannel0, vec2(1.25, .75), 0.).r, textureLod(iChannel0, vec2(.25), 1.).r);' >a.glsl
    same "$(colour a.glsl --channel0 t.pgm)" "0.75 0 0.4375"
    same "$(colour a.glsl --channel0 t.pgm,nearest,clamp)" "1 0.25 0.5"
    same "$(colour a.glsl --channels t.pgm,linear,flip)" "0.125 0.5 0"
    same "$(colour a.glsl --channel0 none)" "0 0 0"
    printf 'P2 1 6 8\n1 2 3 4 5 6\n' >six.pgm
    toy 'c.rgb = vec3(texture(iChannel0, vec3(-1, 0, 0)).r, texture(iChannel0, vec3(0, 0, 1)).r, textureLod(iChannel1, vec3(.5), 0.).r);' >b.glsl
    same "$(colour b.glsl --channel0 six.pgm,cube --channel1 six.pgm,volume)" "0.25 0.625 0.4375"
}

test_a_buffer_with_feedback_replays_its_frames() {
    local input='"inputs": [{"id": 7, "ctype": "buffer", "channel": 0, "sampler": {"filter": "nearest"}}]'
    cat >a.json <<END
{"Shader": {"renderpass": [
  {"type": "image", "name": "Image", $input, "code": "$(toy 'c = LAST;')"},
  {"type": "common", "code": "#define LAST texelFetch(iChannel0, ivec2(p), 0)\\r\\n"},
  {"type": "buffer", "name": "Buffer A", $input, "outputs": [{"id": 7}], "code": "$(toy 'c = LAST + vec4(1, iFrame, LAST.a, 2);')"}]}}
END
    same "$(colour a.json --time 0.05)" "4 6 12"
    sdf render a.json --size 3x2 --frames 0:5 -o all%d.pfm
    sdf render a.json --size 3x2 --frames 5:5 -o one%d.pfm
    cmp all5.pfm one5.pfm
}

test_diff_counts_and_places_what_differs() {
    toy 'c = vec4(.5);' >a.glsl
    toy 'c = vec4(p == vec2(3.5, 1.5) ? .52 : .5);' >b.glsl
    same "$(sdf diff a.glsl b.glsl --size 5x4 -o heat.png >report || echo $?)" 1
    grep '1 of 20 pixels differ.* 5 of 255 levels.* 3,2 from' report
    test -s heat.png
    same "$(sdf diff a.glsl b.glsl --size 5x4 --tolerance 4 >/dev/null || echo $?)" 1
    sdf diff a.glsl b.glsl --size 5x4 --tolerance 5
    sdf diff a.glsl b.glsl --size 5x4 --allow 5
    sdf render b.glsl --size 5x4 -o b.exr
    sdf diff b.exr b.glsl
}

test_exports_have_the_cpus_bits_on_an_opengl_driver() {
    needs_opengl
    WIDTH=64 HEIGHT=40 "$ROOT/tools/check-export" "${BUILT_IN[@]}"
}

test_exports_pass_glslang_and_read_back_the_same() {
    needs glslangValidator
    for scene in "${BUILT_IN[@]}"; do
        for file in a.glsl a.hlsl; do
            sdf export "$scene" -o $file
            sdf diff "$scene" $file "${SMALL[@]}" --time 3
        done
        glslangValidator -D -V -S frag -e main a.hlsl -o a.spv
        sdf export "$scene" --plain -o plain.glsl
        sdf diff "$scene" plain.glsl "${SMALL[@]}" --time 3 --tolerance 4 --allow 1
        cat - plain.glsl >plain.frag <<<'#version 300 es
            precision highp float; precision highp int; uniform vec3 iResolution; uniform float iTime;
            out vec4 c; void mainImage(out vec4 c, vec2 p); void main() { mainImage(c, gl_FragCoord.xy); }'
        glslangValidator plain.frag
    done
}

test_a_distance_function_exports_by_itself() {
    echo 'float map(vec3 p) { return sdf_torus(sdf_twist(p, .3), 1., .3) * .5; }' >a.glsl
    sdf export a.glsl --map-only -o b.glsl
    sdf diff a.glsl b.glsl "${SMALL[@]}"
}

test_bench_names_the_executor() {
    sdf bench "$ROOT/examples/shaders/csg.glsl" "${SMALL[@]}" --runs 1 --json --interpret | grep '"executor": *"interpreter".*"compile_ms"'
}

test_a_region_of_a_shader_has_the_wholes_derivatives() {
    needs convert
    toy 'c = vec4(fract(p / 7.), fwidth(sin(p.x * p.y)) * .2, 1);' >a.glsl
    sdf render a.glsl --size 90x71 -o whole.png
    sdf render a.glsl --size 90x71 --region 3,6,70,45 -o part.png
    convert whole.png -crop 70x45+3+6 whole.rgb
    convert part.png part.rgb
    cmp whole.rgb part.rgb
}

test_the_manuals_shape_draws_and_each_of_its_functions_counts() {
    sed -n '/^```glsl$/,/^```$/p' "$ROOT/docs/look.md" | grep -v '```' >all.glsl
    sdf render all.glsl "${SMALL[@]}" -o all.pfm
    for function in material camera light bounds sky ground fog exposure; do
        grep -v " $function(" all.glsl >fewer.glsl
        sdf render fewer.glsl "${SMALL[@]}" -o fewer.pfm
        differ all.pfm fewer.pfm
    done
}

test_a_films_camera_follows_the_frame_number() {
    local shape='float map(vec3 p) { return sdf_box(p, vec3(1, .3, .5)); }
        sdf_camera camera() { return sdf_look_around(vec3(0), 1.5, .1 * float(TURN), .5, .6); }'
    echo "$shape" >a.glsl
    sdf render a.glsl -DTURN=iFrame "${SMALL[@]}" --frames 0:2 -o %d.pfm
    sdf render a.glsl -DTURN=2 "${SMALL[@]}" -o want.pfm
    cmp 2.pfm want.pfm
    differ 0.pfm 2.pfm
}

test_a_file_names_its_own_inputs_as_in_vs_code() {
    mkdir passes
    printf 'P2 1 2 255 51 102\n' >passes/a.pgm
    { printf '#iChannel0 "file://a.pgm"\n#iChannel0::MagFilter "Nearest"\n#iChannel1 "file://../passes/sum.glsl"\n' &&
        toy 'c = texture(iChannel0, vec2(.4)) + texture(iChannel1, p);'; } >passes/sum.glsl
    { echo '#iChannel3 "file://passes/sum.glsl"' && toy 'c = round(texture(iChannel3, p) * 10.);'; } >a.glsl
    same "$(colour a.glsl --time 0.05)" "16 16 16"
    for input in passes/a.pgm passes/sum.glsl; do
        refuses 2 'would overwrite' sdf render a.glsl --format pfm -o $input
    done
    { echo '#iChannel0 "https://example.invalid/a.png"' && toy 'c = texture(iChannel0, p);'; } >far.glsl
    sdf render far.glsl -o a.png 2>error.txt && return 1
    grep -q 'example.invalid/a.png, which is missing.*--stand-ins' error.txt
    sdf render far.glsl --stand-ins "${SMALL[@]}" -o a.png
    sdf list far.glsl | grep -q 'iChannel0 *channel 0 .*a.png, missing'
}

test_the_command_notes_what_is_unset_unused_or_nan() {
    { echo 'uniform float a, b;' && toy 'c = vec4(sqrt(a + b - step(2., p.x)));'; } >a.glsl
    sdf render a.glsl --size 3x2 --set b=0 -DSPARE -o a.png 2>notes.txt
    same "$(wc -l <notes.txt)" 3
    grep -q "uniform 'a' .*--set" notes.txt
    grep -q "'SPARE' of -D" notes.txt
    grep -q "2 pixels are NaN.*'sdf probe a.glsl 2,0'" notes.txt
}
