/* Each interval rule must hold whatever the program computes at points in the boxes. */
#include "analysis/intervals.h"
#include "analysis/varying.h"
#include "shading.h"

enum { SAMPLES = 8, MAX_NODES = 32 };

/* Numbers */

/* Where some rule changes its form, or some operation underflows or overflows. */
static float edge_number(void) {
    static const float EDGES[] = {0,       1e-42f,  FLT_MIN, 1e-20f, 1e-8f,   0.5f,    0.99999994f,
                                  1,       1.5f,    2,       SDF_PI, 126,     128,     1e5f,
                                  0x1p23f, 0x1p31f, 2e19f,   1e38f,  FLT_MAX, INFINITY};
    return EDGES[random_below(COUNT(EDGES))] * (random_below(3) ? 1.0f : -1.0f);
}

static float any_number(void) {
    switch (random_below(5)) {
    case 0: return random_in(0, 1);
    case 1: return random_in(-8, 8);
    case 2: return random_in(-1, 1) * powf(10, random_in(-38, 38));
    default: return edge_number();
    }
}

static float floats_later(float x, int count) {
    for (int i = 0; i < count; i++) x = nextafterf(x, INFINITY);
    return x;
}

/* One number, a few floats, the whole line, or any span. */
static sdf_vec2 any_interval(void) {
    float a = any_number(), b = any_number();
    switch (random_below(8)) {
    case 0: return sdf_v2(a, a);
    case 1: return sdf_v2(a, sdf_max(a, floats_later(a, 3)));
    case 2: return sdf_v2(-INFINITY, INFINITY);
    default: return sdf_v2(sdf_min(a, b), sdf_max(a, b));
    }
}

static bool is_whole_line(float low, float high) { return low == -INFINITY && high == INFINITY; }

static float number_in(float low, float high) {
    if (is_whole_line(low, high) && !random_below(4)) return NAN;
    const float near_ends[] = {low, high, floats_later(low, 1), -floats_later(-high, 1)};
    float x = random_below(2)   ? near_ends[random_below(COUNT(near_ends))]
              : random_below(2) ? any_number()
                                : random_in(low, high);
    x = sdf_min(sdf_max(x, low), high);
    return x == 0 && random_below(2) ? -x : x;
}

/* A program of three inputs and a uniform, bounded in random boxes */

typedef struct trial {
    ir *p;
    ir_value inputs[IR_AXES], uniform, output;
    const ir_rule *rules;
    bool is_source[IR_AXES];
    uint32_t words[MAX_NODES]; /* at the latest point */
    ir_boxes boxes;
    ir_intervals intervals[MAX_NODES];
} trial;

static trial *begin_trial(sdf_arena *arena) {
    trial *t = SDF_NEW(arena, trial, 1);
    t->p = sdf__ir_new(arena, false);
    for (uint32_t i = 0; i < IR_AXES; i++) t->inputs[i] = ir_leaf(t->p, IR_INPUT, IR_F32, i);
    t->uniform = ir_leaf(t->p, IR_UNIFORM, IR_F32, 0);
    return t;
}

/* The output at a point, with a truth as 0 or 1. */
static float evaluate(trial *t, const float point[IR_AXES]) {
    for (ir_value v = 1; v < t->p->nodes.count; v++) {
        const ir_node *n = ir_at(t->p, v);
        if (n->op == IR_INPUT)
            t->words[v] = sdf_float_bits(point[n->extra]);
        else if (n->op != IR_UNIFORM)
            t->words[v] = sdf__ir_word((ir_op)n->op, n->extra, n->in, t->words, NULL);
    }
    uint32_t word = t->words[t->output];
    return ir_type_of(t->p, t->output) == IR_BOOL ? (float)ir_truth_of(word) : sdf_bits_float(word);
}

/* The intervals start as an independent 0, so a rule that left them as they were would be false. */
static void bound_random_boxes(trial *t, const bool *varies) {
    t->words[t->uniform] = sdf_float_bits(random_below(16) ? any_number() : NAN);
    evaluate(t, (const float[IR_AXES]){0});
    memset(t->intervals, 0, sizeof t->intervals);
    for (int axis = 0; axis < IR_AXES; axis++) {
        t->is_source[axis] = random_below(2);
        for (int i = 0; i < IR_BOXES; i++) {
            sdf_vec2 side = any_interval();
            t->boxes.side[axis].low[i] = side.x;
            t->boxes.side[axis].high[i] = side.y;
            if (t->is_source[axis]) t->intervals[t->inputs[axis]].tag[i] = ir_source_tag(axis);
        }
    }
    sdf_isa isa = (sdf_isa)random_below((int)sdf__widest_isa() + 1);
    const ir_bounder bounder = {t->p, varies, varies, t->words, &t->boxes, t->intervals, isa};
    sdf__ir_begin_bounding(&bounder);
    sdf__ir_apply_rules(&bounder, t->rules + 1, t->p->nodes.count - 1);
}

