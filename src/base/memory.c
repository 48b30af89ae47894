#include "src/base/memory.h"

#include <malloc.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

void memory_keep_freed_blocks(void)
{
    mallopt(M_MMAP_THRESHOLD, 16 * HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 64 * HUGE_PAGE);
}

void *must_have(void *allocated)
{
    if (!allocated) {
        fputs("ibtriage: out of memory\n", stderr);
        _exit(2);
    }
    return allocated;
}

/* Saves a fault for each small page. The advice is for all of the block's pages, as a mapping that
 * is split could no longer grow in place. A kernel that does not take it is only slower. */
static void *prefer_huge_pages(void *block, size_t size)
{
    if (size >= HUGE_PAGE) {
        size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - lead, lead + malloc_usable_size(block), MADV_HUGEPAGE);
    }
    return block;
}

void *allocate(size_t count, size_t size)
{
    void *block = must_have(calloc(count ? count : 1, size ? size : 1));
    return prefer_huge_pages(block, count * size);
}

void *reallocate(void *block, size_t count, size_t size)
{
    return prefer_huge_pages(must_have(reallocarray(block, count ? count : 1, size)), count * size);
}

void *allocate_filled(size_t count, size_t size, uint8_t byte)
{
    return memset(reallocate(NULL, count, size), byte, count * size);
}

uint32_t *allocate_indexes(size_t count)
{
    return allocate_filled(count, sizeof(uint32_t), 0xff);
}
