/* All of the library's memory comes through here. A NULL allocator means malloc. */
#ifndef SDF_BASE_MEMORY_H
#define SDF_BASE_MEMORY_H

#include <sdf/base.h>

#define SDF_COUNT(array) (sizeof(array) / sizeof *(array))

/* The memory is not cleared. */
void *sdf__allocate(const sdf_allocator *allocator, size_t count, size_t size, sdf_error *error);

/* `block` may be NULL. */
void sdf__release(const sdf_allocator *allocator, void *block);

#endif
