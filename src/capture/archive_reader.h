/* Streams of what compressed files and archives hold. Release each with stream_release. */
#ifndef IBTRIAGE_CAPTURE_ARCHIVE_READER_H
#define IBTRIAGE_CAPTURE_ARCHIVE_READER_H

#include "src/capture/stream.h"

void gunzip_open(struct stream *expanded, struct stream *compressed);

/* libarchive reads the rest in two steps: first any compression, then the archive inside it. */
struct archive_reader {
    struct archive *handle;
    struct stream *input; /* NULL where `descriptor` is read instead */
    int descriptor;
    bool has_run_out; /* so a failure is a cut, and not wrong data */

    struct entry_progress {
        struct span rest; /* of libarchive's last block, which belongs at `offset` */
        int64_t offset, position;
        bool has_ended;
        bool skips_holes; /* of a sparse member, which are otherwise read as zeros */
    } entry;
    char block[64 * 1024];
};

/* Makes `expanded` yield what `input` holds, and returns whether that was compressed. */
bool archive_reader_expand(struct stream *expanded, struct stream *input);

/* `descriptor` is the seekable file behind `input`, or -1. `*status` is libarchive's. */
struct archive_reader *archive_reader_open(struct stream *input, int descriptor, int *status);
/* Makes `content` yield the entry whose header was read last. */
void archive_reader_begin_entry(struct archive_reader *reader, struct stream *content);
void archive_reader_close(void *reader);

#endif
