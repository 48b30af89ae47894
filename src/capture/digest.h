/* The SHA-256 of a stream, computed while it is read. */
#ifndef IBTRIAGE_CAPTURE_DIGEST_H
#define IBTRIAGE_CAPTURE_DIGEST_H

#include "src/capture/capture.h"

/* Makes `passed` yield the bytes of `input`. Close it with digest_close. */
void digest_open(struct stream *passed, struct stream *input);
/* Reads what is left, and writes the digest in hex. */
void digest_finish(struct stream *passed, char sha256[SHA256_TEXT_SIZE]);
void digest_close(struct stream *passed);

#endif
