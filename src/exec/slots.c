/* Gives each value a place in memory, by a linear scan over their live ranges. */
#include "exec/tape.h"

typedef struct life {
    int first, last;
    tape_value born_with, dies_with; /* links the values that start, and end, at one instruction */
} life;

/* A value from before a loop must last through it, and so must what a KEEP writes. */
static void find_lives(const tape *t, life *lives) {
    for (int i = 0, loop = -1; i < t->code.count; i++) {
        const tape_instruction *in = &t->code.at[i];
        if (in->op == TAPE_HEAD) loop = (int)in->extra;
        if (in->to && !lives[in->to].last)
            lives[in->to].first = in->op == TAPE_KEEP ? t->loops.at[loop].head : i;
        for (int k = 0; k <= TAPE_OPERANDS; k++) {
            tape_value v = k < TAPE_OPERANDS ? in->in[k] : in->to;
            if (v <= 0) continue;
            int last = i + (k == TAPE_OPERANDS);
            for (int around = loop; around >= 0 && t->loops.at[around].head >= lives[v].first;
                 around = t->loops.at[around].parent)
                last = t->loops.at[around].repeat + 1;
            if (last > lives[v].last) lives[v].last = last;
        }
        if (in->op == TAPE_REPEAT) loop = t->loops.at[loop].parent;
    }
}

/* An instruction may write to the slot of an operand that ends with it. */
void sdf__assign_slots(tape *t, sdf_arena *arena) {
    life *lives = SDF_NEW(arena, life, t->values);
    tape_value *born = SDF_NEW(arena, tape_value, t->code.count + 1),
               *dying = SDF_NEW(arena, tape_value, t->code.count + 1);
    find_lives(t, lives);
    for (tape_value v = 1; v < t->values; v++) {
        lives[v].born_with = born[lives[v].first];
        lives[v].dies_with = dying[lives[v].last];
        born[lives[v].first] = dying[lives[v].last] = v;
    }
    int *unused = SDF_NEW(arena, int, t->values), unused_count = 0;
    t->slot = SDF_NEW(arena, int, t->values);
    for (int i = 0; i < t->code.count; i++) {
        for (tape_value v = dying[i]; v; v = lives[v].dies_with)
            unused[unused_count++] = t->slot[v];
        for (tape_value v = born[i]; v; v = lives[v].born_with)
            t->slot[v] = unused_count ? unused[--unused_count] : t->slots++;
    }
    t->first_row = t->slots;
    t->slots += t->rows;
}
