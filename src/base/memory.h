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
/* `count` indexes, all NONE. */
uint32_t *allocate_indexes(size_t count) __attribute__((returns_nonnull));

/* A zeroed ARRAY is empty. Release it with free(array.items). */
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

#define ARRAY_EACH(type, item, array)                                                              \
    for (type *item = (array).items; item && item < (array).items + (array).count; item++)

#define ARRAY_SORT(array, compare)                                                                 \
    ((array).count > 1 ? qsort((array).items, (array).count, sizeof *(array).items, compare)       \
                       : (void)0)

typedef ARRAY(uint32_t) index_array;
typedef ARRAY(const char *) text_array;

static inline void *array_extend(void *items, uint32_t count, uint32_t *capacity, size_t size)
{
    if (count == *capacity || !items) {
        *capacity = count < 8 ? 8 : count * 2;
        items = reallocate(items, count < NONE / 2 ? *capacity : SIZE_MAX, size);
    }
    memset((char *)items + count * size, 0, size);
    return items;
}

#endif
