#include "src/capture/gunzip.h"

#include "src/capture/inflater.h"

enum { GZIP_FIRST_BYTE = 0x1f, GZIP_TIME_AT = 4, GZIP_TIME_SIZE = 4 };

struct gunzip {
    struct stream *compressed;
    struct inflater *inflater;
    struct inflater_buffers buffers;
    enum inflation status;
    uint8_t input[64 * 1024];
};

bool gunzip_recognises(struct span head)
{
    return span_starts_with(head, "\x1f\x8b\x08");
}

int64_t gunzip_modified(struct span head)
{
    int64_t seconds = 0;
    for (int i = GZIP_TIME_SIZE - 1; i >= 0 && span_length(head) >= GZIP_TIME_AT + GZIP_TIME_SIZE;
         i--)
        seconds = seconds << 8 | (uint8_t)head.start[GZIP_TIME_AT + i];
    return seconds;
}

static bool refill(struct gunzip *gunzip)
{
    if (!gunzip->buffers.input_left) {
        gunzip->buffers.input = gunzip->input;
        gunzip->buffers.input_left =
            (uint32_t)stream_read(gunzip->compressed, (char *)gunzip->input, sizeof gunzip->input);
    }
    return gunzip->buffers.input_left > 0;
}

static ssize_t fill(struct stream *stream, char *bytes, size_t size)
{
    struct gunzip *gunzip = stream->context;
    struct inflater_buffers *buffers = &gunzip->buffers;
    uint32_t room = (uint32_t)MIN(size, (size_t)INT32_MAX);
    buffers->output = (uint8_t *)bytes;
    buffers->output_left = room;
    while (buffers->output_left == room) {
        if (gunzip_is_corrupt(stream))
            return stream_fail(stream, gunzip->status == INFLATION_BAD_CHECKSUM
                                           ? "its checksum is wrong"
                                           : "invalid data");
        bool has_input = refill(gunzip);
        if (gunzip->status == INFLATION_ENDED) {
            /* Tape blocking pads the last member with zeros. */
            if (!has_input || *buffers->input != GZIP_FIRST_BYTE)
                return 0;
            inflater_restart(gunzip->inflater);
        }
        gunzip->status = inflater_run(gunzip->inflater, buffers);
        if (gunzip->status == INFLATION_GOES_ON && !has_input && buffers->output_left == room)
            return stream_fail(stream, "the gzip data is cut short");
    }
    return (ssize_t)(room - buffers->output_left);
}

void gunzip_open(struct stream *expanded, struct stream *compressed)
{
    struct gunzip *gunzip = allocate(1, sizeof *gunzip);
    gunzip->compressed = compressed;
    gunzip->inflater = inflater_create();
    stream_init(expanded, fill, gunzip);
}

bool gunzip_is_corrupt(const struct stream *expanded)
{
    const struct gunzip *gunzip = expanded->context;
    return gunzip->status >= INFLATION_BAD_DATA;
}

void gunzip_close(struct stream *expanded)
{
    struct gunzip *gunzip = expanded->context;
    inflater_destroy(gunzip->inflater);
    free(gunzip);
    stream_release(expanded);
}
