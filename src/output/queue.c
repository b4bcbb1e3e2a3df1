#include "output/queue.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/system.h"
#include "output/numbering.h"

/* Encoding a frame may take longer than rendering it, so numbered files get a writer for each of
 * the renderer's threads. They get some more, since a writer also waits for the disk. Their images
 * may take this much memory. */
enum { SPARE_WRITERS = 4 };
#define RING_BYTES ((size_t)256 << 20)

typedef struct slot {
    sdf_frame_queue *queue;
    sdf_image image;
    char path[SDF_LONGEST_PATH]; /* of a numbered file */
    sdf_encoding encoding;
    pthread_t thread;
    bool is_queued; /* it holds a frame whose outcome has not been collected */

    /* The writer sets these. The queue's lock guards the first two. */
    double encoded; /* the share */
    bool has_ended, has_failed;
    sdf_error error;
} slot;

struct sdf_frame_queue {
    sdf_job job;
    const sdf_output_plan *plan;
    const sdf_film *film;
    sdf_sink *shared_sink; /* NULL if the files are numbered */
    bool has_threads;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int expected, replayed, rendered, written; /* counts of frames */
    double partly_written;                     /* of the next, as far as the host has heard */
    int slot_count;
    slot slots[];
};

/* Progress */

/* The share of the job that is done once this many frames have been rendered. */
static double share_at(const sdf_frame_queue *q, int rendered) {
    double render_share = q->plan->render_share;
    double frames = render_share * rendered + (1 - render_share) * (q->written + q->partly_written);
    if (frames >= q->expected) return 1;
    return (frames + (rendered ? q->replayed : 0)) / (q->expected + q->replayed);
}

/* Of the oldest frame. If the host cancels, the writers hear that from their sinks. */
static void report_encoded(void *queue, double share) {
    sdf_frame_queue *q = queue;
    q->partly_written = share;
    sdf__report_progress(&q->job, share_at(q, q->rendered), NULL);
}

void sdf__expect_frames(sdf_frame_queue *q, int count, int replayed) {
    q->expected = count;
    q->replayed = replayed;
}

/* Writers */

static void publish(slot *s, double encoded, bool has_ended) {
    sdf_frame_queue *q = s->queue;
    pthread_mutex_lock(&q->lock);
    s->encoded = encoded;
    s->has_ended = has_ended;
    pthread_cond_signal(&q->changed);
    pthread_mutex_unlock(&q->lock);
}

static void publish_encoded(void *s, double share) { publish(s, share, false); }

/* A numbered file that is whole is kept even after a cancel, for a later call to resume from. */
static void *write_frame(void *argument) {
    slot *s = argument;
    bool done = sdf__encode(s->queue->plan->format, s->encoding, &s->error);
    if (!s->queue->shared_sink)
        done = sdf__close_sink(s->encoding.sink, done ? SDF_KEEP : SDF_DISCARD, &s->error);
    s->has_failed = !done;
    publish(s, 1, true);
    return NULL;
}

/* Passes on a writer's progress until it ends. */
static void follow_writer(sdf_frame_queue *q, slot *s) {
    pthread_mutex_lock(&q->lock);
    while (!s->has_ended) {
        double encoded = s->encoded;
        if (encoded > q->partly_written) {
            pthread_mutex_unlock(&q->lock);
            report_encoded(q, encoded);
            pthread_mutex_lock(&q->lock);
        } else {
            pthread_cond_wait(&q->changed, &q->lock);
        }
    }
    pthread_mutex_unlock(&q->lock);
    pthread_join(s->thread, NULL);
}

/* Waits for the slot's frame to be written, if it has one. That must be the oldest. */
static bool collect(sdf_frame_queue *q, slot *s, sdf_error *error) {
    if (!s->is_queued) return true;
    if (q->has_threads) follow_writer(q, s);
    s->is_queued = false;
    q->written++;
    q->partly_written = 0;
    if (s->has_failed && error) *error = s->error;
    return !s->has_failed;
}

/* The ring */

/* Counted from the slot that the next frame gets, which holds the oldest. */
static slot *slot_at(sdf_frame_queue *q, int place) {
    return &q->slots[(q->rendered + place) % q->slot_count];
}

static bool start_writer(sdf_frame_queue *q, slot *s, sdf_error *error) {
    /* One file takes its frames in order. It has two slots at most. */
    if (q->shared_sink && !collect(q, slot_at(q, q->slot_count - 1), error)) return false;
    s->encoded = 0;
    s->has_ended = false;
    if (q->has_threads && !sdf__start_thread(&s->thread, write_frame, s, error)) return false;
    s->is_queued = true;
    q->rendered++;
    if (!q->has_threads) write_frame(s);
    return true;
}

