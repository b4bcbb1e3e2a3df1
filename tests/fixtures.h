/* Small scenes that several tests use. */
#ifndef FIXTURES_H
#define FIXTURES_H

#include "test.h"

/* Its data is an sdf_vec4: the centre and the radius. */
extern const sdf_field *const ball_field;

/* A unit ball at the origin, seen from +z with parallel rays that span -2 to 2. One ray a pixel. */
sdf_scene ball_scene(void);

/* An allocator that counts, and fails at its allocation number `fail_at`, from 1. */
typedef struct ledger {
    _Atomic int made, live;
    int fail_at;
} ledger;

sdf_allocator allocator_of(ledger *l);

/* That match a shell's pattern. */
size_t count_files(const char *pattern);

/* On a thread with the least stack that the library promises to work with. */
void run_on_a_small_stack(void *(*run)(void *), void *argument);

#endif
