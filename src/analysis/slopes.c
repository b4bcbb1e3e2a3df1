#include "analysis/slopes.h"

#include <math.h>

#define ONE_ROUNDING ((double)IR_ONE_ROUNDING)

/* A node's own operation rounds once. A smoothstep's end rounds three times. What is left over
 * covers the rounding of this analysis. */
#define OWN_ROUNDING (4 * ONE_ROUNDING)

static const ir_slope NO_SLOPE = {.max = __builtin_inf(), .error = __builtin_inf()};

typedef struct slope_search {
    const ir_bounder *bounder;
    const ir_slope *slopes; /* of the nodes so far */
} slope_search;

/* Sizes */

typedef struct value_range {
    double low, high;
} value_range;

/* Over all the boxes. */
static value_range range_of(const slope_search *s, ir_value v) {
    const ir_intervals *in = &s->bounder->intervals[v];
    float low = in->low[0], high = in->high[0];
    for (int i = 1; i < IR_BOXES; i++) {
        low = sdf_min(low, in->low[i]);
        high = sdf_max(high, in->high[i]);
    }
    return (value_range){(double)low, (double)high};
}

static double size_of_range(value_range r) { return fmax(-r.low, r.high); }

/* Bounds on the absolute value of both the node and its ideal. */
static double max_size(const slope_search *s, ir_value v) {
    return size_of_range(range_of(s, v)) + s->slopes[v].error;
}

static double min_size(const slope_search *s, ir_value v) {
    value_range r = range_of(s, v);
    return fmax(fmax(r.low, -r.high) - s->slopes[v].error, 0);
}

static bool is_number(const slope_search *s, ir_value v) { return !s->bounder->varies[v]; }

/* The algebra of slopes. An infinity or a NaN in an operand leaves one in the result. */

static ir_slope affine(const double gradient[IR_AXES], double error) {
    double x = gradient[0], y = gradient[1], z = gradient[2];
    return (ir_slope){sqrt(x * x + y * y + z * z), error, IR_AFFINE, {x, y, z}};
}

static ir_slope scaled(ir_slope a, double factor) {
    a.max *= fabs(factor);
    a.error *= fabs(factor);
    for (int axis = 0; axis < IR_AXES; axis++) a.direction[axis] *= factor;
    return a;
}

/* After a function of one operand whose derivative is from -1 to 1. */
static ir_slope bent(ir_slope a) {
    if (a.kind == IR_AFFINE) a.kind = IR_ONE_DIRECTION;
    return a;
}

static ir_slope in_any_direction(double max, double error) {
    return (ir_slope){.max = max, .error = error, .kind = IR_ANY_DIRECTION};
}

/* One term of the chain rule: what an operand adds, if the derivative in it is at most that. */
static ir_slope term(const slope_search *s, ir_value operand, double derivative) {
    return in_any_direction(s->slopes[operand].max * derivative,
                            s->slopes[operand].error * derivative);
}

/* Affine terms may cancel, but their errors never do. */
static ir_slope added(ir_slope a, ir_slope b) {
    double error = a.error + b.error;
    if (a.kind == IR_AFFINE && b.kind == IR_AFFINE) {
        for (int axis = 0; axis < IR_AXES; axis++) a.direction[axis] += b.direction[axis];
        return affine(a.direction, error);
    }
    if (a.max != 0 && b.max != 0) return in_any_direction(a.max + b.max, error);
    ir_slope sloping = a.max == 0 ? b : a;
    sloping.error = error;
    return sloping;
}

/* Of a min or a max. Against a constant, it keeps its direction. */
static ir_slope either(ir_slope a, ir_slope b) {
    double error = fmax(a.error, b.error);
    if (a.max != 0 && b.max != 0) return in_any_direction(fmax(a.max, b.max), error);
    ir_slope sloping = bent(a.max == 0 ? b : a);
    sloping.error = error;
    return sloping;
}

static ir_slope of_product(const slope_search *s, ir_value a, ir_value b) {
    if (is_number(s, b)) return scaled(s->slopes[a], range_of(s, b).low);
    return added(term(s, a, max_size(s, b)), term(s, b, max_size(s, a)));
}

static ir_slope of_quotient(const slope_search *s, ir_value a, ir_value b) {
    if (is_number(s, b)) return scaled(s->slopes[a], 1 / range_of(s, b).low);
    double inverse = 1 / min_size(s, b);
    return added(term(s, a, inverse), term(s, b, max_size(s, a) * inverse * inverse));
}

