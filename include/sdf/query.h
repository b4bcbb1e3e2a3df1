/* Questions about a scene. They use the renderer's threads and vectors, and give
 * the values that a picture has. They see the field alone, not the lighting's ground. */
#ifndef SDF_QUERY_H
#define SDF_QUERY_H

#include "render.h"

SDF_BEGIN_C

SDF_API bool sdf_query_distances(sdf_renderer *renderer, const sdf_scene *scene,
                                 const sdf_vec3 *points, size_t count, float *distances,
                                 sdf_error *error);

/* By scene->normals. Zero where the field is level. */
SDF_API bool sdf_query_normals(sdf_renderer *renderer, const sdf_scene *scene,
                               const sdf_vec3 *points, size_t count, sdf_vec3 *normals,
                               sdf_error *error);

/* For each box, a low (x) and a high (y) that no distance in it passes. They are proven, and may be
 * loose. A field that cannot tell, as a C function cannot, gives -infinity and infinity. */
SDF_API bool sdf_query_ranges(sdf_renderer *renderer, const sdf_scene *scene,
                              const sdf_bounds *boxes, size_t count, sdf_vec2 *ranges,
                              sdf_error *error);

/* Marches each ray by scene->march. A direction may have any length; limits and distances are in
 * the scene's units all the same. A miss has `found` false and an infinite distance. */
SDF_API bool sdf_cast_rays(sdf_renderer *renderer, const sdf_scene *scene, const sdf_ray *rays,
                           size_t count, sdf_hit *hits, sdf_error *error);

/* What the pixel x, y from the top left of a picture shows. */
SDF_API bool sdf_pick(sdf_renderer *renderer, const sdf_scene *scene, int width, int height, int x,
                      int y, sdf_hit *hit, sdf_error *error);

/* Why a picture may not show what its maker expects. They come from a few thousand samples. */
typedef struct sdf_remarks {
    bool has_no_surface; /* in or around the scene's sphere */
    bool eye_is_inside;  /* the solid */
    bool is_out_of_view; /* the library framed the solid whole, and some has left the picture or
                            sunk under the floor */
} sdf_remarks;

SDF_API bool sdf_inspect(sdf_renderer *renderer, const sdf_scene *scene, int width, int height,
                         sdf_remarks *remarks, sdf_error *error);

/* The points origin + spacing * (i, j, k). */
typedef struct sdf_grid {
    sdf_vec3 origin, spacing;
    int width, height, depth; /* how many along x, y and z */
} sdf_grid;

/* Point (i, j, k) goes to distances[(k * height + j) * width + i]. */
SDF_API bool sdf_sample_grid(sdf_renderer *renderer, const sdf_scene *scene, const sdf_grid *grid,
                             float *distances, sdf_error *error);

SDF_END_C

#endif
