/* The command line. Every option stands in one table, which also gives the help. */
#include "command.h"

#include <stdlib.h>
#include <string.h>

#define STRING(macro) LITERALLY(macro)
#define LITERALLY(text) #text
#define MOST_RUNS 100000
#define MOST_ACCUMULATED 1048576

static bool read_between(const char *text, int low, int high, int *value) {
    return read_integers(text, "", 1, value) && *value >= low && *value <= high;
}

static bool parse_output(request *r, const char *text) {
    r->film.file.path = text;
    return *text != '\0';
}

static bool parse_size(request *r, const char *text) {
    int size[2];
    if (!read_integers(text, "xX", 2, size)) return false;
    r->has_size = true;
    r->shot.width = size[0];
    r->shot.height = size[1];
    return size[0] >= 1 && size[1] >= 1 && size[0] <= SDF_MAX_SIDE && size[1] <= SDF_MAX_SIDE;
}

static bool parse_time(request *r, const char *text) {
    return r->has_time = read_floats(text, 1, &r->time);
}
static bool parse_threads(request *r, const char *text) {
    return read_between(text, 1, SDF_MAX_THREADS, &r->options.threads);
}
static bool parse_samples(request *r, const char *text) {
    return read_between(text, 1, SDF_MAX_SAMPLES, &r->samples);
}
static bool parse_quality(request *r, const char *text) {
    return read_between(text, 1, 100, &r->film.file.quality);
}
static bool parse_accumulate(request *r, const char *text) {
    return read_between(text, 1, MOST_ACCUMULATED, &r->accumulate);
}
static bool parse_lines(request *r, const char *text) {
    return read_between(text, 1, MOST_LINES, &r->lines);
}
static bool parse_runs(request *r, const char *text) {
    return read_between(text, 1, MOST_RUNS, &r->runs);
}

static bool parse_backend(request *r, const char *text) {
    for (r->options.backend = SDF_BACKEND_PORTABLE; sdf_backend_name(r->options.backend);
         r->options.backend++)
        if (strcmp(text, sdf_backend_name(r->options.backend)) == 0) return true;
    return false;
}

static bool parse_assignment(request *r, const char *text) {
    if (r->assignment_count == MOST_ASSIGNMENTS) return false;
    r->assignments[r->assignment_count++] = text;
    return text[0] != '=' && strchr(text, '=');
}

static bool parse_define(request *r, const char *text) {
    if (r->define_count == MOST_ASSIGNMENTS) return false;
    r->defines[r->define_count++] = text;
    return text[0] && text[0] != '=';
}

static bool parse_iterations(request *r, const char *text) {
    return read_between(text, 1, INT32_MAX, &r->shader.max_iterations);
}
static bool parse_tolerance(request *r, const char *text) {
    return r->has_tolerance = read_between(text, 0, 255, &r->tolerance);
}
static bool parse_ulps(request *r, const char *text) {
    return read_between(text, 0, INT32_MAX, &r->ulps);
}
static bool parse_allowed(request *r, const char *text) {
    return read_floats(text, 1, &r->allowed) && r->allowed >= 0 && r->allowed <= 100;
}

static bool parse_language(request *r, const char *text) {
    r->language = !strcmp(text, "glsl")   ? SDF_EXPORT_GLSL
                  : !strcmp(text, "hlsl") ? SDF_EXPORT_HLSL
                  : !strcmp(text, "ir")   ? SDF_EXPORT_IR
                                          : SDF_EXPORT_BY_NAME;
    return r->language != SDF_EXPORT_BY_NAME;
}

const char *pass_name(sdf_pass pass) {
    static const char *const NAMES[] = {"color", "hit",      "distance", "depth", "normal",
                                        "steps", "material", "slice",    "cost"};
    return NAMES[pass];
}

static bool parse_pass(request *r, const char *text) {
    for (r->shot.pass = SDF_PASS_COLOR; r->shot.pass <= SDF_PASS_COST; r->shot.pass++)
        if (strcmp(text, pass_name(r->shot.pass)) == 0) return true;
    return false;
}

static bool parse_slice(request *r, const char *text) {
    r->has_slice = true;
    r->shot.slice_normal = sdf_v3(*text == 'x', *text == 'y', *text == 'z');
    if (*text < 'x' || *text > 'z') return false;
    return !text[1] || (text[1] == '=' && read_floats(text + 2, 1, &r->shot.slice_offset));
}

static bool parse_region(request *r, const char *text) {
    int v[4];
    if (!read_integers(text, ",", 4, v)) return false;
    r->shot.region = (sdf_region){v[0], v[1], v[2], v[3]};
    return r->has_region = true;
}

