/* Allocation that cannot fail, and growing flat arrays. */
#ifndef IBTRIAGE_BASE_MEMORY_H
#define IBTRIAGE_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* "No such element" wherever an array index is expected. */
#define NONE UINT32_MAX

#define MEBIBYTE ((size_t)1 << 20)

#define COUNT_OF(table) (sizeof(table) / sizeof((table)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for qsort. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))

/* When memory runs out these end the program with status 2: half an analysis is worth nothing. */
void *must_have(void *allocated) __attribute__((returns_nonnull));
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull)); /* zeroed */
void *reallocate(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void *allocate_filled(size_t count, size_t size, uint8_t byte) __attribute__((returns_nonnull));
/* `count` indexes, all NONE. */
uint32_t *allocate_indexes(size_t count) __attribute__((returns_nonnull));
/* For a local variable that is released when its block ends, so it must not be handed on. The first
 * declares a `struct type` that has a type_release. The second is for a pointer or an ARRAY. */
#define SCOPED(type) __attribute__((cleanup(type##_release))) struct type
#define AUTO_FREE __attribute__((cleanup(free_variable)))
void free_variable(const void *variable);

/* Lets the graphs reuse what reading freed, which spares the kernel clearing new pages. */
void memory_keep_freed_blocks(void);

/* How many elements ahead a loop over a large fabric asks for what it will need. */
enum { LOOKAHEAD = 8, CACHE_LINE = 64 };

/* gcc drops the calls of a function that only prefetches, unless it is inlined first. */
#define PREFETCHER static inline __attribute__((always_inline)) void

PREFETCHER prefetch(const void *object, size_t size)
{
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)object + offset);
    __builtin_prefetch((const char *)object + size - 1);
}

/* A zeroed ARRAY is empty. Release it with free(array.items), or declare it AUTO_FREE. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Appends a zeroed element and yields its address, which the next push invalidates. */
#define ARRAY_PUSH(array)                                                                          \
    ((array).items =                                                                               \
         array_extend((array).items, (array).count, &(array).capacity, sizeof *(array).items),     \
     &(array).items[(array).count++])

/* Makes room for `wanted` elements in all. */
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((array).capacity < (wanted)                                                                   \
         ? (void)((array).items = reallocate((array).items, (array).capacity = (wanted),           \
                                             sizeof *(array).items))                               \
         : (void)0)

#define ARRAY_EACH(type, item, array)                                                              \
    for (type *item = (array).items; item && item < (array).items + (array).count; item++)

/* For an array of pointers: `item` is each pointer itself. */
#define POINTER_EACH(type, item, array)                                                            \
    for (type *const *item##_at = (type *const *)(array).items, *item;                             \
         item##_at && item##_at < (type *const *)(array).items + (array).count &&                  \
         (item = *item##_at);                                                                      \
         item##_at++)

#define ARRAY_SORT(array, compare)                                                                 \
    ((array).count > 1 ? qsort((array).items, (array).count, sizeof *(array).items, compare)       \
                       : (void)0)

typedef ARRAY(uint32_t) index_array;
typedef ARRAY(const char *) text_array;

static inline void *array_extend(void *items, uint32_t count, uint32_t *capacity, size_t size)
{
    if (count == *capacity || !items) {
        /* Pages that are never touched cost nothing, and copying megabytes does. */
        bool is_large = count * size >= MEBIBYTE / 4 && count * size < 8 * MEBIBYTE;
        *capacity = count < 8 ? 8 : count * (is_large ? 4 : 2);
        items = count < NONE / 2 ? reallocate(items, *capacity, size) : must_have(NULL);
    }
    memset((char *)items + count * size, 0, size);
    return items;
}

#endif
