/* The details of findings that only events show. */
#include "src/wording/detail_writers.h"

const char *detail_events(const struct detail *detail)
{
    return detail->facts->events.last->text;
}
