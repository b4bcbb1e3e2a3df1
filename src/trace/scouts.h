/* A head start for rays that take fixed steps through a field with a known slope.
 *
 * The rays of neighbouring pixels are closer to each other than to their own next samples. So one
 * scout goes ahead of each four. A value that is high enough where it is proves that none of them
 * hits at that step, and they start where that first fails. If it never does, they all miss. */
#ifndef SDF_TRACE_SCOUTS_H
#define SDF_TRACE_SCOUTS_H

#include "trace/lanes.h"

/* Moves the first samples of a job that has leaps, and takes out the rays that must miss. It groups
 * lanes as a tile's pixels lie, but any rays will do. */
void sdf__send_scouts(sdf_wave wave, const sdf_march_job *job);

#endif
