#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include "../tools/sdf/clock.h"

#include <sdf/sdf.h>

/* Sets `best` to the shortest of `runs` runs of the statement, in milliseconds. */
#define TIME(best, runs, statement)                                                                \
    for (int run = 0; run < (runs); run++) {                                                       \
        double start = now_ms();                                                                   \
        statement;                                                                                 \
        double took = now_ms() - start;                                                            \
        if (run == 0 || took < (best)) (best) = took;                                              \
    }

static inline void require(bool done, const sdf_error *error) {
    if (done) return;
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

#endif
