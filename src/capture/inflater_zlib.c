#include <zlib.h>

#include "src/base/memory.h"
#include "src/capture/inflater.h"

enum { GZIP_WINDOW_BITS = 15 + 16 };

struct inflater {
    z_stream zlib;
};

struct inflater *inflater_create(void)
{
    struct inflater *inflater = allocate(1, sizeof *inflater);
    return must_have(inflateInit2(&inflater->zlib, GZIP_WINDOW_BITS) == Z_OK ? inflater : NULL);
}

void inflater_restart(struct inflater *inflater)
{
    inflateReset(&inflater->zlib);
}

void inflater_destroy(struct inflater *inflater)
{
    inflateEnd(&inflater->zlib);
    free(inflater);
}

enum inflation inflater_run(struct inflater *inflater, struct inflater_buffers *buffers)
{
    z_stream *zlib = &inflater->zlib;
    zlib->next_in = buffers->input;
    zlib->avail_in = buffers->input_left;
    zlib->next_out = buffers->output;
    zlib->avail_out = buffers->output_left;
    int status = inflate(zlib, Z_NO_FLUSH);
    *buffers =
        (struct inflater_buffers){zlib->next_in, zlib->next_out, zlib->avail_in, zlib->avail_out};
    if (status == Z_OK || status == Z_BUF_ERROR)
        return INFLATION_GOES_ON;
    if (status == Z_STREAM_END)
        return INFLATION_ENDED;
    bool is_checksum =
        zlib->msg && (strstr(zlib->msg, "data check") || strstr(zlib->msg, "length check"));
    return is_checksum ? INFLATION_BAD_CHECKSUM : INFLATION_BAD_DATA;
}