static bool parse_format(request *r, const char *text) {
    r->film.file.format = sdf_file_format_named(text);
    return r->film.file.format != SDF_FILE_BY_NAME;
}

static bool parse_frames(request *r, const char *text) {
    int v[2];
    if (!read_integers(text, ":", 2, v)) return false;
    r->film.first = v[0];
    r->film.last = v[1];
    return r->has_frames = v[0] >= 0 && v[0] <= v[1] && v[1] <= SDF_MAX_FRAME;
}

static bool parse_fps(request *r, const char *text) {
    int ratio[2];
    char *end;
    r->has_fps = true;
    if (read_integers(text, "/", 2, ratio)) {
        r->film.fps = ratio[1] > 0 ? (double)ratio[0] / ratio[1] : 0;
        return r->film.fps > 0;
    }
    r->film.fps = strtod(text, &end);
    return !*end && r->film.fps > 0;
}

typedef struct option {
    const char *name, *value; /* `value` is NULL for a switch */
    unsigned verbs;
    bool (*parse)(request *r, const char *text);
    size_t member; /* with no `parse`: the place of a switch, or of the value's text */
    const char *help, *takes;
} option;

#define INTO(member) NULL, offsetof(request, member)
#define DRAWING (RENDER | BENCH | DIFF)
#define ANY (DRAWING | EXPORT | VIEW | PROBE)
#define LOADING (ANY | LIST | FOR_FILES)

/* These go with the verbs, and say what a scene must be or have for the option to apply. */
enum { FOR_FILES = 128, OF_CAMERA = 256, OF_LIGHT = 512, OF_SHAPE = 1024 };

