#include "prune/region_cache.h"

#include "prune/iterations.h"
#include "prune/regions.h"

/* In words. Pages that are never touched take no memory, so the tree's room is generous: 32 MB, and
 * 32 KB more for each row, up to 288 MB. With the rows' 256 MB, every place stays far below the bit
 * that marks a region in a slot. */
enum {
    MIN_TREE_ROOM = 8 << 20,
    TREE_ROOM_FOR_A_ROW = 8 << 10,
    MAX_TREE_ROOM = 72 << 20,
    MAX_ROW_WORDS = 64 << 20
};

/* The first test keeps `used` from growing until it wraps. */
uint32_t sdf__claim_words(region_cache *cache, uint32_t count) {
    if (region_cache_is_full(cache)) return 0;
    uint32_t at = atomic_fetch_add_explicit(&cache->used, count, memory_order_relaxed);
    return (uint64_t)at + count <= cache->capacity ? at : 0;
}

void sdf__release_cache(const prune_program *program, region_cache *cache) {
    if (cache && atomic_fetch_sub(&cache->users, 1) == 1) sdf__release(&program->allocator, cache);
}

/* Making a cache */

typedef struct cache_size {
    bool has_rows, has_tree;
    int rows_of[IR_MAX_REDUCTIONS], rows;
    size_t row_words; /* and one more, so that no claim starts at 0 even if there are none */
    uint32_t capacity;
} cache_size;

static cache_size measure_cache(prune_thread *thread) {
    const prune_program *program = thread->program;
    cache_size size = {.row_words = 1};
    for (int i = 0; i < program->reductions->count; i++) {
        const ir_reduction *r = &program->reductions->at[i];
        size.rows_of[i] = sdf__make_rows(&thread->context, r, program->max_rows, NULL);
        size.rows += size.rows_of[i];
        size.row_words += (size_t)size.rows_of[i] * (size_t)r->columns.count;
    }
    if (size.rows > program->max_rows || size.row_words > MAX_ROW_WORDS) return (cache_size){0};
    size.has_rows = true;
    size.has_tree = sdf__can_prune(program) && size.rows >= IR_MIN_ROWS &&
                    sdf__stays_within_limit(&thread->worst_case);
    size.capacity =
        (uint32_t)size.row_words + box_lists_size(program->reductions->count, (uint32_t)size.rows);
    uint64_t tree_room = MIN_TREE_ROOM + (uint64_t)size.rows * TREE_ROOM_FOR_A_ROW;
    if (size.has_tree)
        size.capacity += tree_room < MAX_TREE_ROOM ? (uint32_t)tree_room : MAX_TREE_ROOM;
    return size;
}

static void write_rows(const prune_thread *thread, region_cache *cache, const cache_size *size) {
    const ir_reductions *all = thread->program->reductions;
    cache->used = (uint32_t)size->row_words;
    cache->row_count = size->rows;
    uint32_t lists = sdf__claim_lists(cache, all->count, size->rows_of), row = 0;
    SDF_ASSERT(lists);
    cache->all_rows = sdf__read_lists(cache, lists, all->count);
    const uint32_t *edges = cache->all_rows.edges;
    for (int i = 0; i < all->count; i++) {
        sdf__make_rows(&thread->context, &all->at[i], size->rows_of[i], cache->words + row);
        for (uint32_t item = edges[i]; item < edges[i + 1]; item++) {
            cache->words[item] = row;
            row += (uint32_t)all->at[i].columns.count;
        }
    }
    if (size->has_tree) cache->top = sdf__plant_tree(cache, lists, all->count);
}

/* It takes the latest cache's memory if nobody else holds that, so that a moving scene keeps its
 * pages. Either way the program is left with no latest. */
static region_cache *find_memory(const prune_thread *thread, uint32_t capacity) {
    prune_program *program = thread->program;
    region_cache *old = program->latest;
    program->latest = NULL;
    if (old && old->users == 1 && old->capacity == capacity) return old;
    sdf__release_cache(program, old);
    size_t words = (size_t)program->reductions->outermost.count + capacity;
    return prune_allocate(thread, 1, sizeof(region_cache) + words * sizeof(uint32_t));
}

/* Makes one for the thread's uniforms the latest. If the frame stops first, it returns false and
 * keeps nothing of it. */
static bool make_cache(prune_thread *thread, int version) {
    ir_values outermost = thread->program->reductions->outermost;
    cache_size size = measure_cache(thread);
    if (sdf__has_stopped(thread->workspace)) return false;
    region_cache *cache = find_memory(thread, size.capacity);
    if (!cache) return false;
    uint32_t *uniforms = (uint32_t *)(cache + 1);
    *cache = (region_cache){.users = 1,
                            .version = version,
                            .uniforms = uniforms,
                            .words = uniforms + outermost.count,
                            .capacity = size.capacity};
    for (int i = 0; i < outermost.count; i++) uniforms[i] = thread->context.words[outermost.at[i]];
    if (size.has_rows) write_rows(thread, cache, &size);
    if (sdf__has_stopped(thread->workspace)) {
        sdf__release_cache(thread->program, cache);
        return false;
    }
    thread->program->latest = cache;
    return true;
}

/* Finding a cache */

/* Only the uniforms that the program reads are compared, so a still scene keeps its cache as time
 * passes. What it reads by a LOAD whose index is not uniform is left to the version. */
static bool was_made_for(const region_cache *cache, const prune_context *c, int version) {
    ir_values outermost = c->reductions->outermost;
    for (int i = 0; i < outermost.count; i++) {
        ir_value v = outermost.at[i];
        if (ir_is_uniform(prune_ir(c), v) && cache->uniforms[i] != c->words[v]) return false;
    }
    return cache->version == version;
}

/* One that has filled up starts again between frames, since the camera may have moved on. */
static bool can_serve(const region_cache *cache, const prune_context *c, int version) {
    if (!cache || !was_made_for(cache, c, version)) return false;
    return cache->users > 1 || !region_cache_is_full(cache);
}

region_cache *sdf__acquire_cache(prune_thread *thread, int version) {
    if (!sdf__lock_program(thread)) return NULL;
    region_cache *cache = NULL;
    if (can_serve(thread->program->latest, &thread->context, version) ||
        make_cache(thread, version)) {
        cache = thread->program->latest;
        cache->users++;
    }
    prune_unlock_program(thread);
    return cache;
}
