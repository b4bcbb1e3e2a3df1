/* Files through the C API. tests/command reads them back with other programs. */
#include "fixtures.h"

typedef struct contents {
    size_t size;
    char bytes[1 << 16];
} contents;

static const contents *read_file(const char *path) {
    contents *c = scratch(1, sizeof *c);
    FILE *file = fopen(path, "rb");
    CHECK(file);
    c->size = fread(c->bytes, 1, sizeof c->bytes, file);
    fclose(file);
    return c;
}

static bool same_files(const char *a, const char *b) {
    return same_bytes(read_file(a), read_file(b), sizeof(contents));
}

TEST(a_pfm_runs_from_the_bottom_row_whatever_the_images_layout) {
    uint8_t rows[2][8] = {{255, 0, 0, 9, 1, 2, 3, 4}, {0, 51, 255, 9, 1, 2, 3, 4}};
    const float want[] = {0, 0.2f, 1, 1, 0, 0};
    sdf_image image = {1, 2, SDF_RGBA8, {{rows, 8}}};
    sdf_file file = sdf_file_at("rows.PFM");
    OK(sdf_write_image(&image, &file, NULL, &error));
    const contents *c = read_file("rows.PFM");
    CHECK(c->size == 12 + sizeof want && same_bytes(c->bytes, "PF\n1 2\n-1.0\n", 12) &&
          same_bytes(c->bytes + 12, want, sizeof want));
}

TEST(a_y4m_holds_the_standards_colour_bars) {
    uint8_t bars[] = {0, 0, 0, 255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255};
    const uint8_t want[] = {16, 235, 81, 145, 41, 128, 128, 90, 54, 240, 128, 128, 240, 34, 110};
    sdf_image image = sdf_make_image(5, 1, SDF_RGB8, bars);
    sdf_file file = sdf_file_at("bars.y4m");
    OK(sdf_write_image(&image, &file, NULL, &error));
    const contents *c = read_file("bars.y4m");
    CHECK(strstr(c->bytes, "W5 H1 F30:1") &&
          same_bytes(c->bytes + c->size - sizeof want, want, sizeof want));
}

static bool stop_at_five(void *host, int frame, sdf_scene *scene) {
    (void)scene;
    ++*(int *)host;
    return frame != 5;
}

TEST(a_film_resumes_where_it_was_cancelled) {
    int posed = 0;
    sdf_scene scene = ball_scene();
    sdf_shot shot = sdf_default_shot(20, 10);
    sdf_film film = sdf_default_film("50%%-%03d.pfm", 2, 7);
    film.fps = 4;
    film.pose = stop_at_five;
    film.host = &posed;
    REFUSED(
        sdf_render_film(renderer_with((sdf_options){.threads = 3}), &scene, &shot, &film, &error),
        SDF_CANCELLED, "cancelled");
    CHECK(count_files("50%-00[234].pfm") == 3 && count_files("50%*") == 3);
    film.resume = true;
    film.last = 4;
    OK(sdf_render_film(any_renderer(), &scene, &shot, &film, &error));
    CHECK(posed == 4);
    film = (sdf_film){film.file, 2, 7, 4, true, NULL, NULL};
    OK(sdf_render_film(renderer_with((sdf_options){.threads = 1}), &scene, &shot, &film, &error));
    scene.time = 1.75f;
    OK(sdf_render_file(&scene, 20, 10, "still.pfm", &error));
    CHECK(count_files("50%*") == 6 && same_files("50%-007.pfm", "still.pfm") &&
          !same_files("50%-006.pfm", "still.pfm"));
}

TEST(bad_files_are_refused_before_rendering) {
    sdf_scene scene = ball_scene();
    sdf_shot shot = sdf_default_shot(4, 4);
    REFUSED(sdf_render_file(&scene, 4, 4, "picture.gif", &error), SDF_INVALID, "format");
    REFUSED(sdf_render_file(&scene, 4, 4, NULL, &error), SDF_INVALID, "no path");
    REFUSED(sdf_render_file(&scene, 60000, 60000, "huge.pfm", &error), SDF_INVALID, "regions");
    REFUSED(sdf_render_file(&scene, 4, 4, "no/such\033[31m.pfm", &error), SDF_IO,
            "no/such?[31m.pfm': No such file");
    const char *patterns[] = {"one.pfm", "%d%d.pfm", "%s%d.pfm", "%n.pfm", "%99999d.pfm"};
    for (int i = 0; i < COUNT(patterns); i++) {
        sdf_film film = sdf_default_film(patterns[i], 0, 1);
        REFUSED(sdf_render_film(any_renderer(), &scene, &shot, &film, &error), SDF_INVALID, "%04d");
    }
    scene.transparent = true;
    REFUSED(sdf_render_file(&scene, 4, 4, "clear.pfm", &error), SDF_INVALID, "transparency");
}
