/* Frames take turns in a ring of images. While one renders, each of the others may be with a thread
 * that encodes it. */
#include "base/cpu.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/system.h"
#include "output/numbering.h"
#include "output/take.h"

/* Encoding a PNG takes longer than rendering it, so numbered files get as many encoders as there
 * are threads, within this much memory for their images. */
#define RING_BYTES ((size_t)256 << 20)

#define SLOWEST_FPS 0.001
#define FASTEST_FPS 100000.0

typedef struct slot {
    const sdf_format *format;
    sdf_image image;
    sdf_encoding encoding;
    char path[SDF_LONGEST_PATH];
    sdf_sink own_sink; /* for a numbered file */
    pthread_t thread;
    bool busy, failed;
    sdf_error error;
} slot;

typedef struct shoot {
    const sdf_film *film;
    sdf_take_plan take;
    bool numbered, threaded;
    sdf_sink sink; /* unless the files are numbered */
    slot *ring;
    int slots, started;
} shoot;

static void *encode(void *argument) {
    slot *s = argument;
    bool done = sdf__encode(s->format, &s->encoding, &s->error);
    if (s->encoding.sink == &s->own_sink) done = sdf__close_sink(&s->own_sink, done, &s->error);
    s->failed = !done;
    return NULL;
}

/* Waits for the slot's frame to be written, and reports a failure once. */
static bool collect(slot *s, sdf_error *error) {
    if (s->busy) pthread_join(s->thread, NULL);
    bool failed = s->failed;
    if (failed && error) *error = s->error;
    s->busy = s->failed = false;
    return !failed;
}

static bool hand_over(shoot *sh, slot *s, sdf_error *error) {
    slot *previous = &sh->ring[(sh->started + sh->slots - 1) % sh->slots];
    if (!sh->numbered && !collect(previous, error)) return false; /* one file takes them in order */
    if (sh->threaded && !sdf__start_thread(&s->thread, encode, s, error)) return false;
    s->busy = sh->threaded;
    if (!sh->threaded) encode(s);
    sh->started++;
    return true;
}

static bool pose(const sdf_film *film, int frame, sdf_scene *scene, sdf_error *error) {
    scene->time = (float)(frame / film->fps);
    scene->frame = frame;
    scene->fps = film->fps;
    return !film->pose || film->pose(film->host, frame, scene) ||
           sdf__fail(error, SDF_CANCELLED, "cancelled");
}

static bool shoot_frame(shoot *sh, sdf_scene scene, int frame, sdf_error *error) {
    const sdf_film *film = sh->film;
    slot *s = &sh->ring[sh->started % sh->slots];
    if (!collect(s, error)) return false;
    if (sh->numbered && !sdf__number_path(film->file.path, frame, s->path, error)) return false;
    if (film->resume && sdf__file_exists(s->path)) return true;
    if (!pose(film, frame, &scene, error)) return false;
    if (!s->image.buffers[SDF_PASS_COLOR].pixels &&
        !sdf__allocate_image(&sh->take, &s->image, error))
        return false;
    if (sh->numbered && !sdf__open_sink(&s->own_sink, &(sdf_file){.path = s->path}, error))
        return false;

    s->format = sh->take.format;
    s->encoding = (sdf_encoding){sh->numbered ? &s->own_sink : &sh->sink,
                                 &s->image,
                                 &sh->take.options.allocator,
                                 film->file.quality,
                                 film->fps,
                                 !sh->numbered && sh->started > 0};
    if (sdf__render_take(&sh->take, scene, &s->image, error) && hand_over(sh, s, error))
        return true;
    return sh->numbered && sdf__close_sink(&s->own_sink, false, error);
}

static bool shoot_frames(shoot *sh, const sdf_scene *scene, sdf_error *error) {
    const sdf_options *options = &sh->take.options;
    int fitting = (int)(RING_BYTES / (sdf__take_bytes(&sh->take) + sizeof(slot)));
    int encoders = sh->numbered && fitting > 2 ? min_int(options->threads, fitting - 1) : 1;
    sh->threaded = options->threads > 1 && !options->parallel_for;
    sh->slots = sh->threaded ? 1 + encoders : 1;
    sh->ring = sdf__allocate(&options->allocator, (size_t)sh->slots, sizeof(slot), error);
    if (!sh->ring) return false;
    for (int i = 0; i < sh->slots; i++) sh->ring[i] = (slot){.busy = false};

    bool done = true;
    for (int frame = sh->film->first; done && frame <= sh->film->last; frame++)
        done = shoot_frame(sh, *scene, frame, error);
    for (int i = 0; i < sh->slots; i++) {
        done &= collect(&sh->ring[i], done ? error : NULL);
        sdf__release_image(&sh->take, &sh->ring[i].image);
    }
    sdf__release(&options->allocator, sh->ring);
    return done;
}

static bool check_film(const shoot *sh, sdf_error *error) {
    const sdf_film *film = sh->film;
    if (film->first < 0 || film->last < film->first || film->last > SDF_MAX_FRAME)
        return sdf__fail(error, SDF_INVALID,
                         "the frames are %d to %d, but must rise within 0 to %d", film->first,
                         film->last, SDF_MAX_FRAME);
    if (!(film->fps >= SLOWEST_FPS && film->fps <= FASTEST_FPS))
        return sdf__fail(error, SDF_INVALID, "fps is %g, but must be from %g to %g", film->fps,
                         SLOWEST_FPS, FASTEST_FPS);
    if (film->resume && !sh->numbered)
        return sdf__fail(error, SDF_INVALID,
                         "only numbered files, such as out%%04d.png, can be resumed");
    if (!sh->numbered && !film->file.stream && !sh->take.format->video && film->last > film->first)
        return sdf__fail(
            error, SDF_INVALID,
            "'%.800s' can hold one frame; number the files, as in out%%04d.png, or write .y4m",
            film->file.path);
    return true;
}

sdf_film sdf_default_film(const char *path, int first, int last) {
    return (sdf_film){
        .file = sdf_file_at(path), .first = first, .last = last, .fps = SDF_DEFAULT_FPS};
}

bool sdf_render_film(sdf_renderer *renderer, const sdf_scene *scene, const sdf_shot *shot,
                     const sdf_film *film, sdf_error *error) {
    if (!film) return sdf__fail(error, SDF_INVALID, "the film is NULL");
    shoot sh = {.film = film};
    if (!sdf__plan_take(&sh.take, renderer, scene, shot, &film->file, error)) return false;
    sh.numbered = !film->file.stream && sdf__is_numbered(film->file.path);
    if (!check_film(&sh, error)) return false;
    if (sh.numbered) return shoot_frames(&sh, scene, error);
    return sdf__open_sink(&sh.sink, &film->file, error) &&
           sdf__close_sink(&sh.sink, shoot_frames(&sh, scene, error), error);
}
