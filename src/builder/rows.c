/* One loop body that serves every row.
 *
 * The rows' expressions are laid over one another. A slot is a place in that overlay, such as "the
 * point of the shape that is joined", and has one arm for each form that any row has there. So the
 * code grows with the sum of the kinds of join, shape and transform, not with their product. A row
 * holds its choices of arm, and the numbers that differ within each. */
#include "builder/composer.h"

enum { MAX_ARMS = 256, MAX_SLOTS = 4096, MAX_PLACES = 32 };

typedef struct arm {
    const char *text;
    int first, count; /* the numbers of its first use */
    int *columns;     /* of each: -1 while it is the same in every row */
} arm;

typedef struct slot {
    const type *type;
    const char *name;
    SDF_LIST(struct slot *) operands; /* by type, and then in order */
    SDF_LIST(arm) arms;
    int column; /* of the choice */
    uint32_t read,
        written; /* of a root: places on the stack, from the row's own and from the bottom */
} slot;

typedef struct visit {
    slot *to;
    int row, arm, first; /* and where its numbers start */
} visit;

typedef struct overlay {
    composer *c;
    int rows, row, slots, stride;
    slot top; /* its operands are the roots: one for each type of row */
    SDF_LIST(visit) visits;
} overlay;

_Noreturn static void refuse(const overlay *o, int limit, const char *what) {
    sdf__give_up(o->c->arena, SDF_INVALID,
                 "sdf_build: the shapes of one tree need more than the limit of %d %s", limit,
                 what);
}

static int rank_of(const type *t) {
    return (t->size * 8 + (int)t->kind) * 8 + (t->kind == NUMERIC ? (int)t->scalar : 0);
}

/* The operand of that type, after `skipped` others of it. */
static slot *operand_of(overlay *o, slot *s, const type *t, int skipped) {
    int at = 0;
    for (; at < s->operands.count && rank_of(s->operands.at[at]->type) <= rank_of(t); at++)
        if (s->operands.at[at]->type == t && !skipped--) return s->operands.at[at];
    if (++o->slots > MAX_SLOTS) refuse(o, MAX_SLOTS, "different places for a node");
    slot *made = SDF_NEW(o->c->arena, slot, 1);
    *made = (slot){.type = t, .name = sdf__format(o->c->arena, "s%d", o->slots)};
    SDF_PUSH(o->c->arena, s->operands, made);
    memmove(s->operands.at + at + 1, s->operands.at + at,
            (size_t)(s->operands.count - 1 - at) * sizeof made);
    return s->operands.at[at] = made;
}

/* The scratch holds this row's text for the slot, whose numbers start at `first`. */
static void choose_arm(overlay *o, slot *s, int first) {
    composer *c = o->c;
    int at = 0, count = c->numbers.count - first;
    while (at < s->arms.count && strcmp(s->arms.at[at].text, c->scratch.at) != 0) at++;
    if (at == MAX_ARMS) refuse(o, MAX_ARMS, "kinds of node in one place");
    if (at == s->arms.count)
        SDF_PUSH(c->arena, s->arms,
                 (arm){SDF_COPY(c->arena, c->scratch.at, c->scratch.count + 1), first, count,
                       memset(SDF_NEW(c->arena, int, count), -1, (size_t)count * sizeof(int))});
    const arm *a = &s->arms.at[at];
    for (int i = 0; i < count; i++) {
        number n = c->numbers.at[first + i], usual = c->numbers.at[a->first + i];
        if (n.parameter != usual.parameter ||
            sdf_float_bits(n.value) != sdf_float_bits(usual.value))
            a->columns[i] = 0;
    }
    SDF_PUSH(c->arena, o->visits, (visit){s, o->row, at, first});
}

static void choose_name(overlay *o, slot *s, const char *called) {
    clear_scratch(o->c);
    sdf__append(&o->c->scratch, called, strlen(called));
    choose_arm(o, s, o->c->numbers.count);
}

