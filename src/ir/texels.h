/* A texel is four adjacent words of IR_TEXTURES. Its start is clamped once for all four, so a back
 * end may read them together. */
#ifndef SDF_IR_TEXELS_H
#define SDF_IR_TEXELS_H

#include "ir/ir.h"

enum { IR_TEXEL_WORDS = 4 };

/* A word of the texel at `start`, or else of the one that ends with word `last`. That must be at
 * least 3. */
ir_value sdf__ir_read_texel(ir *p, ir_value start, ir_value component, ir_value last);

typedef struct ir_texel_read {
    ir_value texel; /* its clamped start; 0 if the LOAD is no such read */
    uint32_t component;
} ir_texel_read;

ir_texel_read sdf__ir_texel_read(const ir *p, ir_value load);

#endif