bool sdf__wait_for_slot(sdf_frame_queue *q, sdf_error *error) {
    slot *s = slot_at(q, 0);
    if (!collect(q, s, error) || !sdf__may_go_on(q->job.cancel, error)) return false;
    return s->image.buffers[SDF_PASS_COLOR].pixels ||
           sdf__allocate_image(q->plan, &s->image, error);
}

bool sdf__has_whole_frame(sdf_frame_queue *q, int frame) {
    slot *s = slot_at(q, 0);
    SDF_ASSERT(!s->is_queued);
    sdf_stored_file file;
    if (!sdf_frame_path(q->film, frame, s->path, sizeof s->path, NULL) ||
        !sdf__open_stored(&file, s->path))
        return false;
    bool is_whole = q->plan->format->is_whole(&file, &s->encoding);
    sdf__close_stored(&file);
    return is_whole;
}

static sdf_sink *open_numbered_sink(const sdf_frame_queue *q, slot *s, int frame,
                                    sdf_error *error) {
    if (!sdf_frame_path(q->film, frame, s->path, sizeof s->path, error)) return NULL;
    return sdf__open_sink(&(sdf_file){.path = s->path}, s->encoding.allocator, q->job.cancel,
                          error);
}

/* The file is opened first, so that a bad path costs no render. */
bool sdf__queue_frame(sdf_frame_queue *q, const sdf_scene *scene, int frame, sdf_error *error) {
    slot *s = slot_at(q, 0);
    SDF_ASSERT(!s->is_queued);
    s->encoding.sink = q->shared_sink ? q->shared_sink : open_numbered_sink(q, s, frame, error);
    if (!s->encoding.sink) return false;
    s->encoding.continues = q->shared_sink && q->rendered > 0;
    sdf_job part = sdf__job_part(&q->job, share_at(q, q->rendered), share_at(q, q->rendered + 1));
    if (sdf__render_planned(q->plan, &part, *scene, &s->image, error) && start_writer(q, s, error))
        return true;
    if (!q->shared_sink) sdf__close_sink(s->encoding.sink, SDF_DISCARD, NULL);
    return false;
}

static int count_writers(const sdf_output_plan *plan, bool is_numbered) {
    if (plan->options.threads == 1 || plan->options.parallel_for) return 0;
    if (!is_numbered) return 1;
    size_t slot_bytes = sdf__planned_bytes(plan) + sizeof(slot) + SDF_SINK_BUFFER;
    int fitting = (int)(RING_BYTES / slot_bytes) - 1;
    return max_int(1, min_int(plan->options.threads + SPARE_WRITERS, fitting));
}

static void clear_slot(sdf_frame_queue *q, slot *s) {
    *s = (slot){.queue = q};
    s->encoding = (sdf_encoding){.image = &s->image,
                                 .shot = q->plan->shot,
                                 .allocator = &q->plan->options.allocator,
                                 .quality = q->film->file.quality,
                                 .fps = q->film->fps,
                                 .listener = {report_encoded, q}};
    if (q->has_threads)
        s->encoding.listener = (sdf_encoding_listener){publish_encoded, s};
    else
        s->encoding.threads = sdf__job_threads(&q->job);
}

sdf_frame_queue *sdf__open_queue(const sdf_job *job, const sdf_output_plan *plan,
                                 const sdf_film *film, sdf_error *error) {
    const sdf_allocator *allocator = &plan->options.allocator;
    bool is_numbered = sdf__is_numbered(&film->file);
    int writers = count_writers(plan, is_numbered);
    sdf_frame_queue *q =
        sdf__allocate(allocator, 1, sizeof *q + (size_t)(1 + writers) * sizeof(slot), error);
    if (!q) return NULL;
    *q = (sdf_frame_queue){.job = *job,
                           .plan = plan,
                           .film = film,
                           .has_threads = writers > 0,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER,
                           .slot_count = 1 + writers};
    for (int i = 0; i < q->slot_count; i++) clear_slot(q, &q->slots[i]);
    if (is_numbered) return q;
    q->shared_sink = sdf__open_sink(&film->file, allocator, job->cancel, error);
    if (q->shared_sink) return q;
    sdf__close_queue(q, false, NULL);
    return NULL;
}

bool sdf__close_queue(sdf_frame_queue *q, bool is_complete, sdf_error *error) {
    bool done = is_complete;
    for (int i = 0; i < q->slot_count; i++) {
        slot *s = slot_at(q, i);
        done &= collect(q, s, done ? error : NULL);
        sdf__release_image(q->plan, &s->image);
    }
    done = done && sdf__may_go_on(q->job.cancel, error);
    if (q->shared_sink)
        done =
            sdf__close_sink(q->shared_sink, done ? SDF_KEEP_UNLESS_CANCELLED : SDF_DISCARD, error);
    pthread_cond_destroy(&q->changed);
    pthread_mutex_destroy(&q->lock);
    sdf__release(&q->plan->options.allocator, q);
    return done;
}