/* Besides its sum, it rounds 1 - t and two products. */
static ir_slope of_mix(const slope_search *s, ir_value a, ir_value b, ir_value t) {
    double values = max_size(s, a) + max_size(s, b), weight = max_size(s, t);
    ir_slope mix = added(term(s, t, values), added(term(s, a, weight + 1), term(s, b, weight)));
    mix.error += 3 * ONE_ROUNDING * values * (weight + 1);
    return mix;
}

/* Lengths
 *
 * A length is no steeper than the map from the point to its components. That map's steepness is the
 * root of the greatest eigenvalue of its Gram matrix, which Gershgorin's circles bound by the
 * greatest absolute sum of a row. So a rotated length keeps a slope near 1. */

enum { MAX_COMPONENTS = 8 };

/* Squares that underflow are under 1.2e-38 each, and this is above the root of their sum. */
#define LENGTH_UNDERFLOW 1e-18

typedef struct components {
    double gram[IR_AXES][IR_AXES]; /* the sum of the outer products of their directions */
    double squared_slopes;         /* of those that have no direction */
    double squared_errors;
    int additions;
} components;

static void add_component(components *c, ir_slope component) {
    c->squared_errors += component.error * component.error;
    if (component.kind == IR_ANY_DIRECTION) {
        c->squared_slopes += component.max * component.max;
        return;
    }
    for (int row = 0; row < IR_AXES; row++)
        for (int column = 0; column < IR_AXES; column++)
            c->gram[row][column] += component.direction[row] * component.direction[column];
}

/* Returns whether v is a sum of squares. It reads the nodes and not their rules, which may take
 * t * t + (1 - t) * (1 - t) for a mix. */
static bool find_components(const slope_search *s, ir_value v, components *c) {
    const ir *p = s->bounder->program;
    ir_value a = ir_operand(p, v, 0), b = ir_operand(p, v, 1);
    if (is_number(s, v)) return sdf_bits_float(s->bounder->words[v]) >= 0;
    if (ir_op_of(p, v) == IR_ADD)
        return ++c->additions < MAX_COMPONENTS && find_components(s, a, c) &&
               find_components(s, b, c);
    if (ir_op_of(p, v) != IR_MUL || a != b) return false;
    add_component(c, s->slopes[a]);
    return true;
}

/* If `root` is a length: the slope of the vector that it measures, which bounds its own too. */
static bool measure_vector(const slope_search *s, ir_value root, ir_slope *slope) {
    ir_value sum = ir_under(s->bounder->program, IR_SQRT, root);
    components c = {0};
    if (!sum || !find_components(s, sum, &c)) return false;
    double eigenvalue = 0;
    for (int row = 0; row < IR_AXES; row++)
        eigenvalue =
            fmax(eigenvalue, fabs(c.gram[row][0]) + fabs(c.gram[row][1]) + fabs(c.gram[row][2]));
    double rounding = MAX_COMPONENTS * ONE_ROUNDING * range_of(s, root).high + LENGTH_UNDERFLOW;
    *slope =
        in_any_direction(sqrt(eigenvalue + c.squared_slopes), sqrt(c.squared_errors) + rounding);
    return true;
}

static ir_slope of_root(const slope_search *s, ir_value root, ir_value operand) {
    ir_slope length;
    if (measure_vector(s, root, &length)) return length;
    return term(s, operand, 0.5 / sqrt(min_size(s, operand)));
}

/* Hints
 *
 * sdf_known's `reach` is k * length(q), and says that the value has a slope of at most k in q. What
 * counts is how fast q moves, and not how fast its length does: on a circle that is not at all. So
 * the hint is taken apart, and one of any other form gives no slope. */

/* What a noise's own arithmetic may add to its error: some roundings at the size of 1, and, where
 * it skews q, some at the size of q. */
#define NOISE_ERROR 1e-5
#define NOISE_COORDINATE_ERROR (16 * ONE_ROUNDING)

/* If v is that operation on something and a number, steps to the something. Returns the number's
 * node, or 0. */
static ir_value peel_number(const slope_search *s, ir_op op, ir_value *v) {
    const ir *p = s->bounder->program;
    for (int i = 0; i < 2 && ir_op_of(p, *v) == op; i++) {
        ir_value number = ir_operand(p, *v, i);
        if (!is_number(s, number)) continue;
        *v = ir_operand(p, *v, 1 - i);
        return number;
    }
    return 0;
}

