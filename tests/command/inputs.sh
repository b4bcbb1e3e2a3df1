# The files that a command reads: none is written over, and none that is too large is read.

# A scene that reads one file of each kind, and the options for it.
make_inputs() {
    mkdir media
    for picture in t.pfm u.pfm media/m.pfm; do sdf render cube --size 2x2 -o $picture; done
    echo '#define K 1.' >k.glsl
    echo '#define C 1.' >common.glsl
    { echo '#include "k.glsl"' && toy 'c = K * C * texture(iChannel0, p);'; } >a.glsl
    media_scene texture m.png >a.json
    READS=(--common common.glsl --channel0 t.pfm,nearest --channels u.pfm)
}

# media_scene TYPE FILE
media_scene() {
    echo "{\"renderpass\": [{\"type\": \"image\", \"code\": \"$(toy 'c = vec4(1);')\",
        \"inputs\": [{\"ctype\": \"$1\", \"channel\": 0, \"src\": \"/media/a/$2\"}]}]}"
}

test_no_command_writes_over_any_input_by_any_name() {
    make_inputs
    cksum ./*.* media/* >sums
    for input in a.glsl k.glsl common.glsl t.pfm u.pfm; do
        ln -sf $input soft
        ln -f $input hard
        for output in $input "$PWD/media/../$input" soft hard /dev/fd/3; do
            for command in 'render a.glsl --format pfm' 'render a.glsl --format pfm --watch' 'export a.glsl --language glsl' \
                'render a.glsl --format y4m --frames 0:1' 'bench a.glsl --format pfm' 'diff a.glsl cube --format pfm'; do
                # shellcheck disable=SC2086
                refuses 2 "overwrite the input '$input'" timeout 20 sdf $command "${READS[@]}" -o "$output" 3>>$input
            done
        done
        for command in 'render a.glsl -o -' 'export a.glsl -o -' 'render a.glsl --format pfm -o /dev/stdout' 'bench a.glsl' 'diff a.glsl cube'; do
            refuses 2 "the input '$input'" bash -c "sdf $command ${READS[*]} >>$input"
        done
    done
    refuses 2 'overwrite' sdf render a.json --media media -o media/m.pfm
    refuses 2 'overwrite' sdf diff t.pfm u.pfm -o u.pfm
    refuses 2 'overwrite' sdf diff t.pfm a.json -o t.pfm
    refuses 2 'overwrite' sdf export /dev/stdin "${READS[@]}" -o k.glsl < <(sed "s|k.glsl|$PWD/k.glsl|" a.glsl)
    rm refusal.*
    cksum ./*.* media/* | cmp - sums
    no_drafts
}

test_a_film_is_refused_if_any_of_its_frames_is_an_input() {
    toy 'c = texture(iChannel0, p);' >a.glsl
    sdf render cube --size 2x2 -o t.pfm
    mkdir in 7 12
    ln t.pfm f007.pfm
    ln -s ../t.pfm in/170.pfm
    ln t.pfm 12/f.pfm
    for last in 12 16777216; do
        for pattern in f%03d.pfm in/1%d0.pfm %d/f.pfm; do
            refuses 2 "overwrite the input 't.pfm'" timeout 20 sdf render a.glsl --channel0 t.pfm --size 2x2 --frames 7:$last -o $pattern --resume
        done
    done
    same "$(echo f* in/* 7/*)" 'f007.pfm in/170.pfm 7/*'
    sdf render a.glsl --channel0 t.pfm --size 2x2 --frames 8:9 -o f%03d.pfm
}

# The limit on memory is far below what reading any of these would take.
refuses_unread() {
    refuses "$([ "$2" = diff ] && echo 3 || echo 1)" "$1" bash -c "ulimit -v 100000; sdf ${*:2} --threads 1 -o out.pfm"
}

test_an_oversized_input_is_refused_before_it_is_read() {
    toy 'c = texture(iChannel0, p);' >a.glsl
    mkdir media
    printf 'P5 8193 8192 255\n' >media/wide.pgm
    printf 'P5 4096 4096 255\n' | tee media/cube.pgm >media/cube_1.pgm
    printf 'P5 20000 20000 255\n' >huge.pgm
    printf 'BIN\0\0\4\0\0\0\4\0\0\0\4\0\0\1\0\0\0' >media/volume.bin
    truncate -s 1500M media/* huge.pgm zeros
    truncate -s 3G vast
    refuses_unread 'limit is 67108864' render a.glsl --channel0 media/wide.pgm
    refuses_unread 'limit is 67108864' render a.glsl --channel0 '<(cat media/wide.pgm 2>/dev/null)'
    refuses_unread 'limit is 134217728' diff huge.pgm cube
    refuses_unread 'limit of 2 GB' render a.glsl --channel0 vast
    for file in zeros /dev/zero; do
        refuses_unread 'it is no PFM' render a.glsl --channels $file
        refuses_unread 'limit of 4 MB' render a.glsl --common $file
        refuses_unread 'limit of 4 MB' render $file
    done
    for media in 'texture wide.pgm' 'cubemap cube.pgm' 'volume volume.bin'; do
        # shellcheck disable=SC2086
        media_scene $media >a.json
        refuses_unread 'but the limit is' render a.json --media media
    done
    for command in 'render cube' 'bench cube' 'diff cube orb'; do
        # shellcheck disable=SC2086
        refuses 2 'limit of 65500' sdf $command --size 65501x1 -o a.jpg
    done
}

test_a_picture_is_read_no_further_than_its_header_says() {
    toy 'c = texture(iChannel0, p) * C;' >a.glsl
    same "$(colour a.glsl --common <(echo '#define C 2.') --channel0 <(printf 'P5 1 1 4\n\1' && cat /dev/zero))" '0.5 0.5 0.5'
    printf 'P5 #%100000s\n1 1 4\n\1' '' >wordy.pgm
    same "$(colour a.glsl -DC=1. --channel0 wordy.pgm)" '0.25 0.25 0.25'
}
