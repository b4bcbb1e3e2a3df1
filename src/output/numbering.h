/* Paths such as "out%04d.png". The user's text never reaches printf. */
#ifndef SDF_OUTPUT_NUMBERING_H
#define SDF_OUTPUT_NUMBERING_H

#include "base/sink.h"

/* Whether the path has a %d or %0Nd. */
bool sdf__is_numbered(const char *pattern);

/* Fails unless the pattern has exactly one number, and any other percent sign is doubled. */
bool sdf__number_path(const char *pattern, int frame, char path[SDF_LONGEST_PATH],
                      sdf_error *error);

#endif
