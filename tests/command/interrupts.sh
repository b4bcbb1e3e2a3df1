# Ctrl-C at any moment. Each command here would never end by itself.

# interrupt READY ARGUMENT...: starts sdf, waits until the shell command READY succeeds, and
# interrupts it.
interrupt() {
    local ready=$1 status=0
    shift
    set -m
    sdf "$@" &
    set +m
    soon eval "$ready" && kill -INT $! && soon has_ended $! || kill -9 $!
    wait $! || status=$?
    same $status 130
    no_drafts
}

has_ended() { ! kill -0 "$1"; }
has_draft() { compgen -G '.sdf-*' >/dev/null; }
is_waiting() { grep -q '(sdf) S' "/proc/$!/stat"; }

test_an_interrupt_leaves_whole_frames_that_resume_completes() {
    echo precious >a.y4m
    interrupt has_draft render melon --frames 0:1000000 -o a.y4m
    same "$(cat a.y4m)" precious
    interrupt 'test -e f0.pfm -a -e f3.pfm -a -e f4.pfm' render melon --size 64x64 --frames 0:1000000 -o f%d.pfm
    same "$(stat -c %s f*.pfm | sort -u)" 49166
    rm f1.pfm
    truncate -s -1 f2.pfm
    sdf render cube --size 64x64 -o f3.pfm
    sdf render melon --size 32x128 -o f4.pfm
    cp f3.pfm kept.pfm
    sdf render melon --size 64x64 --frames 0:4 -o f%d.pfm --resume
    sdf render melon --size 64x64 --frames 0:4 -o want%d.pfm
    for frame in 0 1 2 4; do cmp f$frame.pfm want$frame.pfm; done
    cmp f3.pfm kept.pfm
}

test_an_interrupt_ends_the_wait_for_an_input() {
    toy '' >a.glsl
    echo '#include "never"' >b.glsl
    mkfifo never never.pfm
    for command in 'render -o a.pfm' 'render -o a.pfm --watch' 'export -o out.glsl' bench 'diff cube'; do
        # shellcheck disable=SC2086
        for input in never b.glsl 'a.glsl --channel0 never' 'a.glsl --common never'; do interrupt is_waiting $command $input; done
    done
    interrupt is_waiting diff never.pfm cube
}

test_an_interrupt_ends_the_wait_for_a_reader_or_for_room_in_a_pipe() {
    mkfifo unread full
    exec 3<>full
    dd if=/dev/zero of=full bs=4096 oflag=nonblock 2>/dev/null || true
    for command in 'render cube --format png' 'render cube --format y4m --frames 0:9' 'export cube --language ir' \
        'bench cube --runs 1 --format pfm' 'diff cube orb --format jpg'; do
        # shellcheck disable=SC2086
        for output in unread full /dev/fd/3; do interrupt is_waiting $command -o $output; done
    done
    interrupt is_waiting render cube -o - >&3
    interrupt is_waiting export cube -o - >&3
}

test_an_interrupt_in_a_reload_restores_views_terminal() {
    needs script
    toy 'c = vec4(1, 0, 0, 1);' >a.glsl
    mkfifo never
    {
        soon grep -q '38;2;255;0;0m' screen
        echo '#include "never"' >a.glsl
        exec 3>never
        printf '\3'
        soon test -s after
    } | timeout 60 script -qfec 'trap : INT; stty -g >before; sdf view a.glsl; echo $? >status; stty -g >after' screen >/dev/null
    same "$(cat status)" 130
    cmp before after
    tail -n 3 screen | grep -qF $'\033[?25h\033[?1049l'
}
