# The options that direct a picture, and the notes on it.

readonly LOOK_SIZE=(--size 48x40)

write_ball() { echo 'float map(vec3 p) { return length(p) - 1.; }' >ball.glsl; }

# same_as_hooks 'GLSL' OPTION...: the options draw what those hooks do.
same_as_hooks() {
    cat ball.glsl - >hooked.glsl <<<"$1"
    sdf render hooked.glsl "${LOOK_SIZE[@]}" -o want.pfm
    sdf render ball.glsl "${LOOK_SIZE[@]}" "${@:2}" -o got.pfm
    sdf diff want.pfm got.pfm --tolerance 1 --allow 0.5
    sdf render ball.glsl "${LOOK_SIZE[@]}" -o usual.pfm
    differ usual.pfm got.pfm
}

test_each_option_of_the_look_draws_what_its_hook_does() {
    write_ball
    same_as_hooks 'sdf_camera camera() { return sdf_look_at(vec3(3, 2, 5), vec3(0, 1, 0), vec3(0, 1, 0), radians(50.)); }' \
        --eye 3,2,5 --target 0,1,0 --fov 50
    same_as_hooks 'sdf_camera camera() { return sdf_orthographic(sdf_look_at(vec3(0, 4, 0), vec3(0), vec3(1, 0, 0), 1.), 4.); }' \
        --eye 0,4,0 --up 1,0,0 --fov 90 --ortho
    same_as_hooks 'sdf_camera camera() { return sdf_look_around(vec3(0), 1., radians(-70.), radians(10.), .55); }' --orbit -70,10
    same_as_hooks 'sdf_sky sky() { vec3 c = vec3(.1, .2, .4); return sdf_sky(c, c, c); }' --sky .1,.2,.4
    same_as_hooks 'vec3 light() { return vec3(1, 1, -1); }' --sun 1,1,-1
    same_as_hooks 'sdf_light light() { return sdf_sun(vec3(1), vec3(0)); }' --sun none
    same_as_hooks 'sdf_ground ground() { return sdf_ground_at(-.5, sdf_plastic(vec3(.44), 1.)); }' --floor -.5
    same_as_hooks 'sdf_ground ground() { return sdf_no_ground(); }' --floor none
    same_as_hooks 'sdf_fog fog() { return sdf_fog(.2); }' --fog .2
    same_as_hooks 'sdf_exposure exposure() { return sdf_exposure(.3); }' --exposure .3
    same_as_hooks 'mat2x3 bounds() { return mat2x3(-2, -1, -2, 2, 3, 2); }' --bounds -2,-1,-2,2,3,2
}

test_a_floor_asked_for_over_a_hook_that_hides_it_is_the_usual_one() {
    write_ball
    same_as_hooks 'sdf_ground ground() { return sdf_ground_at(-.5, sdf_floor_material()); }' --floor -.5
    echo 'sdf_ground ground() { return sdf_no_ground(); }' | cat ball.glsl - >bare.glsl
    sdf render bare.glsl "${LOOK_SIZE[@]}" --floor -.5 -o got.pfm
    sdf diff want.pfm got.pfm
}

test_a_sky_from_a_file_equals_that_colour_all_round() {
    write_ball
    printf 'P3 2 1 255  255 0 0  255 0 0' >red.ppm
    sdf render ball.glsl "${LOOK_SIZE[@]}" --sky red.ppm -o got.pfm
    sdf render ball.glsl "${LOOK_SIZE[@]}" --sky 1,0,0 -o want.pfm
    sdf diff want.pfm got.pfm --tolerance 1
    refuses 2 red.ppm sdf render ball.glsl --sky red.ppm --format png -o red.ppm
    refuses 1 panorama sdf export ball.glsl --sky red.ppm -o a.glsl
}

test_an_option_that_would_do_nothing_is_refused() {
    write_ball
    echo 'void mainImage(out vec4 c, vec2 p) { c = vec4(1); }' >pixels.glsl
    echo 'float map(vec2 p) { return length(p) - 1.; }' >disc.glsl
    refuses 2 'whole pixel shader' sdf render pixels.glsl --sun 1,1,1 -o a.png
    refuses 2 'its own shading' sdf render melon --fog 1 -o a.png
    refuses 2 '2D figure' sdf render disc.glsl --eye 1,1,1 -o a.png
    refuses 2 '2D figure' sdf render ball.glsl --contours -o a.png
    refuses 2 'at the target' sdf render ball.glsl --eye 1,1,1 --target 1,1,1 -o a.png
    refuses 2 'does not go with --eye' sdf render ball.glsl --eye 1,1,1 --orbit 0,0 -o a.png
    for option in --eye=1,2 --fov=180 --sky=1,1 --sun=0,0,0 --floor=low --fog=-1 --span=2:1 --bounds=1,1,1,0,0,0; do
        refuses 2 "${option%=*} takes" sdf render ball.glsl "$option" -o a.png
    done
    [ ! -e a.png ]
}

test_a_film_keeps_one_framing_and_says_when_the_solid_leaves_it() {
    echo 'float map(vec3 p) { return length(p - vec3(iTime, 0, 0)) - 1.; }' >moving.glsl
    sdf render moving.glsl "${LOOK_SIZE[@]}" --fps 1 --frames 0:10 -o whole%d.pfm 2>notes
    same "$(cat notes)" ''
    sdf render moving.glsl "${LOOK_SIZE[@]}" --fps 1 --frames 7:7 -o part%d.pfm
    sdf render moving.glsl "${LOOK_SIZE[@]}" --time 7 --span 0:10 -o still.pfm
    cmp whole7.pfm part7.pfm
    cmp whole7.pfm still.pfm
    sdf render moving.glsl "${LOOK_SIZE[@]}" --fps 1 --frames 0:9 --span 0:2 -o short%d.pfm 2>notes
    same "$(wc -l <notes)" 1
    grep 'the solid leaves the view' notes
}

test_a_camera_option_changes_what_a_hook_gives_in_each_frame() {
    write_ball
    echo 'sdf_camera camera() { return sdf_look_around(vec3(0), 1.5, iTime, .5, .6); }' >>ball.glsl
    sdf render ball.glsl "${LOOK_SIZE[@]}" --fov 20 --fps 1 --frames 0:2 -o %d.pfm
    sdf render ball.glsl "${LOOK_SIZE[@]}" --fov 20 --time 2 -o still.pfm
    cmp 2.pfm still.pfm
    differ 0.pfm 2.pfm
}

test_an_empty_picture_and_an_eye_in_the_solid_get_a_note() {
    write_ball
    echo 'float map(vec3 p) { return length(p) + 1.; }' >empty.glsl
    sdf render empty.glsl "${LOOK_SIZE[@]}" -o a.png 2>&1 | grep 'no surface'
    sdf render ball.glsl "${LOOK_SIZE[@]}" --eye 0,0,.5 -o a.png 2>&1 | grep 'the eye is inside'
    same "$(sdf render ball.glsl "${LOOK_SIZE[@]}" -o a.png 2>&1)" ''
}
