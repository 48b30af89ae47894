/* Deals the lines of a text source to the formats that recognizes them. */
#ifndef IBTRIAGE_PARSERS_TEXT_SOURCE_H
#define IBTRIAGE_PARSERS_TEXT_SOURCE_H

#include "parsers/section.h"

/* Reads all of `stream`. Returns why the source is of no use, for when no section was. */
const char *text_source_read(struct section *section, struct stream *stream);

#endif
