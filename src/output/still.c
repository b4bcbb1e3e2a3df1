#include "output/take.h"

/* The file is opened first, so that a bad path costs no render. */
bool sdf_render_still(sdf_renderer *renderer, const sdf_scene *scene, const sdf_shot *shot,
                      const sdf_file *file, sdf_error *error) {
    sdf_take_plan take;
    sdf_sink sink;
    if (!sdf__plan_take(&take, renderer, scene, shot, file, error) ||
        !sdf__open_sink(&sink, file, error))
        return false;
    sdf_image image;
    sdf_encoding encoding = {&sink,         &image,          &take.options.allocator,
                             file->quality, SDF_DEFAULT_FPS, false};
    bool done = sdf__allocate_image(&take, &image, error) &&
                sdf__render_take(&take, *scene, &image, error) &&
                sdf__encode(take.format, &encoding, error);
    sdf__release_image(&take, &image);
    return sdf__close_sink(&sink, done, error);
}

bool sdf_render_file(const sdf_scene *scene, int width, int height, const char *path,
                     sdf_error *error) {
    sdf_renderer *renderer = sdf_create_renderer(NULL, error);
    sdf_shot shot = sdf_default_shot(width, height);
    sdf_file file = sdf_file_at(path);
    bool done = renderer && sdf_render_still(renderer, scene, &shot, &file, error);
    sdf_destroy_renderer(renderer);
    return done;
}
