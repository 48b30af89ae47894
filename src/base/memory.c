#include "src/base/memory.h"

#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

void memory_keep_freed_blocks(void)
{
    mallopt(M_MMAP_THRESHOLD, 32 * MEBIBYTE);
    mallopt(M_TRIM_THRESHOLD, 128 * MEBIBYTE);
}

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

void *allocate_filled(size_t count, size_t size, uint8_t byte)
{
    return memset(reallocate(NULL, count, size), byte, count * size);
}

uint32_t *allocate_indexes(size_t count)
{
    return allocate_filled(count, sizeof(uint32_t), 0xff);
}

void free_variable(const void *variable)
{
    void *block;
    memcpy(&block, variable, sizeof block);
    free(block);
}
