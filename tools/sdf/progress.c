#include "command.h"

#include <signal.h>
#include <unistd.h>

enum { QUIET_MS = 250 }; /* before the first line, and between lines */

static volatile sig_atomic_t caught;

static sdf_renderer *_Atomic running;

/* A shader's long loop sees the cancel sooner than the next report of progress. */
static void note_signal(int number) {
    sdf_renderer *renderer = running;
    caught = number;
    if (renderer) sdf_cancel(renderer);
}

void cancel_on_interrupt(sdf_renderer *renderer) { running = renderer; }

void catch_interrupts(void) { handle_interrupts(note_signal); }

bool interrupted(void) { return caught != 0; }

/* Dying of the signal tells a calling script to stop too. */
void pass_on_interrupt(void) {
    if (!caught) return;
    signal(caught, SIG_DFL);
    raise(caught);
}

progress start_progress(int first_frame, int last_frame) {
    double now = now_ms();
    return (progress){.visible = isatty(STDERR_FILENO),
                      .started = now,
                      .last_shown = now,
                      .frame = first_frame,
                      .last_frame = last_frame};
}

/* The time left goes by the frames rendered here, not by those that --resume skipped. */
bool show_progress(void *host, float done) {
    progress *p = host;
    double now = p->visible ? now_ms() : 0;
    double behind = (p->begun ? p->begun - 1 : 0) + (double)done,
           ahead = p->last_frame - p->frame + 1 - (double)done;
    if (p->visible && now - p->last_shown >= QUIET_MS && behind > 0) {
        long left = (long)((now - p->started) / 1e3 * ahead / behind + 0.5);
        fputs("\r\033[K", stderr);
        if (p->begun) fprintf(stderr, "frame %d of %d, ", p->frame, p->last_frame);
        fprintf(stderr, "%.0f%%, %ld:%02ld:%02ld left", 100 * behind / (behind + ahead),
                left / 3600, left / 60 % 60, left % 60);
        p->last_shown = now;
        p->shown = true;
    }
    return !interrupted();
}

void end_progress(const progress *p) {
    if (p->shown) fputs("\r\033[K", stderr);
}
