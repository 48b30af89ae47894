#include "src/wording/alarms.h"

#include "src/model/ufm_types.h"
#include "src/wording/phrases.h"

static const char *phrase_part(struct arena *arena, const struct event *event)
{
    static const char *const names[] = {[PART_POWER_SUPPLY] = "power supply PS",
                                        [PART_FAN] = "fan",
                                        [PART_MANAGEMENT] = "management module",
                                        [PART_OTHER] = "module"};
    return event->part ? arena_format(arena, "%s %u", names[event->part], event->part_number)
                       : "a module";
}

const char *phrase_alarm(const struct result *result, struct arena *arena,
                         const struct finding *finding)
{
    if (!finding->is_from_events)
        return finding->facts.readings.now->value.text;
    const struct event *event = finding->facts.events.last;
    bool is_of_port = finding->port_count && finding->subject.kind != SUBJECT_NODE;
    unsigned number = is_of_port ? result_port_number(result, finding->witness)
                      : finding->absent_count && !finding->absent[0].place.is_adapter
                          ? finding->absent[0].place.number
                          : 0;
    const char *at = number ? arena_format(arena, " at port %u", number) : "";
    if (event->part && finding->class == CLASS_HARDWARE_ALARM)
        at = arena_format(arena, " at %s", phrase_part(arena, event));
    switch (event_meaning(event)) {
    case MEANS_PART_FAILED:
        return arena_format(arena, "%s has failed", phrase_part(arena, event));
    case MEANS_PART_REMOVED:
        return arena_format(arena, "%s is off or removed", phrase_part(arena, event));
    case MEANS_TEMPERATURE:
        return arena_format(arena, "the temperature is out of range%s", at);
    case MEANS_POWER:
        return arena_format(arena, "the voltage or current is too high%s", at);
    case MEANS_CHIP_FAILED:
        return "a switch chip has failed";
    case MEANS_BIT_ERRORS:
    case MEANS_SOME_BIT_ERRORS:
        return arena_format(arena, "the bit error rate is high%s", at);
    case MEANS_ERRORS:
        return arena_format(arena, "errors are rising%s", at);
    case MEANS_DROPS:
        return arena_format(arena, "packets are being dropped%s", at);
    default:
        break;
    }
    const struct ufm_type *type = ufm_type_by_number(event->type);
    return type ? arena_format(arena, "UFM reports \"%s\"%s", type->name, at)
                : arena_format(arena, "%s reports a fault%s", event->from_opensm ? "OpenSM" : "UFM",
                               at);
}

const char *phrase_absent_port(struct arena *arena, const struct absent_port *port)
{
    return phrase_named_port(arena, port->node, port->place.is_adapter ? 0 : port->place.number,
                             NULL);
}
