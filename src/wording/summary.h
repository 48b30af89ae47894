/* Puts an assessment into words: its incidents, its notes and its summary. */
#ifndef IBTRIAGE_WORDING_SUMMARY_H
#define IBTRIAGE_WORDING_SUMMARY_H

#include "src/analysis/assessment.h"

void word_assessment(struct assessment *assessment);
/* One step of that, in notes.c. */
void word_notes(struct assessment *assessment);
/* The text, or as many of its words as fit into `width` characters with " ..." after them. */
const char *summary_clip(struct arena *arena, const char *text, size_t width);

#endif
