# sdf diff, and what it compares: regions, alpha, 8 bits and linear light.

diff_status() { sdf diff "$@" >report 2>&1 && echo 0 || echo $?; }

test_diff_tells_a_difference_from_a_failure() {
    sdf render cube --size 4x4 -o a.png
    sdf render cube --size 4x5 -o taller.png
    echo 'not a shader' >bad.glsl
    same "$(diff_status a.png cube) $(diff_status a.png orb)" '0 1'
    refuses 1 'differ in size: 4x4 and 4x5' sdf diff a.png taller.png
    for other in missing.png missing.glsl missing bad.glsl .; do same "$(diff_status a.png $other)" 3; done
    for other in cube orb; do
        same "$(diff_status a.png $other -o no/heat.png)" 3
        refuses 3 'cannot write' bash -c "sdf diff a.png $other >/dev/full"
    done
    refuses 2 'two scenes' sdf diff a.png
}

test_a_scene_equals_each_lossless_file_of_it() {
    toy 'c = vec4(p.x < p.y * .7 ? 20. : -.3, p / 9., 1);' >bright.glsl
    for scene in studio 'studio --pass normal' 'bright.glsl --samples 16'; do
        for file in a.png a.pfm a.exr; do
            # shellcheck disable=SC2086
            sdf render $scene --size 24x16 -o $file && sdf diff $file $scene || return
        done
    done
}

test_a_regions_exr_keeps_its_place() {
    needs exrheader
    local part=(--size 40x30 --region 5,7,20,10)
    toy 'c = vec4(p / 64., 1, 1);' >a.glsl
    for format in exr png; do
        sdf render a.glsl "${part[@]}" -o part.$format
        sdf render a.glsl --size 40x30 -o whole.$format
    done
    same "$(exrheader part.exr | grep 'Window (' | cut -d: -f2 | xargs)" '(5 7) - (24 16) (0 0) - (39 29)'
    for other in a.glsl whole.exr whole.png part.png; do sdf diff part.exr $other | grep 'all 200 pixels'; done
    sdf diff a.glsl part.png "${part[@]}"
    sdf diff a.glsl whole.png --region 5,7,20,10 | grep 'all 200 pixels'
    same "$(texel part.exr 5 7) $(texel part.exr 4 7)" '0.0859375 0.3515625 1 0 0 0'
    sdf render a.glsl --size 40x30 --region 6,7,20,10 -o 0.exr
    refuses 1 'differ in place: 5,7 of 40x30 and 6,7 of 40x30' sdf diff part.exr 0.exr

    sdf render a.glsl "${part[@]}" --frames 0:0 --resume -o %d.exr
    cmp 0.exr part.exr
    toy '' >black.glsl
    sdf render black.glsl "${part[@]}" --frames 0:0 --resume -o %d.exr
    cmp 0.exr part.exr
}

test_diff_undoes_an_exrs_premultiplied_alpha() {
    toy 'if (p.x > .25) discard; c = vec4(.8, .4, .2, 1);' >a.glsl
    sdf render a.glsl --size 1x1 --samples 4 --transparent -o a.exr
    same "$(texel a.exr 0 0 rga)" '0.2 0.1 0.25'
    sdf diff a.exr <(echo P3 1 1 5 4 2 1)
    sdf render studio --size 24x16 --samples 7 --transparent -o b.exr
    sdf diff b.exr studio --samples 7 --transparent --alpha | grep 'in every bit'
    printf 'P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 5\nENDHDR\n\4\2\1\5' >opaque.pam
    same "$(diff_status a.exr opaque.pam) $(diff_status a.exr opaque.pam --alpha)" '0 1'
    { head -c -1 opaque.pam && printf '\0'; } >faint.pam # as when a small alpha rounds to level 0
    sdf diff faint.pam a.exr
}

test_each_sample_is_clamped_for_eight_bits_and_not_for_floats() {
    toy 'c.rgb = p.x < .25 ? vec3(20, -20, sqrt(-p.x)) : vec3(0, 1, 1);' >a.glsl
    sdf render a.glsl --size 1x1 --samples 64 -o a.png
    sdf diff a.png <(echo P3 1 1 255 64 191 191)
    same "$(colour a.glsl --samples 64)" '5 -4.25 nan'
}

# By IEC 61966-2-1, 0.5 is 0.2140 in linear light, and 0.02 is 0.02 / 12.92.
test_linear_light_is_decoded_before_it_is_averaged() {
    toy 'c.rgb = vec3(.5, .02, step(.5, p.x));' >a.glsl
    same "$(colour a.glsl --linear --samples 4 | xargs printf '%.4f ')" '0.2140 0.0015 0.5000 '
    sdf render a.glsl --size 1x1 -o raw.exr
    same "$(texel raw.exr 0 0)" '0.5 0.02 1'
    sdf render a.glsl --size 1x1 --linear --frames 0:0 -o %d.exr
    same "$(texel 0.exr 0 0 | xargs printf '%.4f ')" '0.2140 0.0015 1.0000 '
    sdf diff 0.exr a.glsl --linear
    sdf render studio --size 8x8 -o lit.exr
    sdf render studio --size 8x8 --linear -o lit.pfm
    sdf diff lit.exr lit.pfm
    for output in a.png a.y4m; do refuses 2 'needs floats' sdf render a.glsl --linear -o $output; done
    refuses 2 'no other pass' sdf render studio --linear --pass depth -o a.pfm
    refuses 2 'would do nothing' sdf render studio --linear -o a.exr
    refuses 2 'both pictures' sdf diff lit.exr lit.pfm --linear
}
