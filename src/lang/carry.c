/* The variables that a loop carries from one iteration to the next.
 *
 * A PHI must be made before the loop's body is lowered, so this looks ahead for what the body may
 * assign to. A region lists those scalars, and holds each one's PHI as the value set aside. */
#include "ir/arrays.h"
#include "lang/storage.h"

/* Listing this many scalars costs about as much as lowering an expression. */
enum { SCALARS_PER_EXPRESSION = 32 };

/* Has the open regions list the scalars, though they keep their values. */
static void expect_change(lowerer *l, ir_value *first, int count) {
    l->u->work += count / SCALARS_PER_EXPRESSION;
    for (int i = 0; i < count; i++) sdf__assign(l, &first[i], first[i]);
}

/* Narrows a variable to the part that is named, as far as members and literal indices go. Returns
 * whether that is all the way. */
static bool narrow_to(lowerer *l, const node *part, value *v) {
    sdf__check_stack(l->s->arena);
    if (part->kind == N_NAME) return true;
    if (!narrow_to(l, part->a, v)) return false;
    if (part->kind == N_MEMBER) {
        const member *m =
            v->type->kind == STRUCT ? sdf__find_member(v->type, part->at->name) : NULL;
        if (m) *v = (value){m->type, v->at + m->offset};
        return m != NULL;
    }
    if (v->type->kind != ARRAY || part->b->kind != N_NUMBER) return false;
    ir_value literal = sdf__evaluate_node(l, part->b).at[0];
    uint32_t index = ir_constant_bits(l->p, literal);
    if (ir_type_of(l->p, literal) != IR_I32 || index >= (uint32_t)v->type->count) return false;
    *v = (value){v->type->element, v->at + (size_t)index * (size_t)v->type->element->size};
    return true;
}

static void expect_write(lowerer *l, const symbol *variable, const node *part) {
    const place *large = variable->large;
    if (large && is_in_memory(large)) {
        expect_change(l, large->storage->version, 1);
    } else if (large && large->index_count) { /* a parameter that refers to some element */
        expect_change(l, large->whole, large->storage->type->size);
    } else {
        value written = {variable->type, large ? large->whole + large->offset : variable->at};
        narrow_to(l, part, &written);
        expect_change(l, written.at, written.type->size);
    }
}

static void expect_effect(lowerer *l, mention m, void *unused) {
    (void)unused;
    const symbol *variable = m.access != READ ? sdf__mentioned_symbol(l, m) : NULL;
    if (variable && variable->writable) expect_write(l, variable, m.part);
    if (m.n->kind == N_CALL) {
        expect_change(l, l->discarded, 1);
        expect_change(l, sdf__name_of(l->s, "sdf_failed_asserts")->global[OURS]->at, 1);
    }
    if (m.n->kind != N_JUMP) return;
    bool discards = is(m.n->at, "discard");
    if (discards) expect_change(l, l->discarded, 1);
    if (m.in_callee || !(discards || is(m.n->at, "return"))) return;
    expect_change(l, l->frame->result, l->frame->function->result->size);
    expect_change(l, l->frame->returning, 1);
}

region *sdf__carry_variables(lowerer *l, const node *loop) {
    region *carried = sdf__open_region(l);
    sdf__find_mentions(l, loop, is_reachable(l), expect_effect, NULL);
    changes all = sdf__changes_in(l, carried);
    for (int i = 0; i < all.count; i++) {
        all.at[i].aside = sdf__ir_phi(l->p, all.at[i].before);
        sdf__assign(l, all.at[i].at, all.at[i].aside);
    }
    return carried;
}

/* Only an array's size can assign unforeseen, since sdf__find_mentions does not look into types. */
void sdf__close_phis(lowerer *l, const token *at, region *carried) {
    changes all = sdf__changes_in(l, carried);
    for (const change *c = all.at; c < all.at + all.count; c++) {
        if (c->aside != c->before)
            ir_set_next(l->p, c->aside, *c->at);
        else if (*c->at != c->before)
            REJECT(l, at, "an array's size in this loop assigns to a variable; make it a constant");
    }
}

static ir_value value_after(ir *p, const change *c, ir_value end, ir_value enters) {
    ir_value phi = c->aside, last = *c->at;
    if (last == phi && (phi == c->before || ir_phi_next(p, phi) == phi)) return c->before;
    ir_value result = sdf__ir_result(p, end, last);
    return ir_is_version(p, result) ? result : ir_select(p, enters, result, c->before);
}

void sdf__take_results(lowerer *l, region *carried, ir_value end, ir_value enters) {
    changes all = sdf__changes_in(l, carried);
    for (const change *c = all.at; c < all.at + all.count; c++)
        sdf__assign(l, c->at, value_after(l->p, c, end, enters));
    sdf__close_region(l, carried);
}
