/* A trend in words. */
#ifndef IBTRIAGE_WORDING_TRENDS_H
#define IBTRIAGE_WORDING_TRENDS_H

#include "src/analysis/history/trends.h"

/* "Rx light of lane 2" */
const char *phrase_quantity(struct arena *arena, const struct series *series);
/* One of the series' values, with its unit. */
const char *phrase_series_value(struct arena *arena, const struct series *series, float value);
const char *phrase_trend(struct arena *arena, const struct trend *trend);

#endif
