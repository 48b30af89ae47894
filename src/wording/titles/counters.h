/* The titles and next steps of incidents about counters. */
#ifndef IBTRIAGE_WORDING_TITLES_COUNTERS_H
#define IBTRIAGE_WORDING_TITLES_COUNTERS_H

#include "src/wording/titles/story.h"

story_writer tell_drops, tell_errors_high;

#endif