static bool is_worked_out(const overlay *o, int v) {
    return needs_variable(o->c, v) && !o->c->standings[v].stacked_at &&
           !sdf__stays_outside(o->c, v, o->rows);
}

/* Operands go in the order in which they will be written, so that a node that the row needs twice
 * is read from an earlier slot. */
static void lay_over(overlay *o, slot *s, int v) {
    composer *c = o->c;
    int count = count_arguments(c, v);
    const char *names[SDF_MAX_ARGUMENTS] = {0};
    slot *operands[SDF_MAX_ARGUMENTS] = {0};
    for (int i = 0; i < count; i++) {
        int a = argument_of(c, v, i), earlier = 0, place = c->standings[a].stacked_at - 1;
        const type *t = c->g->nodes.at[a].type;
        for (int k = 0; k < i; k++) earlier += operands[k] && operands[k]->type == t;
        if (is_worked_out(o, a)) names[i] = (operands[i] = operand_of(o, s, t, earlier))->name;
        if (place < 0) continue;
        slot *root = operand_of(o, &o->top, t, 0);
        root->read |= 1u << place;
        names[i] = sdf__format(c->arena, "%s_read%d", root->name, place);
    }
    for (int at = 0; at < s->operands.count; at++) {
        for (int i = 0; i < count; i++) {
            if (!operands[i] || operands[i] != s->operands.at[at]) continue;
            standing *a = &c->standings[argument_of(c, v, i)];
            if (a->seen_in == o->row)
                choose_name(o, operands[i], a->slot_name);
            else
                lay_over(o, operands[i], argument_of(c, v, i));
        }
    }
    int first = c->numbers.count;
    clear_scratch(c);
    sdf__write_form(c, &c->scratch, v, names);
    choose_arm(o, s, first);
    c->standings[v].seen_in = o->row;
    c->standings[v].slot_name = s->name;
}

/* A row that reads nothing from the stack is a shape, and goes where other rows have theirs. */
static void lay_row(overlay *o, row r) {
    const type *t = o->c->g->nodes.at[r.node].type;
    slot *root = operand_of(o, &o->top, t, 0);
    if (r.place >= MAX_PLACES) refuse(o, MAX_PLACES, "results at once");
    root->written |= 1u << r.place;
    bool is_shape = o->c->standings[r.node].rows == 1;
    lay_over(o, is_shape ? operand_of(o, root, t, 0) : root, r.node);
    if (is_shape) choose_name(o, root, operand_of(o, root, t, 0)->name);
}

/* Also gives out the columns. A slot's arms share theirs, and a parameter's stay together. */
static void write_slot(overlay *o, sdf_text *out, slot *s) {
    composer *c = o->c;
    for (int i = 0; i < s->operands.count; i++) write_slot(o, out, s->operands.at[i]);
    s->column = s->arms.count > 1 ? o->stride++ : -1;
    sdf__write(out, "%s %s;\n", sdf__type_name(c->arena, s->type, GLSL), s->name);
    for (int k = 0, start = o->stride; k < s->arms.count; k++) {
        const arm *a = &s->arms.at[k];
        int column = start;
        for (int i = 0; i < a->count; i++)
            if (!a->columns[i]) a->columns[i] = column++;
        o->stride = max_int(o->stride, column);
        if (k + 1 < s->arms.count) sdf__write(out, "if (T(row+%d) == %d.) ", s->column, k);
        sdf__write(out, "%s = ", s->name);
        sdf__fill_in(c, out, a->text, a->first, a->columns);
        sdf__write(out, k + 1 < s->arms.count ? "; else " : ";\n");
    }
}

#define EACH_PLACE(place, places)                                                                  \
    for (int place = 0; place < MAX_PLACES; place++)                                               \
        if ((places) >> place & 1)

static bool is_chain(const overlay *o) {
    return o->top.operands.count == 1 && o->top.operands.at[0]->written == 1;
}

