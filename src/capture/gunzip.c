/* gzip is not left to libarchive. Its filter verifies no checksum, so a flipped bit would pass as a
 * changed GUID, and it drops the last 64 KiB before a cut. ISA-L is faster than zlib. */
#ifdef WITH_ISAL
#include <isa-l/igzip_lib.h>
#else
#include <zlib.h>
#endif

#include "src/capture/archive_reader.h"

enum { GZIP_FIRST_BYTE = 0x1f, GZIP_WINDOW_BITS = 15 + 16 };

enum inflation { INFLATION_ENDED, INFLATION_GOES_ON, INFLATION_BAD_DATA, INFLATION_BAD_CHECKSUM };

/* The states of both libraries have the same names for their buffers. */
struct gunzip {
#ifdef WITH_ISAL
    struct inflate_state state;
    /* Read apart, since before 2.31 isal_inflate forgets a header that spans two calls. */
    struct isal_gzip_header header;
    bool has_header;
#else
    z_stream state;
#endif
    enum inflation status; /* of the latest member; before the first, as if one had ended */
    uint8_t input[64 * 1024];
};

/* Advances both buffers as far as it can. After a member has ended, it begins the next. */
static enum inflation inflate_some(struct gunzip *gunzip)
{
#ifdef WITH_ISAL
    struct inflate_state *state = &gunzip->state;
    if (gunzip->status == INFLATION_ENDED) {
        isal_inflate_reset(state);
        isal_gzip_header_init(&gunzip->header);
        state->crc_flag = ISAL_GZIP_NO_HDR_VER;
        gunzip->has_header = false;
    }
    int status =
        gunzip->has_header ? ISAL_DECOMP_OK : isal_read_gzip_header(state, &gunzip->header);
    gunzip->has_header = status == ISAL_DECOMP_OK;
    if (gunzip->has_header)
        status = isal_inflate(state);
    if (status < 0)
        return status == ISAL_INCORRECT_CHECKSUM ? INFLATION_BAD_CHECKSUM : INFLATION_BAD_DATA;
    return state->block_state == ISAL_BLOCK_FINISH ? INFLATION_ENDED : INFLATION_GOES_ON;
#else
    z_stream *state = &gunzip->state;
    if (gunzip->status == INFLATION_ENDED)
        inflateReset(state);
    int status = inflate(state, Z_NO_FLUSH);
    if (status == Z_OK || status == Z_BUF_ERROR || status == Z_STREAM_END)
        return status == Z_STREAM_END ? INFLATION_ENDED : INFLATION_GOES_ON;
    bool is_checksum =
        state->msg && (strstr(state->msg, "data check") || strstr(state->msg, "length check"));
    return is_checksum ? INFLATION_BAD_CHECKSUM : INFLATION_BAD_DATA;
#endif
}

static size_t fill(struct stream *stream, char *bytes, size_t size)
{
    struct gunzip *gunzip = stream->context;
    uint32_t room = (uint32_t)MIN(size, (size_t)INT32_MAX);
    gunzip->state.next_out = (uint8_t *)bytes;
    gunzip->state.avail_out = room;
    while (gunzip->state.avail_out == room) {
        if (gunzip->status >= INFLATION_BAD_DATA)
            return stream_fail(stream, TROUBLE_CORRUPT,
                               gunzip->status == INFLATION_BAD_CHECKSUM ? "its checksum is wrong"
                                                                        : "invalid data");
        if (!gunzip->state.avail_in) {
            gunzip->state.next_in = gunzip->input;
            gunzip->state.avail_in =
                (uint32_t)stream_read(stream->input, (char *)gunzip->input, sizeof gunzip->input);
        }
        bool has_input = gunzip->state.avail_in > 0;
        /* Tape blocking pads the last member with zeros. */
        if (gunzip->status == INFLATION_ENDED &&
            (!has_input || *gunzip->state.next_in != GZIP_FIRST_BYTE))
            return 0;
        gunzip->status = inflate_some(gunzip);
        if (gunzip->status == INFLATION_GOES_ON && !has_input && gunzip->state.avail_out == room)
            return stream_fail(stream, TROUBLE_CUT, "the gzip data is cut short");
    }
    return room - gunzip->state.avail_out;
}

static void release(void *context)
{
#ifndef WITH_ISAL
    inflateEnd(&((struct gunzip *)context)->state);
#endif
    free(context);
}

void gunzip_open(struct stream *expanded, struct stream *compressed)
{
    struct gunzip *gunzip = allocate(1, sizeof *gunzip);
#ifdef WITH_ISAL
    isal_inflate_init(&gunzip->state);
#else
    must_have(inflateInit2(&gunzip->state, GZIP_WINDOW_BITS) == Z_OK ? gunzip : NULL);
#endif
    *expanded = (struct stream){fill, release, gunzip, .input = compressed};
}
