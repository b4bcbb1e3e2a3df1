/* A live picture in the terminal. */
#include "command.h"
#include "terminal.h"

#include <stdlib.h>
#include <string.h>

#define TURN 0.1f /* radians for each key */
#define ZOOM 1.1f
#define MIN_ZOOM 0.01f
#define MAX_ZOOM 1e4f

enum { FRAME_MS = 30 };

typedef struct viewer {
    const request *request;
    subject subject;
    bool is_loaded, is_paused, is_stale;
    float time, yaw, pitch, zoom;
    screen screen;
    uint8_t *shown, *drawing;
    char message[LONGEST_REPORT]; /* what is wrong */
    char camera[LONGEST_CAMERA];  /* of the latest picture, as options */
} viewer;

static void reload(viewer *v) {
    subject fresh;
    *v->message = '\0';
    forget_inputs();
    send_reports_to(v->message);
    bool loaded = load_subject(&fresh, v->request, v->request->scene) == DONE;
    send_reports_to(NULL);
    free_subject(loaded ? &v->subject : &fresh);
    if (loaded) v->subject = fresh;
    v->is_loaded |= loaded;
    v->is_stale = true;
}

static sdf_vec3 turned(const viewer *v, sdf_vec3 right, sdf_vec3 direction) {
    return sdf_rotate_y(sdf_rotate(direction, right, v->pitch), v->yaw);
}

/* The keys turn the camera that the scene has for this picture, about the scene's centre. */
static void steer(const viewer *v, sdf_scene *scene) {
    sdf_camera *c = &scene->camera;
    sdf_vec3 right = sdf_normalize3(c->right);
    if (v->yaw != 0 || v->pitch != 0) {
        c->eye = sdf_add3(scene->center, turned(v, right, sdf_sub3(c->eye, scene->center)));
        c->right = turned(v, right, c->right);
        c->up = turned(v, right, c->up);
        c->forward = turned(v, right, c->forward);
    }
    c->half_view = sdf_scale2(c->half_view, 1 / v->zoom);
    if (!scene->pixels || (v->yaw == 0 && v->pitch == 0)) return;
    double share[] = {0.5 + (double)(v->yaw / SDF_TAU), 0.5 + (double)(v->pitch / SDF_PI)};
    double mouse[] = {v->screen.width * share[0], v->screen.height * share[1], 1, 1};
    sdf_set_uniform(v->subject.shader, "iMouse", mouse, 4, NULL);
    sdf_set_uniform(v->subject.shader, "u_mouse", mouse, 2, NULL);
    sdf_set_uniform(v->subject.shader, "mouse", share, 2, NULL);
}

static size_t picture_size(const viewer *v) {
    return 3 * (size_t)v->screen.width * (size_t)v->screen.height;
}

static bool fit_screen(viewer *v) {
    if (!measure_screen(&v->screen)) return true;
    free(v->shown);
    v->shown = calloc(picture_size(v), 2);
    v->drawing = v->shown ? v->shown + picture_size(v) : NULL;
    v->is_stale = true;
    return v->shown != NULL;
}

/* A scene that fails to draw is dropped, and waits for the next save. */
static void draw(viewer *v, sdf_renderer *renderer) {
    sdf_scene scene;
    sdf_error error;
    sdf_image image = sdf_make_image(v->screen.width, v->screen.height, SDF_RGB8, v->drawing);
    bool drawn = v->is_loaded && scene_to_play(&v->subject, v->time, &scene, &error) &&
                 aim_camera(&v->subject, renderer, &scene, image.width, image.height, &error);
    drawn = drawn && sdf_prepare_scene(renderer, &scene, image.width, image.height, &error);
    if (drawn) steer(v, &scene);
    if (drawn && !scene.pixels && !scene.rays && !scene.figure.is_figure)
        describe_camera(&scene, v->camera);
    drawn = drawn && sdf_render(renderer, &scene, &image, &error);
    if (drawn) memcpy(v->shown, v->drawing, picture_size(v));
    if (!drawn && v->is_loaded) {
        send_reports_to(v->message);
        report(&error);
        send_reports_to(NULL);
        v->is_loaded = false;
    }
    char line[128];
    snprintf(line, sizeof line, "%.2f s  arrows orbit, +/- zoom, space pauses, r resets, q quits",
             (double)v->time);
    paint_screen(&v->screen, v->shown, v->message, line);
    v->is_stale = false;
}

static void obey(viewer *v, int key) {
    v->yaw += TURN * (float)((key == 'h') - (key == 'l'));
    v->pitch += TURN * (float)((key == 'k') - (key == 'j'));
    if (key == '+' || key == '=') v->zoom = sdf_min(v->zoom * ZOOM, MAX_ZOOM);
    if (key == '-') v->zoom = sdf_max(v->zoom / ZOOM, MIN_ZOOM);
    v->is_paused ^= key == ' ';
    if (key == 'r') {
        v->yaw = v->pitch = 0;
        v->zoom = 1;
        v->time = v->request->time;
    }
    v->is_stale = true;
}

static void play(viewer *v, sdf_renderer *renderer) {
    for (double last = now_ms(); fit_screen(v);) {
        bool plays = v->is_loaded && !v->is_paused;
        double now = now_ms();
        if (plays) v->time += (float)((now - last) / 1e3);
        last = now;
        if (was_saved()) reload(v);
        if (plays || v->is_stale) draw(v, renderer);
        double rest = FRAME_MS - (now_ms() - now);
        for (int key = read_key(rest > 0 ? (int)rest : 0); key; key = read_key(0)) {
            if (key == 'q') return;
            obey(v, key);
        }
    }
}

status run_view(const request *r) {
    if (!r->scene) return complain(BAD_USAGE, "view needs a scene; see 'sdf list'");
    viewer v = {.request = r, .time = r->time, .zoom = 1};
    sdf_error error;
    sdf_renderer *renderer = sdf_create_renderer(&r->options, &error);
    if (!renderer) return report(&error);
    status result = DONE;
    if (!find_builtin(r->scene) && stamp_of(r->scene))
        reload(&v);
    else /* no save can mend it, so a fault ends the command */
        v.is_loaded = (result = load_subject(&v.subject, r, r->scene)) == DONE;
    if (result == DONE && enter_screen(&v.screen)) {
        play(&v, renderer);
        leave_screen(&v.screen);
        if (*v.camera) puts(v.camera);
    } else if (result == DONE) {
        result = complain(
            BAD_USAGE,
            "view needs a terminal; to draw a file at each save, use 'sdf render --watch'");
    }
    sdf_destroy_renderer(renderer);
    free_subject(&v.subject);
    free(v.shown);
    return result;
}