static bool are_equal(float a, float b) { return a == b || (isnan(a) && isnan(b)); }

/* `other` is the value at a point that differs only in the sources. */
static bool tag_holds(ir_tag tag, const float point[IR_AXES], float value, float other) {
    if (tag == IR_INDEPENDENT) return are_equal(value, other);
    if (abs(tag) == IR_DEPENDENT) return true;
    return are_equal(tag < 0 ? -value : value, point[abs(tag) - IR_FIRST_SOURCE]);
}

static void check_a_point(trial *t, int box) {
    float point[IR_AXES], moved[IR_AXES];
    for (int axis = 0; axis < IR_AXES; axis++) {
        float low = t->boxes.side[axis].low[box], high = t->boxes.side[axis].high[box];
        point[axis] = number_in(low, high);
        moved[axis] = t->is_source[axis] ? number_in(low, high) : point[axis];
    }
    const ir_intervals *found = &t->intervals[t->output];
    float low = found->low[box], high = found->high[box], value = evaluate(t, point);
    bool is_within = (value >= low && value <= high) || is_whole_line(low, high);
    if (!is_within || !tag_holds(found->tag[box], point, value, evaluate(t, moved)))
        fail(__FILE__, __LINE__, "%a at %a %a %a is not from %a to %a with the tag %d",
             (double)value, (double)point[0], (double)point[1], (double)point[2], (double)low,
             (double)high, found->tag[box]);
}

/* Returns in how many boxes of each hundred the rule said anything at all. */
static int check_rule(trial *t, ir_value output) {
    CHECK(t->p->nodes.count <= MAX_NODES);
    const bool *varies = sdf__ir_find_varying(t->p, NULL);
    t->output = output;
    t->rules = sdf__ir_choose_rules(t->p, varies, (ir_values){&output, 1, 1});
    int rounds = random_rounds(60), bounded = 0;
    for (int round = 0; round < rounds; round++) {
        bound_random_boxes(t, varies);
        const ir_intervals *found = &t->intervals[output];
        for (int box = 0; box < IR_BOXES; box++) {
            for (int i = 0; i < SAMPLES; i++) check_a_point(t, box);
            bounded += ir_type_of(t->p, output) == IR_BOOL
                           ? found->low[box] == found->high[box]
                           : !is_whole_line(found->low[box], found->high[box]);
        }
    }
    return (100 * bounded + rounds * IR_BOXES - 1) / (rounds * IR_BOXES);
}

static void run_in_arena(void (*work)(void *arena)) {
    static sdf_arena arena;
    OK(sdf__try(&arena, work, &arena, &error));
    sdf__clear_arena(&arena);
}

/* Operations */

static ir_value operand_of_type(const trial *t, int number, ir_type type) {
    ir_value input = t->inputs[number];
    if (type == IR_BOOL) return ir_binary(t->p, IR_LT, input, ir_float(t->p, 1));
    return type == IR_I32 ? ir_unary(t->p, IR_BITS, input) : input;
}

/* The node as it is, since simplifying could make it another operation. */
static ir_value operation_on_inputs(const trial *t, ir_op op) {
    if (op == IR_SELECT)
        return ir_select(t->p, operand_of_type(t, 0, IR_BOOL), t->inputs[1], t->inputs[2]);
    const ir_op_info *info = &sdf__ir_ops[op];
    ir_value a = operand_of_type(t, 0, info->operand_type);
    ir_value b = info->operands > 1 ? operand_of_type(t, 1, info->operand_type) : 0;
    return sdf__ir_node(t->p, op, info->type, a, b, 0, 0);
}

static void check_operation(sdf_arena *arena, ir_op op, ir_rule_kind kind) {
    during("%s", sdf__ir_ops[op].name);
    trial *t = begin_trial(arena);
    CHECK(check_rule(t, operation_on_inputs(t, op)) > 10);
    CHECK(t->rules[t->output].kind == kind);
}

