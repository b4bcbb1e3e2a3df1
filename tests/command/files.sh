# What the command writes, as other programs read it, and what a failure leaves behind.

# The largest difference between two pictures, from 0 to 1. With MAE, the mean. Any complaint about
# either picture comes out too, so that the result is no number.
difference() { { compare -metric "${3:-PAE}" "$1" "$2" null: 2>&1 || true; } | sed 's/^[0-9.e+-]* (\([0-9.e+-]*\))$/\1/'; }

no_drafts() { same "$(find . -name '.sdf-*')" ""; }

test_png_pfm_and_jpeg_show_the_same_picture() {
    needs convert
    for extension in png pfm jpg; do sdf render orb --size 101x67 -o a.$extension; done
    same "$(convert a.png -format '%[pixel:p{0,0}] %[pixel:p{0,66}]' info: | sed 's/srgb(\([0-9]*\),\1,\1)$/grey/')" 'srgb(168,184,204) grey'
    convert a.pfm -clamp -depth 8 -set colorspace sRGB pfm.png
    below "$(difference a.png pfm.png)" 0.005
    below "$(difference a.png a.jpg MAE)" 0.01
    sdf render orb --size 101x67 -o - | cmp - a.png
}

# From the bottom: one colour, a repeated row, levels of which some are very rare, and pure noise.
test_a_png_of_any_shape_and_content_decodes_to_its_levels() {
    needs ffmpeg
    cat >levels.glsl <<'END'
void mainImage(out vec4 color, vec2 pixel) {
    uint part = uint(4.0 * pixel.y / iResolution.y), row = part == 1u ? 0u : uint(pixel.y);
    uint h = sdf_hash(uint(pixel.x) + 65536u * row);
    uvec3 levels = part == 2u ? uvec3(findLSB(h), 0, 9) : uvec3(h, h >> 8, h >> 16);
    color = vec4(vec3(part == 0u ? uvec3(7) : levels & 255u) / 255.0, 1.0);
}
END
    for size in 1x1 2x3 1x40000 50000x4 400x1000; do
        sdf render levels.glsl --size $size -o a.png
        ffmpeg -v error -y -err_detect crccheck+explode -i a.png a.ppm
        sdf diff levels.glsl a.ppm --size $size --tolerance 0 --allow 0 >/dev/null
    done
}

test_a_transparent_png_has_alpha() {
    needs convert
    sdf render studio --size 64x64 --transparent -o a.png
    same "$(convert a.png -format '%[fx:p{0,0}.a] %[fx:p{32,30}.a]' info:)" '0 1'
}

test_alpha_keeps_a_pixel_shaders_alpha_in_a_png() {
    needs convert
    toy 'c = vec4(1, .2, 0, .4);' >a.glsl
    sdf render a.glsl --size 1x1 -o opaque.png
    sdf render a.glsl --size 1x1 --alpha -o kept.png
    same "$(convert opaque.png kept.png -depth 8 rgba:- | od -An -tu1 | xargs)" '255 51 0 255 255 51 0 102'
    refuses 2 'no transparency' sdf render a.glsl --alpha -o a.pfm
}

test_an_exr_is_linear_and_holds_the_passes() {
    needs exrheader exrmaketiled ffmpeg convert
    sdf render studio --size 70x50 --set exposure=0.5 --samples 1 -o a.exr
    same "$(exrheader a.exr | grep 'floating-point' | cut -d, -f1 | xargs)" 'B G N.X N.Y N.Z R Z distance hit material steps'
    exrmaketiled a.exr tiled.exr
    sdf render studio --size 70x50 --set exposure=0.5 --samples 1 -o a.png
    ffmpeg -v error -apply_trc iec61966_2_1 -i a.exr -pix_fmt rgb24 ffmpeg.png
    below "$(difference a.png ffmpeg.png MAE)" 0.003
    if identify -list format | grep ' EXR' >/dev/null; then
        convert a.exr -colorspace sRGB magick.png
        below "$(difference a.png magick.png MAE)" 0.003
    fi
}

test_ffmpeg_reads_a_film_from_a_file_and_a_pipe() {
    needs ffmpeg ffprobe convert
    sdf render melon --size 75x51 --frames 3:8 --fps 30000/1001 -o a.y4m
    same "$(ffprobe -v error -count_frames -show_entries stream=r_frame_rate,nb_read_frames -of csv=p=0 a.y4m)" 30000/1001,6
    sdf render melon --size 75x51 --frames 3:8 --fps 2 -o - --threads 1 | ffmpeg -v error -i - -start_number 3 video%d.png
    sdf render melon --size 75x51 --frames 3:8 --fps 2 -o frame%02d.png
    for n in 3 8; do below "$(difference video$n.png frame0$n.png)" 0.01; done
    sdf render melon --size 75x51 --time 4 -o still.png
    cmp still.png frame08.png
}

# Players take a film of this size to be BT.709, whether or not they heed its tags.
test_the_manuals_ffmpeg_line_keeps_a_films_colours() {
    needs ffmpeg ffprobe
    toy 'c = vec4(.2, .8, .2, 1);' >green.glsl
    sed -n '/| ffmpeg/,/mp4$/p' "$ROOT/docs/command.md" | sed 's/melon --frames 0:299/green.glsl --size 1280x720 --frames 0:0/' | bash -eo pipefail
    same "$(ffprobe -v error -show_entries stream=pix_fmt,color_range,color_space,color_transfer,color_primaries -of csv=p=0 melon.mp4)" \
        yuv420p,tv,bt709,iec61966-2-1,bt709
    ffmpeg -v error -i melon.mp4 -vf crop=2:2 -f rawvideo corner.yuv
    same "$(od -An -j3 -tu1 corner.yuv | awk '{ y = ($1 - 16) * 255 / 219; u = ($2 - 128) * 255 / 224; v = ($3 - 128) * 255 / 224
        printf "%.0f %.0f %.0f", y + 1.5748 * v, y - 0.1873 * u - 0.4681 * v, y + 1.8556 * u }')" '51 204 51'
}

