# Pictures as other programs save them. ImageMagick, ffmpeg and OpenEXR's tools make the files and say
# what is in them, or else the bytes are written out here.

# texel FILE X Y [SWIZZLE]: three values of a texture, counted from the top left.
texel() {
    toy "c.rgb = texelFetch(iChannel0, ivec2($2, textureSize(iChannel0, 0).y - 1 - $3), 0).${4:-rgb};" >texel.glsl
    colour texel.glsl --channel0 "$1"
}

unreadable() { refuses 3 "$1" sdf diff "$2" "$2"; }

# It is refused if it ends at any of a dozen places.
never_read_in_part() {
    local size
    size=$(stat -c %s "$1")
    for length in 5 20 $(seq 21 $((size / 8)) $((size - 1))) $((size - 1)); do
        head -c "$length" "$1" >short
        refuses 1 'cut short' sdf render cube --sky short -o out.pfm
    done
}

# Rows of each PNG filter and long matches come of the smooth part, and long codes of the noise.
make_busy_picture() {
    toy 'c = vec4(p.y < 9. ? fract(sin(p.xyx * p.yxx + vec3(1, 2, 3)) * 437.5) : p.xyx / 64., 1);' >busy.glsl
    sdf render busy.glsl --size "${2:-37x21}" -o "$1"
}

from_hex() { printf '%b' "$(sed 's/ //g; s/../\\x&/g' <<<"$*")"; }

# png_chunk TYPE HEX. A gzip file ends with the same CRC, in little-endian order, and then a size.
png_chunk() {
    { printf %s "$1" && from_hex "$2"; } >chunk
    from_hex "$(printf %08x $(($(stat -c %s chunk) - 4)))"
    cat chunk
    from_hex "$(gzip <chunk | tail -c 8 | od -An -N4 -tx4 --endian=little)"
}

