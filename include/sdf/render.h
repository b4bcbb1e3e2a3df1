/* Renderers, and rendering into memory.
 *
 *     sdf_renderer *renderer = sdf_create_renderer(NULL, &error);
 *     sdf_image image = sdf_make_image(width, height, SDF_RGBA8, pixels);
 *     for (...) { scene.time += 1 / 60.0f; sdf_render(renderer, &scene, &image, &error); }
 *     sdf_destroy_renderer(renderer);
 *
 * A renderer holds the threads and the memory that they work in. It runs one call at a time,
 * and other callers wait their turn. Separate renderers run at once. */
#ifndef SDF_RENDER_H
#define SDF_RENDER_H

#include "base.h"
#include "image.h"
#include "scene.h"

SDF_BEGIN_C

#define SDF_MAX_THREADS 1024

/* All give the same bits. */
typedef enum sdf_backend {
    SDF_BACKEND_WIDEST,
    SDF_BACKEND_PORTABLE, /* 128-bit vectors, on any CPU */
    SDF_BACKEND_AVX2,
    SDF_BACKEND_AVX512
} sdf_backend;

/* Must call task(job, i) once for each i below count, in any order and on any threads, and return
 * when all have. */
typedef void sdf_parallel_for(void *host, int count, void (*task)(void *job, int i), void *job);

typedef struct sdf_options {
    int threads; /* the caller's among them; 0 for as many as the process may use */
    sdf_backend backend;
    bool reference; /* takes no shortcut: slower, with the same bits */
    sdf_allocator allocator;
    sdf_parallel_for *parallel_for; /* if set, the renderer starts no thread */

    /* Hears the share of the whole call that is done, which rises to 1, and returns false to
     * cancel. It runs on the calling thread, or on one thread at a time of the host's parallel_for.
     * A call on the same renderer from within it is refused. */
    bool (*progress)(void *host, float done);
    void *host; /* passed to parallel_for and progress */
} sdf_options;

typedef struct sdf_renderer sdf_renderer;

SDF_API sdf_options sdf_default_options(void);

/* `options` may be NULL. */
SDF_API sdf_renderer *sdf_create_renderer(const sdf_options *options, sdf_error *error);
SDF_API void sdf_destroy_renderer(sdf_renderer *renderer);

/* The options in force, with the thread count and the backend that were chosen. */
SDF_API sdf_options sdf_renderer_options(const sdf_renderer *renderer);

/* "portable", "avx2" or "avx512"; NULL for any other value. */
SDF_API const char *sdf_backend_name(sdf_backend backend);

/* Makes the call in progress fail with SDF_CANCELLED, whatever it is doing, and also any call on a
 * shader that has this renderer in its options. Safe in any thread or signal handler. */
SDF_API void sdf_cancel(sdf_renderer *renderer);

/* Pixels, counted from the picture's top left corner. */
typedef struct sdf_region {
    int x, y, width, height;
} sdf_region;

/* Which picture to take of a scene. */
typedef struct sdf_shot {
    int width, height;
    sdf_region region; /* the part to render, with the same bits as it has in the whole */

    /* What goes into the colour buffer: raw values in a float format, and a picture of them in an
     * 8-bit one. */
    sdf_pass pass;
    sdf_vec3 slice_normal; /* a slice is seen from this side */
    float slice_offset;    /* and lies this far that way from the scene's centre */

    /* Draws over what the buffers hold. A miss leaves its pixel alone. */
    bool composite;

    /* Optional floats, the region's size: rays end at this depth along the camera's forward axis.
     * It may be the image's own depth buffer. */
    sdf_buffer host_depth;
} sdf_shot;

/* The whole picture, in colour. */
SDF_API sdf_shot sdf_default_shot(int width, int height);

/* Runs a shape's hooks as a picture of that size would, so that you can start from their camera. */
SDF_API bool sdf_prepare_scene(sdf_renderer *renderer, sdf_scene *scene, int width, int height,
                               sdf_error *error);

/* Fills each buffer that the image has. A NaN in a float buffer is always the bits 0x7fc00000. */
SDF_API bool sdf_render(sdf_renderer *renderer, const sdf_scene *scene, const sdf_image *image,
                        sdf_error *error);

/* The same for an image the size of the shot's region. */
SDF_API bool sdf_render_shot(sdf_renderer *renderer, const sdf_scene *scene, const sdf_shot *shot,
                             const sdf_image *image, sdf_error *error);

SDF_END_C

#endif
