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
    if (span_starts_with(head, "\xff\xfe"))
        return ENCODING_UTF16_LE;
    if (span_starts_with(head, "\xfe\xff"))
        return ENCODING_UTF16_BE;
    size_t length = span_length(head);
    size_t zeros[2] = {0};
    size_t controls = 0;
    for (size_t i = 0; i < length; i++) {
        zeros[i % 2] += head.start[i] == 0;
        controls += is_stray_control((uint8_t)head.start[i]);
    }
    /* Without a mark, UTF-16 shows in the zero beside each ASCII character. */
    for (int odd = 0; odd < 2; odd++) {
        if (zeros[odd] * 5 > length * 2 && (controls - zeros[odd]) * 50 < length)
            return odd ? ENCODING_UTF16_LE : ENCODING_UTF16_BE;
    }
    /* Compressed data has one control byte in ten; garbage in a few names has far fewer. */
    return controls * 20 > length ? ENCODING_BINARY : ENCODING_BYTES;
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

static void utf16_open(struct stream *utf8, struct stream *utf16, enum encoding encoding)
{
    struct utf16 *state = allocate(1, sizeof *state);
    state->input = utf16;
    state->converter = iconv_open("UTF-8", encoding == ENCODING_UTF16_LE ? "UTF-16LE" : "UTF-16BE");
    stream_init(utf8, fill, state);
}

static void utf16_close(struct stream *utf8)
{
    struct utf16 *state = utf8->context;
    if ((intptr_t)state->converter != -1)
        iconv_close(state->converter);
    free(state);
    stream_release(utf8);
}

struct stream *decoded_open(struct stream *storage, struct stream *source)
{
    enum encoding encoding = encoding_of(stream_head(source));
    if (encoding != ENCODING_UTF16_LE && encoding != ENCODING_UTF16_BE)
        return source;
    utf16_open(storage, source, encoding);
    return storage;
}

void decoded_close(struct stream *decoded, const struct stream *source)
{
    if (decoded != source)
        utf16_close(decoded);
}
