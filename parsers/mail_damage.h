/* Notices that mail has wrapped or encoded a text. Neither is undone: a wrong guess at where a line
 * ended would invent links. */
#ifndef IBTRIAGE_PARSERS_MAIL_DAMAGE_H
#define IBTRIAGE_PARSERS_MAIL_DAMAGE_H

#include "parsers/text_source.h"

/* Zero it. */
struct mail_damage {
    uint32_t encoded_line, wrapped_line; /* the first of each, or 0 */
    uint32_t wraps;
    bool has_encoding_header;
    size_t widest, last_width; /* of the rows of scans; the second is 0 after any other line */
    bool last_was_damaged;
};

/* For each line, once it has been read. */
void mail_damage_watch(struct mail_damage *damage, const struct section *section,
                       enum line_use use);
/* Names the damage among the capture's problems, and lets the scans from `first_scan` on prove no
 * absence. Returns why the source may be of no use; NULL if it is undamaged. */
const char *mail_damage_report(const struct mail_damage *damage, struct section *section,
                               uint32_t first_scan);

#endif
