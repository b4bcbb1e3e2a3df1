/* The register allocator, which knows nothing of any instruction set.
 *
 * Every value has a slot in memory, and registers are a cache of those. It evicts what is needed
 * furthest ahead (Belady, 1966), and holds nothing across the top of a loop. A value that is ever
 * read from its slot is stored as soon as it is made, so an eviction is free, and where two paths
 * meet the cache just keeps what both agree on. That takes two passes over the tape: the first
 * finds which values those are. */
#ifndef SDF_EXEC_REGISTERS_H
#define SDF_EXEC_REGISTERS_H

#include "exec/tape.h"

enum { NO_REGISTER = -1, MAX_REGISTERS = 32 };

typedef enum register_class { VECTORS, MASKS, REGISTER_CLASSES } register_class;

/* A value, as one class of register holds it. */
typedef struct piece {
    tape_value value;
    register_class class;
} piece;

typedef struct register_file {
    piece held[REGISTER_CLASSES][MAX_REGISTERS]; /* a value of 0 is a free register */
} register_file;

typedef struct registers {
    const tape *t;
    sdf_arena *arena;
    uint32_t usable[REGISTER_CLASSES], pinned[REGISTER_CLASSES];
    register_file file;
    SDF_LIST(register_file) skips;
    SDF_LIST(int) skip_starts;
    int now;                             /* the instruction */
    int (*following)[TAPE_OPERANDS + 1]; /* for each one's operands and result: the next use */
    int *next_use;                       /* of each value, the pool's included */
    int *made_at;
    bool *stored;
} registers;

registers sdf__new_registers(const tape *t, const uint32_t usable[REGISTER_CLASSES],
                             sdf_arena *arena);

/* Call before each instruction, and then once it has read its operands. */
void sdf__begin_instruction(registers *r, int index);
void sdf__release_operands(registers *r);

/* The register that holds the piece, now pinned until the operands are released; or NO_REGISTER,
 * and then the caller reads its slot. */
int sdf__find_register(registers *r, piece p);

/* A pinned register for the piece, or for scratch if its value is 0. */
int sdf__claim_register(registers *r, piece p);

/* Makes a register, which may hold an operand that ends here, hold the piece. */
void sdf__assign_register(registers *r, piece p, int number);

bool sdf__is_last_use(const registers *r, tape_value v);
int sdf__instructions_to_next_use(const registers *r, tape_value v);

/* After a variable's slot is written. */
void sdf__forget_value(registers *r, tape_value v);

#endif
