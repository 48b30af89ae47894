/* Tells text from binary data, and decodes UTF-16. */
#ifndef IBTRIAGE_CAPTURE_ENCODING_H
#define IBTRIAGE_CAPTURE_ENCODING_H

#include "src/capture/stream.h"

enum encoding { ENCODING_BINARY, ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE };

enum encoding encoding_of(struct span head);

/* Makes `utf8` yield the text of `utf16`. Close it with utf16_close. */
void utf16_open(struct stream *utf8, struct stream *utf16, enum encoding encoding);
void utf16_close(struct stream *utf8);

#endif