/* Except in a chain, a row starts with its place, and then with what it writes. */
static void write_body(overlay *o, sdf_text *out) {
    for (slot **root = o->top.operands.at; root < o->top.operands.at + o->top.operands.count;
         root++) {
        const char *called = (*root)->name;
        int lowest = __builtin_ctz((*root)->written);
        EACH_PLACE(above, (*root)->read) {
            sdf__write(out, "%s %s_read%d = %s_at%d;\n",
                       sdf__type_name(o->c->arena, (*root)->type, GLSL), called, above, called,
                       lowest);
            EACH_PLACE(place, (*root)->written >> lowest >> 1 << 1 << lowest)
            sdf__write(out, "if (T(row) == %d.) %s_read%d = %s_at%d;\n", place - above, called,
                       above, called, place);
        }
    }
    for (int i = 0; i < o->top.operands.count; i++) write_slot(o, out, o->top.operands.at[i]);
    for (int i = 0; i < o->top.operands.count; i++) {
        const slot *root = o->top.operands.at[i];
        EACH_PLACE(place, root->written) {
            if (!is_chain(o)) sdf__write(out, "if (T(row+1) == %d.) ", i * MAX_PLACES + place);
            sdf__write(out, "%s_at%d = %s;\n", root->name, place, root->name);
        }
    }
}

static void write_table(overlay *o, const row *rows, int start) {
    composer *c = o->c;
    sdf__place_number(c, (number){0}, start + o->rows * o->stride);
    for (int i = 0; i < o->rows && !is_chain(o); i++) {
        int root = 0, at = start + i * o->stride;
        while (o->top.operands.at[root]->type != c->g->nodes.at[rows[i].node].type) root++;
        c->out.table.at[at] = (float)rows[i].place;
        c->out.table.at[at + 1] = (float)(root * MAX_PLACES + rows[i].place);
    }
    for (const visit *v = o->visits.at; v < o->visits.at + o->visits.count; v++) {
        const arm *a = &v->to->arms.at[v->arm];
        int at = start + (v->row - (c->rows_laid - o->rows) - 1) * o->stride;
        if (v->to->column >= 0) c->out.table.at[at + v->to->column] = (float)v->arm;
        for (int i = 0; i < a->count; i++)
            if (a->columns[i] >= 0)
                sdf__place_number(c, c->numbers.at[v->first + i], at + a->columns[i]);
    }
}

/* The first row reads nothing, so it comes before the loop. */
void sdf__write_loop(composer *c, sdf_text *out, const row *rows, int count) {
    overlay o = {c, .rows = count - 1};
    slot *first = operand_of(&o, &o.top, c->g->nodes.at[rows->node].type, 0);
    first->written = 1;
    for (int i = 1; i < count; i++) {
        o.row = ++c->rows_laid;
        lay_row(&o, rows[i]);
    }
    sdf_text body = {.arena = c->arena};
    o.stride = is_chain(&o) ? 0 : 2;
    write_body(&o, &body);
    int start = c->out.table.count;
    write_table(&o, rows + 1, start);

    sdf__write(out, "{\n");
    for (int i = 0; i < o.top.operands.count; i++) {
        const slot *root = o.top.operands.at[i];
        EACH_PLACE(place, root->written)
        sdf__write(out, "%s %s_at%d;\n", sdf__type_name(c->arena, root->type, GLSL), root->name,
                   place);
    }
    sdf__write(out, "%s_at0 = ", first->name);
    sdf__write_value(c, out, rows->node, false);
    sdf__write(out, ";\nfor (int i = 0; i < %d; i++) { int row = %d + i * %d;\n%s}\n", o.rows,
               start, o.stride, body.at);
    int last = rows[count - 1].node;
    sdf__write(out, "n%d = %s_at0; }", last,
               operand_of(&o, &o.top, c->g->nodes.at[last].type, 0)->name);
}
