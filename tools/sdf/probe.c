/* sdf probe: all that there is to know of one pixel. */
#include "command.h"

#include <math.h>
#include <string.h>

/* Nine digits tell any two floats apart, but most need fewer. */
static void print_number(double x) {
    char text[32] = "nan";
    for (int digits = 6; x == x && digits <= 10; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, x);
        if (x == floor(x) && fabs(x) <= UINT32_MAX ? !strchr(text, 'e')
                                                   : (double)strtof(text, NULL) == x)
            break;
    }
    printf(" %s", text);
}

static void print_values(const char *called, const float *values, int count) {
    printf("%-8s", called);
    for (int i = 0; i < count; i++) print_number((double)values[i]);
    putchar('\n');
}

static void print_write(void *host, const sdf_write *w) {
    (void)host;
    print_text(w->path, strlen(w->path));
    printf(":%d: %s", w->line, w->name);
    if (w->element >= 0) printf("[%d]", w->element);
    printf(" =");
    for (int i = 0; i < w->count; i++) print_number(w->numbers[i]);
    putchar('\n');
}

static void print_note(void *host, const char *line) {
    (void)host;
    puts(line);
}

static bool print_pass(const request *r, sdf_renderer *renderer, const sdf_scene *scene,
                       sdf_pass pass, sdf_error *error) {
    float values[4];
    sdf_shot shot = r->shot;
    sdf_image image = sdf_make_image(1, 1, SDF_RGBA_FLOAT, values);
    shot.pass = pass;
    if (!sdf_render_shot(renderer, scene, &shot, &image, error)) return false;
    print_values(pass_name(pass), values,
                 pass == SDF_PASS_COLOR    ? scene->transparent ? 4 : 3
                 : pass == SDF_PASS_NORMAL ? 3
                                           : 1);
    return true;
}

static bool probe_pixel(const subject *s, sdf_renderer *renderer, sdf_error *error) {
    const request *r = s->request;
    sdf_scene scene;
    if (!scene_at(s, r->time, &scene, error) ||
        !aim_camera(s, renderer, &scene, r->shot.width, r->shot.height, error))
        return false;
    sdf_probe probe = {r->shot.width,    r->shot.height, r->shot.region.x,
                       r->shot.region.y, r->variables,   r->variable_count,
                       print_write,      print_note,     NULL};
    if (s->shader && !sdf_probe_pixel(renderer, s->shader, &scene, &probe, error)) return false;
    bool done = print_pass(r, renderer, &scene, SDF_PASS_COLOR, error);
    if (scene.pixels) return done && print_pass(r, renderer, &scene, SDF_PASS_COST, error);
    for (sdf_pass pass = SDF_PASS_HIT; done && pass < SDF_PASS_SLICE; pass++)
        done = print_pass(r, renderer, &scene, pass, error);
    return done;
}

status run_probe(const request *r) {
    if (!r->has_region)
        return complain(BAD_USAGE,
                        "probe needs a scene and a pixel, such as: sdf probe a.glsl 10,20");
    sdf_region pixel = r->shot.region;
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= r->shot.width || pixel.y >= r->shot.height)
        return complain(BAD_USAGE, "the pixel %d,%d is not in the %dx%d picture; give its --size",
                        pixel.x, pixel.y, r->shot.width, r->shot.height);
    subject s;
    sdf_error error;
    status result = load_subject(&s, r, r->scene);
    if (result == DONE && r->variable_count && !s.shader)
        result =
            complain(BAD_USAGE, "'%s' is built in, so its variables cannot be shown", r->scene);
    if (result == DONE) result = check_standard_output();
    sdf_renderer *renderer = result == DONE ? sdf_create_renderer(&r->options, &error) : NULL;
    if (result == DONE && !(renderer && probe_pixel(&s, renderer, &error))) result = report(&error);
    sdf_destroy_renderer(renderer);
    free_subject(&s);
    return result;
}
