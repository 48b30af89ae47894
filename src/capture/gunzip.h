/* gzip is not left to libarchive. Its filter verifies no checksum, so a flipped bit
 * would pass as a changed GUID, and it drops the last 64 KiB before a cut. */
#ifndef IBTRIAGE_CAPTURE_GUNZIP_H
#define IBTRIAGE_CAPTURE_GUNZIP_H

#include "src/capture/stream.h"

bool gunzip_recognises(struct span head);

/* Makes `expanded` yield what `compressed` holds. Close it with gunzip_close. */
void gunzip_open(struct stream *expanded, struct stream *compressed);
/* The time in the header, in seconds; 0 for none. */
int64_t gunzip_modified(struct span head);
/* Whether the data is wrong, as opposed to cut short. */
bool gunzip_is_corrupt(const struct stream *expanded);
void gunzip_close(struct stream *expanded);

#endif
