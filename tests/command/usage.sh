# The command line.

test_help_and_version_go_to_standard_output() {
    sdf --help >help
    grep -q -- '--threads N' help
    sdf render --help | cmp - help
    sdf --version | grep -qx 'sdf [0-9]*\.[0-9]*\.[0-9]*'
}

test_bad_usage_gets_one_line_and_status_2() {
    refuses 2 'give a command' sdf
    refuses 2 "unknown command 'draw'" sdf draw
    refuses 2 'needs a scene' sdf render -o a.pfm
    refuses 2 'needs a file' sdf render cube
    refuses 2 'not both' sdf render cube melon -o a.pfm
    refuses 2 "unknown option '--sizes'" sdf render cube -o a.pfm --sizes 4x4
    refuses 2 '--size needs' sdf render cube -o a.pfm --size
    refuses 2 "goes with 'sdf bench'" sdf render cube -o a.pfm --json
    refuses 2 'cannot tell the format' sdf render cube -o a.gif
    refuses 2 'does not lie within' sdf render cube -o a.pfm --region 500,0,41,1
    refuses 2 'in regions' sdf render cube -o a.pfm --size 60000x60000
    refuses 2 'goes with --frames' sdf render cube -o a.pfm --resume
    refuses 2 'number the files' sdf render cube -o a.pfm --frames 0:3
    refuses 2 'no transparency' sdf render cube -o a.pfm --transparent
    same "$(ls -A)" "$(printf 'refusal.err\nrefusal.out')"
}

test_each_bad_value_is_named() {
    for pair in size={0x5,5,5x,-4x4,4x4x4,99999x1,4294967297x1,1.5x2} time={nan,inf,1e99,3s,1\,5,} threads={0,-1,2.5,9999} \
        backend=neon samples=0 pass=colour region=1,2,3 frames={3,5:4,-1:2} fps={0,1/0,x} set={carve,=1} format=gif quality=0; do
        refuses 2 "not '${pair#*=}'" sdf render melon -o a.pfm "--${pair%%=*}" "${pair#*=}"
    done
    refuses 2 "no constant 'craves'" sdf render melon -o a.pfm --set craves=1
    refuses 2 'three numbers' sdf render melon -o a.pfm --set light=1,2
    refuses 2 'a whole number' sdf render melon -o a.pfm --set sample_count=2.5
}

test_bad_input_and_failed_writes_get_status_1() {
    refuses 1 "no scene 'lemon'" sdf render lemon -o a.pfm
    refuses 1 "'a?[2J?b'" sdf render $'a\e[2J\nb' -o a.pfm
    refuses 1 "cannot write 'none/a.pfm': No such file" sdf render cube -o none/a.pfm
    mkdir folder.pfm
    refuses 1 'Is a directory' sdf render cube -o folder.pfm
    refuses 1 'No space left' sdf render cube -o /dev/full --format pfm
    refuses 1 'No space left' bash -c 'sdf list >/dev/full'
    refuses 1 'Broken pipe' bash -c 'set -o pipefail; sdf render cube -o - --format pfm | true'
}

test_list_shows_constants_that_set_takes() {
    same "$(sdf list | grep -o '^[a-z]*' | xargs)" "${BUILT_IN[*]}"
    for scene in "${BUILT_IN[@]}"; do
        sdf render "$scene" --size 33x21 --time 2 -o plain.pfm
        # shellcheck disable=SC2046
        sdf render "$scene" --size=33X21 --time=2 -o set.pfm $(sdf list "$scene" | awk '/^ / { print "--set", $1 }')
        cmp plain.pfm set.pfm
    done
    sdf render melon --size 33x21 -o a.pfm
    sdf render melon --size 33x21 -o b.pfm --set carve=-10.2
    differ a.pfm b.pfm
}

test_bench_reports_json_and_writes_its_last_frame() {
    sdf bench melon --size 40x30 --time 1 --runs 30 --threads 1 --backend portable --json -o last.pfm >report
    grep -Eqx '\{"scene": "melon", .*"threads": 1, "backend": "portable", .*"first_ms": [0-9.]+, "frame_ms": [0-9.]+, .*\}' report
    sdf render melon --size 40x30 --time 1.5 --reference -o want.pfm
    cmp last.pfm want.pfm
    same "$(sdf bench --size 8x8 --runs 1 | grep -c 'x$')" 10
}

test_threads_follow_the_affinity() {
    needs taskset
    taskset -c "$(taskset -cp $$ | grep -o '[0-9]*$')" sdf bench csg --size 8x8 --json | grep -q '"threads": 1,'
}

test_advice_names_the_commands_flags() {
    echo 'float f() { return 1.; }' >none.glsl
    toy 'c = texture(iChannel3, p);' >texture.glsl
    toy 'for (c.x = 0.; c.x < p.x + 99.; c.x++) c.y += sin(c.y);' >loop.glsl
    media_scene texture m.png | sed 's/vec4(1)/texture(iChannel0, p)/' >media.json
    advises() {
        fails sdf "${@:2}" -o out.pfm 2>advice
        grep -F -- "$1" advice
        fails grep 'options\.' advice
    }
    advises 'with --entry, or a distance function with --map' render none.glsl
    advises 'with --channel3 FILE, or all that lack one with --stand-ins, --channels FILE or --channels none' render texture.glsl
    advises 'with --media DIR' render media.json
    advises 'with --max-iterations' render loop.glsl --max-iterations 9
    advises 'with --map' render loop.glsl --pass depth
    advises 'with --map' export loop.glsl --map-only --language glsl
    advises 'takes -D' render loop.glsl --set K=1
}

test_the_users_own_words_are_never_reworded() {
    echo '#error name it in options.map' >a.glsl
    toy 'c = texture(iChannel0, p);' >'in options.map'
    fails sdf render a.glsl -o a.pfm 2>message
    same "$(grep -c 'name it in options.map$' message)" 2
    fails sdf render './in options.map' -o a.pfm 2>message
    grep '^./in options.map:1:.*--channel0' message
    refuses 2 "no uniform 'in options.map'; a macro" sdf render "$ROOT/examples/shaders/csg.glsl" --set 'in options.map=1' -o a.pfm
}
