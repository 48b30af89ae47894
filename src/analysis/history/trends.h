/* What each port's readings do over the captures, and which of them get steadily worse. */
#ifndef IBTRIAGE_ANALYSIS_HISTORY_TRENDS_H
#define IBTRIAGE_ANALYSIS_HISTORY_TRENDS_H

#include "src/model/phy.h"

enum { SERIES_POINTS = 20 };

/* The measures of phy.h are quantities too. */
enum { QUANTITY_ERRORS = PHY_MEASURE_COUNT, QUANTITY_FALLS };

/* Rates and BERs are kept as their logarithms, on which a steady worsening is a line. */
struct series {
    struct point {
        uint32_t minute; /* since 1970 */
        float value;
    } points[SERIES_POINTS]; /* the older, the fewer are kept */
    uint32_t module;         /* a hash of its serial; 0 without one */
    float limit;             /* NAN where none is known */
    uint8_t count, quantity, lane;
};

struct trend {
    const struct series *series;
    uint8_t first; /* of the points that it holds for */
    float per_day;
    float days_left; /* until the limit; NAN without one */
};

static inline bool quantity_is_logarithmic(unsigned quantity)
{
    return quantity < PHY_BER_COUNT || quantity >= QUANTITY_ERRORS;
}

void series_add(struct series *series, struct point point);
/* Fails unless the newest points get steadily and notably worse. */
bool series_find_trend(const struct series *series, struct trend *trend);

#endif
