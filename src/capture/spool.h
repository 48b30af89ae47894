/* A temporary file without a name, for what is too large to wait in memory. Parts are added at its
 * end, and read back as streams. */
#ifndef IBTRIAGE_CAPTURE_SPOOL_H
#define IBTRIAGE_CAPTURE_SPOOL_H

#include <stdio.h>
#include <sys/types.h>

#include "src/capture/stream.h"

struct spool {
    FILE *file;
    int error; /* the first errno of writing or reading, or 0 */
};

struct spool_part {
    struct spool *spool; /* NULL where there is no such part */
    off_t offset, size;
};

/* $TMPDIR, or else /tmp. */
const char *spool_directory(void);
/* On failure, `error` says why. Close it either way. */
bool spool_open(struct spool *spool);
void spool_close(struct spool *spool);

/* A part is what is written to spool->file between these two. */
struct spool_part spool_begin(struct spool *spool);
void spool_end(struct spool_part *part);
/* In place of spool_end: gives the space back. */
void spool_discard(struct spool_part *part);

/* `rest` is consumed as the stream is read. */
void stream_init_spool(struct stream *stream, struct spool_part *rest);

#endif
