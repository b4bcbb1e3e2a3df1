/* A law is proven in two steps. The roles of the row's nodes show that moving a and b together
 * moves the result with them. So the row is bounded with b at 0, and a running over all gaps. */
#include "prune/blend_bounds.h"

#include <stdlib.h>

/* A level moves with a and b, or against them if its role is negated. */
enum role {
    UNFIT,
    PURE,     /* a or b itself */
    JOINED,   /* a level that lies between them */
    OFFSET,   /* a level with something added, which rounds */
    GAP,      /* it stays as it is when they move */
    PASSENGER /* a material, or whatever else the gap only picks or mixes */
};

enum { MAX_WRITTEN = 30, HALF = IR_BOXES / 2 };

typedef struct inquiry {
    ir_plan *plan;
    ir_bounding model;
    sdf_isa isa;
    int32_t *roles;
    const ir_rule *first, *end;      /* of the rules that depend on the accumulators */
    int written[MAX_WRITTEN], count; /* which accumulators the row writes */
    ir_value result;                 /* its next distance */
} inquiry;

static bool is_level(int role) { return role && role >= -OFFSET && role <= OFFSET; }
static int times(int sign, int role) { return is_level(role) ? sign * role : role; }

/* Steps under a negation, and returns the sign that it stands for. */
static int unnegate(const inquiry *q, ir_value *v) {
    for (const ir_rule *r = q->plan->rules; r < q->end; r++)
        if (r->to == *v && r->kind == IR_NEG) return *v = r->in[0], -1;
    return 1;
}

static bool find_shape(inquiry *q) {
    const ir_folds *f = q->model.folds;
    ir_law *law = &q->plan->law;
    for (const ir_rule *r = q->first; r < q->end; r++) {
        for (int side = 0;
             side < 2 && (r->kind <= IR_SUB || (r->kind >= IR_MIN && r->kind <= IR_LE)); side++) {
            ir_value a = r->in[side], b = r->in[!side];
            int sign = unnegate(q, &a) * unnegate(q, &b) * (r->kind == IR_ADD ? -1 : 1);
            int k = ir_accumulator_number(q->plan->fold, a),
                other = ir_accumulator_number(q->plan->fold, b);
            if (k < 0 || !(q->plan->uses[k] & IS_WRITTEN) || !f->varies[b] ||
                (other < 0 ? f->accumulated[b] : q->plan->uses[other] & IS_WRITTEN))
                continue;
            law->distance = a;
            law->shape = b;
            law->shape_sign = (float)sign;
            q->result = q->plan->next[k];
            q->plan->uses[k] |= IS_DISTANCE;
            if (other >= 0) q->plan->uses[other] |= IS_SHAPE;
            return true;
        }
    }
    return false;
}

static int role_of(const inquiry *q, ir_value v) {
    const ir_folds *f = q->model.folds;
    if (f->accumulated[v]) return q->roles[v];
    if (!f->varies[v]) return GAP;
    int sign = unnegate(q, &v);
    return v == q->plan->law.shape ? sign * (int)q->plan->law.shape_sign * PURE : PASSENGER;
}

static int role_of_sum(int a, int b, bool adds_number) {
    if (abs(a) == PURE && b == -a) return GAP;
    if (is_level(a) && abs(a) < OFFSET && b == GAP) return a < 0 ? -OFFSET : OFFSET;
    if (is_level(b) && a == GAP) return role_of_sum(b, a, false);
    return a == PASSENGER && adds_number ? PASSENGER : UNFIT;
}

/* Of a select or a mix. */
static int role_of_choice(const inquiry *q, const ir_rule *r) {
    bool mixes = r->kind == RULE_MIX;
    const ir_value *arms = r->in + !mixes;
    int a = role_of(q, arms[0]), b = role_of(q, arms[1]);
    if (role_of(q, r->in[mixes ? 2 : 0]) != GAP) return UNFIT;
    if (mixes) a = times(r->signs[0], a), b = times(r->signs[1], b);
    if (is_level(a) && is_level(b) && a * b > 0 && (!mixes || a * b == PURE))
        return (a < 0 ? -1 : 1) * max_int(JOINED, max_int(abs(a), abs(b)));
    return (a == PASSENGER || !q->model.folds->varies[arms[0]]) &&
                   (b == PASSENGER || !q->model.folds->varies[arms[1]])
               ? PASSENGER
               : UNFIT;
}

