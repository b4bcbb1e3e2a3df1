/* Looking into a shader as it runs. Load it with `options.debug`, and give each call its scene.
 *
 *     const char *names[] = {"t"};
 *     sdf_probe probe = {540, 540, .x = 100, .y = 200, names, 1, .note_write = print_it};
 *     sdf_probe_pixel(renderer, shader, &scene, &probe, &error);
 *
 * A pixel shader runs for the pixel, after each of its buffers has. A shape runs at the point that
 * the pixel's ray hits, or if it misses, where it passes nearest to the scene's centre. */
#ifndef SDF_DEBUG_H
#define SDF_DEBUG_H

#include "shader.h"

SDF_BEGIN_C

/* A variable's value after one write. Of an array with more than 32 numbers, it is only the part
 * that was written. */
typedef struct sdf_write {
    const char *path;
    int line;
    const char *name;
    int element; /* that the part lies in; or -1 */
    int count;
    const double *numbers;
} sdf_write;

typedef struct sdf_probe {
    int width, height;            /* of the picture */
    int x, y;                     /* from its top left */
    const char *const *variables; /* every variable and parameter with one of these names */
    int variable_count;

    /* Each is optional, and runs on the calling thread. What it is given lasts until it returns.
     * A note is a line that tells what a buffer gets, or where a NaN in a result was first made. */
    void (*note_write)(void *host, const sdf_write *write);
    void (*note)(void *host, const char *line);
    void *host;
} sdf_probe;

SDF_API bool sdf_probe_pixel(sdf_renderer *renderer, sdf_shader *shader, const sdf_scene *scene,
                             const sdf_probe *probe, sdf_error *error);

/* Its texts last as long as the shader. */
typedef struct sdf_line_cost {
    const char *path;
    int line;
    int length;       /* of `text` */
    const char *text; /* it has no zero at its end */
    double work;  /* as SDF_PASS_COST counts it: for the mean pixel, or for one point of a shape */
    double share; /* of all lines */
} sdf_line_cost;

/* Runs a grid of pixels from a picture of that size, and lists the lines that work most, the
 * costliest first. A built-in function counts on the line that calls it. `*count` is the room in
 * `lines`, and becomes the number that were listed. */
SDF_API bool sdf_find_costly_lines(sdf_renderer *renderer, sdf_shader *shader,
                                   const sdf_scene *scene, int width, int height,
                                   sdf_line_cost *lines, int *count, sdf_error *error);

SDF_END_C

#endif
