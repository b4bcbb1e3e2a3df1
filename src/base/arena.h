/* Memory that is freed all at once, for work that gives up at its first error.
 *
 * The compiler runs inside sdf__try. Any failure, be it bad input, a lack of memory or a cancel,
 * describes itself and jumps back there, so no function on the way checks or cleans up. */
#ifndef SDF_BASE_ARENA_H
#define SDF_BASE_ARENA_H

#include "base/cancel.h"
#include "base/invariant.h"
#include "base/memory.h"

#include <setjmp.h>

#define SDF_ARENA_LIMIT ((size_t)768 << 20)

typedef struct sdf_arena {
    sdf_allocator allocator;
    struct sdf_chunk *chunks;
    char *free, *end;
    size_t total;
    sdf_cancel_token cancel;

    /* While work runs: */
    sdf_error *error;
    jmp_buf *escape;
    uintptr_t stack_end; /* the lowest address that recursion may reach, or 0; see compile.h */
    bool ran_out_of_stack;
} sdf_arena;

/* Runs work(argument) in the library's floating-point mode. Returns false if it gave up. */
bool sdf__try(sdf_arena *arena, void (*work)(void *argument), void *argument, sdf_error *error);

/* Gives up, with arena->error already filled in. */
_Noreturn void sdf__escape(sdf_arena *arena);

#define sdf__give_up(arena, ...) (sdf__describe((arena)->error, __VA_ARGS__), sdf__escape(arena))

/* Gives up if the work has been cancelled. Every new chunk of memory checks that, so only long
 * loops that allocate nothing need call this. */
void sdf__check_cancel(sdf_arena *arena);

/* Gives up if the stack has reached its end. Each recursion that input can deepen must call it. */
void sdf__check_stack(sdf_arena *arena);

/* Frees all that the arena holds. It can then be used again. */
void sdf__clear_arena(sdf_arena *arena);

/* Zeroed. */
void *sdf__arena_allocate(sdf_arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));
void *sdf__arena_copy(sdf_arena *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));
char *sdf__format(sdf_arena *arena, const char *format, ...) SDF_PRINTF(2)
    __attribute__((returns_nonnull));

#define SDF_NEW(arena, type, count)                                                                \
    ((type *)sdf__arena_allocate(arena, (size_t)(count), sizeof(type)))
#define SDF_COPY(arena, items, count)                                                              \
    sdf__arena_copy(arena, items, (size_t)(count), sizeof *(items))

/* A list that grows, and moves as it does. It starts as all zeros. */
#define SDF_LIST(type)                                                                             \
    struct {                                                                                       \
        type *at;                                                                                  \
        int count, room;                                                                           \
    }

void *sdf__grow_list(sdf_arena *arena, void *items, int *room, size_t size)
    __attribute__((returns_nonnull));

#define SDF_COPY_LIST(arena, to, from)                                                             \
    ((to).at = SDF_COPY(arena, (from).at, (from).count), (to).count = (to).room = (from).count)

#define SDF_PUSH(arena, list, ...)                                                                 \
    do {                                                                                           \
        __typeof__(*(list).at) pushed = __VA_ARGS__;                                               \
        if ((list).count == (list).room)                                                           \
            (list).at = sdf__grow_list(arena, (list).at, &(list).room, sizeof pushed);             \
        (list).at[(list).count++] = pushed;                                                        \
    } while (0)

/* Just past the last item. An empty list's `at` may be NULL, to which C cannot add even zero. */
#define SDF_LIST_END(list) ((list).count ? (list).at + (list).count : (list).at)

#endif
