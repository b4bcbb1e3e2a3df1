/* The lines of a shader that work most, from a grid of its pixels. */
#include "shader/inspection.h"

#include <sdf/debug.h>
#include <stdlib.h>

/* Pixels across the grid, and down it. */
enum { GRID = 16 };

typedef struct tally {
    const token *at;
    double work;
} tally;

typedef struct profiler {
    SDF_LIST(tally) places; /* of every pass so far */
    const pass *pass;       /* the last of them, */
    int first;              /* and where its places start */
} profiler;

/* A shape's material is left out: it runs once for a hit, where the distance runs at every step. */
static void add_work(inspection *i, const debug_event *event) {
    profiler *p = i->listener;
    if (i->kind == MATERIAL_PROGRAM) return;
    if (p->pass != i->pass) {
        p->pass = i->pass;
        p->first = p->places.count;
        for (int place = 0; place < i->pass->programs[i->kind].place_count; place++)
            SDF_PUSH(&i->arena, p->places, (tally){inspected_place(i, place), 0});
    }
    p->places.at[p->first + event->place].work += event->work * i->pixels_drawn / i->pixel_count;
}

static int by_line(const void *first, const void *second) {
    const token *a = ((const tally *)first)->at, *b = ((const tally *)second)->at;
    int order = strcmp(a->file->path, b->file->path);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

static int by_work(const void *first, const void *second) {
    const tally *a = first, *b = second;
    return a->work != b->work ? a->work < b->work ? 1 : -1 : by_line(a, b);
}

/* Makes one tally of each line's, and returns the work of all. */
static double merge_lines(profiler *p) {
    tally *all = p->places.at;
    double total = 0;
    int count = 0;
    qsort(all, (size_t)p->places.count, sizeof *all, by_line);
    for (int k = 0; k < p->places.count; k++) {
        total += all[k].work;
        if (count && by_line(&all[count - 1], &all[k]) == 0)
            all[count - 1].work += all[k].work;
        else if (all[k].work > 0)
            all[count++] = all[k];
    }
    p->places.count = count;
    return total;
}

static sdf_line_cost cost_of_line(tally t, double total) {
    const char *file_text = t.at->file->text, *text = file_text + t.at->offset;
    while (text > file_text && text[-1] != '\n') text--;
    text += strspn(text, " \t");
    return (sdf_line_cost){.path = t.at->file->path,
                           .line = t.at->line,
                           .length = (int)strcspn(text, "\n"),
                           .text = text,
                           .work = t.work,
                           .share = t.work / total};
}

static int list_lines(profiler *p, sdf_line_cost *lines, int room) {
    if (!p->places.count) return 0;
    double total = merge_lines(p);
    qsort(p->places.at, (size_t)p->places.count, sizeof(tally), by_work);
    int count = min_int(room, p->places.count);
    for (int k = 0; k < count; k++) lines[k] = cost_of_line(p->places.at[k], total);
    return count;
}

bool sdf_find_costly_lines(sdf_renderer *renderer, sdf_shader *shader, const sdf_scene *scene,
                           int width, int height, sdf_line_cost *lines, int *count,
                           sdf_error *error) {
    if (!sdf__can_inspect(shader, error)) return false;
    if (!lines || !count || *count < 0)
        return sdf__fail(error, SDF_INVALID, "there must be lines to fill in, and their count");
    sdf_region pixels[GRID * GRID];
    for (int k = 0; k < GRID * GRID; k++) {
        int column = k % GRID, row = k / GRID;
        pixels[k] = (sdf_region){(int)((column + 0.5) / GRID * width),
                                 (int)((row + 0.5) / GRID * height), 1, 1};
    }
    profiler p = {0};
    inspection i = {shader, width, height, pixels, GRID * GRID, add_work, .listener = &p};
    bool done = sdf__inspect_frame(&i, renderer, scene, error);
    if (done) *count = list_lines(&p, lines, *count);
    sdf__clear_arena(&i.arena);
    return done;
}
