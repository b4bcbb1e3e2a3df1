/* Instruction selection. The code calls nothing, and uses only registers that the System V
 * convention lets it change. */
#include "exec/registers.h"
#include "exec/x86/assembler.h"
#include "exec/x86/x86.h"

enum {
    CALL = RDI,
    FRAME = RSI,
    POOL = RDX,
    LANE = RCX,
    FUEL = R8,
    REQUESTS = R9, /* the two halves of the cancel token */
    AT_START = R11,
    ADDRESS = RAX,
    WORD = R10
};

/* The frame and pool registers point this far in, so short displacements reach twice as much. */
enum { FRAME_BIAS = 128 * 64, POOL_BIAS = 128 * 4 };

/* A value is loaded into a register, not read in place, if it is needed again this soon. */
enum { SOON = 4 };

enum { K0 = 0 }; /* no instruction can be masked by it, so it is scratch */

#define MEMBER(name) x86_memory(CALL, (int32_t)offsetof(exec_call, name))
#define ELEMENT(name, i)                                                                           \
    x86_memory(CALL, (int32_t)(offsetof(exec_call, name) + (i) * sizeof(void *)))

typedef struct generator {
    const tape *t;
    x86_assembler a;
    registers r;
    int ways;
    bool writing;           /* false in the first pass */
    bool lacks_instruction; /* for some operation of the tape */
    register_class truths;
    int *places;         /* of each SKIP's jump, and each HEAD */
    SDF_LIST(int) stops; /* jumps to the exit */
} generator;

typedef struct selection {
    bool exists; /* false for an operation that SELECTIONS leaves out */
    bool commutes, reversed;
    x86_vector_op op;
    int immediate;
} selection;

/* Immediates, as Intel's manual gives them. None raises an exception. */
enum {
    ROUND_DOWN = 9,
    RANGE_MIN = 4, /* with the sign of the value that is chosen */
    RANGE_MAX = 5,
    FLOAT_LESS = 0x11,
    FLOAT_AT_MOST = 0x12,
    UNSIGNED_LESS = 1
};

