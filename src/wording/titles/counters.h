/* The titles and next steps of incidents about counters. */
#ifndef IBTRIAGE_WORDING_TITLES_COUNTERS_H
#define IBTRIAGE_WORDING_TITLES_COUNTERS_H

#include "src/wording/titles/story.h"

#define ADVICE_FOR_DROPS                                                                           \
    "Discards mean that the far end takes packets too slowly, or that the MTUs differ: check the " \
    "load and the PCIe link of the host there. Overruns mean that flow control fails: compare "    \
    "the firmware and settings of both ends."

story_writer tell_drops, tell_errors_high;

#endif
