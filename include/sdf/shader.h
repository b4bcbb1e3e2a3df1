/* Scenes from GLSL, HLSL and Shadertoy's JSON.
 *
 *     sdf_shader *shader = sdf_load_shader("scene.glsl", NULL, &error);
 *     sdf_scene scene;
 *     if (shader && sdf_shader_scene(shader, 2.5f, &scene, &error))
 *         sdf_render_file(&scene, 540, 540, "scene.png", &error);
 *     sdf_free_shader(shader);
 *
 * Many renders may use one shader at once, unless it has buffers. No other call on it may overlap
 * them. */
#ifndef SDF_SHADER_H
#define SDF_SHADER_H

#include "file.h"

SDF_BEGIN_C

#define SDF_MAX_CHANNELS 32
#define SDF_MAX_TEXELS (1 << 26)

typedef enum sdf_texture_kind {
    SDF_TEXTURE_NONE,  /* reading it is an error */
    SDF_TEXTURE_BLACK, /* reads as zero, and needs no pixels */
    SDF_TEXTURE_2D,
    SDF_TEXTURE_3D,
    SDF_TEXTURE_CUBE, /* six square layers: +x, -x, +y, -y, +z, -z */
    SDF_TEXTURE_ARRAY
} sdf_texture_kind;

typedef enum sdf_filter {
    SDF_FILTER_NEAREST,
    SDF_FILTER_LINEAR,
    SDF_FILTER_MIPMAP,
    SDF_FILTER_HOST /* as the file's host loads a picture, sRGB and all; if it has none, mipmaps */
} sdf_filter;

typedef enum sdf_wrap { SDF_WRAP_REPEAT, SDF_WRAP_CLAMP, SDF_WRAP_MIRROR } sdf_wrap;

/* The pixels are packed, layer after layer, each from its top row. A 2D texture stands upright:
 * v = 0 is its bottom in GLSL, and its top in HLSL and in Bonzomatic. Loading copies them. */
typedef struct sdf_texture {
    sdf_texture_kind kind;
    int width, height, depth;
    sdf_pixel_format format;
    const void *pixels;
    sdf_filter filter;
    sdf_wrap wrap;
    bool flip; /* turns each layer upside down */
    bool srgb; /* decodes the colours to linear */
} sdf_texture;

typedef enum sdf_language {
    SDF_LANGUAGE_BY_NAME, /* .hlsl, .hlsli, .fx, .fxsub: HLSL; .json: Shadertoy's; else GLSL */
    SDF_LANGUAGE_GLSL,
    SDF_LANGUAGE_HLSL,
    SDF_LANGUAGE_SHADERTOY
} sdf_language;

typedef struct sdf_shader_options {
    sdf_language language;
    const char *const *defines; /* NAME or NAME=VALUE; each wins over the file's own #define */
    int define_count;
    const char *common; /* the text of a Common tab */
    const char *folder; /* where a string's #includes lie; a file's lie beside it */
    const char *entry;  /* the pixel shader, if it is not main or mainImage */
    const char *map;    /* a distance function, to draw in its place with the default lighting */
    const char *time_uniform; /* gets the scene's time */

    /* iChannelN and u_texN are channel N. Any other sampler has the channel of its binding or
     * register, or else the first that is free. These win over all that a file names but buffers.
     */
    sdf_texture channels[SDF_MAX_CHANNELS];

    /* Optional, for Shadertoy's JSON: fills in the size and pixels of the texture with that file
     * name, whose kind is set. Leaving `pixels` NULL means that there is none. */
    bool (*find_media)(void *host, const char *name, sdf_texture *texture, sdf_error *error);

    /* Optional: hears of each file that is to be included, whether or not it can be read. */
    void (*note_include)(void *host, const char *path);
    void *host; /* for those two, and find_picture */

    int max_iterations; /* of all loops together, for one pixel or point; more is an error */

    /* A shader keeps the executor that it was loaded for, whatever the renderer's options. */
    sdf_backend backend;
    bool interpret; /* makes no native code */
    bool unpruned;  /* evaluates every shape of a loop at every point */
    bool reference; /* interprets, with no optimisation */
    sdf_allocator allocator;

    /* Optional: sdf_cancel on it also stops loading, framing or exporting this shader. It must
     * outlast those calls, which take none of its threads. */
    sdf_renderer *renderer;

    /* Optional: as find_media, for a picture that the source names by its path. In a cube's, {}
     * stands for each face's name. */
    bool (*find_picture)(void *host, const char *path, sdf_texture *texture, sdf_error *error);

    /* To read a texture that is missing is an error, unless one of these fills it. */
    bool stand_ins;             /* textures of the library's making, of the right kind and size */
    sdf_texture other_channels; /* for all that have nothing else */
    bool allows_missing;        /* they read as zero, as when a shader is only to be listed */

    /* If it is not 0, each picture of a shader with feedback starts from empty buffers, and is the
     * last of so many frames, which all have the scene's time. */
    int accumulate;

    bool keeps_alpha; /* a pixel shader's scene is transparent, and has the shader's own alpha */
    bool debug;       /* keeps what debug.h and SDF_PASS_COST need; no picture changes or slows */
} sdf_shader_options;

