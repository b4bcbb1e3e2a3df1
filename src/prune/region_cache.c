#include "prune/region_cache.h"

#include "prune/regions.h"

#include <string.h>

/* In words. Only what is used of it takes up memory. */
enum {
    MIN_ROOM = 8 << 20,
    ROOM_FOR_A_ROW = 8 << 10,
    MAX_ROOM = 72 << 20,
    MAX_ROW_WORDS = 64 << 20
};

void *sdf__allocate_in_frame(const surveyor *s, size_t count, size_t size) {
    return sdf__allocate(&s->analysis->allocator, count, size, &s->workspace->failure);
}

/* `used` passes the capacity once something has not fitted. */
uint32_t sdf__claim_words(atlas *a, uint32_t count) {
    if (atomic_load_explicit(&a->used, memory_order_relaxed) > a->capacity) return 0;
    uint32_t at = atomic_fetch_add_explicit(&a->used, count, memory_order_relaxed);
    return (uint64_t)at + count <= a->capacity ? at : 0;
}

static void let_go(analysis *shared, atlas *a) {
    if (a && !--a->users) sdf__release(&shared->allocator, a);
}

typedef struct census {
    int counts[IR_MAX_FOLDS], rows;
    size_t words;
} census;

/* With too many rows, it has no words. */
static census count_rows(const surveyor *s) {
    const ir_folds *f = s->analysis->folds;
    census c = {.words = 1};
    for (int i = 0; i < f->count; i++) {
        c.rows += c.counts[i] = sdf__make_rows(&s->pruner, i, s->analysis->most_rows, NULL);
        c.words += (size_t)c.counts[i] * (size_t)f->at[i].columns.count;
    }
    return c.rows <= s->analysis->most_rows && c.words <= MAX_ROW_WORDS ? c : (census){0};
}

static void write_rows(const surveyor *s, atlas *a, const census *c, bool prunes) {
    const ir_folds *f = s->analysis->folds;
    a->used = (uint32_t)c->words;
    a->rows = c->rows;
    sdf__list_everything(a, f->count, c->counts, prunes);
    for (uint32_t i = 0, row = 0, item = a->everything.edges[0]; i < (uint32_t)f->count; i++) {
        sdf__make_rows(&s->pruner, (int)i, s->analysis->most_rows, a->words + row);
        for (; item < a->everything.edges[i + 1]; row += (uint32_t)f->at[i].columns.count)
            a->words[item++] = row;
    }
}

/* It takes over the latest one's memory if it can, so that a moving scene keeps its pages. */
static atlas *new_atlas(const surveyor *s, int version) {
    analysis *shared = s->analysis;
    size_t uniforms = (size_t)shared->folds->program->nodes.count * sizeof(uint32_t);
    census c = count_rows(s);
    bool prunes = shared->over_lists.executor && c.rows >= IR_MIN_ROWS;
    size_t room = MIN_ROOM + (size_t)c.rows * ROOM_FOR_A_ROW;
    size_t capacity = c.words + (size_t)c.rows + LIST_FRAME +
                      (!prunes           ? 0
                       : room < MAX_ROOM ? room
                                         : MAX_ROOM);
    atlas *a = shared->latest;
    if (!a || a->users > 1 || a->capacity != capacity) {
        let_go(shared, a);
        a = sdf__allocate_in_frame(s, 1, sizeof *a + uniforms + capacity * sizeof *a->words);
        if (!a) return NULL;
    }
    *a = (atlas){1, version, memcpy(a + 1, s->pruner.words, uniforms),
                 .capacity = (uint32_t)capacity};
    a->words = a->uniforms + shared->folds->program->nodes.count;
    if (c.words) write_rows(s, a, &c, prunes);
    return a;
}

static bool has_same_uniforms(const surveyor *s, const atlas *a) {
    const ir *p = s->analysis->folds->program;
    ir_value v = 1;
    while (v < p->nodes.count && (!ir_is_uniform(p, v) || a->uniforms[v] == s->pruner.words[v]))
        v++;
    return v == p->nodes.count;
}

/* One that has filled up starts again, since the camera may have moved on. */
void sdf__take_atlas(surveyor *s, int version) {
    analysis *shared = s->analysis;
    pthread_mutex_lock(&shared->lock);
    atlas *a = shared->latest;
    if (!a || a->version != version || !has_same_uniforms(s, a) ||
        (a->users == 1 && a->used > a->capacity))
        a = shared->latest = new_atlas(s, version);
    if (a) a->users++;
    s->atlas = a;
    pthread_mutex_unlock(&shared->lock);
}

void sdf__end_pruning(surveyor *s) {
    sdf__release(&s->analysis->allocator, s->docket);
    pthread_mutex_lock(&s->analysis->lock);
    let_go(s->analysis, s->atlas);
    pthread_mutex_unlock(&s->analysis->lock);
}

void sdf__free_prune_program(analysis *a) {

    let_go(a, a->latest);
    sdf__free_machine(&a->over_lists);
    pthread_mutex_destroy(&a->lock);
}
