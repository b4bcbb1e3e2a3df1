/* A line on the terminal, with the share that is done and the time that is left. */
#include "command.h"

#include <unistd.h>

enum { QUIET_MS = 250 }; /* before the first line, and between lines */

#define CLEAR_LINE "\r\033[K"

static bool show_progress(void *host, float done) {
    progress *p = host;
    double now = now_ms();
    p->done = (double)done;
    if (now - p->shown_ms < QUIET_MS || p->done <= p->since_done) return true;
    double ms_left = (now - p->since_ms) * (1 - p->done) / (p->done - p->since_done);
    long long left = (long long)(ms_left / 1e3 + 0.5);
    char frame[64] = "";
    if (p->frames_begun) snprintf(frame, sizeof frame, "frame %d of %d, ", p->frame, p->last_frame);
    fprintf(stderr, CLEAR_LINE "%s%d%%, %lld:%02lld:%02lld left", frame, (int)(100 * p->done),
            left / 3600, left / 60 % 60, left % 60);
    p->shown_ms = now;
    p->is_shown = true;
    return true;
}

void start_progress(progress *p, int last_frame, sdf_options *options) {
    double now = now_ms();
    *p = (progress){.shown_ms = now, .since_ms = now, .last_frame = last_frame};
    if (!isatty(STDERR_FILENO)) return;
    options->progress = show_progress;
    options->host = p;
}

/* The first frame starts after the search for those that --resume skips. It may then replay a
 * shader's feedback, which no later one does. So the pace is measured anew from it, and from the
 * second. */
void begin_frame(progress *p, int frame) {
    p->frame = frame;
    if (++p->frames_begun > 2) return;
    p->since_ms = now_ms();
    p->since_done = p->done;
}

void end_progress(const progress *p) {
    if (p->is_shown) fputs(CLEAR_LINE, stderr);
}
