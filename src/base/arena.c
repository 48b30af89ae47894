#include "src/base/arena.h"

#include <stdio.h>

/* Many arenas hold one short text, so blocks start small. */
enum { SMALLEST_BLOCK = 256, LARGEST_BLOCK = 64 * 1024, ALIGNMENT = 8 };

struct arena_block {
    struct arena_block *older;
    _Alignas(ALIGNMENT) char bytes[];
};

static char *take(struct arena *arena, size_t size)
{
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->newest || size > arena->size - arena->used) {
        size_t room = MAX(size, MIN(SMALLEST_BLOCK + 3 * arena->size, (size_t)LARGEST_BLOCK));
        struct arena_block *block = must_have(malloc(sizeof *block + room));
        block->older = arena->newest;
        *arena = (struct arena){.newest = block, .size = room};
    }
    arena->used += size;
    return arena->newest->bytes + arena->used - size;
}

void *arena_allocate(struct arena *arena, size_t size)
{
    return memset(take(arena, size), 0, size);
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    void *copy = take(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(struct arena *arena, const char *text, size_t length)
{
    char *copy = take(arena, length + 1);
    copy[length] = '\0';
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments)
{
    char usual[SMALLEST_BLOCK];
    va_list again;
    va_copy(again, arguments);
    int written = vsnprintf(usual, sizeof usual, format, again);
    va_end(again);
    size_t length = (size_t)MAX(written, 0);
    if (length < sizeof usual)
        return arena_text(arena, usual, length);
    char *text = take(arena, length + 1);
    vsnprintf(text, length + 1, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_release(struct arena *arena)
{
    for (struct arena_block *block = arena->newest, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (struct arena){0};
}
