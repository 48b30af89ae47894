/* Undoes what terminals, pagers and mail programs do to a line of text. */
#ifndef IBTRIAGE_CAPTURE_SANITIZE_H
#define IBTRIAGE_CAPTURE_SANITIZE_H

#include "src/base/span.h"

/* Whether `text` holds anything but printable ASCII, tabs and newlines. */
bool sanitize_is_needed(struct span text);

/* Removes escape sequences, byte-order marks and pager prompts, applies backspaces, and restores
 * blanks and quotes from their typographic forms. Works in place, and returns the new length. */
size_t sanitize_line(char *line, size_t length);

#endif
