/* Never guess silently: notes on what was skipped, assumed or cut short. */
#ifndef IBTRIAGE_WORDING_NOTES_H
#define IBTRIAGE_WORDING_NOTES_H

#include "src/analysis/assessment.h"

void word_notes(struct assessment *assessment);
/* "3 planned links cannot be checked, as ...", for the plan's unplaced or out of sight links. */
const char *phrase_unchecked_links(const struct result *result, struct arena *arena,
                                   const struct planned_links *links);

/* For the files that write notes. */
struct noter {
    struct assessment *assessment;
    struct arena *arena;
    const struct result *result;
    const char *who; /* "after: " or the like, which starts each note; may be empty */
};

void add_note(const struct noter *noter, const char *format, ...) PRINTF_LIKE(2, 3);
/* What the checks of a subnet saw, and made no finding of. */
void note_checks(const struct noter *noter);
void note_idle_waivers(const struct noter *noter);

#endif
