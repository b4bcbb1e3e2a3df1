/* Paths such as "out%04d.png". The user's text never reaches printf. */
#ifndef SDF_OUTPUT_NUMBERING_H
#define SDF_OUTPUT_NUMBERING_H

#include <sdf/file.h>

/* Whether it is a path with a %d or %0Nd, and so a file for each frame. */
bool sdf__is_numbered(const sdf_file *file);

#endif
