#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Blocks are cut from chunks of this size, one after another. */
enum { CHUNK = 64 << 10, ALIGNMENT = _Alignof(max_align_t) };

typedef struct sdf_chunk {
    _Alignas(max_align_t) struct sdf_chunk *next;
} chunk;

static bool attempt(sdf_arena *arena, void (*work)(void *), void *argument) {
    jmp_buf escape;
    arena->escape = &escape;
    if (setjmp(escape)) return false;
    work(argument);
    return true;
}

bool sdf__try(sdf_arena *arena, void (*work)(void *argument), void *argument, sdf_error *error) {
    sdf_error unread, *outer_error = arena->error;
    jmp_buf *outer_escape = arena->escape;
    arena->error = error ? error : &unread;
    sdf_float_mode mode = sdf_enter_float_mode();
    bool done = attempt(arena, work, argument);
    sdf_leave_float_mode(mode);
    arena->error = outer_error;
    arena->escape = outer_escape;
    return done;
}

void sdf__escape(sdf_arena *arena) { longjmp(*arena->escape, 1); }

void sdf__check_cancel(sdf_arena *arena) {
    if (!sdf__may_go_on(arena->cancel, arena->error)) sdf__escape(arena);
}

/* Stacks grow downwards on every processor that we run on. */
void sdf__check_stack(sdf_arena *arena) {
    if ((uintptr_t)__builtin_frame_address(0) >= arena->stack_end) return;
    arena->ran_out_of_stack = true;
    sdf__give_up(arena, SDF_BAD_SOURCE, "the scene nests too deeply to compile; split it up");
}

void sdf__clear_arena(sdf_arena *arena) {
    for (chunk *c = arena->chunks, *next; c; c = next) {
        next = c->next;
        sdf__release(&arena->allocator, c);
    }
    arena->chunks = NULL;
    arena->free = arena->end = NULL;
    arena->total = 0;
}

static char *new_chunk(sdf_arena *arena, size_t bytes) {
    sdf__check_cancel(arena);
    if (bytes > SDF_ARENA_LIMIT - arena->total)
        sdf__give_up(arena, SDF_BAD_SOURCE,
                     "the scene takes more than the limit of %zu MB to compile; make it smaller",
                     SDF_ARENA_LIMIT >> 20);
    chunk *c = sdf__allocate(&arena->allocator, 1, sizeof *c + bytes, arena->error);
    if (!c) sdf__escape(arena);
    c->next = arena->chunks;
    arena->chunks = c;
    arena->total += bytes;
    return (char *)(c + 1);
}

static void *reserve(sdf_arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SDF_ARENA_LIMIT)
        bytes = SDF_ARENA_LIMIT + 1;
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > CHUNK / 4) return new_chunk(arena, bytes); /* so that little of a chunk is wasted */
    if (!arena->free || bytes > (size_t)(arena->end - arena->free)) {
        arena->free = new_chunk(arena, CHUNK);
        arena->end = arena->free + CHUNK;
    }
    arena->free += bytes;
    return arena->free - bytes;
}

void *sdf__arena_allocate(sdf_arena *arena, size_t count, size_t size) {
    return memset(reserve(arena, count, size), 0, count * size);
}

void *sdf__arena_copy(sdf_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = reserve(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *sdf__grow_list(sdf_arena *arena, void *items, int *room, size_t size) {
    size_t held = (size_t)*room, wanted = held ? 2 * held : 8;
    void *grown = reserve(arena, wanted, size);
    *room = (int)wanted;
    return held ? memcpy(grown, items, held * size) : grown;
}

char *sdf__format(sdf_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = reserve(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