/* An instruction, and any other members of its selection. */
#define SELECTED(...)                                                                              \
    { .exists = true, .op = X86_##__VA_ARGS__ }

/* The operations that take one instruction. If that is only in AVX-512, lower.c must spell the
 * operation otherwise for AVX2. */
static const selection SELECTIONS[TAPE_OP_COUNT] = {
    [IR_ADD] = SELECTED(vaddps, .commutes = true),
    [IR_SUB] = SELECTED(vsubps),
    [IR_MUL] = SELECTED(vmulps, .commutes = true),
    [IR_DIV] = SELECTED(vdivps),
    [IR_SQRT] = SELECTED(vsqrtps),
    [IR_FLOOR] = SELECTED(vroundps, .immediate = ROUND_DOWN),
    [IR_MIN] = SELECTED(vrangeps, .immediate = RANGE_MIN, .commutes = true),
    [IR_MAX] = SELECTED(vrangeps, .immediate = RANGE_MAX, .commutes = true),
    [IR_LESSER] = SELECTED(vminps),
    [IR_GREATER] = SELECTED(vmaxps),
    [IR_LT] = SELECTED(vcmpps, .immediate = FLOAT_LESS),
    [IR_LE] = SELECTED(vcmpps, .immediate = FLOAT_AT_MOST),
    [IR_EQ] = SELECTED(vcmpps, .commutes = true),
    [IR_IADD] = SELECTED(vpaddd, .commutes = true),
    [IR_ISUB] = SELECTED(vpsubd),
    [IR_IMUL] = SELECTED(vpmulld, .commutes = true),
    [IR_AND] = SELECTED(vandps, .commutes = true),
    [IR_OR] = SELECTED(vorps, .commutes = true),
    [IR_XOR] = SELECTED(vxorps, .commutes = true),
    [IR_SHL] = SELECTED(vpsllvd),
    [IR_SHR] = SELECTED(vpsrlvd),
    [IR_SAR] = SELECTED(vpsravd),
    [IR_IMIN] = SELECTED(vpminsd, .commutes = true),
    [IR_IMAX] = SELECTED(vpmaxsd, .commutes = true),
    [IR_UMIN] = SELECTED(vpminud, .commutes = true),
    [IR_ILT] = SELECTED(vpcmpgtd, .reversed = true),
    [IR_ULT] = SELECTED(vpcmpud, .immediate = UNSIGNED_LESS),
    [IR_IEQ] = SELECTED(vpcmpeqd, .commutes = true),
    [IR_TARGET] = SELECTED(vshufps),
    [IR_TRUNCATE] = SELECTED(vcvttps2dq),
    [IR_FROM_INT] = SELECTED(vcvtdq2ps),
    [IR_FROM_UINT] = SELECTED(vcvtudq2ps),
};

static void emit(generator *g, x86_instruction in) {
    if (in.op == X86_vroundps && g->a.avx512) in.op = X86_vrndscaleps;
    if (g->writing) sdf__x86_vector(&g->a, in);
}

static void emit3(generator *g, x86_vector_op op, int reg, int source, x86_operand last) {
    emit(g, (x86_instruction){.op = op, .reg = reg, .source = source, .last = last});
}

static void scalar(generator *g, x86_scalar_op op, int reg, x86_operand operand,
                   int32_t immediate) {
    sdf__x86_scalar(&g->a, op, reg, operand, immediate);
}

static int vector_bytes(const generator *g) { return g->a.avx512 ? 64 : 32; }
static register_class class_of(const generator *g, bool truth) {
    return truth ? g->truths : VECTORS;
}
static piece piece_of(const generator *g, tape_value v, bool truth) {
    return (piece){v, class_of(g, truth)};
}

static x86_operand home_of(const generator *g, tape_value v) {
    if (v < 0) return x86_memory(POOL, (g->a.avx512 ? 4 : 32) * tape_pool_index(v) - POOL_BIAS);
    return x86_memory(FRAME, g->t->slot[v] * vector_bytes(g) - FRAME_BIAS);
}

static void load(generator *g, piece p, int reg) {
    emit3(g,
          p.class == MASKS ? X86_kmovw
          : p.value < 0    ? X86_vbroadcastss
                           : X86_vmovups,
          reg, 0, home_of(g, p.value));
}

static void store(generator *g, tape_value v, bool truth, int reg) {
    emit3(g, class_of(g, truth) == MASKS ? X86_kmovw_store : X86_vmovups_store, reg, 0,
          home_of(g, v));
}

static int in_register(generator *g, tape_value v, bool truth) {
    piece p = piece_of(g, v, truth);
    int reg = sdf__find_register(&g->r, p);
    if (reg != NO_REGISTER) return reg;
    reg = sdf__claim_register(&g->r, p);
    load(g, p, reg);
    return reg;
}

/* The last operand of an instruction can come straight from memory. */
static x86_operand anywhere(generator *g, tape_value v, bool truth) {
    piece p = piece_of(g, v, truth);
    bool in_place = p.class == VECTORS && sdf__instructions_to_next_use(&g->r, v) > SOON;
    if (!in_place || sdf__find_register(&g->r, p) != NO_REGISTER)
        return x86_register(in_register(g, v, truth));
    x86_operand home = home_of(g, v);
    home.broadcast = v < 0 && g->a.avx512;
    return home;
}

static int scratch(generator *g, register_class class) {
    return sdf__claim_register(&g->r, (piece){0, class});
}

/* The result may take the register of an operand that ends here. */
static int result(generator *g, const tape_instruction *in) {
    sdf__release_operands(&g->r);
    return sdf__claim_register(&g->r, piece_of(g, in->to, in->truth));
}

/* in[2] ? op(in[0], in[1]) : in[3], by writing some lanes of a register that holds in[3]. */
static int mask_into(generator *g, const tape_instruction *in, x86_instruction *made) {
    piece otherwise = piece_of(g, in->in[3], false), to = piece_of(g, in->to, false);
    int from = sdf__find_register(&g->r, otherwise), reg = from;
    made->mask = in_register(g, in->in[2], true);
    if (from != NO_REGISTER && sdf__is_last_use(&g->r, in->in[3])) {
        sdf__assign_register(&g->r, to, reg);
        return reg;
    }
    reg = sdf__claim_register(&g->r, to);
    if (from == NO_REGISTER)
        load(g, otherwise, reg);
    else
        emit3(g, X86_vmovups, reg, 0, x86_register(from));
    return reg;
}

static int arithmetic(generator *g, const tape_instruction *in) {
    selection s = SELECTIONS[in->op];
    g->lacks_instruction |= !s.exists;
    tape_value first = in->in[s.reversed], last = in->in[in->in[1] && !s.reversed];
    if (s.commutes && last > 0 &&
        sdf__find_register(&g->r, piece_of(g, first, false)) == NO_REGISTER) {
        first = last;
        last = in->in[0];
    }
    x86_instruction made = {.op = s.op,
                            .immediate = in->op == IR_TARGET ? (int)in->extra : s.immediate};
    if (in->in[1]) made.source = in_register(g, first, false);
    made.last = anywhere(g, last, false);
    if (in->in[2] && !in->in[3]) made.mask = in_register(g, in->in[2], true);
    if (s.commutes && !made.last.memory && made.last.base > made.source) {
        int lower = made.source; /* a low last register may take a shorter prefix */
        made.source = made.last.base;
        made.last.base = lower;
    }
    made.reg = in->in[3] ? mask_into(g, in, &made) : result(g, in);
    emit(g, made);
    return made.reg;
}

static int logic(generator *g, const tape_instruction *in) {
    static const x86_vector_op OPS[2][3] = {{X86_vandps, X86_vorps, X86_vandnps},
                                            {X86_kandw, X86_korw, X86_kandnw}};
    bool reversed = in->op == TAPE_AND_NOT; /* x86 negates the first operand */
    int first = in_register(g, in->in[reversed], true);
    x86_operand last = anywhere(g, in->in[!reversed], true);
    int reg = result(g, in);
    emit3(g, OPS[g->a.avx512][reversed ? 2 : in->op == IR_LOGICAL_OR], reg, first, last);
    return reg;
}

static int all_ones(generator *g) {
    int reg = scratch(g, g->truths);
    emit3(g, g->a.avx512 ? X86_kxnorw : X86_vpcmpeqd, reg, g->a.avx512 ? K0 : reg,
          x86_register(g->a.avx512 ? K0 : reg));
    return reg;
}

static int negation(generator *g, const tape_instruction *in) {
    int truth = in_register(g, in->in[0], true), ones = g->a.avx512 ? 0 : all_ones(g),
        reg = result(g, in);
    emit3(g, g->a.avx512 ? X86_knotw : X86_vxorps, reg, ones, x86_register(truth));
    return reg;
}

static void blend(generator *g, int reg, int mask, x86_operand taken, int otherwise) {
    if (g->a.avx512)
        emit(g, (x86_instruction){X86_vblendmps, reg, otherwise, taken, 0, mask});
    else
        emit(g, (x86_instruction){X86_vblendvps, reg, otherwise, taken, mask << 4, 0});
}

static bool is_zero(const tape *t, tape_value v) {
    const tape_uniform *u = v < 0 ? &t->uniforms.at[t->pool.at[tape_pool_index(v)]] : NULL;
    return u && u->op == IR_CONSTANT && !u->extra;
}

/* Without mask registers, a truth fills its lane, and "and" is cheaper than a blend. */
static int selection_or_zero(generator *g, const tape_instruction *in) {
    bool is_taken = is_zero(g->t, in->in[2]);
    int mask = in_register(g, in->in[0], true);
    x86_operand value = anywhere(g, in->in[is_taken ? 1 : 2], false);
    int reg = result(g, in);
    emit3(g, is_taken ? X86_vandps : X86_vandnps, reg, mask, value);
    return reg;
}

static int selection_of(generator *g, const tape_instruction *in) {
    if (!g->a.avx512 && (is_zero(g->t, in->in[1]) || is_zero(g->t, in->in[2])))
        return selection_or_zero(g, in);
    int mask = in_register(g, in->in[0], true), otherwise = in_register(g, in->in[2], false);
    x86_operand taken = anywhere(g, in->in[1], false);
    int reg = result(g, in);
    blend(g, reg, mask, taken, otherwise);
    return reg;
}

static void keep_by_mask(generator *g, const tape_instruction *in) {
    int mask = in_register(g, in->in[0], true), value = in_register(g, in->in[1], in->truth);
    if (!in->truth) {
        emit(g,
             (x86_instruction){
                 .op = X86_vmovups_store, .reg = value, .last = home_of(g, in->to), .mask = mask});
        return;
    }
    int reg = scratch(g, MASKS);
    load(g, piece_of(g, in->to, true), reg);
    emit3(g, X86_kandnw, reg, mask, x86_register(reg));
    emit3(g, X86_kandw, K0, mask, x86_register(value));
    emit3(g, X86_korw, reg, reg, x86_register(K0));
    store(g, in->to, true, reg);
}

static void keep_by_blend(generator *g, const tape_instruction *in) {
    int mask = in_register(g, in->in[0], true), kept = in_register(g, in->to, in->truth);
    blend(g, kept, mask, anywhere(g, in->in[1], in->truth), kept);
    store(g, in->to, in->truth, kept);
}

/* The memory that an instruction reads or writes, at the words that a register counts. */
static x86_operand words_at(generator *g, const tape_instruction *in, int index) {
    if (tape_uses_rows(in->op))
        return x86_indexed(FRAME, index,
                           (g->t->first_row + (int)in->extra) * vector_bytes(g) - FRAME_BIAS);
    scalar(g, X86_load64, ADDRESS, ELEMENT(memories.words, in->extra), 0);
    return x86_indexed(ADDRESS, index, 0);
}

/* The same, where the first operand is equal in every lane. */
static x86_operand words_at_first_lane(generator *g, const tape_instruction *in) {
    emit3(g, X86_vmovd, in_register(g, in->in[0], false), 0, x86_register(WORD));
    return words_at(g, in, WORD);
}

static int fetch(generator *g, const tape_instruction *in) {
    x86_operand words = words_at_first_lane(g, in);
    int reg = result(g, in);
    emit3(g, in->op == TAPE_FETCH ? X86_vbroadcastss : X86_vmovups, reg, 0, words);
    return reg;
}

/* A gather's result, index and mask must all differ. Clearing the result ends its dependency. */
static int gather(generator *g, const tape_instruction *in) {
    int index = in_register(g, in->in[0], false), mask = all_ones(g);
    int reg = sdf__claim_register(&g->r, piece_of(g, in->to, false));
    x86_operand words = words_at(g, in, index);
    emit3(g, X86_vxorps, reg, reg, x86_register(reg));
    emit(g, (x86_instruction){X86_vgatherdps, reg, g->a.avx512 ? 0 : mask, words, 0,
                              g->a.avx512 ? mask : 0});
    return reg;
}

/* One lane of a value, in its slot or in the pool. */
static x86_operand lane_of(generator *g, tape_value v, int lane) {
    x86_operand word = home_of(g, v);
    if (v < 0) return word;
    g->r.stored[v] = true;
    word.offset += 4 * lane;
    return word;
}

/* A lane at a time, since AVX2 has no instruction for it. */
static void scatter(generator *g, const tape_instruction *in) {
    for (int lane = 0; lane < vector_bytes(g) / 4; lane++) {
        scalar(g, X86_load32, ADDRESS, lane_of(g, in->in[0], lane), 0);
        scalar(g, X86_load32, WORD, lane_of(g, in->in[1], lane), 0);
        scalar(g, X86_store32, WORD, words_at(g, in, ADDRESS), 0);
    }
}

static void store_row(generator *g, const tape_instruction *in) {
    x86_operand row = words_at_first_lane(g, in);
    emit3(g, X86_vmovups_store, in_register(g, in->in[1], false), 0, row);
}

/* From the last row to the first. A store leaves the flags as they are. */
static void clear(generator *g, const tape_instruction *in) {
    int zero = scratch(g, VECTORS);
    emit3(g, X86_vxorps, zero, zero, x86_register(zero));
    x86_operand row = words_at_first_lane(g, in);
    int again = g->a.code.count;
    scalar(g, X86_add32, 0, x86_register(WORD), -vector_bytes(g) / 4);
    emit3(g, X86_vmovups_store, zero, 0, row);
    sdf__x86_aim(&g->a, sdf__x86_jump(&g->a, X86_NOT_ZERO), again);
}

static int lane_numbers(generator *g, const tape_instruction *in) {
    int reg = result(g, in);
    scalar(g, X86_load64, ADDRESS, MEMBER(lane_numbers), 0);
    emit3(g, X86_vmovups, reg, 0, x86_memory(ADDRESS, 0));
    return reg;
}

/* See x86.h. The items are read from their slot, and a run of these shares one address. */
static int quartets(generator *g, const tape_instruction *in) {
    int reg = result(g, in), lane = (int)in->extra % 4, column = (int)in->extra - lane;
    bool is_texel = in->op == IR_TARGET_TEXEL;
    ir_memory memory = is_texel ? IR_TEXTURES : IR_LISTS;
    if (in[-1].op != in->op) scalar(g, X86_load64, ADDRESS, ELEMENT(memories.words, memory), 0);
    for (int quarter = 0; quarter < vector_bytes(g) / 16; quarter++) {
        scalar(g, X86_load32, WORD, lane_of(g, in->in[0], 4 * quarter + lane), 0);
        if (!is_texel) scalar(g, X86_load32, WORD, x86_indexed(ADDRESS, WORD, 0), 0);
        x86_operand words = x86_indexed(ADDRESS, WORD, 4 * column);
        emit(g, (x86_instruction){quarter ? X86_vinsertf128 : X86_vbroadcastf128, reg,
                                  quarter ? reg : 0, words, quarter, 0});
    }
    return reg;
}

/* Copies each pair's first or second member over both. A pair is two neighbouring lanes for DDX,
 * and two neighbouring rows of four for DDY. */
static void spread_member(generator *g, int op, int to, int from, bool second) {
    int of_four = second ? x86_shuffle_order(1, 1, 3, 3) : x86_shuffle_order(0, 0, 2, 2);
    int of_two = second ? 0x11 : 0x00; /* a hexadecimal digit for each half */
    x86_operand source = x86_register(from);
    if (op == IR_DDX)
        emit(g, (x86_instruction){X86_vpermilps, to, 0, source, of_four, 0});
    else if (g->a.avx512)
        emit(g, (x86_instruction){X86_vshuff32x4, to, from, source, of_four, 0});
    else
        emit(g, (x86_instruction){X86_vperm2f128, to, from, source, of_two, 0});
}

static int derivative(generator *g, const tape_instruction *in) {
    int value = in_register(g, in->in[0], false);
    int second = scratch(g, VECTORS), first = scratch(g, VECTORS);
    spread_member(g, in->op, second, value, true);
    spread_member(g, in->op, first, value, false);
    int reg = result(g, in);
    emit3(g, X86_vsubps, reg, second, x86_register(first));
    return reg;
}

static x86_operand lanes_of(generator *g, x86_operand pointer, int way) {
    scalar(g, X86_load64, ADDRESS, pointer, 0);
    return x86_indexed(ADDRESS, LANE, way * vector_bytes(g));
}

static int input(generator *g, const tape_instruction *in) {
    int reg = result(g, in);
    emit3(g, X86_vmovups, reg, 0, lanes_of(g, ELEMENT(inputs, in->extra), in->way));
    return reg;
}

/* Returns the register of the result, if it is in one. */
static int write_operation(generator *g, const tape_instruction *in) {
    switch (in->op) {
    case IR_LOGICAL_AND:
    case IR_LOGICAL_OR:
    case TAPE_AND_NOT: return logic(g, in);
    case IR_NOT: return negation(g, in);
    case IR_SELECT: return selection_of(g, in);
    case IR_LOAD:
    case TAPE_GATHER: return gather(g, in);
    case TAPE_FETCH:
    case TAPE_LOAD_ROW: return fetch(g, in);
    case TAPE_LANE: return lane_numbers(g, in);
    case TAPE_CLEAR: clear(g, in); return NO_REGISTER;
    case TAPE_STORE_ROW: store_row(g, in); return NO_REGISTER;
    case TAPE_SCATTER: scatter(g, in); return NO_REGISTER;
    case IR_TARGET_LOAD:
    case IR_TARGET_TEXEL: return quartets(g, in);
    case IR_DDX:
    case IR_DDY: return derivative(g, in);
    case IR_INPUT: return input(g, in);
    case TAPE_KEEP: (g->a.avx512 ? keep_by_mask : keep_by_blend)(g, in); return NO_REGISTER;
    case TAPE_MOVE:
        store(g, in->to, in->truth, in_register(g, in->in[0], in->truth));
        return NO_REGISTER;
    case TAPE_OUTPUT: {
        int reg = in_register(g, in->in[0], false);
        emit3(g, X86_vmovups_store, reg, 0, lanes_of(g, ELEMENT(outputs, in->extra), in->way));
        return NO_REGISTER;
    }
    default: return arithmetic(g, in);
    }
}

/* Sets the zero flag if the truth holds in no lane. */
static void test_lanes(generator *g, tape_value truth) {
    int reg = in_register(g, truth, true);
    emit3(g, g->a.avx512 ? X86_kortestw : X86_vtestps, reg, 0, x86_register(reg));
    sdf__release_operands(&g->r);
}

static void repeat(generator *g, const tape_instruction *in) {
    test_lanes(g, in->in[0]);
    int leave = sdf__x86_jump(&g->a, X86_ZERO);
    scalar(g, X86_set32, 0, x86_register(ADDRESS), (int32_t)in->extra);
    scalar(g, X86_add32, 0, x86_register(FUEL), -1);
    SDF_PUSH(g->a.arena, g->stops, sdf__x86_jump(&g->a, X86_SIGN));
    scalar(g, X86_cmp32, AT_START, x86_memory(REQUESTS, 0), 0);
    sdf__x86_aim(&g->a, sdf__x86_jump(&g->a, X86_ZERO), g->places[g->t->loops.at[in->extra].head]);
    SDF_PUSH(g->a.arena, g->stops, sdf__x86_jump(&g->a, X86_ALWAYS));
    sdf__x86_aim(&g->a, leave, g->a.code.count);
}

static void write_instruction(generator *g, int index) {
    const tape_instruction *in = &g->t->code.at[index];
    sdf__begin_instruction(&g->r, index);
    if (in->op == TAPE_SKIP) {
        test_lanes(g, in->in[0]);
        g->places[in->extra] = sdf__x86_jump(&g->a, X86_ZERO);
    } else if (in->op == TAPE_JOIN) {
        sdf__x86_aim(&g->a, g->places[index], g->a.code.count);
    } else if (in->op == TAPE_HEAD) {
        scalar(g, X86_load64, ADDRESS, MEMBER(fuel_at_entry), 0);
        scalar(g, X86_store32, FUEL, x86_memory(ADDRESS, 4 * (int32_t)in->extra), 0);
        g->places[index] = g->a.code.count;
    } else if (in->op == TAPE_REPEAT) {
        repeat(g, in);
    } else {
        int reg = write_operation(g, in);
        if (reg != NO_REGISTER && g->r.stored[in->to]) store(g, in->to, in->truth, reg);
        sdf__release_operands(&g->r);
        if (in->op == TAPE_MOVE || in->op == TAPE_KEEP) sdf__forget_value(&g->r, in->to);
    }
}

static void write_function(generator *g) {
    g->a.code.count = g->stops.count = 0;
    scalar(g, X86_load64, FRAME, MEMBER(frame), 0);
    scalar(g, X86_add64, 0, x86_register(FRAME), FRAME_BIAS);
    scalar(g, X86_load64, POOL, MEMBER(pool), 0);
    scalar(g, X86_add64, 0, x86_register(POOL), POOL_BIAS);
    scalar(g, X86_load64, REQUESTS, MEMBER(cancel.requests), 0);
    scalar(g, X86_load32, AT_START, MEMBER(cancel.at_start), 0);
    scalar(g, X86_load32, LANE, MEMBER(done), 0);

    int group = g->a.code.count;
    scalar(g, X86_load32, FUEL, MEMBER(fuel), 0);
    for (int i = 0; i < g->t->code.count; i++) write_instruction(g, i);
    scalar(g, X86_add32, 0, x86_register(LANE), g->ways * vector_bytes(g) / 4);
    scalar(g, X86_cmp32, LANE, MEMBER(count), 0);
    sdf__x86_aim(&g->a, sdf__x86_jump(&g->a, X86_LESS), group);

    scalar(g, X86_set32, 0, x86_register(ADDRESS), -1);
    for (int i = 0; i < g->stops.count; i++) sdf__x86_aim(&g->a, g->stops.at[i], g->a.code.count);
    scalar(g, X86_store32, ADDRESS, MEMBER(stopped_in), 0);
    scalar(g, X86_store32, LANE, MEMBER(done), 0);
    sdf__x86_return(&g->a);
}

native_code sdf__x86_generate(const tape *t, int ways, bool avx512, sdf_arena *arena) {
    const uint32_t usable[REGISTER_CLASSES] = {avx512 ? UINT32_MAX : UINT16_MAX,
                                               UINT8_MAX & ~(1u << K0)};
    generator g = {
        t,    {.arena = arena, .avx512 = avx512}, sdf__new_registers(t, usable, arena),
        ways, .truths = avx512 ? MASKS : VECTORS, .places = SDF_NEW(arena, int, t->code.count)};
    write_function(&g);
    if (g.lacks_instruction) return (native_code){0};
    g.writing = true;
    write_function(&g);
    return (native_code){g.a.code.at, (size_t)g.a.code.count};
}
