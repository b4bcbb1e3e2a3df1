#include "exec/registers.h"

#include <limits.h>

#define NEVER INT_MAX

/* A value that is evicted costs a store and a load, and a word of the pool only a load. So the pool
 * counts as this many times further from its next use. */
enum { POOL_WEIGHT = 3 };

static int *next_use_of(const registers *r, tape_value v) {
    return &r->next_use[r->t->pool.count + v];
}

registers sdf__new_registers(const tape *t, const uint32_t usable[REGISTER_CLASSES],
                             sdf_arena *arena) {
    registers r = {.t = t, .arena = arena, .usable = {usable[VECTORS], usable[MASKS]}};
    r.following = sdf__arena_allocate(arena, (size_t)t->code.count, sizeof *r.following);
    r.next_use = SDF_NEW(arena, int, t->pool.count + t->values);
    r.made_at = SDF_NEW(arena, int, t->values);
    r.stored = SDF_NEW(arena, bool, t->values);
    for (int i = 0; i < t->pool.count + t->values; i++) r.next_use[i] = NEVER;
    for (int i = t->code.count - 1; i >= 0; i--) {
        const tape_instruction *in = &t->code.at[i];
        r.following[i][TAPE_OPERANDS] = *next_use_of(&r, in->to);
        r.made_at[in->to] = i;
        for (int k = 0; k < TAPE_OPERANDS; k++) r.following[i][k] = *next_use_of(&r, in->in[k]);
        for (int k = 0; k < TAPE_OPERANDS; k++) *next_use_of(&r, in->in[k]) = i;
    }
    return r;
}

/* What a skipped block made is garbage wherever it lies, so that may stay too. */
static void join(registers *r) {
    const register_file *before = &r->skips.at[--r->skips.count];
    int start = r->skip_starts.at[--r->skip_starts.count];
    for (int c = 0; c < REGISTER_CLASSES; c++) {
        for (int i = 0; i < MAX_REGISTERS; i++) {
            piece *held = &r->file.held[c][i];
            if (held->value != before->held[c][i].value &&
                (held->value < 0 || r->made_at[held->value] < start))
                held->value = 0;
        }
    }
}

void sdf__begin_instruction(registers *r, int index) {
    const tape_instruction *in = &r->t->code.at[index];
    if (index > 0 && in[-1].op == TAPE_SKIP) {
        SDF_PUSH(r->arena, r->skips, r->file);
        SDF_PUSH(r->arena, r->skip_starts, index);
    }
    if (in->op == TAPE_JOIN) join(r);
    if (index == 0 || in->op == TAPE_HEAD) r->file = (register_file){0};
    r->now = index;
    r->pinned[VECTORS] = r->pinned[MASKS] = 0;
    for (int k = 0; k < TAPE_OPERANDS; k++) *next_use_of(r, in->in[k]) = r->following[index][k];
    *next_use_of(r, in->to) = r->following[index][TAPE_OPERANDS];
}

bool sdf__is_last_use(const registers *r, tape_value v) {
    return v > 0 && *next_use_of(r, v) == NEVER;
}
int sdf__instructions_to_next_use(const registers *r, tape_value v) {
    return *next_use_of(r, v) - r->now;
}

void sdf__release_operands(registers *r) {
    for (int c = 0; c < REGISTER_CLASSES; c++) {
        for (uint32_t left = r->pinned[c]; left; left &= left - 1) {
            piece *held = &r->file.held[c][__builtin_ctz(left)];
            if (*next_use_of(r, held->value) == NEVER) held->value = 0;
        }
        r->pinned[c] = 0;
    }
}

int sdf__find_register(registers *r, piece p) {
    for (int i = 0; i < MAX_REGISTERS; i++) {
        if (r->file.held[p.class][i].value != p.value) continue;
        r->pinned[p.class] |= 1u << i;
        return i;
    }
    if (p.value > 0) r->stored[p.value] = true;
    return NO_REGISTER;
}

/* How little it hurts to lose the piece. */
static int64_t dispensability(const registers *r, piece held) {
    const tape_instruction *in = &r->t->code.at[r->now];
    if (!held.value) return INT64_MAX;
    for (int k = 0; k < TAPE_OPERANDS; k++)
        if (in->in[k] == held.value) return 0;
    return ((int64_t)*next_use_of(r, held.value) - r->now) * (held.value < 0 ? POOL_WEIGHT : 1);
}

int sdf__claim_register(registers *r, piece p) {
    int best = 0;
    int64_t max_ease = -1;
    for (uint32_t left = r->usable[p.class] & ~r->pinned[p.class]; left && max_ease != INT64_MAX;
         left &= left - 1) {
        int i = __builtin_ctz(left);
        int64_t ease = dispensability(r, r->file.held[p.class][i]);
        if (ease > max_ease) max_ease = ease, best = i;
    }
    sdf__assign_register(r, p, best);
    return best;
}

void sdf__assign_register(registers *r, piece p, int number) {
    r->file.held[p.class][number] = p;
    r->pinned[p.class] |= 1u << number;
}

void sdf__forget_value(registers *r, tape_value v) {
    for (int c = 0; c < REGISTER_CLASSES; c++)
        for (int i = 0; i < MAX_REGISTERS; i++)
            if (r->file.held[c][i].value == v) r->file.held[c][i].value = 0;
}
