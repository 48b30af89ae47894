/* What mail, CI logs and parallel shells put before every line. Each function consumes only what it
 * matches. */
#ifndef IBTRIAGE_CAPTURE_PREFIXES_H
#define IBTRIAGE_CAPTURE_PREFIXES_H

#include "src/base/pattern.h"
#include "src/capture/lines.h"

/* "2026-12-11T08:00:01.1234567Z ", "[08:00:01] ", "Dec 11 08:00:01 " and the like. */
bool prefix_take_timestamp(struct span *text);
/* "gpu017: " or "gpu[001-004]: ", but not the name of a program. */
bool prefix_take_hosts(struct span *text, struct span *hosts);

/* Makes `rest`, which ends where the line does, the line's text. */
void line_drop_prefix(struct line *line, struct span rest);
/* "> ", at any depth. */
bool line_drop_quotes(struct line *line);

#endif
