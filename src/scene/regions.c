#include "scene/regions.h"

#include <string.h>

enum {
    BUDGET = 256 << 20,   /* bytes for rows, and again for regions */
    WORTH_A_REGION = 400, /* points */
    VISIT = 8,            /* what a visit counts as, besides its points */
    SHORT_LIST = 10
};

static void release(pruning *p, atlas *a) {
    if (!a || --a->users) return;
    for (region *r = a->newest, *older; r; r = older) {
        older = r->older;
        sdf_release(&p->allocator, r);
    }
    sdf_release(&p->allocator, a->rows);
    sdf_release(&p->allocator, a);
}

/* The lock is held. */
static region *new_region(pruning *p, atlas *a, int count) {
    size_t size = sizeof(region) + (size_t)count * (sizeof(ir_verdict) + sizeof(uint32_t));
    region *r = a->size + size <= BUDGET ? sdf_allocate(&p->allocator, 1, size, NULL) : NULL;
    if (!r) return NULL;
    memset(r, 0, sizeof *r);
    r->rows = (uint32_t *)(r->verdicts + count);
    r->older = a->newest;
    a->size += size;
    return a->newest = r;
}

/* `whole` is a region above all others: its first box is all of the cells, and keeps every row. */
static void make_rows(const surveyor *s, atlas *a, const uint32_t *textures) {
    pruning *p = s->pruning;
    int total = 0, most = sdf_least(IR_MOST_ROWS, p->over_lists.most_turns),
        counts[IR_MOST_FOLDS] = {0};
    size_t words = 0;
    for (int f = 0; f < p->folds->count; f++) {
        total += counts[f] = sdf_make_rows(&s->pruner, f, textures, most, NULL);
        words += (size_t)counts[f] * (size_t)p->folds->at[f].columns.count;
    }
    if (total < IR_FEWEST_ROWS || total > most || words > BUDGET / sizeof *a->rows ||
        !(a->whole = new_region(p, a, total)))
        return;
    a->rows = sdf_allocate(&p->allocator, words + 1, sizeof *a->rows, NULL);
    for (int f = 0, item = 0, word = 0; a->rows && f < p->folds->count; f++) {
        sdf_make_rows(&s->pruner, f, textures, most, a->rows + word);
        for (int i = 0; i < counts[f]; i++, item++, word += p->folds->at[f].columns.count) {
            a->whole->rows[item] = (uint32_t)word;
            a->whole->verdicts[item] = (ir_verdict){UINT64_MAX, 0};
        }
        a->whole->kept[0] = a->whole->ends[f] = item;
    }
}

void sdf_take_atlas(surveyor *s, const uint32_t *textures, int version) {
    pruning *p = s->pruning;
    size_t size = (size_t)p->folds->program->nodes.count * sizeof(uint32_t);
    pthread_mutex_lock(&p->lock);
    atlas *a = p->latest;
    if (!a || a->version != version || memcmp(a->uniforms, s->pruner.words, size) != 0) {
        release(p, a);
        a = p->latest = sdf_allocate(&p->allocator, 1, sizeof *a + size, NULL);
        if (a)
            *a = (atlas){
                .users = 1, .version = version, .uniforms = memcpy(a + 1, s->pruner.words, size)};
        if (a) make_rows(s, a, textures);
    }
    if (a) a->users++;
    s->atlas = a;
    pthread_mutex_unlock(&p->lock);
}

void sdf_leave_atlas(surveyor *s) {
    pthread_mutex_lock(&s->pruning->lock);
    release(s->pruning, s->atlas);
    pthread_mutex_unlock(&s->pruning->lock);
}

void sdf_free_pruning(pruning *p) {
    if (!p->folds) return;
    release(p, p->latest);
    sdf_free_machine(&p->over_lists);
    pthread_mutex_destroy(&p->lock);
}

/* From the back, as far as a row that restarts in all of the boxes. */
void sdf_list_rows(const surveyor *s, const region *r, uint64_t boxes) {
    int folds = s->pruning->folds->count;
    uint32_t *list = s->list, at = 2 * IR_MOST_FOLDS + 1 + (uint32_t)r->ends[folds - 1];
    for (ptrdiff_t f = folds - 1; f >= 0; f--) {
        list[2 * f + 1] = at;
        for (int i = r->ends[f] - 1, first = f ? r->ends[f - 1] : 0; i >= first; i--) {
            list[at - 1] = r->rows[i];
            at -= (r->verdicts[i].matters & boxes) != 0;
            if (!(boxes & ~r->verdicts[i].restarts)) break;
        }
        list[2 * f] = at;
    }
}

/* The edges may round, but never past a float. */
static void lay_out_boxes(ir_intervals boxes[3], const uint32_t cell[3], int shift) {
    for (int axis = 0; axis < 3; axis++) {
        int32_t corner = (int32_t)(cell[axis] & -(4u << shift)) - ORIGIN_CELL;
        for (int i = 0; i < IR_BOXES; i++) {
            int32_t low = corner + (((i >> axis & 1) | (i >> axis >> 2 & 2)) << shift);
            boxes[axis].low[i] = (float)low / CELLS_IN_A_UNIT;
            boxes[axis].high[i] = (float)(low + (1 << shift)) / CELLS_IN_A_UNIT;
            boxes[axis].tag[i] = 0;
        }
    }
}

static region *survey(const surveyor *s, const region *outer, int box, int shift,
                      const uint32_t cell[3]) {
    pruning *p = s->pruning;
    sdf_list_rows(s, outer, (uint64_t)1 << box);
    const uint32_t *list = s->list;
    pthread_mutex_lock(&p->lock);
    region *r = new_region(p, s->atlas, (int)(list[2 * p->folds->count - 1] - list[0]));
    pthread_mutex_unlock(&p->lock);
    if (!r) return NULL;

    ir_intervals boxes[3];
    lay_out_boxes(boxes, cell, shift);
    sdf_judge_rows(&s->pruner, boxes, list, s->atlas->rows, r->verdicts, r->kept);
    uint32_t i = list[0];
    for (int f = 0, count = 0; f < p->folds->count; r->ends[f++] = count) {
        for (; i < list[2 * f + 1]; i++) {
            r->rows[count] = list[i];
            r->verdicts[count] = r->verdicts[i - list[0]];
            count += r->verdicts[count].matters != 0;
        }
    }
    return r;
}

/* Of the threads that heat a box, the one that passes the mark surveys it. The others go on. */
region *sdf_enter_box(const surveyor *s, region *r, int box, int shift, const uint32_t cell[3],
                      int count) {
    region *inner = atomic_load_explicit(&r->within[box], memory_order_acquire);
    if (inner || !shift || r->kept[box] <= SHORT_LIST ||
        atomic_load_explicit(&r->heat[box], memory_order_relaxed) >= WORTH_A_REGION)
        return inner;
    int before = atomic_fetch_add_explicit(&r->heat[box], count + VISIT, memory_order_relaxed);
    if (before >= WORTH_A_REGION || before + count + VISIT < WORTH_A_REGION) return NULL;
    inner = survey(s, r, box, shift - 2, cell);
    atomic_store_explicit(&r->within[box], inner, memory_order_release);
    return inner;
}