static void check_operations(void *arena) {
#define X(name, bounds) check_operation(arena, IR_##name, RULE_##name);
    IR_OPERATION_RULES(X)
#undef X
    check_operation(arena, IR_LOGICAL_AND, RULE_MIN);
    check_operation(arena, IR_LOGICAL_OR, RULE_MAX);
    check_operation(arena, IR_FROM_INT, RULE_RANGE);
    check_operation(arena, IR_FROM_UINT, RULE_RANGE);
}

TEST(intervals_hold_for_each_operation) { run_in_arena(check_operations); }

static void check_operations_with_no_rule(void *arena) {
    static const ir_op OPS[] = {IR_FLOAT, IR_TO_INT, IR_IADD, IR_IDIV, IR_ILT, IR_ULT, IR_IEQ};
    for (int i = 0; i < COUNT(OPS); i++) {
        during("%s", sdf__ir_ops[OPS[i]].name);
        trial *t = begin_trial(arena);
        CHECK(check_rule(t, operation_on_inputs(t, OPS[i])) == 0);
    }
}

TEST(intervals_leave_an_operation_with_no_rule_unbounded) {
    run_in_arena(check_operations_with_no_rule);
}

/* Formulas */

#define OP(name, a, b) ir_binary(p, IR_##name, a, b)

static ir_value flipped(ir *p, ir_value a, ir_value bits) {
    ir_value sign = OP(AND, bits, ir_int(p, 0x80000000u));
    return ir_unary(p, IR_FLOAT, OP(XOR, ir_unary(p, IR_BITS, a), sign));
}

/* Some rules have several forms. */
enum { FORMS = 3 };

static ir_value formula_for(const trial *t, ir_rule_kind kind, int form) {
    ir *p = t->p;
    ir_value a = t->inputs[0], b = t->inputs[1], c = t->inputs[2];
    ir_value bits = ir_unary(p, IR_BITS, b);
    switch (kind) {
    case RULE_RANGE: {
        ir_value part = form ? OP(SHR, bits, ir_int(p, 4)) : OP(AND, bits, ir_int(p, 1023));
        return ir_unary(p, form == 2 ? IR_FROM_UINT : IR_FROM_INT, part);
    }
    case RULE_NUMBER: return form ? t->uniform : OP(LT, t->uniform, ir_float(p, 1));
    case RULE_SQUARE: return OP(MUL, a, a);
    case RULE_FRACT: return OP(SUB, a, ir_unary(p, IR_FLOOR, a));
    case RULE_EASE: {
        ir_value rest = OP(SUB, ir_float(p, 3), OP(MUL, a, ir_float(p, 2)));
        return OP(MUL, OP(MUL, a, a), rest);
    }
    case RULE_FLIP_SIGN: return flipped(p, a, bits);
    case RULE_EITHER_SIGN: return flipped(p, a, OP(SHL, bits, ir_int(p, 9)));
    case RULE_MIX: {
        ir_value first = OP(MUL, a, OP(SUB, ir_float(p, 1), c)), second = OP(MUL, b, c);
        return form == 0   ? OP(ADD, first, second)
               : form == 1 ? OP(SUB, first, second)
                           : OP(SUB, second, first);
    }
    case RULE_HINT: return sdf__ir_make(p, IR_KNOWN, ir_unary(p, IR_SIN, a), ir_float(p, 1), a);
    case RULE_TIMES_NUMBER: return form ? OP(MUL, a, t->uniform) : OP(MUL, t->uniform, a);
    case RULE_OVER_NUMBER: return OP(DIV, a, t->uniform);
    default: fail(__FILE__, __LINE__, "write this rule's formula here");
    }
}

static void check_formula(sdf_arena *arena, const char *name, ir_rule_kind kind) {
    ir_rule_kind chosen = kind == RULE_TIMES_NUMBER  ? RULE_MUL
                          : kind == RULE_OVER_NUMBER ? RULE_DIV
                                                     : kind;
    for (int form = 0; form < FORMS; form++) {
        during("%s, form %d", name, form);
        trial *t = begin_trial(arena);
        CHECK(check_rule(t, formula_for(t, kind, form)) > 10);
        CHECK(t->rules[t->output].kind == chosen);
    }
}

static void check_formulas(void *arena) {
#define X(name, bounds) check_formula(arena, #name, RULE_##name);
    IR_FORMULA_RULES(X)
#undef X
}

TEST(intervals_hold_for_each_formula) { run_in_arena(check_formulas); }
