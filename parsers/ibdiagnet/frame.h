/* The header and trailer that ibdiagnet puts around each of its text reports. */
#ifndef IBTRIAGE_PARSERS_IBDIAGNET_FRAME_H
#define IBTRIAGE_PARSERS_IBDIAGNET_FRAME_H

#include "src/model/scan.h"

struct ibdiagnet_frame {
    bool is_open;
    bool promises_trailer; /* from version 2.10 */
    struct timestamp time;
};

enum frame_line { FRAME_NONE, FRAME_BEGINS, FRAME_HEADER, FRAME_ENDS };

/* Reads the line into `frame` if it is one of the frame's. */
enum frame_line ibdiagnet_frame_read(struct ibdiagnet_frame *frame, struct span line);

/* "2025-01-02 03:04:05 KST +0900" */
bool ibdiagnet_read_time(struct span text, struct timestamp *time);

#endif
