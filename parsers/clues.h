/* A cheap test for the long stretches of a system dump that are about other things. */
#ifndef IBTRIAGE_PARSERS_CLUES_H
#define IBTRIAGE_PARSERS_CLUES_H

#include "src/base/span.h"

/* False only for a line that begins no format, and is no prompt, frame or message of a scan. */
bool line_has_clue(struct span line);
/* Marks the rows of the table of messages whose phrases the line holds. Fails if there is none. */
bool line_find_messages(struct span line, bool *messages);

#endif
