/* Bytes that are read once, front to back, with a look at their start. Streams stack: a file, its
 * decompression, an archive member, its decoding. */
#ifndef IBTRIAGE_CAPTURE_STREAM_H
#define IBTRIAGE_CAPTURE_STREAM_H

#include "src/base/span.h"

enum { STREAM_HEAD_SIZE = 4096 };

/* Why a stream ended early. */
enum trouble { TROUBLE_NONE, TROUBLE_CUT, TROUBLE_CORRUPT, TROUBLE_UNSUPPORTED };

/* Set those of the first four members that apply, and zero the rest. */
struct stream {
    /* Fills up to `size` bytes. Returns 0 at the end, be it early or not. */
    size_t (*fill)(struct stream *stream, char *bytes, size_t size);
    void (*release)(void *context);
    void *context;
    struct stream *input; /* the one below it */

    bool ended;
    enum trouble trouble;
    char *failure; /* the trouble in words, or NULL */
    char head[STREAM_HEAD_SIZE];
    size_t head_length, head_consumed;
};
/* `bytes` is consumed as the stream is read. */
void stream_init_memory(struct stream *stream, struct span *bytes);
void stream_init_file(struct stream *stream, int *descriptor);
void stream_release(struct stream *stream);

/* For a `fill`, which returns their result. The second moves bytes from the start of `rest`. */
size_t stream_fail(struct stream *stream, enum trouble trouble, const char *cause);
size_t stream_fill_from(struct span *rest, char *bytes, size_t size);

/* The first bytes, which stay unread. Call it before any read. */
struct span stream_head(struct stream *stream);
/* 0 at the end, be it early or not. */
size_t stream_read(struct stream *stream, char *bytes, size_t size);
/* Fails if the stream ends first. */
bool stream_read_exactly(struct stream *stream, void *bytes, size_t size);
void stream_drain(struct stream *stream);

bool head_is_utf16(struct span head);
/* Also true of UTF-16 that is not yet decoded. */
bool head_is_binary(struct span head);
/* Returns `source`, or `storage` as its UTF-8 if it is UTF-16. Release `storage` either way. */
struct stream *stream_decode(struct stream *storage, struct stream *source);

#endif