test_each_pass_makes_its_own_picture() {
    for pass in color hit distance depth normal steps material slice; do sdf render studio --size 40x40 --pass $pass -o $pass.pfm; done
    sdf render studio --size 40x40 --pass slice --slice y=0.1 -o level.pfm
    same "$(cksum ./*.pfm | cut -d' ' -f1 | sort -u | wc -l)" 9
}

test_a_failed_write_leaves_the_old_file() {
    for name in a.pfm a.exr a.y4m; do
        echo precious >$name
        refuses 1 'File too large' bash -c "ulimit -f 8; sdf render melon -o $name"
        same "$(cat $name)" precious
    done
    refuses 1 'File too large' bash -c 'ulimit -f 8; sdf render melon --frames 0:9 -o a%d.pfm'
    same "$(echo a?.pfm)" 'a?.pfm'
    no_drafts
}

test_replacing_keeps_links_and_permissions() {
    mkdir real
    echo old >real/a.pfm
    chmod 660 real/a.pfm
    ln -s real/a.pfm link.pfm
    sdf render cube --size 4x4 -o link.pfm
    same "$(stat -c '%F' link.pfm) $(stat -c '%a %s' real/a.pfm)" 'symbolic link 660 204'
}

test_a_name_for_an_open_descriptor_is_written_in_place() {
    sdf render cube --size 4x4 -o a.pfm
    sdf export cube -o a.glsl
    { echo a && cat a.pfm a.glsl && echo b; } >want
    ln -s /dev/stdout link
    ln -s /dev/fd folder
    for name in /dev/stdout /dev/fd/1 /proc/self/fd/1 link folder/1; do
        { echo a && sdf render cube --size 4x4 --format pfm -o $name && sdf export cube --language glsl -o $name && echo b; } >got
        cmp want got
        sdf render cube --size 4x4 --format pfm -o $name >>got
        cat want a.pfm | cmp - got
    done
    exec 3>>log
    echo a >&3
    sdf render cube --size 4x4 --format pfm -o /proc/$BASHPID/fd/3
    echo a | cat - a.pfm | cmp - log
    refuses 1 'Bad file descriptor' sdf render cube --format pfm -o /dev/stdin <log
    echo a | cat - a.pfm | cmp - log
}

test_a_file_is_synced_before_it_is_renamed() {
    needs strace
    for command in 'render cube -o a.pfm' 'render cube --frames 0:0 -o %d.pfm' 'render cube --frames 0:1 -o a.y4m' 'export cube -o a.glsl'; do
        # shellcheck disable=SC2086
        strace -f -o calls -e trace=write,fsync,/^rename sdf $command
        same "$(grep -Eo ' (write|fsync|rename)[a-z2]*\(' calls | cut -c 2-6 | uniq | xargs)" 'write fsync renam'
    done
}

# Another user cannot give a file away, and in a sticky folder cannot rename over it either.
test_replacing_keeps_the_owner_and_group() {
    [ "$(id -u)" = 0 ] || cannot_run_here 'only root can make the files of other users'
    needs setpriv
    cp "$BUILD/sdf" .
    chmod 1777 .
    sdf render cube --size 4x4 -o want.pfm
    for user in 0 4001 4003; do
        for old_size in 1 9999; do
            rm -f a.pfm
            truncate -s $old_size a.pfm
            chown 4001:4002 a.pfm
            chmod 664 a.pfm
            setpriv --reuid $user --regid 4004 --groups 4002 ./sdf render cube --size 4x4 -o a.pfm
            same "$(stat -c '%u %g %a' a.pfm)" '4001 4002 664'
            cmp want.pfm a.pfm
        done
    done
    refuses 1 'Permission denied' setpriv --reuid 4003 --regid 4004 --clear-groups ./sdf render orb -o a.pfm
    no_drafts
}

test_a_kill_in_mid_write_leaves_earlier_files_whole() {
    echo precious >a.y4m
    sdf render melon --frames 0:1000000 -o a.y4m &
    soon bash -c 'test -s .sdf-*'
    kill -9 $!
    wait $! || true
    same "$(cat a.y4m)" precious
    sdf render melon --size 300x300 --frames 0:1000000 -o f%d.pfm &
    soon test -e f9.pfm
    kill -9 $!
    wait $! || true
    same "$(stat -c %s f*.pfm | sort -u)" 1080016
}

test_progress_shows_on_a_terminal_only() {
    needs script
    script -qec 'timeout --foreground 1 sdf render melon --size 64x64 --frames 0:1000000 --format y4m -o /dev/null' /dev/null >terminal || true
    grep -Eq 'frame [0-9]+ of 1000000, [0-9]+%, [0-9:]+ left' terminal
    tr '\r' '\n' <terminal | grep -Eo 'frame [0-9]+' | sort -c -k 2n
    same "$(timeout 0.5 sdf render melon --size 64x64 --frames 0:1000000 --format y4m -o /dev/null 2>quiet || echo $?)" 124
    same "$(cat quiet)" ""
}
