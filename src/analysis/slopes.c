#include "analysis/slopes.h"

#define ROUNDING 0x1p-24f

typedef struct analysis {
    const ir_pruner *p;
    const ir_slope *slopes;
} analysis;

static const ir_slope UNKNOWN = {.most = __builtin_inff(), .error = __builtin_inff()};

static sdf_vec2 range_of(const analysis *a, ir_value v) {
    const ir_intervals *in = &a->p->intervals[v];
    sdf_vec2 range = sdf_v2(in->low[0], in->high[0]);
    for (int i = 1; i < IR_BOXES; i++)
        range = sdf_v2(sdf_min(range.x, in->low[i]), sdf_max(range.y, in->high[i]));
    return range;
}

/* What the size of the real value cannot pass, and what it cannot fall below. */
static float largest_size(const analysis *a, ir_value v) {
    sdf_vec2 range = range_of(a, v);
    return sdf_max(-range.x, range.y) + a->slopes[v].error;
}

static float least_size(const analysis *a, ir_value v) {
    sdf_vec2 range = range_of(a, v);
    return sdf_max(sdf_max(range.x, -range.y) - a->slopes[v].error, 0);
}

static ir_slope affine(sdf_vec3 gradient, float error) {
    return (ir_slope){sdf_length3(gradient), error, true, true, gradient};
}

static ir_slope scaled(ir_slope s, float factor) {
    return (ir_slope){s.most * sdf_abs(factor), s.error * sdf_abs(factor), s.is_affine,
                      s.is_directed, sdf_scale3(s.along, factor)};
}

static ir_slope bent(ir_slope s) {
    s.is_affine = false;
    return s;
}

static ir_slope loose(ir_slope s) { return (ir_slope){.most = s.most, .error = s.error}; }

static ir_slope added(ir_slope a, ir_slope b) {
    float error = a.error + b.error;
    if (a.is_affine && b.is_affine) return affine(sdf_add3(a.along, b.along), error);
    if (a.most != 0 && b.most != 0) return (ir_slope){.most = a.most + b.most, .error = error};
    ir_slope varying = a.most == 0 ? b : a;
    varying.error = error;
    return varying;
}

/* Of a minimum or a maximum. */
static ir_slope either_of(ir_slope a, ir_slope b) {
    if (!(a.most + b.most + a.error + b.error < SDF_INFINITY)) return UNKNOWN;
    ir_slope steeper = bent(a.most > b.most ? a : b);
    steeper.error = sdf_max(a.error, b.error);
    return a.most == 0 || b.most == 0 ? steeper : loose(steeper);
}

static ir_slope multiplied(const analysis *a, ir_value x, ir_value y) {
    if (!a->p->folds->varies[y]) return scaled(a->slopes[x], range_of(a, y).x);
    return added(loose(scaled(a->slopes[x], largest_size(a, y))),
                 loose(scaled(a->slopes[y], largest_size(a, x))));
}

static ir_slope divided(const analysis *a, ir_value x, ir_value y) {
    if (!a->p->folds->varies[y]) return scaled(a->slopes[x], 1 / range_of(a, y).x);
    float inverse = 1 / least_size(a, y);
    return added(loose(scaled(a->slopes[x], inverse)),
                 loose(scaled(a->slopes[y], largest_size(a, x) * inverse * inverse)));
}

/* The components of a length. */
typedef struct norm {
    sdf_vec3 gram[3]; /* the sum of the outer products of their directions */
    float squares, errors;
    int terms;
} norm;

static bool add_squares(const analysis *a, ir_value v, norm *n) {
    enum { MAX_TERMS = 16 };
    const ir_rule *r = &a->p->rules[v];
    if (++n->terms > MAX_TERMS) return false;
    if (r->kind == IR_ADD) return add_squares(a, r->in[0], n) && add_squares(a, r->in[1], n);
    if (r->kind != RULE_SQUARE) return r->kind == RULE_NUMBER && range_of(a, v).x >= 0;
    ir_slope s = a->slopes[r->in[0]];
    const float along[] = {s.along.x, s.along.y, s.along.z};
    for (int i = 0; i < 3 && s.is_directed; i++)
        n->gram[i] = sdf_along(n->gram[i], s.along, along[i]);
    if (!s.is_directed) n->squares += s.most * s.most;
    n->errors += s.error * s.error;
    return true;
}

