/* The seam between the executors' common part and a processor's back end. */
#ifndef SDF_EXEC_NATIVE_H
#define SDF_EXEC_NATIVE_H

#include "exec/call.h"
#include "exec/tape.h"

#include <sdf/kernel.h>

/* Native code has one calling convention on every system. */
#if defined(__x86_64__)
typedef __attribute__((sysv_abi)) void native_function(exec_call *call);
#else
typedef void native_function(exec_call *call);
#endif

typedef struct native_code {
    const uint8_t *bytes; /* of a native_function */
    size_t size;
} native_code;

typedef struct native_backend {
    const char *name;
    int vector_lanes;
    int pool_width; /* how many times the pool repeats each word */
    tape_fusion fusion;

    /* Rewrites the operations that the processor lacks. IR_FUNCTIONS are gone by then. */
    ir *(*lower)(const ir *p);

    /* The tape has been widened to `ways` vectors. Each slot is one vector. Gives no bytes if it
     * has no instruction for some operation, and the program is then interpreted. */
    native_code (*generate)(const tape *t, int ways, sdf_arena *arena);
} native_backend;

/* NULL if there is none. */
const native_backend *sdf__native_backend(sdf_isa isa);

#endif
