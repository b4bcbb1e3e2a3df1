/* Arrays that each lane has for itself, and can index in constant time.
 *
 * The IR has no effects, so an array's contents are a value, called a version, and a store makes a
 * new one:
 *
 *     a = ARRAY                      `extra` words, all zero
 *     b = ARRAY_STORE(a, i, x)       a, but with x for word i
 *     y = ARRAY_LOAD(b, k)           word k of b
 *
 * Executors keep only the latest version, and store in place. These rules make that right, and
 * verify.c checks them:
 * - A version is replaced at most once, by a store or by a PHI that starts from it, and only in its
 *   own scope. So a loop that stores to an older array carries it in a PHI.
 * - In the order of the nodes, no load of a version comes after what replaces it. So no pass may
 *   move a store earlier, or a load later.
 * - No select joins versions. A store that only some lanes make writes back the old word in the
 *   others; see sdf__ir_store_if.
 *
 * A lane that does not enter a loop leaves its arrays as they are, so there a RESULT is the PHI's
 * first version, and not garbage. An index beyond the array is garbage, and executors clamp it. */
#ifndef SDF_IR_ARRAYS_H
#define SDF_IR_ARRAYS_H

#include "ir/schedule.h"

static inline bool ir_is_version(const ir *p, ir_value v) { return ir_type_of(p, v) == IR_VERSION; }

/* A new one in each iteration of `scope`, which is open or is 0. It never merges with another. */
ir_value sdf__ir_array(ir *p, uint32_t words, ir_value scope);

/* A word is a float or an integer. */
ir_value sdf__ir_array_load(ir *p, ir_type type, ir_value version, ir_value index);
ir_value sdf__ir_store_if(ir *p, ir_value condition, ir_value version, ir_value index,
                          ir_value word);

/* Dead ones count too. */
bool sdf__ir_has_arrays(const ir *p);

/* The words that a lane's arrays may take at once. A shader's variables hold a quarter as many; the
 * rest is for copies that the front end makes to index. */
enum { IR_MAX_ARRAY_WORDS = 1 << 18 };

typedef struct ir_extent {
    uint32_t first, words;
} ir_extent;

/* Where the arrays lie in a lane's memory. Those that are never in use together share it. */
typedef struct ir_array_layout {
    ir_extent *of; /* each version; NULL if there are none */
    uint32_t words;
} ir_array_layout;

/* Each array is followed by `padding` words that are the executor's own. */
ir_array_layout sdf__ir_lay_out_arrays(const ir_schedule *s, uint32_t padding);

#endif
