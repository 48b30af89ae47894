/* Many small allocations with one owner, released together. A zeroed arena is empty. */
#ifndef IBTRIAGE_BASE_ARENA_H
#define IBTRIAGE_BASE_ARENA_H

#include <stdarg.h>

#include "src/base/memory.h"

struct arena {
    struct arena_block *newest;
    size_t used, size;
};

/* Zeroed, and aligned for any of the project's structures. */
void *arena_allocate(struct arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_copy(struct arena *arena, const void *bytes, size_t size);
/* A terminated copy of `length` bytes. */
char *arena_text(struct arena *arena, const char *text, size_t length);
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(struct arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void arena_release(struct arena *arena);

#endif