/* A length is no steeper than the map to its components, whose steepness Gershgorin's circles
 * bound. Squares that underflow cost it up to 1e-18. */
static ir_slope rooted(const analysis *a, ir_value v, ir_value root) {
    norm n = {0};
    if (!add_squares(a, v, &n))
        return loose(scaled(a->slopes[v], 0.5f / sdf_sqrt(least_size(a, v))));
    float widest = 0;
    for (int i = 0; i < 3; i++)
        widest = sdf_max(widest, sdf_dot3(sdf_abs3(n.gram[i]), sdf_splat3(1)));
    return (ir_slope){.most = sdf_sqrt(widest + n.squares),
                      .error = sdf_sqrt(n.errors) + 8 * ROUNDING * range_of(a, root).y + 1e-18f};
}

static ir_slope mixed(const analysis *a, const ir_rule *r) {
    float x = largest_size(a, r->in[0]), y = largest_size(a, r->in[1]),
          t = largest_size(a, r->in[2]);
    ir_slope s = loose(scaled(a->slopes[r->in[2]], x + y));
    s = added(s, loose(scaled(a->slopes[r->in[0]], t + 1)));
    s = added(s, loose(scaled(a->slopes[r->in[1]], t)));
    s.error += 3 * ROUNDING * (x + y) * (t + 1);
    return s;
}

/* Without the node's own rounding. */
static ir_slope slope_by(const analysis *a, const ir_rule *r) {
    ir_slope x = a->slopes[r->in[0]], y = a->slopes[r->in[1]];
    uint32_t axis = ir_at(a->p->folds->program, r->to)->extra;
    switch (r->kind) {
    case IR_INPUT: return affine(sdf_v3(axis == 0, axis == 1, axis == 2), 0);
    case IR_ADD: return added(x, y);
    case IR_SUB: return added(x, scaled(y, -1));
    case IR_NEG: return scaled(x, -1);
    case IR_ABS: return bent(x);
    case IR_MUL: return multiplied(a, r->in[0], r->in[1]);
    case RULE_SQUARE: return multiplied(a, r->in[0], r->in[0]);
    case IR_DIV: return divided(a, r->in[0], r->in[1]);
    case IR_SQRT: return rooted(a, r->in[0], r->to);
    case RULE_EASE: x.error += ROUNDING; return bent(scaled(x, 1.51f));
    case RULE_MIX: return mixed(a, r);
    case IR_MIN:
    case IR_MAX:
    case IR_LESSER:
    case IR_GREATER: return either_of(x, y);
    case IR_SIN:
    case IR_COS: x.error += 1e-6f; return largest_size(a, r->in[0]) < 1e5f ? bent(x) : UNKNOWN;
    case IR_KNOWN: y.error += 1e-5f + 16 * ROUNDING * largest_size(a, r->in[1]); return loose(y);
    case IR_SELECT: {
        sdf_vec2 truth = range_of(a, r->in[0]);
        return truth.x > 0 ? y : truth.y == 0 ? a->slopes[r->in[2]] : UNKNOWN;
    }
    default: return UNKNOWN;
    }
}

/* Each step also leaves room for the rounding of this analysis. */
ir_slope sdf__bound_slope(const ir_pruner *p, ir_slope *slopes) {
    const analysis a = {p, slopes};
    ir_value output = p->folds->program->outputs.at[0];
    ir_values outermost = p->folds->outline.scopes[0];
    slopes[0] = UNKNOWN;
    for (int i = 0; i < outermost.count && outermost.at[i] <= output; i++) {
        const ir_rule *r = &p->rules[outermost.at[i]];
        if (r->kind == RULE_NONE) continue;
        sdf_vec2 range = range_of(&a, r->to);
        ir_slope s = r->kind == RULE_NUMBER ? affine(sdf_splat3(0), 0) : slope_by(&a, r);
        if (r->kind != RULE_NUMBER) s.error += 4 * ROUNDING * sdf_max(-range.x, range.y) + SDF_TINY;
        s.most *= 1 + 8 * ROUNDING;
        slopes[r->to] = s.most + s.error + (range.y - range.x) < SDF_INFINITY ? s : UNKNOWN;
    }
    return slopes[output];
}
