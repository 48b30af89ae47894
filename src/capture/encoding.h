/* Tells text from binary data, and decodes UTF-16. */
#ifndef IBTRIAGE_CAPTURE_ENCODING_H
#define IBTRIAGE_CAPTURE_ENCODING_H

#include "src/capture/stream.h"

enum encoding { ENCODING_BINARY, ENCODING_BYTES, ENCODING_UTF16 };

enum encoding encoding_of(struct span head);

/* Returns `source` itself, or `storage` opened as its UTF-8 if it is UTF-16. */
struct stream *decoded_open(struct stream *storage, struct stream *source);
void decoded_close(struct stream *decoded, const struct stream *source);

#endif
