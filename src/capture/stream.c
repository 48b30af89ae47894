#include "src/capture/stream.h"

#include <errno.h>
#include <unistd.h>

void stream_init(struct stream *stream, ssize_t (*fill)(struct stream *, char *, size_t),
                 void *context)
{
    *stream = (struct stream){.fill = fill, .context = context};
}

static ssize_t fill_from_memory(struct stream *stream, char *bytes, size_t size)
{
    struct span *rest = stream->context;
    size = MIN(size, span_length(*rest));
    if (size) {
        memcpy(bytes, rest->start, size);
        rest->start += size;
    }
    return (ssize_t)size;
}

void stream_init_memory(struct stream *stream, struct span *bytes)
{
    stream_init(stream, fill_from_memory, bytes);
}

static ssize_t fill_from_file(struct stream *stream, char *bytes, size_t size)
{
    const int *descriptor = stream->context;
    ssize_t count;
    do
        count = read(*descriptor, bytes, size);
    while (count < 0 && errno == EINTR);
    return count < 0 ? stream_fail(stream, strerror(errno)) : count;
}

void stream_init_file(struct stream *stream, int *descriptor)
{
    stream_init(stream, fill_from_file, descriptor);
}

void stream_release(struct stream *stream)
{
    free(stream->failure);
    stream->failure = NULL;
}

ssize_t stream_fail(struct stream *stream, const char *cause)
{
    if (!stream->failure)
        stream->failure = must_have(strdup(cause ? cause : "damaged data"));
    return -1;
}

static size_t fill(struct stream *stream, char *bytes, size_t size)
{
    ssize_t count = stream->ended ? 0 : stream->fill(stream, bytes, size);
    stream->ended = count <= 0;
    return stream->ended ? 0 : (size_t)count;
}

struct span stream_head(struct stream *stream)
{
    while (stream->head_length < sizeof stream->head && !stream->ended)
        stream->head_length += fill(stream, stream->head + stream->head_length,
                                    sizeof stream->head - stream->head_length);
    return (struct span){stream->head, stream->head + stream->head_length};
}

size_t stream_read(struct stream *stream, char *bytes, size_t size)
{
    size_t waiting = MIN(size, stream->head_length - stream->head_consumed);
    if (!waiting)
        return fill(stream, bytes, size);
    memcpy(bytes, stream->head + stream->head_consumed, waiting);
    stream->head_consumed += waiting;
    return waiting;
}

bool stream_read_exactly(struct stream *stream, void *bytes, size_t size)
{
    for (size_t done = 0, count; done < size; done += count) {
        count = stream_read(stream, (char *)bytes + done, size - done);
        if (!count)
            return false;
    }
    return true;
}

void stream_drain(struct stream *stream)
{
    char discarded[16 * 1024];
    while (stream_read(stream, discarded, sizeof discarded))
        continue;
}
