#include <isa-l/igzip_lib.h>

#include "src/base/memory.h"
#include "src/capture/inflater.h"

struct inflater {
    struct inflate_state state;
    /* Read apart, since before 2.31 isal_inflate forgets a header that spans two calls. */
    struct isal_gzip_header header;
    bool has_header;
};

struct inflater *inflater_create(void)
{
    struct inflater *inflater = allocate(1, sizeof *inflater);
    inflater_restart(inflater);
    return inflater;
}

void inflater_restart(struct inflater *inflater)
{
    isal_inflate_init(&inflater->state);
    isal_gzip_header_init(&inflater->header);
    inflater->state.crc_flag = ISAL_GZIP_NO_HDR_VER;
    inflater->has_header = false;
}

void inflater_destroy(struct inflater *inflater)
{
    free(inflater);
}

enum inflation inflater_run(struct inflater *inflater, struct inflater_buffers *buffers)
{
    struct inflate_state *state = &inflater->state;
    state->next_in = buffers->input;
    state->avail_in = buffers->input_left;
    state->next_out = buffers->output;
    state->avail_out = buffers->output_left;
    int status =
        inflater->has_header ? ISAL_DECOMP_OK : isal_read_gzip_header(state, &inflater->header);
    inflater->has_header = status == ISAL_DECOMP_OK;
    if (inflater->has_header)
        status = isal_inflate(state);
    *buffers = (struct inflater_buffers){state->next_in, state->next_out, state->avail_in,
                                         state->avail_out};
    if (status < 0)
        return status == ISAL_INCORRECT_CHECKSUM ? INFLATION_BAD_CHECKSUM : INFLATION_BAD_DATA;
    return state->block_state == ISAL_BLOCK_FINISH ? INFLATION_ENDED : INFLATION_GOES_ON;
}
