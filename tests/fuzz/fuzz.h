/* Each file here is a libFuzzer target, which `make fuzz/NAME` runs. */
#ifndef FUZZ_H
#define FUZZ_H

#include <sdf/sdf.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input with a zero after it. The caller frees it. */
static inline char *as_text(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text) abort();
    return memcpy(text, data, size);
}

#endif
