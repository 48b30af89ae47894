#include "src/model/event.h"

#include "src/model/choice_names.h"

const char *event_severity_name(enum event_severity severity)
{
    return names_of_event_severities[severity];
}

bool event_severity_from_name(struct span name, enum event_severity *severity)
{
    for (unsigned i = 0; names_of_event_severities[i]; i++) {
        if (span_equals_nocase(name, names_of_event_severities[i])) {
            *severity = i;
            return true;
        }
    }
    return false;
}
