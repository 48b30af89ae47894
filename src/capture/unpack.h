/* Opens compression and archives, to any depth, and hands over each plain member as a stream.
 * Nothing is written to disk. */
#ifndef IBTRIAGE_CAPTURE_UNPACK_H
#define IBTRIAGE_CAPTURE_UNPACK_H

#include "src/capture/capture.h"
#include "src/capture/stream.h"

struct member {
    const char *path; /* printable; nested archives are joined by '!' */
    int64_t modified;
    struct stream *stream;
};

struct member_visitor {
    struct capture *capture;
    void (*visit)(void *context, const struct member *member);
    void *context;
};

/* `descriptor` is the seekable file behind the member, or -1. With `is_whole_capture`, the paths
 * inside an archive are not prefixed with the archive's own. */
void unpack(const struct member_visitor *visitor, const struct member *member, int descriptor,
            bool is_whole_capture);

#endif
