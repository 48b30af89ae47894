/* A FILE that collects what is written to it. */
#ifndef IBTRIAGE_REPORT_WRITERS_MEMORY_FILE_H
#define IBTRIAGE_REPORT_WRITERS_MEMORY_FILE_H

#include <stdio.h>

#include "src/base/arena.h"

struct memory_file {
    FILE *stream;
    char *bytes;
    size_t size;
};

static inline void memory_file_open(struct memory_file *file)
{
    *file = (struct memory_file){0};
    file->stream = must_have(open_memstream(&file->bytes, &file->size));
}

/* The bytes are then complete and terminated. The caller frees them. */
static inline void memory_file_close(struct memory_file *file)
{
    must_have(fclose(file->stream) == 0 ? file->bytes : NULL);
}

#endif
