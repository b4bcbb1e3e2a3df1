/* The bytes follow chapter 2 of volume 2 of Intel's Software Developer's Manual: a REX, VEX or EVEX
 * prefix, the opcode, ModRM, and then any SIB, displacement and immediate. */
#include "exec/x86/assembler.h"

#include <string.h>

typedef struct vector_form {
    uint8_t prefix, map, opcode;
    const char *operands;
} vector_form;

#define X(name, prefix, map, opcode, operands, where) {prefix, map, opcode, operands},
static const vector_form VECTOR_FORMS[] = {X86_VECTOR_OPS(X)};
#undef X

static const struct {
    bool wide;
    uint8_t opcode;
    int middle, immediate_bytes;
} SCALAR_FORMS[] = {
#define X(name, ...) {__VA_ARGS__},
    X86_SCALAR_OPS(X)
#undef X
};

static void put(x86_assembler *a, int byte) { SDF_PUSH(a->arena, a->code, (uint8_t)byte); }

static void put_number(x86_assembler *a, int32_t number, int bytes) {
    for (int i = 0; i < bytes; i++) put(a, (int)((uint32_t)number >> 8 * i & 255));
}

static int bit(int number, int place) { return number > 0 && number >> place & 1; }

/* ModRM, SIB and displacement. AVX-512 counts a one-byte displacement in units of the operand. */
static void put_operand(x86_assembler *a, int reg, x86_operand o, int unit) {
    int middle = (reg & 7) << 3;
    if (!o.memory) {
        put(a, 0xc0 | middle | (o.base & 7));
        return;
    }
    bool small = o.offset % unit == 0 && o.offset / unit >= -128 && o.offset / unit < 128;
    put(a, (small ? 0x40 : 0x80) | middle | (o.index == NO_INDEX ? o.base & 7 : 4));
    if (o.index != NO_INDEX) put(a, 2 << 6 | (o.index & 7) << 3 | (o.base & 7));
    put_number(a, small ? o.offset / unit : o.offset, small ? 1 : 4);
}

void sdf__x86_vector(x86_assembler *a, x86_instruction in) {
    const vector_form *f = &VECTOR_FORMS[in.op];
    x86_operand o = in.last;
    bool on_masks = f->operands[0] == 'k' || f->operands[0] == 'K', evex = a->avx512 && !on_masks;
    bool gathers = in.op == X86_vgatherdps,
         one_word = o.broadcast || gathers || in.op == X86_vbroadcastss;
    bool full = on_masks ? f->operands[2] != '\0' : in.op != X86_vmovd;
    int prefix = f->prefix == 0x66 ? 1 : f->prefix == 0xf3 ? 2 : f->prefix == 0xf2 ? 3 : 0;
    int x = o.memory ? bit(o.index, 3) : bit(o.base, 4), source = (~in.source & 15) << 3;
    int extensions = !bit(in.reg, 3) << 7 | !x << 6 | !bit(o.base, 3) << 5 | f->map;

    if (evex) {
        put(a, 0x62);
        put(a, extensions | !bit(in.reg, 4) << 4);
        put(a, source | 4 | prefix);
        put(a,
            full << 6 | o.broadcast << 4 | !bit(gathers ? o.index : in.source, 4) << 3 | in.mask);
    } else if (f->map == 1 && !x && !bit(o.base, 3)) { /* the two-byte form of VEX */
        put(a, 0xc5);
        put(a, !bit(in.reg, 3) << 7 | source | full << 2 | prefix);
    } else {
        put(a, 0xc4);
        put(a, extensions);
        put(a, source | full << 2 | prefix);
    }
    put(a, f->opcode);
    put_operand(a, in.reg, o, !evex ? 1 : one_word ? 4 : strchr(f->operands, 'q') ? 16 : 64);
    if (strchr(f->operands, 'i') || in.op == X86_vblendvps) put(a, in.immediate);
}

void sdf__x86_scalar(x86_assembler *a, x86_scalar_op op, int reg, x86_operand operand,
                     int32_t immediate) {
    if (SCALAR_FORMS[op].middle >= 0) reg = SCALAR_FORMS[op].middle;
    int rex = SCALAR_FORMS[op].wide << 3 | bit(reg, 3) << 2 | bit(operand.index, 3) << 1 |
              bit(operand.base, 3);
    if (rex) put(a, 0x40 | rex);
    put(a, SCALAR_FORMS[op].opcode);
    put_operand(a, reg, operand, 1);
    put_number(a, immediate, SCALAR_FORMS[op].immediate_bytes);
}

int sdf__x86_jump(x86_assembler *a, x86_condition condition) {
    if (condition != X86_ALWAYS) put(a, 0x0f);
    put(a, condition == X86_ALWAYS ? 0xe9 : 0x80 | (int)condition);
    put_number(a, 0, 4);
    return a->code.count;
}

void sdf__x86_aim(x86_assembler *a, int jump, int target) {
    int32_t distance = target - jump;
    memcpy(a->code.at + jump - sizeof distance, &distance, sizeof distance);
}

void sdf__x86_return(x86_assembler *a) {
    static const uint8_t VZEROUPPER_RET[] = {0xc5, 0xf8, 0x77, 0xc3};
    for (size_t i = 0; i < sizeof VZEROUPPER_RET; i++) put(a, VZEROUPPER_RET[i]);
}