typedef struct sdf_shader sdf_shader;

SDF_API sdf_shader_options sdf_default_shader_options(void);

/* `options` may be NULL. For a string, `name` stands in messages and picks the language. */
SDF_API sdf_shader *sdf_load_shader(const char *path, const sdf_shader_options *options,
                                    sdf_error *error);
SDF_API sdf_shader *sdf_compile_shader(const char *text, size_t size, const char *name,
                                       const sdf_shader_options *options, sdf_error *error);
SDF_API void sdf_free_shader(sdf_shader *shader);

/* The name may go on to a member or an element, as in "lights[2].color".
 * The numbers go in the order of the type's constructor. A vector may be given only its first few.
 * With feedback, the frames before the next that you draw stay as they were drawn. */
SDF_API bool sdf_set_uniform(sdf_shader *shader, const char *name, const double *numbers, int count,
                             sdf_error *error);

/* The scene at that time, which lasts as long as the shader. A shape is framed as it stands then. A
 * whole pixel shader has only the colour pass, and answers no queries. */
SDF_API bool sdf_shader_scene(sdf_shader *shader, float time, sdf_scene *scene, sdf_error *error);

/* The same at the time `from`, with one framing for all that a shape does until `to`. To animate
 * it, change its `time`. `bounds` may be NULL; otherwise the shape is framed around them. */
SDF_API bool sdf_shader_scene_during(sdf_shader *shader, float from, float to,
                                     const sdf_bounds *bounds, sdf_scene *scene, sdf_error *error);

/* What its author should know of a shader that has loaded, a line for each; or "". Among them are
 * the uniforms that are read but have not been set, so sdf_set_uniform changes the text. */
SDF_API const char *sdf_shader_notes(const sdf_shader *shader);

/* The pixels of one picture that have a NaN in some sample's colour. */
typedef struct sdf_nan_pixels {
    int64_t count;
    int x, y; /* of the first in reading order, from the top left of the whole shot */
    float time;
} sdf_nan_pixels;

/* Of the first picture with any that a pixel shader has drawn since this was last called. The count
 * is 0 if there was none. */
SDF_API sdf_nan_pixels sdf_take_nan_pixels(sdf_shader *shader);

/* The texts in the next two last as long as the shader. */

/* A uniform that is not a sampler, or a member of a struct, as in "u.time". */
typedef struct sdf_uniform_info {
    const char *name, *type;
    int count;          /* of its numbers */
    double numbers[16]; /* the first of them; a host's are those of a 1x1 still at time 0 */
    bool is_supplied;   /* by a host, and not set since */
    bool is_read;       /* by any pass */
    bool has_value;     /* from its declaration, or from sdf_set_uniform */
} sdf_uniform_info;

/* A sampler of one pass. */
typedef struct sdf_sampler_info {
    const char *name, *type;
    const char *pass; /* its source, as messages name it */
    const char *feed; /* what fills it, in words */
    int channel;      /* in options.channels; -1 for a host's own texture */
    sdf_texture_kind kind;
    int width, height, depth; /* 0 if they are unknown, or follow the picture's */
    bool is_read, is_missing;
} sdf_sampler_info;

/* Each counts from 0, and returns false past the last. What the library or a host declares for the
 * file is there only if it is read. */
SDF_API bool sdf_shader_uniform(const sdf_shader *shader, int index, sdf_uniform_info *info);
SDF_API bool sdf_shader_sampler(const sdf_shader *shader, int index, sdf_sampler_info *info);

/* "interpreter", "native avx2" or "native avx512". */
SDF_API const char *sdf_shader_executor(const sdf_shader *shader);

typedef enum sdf_export_format {
    SDF_EXPORT_BY_NAME, /* .glsl, .hlsl or .ir */
    SDF_EXPORT_GLSL,
    SDF_EXPORT_HLSL,
    SDF_EXPORT_IR /* for reading: the optimised program, in running order */
} sdf_export_format;

typedef struct sdf_export {
    const char *path;
    FILE *stream; /* if set, the text goes here, and `path` only names it */
    sdf_export_format format;
    bool plain;    /* ordinary, fast code, with the driver's own functions and no promise of bits */
    bool map_only; /* of a distance function: that function, with no camera or light */
} sdf_export;

/* Writes one self-contained shader, whose pixels equal the CPU's in every bit. It reads the time,
 * frame, resolution, mouse and date as Shadertoy names them; other uniforms are fixed at their
 * present values. `scene` is the shader's, and gives the samples and the default lighting. */
SDF_API bool sdf_export_shader(sdf_shader *shader, const sdf_scene *scene, const sdf_export *how,
                               sdf_error *error);

SDF_END_C

#endif
