/* How each operation is written so that a driver must give libsdf's bits.
 *
 * `precise` forbids contraction and reordering, but only within its own function. Division and
 * square roots go through double, whose error is too small to change a float's rounding. Drivers
 * also turn a comparison and a choice into their own minimum, and drop the adding of a zero; so
 * those values pass through a uniform that the driver cannot know to be 0. */
#include "export/export.h"

#include <string.h>

typedef struct spelling {
    const char *exact, *inexact; /* with no inexact one, the exact one serves */
    const char *helper;          /* the function that `exact` calls */
} spelling;

static const spelling SPELLINGS[IR_OP_COUNT] = {
    [IR_ADD] = {"$a + $b", NULL, NULL},
    [IR_SUB] = {"$a - $b", NULL, NULL},
    [IR_MUL] = {"$a * $b", NULL, NULL},
    [IR_DIV] = {"sdf_divide($a, $b)", "$a / $b",
                "float sdf_divide(float a, float b) {\n"
                "    precise float quotient = float(double(a) / double(b));\n"
                "    uint bits = sdf_bits(quotient);\n"
                "    return sdf_float((bits & 0x7f800000u) == 0u ? bits & 0x80000000u : bits);\n"
                "}\n"},
    [IR_NEG] = {"-$a", NULL, NULL},
    [IR_ABS] = {"abs($a)", NULL, NULL},
    [IR_SQRT] = {"sdf_root($a)", "sqrt($a)",
                 "float sdf_root(float a) {\n"
                 "    precise float root = float(sqrt(double(sdf_hide(a))));\n"
                 "    return root;\n"
                 "}\n"},
    [IR_FLOOR] = {"floor($a)", NULL, NULL},
    [IR_MIN] =
        {"sdf_min($a, $b)", "min($a, $b)",
         "float sdf_min(float a, float b) { return a < b || sdf_is_nan(b) ? sdf_hide(a) : b; }\n"},
    [IR_MAX] =
        {"sdf_max($a, $b)", "max($a, $b)",
         "float sdf_max(float a, float b) { return b < a || sdf_is_nan(b) ? sdf_hide(a) : b; }\n"},
    [IR_LESSER] = {"sdf_lesser($a, $b)", "min($a, $b)",
                   "float sdf_lesser(float a, float b) { return a < b ? sdf_hide(a) : b; }\n"},
    [IR_GREATER] = {"sdf_greater($a, $b)", "max($a, $b)",
                    "float sdf_greater(float a, float b) { return b < a ? sdf_hide(a) : b; }\n"},
    [IR_LT] = {"$a < $b", NULL, NULL},
    [IR_LE] = {"$a <= $b", NULL, NULL},
    [IR_EQ] = {"$a == $b", NULL, NULL},
    [IR_IADD] = {"$a + $b", NULL, NULL},
    [IR_ISUB] = {"$a - $b", NULL, NULL},
    [IR_IMUL] = {"$a * $b", NULL, NULL},
    [IR_IDIV] = {"sdf_quotient($a, $b)", "uint(int($a) / int($b))",
                 "uint sdf_quotient(uint a, uint b) {\n"
                 "    uint size = (int(a) < 0 ? 0u - a : a) / max(int(b) < 0 ? 0u - b : b, 1u);\n"
                 "    return b == 0u ? 0xffffffffu : int(a ^ b) < 0 ? 0u - size : size;\n"
                 "}\n"},
    [IR_UDIV] = {"$b == 0u ? 0xffffffffu : $a / max($b, 1u)", "$a / $b", NULL},
    [IR_AND] = {"$a & $b", NULL, NULL},
    [IR_OR] = {"$a | $b", NULL, NULL},
    [IR_XOR] = {"$a ^ $b", NULL, NULL},
    [IR_SHL] = {"$a << ($b & 31u)", NULL, NULL},
    [IR_SHR] = {"$a >> ($b & 31u)", NULL, NULL},
    [IR_SAR] = {"uint(int($a) >> int($b & 31u))", NULL, NULL},
    [IR_IMIN] = {"uint(min(int($a), int($b)))", NULL, NULL},
    [IR_IMAX] = {"uint(max(int($a), int($b)))", NULL, NULL},
    [IR_UMIN] = {"min($a, $b)", NULL, NULL},
    [IR_ILT] = {"int($a) < int($b)", NULL, NULL},
    [IR_ULT] = {"$a < $b", NULL, NULL},
    [IR_IEQ] = {"$a == $b", NULL, NULL},
    [IR_TO_INT] = {"sdf_to_int($a)", "uint(int($a))",
                   "uint sdf_to_int(float a) {\n"
                   "    uint beyond = sdf_is_nan(a) ? 0u : 0x7fffffffu + (sdf_bits(a) >> 31);\n"
                   "    return (sdf_bits(a) & 0x7fffffffu) < 0x4f000000u ? uint(int(a)) : beyond;\n"
                   "}\n"},
    [IR_TO_UINT] =
        {"sdf_to_uint($a)", "uint(max($a, 0.0))",
         "uint sdf_to_uint(float a) { return sdf_bits(a) < 0x4f800000u ? uint(a) : sdf_bits(a) <= 0x7f800000u ? 0xffffffffu : 0u; }\n"},
    [IR_TRUNCATE] = {"((sdf_bits($a) & 0x7fffffffu) < 0x4f000000u ? uint(int($a)) : 0x80000000u)",
                     "uint(int($a))", NULL},
    [IR_FROM_INT] = {"float(int($a))", NULL, NULL},
    [IR_FROM_UINT] = {"float($a)", NULL, NULL},
    [IR_BITS] = {"sdf_bits($a)", NULL, NULL},
    [IR_FLOAT] = {"sdf_float($a)", NULL, NULL},
    [IR_LOGICAL_AND] = {"$a && $b", NULL, NULL},
    [IR_LOGICAL_OR] = {"$a || $b", NULL, NULL},
    [IR_NOT] = {"!$a", NULL, NULL},
    [IR_SIN] = {"sdf_sin($a)", "sin($a)", NULL},
    [IR_COS] = {"sdf_cos($a)", "cos($a)", NULL},
    [IR_SMALL_SIN] = {"sdf_small_sin($a)", "sin($a)", NULL},
    [IR_SMALL_COS] = {"sdf_small_cos($a)", "cos($a)", NULL},
    [IR_EXP2] = {"sdf_exp2($a)", "exp2($a)", NULL},
    [IR_LOG2] = {"sdf_log2($a)", "log2($a)", NULL},
    [IR_ATAN2] = {"sdf_atan2($a, $b)", "atan($a, $b)", NULL},
    [IR_SELECT] = {"$a ? $b : $c", NULL, NULL},
    [IR_DDX] = {"dFdxFine($a)", "dFdx($a)", NULL},
    [IR_DDY] = {"dFdyFine($a)", "dFdy($a)", NULL},
};

