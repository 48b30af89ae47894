#include "src/capture/encoding.h"

#include <errno.h>
#include <iconv.h>

enum { UNITS_SIZE = 16 * 1024 };

struct utf16 {
    struct stream *input;
    iconv_t converter;
    char units[UNITS_SIZE];
    size_t units_length;
    char text[UNITS_SIZE * 2];
    struct span decoded;
};

static bool is_stray_control(uint8_t byte)
{
    return byte < 0x20 && (byte < '\a' || byte > '\r') && byte != '\033';
}

enum encoding encoding_of(struct span head)
{
    if (span_starts_with(head, "\xff\xfe") || span_starts_with(head, "\xfe\xff"))
        return ENCODING_UTF16;
    size_t controls = 0;
    for (const char *at = head.start; at < head.end; at++)
        controls += is_stray_control((uint8_t)*at);
    /* Compressed data has one control byte in ten; garbage in a few names has far fewer. */
    return controls * 20 > span_length(head) ? ENCODING_BINARY : ENCODING_BYTES;
}

static bool decode_more(struct utf16 *utf16)
{
    size_t count = stream_read(utf16->input, utf16->units + utf16->units_length,
                               sizeof utf16->units - utf16->units_length);
    char *in = utf16->units;
    char *out = utf16->text;
    size_t in_left = utf16->units_length + count;
    size_t out_left = sizeof utf16->text;
    while (iconv(utf16->converter, &in, &in_left, &out, &out_left) == (size_t)-1 &&
           errno == EILSEQ && in_left >= 2) {
        in += 2; /* half of a surrogate pair */
        in_left -= 2;
    }
    memmove(utf16->units, in, in_left);
    utf16->units_length = in_left;
    utf16->decoded = (struct span){utf16->text, out};
    return count > 0;
}

static ssize_t fill(struct stream *stream, char *bytes, size_t size)
{
    struct utf16 *utf16 = stream->context;
    if ((intptr_t)utf16->converter == -1)
        return stream_fail(utf16->input, "this system's iconv cannot read UTF-16");
    while (span_is_empty(utf16->decoded)) {
        if (!decode_more(utf16))
            return 0;
    }
    size = MIN(size, span_length(utf16->decoded));
    memcpy(bytes, utf16->decoded.start, size);
    utf16->decoded.start += size;
    return (ssize_t)size;
}

struct stream *decoded_open(struct stream *storage, struct stream *source)
{
    if (encoding_of(stream_head(source)) != ENCODING_UTF16)
        return source;
    struct utf16 *state = allocate(1, sizeof *state);
    state->input = source;
    state->converter = iconv_open("UTF-8", "UTF-16"); /* which reads the mark */
    stream_init(storage, fill, state);
    return storage;
}

void decoded_close(struct stream *decoded, const struct stream *source)
{
    if (decoded == source)
        return;
    struct utf16 *state = decoded->context;
    if ((intptr_t)state->converter != -1)
        iconv_close(state->converter);
    free(state);
    stream_release(decoded);
}
