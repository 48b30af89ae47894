#include "src/base/memory.h"

#include <malloc.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MANY_PAGES = 128 << 10, HUGE_PAGE = 2 << 20 };

void *must_have(void *allocated)
{
    if (!allocated) {
        fputs("ibtriage: out of memory\n", stderr);
        _exit(2);
    }
    return allocated;
}

/* For all of the block's pages, as a mapping that is split could no longer grow in place. A kernel
 * that does not take the advice is only slower. */
static void advise(void *block, int advice)
{
    size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - lead, lead + malloc_usable_size(block), advice);
}

/* On a large fabric, a fault for each small page takes a fifth of the time. */
static void *prefer_huge_pages(void *block, size_t size)
{
    if (size >= HUGE_PAGE)
        advise(block, MADV_HUGEPAGE);
    return block;
}

static void *fault_in_at_once(void *block, size_t size)
{
#ifdef MADV_POPULATE_WRITE
    if (size >= MANY_PAGES)
        advise(block, MADV_POPULATE_WRITE);
#else
    (void)size;
#endif
    return block;
}

void *allocate(size_t count, size_t size)
{
    void *block = must_have(calloc(count ? count : 1, size ? size : 1));
    return fault_in_at_once(prefer_huge_pages(block, count * size), count * size);
}

void *reallocate(void *block, size_t count, size_t size)
{
    return prefer_huge_pages(must_have(reallocarray(block, count ? count : 1, size)), count * size);
}

void *allocate_filled(size_t count, size_t size, uint8_t byte)
{
    return memset(fault_in_at_once(reallocate(NULL, count, size), count * size), byte,
                  count * size);
}

uint32_t *allocate_indexes(size_t count)
{
    return allocate_filled(count, sizeof(uint32_t), 0xff);
}