#define CHANNEL(n, help)                                                                           \
    { "--channel" #n, "FILE[,HOW]", LOADING, INTO(channels[n]), help, "a picture, or none" }

/* One with no help is not listed. */
static const option OPTIONS[] = {
    {"-o", "FILE", DRAWING | EXPORT, parse_output, 0,
     ".png, .jpg, .pfm, .exr or .y4m; - is standard output", "a file name"},
    {"--size", "WxH", DRAWING | PROBE, parse_size, 0, "in pixels (540x540)",
     "a size such as 1920x1080, each side from 1 to " STRING(SDF_MAX_SIDE)},
    {"--time", "SECONDS", ANY, parse_time, 0, "the moment to draw (0)",
     "a finite number of seconds, such as 2.5"},
    {"--set", "NAME=VALUE", ANY | LIST, parse_assignment, 0,
     "a uniform, or a constant of 'sdf list'; a vector is X,Y,Z", "NAME=VALUE, at most 256 times"},
    {"--samples", "N", ANY, parse_samples, 0, "rays for each pixel (the scene's own)",
     "a whole number from 1 to " STRING(SDF_MAX_SAMPLES)},
    {"--transparent", NULL, DRAWING | PROBE, INTO(transparent),
     "leaves out the background and the ground", NULL},
    {"--alpha", NULL, DRAWING | PROBE | FOR_FILES, INTO(alpha),
     "keeps what a pixel shader leaves in alpha", NULL},
    {"--linear", NULL, DRAWING, INTO(linear),
     "decodes sRGB colours to linear light, for compositing a .exr or .pfm", NULL},
    {"--eye", "X,Y,Z", ANY | OF_CAMERA, parse_eye, 0, "where the camera is",
     "a point such as 3,2,5"},
    {"--target", "X,Y,Z", ANY | OF_CAMERA, parse_target, 0, "what it looks at (the scene's centre)",
     "a point such as 0,1,0"},
    {"--orbit", "YAW,PITCH", ANY | OF_CAMERA, parse_orbit, 0,
     "instead of --eye: degrees around the target from +z, and above it",
     "two angles such as 30,20, the second from -90 to 90"},
    {"--up", "X,Y,Z", ANY | OF_CAMERA, parse_up, 0, "the camera's up (0,1,0)",
     "a direction such as 0,0,1"},
    {"--fov", "DEGREES", ANY | OF_CAMERA, parse_fov, 0, "its view across the shorter side",
     "an angle above 0 and below 180"},
    {"--ortho", NULL, ANY | OF_CAMERA, INTO(look.orthographic),
     "parallel rays, with the same view at the target", NULL},
    {"--sky", "R,G,B|FILE", ANY | OF_LIGHT, parse_sky, 0,
     "one linear colour all round, or a panorama", "a colour such as 0.5,0.6,0.8, or a picture"},
    {"--sun", "X,Y,Z|none", ANY | OF_LIGHT, parse_sun, 0, "the direction of the only light",
     "a direction such as 1,2,1, or none"},
    {"--floor", "Y|none", ANY | OF_LIGHT, parse_floor, 0, "its height (the solid's lowest point)",
     "a height, or none"},
    {"--fog", "DENSITY", ANY | OF_LIGHT, parse_fog, 0, "for each unit of distance (0)",
     "a number from 0"},
    {"--exposure", "FACTOR", ANY | OF_LIGHT, parse_exposure, 0, "multiplies the light (1)",
     "a number from 0"},
    {"--bounces", "N", ANY | OF_LIGHT, parse_bounces, 0, "of reflections (1)",
     "a whole number from 0 to " STRING(SDF_MAX_BOUNCES)},
    {"--bounds", "LOW,HIGH", ANY | OF_SHAPE | FOR_FILES, parse_bounds, 0,
     "a box to frame, as X,Y,Z,X,Y,Z (the solid's)",
     "a low corner and a high one, such as -1,0,-1,1,2,1"},
    {"--span", "FROM:TO", ANY | OF_SHAPE | FOR_FILES, parse_span, 0,
     "the seconds of motion to frame (a still's own; a film's 0:10)", "rising times such as 0:4.5"},
    {"--contours", NULL, ANY | OF_SHAPE | FOR_FILES, INTO(look.contours),
     "draws them around a 2D figure", NULL},
    {"--pass", "NAME", DRAWING, parse_pass, 0,
     "color, hit, distance, depth, normal, steps, material, slice or cost",
     "color, hit, distance, depth, normal, steps, material, slice or cost"},
    {"--slice", "AXIS[=OFFSET]", DRAWING, parse_slice, 0,
     "the slice's plane, from the scene's centre (z=0)", "x, y or z, or a plane such as y=0.5"},
    {"--region", "X,Y,W,H", DRAWING, parse_region, 0, "only that part, counted from the top left",
     "four whole numbers, such as 0,0,256,256"},
    {"--format", "NAME", DRAWING, parse_format, 0,
     "instead of FILE's extension (for -: png, or y4m for a film)", "png, jpg, pfm, exr or y4m"},
    {"--quality", "N", DRAWING, parse_quality, 0, "of a JPEG (92)", "a whole number from 1 to 100"},
    {"--threads", "N", DRAWING | PROBE | VIEW, parse_threads, 0, "(as many as the process may use)",
     "a whole number from 1 to " STRING(SDF_MAX_THREADS)},
    {"--backend", "NAME", ANY, parse_backend, 0, "portable, avx2 or avx512 (the widest)",
     "portable, avx2 or avx512"},
    {"--reference", NULL, ANY, INTO(options.reference),
     "takes no shortcut: slower, with the same bits", NULL},
    {"-D", "NAME[=VALUE]", ANY | LIST, parse_define, 0,
     "a macro; it wins over the file's own #define", "NAME or NAME=VALUE, at most 256 times"},
    {"--common", "FILE", LOADING, INTO(common), "Shadertoy's Common tab", "a file name"},
    {"--entry", "NAME", LOADING, INTO(shader.entry), "the pixel shader (main or mainImage)",
     "a function's name"},
    {"--map", "NAME", LOADING, INTO(shader.map),
     "draws that distance function with the default lighting", "a function's name"},
    {"--time-uniform", "NAME", LOADING, INTO(shader.time_uniform), "a uniform that gets the time",
     "a uniform's name"},
    CHANNEL(0, "a texture, or none; likewise 1 to 15. HOW: nearest, linear, clamp,\n"
               "                         mirror, flip, srgb, cube, volume, array (mipmap, repeat)"),
    CHANNEL(1, NULL),
    CHANNEL(2, NULL),
    CHANNEL(3, NULL),
    CHANNEL(4, NULL),
    CHANNEL(5, NULL),
    CHANNEL(6, NULL),
    CHANNEL(7, NULL),
    CHANNEL(8, NULL),
    CHANNEL(9, NULL),
    CHANNEL(10, NULL),
    CHANNEL(11, NULL),
    CHANNEL(12, NULL),
    CHANNEL(13, NULL),
    CHANNEL(14, NULL),
    CHANNEL(15, NULL),
    {"--channels", "FILE[,HOW]", LOADING, INTO(other_channels),
     "the same, for every channel that has none", "a picture, or none"},
    {"--media", "DIR", LOADING, INTO(media), "where the textures of Shadertoy's JSON lie",
     "a folder"},
    {"--stand-ins", NULL, LOADING, INTO(stand_ins), "makes up those textures that are missing",
     NULL},
    {"--accumulate", "FRAMES", LOADING, parse_accumulate, 0,
     "runs a shader's feedback that often, with the time held",
     "a whole number from 1 to " STRING(MOST_ACCUMULATED)},
    {"--max-iterations", "N", LOADING, parse_iterations, 0, "of all loops, for one pixel (1048576)",
     "a whole number above 0"},
    {"--interpret", NULL, LOADING, INTO(shader.interpret), "makes no native code", NULL},
    {"--unpruned", NULL, LOADING, INTO(shader.unpruned), "evaluates every shape at every point",
     NULL},
    {"--frames", "FIRST:LAST", RENDER, parse_frames, 0,
     "a film, to a .y4m or to files such as out%04d.png",
     "rising frame numbers such as 0:119, up to " STRING(SDF_MAX_FRAME)},
    {"--fps", "RATE", RENDER, parse_fps, 0, "frame n is at time n / RATE (30)",
     "a rate above 0, such as 24 or 30000/1001"},
    {"--resume", NULL, RENDER, INTO(film.resume), "skips the frames whose files are whole", NULL},
    {"--watch", NULL, RENDER, INTO(watch), "draws again at each save of the scene", NULL},
    {"--runs", "N", BENCH, parse_runs, 0, "the frames that bench times (21)",
     "a whole number from 1 to " STRING(MOST_RUNS)},
    {"--lines", "N", BENCH | FOR_FILES, parse_lines, 0, "bench also lists the N costliest lines",
     "a whole number from 1 to " STRING(MOST_LINES)},
    {"--json", NULL, BENCH | DIFF, INTO(json), "bench and diff print JSON", NULL},
    {"--plain", NULL, EXPORT, INTO(plain), "exports an ordinary shader, for Shadertoy and WebGL 2",
     NULL},
    {"--map-only", NULL, EXPORT, INTO(map_only), "exports the distance function alone", NULL},
    {"--language", "NAME", EXPORT, parse_language, 0,
     "glsl, hlsl or ir, instead of the exported file's extension", "glsl, hlsl or ir"},
    {"--tolerance", "LEVELS", DIFF, parse_tolerance, 0, "diff accepts that many levels of 255",
     "a whole number from 0 to 255"},
    {"--ulps", "N", DIFF, parse_ulps, 0, "or that many steps between floats (0)",
     "a whole number from 0"},
    {"--allow", "PERCENT", DIFF, parse_allowed, 0, "and that share of pixels beyond it (0)",
     "a number from 0 to 100"},
};

enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

void print_help(void) {
    puts(
        "Usage: sdf render SCENE -o FILE [OPTION...]   draws a picture or a film\n"
        "       sdf view SCENE [OPTION...]             plays it in the terminal, and reloads it when saved\n"
        "       sdf bench [SCENE] [OPTION...]          times one scene, or all\n"
        "       sdf export SCENE -o FILE [OPTION...]   writes a .glsl or .hlsl with the same bits, or the .ir\n"
        "       sdf diff A B [-o HEATMAP] [OPTION...]  compares two scenes or pictures\n"
        "       sdf probe SCENE X,Y [VARIABLE...]      prints a pixel's values, and each write to a variable\n"
        "       sdf list [SCENE]                       shows the built-in scenes, or a file's uniforms and channels\n"
        "       sdf --help | --version\n\n"
        "SCENE is a built-in name, or a file of GLSL, HLSL or Shadertoy's JSON.\n\n"
        "Options, with their defaults:");
    for (const option *o = OPTIONS; o < OPTIONS + OPTION_COUNT; o++)
        if (o->help)
            printf("  %s %-*s %s\n", o->name, 21 - (int)strlen(o->name), o->value ? o->value : "",
                   o->help);
    puts("\nExit status: 0 done, 1 bad input or failed I/O, 2 bad usage.\n"
         "For diff, 1 means that the pictures differ, and 3 is bad input or failed I/O.");
}

/* A value may be attached, as in --size=64x64 and -Dcarve=0. */
static const option *find_option(const char *argument, const char **attached) {
    for (const option *o = OPTIONS; o < OPTIONS + OPTION_COUNT; o++) {
        size_t length = strlen(o->name);
        if (strncmp(argument, o->name, length) != 0) continue;
        const char *rest = argument + length;
        bool is_short = length == 2;
        if (*rest && !is_short && *rest != '=') continue;
        *attached = *rest ? rest + !is_short : NULL;
        return o;
    }
    return NULL;
}

static bool read_value(request *r, const option *o, const char *text) {
    if (o->parse) return o->parse(r, text);
    memcpy((char *)r + o->member, &text, sizeof text);
    return *text != '\0';
}

/* Moves *i past the option's value, if that is the next argument. */
static status read_option(request *r, int count, char **arguments, int *i) {
    const char *text;
    const option *o = find_option(arguments[*i], &text);
    if (!o) return complain(BAD_USAGE, "unknown option '%s'; see 'sdf --help'", arguments[*i]);
    if (!(o->verbs & r->verb))
        return complain(BAD_USAGE, "%s goes with 'sdf %s'", o->name,
                        o->verbs & RENDER  ? "render"
                        : o->verbs & BENCH ? "bench"
                        : o->verbs & DIFF  ? "diff"
                                           : "export");
    if (o->verbs & FOR_FILES) r->shader_option = o->name;
    if (o->verbs & OF_CAMERA) r->look.camera_option = o->name;
    if (o->verbs & OF_LIGHT) r->look.light_option = o->name;
    if (o->verbs & (OF_CAMERA | OF_LIGHT | OF_SHAPE)) r->look.option = o->name;
    if (!o->value) {
        *((bool *)r + o->member) = true;
        return text ? complain(BAD_USAGE, "%s takes no value", o->name) : DONE;
    }
    if (!text && ++*i == count) return complain(BAD_USAGE, "%s needs %s", o->name, o->takes);
    if (!text) text = arguments[*i];
    return read_value(r, o, text)
               ? DONE
               : complain(BAD_USAGE, "%s takes %s, not '%s'", o->name, o->takes, text);
}

static status check_together(request *r) {
    sdf_file *file = &r->film.file;
    if (r->has_time && r->has_frames)
        return complain(BAD_USAGE,
                        "--time does not go with --frames, which sets each frame's time");
    if ((r->has_fps || r->film.resume) && !r->has_frames)
        return complain(BAD_USAGE, "%s goes with --frames", r->has_fps ? "--fps" : "--resume");
    if (r->look.has_eye && r->look.has_orbit)
        return complain(BAD_USAGE, "--orbit does not go with --eye; each places the camera");
    if (r->has_slice && r->shot.pass != SDF_PASS_SLICE)
        return complain(BAD_USAGE, "--slice goes with --pass slice");
    r->shader.debug = r->verb == PROBE || r->shot.pass == SDF_PASS_COST;
    if (!r->has_region) r->shot.region = (sdf_region){0, 0, r->shot.width, r->shot.height};
    if (file->path && strcmp(file->path, "-") == 0) {
        file->stream = stdout;
        if (!file->format) file->format = r->has_frames ? SDF_FILE_Y4M : SDF_FILE_PNG;
    }
    return DONE;
}

/* After its scene, a probe takes a pixel and then the names of variables. */
static status read_probe_argument(request *r, const char *text) {
    int at[2];
    if (r->has_region && r->variable_count == MOST_ASSIGNMENTS)
        return complain(BAD_USAGE, "probe takes at most %d variables", MOST_ASSIGNMENTS);
    if (r->has_region) {
        r->variables[r->variable_count++] = text;
        return DONE;
    }
    if (!read_integers(text, ",", 2, at))
        return complain(BAD_USAGE, "probe takes a pixel from the top left, such as 10,20, not '%s'",
                        text);
    r->shot.region = (sdf_region){at[0], at[1], 1, 1};
    r->has_region = true;
    return DONE;
}

status read_arguments(request *r, int count, char **arguments) {
    r->options = sdf_default_options();
    r->shot = sdf_default_shot(540, 540);
    r->film = sdf_default_film(NULL, 0, 0);
    r->shader = sdf_default_shader_options();
    r->runs = 21;
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        status result = DONE;
        if (!options_ended && strcmp(arguments[i], "--") == 0)
            options_ended = true;
        else if (!options_ended && arguments[i][0] == '-')
            result = read_option(r, count, arguments, &i);
        else if (r->verb == PROBE && r->scene)
            result = read_probe_argument(r, arguments[i]);
        else if (r->verb == DIFF && r->scene && !r->other)
            r->other = arguments[i];
        else if (r->other)
            result = complain(BAD_USAGE, "diff takes two scenes or pictures, not also '%s'",
                              arguments[i]);
        else if (r->scene)
            result = complain(BAD_USAGE, "give one scene, not both '%s' and '%s'", r->scene,
                              arguments[i]);
        else
            r->scene = arguments[i];
        if (result != DONE) return result;
    }
    return check_together(r);
}