static int role_by(const inquiry *q, const ir_rule *r) {
    int a = role_of(q, r->in[0]), b = role_of(q, r->in[1]);
    bool are_pure = abs(a) == PURE && a == b;
    if (a == GAP && b == GAP && role_of(q, r->in[2]) == GAP) return GAP;
    switch (r->kind) {
    case IR_NEG: return is_level(a) ? -a : UNFIT;
    case IR_ADD:
    case IR_SUB:
        return role_of_sum(a, times(r->kind == IR_ADD ? 1 : -1, b),
                           !q->model.folds->varies[r->in[1]]);
    case IR_MIN:
    case IR_MAX:
    case IR_LESSER:
    case IR_GREATER: return are_pure ? a * JOINED : UNFIT;
    case IR_LT:
    case IR_LE: return are_pure ? GAP : UNFIT;
    case IR_SELECT:
    case RULE_MIX: return role_of_choice(q, r);
    default: return UNFIT;
    }
}

static bool assign_roles(inquiry *q) {
    const ir_plan *plan = q->plan;
    for (int k = 0; k < plan->fold->accumulators.count; k++) {
        q->roles[plan->fold->accumulators.at[k]] = plan->uses[k] & IS_DISTANCE ? PURE
                                                   : plan->uses[k] & IS_SHAPE
                                                       ? (int)plan->law.shape_sign * PURE
                                                       : PASSENGER;
        if (!(plan->uses[k] & IS_WRITTEN)) continue;
        if (q->count == MAX_WRITTEN) return false;
        q->written[q->count++] = k;
    }
    for (const ir_rule *r = q->first; r < q->end; r++)
        if (!(q->roles[r->to] = role_by(q, r))) return false;
    for (const int *k = q->written; k < q->written + q->count; k++) {
        int role = role_of(q, plan->next[*k]);
        if (plan->uses[*k] & IS_DISTANCE ? role < JOINED || role > OFFSET : role != PASSENGER)
            return false;
    }
    return true;
}

static void fill(ir_intervals *to, float size, int32_t tag) {
    for (int i = 0; i < IR_BOXES; i++) to->low[i] = -size, to->high[i] = size, to->tag[i] = tag;
}

/* The law is to hold for any passengers, so only the other numbers go into it. */
static bool set_up_model(const inquiry *q) {
    const ir_folds *f = q->model.folds;
    ir_law *law = &q->plan->law;
    for (int k = 0; k < q->plan->fold->accumulators.count; k++) {
        uint8_t use = q->plan->uses[k];
        if (use)
            fill(&q->model.intervals[q->plan->fold->accumulators.at[k]],
                 use & IS_SHAPE ? 0 : 4 * IR_LAW_VALUES,
                 use & IS_WRITTEN ? IS_ACCUMULATOR + k : IS_INDEPENDENT);
    }
    for (const ir_rule *r = q->first; r < q->end; r++) {
        for (int k = 0; k < 3; k++) {
            ir_value v = r->in[k];
            if (!v || f->accumulated[v]) continue;
            fill(&q->model.intervals[v], is_level(role_of(q, v)) ? 0 : IR_LAW_VALUES, 0);
            if (f->varies[v] || (q->roles[r->to] == PASSENGER && r->kind > IR_SUB &&
                                 k != 2 * (r->kind == RULE_MIX)))
                continue;
            if (law->count == IR_LAW_NUMBERS) return false;
            law->nodes[law->count] = v;
            law->words[law->count++] = q->model.words[v];
        }
    }
    for (int i = 0; i < law->count; i++)
        ir_follow(q->model, q->isa, &(ir_rule){.kind = RULE_NUMBER, .to = law->nodes[i]}, 1);
    return true;
}

/* Of the written accumulators, those that box i leaves as they are, and those that it makes
 * independent. */
typedef struct outcome {
    int32_t kept, forgotten;
} outcome;

