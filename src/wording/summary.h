/* Puts an assessment into words: its incidents, its notes and its summary. */
#ifndef IBTRIAGE_WORDING_SUMMARY_H
#define IBTRIAGE_WORDING_SUMMARY_H

#include "src/analysis/assessment.h"

void word_assessment(struct assessment *assessment);

#endif
