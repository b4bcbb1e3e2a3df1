/* Ctrl-C, and the other signals that ask the process to end.
 *
 * Most of the time there is nothing to tidy but the terminal, so the handler restores that and dies
 * at once, whatever the command is doing. Only while the library writes a file may there be a
 * draft. Then the handler cancels the call, which removes it, and the process dies when that
 * returns. Dying of the signal, and not exiting, tells a calling script to stop too. */
#include "command.h"
#include "terminal.h"

#include <stdatomic.h>

static atomic_int caught; /* the signal's number, or 0 */
static sdf_renderer *_Atomic writer;

/* A cancel reaches only a call that has started, and this one may be just about to. So it repeats.
 */
static void on_interrupt(int number) {
    if (!caught) caught = number;
    sdf_renderer *renderer = writer;
    if (renderer) {
        sdf_cancel(renderer);
        repeat_interrupt(on_interrupt);
    } else {
        abandon_screen();
        die_of(caught);
    }
}

void catch_interrupts(void) { handle_interrupts(on_interrupt); }

void begin_writing(sdf_renderer *renderer) { writer = renderer; }

void end_writing(void) {
    writer = NULL;
    if (caught) die_of(caught);
}