static outcome outcome_in(const inquiry *q, int i) {
    const ir_intervals *distance = &q->model.intervals[q->result];
    outcome o = {0, 0};
    for (int bit = 0; bit < q->count; bit++) {
        int32_t k = q->written[bit], tag = ir_tags(&q->model, q->plan->next[k])[i];
        o.kept |= (tag == IS_ACCUMULATOR + k) << bit;
        o.forgotten |= (tag == IS_INDEPENDENT) << bit;
    }
    if (distance->low[i] != 0 || distance->high[i] != 0) o.forgotten = 0;
    return o;
}

/* Tries ever smaller reaches, on each side of 0, and keeps the last that holds. Returns the
 * accumulators that the row changes, or 0 if none holds. */
static int32_t narrow_reach(const inquiry *q, float ratio) {
    ir_law *law = &q->plan->law;
    ir_intervals *gaps = &q->model.intervals[law->distance];
    int32_t all = (1 << q->count) - 1;
    float reach = law->reach;
    for (int i = 0; i < HALF; i++, reach *= ratio) {
        gaps->low[i] = -(gaps->high[HALF + i] = 1.01f * IR_LAW_DISTANCES);
        gaps->high[i] = -(gaps->low[HALF + i] = reach);
    }
    ir_follow(q->model, q->isa, q->first, (int)(q->end - q->first));
    int near = outcome_in(q, 0).kept == all ? 0 : HALF, far = HALF - near;
    int32_t changed = outcome_in(q, far).forgotten;
    law->sense = near ? -1 : 1;
    int held = 0;
    for (; held < HALF && outcome_in(q, near + held).kept == all; held++) {
        outcome o = outcome_in(q, far + held);
        if (o.forgotten != changed || o.kept != all - changed) break;
        law->reach = gaps->low[HALF + held];
    }
    return held ? changed : 0;
}

/* Bounds the result within the reach, piece by piece. */
static bool measure_seam(const inquiry *q, int32_t changed) {
    ir_law *law = &q->plan->law;
    ir_intervals *gaps = &q->model.intervals[law->distance];
    const ir_intervals *result = &q->model.intervals[q->result];
    for (int i = 0; i < IR_BOXES; i++) {
        gaps->low[i] = law->reach * (float)(i - HALF) / HALF;
        gaps->high[i] = law->reach * (float)(i + 1 - HALF) / HALF;
    }
    ir_follow(q->model, q->isa, q->first, (int)(q->end - q->first));
    bool holds = true, flips = law->sense < 0;
    for (int i = 0; i < IR_BOXES; i++) {
        float low = flips ? -result->high[i] : result->low[i],
              high = flips ? -result->low[i] : result->high[i];
        float from = flips ? -gaps->high[i] : gaps->low[i],
              to = flips ? -gaps->low[i] : gaps->high[i];
        law->reach = sdf_max(law->reach, sdf_max(to, 0) - low);
        law->rise = sdf_max(law->rise, high - sdf_min(from, 0));
        holds &= (outcome_in(q, i).kept | changed) == (1 << q->count) - 1;
        for (const ir_rule *r = q->first; r < q->end; r++) {
            const ir_intervals *weight = &q->model.intervals[r->in[2]];
            holds &= r->kind != RULE_MIX || (weight->low[i] >= 0 && weight->high[i] <= 1);
        }
    }
    return holds && law->reach + law->rise < IR_LAW_VALUES;
}

void sdf__find_law(ir_plan *plan, ir_bounding model, sdf_isa isa, int32_t *roles) {
    ir_law *law = &plan->law;
    bool stands = law->is_sought;
    for (int i = 0; i < law->count; i++) stands &= model.words[law->nodes[i]] == law->words[i];
    if (stands) return;
    inquiry q = {
        plan, model, isa, roles, plan->rules + plan->shape_count, .end = plan->rules + plan->count};
    *law = (ir_law){.reach = 0x1p24f, .is_sought = true};
    for (int k = 0; k < plan->fold->accumulators.count; k++) plan->uses[k] &= IS_READ | IS_WRITTEN;
    bool is_fit =
        find_shape(&q) && assign_roles(&q) && set_up_model(&q) && narrow_reach(&q, 1.0f / 16);
    int32_t changed = is_fit ? narrow_reach(&q, 0.917f) : 0;
    if (!changed || !measure_seam(&q, changed)) law->sense = 0;
    for (int bit = 0; bit < q.count; bit++)
        if (changed >> bit & 1) plan->uses[q.written[bit]] |= IS_CHANGED;
}
