/* One gzip member at a time, through ISA-L where the build has it, as that is faster than zlib. */
#ifndef IBTRIAGE_CAPTURE_INFLATER_H
#define IBTRIAGE_CAPTURE_INFLATER_H

#include "src/base/span.h"

enum inflation { INFLATION_GOES_ON, INFLATION_ENDED, INFLATION_BAD_DATA, INFLATION_BAD_CHECKSUM };

struct inflater *inflater_create(void);
/* Prepares for the next member. */
void inflater_restart(struct inflater *inflater);
void inflater_destroy(struct inflater *inflater);

struct inflater_buffers {
    uint8_t *input, *output;
    uint32_t input_left, output_left;
};

/* Advances both buffers as far as it can. */
enum inflation inflater_run(struct inflater *inflater, struct inflater_buffers *buffers);

#endif
