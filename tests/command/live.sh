# Commands that run until they are stopped.

# soon COMMAND...: waits for it to succeed.
soon() {
    for _ in $(seq 400); do
        if "$@" 2>/dev/null; then return; fi
        sleep 0.05
    done
    "$@"
}

test_watch_draws_at_each_save_and_outlives_an_error() {
    toy 'c = vec4(1);' >a.glsl
    sdf render a.glsl --size 2x2 -o first.pfm
    sdf render a.glsl --size 2x2 -o a.pfm --watch 2>log &
    trap 'kill $! 2>/dev/null || true' EXIT
    soon cmp first.pfm a.pfm
    toy 'c = ;' >a.glsl
    soon grep 'expected an expression' log
    cmp first.pfm a.pfm
    toy 'c = vec4(.5);' >b.glsl
    mv b.glsl a.glsl
    soon differ first.pfm a.pfm
    { echo '#include "later.inc"' && toy 'c = vec4(K);'; } >a.glsl
    soon grep "cannot read 'later.inc'" log
    echo '#define K 1.' >later.inc
    soon cmp first.pfm a.pfm
    echo '#define K .25' >later.inc
    soon differ first.pfm a.pfm
}

test_view_reloads_shows_errors_and_restores_the_terminal() {
    needs script
    toy 'c = vec4(1, 0, 0, 1);' >a.glsl
    {
        soon grep -q '38;2;255;0;0m' screen
        toy 'c = nothing;' >a.glsl
        soon grep -q "'nothing' is not declared" screen
        toy 'c = vec4(0, 0, iMouse.z, 1);' >a.glsl
        printf '\033[C'
        soon grep -q '38;2;0;0;255m' screen
        printf q
        soon test -s after
    } | script -qfec 'stty -g >before; timeout --foreground 30 sdf view a.glsl; stty -g >after' screen >/dev/null
    cmp before after
    tail -n 3 screen | grep -qF $'\033[?25h\033[?1049l'
    refuses 2 'needs a terminal' sdf view cube
}

test_view_uses_kitty_graphics_where_they_are_offered() {
    needs script base64
    toy 'c = vec4(p / 300., 1, 1);' >a.glsl
    {
        soon grep -qF 'a=q' screen
        printf '\033_Gi=1;OK\033\\\033[?62;c'
        soon grep -qF '_Gm=0' screen
        printf q
        soon test -s after
    } | script -qfec 'stty rows 5 cols 10; timeout --foreground 30 sdf view a.glsl; echo >after' screen >/dev/null
    tr '\033' '\n' <screen >commands
    grep -q '^_Ga=T,.*,f=24,s=80,v=64,c=10,r=4,m=1;' commands
    awk -F ';' '/^_G.*m=[01];/ { print $2 } /^_Gm=0/ { exit }' commands | base64 -d >shown
    sdf render a.glsl --size 80x64 -o a.png
    needs convert
    convert a.png rgb:- | cmp - shown
    grep -q '^_Ga=d' commands
}

test_a_film_spread_by_gnu_parallel_survives_a_killed_job() {
    needs parallel
    mkdir one farm
    sdf render melon --size 200x200 --frames 0:59 -o one/%02d.pfm
    local job='exec sdf render melon --size 200x200 --threads 1 --frames {}:$(({} + 29)) --resume -o farm/%02d.pfm'
    seq 0 30 59 | parallel --will-cite "echo \$\$ >job{}; $job" &
    soon test -e farm/31.pfm
    kill -9 "$(cat job30)" || true
    wait $! || true
    seq 0 30 59 | parallel --will-cite "$job"
    for frame in one/*; do cmp "$frame" "farm/${frame#one/}"; done
}

# At a size of 1x1, the hook would stand far off.
test_view_steers_from_the_camera_that_a_hook_gives_its_picture() {
    needs script
    echo 'float map(vec3 p) { return length(p) - 1.; }
        sdf_camera camera() { return sdf_look_around(vec3(0), iResolution.x > 1. ? 1.5 : 99., 0., .5, .6); }' >hooked.glsl
    sed 's/99\./1.5/' hooked.glsl >fixed.glsl
    for scene in hooked fixed; do
        {
            soon grep -q 'q quits' $scene.screen
            printf ' +'
            soon eval "[ \$(colours_by_frame $scene.screen | uniq | wc -l) -ge 2 ]"
            printf q
        } | script -qfec "stty rows 9 cols 80; timeout --foreground 30 sdf view $scene.glsl" $scene.screen >/dev/null
    done
    same "$(colours_by_frame hooked.screen | tail -n 1)" "$(colours_by_frame fixed.screen | tail -n 1)"
}

# One line for each whole frame that a terminal was sent.
colours_by_frame() {
    tr -d '\n' <"$1" | sed 's/q quits/&\n/g' | grep -a 'q quits' | sed 's/.*\[1;1H//; s/[0-9.]* s  arrows.*//'
}

test_view_ends_by_printing_its_camera_as_options() {
    needs script
    echo 'float map(vec3 p) { return sdf_box(p, vec3(1, .3, .5)); }' >box.glsl
    {
        soon grep -q 'q quits' screen
        printf q
    } | script -qfec "stty rows 9 cols 80; timeout --foreground 30 sdf view box.glsl --orbit 70,10 --fov 40" screen >/dev/null
    read -ra options < <(tr -d '\r' <screen | grep -ao -- '--eye .*')
    sdf render box.glsl --size 64x64 "${options[@]}" -o got.pfm
    sdf render box.glsl --size 64x64 --orbit 70,10 --fov 40 -o want.pfm
    sdf diff want.pfm got.pfm --tolerance 2 --allow 1
}
