#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>

void *sdf__allocate(const sdf_allocator *allocator, size_t count, size_t size, sdf_error *error) {
    size_t bytes;
    void *block = NULL;
    if (!__builtin_mul_overflow(count, size, &bytes)) {
        if (bytes == 0) bytes = 1;
        block = allocator && allocator->allocate ? allocator->allocate(allocator->host, bytes)
                                                 : malloc(bytes);
    }
    if (!block)
        sdf__describe(error, SDF_NO_MEMORY, "out of memory: %.0f bytes more were needed",
                      (double)count * (double)size);
    return block;
}

void sdf__release(const sdf_allocator *allocator, void *block) {
    if (!allocator || !allocator->allocate)
        free(block);
    else if (block && allocator->release)
        allocator->release(allocator->host, block);
}
