/* Large arrays, and structs that hold them: the variables whose size must not be a cost each time
 * that they are used.
 *
 * Most are lists of values like any variable, with the advantages that constants fold and dead
 * elements vanish. One that is written at an index that varies would need a select for every
 * element, so it lives in an array of the IR's instead: it is "in memory". */
#ifndef SDF_LANG_STORAGE_H
#define SDF_LANG_STORAGE_H

#include "lang/lower.h"

/* Up to this many scalars are cheap to copy. Up to this many elements, a loop over them may be
 * unrolled, and then needs neither selects nor memory. */
enum { MAX_SMALL = 32 };

static inline bool is_large(const type *t) { return t->size > MAX_SMALL; }

/* Where the elements of an array can be loaded from, while they have the values in `elements`. */
typedef struct lookup {
    int start, size;          /* of the array, in the variable's scalars */
    const ir_value *elements; /* NULL until it has been read */
    enum { AMONG_VALUES, IN_WORDS, IN_ARRAY } kind;
    ir_memory memory; /* these two, if IN_WORDS */
    uint32_t first_word;
    ir_value version; /* if IN_ARRAY */
    int selections;   /* the reads so far, if AMONG_VALUES */
} lookup;

struct storage {
    const type *type;
    bool changes, is_global;
    SDF_LIST(lookup) lookups;

    /* In memory: */
    ir_value *version;      /* the latest, among the variables; NULL if it is not in memory */
    ir_value *first;        /* the scalars that it starts with, */
    ir_value first_version; /* and holds for as long as this is the latest */
    ir_value first_lanes, first_loop; /* what was running at its declaration */
};

/* storage.c */

/* The place of a new large variable, which starts as v. */
place *sdf__new_storage(lowerer *l, const token *at, value v, bool writable, bool may_be_in_memory);

static inline bool is_in_memory(const place *p) { return p->storage && p->storage->version; }

/* The scalars of the whole, or NULL if only memory holds them. */
static inline const ir_value *scalars_of(const place *p) {
    if (!is_in_memory(p)) return p->whole;
    return *p->storage->version == p->storage->first_version ? p->storage->first : NULL;
}

value sdf__load_place(lowerer *l, const place *from);
void sdf__store_place(lowerer *l, const place *to, value v);

/* A new array of the IR's that holds the scalars. */
ir_value sdf__fill_array(lowerer *l, const ir_value *scalars, int count, ir_value scope);

/* Memory holds a truth as an integer. */
static inline scalar stored_as(scalar s) { return s == BOOL ? INT : s; }

/* lookups.c: reads a place that has indices without selecting, if that is possible and pays. */
bool sdf__look_up_place(lowerer *l, const token *at, const place *from, value out);

/* references.c. The first says whether an argument is large, and the list of those that follow it
 * leaves it as it is. Only then may the second be asked, of argument `number` of a user's function.
 */
bool sdf__can_read_later(lowerer *l, const place *argument, const node *following);
bool sdf__can_refer(lowerer *l, const function *f, const node *parameter,
                    const place *const *places, int count, int number);

/* places.c: the number, within the whole, of scalar i of a place; plus `base`. */
ir_value sdf__word_of(lowerer *l, const place *p, int i, uint32_t base);
int sdf__count_choices(const place *p);

#endif
