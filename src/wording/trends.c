/* A trend in words. */
#include "src/base/strbuf.h"
#include "src/base/timestamp.h"
#include "src/wording/history.h"

enum { DAYS_FORESEEN = 3650 };

const char *phrase_quantity(struct arena *arena, const struct series *series)
{
    if (series->quantity >= QUANTITY_ERRORS)
        return series->quantity == QUANTITY_ERRORS ? "errors an hour" : "falls an hour";
    if (series->quantity < PHY_RX_POWER)
        return phy_measure_info(series->quantity)->words;
    return arena_format(arena, "%s light of lane %u",
                        series->quantity == PHY_RX_POWER ? "Rx" : "Tx", series->lane);
}

const char *phrase_series_value(struct arena *arena, const struct series *series, float value)
{
    if (quantity_is_logarithmic(series->quantity))
        return arena_format(arena, series->quantity < PHY_BER_COUNT ? "%.2g" : "%.3g",
                            pow(10, value));
    return arena_format(arena, series->quantity == PHY_TEMPERATURE ? "%.0f C" : "%.1f dBm", value);
}

const char *phrase_trend(struct arena *arena, const struct trend *trend)
{
    const struct series *series = trend->series;
    struct point first = series->points[trend->first];
    struct point last = series->points[series->count - 1];
    struct strbuf text = {0};
    strbuf_format(&text, "%s went from %s to %s since %.10s", phrase_quantity(arena, series),
                  phrase_series_value(arena, series, first.value),
                  phrase_series_value(arena, series, last.value),
                  time_to_minute(arena, first.minute * MINUTE));
    if (trend->days_left <= 0)
        strbuf_format(&text, ", past its limit of %s",
                      phrase_series_value(arena, series, series->limit));
    else if (trend->days_left < DAYS_FORESEEN)
        strbuf_format(
            &text, "; at this pace it reaches its limit of %s on %.10s",
            phrase_series_value(arena, series, series->limit),
            time_to_minute(arena, last.minute * MINUTE + (int64_t)(trend->days_left * (float)DAY)));
    return strbuf_finish(&text, arena);
}
