/* Puts an assessment into words: its incidents, its notes, its limits and its summary. */
#ifndef IBTRIAGE_WORDING_SUMMARY_H
#define IBTRIAGE_WORDING_SUMMARY_H

#include "src/analysis/assessment.h"

void word_assessment(struct assessment *assessment);
/* One step of that, in notes.c. */
void word_notes(struct assessment *assessment);
/* The text, or as many of its words as fit into `width` characters with " ..." after them. */
const char *summary_clip(struct arena *arena, const char *text, size_t width);

/* Short enough for the headline. */
const char *limit_headline(const struct assessment *assessment, struct arena *arena,
                           const struct limit *limit);
/* The same, without what only a user of ibtriage can act on. */
const char *limit_for_customer(const struct assessment *assessment, struct arena *arena,
                               const struct limit *limit);
/* With its place, and what to ask for; NULL where the headline or an incident says it all. */
const char *limit_detail(struct arena *arena, const struct limit *limit);

/* "3 planned links cannot be checked, as ...", for the plan's unplaced or out of sight links. */
const char *phrase_unchecked_links(const struct result *result, struct arena *arena,
                                   const struct planned_links *links);

#endif
