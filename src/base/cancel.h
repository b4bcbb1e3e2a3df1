/* Cancelling. sdf_cancel only adds one to a count, which is safe in a signal handler. A call notes
 * the count as it starts, and is cancelled once that differs. Nothing is ever reset, so a request
 * cannot be lost between two steps of a call, nor reach a call that starts later. */
#ifndef SDF_BASE_CANCEL_H
#define SDF_BASE_CANCEL_H

#include "base/error.h"

#include <stdatomic.h>

/* One that is all zeros is never cancelled. */
typedef struct sdf_cancel_token {
    const atomic_uint *requests;
    unsigned at_start;
} sdf_cancel_token;

static inline bool sdf__is_cancelled(sdf_cancel_token token) {
    return token.requests &&
           atomic_load_explicit(token.requests, memory_order_relaxed) != token.at_start;
}

/* Fails with SDF_CANCELLED if it is. */
static inline bool sdf__may_go_on(sdf_cancel_token token, sdf_error *error) {
    return !sdf__is_cancelled(token) || sdf__fail(error, SDF_CANCELLED, "cancelled");
}

#endif
