/* From one file's text to what its pass is compiled from. */
#ifndef SDF_SHADER_SOURCE_H
#define SDF_SHADER_SOURCE_H

#include "shader/pass.h"

/* Lowers the supplier's pass. A buffer keeps its alpha, and has no use for options.map. */
pass_source sdf__lower_source(sdf_shader *shader, sdf_arena *scratch, const supplier *from,
                              const lang_options *language, bool is_buffer);

#endif
