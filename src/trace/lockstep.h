/* Rays that take all of a few steps seldom stop before the last, so packing them costs more than it
 * saves. They go in lockstep instead. */
#ifndef SDF_TRACE_LOCKSTEP_H
#define SDF_TRACE_LOCKSTEP_H

#include "trace/lanes.h"

enum { SDF_LOCKSTEP_STEPS = 48 }; /* at most */

/* sdf__run_march, for SDF_ADVANCE_LENGTH and SDF_HIT_LAST. Of a miss, only that it is one is right.
 */
void sdf__march_in_lockstep(sdf_wave wave, const sdf_march_job *job);

#endif
