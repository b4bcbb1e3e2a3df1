#include "base/compile.h"

#include "base/system.h"

/* The first leaves half of a 128 KB stack to the host and to the calls between two checks. The
 * deepest input within the limits takes 2 MB, and ten times that under a sanitizer. */
enum { CALLERS_BUDGET = 64 << 10, OWN_STACK = 64 << 20, OWN_BUDGET = OWN_STACK / 2 };

typedef struct compilation {
    sdf_arena *keep, scratch;
    sdf_compile_work *work;
    void *argument;
    sdf_error *error;
    size_t budget;
    bool done, ran_out_of_stack;
} compilation;

/* A failure in either arena jumps to the same place. */
static void work_in_both(void *argument) {
    compilation *c = argument;
    c->scratch.error = c->keep->error;
    c->scratch.escape = c->keep->escape;
    c->scratch.stack_end = (uintptr_t)__builtin_frame_address(0) - c->budget;
    c->work(c->argument, &c->scratch);
}

static void *attempt(void *argument) {
    compilation *c = argument;
    c->scratch = (sdf_arena){.allocator = c->keep->allocator, .cancel = c->keep->cancel};
    c->done = sdf__try(c->keep, work_in_both, c, c->error);
    c->ran_out_of_stack = c->scratch.ran_out_of_stack;
    sdf__clear_arena(&c->scratch);
    return NULL;
}

bool sdf__run_compiler(sdf_arena *keep, sdf_compile_work *work, void *argument, sdf_error *error) {
    sdf_error failure;
    compilation c = {keep, .work = work, argument, &failure, CALLERS_BUDGET};
    attempt(&c);
    if (c.ran_out_of_stack) {
        pthread_t thread;
        c.budget = OWN_BUDGET;
        int refusal = sdf__spawn(&thread, OWN_STACK, attempt, &c);
        if (refusal)
            return sdf__fail(error, SDF_NO_MEMORY,
                             "cannot start the thread that compiles deeply nested source: %s",
                             strerror(refusal));
        pthread_join(thread, NULL);
    }
    if (!c.done && error) *error = failure;
    return c.done;
}
