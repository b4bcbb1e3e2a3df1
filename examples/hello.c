#include <sdf/sdf.h>
#include <stdio.h>

static float hollow_cube(sdf_vec3 p, float time) {
    float cube = sdf_box(p, sdf_v3(1, 1, 1));
    return sdf_subtract(cube, sdf_sphere(p, 1.3f + 0.1f * sdf_sin(time)));
}
SDF_FIELD(hollow_cube_field, hollow_cube)

int main(void) {
    sdf_scene scene = sdf_default_scene(&hollow_cube_field);
    sdf_error error;
    if (!sdf_render_file(&scene, 540, 540, "cube.png", &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    return 0;
}
