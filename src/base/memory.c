#include "src/base/memory.h"

#include <stdio.h>
#include <unistd.h>

void *must_have(void *allocated)
{
    if (!allocated) {
        fputs("ibtriage: out of memory\n", stderr);
        _exit(2);
    }
    return allocated;
}

void *allocate(size_t count, size_t size)
{
    return must_have(calloc(count ? count : 1, size ? size : 1));
}

void *reallocate(void *block, size_t count, size_t size)
{
    return must_have(reallocarray(block, count ? count : 1, size));
}

uint32_t *allocate_indexes(size_t count)
{
    uint32_t *indexes = reallocate(NULL, count, sizeof *indexes);
    return memset(indexes, 0xff, count * sizeof *indexes);
}
