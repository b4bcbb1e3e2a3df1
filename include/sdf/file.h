/* Pictures and films in files.
 *
 * A file is written beside its final name, synced and then renamed, so a write that fails or is
 * cancelled leaves what was there before. It keeps the owner, group and permissions of the file
 * that it replaces. A stream, a pipe, a device and a name for an open descriptor, such as
 * /dev/stdout, are written in place.
 *
 * A renderer's `progress` covers the whole of a call, and hears 1 once the last file is in place.
 * By then it is too late to cancel. */
#ifndef SDF_FILE_H
#define SDF_FILE_H

#include "render.h"

#include <stdio.h>

SDF_BEGIN_C

#define SDF_MAX_FILE_PIXELS (1 << 27)
#define SDF_MAX_FRAME 16777216

typedef enum sdf_file_format {
    SDF_FILE_BY_NAME, /* by the path's extension, in any case */
    SDF_FILE_PNG,     /* 8 bits, RGB or RGBA */
    SDF_FILE_JPEG,
    SDF_FILE_PFM, /* RGB floats */
    SDF_FILE_EXR, /* uncompressed floats, with every pass that the image has */
    SDF_FILE_Y4M  /* video: 4:4:4, BT.601, limited range */
} sdf_file_format;

typedef struct sdf_file {
    const char *path;
    FILE *stream; /* if set, the bytes go here, and `path` only names it in messages */
    sdf_file_format format;
    int quality; /* of a JPEG: from 1 to 100 */
} sdf_file;

SDF_API sdf_file sdf_file_at(const char *path);

/* The format with an extension such as "png", or SDF_FILE_BY_NAME if there is none. */
SDF_API sdf_file_format sdf_file_format_named(const char *extension);

/* Whether the file has a format, which can hold a picture of that size. It opens nothing. The calls
 * below check this too, so it is for refusing early, before long work of your own. */
SDF_API bool sdf_check_file(const sdf_file *file, int width, int height, sdf_error *error);

/* Renders a picture into a file, with a renderer that lasts for this call. */
SDF_API bool sdf_render_file(const sdf_scene *scene, int width, int height, const char *path,
                             sdf_error *error);

/* An EXR of the colour pass gets the other passes too, and default lighting stays linear in it: it
 * is neither tone mapped nor encoded. Other shading keeps its raw values, unless the scene has
 * `linear`. The shot's region is the EXR's data window, and the whole is its display window. */
SDF_API bool sdf_render_still(sdf_renderer *renderer, const sdf_scene *scene, const sdf_shot *shot,
                              const sdf_file *file, sdf_error *error);

/* Writes an image of any pixel format. `allocator` may be NULL. */
SDF_API bool sdf_write_image(const sdf_image *image, const sdf_file *file,
                             const sdf_allocator *allocator, sdf_error *error);

/* The same with a renderer's threads and allocator, its `progress` and sdf_cancel. */
SDF_API bool sdf_write_image_with(sdf_renderer *renderer, const sdf_image *image,
                                  const sdf_file *file, sdf_error *error);

typedef struct sdf_film {
    /* One Y4M file, or a file for each frame with a path such as "out%04d.png". In a path that
     * has a number, %% stands for a percent sign. */
    sdf_file file;
    int first, last; /* both included; frame n is at time n / fps */
    double fps;
    bool resume; /* skips the frames whose files are whole, and of this size and format */

    /* Optional: changes the scene before each frame, once its time is set. Returns false to
     * cancel. It may make calls on the same renderer, each of which reports its own progress. */
    bool (*pose)(void *host, int frame, sdf_scene *scene);
    void *host;
} sdf_film;

/* At 30 frames a second. */
SDF_API sdf_film sdf_default_film(const char *path, int first, int last);

/* Writes the path of the file that the frame goes into. Fails if that needs more than `size` bytes.
 */
SDF_API bool sdf_frame_path(const sdf_film *film, int frame, char *path, size_t size,
                            sdf_error *error);

/* Encodes earlier frames on other threads while it renders, unless the renderer starts none. */
SDF_API bool sdf_render_film(sdf_renderer *renderer, const sdf_scene *scene, const sdf_shot *shot,
                             const sdf_film *film, sdf_error *error);

SDF_END_C

#endif
