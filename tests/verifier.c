/* The IR's verifier passes a sound program, and names each kind of fault in one. */
#include "ir/verify.h"
#include "test.h"

/* for (x = input; x < 9; x += x) {} */
typedef struct sample {
    ir *p;
    ir_value input, phi, sum, test, end, result;
} sample;

static sample make_sample(sdf_arena *arena) {
    sample s = {.p = sdf__ir_new(arena, false)};
    s.input = ir_leaf(s.p, IR_INPUT, IR_F32, 0);
    sdf__ir_begin_loop(s.p, ir_bool(s.p, true), 0);
    s.phi = sdf__ir_phi(s.p, s.input);
    s.sum = ir_binary(s.p, IR_ADD, s.phi, s.phi);
    s.test = ir_binary(s.p, IR_LT, s.sum, ir_float(s.p, 9));
    ir_set_next(s.p, s.phi, s.sum);
    s.end = sdf__ir_end_loop(s.p, s.test);
    s.result = sdf__ir_result(s.p, s.end, s.sum);
    SDF_PUSH(arena, s.p->outputs, ir_unary(s.p, IR_ABS, s.result));
    return s;
}

#define FINDS(damage, words)                                                                       \
    do {                                                                                           \
        sample s = make_sample(arena);                                                             \
        ir_node *nodes = s.p->nodes.at;                                                            \
        (void)nodes;                                                                               \
        damage;                                                                                    \
        const char *fault = sdf__ir_find_fault(s.p);                                               \
        during("%s gives '%s'", #damage, fault ? fault : "");                                      \
        CHECK(fault &&strstr(fault, words));                                                       \
    } while (0)

static void damage_samples(void *argument) {
    sdf_arena *arena = argument;
    CHECK(!sdf__ir_find_fault(make_sample(arena).p));
    FINDS(nodes[s.sum].in[1] = 0, "number of operands");
    FINDS(nodes[s.sum].in[0] = s.result, "before its operand");
    FINDS(nodes[s.sum].op = IR_IADD, "wrong types");
    FINDS(nodes[s.phi].in[1] = s.test, "wrong types");
    FINDS(nodes[s.end].in[1] = s.sum, "wrong types");
    FINDS(nodes[s.p->outputs.at[0]].in[0] = s.sum, "outside that one's loop");
    FINDS(nodes[s.sum].scope = 0, "outside that one's loop");
    FINDS(nodes[s.input].uniform = true, "cannot be uniform");
    FINDS(nodes[s.result].in[0] = s.input, "no END");
    FINDS(s.p->outputs.at[0] = s.sum, "outermost scope");
    FINDS(sdf__ir_begin_loop(s.p, s.test, 0), "still open");
}

TEST(the_verifier_names_each_fault) {
    sdf_arena arena = {0};
    OK(sdf__try(&arena, damage_samples, &arena, &error));
    sdf__clear_arena(&arena);
}

TEST(an_operation_that_claims_to_commute_does) {
    for (ir_op op = 0; op < IR_OP_COUNT; op++) {
        during("%s", sdf__ir_ops[op].name);
        for (int i = 0; i < 100 && ir_op_has(op, IR_COMMUTES); i++) {
            uint32_t a = sdf_float_bits(random_in(-9, 9)), b = sdf_float_bits(random_in(-9, 9));
            CHECK(sdf__ir_compute(op, a, b, 0) == sdf__ir_compute(op, b, a, 0));
        }
    }
}