const char *sdf__export_spelling(exporter *e, ir_op op) {
    const spelling *s = &SPELLINGS[op];
    if (e->options->hlsl && (op == IR_DDX || op == IR_DDY))
        return op == IR_DDX ? "ddx_fine($a)" : "-ddy_fine($a)";
    if (e->options->hlsl && e->options->plain && op == IR_ATAN2) return "atan2($a, $b)";
    if (!s->exact)
        sdf__give_up(e->arena, SDF_UNSUPPORTED, "the operation %s cannot be exported",
                     sdf__ir_ops[op].name);
    if (e->options->plain && s->inexact) return s->inexact;
    e->needs_helper[op] = true;
    return s->exact;
}

static void write_function(exporter *e, sdf_text *out, ir_op op) {
    const char *inputs[] = {"x", "y"}, *output, *call = SPELLINGS[op].exact;
    sdf__write(out, "\nfloat %.*s(float x%s) {\n", (int)strcspn(call, "("), call,
               sdf__ir_ops[op].operands > 1 ? ", float y" : "");
    sdf__export_body(e, out, ir_clean(e->options->library->body[op]), inputs, &output);
    sdf__write(out, "    return %s;\n}\n", output);
}

/* The elementary functions may need helpers of their own, so they are written first and go last. */
void sdf__export_helpers(exporter *e, sdf_text *out) {
    bool hlsl = e->options->hlsl;
    sdf_text functions = {.arena = e->arena};
    for (ir_op op = 0; op < IR_OP_COUNT; op++)
        if (e->needs_helper[op] && e->options->library->body[op]) write_function(e, &functions, op);
    sdf__write(out, "uint sdf_bits(float x) { return %s(x); }\n",
               hlsl ? "asuint" : "floatBitsToUint");
    sdf__write(out, "float sdf_float(uint bits) { return %s(bits); }\n",
               hlsl ? "asfloat" : "uintBitsToFloat");
    if (!e->options->plain)
        sdf__write(
            out,
            "float sdf_hide(float x) { return sdf_float(sdf_bits(x) ^ sdf_zero); }\n"
            "bool sdf_is_nan(float x) { return (sdf_bits(x) & 0x7fffffffu) > 0x7f800000u; }\n"
            "float sdf_canonical_nan(float x) { return sdf_float(sdf_is_nan(x) ? 0x7fc00000u : sdf_bits(x)); }\n");
    for (ir_op op = 0; op < IR_OP_COUNT; op++)
        if (e->needs_helper[op] && SPELLINGS[op].helper)
            sdf__write(out, "%s", SPELLINGS[op].helper);
    if (functions.at) sdf__write(out, "%s", functions.at);
}
