/* sdf bench --lines: where in its source a shader works most. */
#include "command.h"

#include <string.h>

static void print_line(const sdf_line_cost *line, bool json) {
    enum { LONGEST_TEXT = 70 };
    if (json) {
        printf("{\"path\": \"");
        print_json_text(line->path);
        printf("\", \"line\": %d, \"work\": %.1f, \"share\": %.4f}\n", line->line, line->work,
               line->share);
        return;
    }
    printf("%5.1f%% %10.0f  ", 100 * line->share, line->work);
    print_text(line->path, strlen(line->path));
    printf(":%d: ", line->line);
    print_text(line->text, (size_t)(line->length < LONGEST_TEXT ? line->length : LONGEST_TEXT));
    putchar('\n');
}

static bool find_lines(const subject *s, sdf_line_cost *lines, int *count, sdf_error *error) {
    const request *r = s->request;
    sdf_scene scene;
    sdf_renderer *renderer = sdf_create_renderer(&r->options, error);
    bool done = renderer && scene_at(s, r->time, &scene, error) &&
                aim_camera(s, renderer, &scene, r->shot.width, r->shot.height, error) &&
                sdf_find_costly_lines(renderer, s->shader, &scene, r->shot.width, r->shot.height,
                                      lines, count, error);
    if (done && !r->json)
        printf("\n share       work  (operations for each %s)\n",
               scene.pixels ? "pixel" : "evaluation");
    sdf_destroy_renderer(renderer);
    return done;
}

/* The scene is loaded again for this, so that what was timed was not loaded for debugging. */
status print_costly_lines(const request *given) {
    request r = *given;
    subject s;
    sdf_line_cost lines[MOST_LINES];
    sdf_error error;
    int count = r.lines;
    r.shader.debug = true;
    status result = load_subject(&s, &r, r.scene);
    bool is_found = result == DONE && find_lines(&s, lines, &count, &error);
    if (result == DONE && !is_found) result = report(&error);
    for (int i = 0; is_found && i < count; i++) print_line(&lines[i], r.json);
    free_subject(&s);
    return result;
}
