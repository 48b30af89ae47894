#include "src/model/event.h"

static const char *const severities[] = {"info", "warning", "minor", "critical"};

const char *event_severity_name(enum event_severity severity)
{
    return severities[severity];
}

bool event_severity_from_name(struct span name, enum event_severity *severity)
{
    for (unsigned i = 0; i < COUNT_OF(severities); i++) {
        if (span_equals_nocase(name, severities[i])) {
            *severity = i;
            return true;
        }
    }
    return false;
}
