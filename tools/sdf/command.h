/* The sdf command. It uses the public API alone. */
#ifndef COMMAND_H
#define COMMAND_H

#include "clock.h"
#include "look.h"
#include "scenes.h"
#include "system.h"

/* A diff keeps FAILED for pictures that differ, and so has its own status for a failure. */
typedef enum status { DONE = 0, FAILED = 1, BAD_USAGE = 2, DIFF_FAILED = 3 } status;

/* The commands, as bits. */
typedef enum verb {
    RENDER = 1,
    BENCH = 2,
    LIST = 4,
    EXPORT = 8,
    DIFF = 16,
    VIEW = 32,
    PROBE = 64
} verb;

#define MOST_LINES 1000

enum { MOST_ASSIGNMENTS = 256, LONGEST_PATH = 4096 };

/* What the command line asks for. */
typedef struct request {
    verb verb;
    const char *scene, *other; /* a diff has two */
    const char *assignments[MOST_ASSIGNMENTS], *defines[MOST_ASSIGNMENTS];
    int assignment_count, define_count;
    sdf_shader_options shader;
    const char *common, *media, *other_channels, *channels[SDF_MAX_CHANNELS];
    const char *shader_option; /* one that was given, and means nothing to a built-in scene */
    float time;
    int samples; /* 0 for the scene's own */
    bool transparent, watch;
    bool alpha, linear, stand_ins;
    int accumulate; /* frames; 0 if it is not asked for */
    look look;
    sdf_options options;
    sdf_shot shot;
    sdf_film film; /* its file is also a still's */
    bool has_size, has_time, has_region, has_frames, has_fps, has_slice;
    int runs, lines;
    const char *variables[MOST_ASSIGNMENTS]; /* to probe, at the shot's region */
    int variable_count;
    bool json;
    sdf_export_format language;
    bool plain, map_only;
    bool has_tolerance;
    int tolerance, ulps;
    float allowed; /* percent */
} request;

/* report.c: each prints one line to standard error, and returns the status to exit with. */
status complain(status result, const char *format, ...) SDF_PRINTF(2);
status report(const sdf_error *error);

/* Text from the library, laid out as compilers do. */
void pass_on(const char *notes);

/* The user's text, to standard output: safe for a terminal, and for within a JSON string. */
void print_text(const char *text, size_t length);
void print_json_text(const char *text);

/* From now on the latest report goes into that text instead; or with NULL, to standard error again.
 */
enum { LONGEST_REPORT = 2048 };
void send_reports_to(char text[LONGEST_REPORT]);

/* values.c: each takes all of the text or fails. */
bool read_integers(const char *text, const char *separators, int count, int *values);
bool read_floats(const char *text, int count, float *values);

/* options.c */
status read_arguments(request *r, int count, char **arguments);
void print_help(void);
const char *pass_name(sdf_pass pass);

/* subject.c: the scene that a request names, with its settings. */
typedef struct subject {
    const request *request;
    const builtin *builtin;
    float settings[MOST_SETTINGS];
    sdf_shader *shader;
    sdf_panorama panorama;
    sdf_sky panorama_sky;
    double compile_ms;
} subject;

/* It also refuses a request that would write over a file that has been read. Free the subject even
 * if loading fails. */
status load_subject(subject *s, const request *r, const char *name);
void free_subject(subject *s);

/* A still is framed at its own time, unless the request has a span. Anything that plays is framed
 * over a span. Neither has the request's camera yet. */
bool scene_at(const subject *s, float time, sdf_scene *scene, sdf_error *error);
bool scene_to_play(const subject *s, float time, sdf_scene *scene, sdf_error *error);

/* Gives the scene the request's camera, for a picture of that size. */
bool aim_camera(const subject *s, sdf_renderer *renderer, sdf_scene *scene, int width, int height,
                sdf_error *error);

/* remarks.c: notes on pictures that may not show what their user expects. Each is given once. */
typedef struct remarks {
    sdf_remarks given;
    sdf_renderer *inspector;
} remarks;

void remark_on(remarks *so_far, const subject *s, const sdf_scene *scene, bool plays);
void end_remarks(remarks *so_far);

/* On the first picture with NaN pixels that its shader has drawn. */
void remark_on_nans(const subject *s);

/* constants.c: each takes NAME=VALUE. */
status set_constant(subject *s, const char *assignment);
status set_uniform(subject *s, const char *assignment);

/* progress.c */
typedef struct progress {
    double done, shown_ms;
    double since_done, since_ms; /* the point from which the pace is measured */
    int frame, last_frame, frames_begun;
    bool is_shown;
} progress;

/* Makes a renderer with those options show its progress, if there is a terminal to see it. */
void start_progress(progress *p, int last_frame, sdf_options *options);
void begin_frame(progress *p, int frame);
void end_progress(const progress *p);

/* interrupts.c. Put each call that writes a file between the last two. The second does not return
 * if there has been an interrupt. */
void catch_interrupts(void);
void begin_writing(sdf_renderer *renderer);
void end_writing(void);

/* inputs.c. Each file is noted before it is read. The checks complain if the output is one. */
void forget_inputs(void);
void note_input(const char *path);
bool was_saved(void);
status check_output(const request *r);
status check_standard_output(void);

/* watch.c */
status render_at_each_save(const request *r, status (*render)(const request *r));

/* lines.c */
status print_costly_lines(const request *r);

status run_probe(const request *r);
status run_view(const request *r);
status run_render(const request *r);
status run_bench(const request *r);
status run_list(const request *r);
status run_export(const request *r);
status run_diff(const request *r);

#endif
