/* The library's operations, for a front end that has no source text.
 *
 * An operation is a function ("sdf_torus"), a constructor ("vec2"), an operator ("*", "?:") or a
 * member (".xz"), with GLSL's rules for types. It is lowered once, into a small program that
 * sdf__ir_inline then applies to IR values. So each formula still stands only in the math headers.
 */
#ifndef SDF_LANG_APPLY_H
#define SDF_LANG_APPLY_H

#include "lang/lang.h"

typedef struct lang_operation {
    const type *result;
    const ir *body; /* from its arguments' scalars, in order, to its result's; with no dead nodes */
    bool reads_raw_bits; /* so a program that uses it must be made as raw_bits.h says */
} lang_operation;

/* The library alone. */
unit *sdf__parse_library(sdf_arena *arena, bool unoptimised);

/* If there is no such operation for those types, this gives up with SDF_INVALID and a message of
 * one line, which starts with `caller`. */
lang_operation sdf__lower_operation(unit *u, const char *caller, const char *spelling,
                                    const type *const *arguments, int count);

/* What scalar number i of a value is in the IR. */
ir_type sdf__ir_type_at(const type *t, int i);

#endif
