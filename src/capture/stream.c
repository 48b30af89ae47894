#include "src/capture/stream.h"

#include <errno.h>
#include <iconv.h>
#include <unistd.h>

size_t stream_fill_from(struct span *rest, char *bytes, size_t size)
{
    size = MIN(size, span_length(*rest));
    if (size) {
        memcpy(bytes, rest->start, size);
        rest->start += size;
    }
    return size;
}

static size_t fill_from_memory(struct stream *stream, char *bytes, size_t size)
{
    return stream_fill_from(stream->context, bytes, size);
}

void stream_init_memory(struct stream *stream, struct span *bytes)
{
    *stream = (struct stream){fill_from_memory, .context = bytes};
}

static size_t fill_from_file(struct stream *stream, char *bytes, size_t size)
{
    ssize_t count = TEMP_FAILURE_RETRY(read(*(const int *)stream->context, bytes, size));
    return count < 0 ? stream_fail(stream, TROUBLE_CUT, strerror(errno)) : (size_t)count;
}

void stream_init_file(struct stream *stream, int *descriptor)
{
    *stream = (struct stream){.fill = fill_from_file};
    stream->context = descriptor;
}

void stream_release(struct stream *stream)
{
    if (stream->release)
        stream->release(stream->context);
    free(stream->failure);
}

size_t stream_fail(struct stream *stream, enum trouble trouble, const char *cause)
{
    stream->ended = true;
    stream->trouble = trouble;
    stream->failure = must_have(strdup(cause ? cause : "damaged data"));
    return 0;
}

static size_t fill(struct stream *stream, char *bytes, size_t size)
{
    size_t count = stream->ended ? 0 : stream->fill(stream, bytes, size);
    stream->ended = !count;
    return count;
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
    struct span waiting = {stream->head + stream->head_consumed,
                           stream->head + stream->head_length};
    size_t count = stream_fill_from(&waiting, bytes, size);
    stream->head_consumed += count;
    return count ? count : fill(stream, bytes, size);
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

bool head_is_utf16(struct span head)
{
    return span_starts_with(head, "\xff\xfe") || span_starts_with(head, "\xfe\xff");
}

bool head_is_binary(struct span head)
{
    size_t controls = 0;
    for (const char *at = head.start; at < head.end; at++)
        controls += (uint8_t)*at < 0x20 && (*at < '\a' || *at > '\r') && *at != '\033';
    /* Compressed data has one control byte in ten; garbage in a few names has far fewer. */
    return controls * 20 > span_length(head);
}

struct utf16 {
    iconv_t converter;
    char units[16 * 1024], text[32 * 1024];
    size_t units_left;   /* the start of a character, which waits for its end */
    struct span decoded; /* and not yet read */
};

static size_t fill_from_utf16(struct stream *stream, char *bytes, size_t size)
{
    struct utf16 *utf16 = stream->context;
    if (!utf16)
        return stream_fail(stream, TROUBLE_UNSUPPORTED, "this system's iconv cannot read UTF-16");
    for (size_t count = 1; count && span_is_empty(utf16->decoded);) {
        char *in = utf16->units;
        char *out = utf16->text;
        size_t *left = &utf16->units_left;
        size_t room = sizeof utf16->text;
        count = stream_read(stream->input, in + *left, sizeof utf16->units - *left);
        *left += count;
        while (iconv(utf16->converter, &in, left, &out, &room) == (size_t)-1 && errno == EILSEQ &&
               *left >= 2) {
            in += 2; /* half of a surrogate pair */
            *left -= 2;
        }
        memmove(utf16->units, in, *left);
        utf16->decoded = (struct span){utf16->text, out};
    }
    return stream_fill_from(&utf16->decoded, bytes, size);
}

static void release_utf16(void *context)
{
    iconv_close(((struct utf16 *)context)->converter);
    free(context);
}

struct stream *stream_decode(struct stream *storage, struct stream *source)
{
    *storage = (struct stream){0};
    if (!head_is_utf16(stream_head(source)))
        return source;
    iconv_t converter = iconv_open("UTF-8", "UTF-16"); /* which reads the mark */
    *storage = (struct stream){fill_from_utf16, .input = source};
    if ((intptr_t)converter != -1) {
        struct utf16 *utf16 = storage->context = allocate(1, sizeof *utf16);
        utf16->converter = converter;
        storage->release = release_utf16;
    }
    return storage;
}
