# sdf probe, --pass cost and sdf bench --lines.

write_march() {
    cat >march.glsl <<'END'
void mainImage(out vec4 c, vec2 p) {
    float t = 1.;
    while (t < p.x) t *= 2.;
    c = vec4(t, sqrt(p.y - 3.), 0, 1);
}
END
}

test_probe_prints_writes_nans_and_the_colour() {
    write_march
    sdf probe march.glsl 2,3 t --size 8x4 >out
    same "$(head -n 5 out)" "march.glsl:2: t = 1
march.glsl:3: t = 2
march.glsl:3: t = 4
march.glsl:4:17: note: the NaN in green was made here, as the square root of -2.5
color    4 nan 0"
    refuses 2 'is not in the 8x4 picture' sdf probe march.glsl 8,0 --size 8x4
    refuses 2 'such as 10,20' sdf probe march.glsl t
    refuses 2 "a variable 'u'" sdf probe march.glsl 0,0 u
    refuses 2 'built in' sdf probe melon 0,0 t
}

test_probe_prints_every_pass_of_a_shape() {
    echo 'float map(vec3 p) { return length(p) - 1.; }' >ball.glsl
    sdf probe ball.glsl 4,4 --size 9x9 --eye 0,0,5 --target 0,0,0 >out
    grep -qx 'hit      1' out
    below "$(awk '$1 == "depth" { print ($2 - 4) ^ 2 }' out)" 1e-4
    below 0.999 "$(awk '$1 == "normal" { print $4 }' out)"
}

test_the_cost_of_a_field_is_its_steps() {
    sdf render csg --size 32x32 --pass cost -o cost.pfm
    sdf render csg --size 32x32 --pass steps -o steps.pfm
    cmp cost.pfm steps.pfm
}

test_bench_lists_the_costliest_lines() {
    write_march
    sdf bench march.glsl --runs 1 --lines 1 | tail -n 1 | grep -qF 'march.glsl:3: while (t < p.x)'
    sdf bench march.glsl --runs 1 --lines 1 --json | tail -n 1 | grep -q '"line": 3,'
    sdf render march.glsl --size 32x8 --pass cost -o cost.png
    refuses 2 'built in' sdf bench melon --lines 3
}
