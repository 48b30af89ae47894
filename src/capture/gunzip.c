#include "src/capture/gunzip.h"

#include <zlib.h>

enum { GZIP_WINDOW_BITS = 15 + 16, GZIP_FIRST_BYTE = 0x1f };

struct gunzip {
    struct stream *compressed;
    z_stream zlib;
    gz_header header;
    bool between_members;
    const char *corruption;
    char input[64 * 1024];
};

bool gunzip_recognises(struct span head)
{
    return span_starts_with(head, "\x1f\x8b\x08");
}

static bool refill(struct gunzip *gunzip)
{
    if (!gunzip->zlib.avail_in) {
        gunzip->zlib.next_in = (Bytef *)gunzip->input;
        gunzip->zlib.avail_in =
            (uInt)stream_read(gunzip->compressed, gunzip->input, sizeof gunzip->input);
    }
    return gunzip->zlib.avail_in > 0;
}

static ssize_t fill(struct stream *stream, char *bytes, size_t size)
{
    struct gunzip *gunzip = stream->context;
    z_stream *zlib = &gunzip->zlib;
    uInt room = (uInt)MIN(size, (size_t)INT32_MAX);
    zlib->next_out = (Bytef *)bytes;
    zlib->avail_out = room;
    while (zlib->avail_out == room) {
        if (gunzip->corruption)
            return stream_fail(stream, gunzip->corruption);
        bool has_input = refill(gunzip);
        if (gunzip->between_members) {
            /* Tape blocking pads the last member with zeros. */
            if (!has_input || *zlib->next_in != GZIP_FIRST_BYTE)
                return 0;
            inflateReset(zlib);
        }
        int status = inflate(zlib, Z_NO_FLUSH);
        gunzip->between_members = status == Z_STREAM_END;
        if (status == Z_BUF_ERROR && !has_input)
            return stream_fail(stream, "the gzip data is cut short");
        if (status != Z_OK && status != Z_STREAM_END)
            gunzip->corruption = zlib->msg ? zlib->msg : "invalid data";
    }
    return (ssize_t)(room - zlib->avail_out);
}

void gunzip_open(struct stream *expanded, struct stream *compressed)
{
    struct gunzip *gunzip = allocate(1, sizeof *gunzip);
    gunzip->compressed = compressed;
    must_have(inflateInit2(&gunzip->zlib, GZIP_WINDOW_BITS) == Z_OK ? gunzip : NULL);
    inflateGetHeader(&gunzip->zlib, &gunzip->header);
    stream_init(expanded, fill, gunzip);
}

int64_t gunzip_modified(const struct stream *expanded)
{
    const struct gunzip *gunzip = expanded->context;
    return (int64_t)gunzip->header.time;
}

bool gunzip_is_corrupt(const struct stream *expanded)
{
    const struct gunzip *gunzip = expanded->context;
    return gunzip->corruption != NULL;
}

void gunzip_close(struct stream *expanded)
{
    struct gunzip *gunzip = expanded->context;
    inflateEnd(&gunzip->zlib);
    free(gunzip);
    stream_release(expanded);
}
