/* Bytes that are read once, front to back, with a look at their start. Streams stack: a file, its
 * decompression, an archive member, its decoding. */
#ifndef IBTRIAGE_CAPTURE_STREAM_H
#define IBTRIAGE_CAPTURE_STREAM_H

#include <sys/types.h>

#include "src/base/span.h"

enum { STREAM_HEAD_SIZE = 4096 };

struct stream {
    /* Fills up to `size` bytes. Returns 0 at the end, or stream_fail's result. */
    ssize_t (*fill)(struct stream *stream, char *bytes, size_t size);
    void *context;

    bool ended;
    char *failure; /* why the stream ended early, or NULL */
    char head[STREAM_HEAD_SIZE];
    size_t head_length, head_consumed;
};

void stream_init(struct stream *stream, ssize_t (*fill)(struct stream *, char *, size_t),
                 void *context);
/* `bytes` is consumed as the stream is read. */
void stream_init_memory(struct stream *stream, struct span *bytes);
void stream_init_file(struct stream *stream, int *descriptor);
void stream_release(struct stream *stream);

ssize_t stream_fail(struct stream *stream, const char *cause);

/* The first bytes, which stay unread. Call it before any read. */
struct span stream_head(struct stream *stream);
/* 0 at the end, be it early or not. */
size_t stream_read(struct stream *stream, char *bytes, size_t size);
/* Fails if the stream ends first. */
bool stream_read_exactly(struct stream *stream, void *bytes, size_t size);
void stream_drain(struct stream *stream);

#endif
