/* Files through the C API. tests/command reads them back with other programs. */
#include "fixtures.h"

#include <unistd.h>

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

TEST(a_jpeg_has_no_side_that_readers_refuse) {
    sdf_file jpeg = sdf_file_at("wide.jpg"), png = sdf_file_at("wide.png");
    sdf_scene scene = ball_scene();
    OK(sdf_check_file(&jpeg, 65500, 1, &error) && sdf_check_file(&png, 1, 65535, &error));
    REFUSED(sdf_check_file(&jpeg, 1, 65501, &error), SDF_INVALID, "65500");
    REFUSED(sdf_render_file(&scene, 65501, 1, jpeg.path, &error), SDF_INVALID, "65500");
}

static void write_file(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static bool refuse_to_draw(void *host, int frame, sdf_scene *scene) {
    (void)host;
    (void)frame;
    (void)scene;
    return false;
}

static bool is_skipped(sdf_renderer *renderer, const sdf_scene *scene, const char *pattern,
                       int width, int height) {
    sdf_shot shot = sdf_default_shot(width, height);
    sdf_film film = {sdf_file_at(pattern), 0, 0, 30, true, refuse_to_draw, NULL};
    bool done = sdf_render_film(renderer, scene, &shot, &film, &error);
    OK(done || error.status == SDF_CANCELLED);
    return done;
}

TEST(resuming_skips_only_a_whole_frame_of_the_same_size_and_format) {
    const char *patterns[] = {"r%d.png", "r%d.jpg", "r%d.pfm", "r%d.exr", "r%d.y4m"},
               *paths[] = {"r0.png", "r0.jpg", "r0.pfm", "r0.exr", "r0.y4m"};
    const contents *whole[COUNT(paths)];
    sdf_renderer *renderer = renderer_with((sdf_options){.threads = 1});
    sdf_scene scene = ball_scene(), clear = scene;
    clear.transparent = true;
    for (int i = 0; i < COUNT(paths); i++) {
        OK(sdf_render_file(&scene, 3, 2, paths[i], &error));
        whole[i] = read_file(paths[i]);
    }
    CHECK(!is_skipped(renderer, &clear, "r%d.png", 3, 2) &&
          !is_skipped(renderer, &clear, "r%d.exr", 3, 2));
    for (int i = 0; i < COUNT(paths); i++) {
        during("%s", paths[i]);
        CHECK(is_skipped(renderer, &scene, patterns[i], 3, 2));
        CHECK(!is_skipped(renderer, &scene, patterns[i], 2, 3));
        CHECK(!is_skipped(renderer, &scene, patterns[i], 3, 3));
        for (off_t size = (off_t)whole[i]->size - 1; size >= 0; size--)
            CHECK(truncate(paths[i], size) == 0 &&
                  !is_skipped(renderer, &scene, patterns[i], 3, 2));
        for (int k = 0; k < COUNT(paths); k++) {
            write_file(paths[i], whole[k]->bytes, whole[k]->size);
            CHECK(is_skipped(renderer, &scene, patterns[i], 3, 2) == (k == i));
        }
    }
}

TEST(a_picture_lands_between_the_hosts_own_bytes_in_any_stream) {
    static const char WANT[] = "aPF\n1 1\n-1.0\n\0\0\0\0\0\0\0\0\0\0\0\0b";
    uint8_t black[3] = {0};
    sdf_image image = sdf_make_image(1, 1, SDF_RGB8, black);
    char in_memory[64] = "", piped[64];
    int ends[2];
    CHECK(pipe(ends) == 0);
    FILE *streams[] = {fopen("stream", "wb"), fmemopen(in_memory, sizeof in_memory, "wb"),
                       fdopen(ends[1], "wb")};
    for (int i = 0; i < COUNT(streams); i++) {
        CHECK(streams[i] && fputc('a', streams[i]) == 'a');
        OK(sdf_write_image(&image, &(sdf_file){NULL, streams[i], .format = SDF_FILE_PFM}, NULL,
                           &error));
        CHECK(fputc('b', streams[i]) == 'b' && fclose(streams[i]) == 0);
    }
    CHECK(read(ends[0], piped, sizeof piped) == sizeof WANT - 1 && close(ends[0]) == 0);
    CHECK(same_bytes(piped, WANT, sizeof WANT - 1) && same_bytes(in_memory, WANT, sizeof WANT) &&
          same_bytes(read_file("stream")->bytes, WANT, sizeof WANT));
}

TEST(a_frames_path_fits_its_place_or_is_refused) {
    char path[8];
    sdf_film numbered = sdf_default_film("%%%02d.png", 0, 0),
             single = sdf_default_film("%%.y4m", 0, 0);
    OK(sdf_frame_path(&numbered, 7, path, sizeof path, &error) && !strcmp(path, "%07.png"));
    OK(sdf_frame_path(&single, 7, path, sizeof path, &error) && !strcmp(path, "%%.y4m"));
    REFUSED(sdf_frame_path(&numbered, 100, path, sizeof path, &error), SDF_IO, "too long");
    REFUSED(sdf_frame_path(&single, 7, path, 6, &error), SDF_IO, "too long");
}

/* Argument `missing` is NULL. */
#define OR_NULL(place, pointer) (missing == (place) ? NULL : (pointer))

TEST(a_null_argument_to_a_file_call_is_an_error) {
    sdf_renderer *r = any_renderer();
    sdf_scene scene = ball_scene();
    sdf_shot shot = sdf_default_shot(2, 2);
    sdf_film film = sdf_default_film("null.y4m", 0, 0), nameless = sdf_default_film(NULL, 0, 0);
    sdf_image image = full_image(2, 2);
    char path[16];
    for (int missing = 0; missing < 4; missing++) {
        CHECK(!sdf_render_still(OR_NULL(0, r), OR_NULL(1, &scene), OR_NULL(2, &shot),
                                OR_NULL(3, &film.file), NULL));
        CHECK(!sdf_render_film(OR_NULL(0, r), OR_NULL(1, &scene), OR_NULL(2, &shot),
                               OR_NULL(3, &film), NULL));
    }
    for (int missing = 0; missing < 2; missing++) {
        CHECK(!sdf_render_file(OR_NULL(0, &scene), 2, 2, OR_NULL(1, "null.pfm"), NULL));
        CHECK(!sdf_write_image(OR_NULL(0, &image), OR_NULL(1, &film.file), NULL, NULL));
        CHECK(!sdf_write_image_with(r, OR_NULL(0, &image), OR_NULL(1, &film.file), NULL));
        CHECK(!sdf_frame_path(OR_NULL(0, &film), 0, OR_NULL(1, path), sizeof path, NULL));
    }
    REFUSED(sdf_write_image_with(NULL, &image, &film.file, &error), SDF_INVALID, "NULL");
    REFUSED(sdf_render_film(r, &scene, &shot, &nameless, &error), SDF_INVALID, "no path");
    REFUSED(sdf_check_file(NULL, 2, 2, &error), SDF_INVALID, "no path");
    CHECK(sdf_file_format_named(NULL) == SDF_FILE_BY_NAME && !count_files("null.*"));
}
