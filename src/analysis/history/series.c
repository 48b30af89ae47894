#include "src/analysis/history/trends.h"

enum { POINTS_MIN = 5, MINUTES_IN_DAY = 24 * 60, SLOPE_IN_ERRORS = 6 };

/* Makes room by dropping the point whose neighbours lie closest for their age. */
void series_add(struct series *series, struct point point)
{
    struct point *points = series->points;
    unsigned dropped = 1;
    double closest = INFINITY;
    if (series->count && point.minute <= points[series->count - 1].minute)
        return;
    for (unsigned i = 1; series->count == SERIES_POINTS && i + 1 < SERIES_POINTS; i++) {
        double gap = (double)(points[i + 1].minute - points[i - 1].minute) /
                     (point.minute - points[i].minute);
        dropped = gap < closest ? i : dropped;
        closest = fmin(gap, closest);
    }
    if (series->count == SERIES_POINTS)
        memmove(points + dropped, points + dropped + 1,
                (--series->count - dropped) * sizeof *points);
    points[series->count++] = point;
}

/* The change that is worth telling, with the sign of what is worse: dB, degrees or decades. */
static double notable_change(unsigned quantity)
{
    if (quantity == PHY_RX_POWER || quantity == PHY_TX_POWER)
        return -1.5;
    return quantity == PHY_TEMPERATURE ? 8 : 1;
}

/* By least squares. The slope in its standard errors; 0 for one jump or a small change. */
static double fit_line(const struct series *series, unsigned first, double *per_day)
{
    const struct point *points = series->points + first;
    unsigned count = series->count - first;
    double notable = notable_change(series->quantity);
    double mean[2] = {0, 0};
    double squares[3] = {0, 0, 0};
    double jump = 0;
    for (unsigned i = 0; i < count; i++) {
        mean[0] += (double)(points[i].minute - points->minute) / count;
        mean[1] += points[i].value / notable / count;
        jump = fmax(jump, i ? (points[i].value - points[i - 1].value) / notable : 0);
    }
    for (unsigned i = 0; i < count; i++) {
        double x = (double)(points[i].minute - points->minute) - mean[0];
        double y = points[i].value / notable - mean[1];
        squares[0] += x * x;
        squares[1] += x * y;
        squares[2] += y * y;
    }
    double slope = squares[1] / squares[0];
    double change = (points[count - 1].value - points->value) / notable;
    double error = sqrt(fmax(squares[2] - slope * squares[1], 1e-9) / (count - 2) / squares[0]);
    *per_day = slope * notable * MINUTES_IN_DAY;
    return change >= 1 && jump * 2 <= change ? slope / error : 0;
}

bool series_find_trend(const struct series *series, struct trend *trend)
{
    double best = SLOPE_IN_ERRORS;
    trend->series = NULL;
    for (unsigned first = 0; first + POINTS_MIN <= series->count; first++) {
        double per_day;
        double sureness = fit_line(series, first, &per_day);
        if (sureness <= best)
            continue;
        double left = (series->limit - series->points[series->count - 1].value) / per_day;
        best = sureness;
        *trend = (struct trend){series, (uint8_t)first, (float)per_day, left < 0 ? 0 : (float)left};
    }
    return trend->series;
}
