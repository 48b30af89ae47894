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

uint32_t error_code_from_name(struct span name)
{
    uint64_t code = 0;
    if (span_to_hex(name, &code))
        return (uint32_t)code;
    for (code = 0; !span_is_empty(name); name.start++)
        code = code * 36 +
               (uint64_t)(is_digit(*name.start) ? *name.start - '0' : *name.start - 'A' + 10);
    return (uint32_t)code + UINT16_MAX;
}

const char *error_code_name(struct arena *arena, uint32_t code)
{
    char name[8] = "0000000";
    char *at = name + sizeof name - 1;
    if (code <= UINT16_MAX)
        return arena_format(arena, "%04X", code);
    for (code -= UINT16_MAX; code; code /= 36)
        *--at = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[code % 36];
    return arena_format(arena, "%s", MIN(at, name + 3));
}
