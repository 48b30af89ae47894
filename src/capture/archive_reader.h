/* libarchive over a stream, in two steps: first any compression, then the archive inside it. */
#ifndef IBTRIAGE_CAPTURE_ARCHIVE_READER_H
#define IBTRIAGE_CAPTURE_ARCHIVE_READER_H

#include "src/capture/stream.h"

enum { ARCHIVE_BLOCK_SIZE = 64 * 1024 };

enum archive_trouble { TROUBLE_NONE, TROUBLE_CUT, TROUBLE_CORRUPT, TROUBLE_UNSUPPORTED };

struct archive_reader {
    struct archive *handle;
    struct stream *input;
    int descriptor;
    bool has_run_out; /* so a failure is a cut, and not wrong data */

    struct entry_progress {
        enum archive_trouble trouble;
        const char *bytes; /* what is left of libarchive's last block, which belongs at `offset` */
        size_t left;
        int64_t offset, position;
        bool has_ended;
        bool skips_holes; /* of a sparse member, which are otherwise read as zeros */
    } entry;
    char block[ARCHIVE_BLOCK_SIZE];
};

/* Makes `expanded` yield what `input` holds, be it compressed or not. gzip is left as it is. */
struct archive_reader *archive_reader_expand(struct stream *input, struct stream *expanded);
bool archive_reader_is_compressed(const struct archive_reader *reader);

/* `descriptor` is the seekable file behind `input`, or -1. `*status` is libarchive's. */
struct archive_reader *archive_reader_open(struct stream *input, int descriptor, int *status);
/* Makes `content` yield the entry whose header was read last. */
void archive_reader_begin_entry(struct archive_reader *reader, struct stream *content);
void archive_reader_close(struct archive_reader *reader);

#endif
