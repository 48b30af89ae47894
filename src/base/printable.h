/* Turns untrusted bytes into text that is safe to print: valid UTF-8 without control characters.
 * Every name and path passes through here once, on its way in. */
#ifndef IBTRIAGE_BASE_PRINTABLE_H
#define IBTRIAGE_BASE_PRINTABLE_H

#include "src/base/strbuf.h"

/* Bytes that are not UTF-8 become U+FFFD, and control characters become blanks. */
void printable_add(struct strbuf *out, struct span bytes);
char *printable_copy(struct arena *arena, struct span bytes);

/* Like printable_copy, with blanks trimmed and runs of blanks reduced to one. */
const char *printable_name(struct arena *arena, struct span bytes);

/* The number of characters in valid UTF-8. */
size_t printable_width(struct span text);

#endif