# png_of HEADER [TYPE HEX]...
png_of() {
    printf '\x89PNG\r\n\x1a\n'
    set -- IHDR "$@" IEND ''
    while [ $# != 0 ]; do png_chunk "$1" "$2" && shift 2; done
}

test_a_png_of_any_type_and_depth_is_read_as_imagemagick_reads_it() {
    needs convert
    make_busy_picture busy.pfm
    convert busy.pfm \( +clone -flop -colorspace gray \) -alpha off -compose copy-opacity -composite busy.miff
    local grey='-colorspace gray' opaque='-alpha off'
    for kind in "0 "{1,2,4,8,16}" $grey $opaque" "2 "{8,16}" $opaque" "4 "{8,16}" $grey" "6 "{8,16} \
        "3 1 $opaque -colors 2" "3 2 $opaque -colors 4" "3 4 $opaque -colors 16" "3 8 $opaque -colors 200"; do
        read -r type depth how <<<"$kind"
        # shellcheck disable=SC2086
        convert busy.miff -strip $how -depth $((type == 3 ? 8 : depth)) -define png:color-type="$type" -define png:bit-depth="$depth" \
            -write 0.png -interlace PNG 1.png
        convert 0.png -set colorspace sRGB -depth 16 -type TrueColorAlpha want.pam
        for interlaced in 0 1; do
            same "$(od -An -j24 -N5 -tu1 $interlaced.png | xargs)" "$depth $type 0 0 $interlaced"
            sdf diff $interlaced.png want.pam --alpha
        done
    done
    for size in 1x1 2x5 5x3; do # some passes are empty
        convert busy.pfm -crop $size+0+12 +repage -depth 8 -write want.ppm -interlace PNG png24:a.png
        sdf diff a.png want.ppm
    done
}

test_a_png_is_read_with_any_filter_and_kind_of_block() {
    needs convert ffmpeg
    make_busy_picture busy.pfm 301x99
    convert busy.pfm -depth 8 want.ppm
    # shellcheck disable=SC2046
    ffmpeg -v error -i want.ppm $(for filter in none sub up avg paeth; do echo -pred $filter $filter.png; done) -compression_level 0 stored.png
    convert want.ppm -define png:compression-strategy=4 png24:fixed.png
    for file in ./*.png; do sdf diff "$file" want.ppm; done
    never_read_in_part paeth.png
}

test_a_png_keeps_sixteen_bits_and_its_transparent_colours() {
    local two='00000002 00000001' stored='7801 01'
    png_of "$two 10 00 000000" tRNS 0102 IDAT "$stored 0500 faff 00 0101" IDAT '' IDAT '0102 0010 0006' >grey.png
    same "$(texel grey.png 0 0 rba) $(texel grey.png 1 0 rba)" '0.003921569 0.003921569 1 0.0039368276 0.0039368276 0'
    png_of "$two 08 02 000000" tRNS '0000 0033 00ff' IDAT "$stored 0700 f8ff 00 0033ff 003300 0568 0166" >rgb.png
    same "$(texel rgb.png 0 0 gba) $(texel rgb.png 1 0 gba)" '0.2 1 0 0.2 0 1'
    png_of "$two 01 03 000000" PLTE 'ff0000 00ff00' tRNS 33 teXt 00 IDAT "$stored 0200 fdff 00 40 0042 0041" >indexed.png
    same "$(texel indexed.png 0 0 rga) $(texel indexed.png 1 0 rga)" '1 0 0.2 0 1 1'
}

test_a_damaged_png_is_refused_with_the_reason() {
    local one='00000001 00000001 08' two_bytes='7801 01 0200 fdff'
    local pixel="$two_bytes 00 01 0003 0002"
    refused_png() { png_of "${@:2}" >a.png && unreadable "$1" a.png; }
    png_of "$one 00 000000" IDAT "$pixel" >good.png
    sdf diff good.png <(echo P2 1 1 255 1)
    LC_ALL=C sed 's/IDATx/IDATy/' good.png >a.png && unreadable 'CRC is wrong' a.png
    tr -d '\r' <good.png >a.png && unreadable 'line ends' a.png
    refused_png 'header is damaged' "$one 01 000000" IDAT "$pixel"
    refused_png 'checksum is wrong' "$one 00 000000" IDAT "$two_bytes 00 01 0003 0003"
    refused_png 'unknown filter' "$one 00 000000" IDAT "$two_bytes 05 01 000d 0007"
    refused_png 'less compressed data' "$one 02 000000" IDAT "$pixel"
    refused_png 'more compressed data' "$one 00 000000" IDAT '7801 01 0300 fcff 000000 0003 0001'
    refused_png 'compressed data is damaged' "$one 00 000000" IDAT '7801 030200 00000000' # a match before the start
    refused_png 'no palette' "$one 03 000000" IDAT "$pixel"
    refused_png 'not in its palette' "$one 03 000000" PLTE 000000 IDAT "$pixel"
    refused_png 'critical chunk' "$one 00 000000" WHAT '' IDAT "$pixel"
    png_of '00002000 00002000 10 06 000000' IDAT "$pixel" >hollow.png
    png_of '7fffffff 7fffffff 10 06 000000' IDAT "$pixel" >vast.png
    refuses_unread 'cut short' render cube --sky hollow.png
    refuses_unread 'but the limit is' render cube --sky vast.png
}

test_only_the_stb_image_build_reads_jpeg() {
    sdf render cube "${SMALL[@]}" --quality 100 -o a.jpg
    for reads in '' -DSDF_STB_IMAGE; do
        # shellcheck disable=SC2046
        $CC -I"$ROOT/include" -I"$ROOT/examples/scenes" $(cat "$BUILD/stb.flags") -USDF_STB_IMAGE $reads -c "$ROOT/tools/sdf/jpeg.c"
        # shellcheck disable=SC2046
        $CC $(ls "$BUILD"/obj/tools/sdf/*.o | grep -v /jpeg.o) jpeg.o "$BUILD"/obj/examples/scenes/*.o "$BUILD/gen/twins.o" "$BUILD/libsdf.a" -lm -pthread -o "sdf$reads"
    done
    refuses 3 'STB_IMAGE=1' ./sdf diff cube a.jpg
    ./sdf-DSDF_STB_IMAGE diff cube a.jpg --tolerance 4
}

test_a_radiance_picture_is_read_in_each_coding() {
    needs convert
    hdr_of() { printf '#?RADIANCE\n# a comment\nEXPOSURE=4\nFORMAT=32-bit_rle_rgbe\n\n%s\n' "$1" && from_hex "$2"; }
    hdr_of '-Y 1 +X 2' '80 40 20 85  80 80 80 00' >flat.hdr
    same "$(texel flat.hdr 0 0) $(texel flat.hdr 1 0)" '16 8 4 0 0 0'
    hdr_of '-Y 1 +X 260' '80 40 20 81  010101 02  010101 01  80 00 00 80' >old.hdr
    same "$(texel old.hdr 258 0) $(texel old.hdr 259 0)" '1 0.5 0.25 0.5 0 0'
    hdr_of '-Y 1 +X 8' '0202 0008  8880  8640 02 2010  8800  8881' >planar.hdr
    same "$(texel planar.hdr 5 0) $(texel planar.hdr 7 0)" '1 0.5 0 1 0.125 0'
    hdr_of '-Y 1 +X 8' '0202 0008  8980' >a.hdr && unreadable 'does not fit' a.hdr
    hdr_of '-Y 1 +Y 1' 80808080 >a.hdr && unreadable 'header is damaged' a.hdr
    LC_ALL=C sed s/rgbe/xyze/ flat.hdr >a.hdr && unreadable 'FORMAT' a.hdr
    make_busy_picture busy.pfm
    convert busy.pfm -set colorspace RGB busy.hdr
    convert busy.hdr -set colorspace sRGB want.pfm
    sdf diff busy.hdr want.pfm --tolerance 1
    never_read_in_part busy.hdr
}

test_a_radiance_picture_stands_upright_from_any_orientation() {
    echo P2 3 2 8 1 2 3 4 5 6 >want.pgm
    for order in '-Y 2 +X 3:123456' '-Y 2 -X 3:321654' '+Y 2 +X 3:456123' '+Y 2 -X 3:654321' \
        '+X 3 -Y 2:142536' '+X 3 +Y 2:415263' '-X 3 -Y 2:362514' '-X 3 +Y 2:635241'; do
        { printf '#?RGBE\n\n%s\n' "${order%:*}" && from_hex "$(sed 's/./&0&0&081/g' <<<"${order#*:}")"; } >a.hdr
        sdf diff a.hdr want.pgm
    done
}

test_an_exr_is_read_in_each_compression_type_and_layout() {
    needs ffmpeg exrmaketiled
    # A half holds each of these exactly. The blues are subnormal in it.
    toy 'c = vec4(floor(p.x) / 8. - 2., floor(p.y) * 1024., floor(p.x * p.y) * exp2(-24.), 1);' >a.glsl
    sdf render a.glsl --size 37x21 -o ours.exr
    # shellcheck disable=SC2046
    ffmpeg -v error -i ours.exr $(for how in {none,rle,zip1,zip16}-{half,float}; do echo -compression ${how%-*} -format ${how#*-} $how.exr; done) \
        -pix_fmt grayf32le -compression zip16 y.exr
    exrmaketiled -t 16 8 -z zip zip16-half.exr tiled.exr
    exrmaketiled -t 8 8 -r -z rle ours.exr mipmapped.exr
    for file in ./*-*.exr tiled.exr mipmapped.exr; do sdf diff "$file" a.glsl; done
    same "$(texel y.exr 36 0)" "$(ffmpeg -v error -i y.exr -f rawvideo - | od -An -j144 -N4 -tf4 | xargs -I: echo : : : | xargs)"
    never_read_in_part zip16-half.exr
    for compression in PIZ DWAA; do
        exrmaketiled -z ${compression,,} ours.exr a.exr
        unreadable "has $compression compression" a.exr
    done
}

test_an_exr_is_read_by_its_windows_and_in_any_line_order() {
    attribute() { printf '%s\0%s\0' "$1" "$2" && from_hex "$3"; }
    # One channel of whole numbers, 2x2 from (-1, 1), of which the right column shows in 2x3. The bottom line is first.
    {
        from_hex 762f3101 02000000
        attribute channels chlist '13000000  5900 00000000 00000000 01000000 01000000  00'
        attribute compression compression '01000000 00'
        attribute dataWindow box2i '10000000  ffffffff 01000000 00000000 02000000'
        attribute displayWindow box2i '10000000  00000000 00000000 01000000 02000000'
        attribute lineOrder lineOrder '01000000 01'
        from_hex 00
    } >header
    local first=$(($(stat -c %s header) + 16))
    { cat header && from_hex "$(printf '%02x00000000000000' $((first + 16)) $first)" \
        02000000 08000000 03000000 00000100  01000000 08000000 01000000 02000000; } >a.exr
    same "$(texel a.exr 0 1) $(texel a.exr 0 2) $(texel a.exr 0 0) $(texel a.exr 1 1)" '2 2 2 65536 65536 65536 0 0 0 0 0 0'
}

test_any_input_may_come_from_a_pipe() {
    toy 'c = K * (texture(iChannel0, p / 4.) + texture(iChannel1, p / 4.));' >a.glsl
    echo '#define K .5' >common.glsl
    make_busy_picture t.png
    sdf render a.glsl --common common.glsl --channels t.png --size 4x4 -o want.exr
    sdf diff <(cat want.exr) a.glsl --common <(cat common.glsl) --channels <(cat t.png)
    sdf diff a.glsl want.exr --common common.glsl --channel0 /dev/stdin --channels /dev/fd/0,mipmap < <(cat t.png)
    sdf diff <(cat a.glsl) a.glsl --common <(cat common.glsl) --channels <(cat t.png) --size 4x4
    cp want.exr nameless
    mkfifo queue.1
    cat want.exr >queue.1 &
    timeout 20 sdf diff queue.1 nameless
    sdf render studio --sky t.png --size 8x8 -o want.png
    sdf diff studio /dev/stdin --sky <(cat t.png) < <(cat want.png)
    sdf diff studio studio --sky <(cat t.png) --size 8x8
    refuses 1 'it is empty' sdf render studio --sky <(:) -o a.pfm
}
