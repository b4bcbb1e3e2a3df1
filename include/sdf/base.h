/* Errors, memory and the floating-point mode. */
#ifndef SDF_BASE_H
#define SDF_BASE_H

#include "config.h"

SDF_BEGIN_C

typedef enum sdf_status {
    SDF_OK,
    SDF_INVALID,     /* an argument makes no sense, or is past a limit */
    SDF_UNSUPPORTED, /* this CPU or this build cannot do it */
    SDF_NO_MEMORY,   /* memory or threads ran out */
    SDF_IO,
    SDF_BAD_SOURCE, /* a scene file is at fault; the message has several lines */
    SDF_CANCELLED
} sdf_status;

/* A call that can fail returns false or NULL, and then fills this in unless it is NULL. */
typedef struct sdf_error {
    sdf_status status;
    char message[1024];
} sdf_error;

/* A host's allocator, aligned as malloc is. With no functions, malloc and free serve. A film, a
 * pruned scene, or a field that calls a compiled one, calls it from several threads. */
typedef struct sdf_allocator {
    void *(*allocate)(void *host, size_t size);
    void (*release)(void *host, void *block);
    void *host;
} sdf_allocator;

typedef struct sdf_float_mode {
    uint64_t bits;
} sdf_float_mode;

/* The library computes with denormals flushed to zero, rounding to nearest and no traps, and puts
 * the caller's mode back. Use this pair to get its bits from the inline math in your own code.
 * Compilers move arithmetic across such calls, so put it in a function that is not inlined. */
SDF_API sdf_float_mode sdf_enter_float_mode(void);
SDF_API void sdf_leave_float_mode(sdf_float_mode previous);

/* The linked library's SDF_VERSION and SDF_VERSION_NUMBER. */
SDF_API const char *sdf_version(void);
SDF_API int sdf_version_number(void);

SDF_END_C

#endif
