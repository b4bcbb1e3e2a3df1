/* What drivers fold, though IEEE 754 would not.
 *
 * The languages leave NaN and the sign of zero to the driver. Shaders have come to lean on what
 * llvmpipe and NVIDIA's driver both do, as when `c -= c` or `c *= 0.` clears a colour. So these are
 * rules of GLSL and HLSL source, and not of the math headers. They go by the values as written,
 * before any simplifying, and so hold under --reference too. */
#include "lang/lower.h"

#include <math.h>

static bool is_zero(const ir *p, ir_value v) {
    return ir_is_float(p, v, 0.0f) || ir_is_float(p, v, -0.0f);
}

static bool cancels(const ir *p, ir_op op, ir_value a, ir_value b) {
    if (op == IR_SUB) return a == b;
    if (op == IR_ADD) return ir_under(p, IR_NEG, a) == b || ir_under(p, IR_NEG, b) == a;
    if (ir_is_constant(p, a) && ir_is_constant(p, b)) return false; /* 0. / 0. is a NaN */
    return is_zero(p, a) || (op == IR_MUL && is_zero(p, b));
}

ir_value sdf__as_drivers_compute(ir *p, ir_op op, ir_value a, ir_value b) {
    return cancels(p, op, a, b) ? ir_float(p, 0) : ir_binary(p, op, a, b);
}

/* A double has 29 bits to spare, so any libm rounds to the same float. */
ir_value sdf__fold_power(ir *p, ir_value x, ir_value y, ir_value otherwise) {
    if (!ir_is_constant(p, x) || !ir_is_constant(p, y)) return otherwise;
    double base = (double)sdf_bits_float(ir_constant_bits(p, x));
    double power = pow(base, (double)sdf_bits_float(ir_constant_bits(p, y)));
    bool is_normal = power >= (double)FLT_MIN && power <= (double)FLT_MAX;
    return base > 0 && is_normal ? ir_float(p, (float)power) : otherwise;
}