/* A noise adds 0 * seed to its reach, which is a number unless the seed varies. */
static ir_slope of_hint(const slope_search *s, ir_value reach) {
    if (is_number(s, reach)) return NO_SLOPE;
    ir_value length = reach;
    peel_number(s, IR_ADD, &length);
    double k = 1;
    for (ir_value factor; (factor = peel_number(s, IR_MUL, &length));)
        k *= size_of_range(range_of(s, factor));
    ir_slope q;
    if (!measure_vector(s, length, &q)) return NO_SLOPE;
    q.error += NOISE_COORDINATE_ERROR * max_size(s, length);
    return in_any_direction(k * q.max, k * q.error + NOISE_ERROR);
}

/* Nodes */

static ir_slope of_input(uint32_t axis) {
    double gradient[IR_AXES] = {0};
    gradient[axis] = 1;
    return affine(gradient, 0);
}

static ir_slope of_wave(const slope_search *s, ir_value angle) {
    if (!(max_size(s, angle) < (double)IR_ACCURATE_ANGLE)) return NO_SLOPE;
    ir_slope wave = bent(s->slopes[angle]);
    wave.error += (double)IR_WAVE_ERROR;
    return wave;
}

/* One that goes both ways may jump. */
static ir_slope of_select(const slope_search *s, const ir_value in[IR_MAX_OPERANDS]) {
    value_range condition = range_of(s, in[0]);
    if (condition.low > 0) return s->slopes[in[1]];
    return condition.high == 0 ? s->slopes[in[2]] : NO_SLOPE;
}

/* Without the node's own rounding. */
static ir_slope slope_by(const slope_search *s, const ir_rule *rule) {
    const double steepest_ease = 1.5; /* 6 t (1 - t), at a half */
    const ir_value *in = rule->in;
    ir_slope a = s->slopes[in[0]], b = s->slopes[in[1]];
    switch (rule->kind) {
    case RULE_NUMBER: return (ir_slope){.kind = IR_AFFINE};
    case RULE_INPUT: return of_input(ir_at(s->bounder->program, rule->node)->extra);
    case RULE_ADD: return added(a, b);
    case RULE_SUB: return added(a, scaled(b, -1));
    case RULE_NEG: return scaled(a, -1);
    case RULE_ABS: return bent(a);
    case RULE_MUL: return of_product(s, in[0], in[1]);
    case RULE_SQUARE: return of_product(s, in[0], in[0]);
    case RULE_DIV: return of_quotient(s, in[0], in[1]);
    case RULE_SQRT: return of_root(s, rule->node, in[0]);
    case RULE_EASE: return bent(scaled(a, steepest_ease));
    case RULE_MIX: return of_mix(s, in[0], in[1], in[2]);
    case RULE_MIN:
    case RULE_MAX:
    case RULE_LESSER:
    case RULE_GREATER: return either(a, b);
    case RULE_SIN:
    case RULE_COS: return of_wave(s, in[0]);
    case RULE_HINT: return of_hint(s, in[1]);
    case RULE_SELECT: return of_select(s, in);
    default: return NO_SLOPE;
    }
}

/* A node that may be infinite or a NaN has no slope. SDF_TINY covers a result that underflows. */
static ir_slope slope_of_node(const slope_search *s, const ir_rule *rule) {
    if (rule->kind == RULE_NONE) return NO_SLOPE;
    double size = size_of_range(range_of(s, rule->node));
    ir_slope slope = slope_by(s, rule);
    if (rule->kind != RULE_NUMBER) slope.error += OWN_ROUNDING * size + (double)SDF_TINY;
    return slope.max + slope.error + size < (double)FLT_MAX ? slope : NO_SLOPE;
}

ir_slope sdf__ir_bound_slope(const ir_bounder *b, const ir_rule *rules, ir_values nodes,
                             ir_value wanted, ir_slope *slopes) {
    SDF_ASSERT(ir_scope_of(b->program, wanted) == 0);
    const slope_search s = {b, slopes};
    slopes[0] = NO_SLOPE;
    for (int i = 0; i < nodes.count && nodes.at[i] <= wanted; i++)
        slopes[nodes.at[i]] = slope_of_node(&s, &rules[nodes.at[i]]);
    return slopes[wanted];
}
