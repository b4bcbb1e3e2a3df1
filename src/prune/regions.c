#include "prune/regions.h"

#include <string.h>

enum {
    WORTH_A_REGION = 16, /* runs over a list, that take as long as a survey of it */
    LONG_LIST = 64
};

typedef struct __attribute__((packed, aligned(4), may_alias)) finding {
    uint64_t boxes;
    uint32_t item;
} finding;

typedef struct region {
    uint32_t slots[IR_BOXES];
    uint32_t outer;  /* the lists of the box that it was */
    uint32_t ends[]; /* of each fold's findings, which follow */
} region;

static region *region_at(const atlas *a, uint32_t at) { return (region *)(a->words + at); }
static finding *findings_of(region *r, int folds) { return (finding *)(r->ends + folds); }

static uint32_t claim_region(atlas *a, int folds, uint32_t findings, uint32_t outer) {
    size_t size = sizeof(region) + findings * sizeof(finding);
    uint32_t at = sdf__claim_words(a, (uint32_t)(size / sizeof *a->words) + (uint32_t)folds);
    if (at) *region_at(a, at) = (region){.outer = outer};
    return at;
}

static ir_lists lists_at(const atlas *a, uint32_t at, int folds) {
    ir_lists lists = {a->words, {0}};
    for (int f = 0; f <= folds; f++) lists.edges[f] = a->words[at + 1 + (uint32_t)f];
    return lists;
}

static uint32_t length_of(const atlas *a, uint32_t lists, int folds) {
    return a->words[lists + 1 + (uint32_t)folds] - a->words[lists + 1];
}

/* The caller writes the items. Returns 0 if the atlas is full. */
static uint32_t new_lists(atlas *a, int folds, const int *counts, uint32_t length) {
    uint32_t at = sdf__claim_words(a, 3 + (uint32_t)folds + length), *edge = a->words + at + 1;
    if (!at) return 0;
    *edge = at + 2 + (uint32_t)folds;
    for (int f = 0; f < folds; f++, edge++) edge[1] = *edge + (uint32_t)counts[f];
    a->words[at] = a->words[*edge] = 0;
    return at;
}

void sdf__list_everything(atlas *a, int folds, const int *counts, bool prunes) {
    uint32_t lists = new_lists(a, folds, counts, (uint32_t)a->rows);
    a->everything = lists_at(a, lists, folds);
    if (prunes) a->top = claim_region(a, folds, 0, lists);
    for (int i = 0; prunes && i < IR_BOXES; i++) region_at(a, a->top)->slots[i] = lists;
}

/* Long lists that are little shorter than the region's share its items. */
static uint32_t make_lists(atlas *a, region *r, uint32_t box, int folds) {
    const finding *found = findings_of(r, folds);
    int counts[IR_MAX_FOLDS] = {0};
    uint32_t count = 0, length = 0;
    for (int f = 0; f < folds; length += (uint32_t)counts[f++])
        for (; count < r->ends[f]; count++) counts[f] += (int)(found[count].boxes >> box & 1);
    bool shares = length > LONG_LIST && length > length_of(a, r->outer, folds) / 4 * 3;
    uint32_t at =
        shares ? sdf__claim_words(a, 2 + (uint32_t)folds) : new_lists(a, folds, counts, length);
    if (at && shares) {
        a->words[at] = 0;
        memcpy(a->words + at + 1, a->words + r->outer + 1, (1 + (size_t)folds) * sizeof *a->words);
    } else if (at) {
        uint32_t *item = a->words + a->words[at + 1];
        for (uint32_t i = 0; i < count; item += found[i++].boxes >> box & 1) *item = found[i].item;
    }
    return at ? at : r->outer;
}

uint32_t sdf__list_box(const surveyor *s, box_address box) {
    atlas *a = s->atlas;
    uint32_t number = box_of(box.cell[0], box.cell[1], box.cell[2], box.shift), empty = 0;
    uint32_t at = make_lists(a, region_at(a, box.slot - number), number, s->analysis->folds->count);
    __atomic_compare_exchange_n(&a->words[box.slot], &empty, at, false, __ATOMIC_RELEASE,
                                __ATOMIC_RELAXED);
    return at;
}

/* The edges may round, but never past a float. */
static void lay_out_boxes(ir_intervals boxes[3], box_address whole) {
    int shift = (int)whole.shift - 2;
    for (int axis = 0; axis < 3; axis++) {
        int32_t corner = (int32_t)(whole.cell[axis] & -(4u << shift)) - ORIGIN_CELL;
        SDF_SIMD_BY(16)
        for (int i = 0; i < IR_BOXES; i++) {
            int32_t low = corner + ((i >> 2 * axis & 3) << shift);
            boxes[axis].low[i] = (float)low / CELLS_IN_A_UNIT;
            boxes[axis].high[i] = (float)(low + (1 << shift)) / CELLS_IN_A_UNIT;
        }
    }
}

static bool survey(surveyor *s, box_address box, uint32_t outer) {
    atlas *a = s->atlas;
    int folds = s->analysis->folds->count;
    ir_lists lists = lists_at(a, outer, folds);
    ir_intervals boxes[3];
    if (!s->docket) s->docket = sdf__allocate_in_frame(s, 1, sdf__docket_size(a->rows));
    if (!s->docket) return false;
    lay_out_boxes(boxes, box);
    const uint64_t *masks = sdf__judge_rows(&s->pruner, boxes, &lists, s->docket);
    uint32_t kept = 0, count = 0;
    uint64_t everywhere = UINT64_MAX;
    for (uint32_t i = 0; i < length_of(a, outer, folds); i++) {
        kept += masks[i] != 0;
        everywhere &= masks[i];
    }
    if (everywhere == UINT64_MAX) a->in_vain++;
    uint32_t at = claim_region(a, folds, kept, outer);
    if (!at) return false;
    region *r = region_at(a, at);
    for (int f = 0; f < folds; r->ends[f++] = count) {
        for (uint32_t item = lists.edges[f]; item < lists.edges[f + 1]; item++) {
            uint64_t matters = masks[item - lists.edges[0]];
            if (matters) findings_of(r, folds)[count++] = (finding){matters, a->words[item]};
        }
    }
    __atomic_store_n(&a->words[box.slot], IS_REGION | at, __ATOMIC_RELEASE);
    return true;
}

/* The fuller the atlas, the longer a list must be, so that there is room left for the longest. Of
 * the threads that heat a box, the one that reaches the mark surveys it. The others go on. */
bool sdf__heat_box(surveyor *s, box_address box, uint32_t lists) {
    atlas *a = s->atlas;
    uint32_t length = length_of(a, lists, s->analysis->folds->count), *heat = &a->words[lists];
    if (!box.shift || (box.shift == TOP_SHIFT && box.slot != a->top)) return false;
    uint32_t used = atomic_load_explicit(&a->used, memory_order_relaxed);
    uint32_t sixteenths = used / (a->capacity / 16);
    if (used > a->capacity || length <= (uint32_t)SHORT_LIST
                                            << (sixteenths > 8 ? sixteenths - 8 : 0))
        return false;
    int mark = WORTH_A_REGION + atomic_load_explicit(&a->in_vain, memory_order_relaxed) / 2;
    if ((int)__atomic_add_fetch(heat, 1, __ATOMIC_RELAXED) < mark) return false;
    return (int)__atomic_exchange_n(heat, IS_REGION, __ATOMIC_RELAXED) > 0 && survey(s, box, lists);
}
