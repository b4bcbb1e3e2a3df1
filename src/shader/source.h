/* From one file's text to what its pass is compiled from. */
#ifndef SDF_SHADER_SOURCE_H
#define SDF_SHADER_SOURCE_H

#include "shader/pass.h"

/* A buffer keeps its alpha, and has no use for the options that name an entry. */
pass_source sdf__lower_source(sdf_arena *scratch, lang_text text, const lang_options *language,
                              const sdf_shader_options *options, bool is_buffer);

#endif
