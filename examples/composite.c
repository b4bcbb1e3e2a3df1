/* composite.png: draws a shape into a host's picture, behind what the host's depth buffer says is
 * nearer. The host here has a wall of upright slats. */
#include "example.h"

enum { WIDTH = 480, HEIGHT = 300 };

static float ring(sdf_vec3 p, float time) {
    return sdf_torus(sdf_rotate_x(sdf_rotate_y(p, 0.7f + time), 1.2f), 1.0f, 0.35f);
}
SDF_FIELD(ring_field, ring)

static uint8_t colors[HEIGHT][WIDTH][4];
static float depths[HEIGHT][WIDTH];

static void draw_host(void) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            bool slat = x / 20 % 3 == 0;
            depths[y][x] = slat ? 6.0f : 100.0f;
            for (int c = 0; c < 4; c++)
                colors[y][x][c] = (uint8_t)(c == 3 ? 255 : slat ? 60 + 20 * c : 230 - y / 4);
        }
    }
}

int main(void) {
    /* OpenGL's matrices for an eye at z = 6. */
    const sdf_mat4 view = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, -6, 1}};
    const sdf_mat4 projection = {
        {3.6f * HEIGHT / WIDTH, 0, 0, 0}, {0, 3.6f, 0, 0}, {0, 0, -1, -1}, {0, 0, -0.2f, 0}};
    draw_host();

    sdf_scene scene = sdf_default_scene(&ring_field);
    scene.camera = sdf_camera_from_matrices(view, projection);
    sdf_image image = sdf_make_image(WIDTH, HEIGHT, SDF_RGBA8, colors);
    sdf_shot shot = sdf_default_shot(WIDTH, HEIGHT);
    shot.composite = true;
    shot.host_depth.pixels = depths;

    sdf_error error;
    sdf_file file = sdf_file_at("composite.png");
    sdf_renderer *renderer = sdf_create_renderer(NULL, &error);
    bool done = renderer && sdf_render_shot(renderer, &scene, &shot, &image, &error) &&
                sdf_write_image(&image, &file, NULL, &error);
    sdf_destroy_renderer(renderer);
    return outcome(done, &error);
}
