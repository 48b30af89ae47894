#include "src/wording/phrases.h"

#include "src/site/names.h"

const char *phrase_port(const struct result *result, struct arena *arena, struct port_ref ref)
{
    return phrase_named_port(arena, node_short_name(arena, result_node(result, ref)),
                             result_port_number(result, ref), result_port_label(result, ref));
}

const char *phrase_named_port(struct arena *arena, const char *node, uint8_t number,
                              const char *label)
{
    struct strbuf text = {0};
    strbuf_add(&text, node);
    if (number)
        strbuf_format(&text, " port %u", number);
    if (label)
        strbuf_format(&text, " (%s)", label);
    return strbuf_finish(&text, arena);
}

const char *phrase_port_state(struct arena *arena, const struct port *port)
{
    const char *logical = logical_state_name(port->logical);
    const char *physical = physical_state_name(port->physical);
    const char *states = logical ? arena_format(arena, "%s%s%s", logical, physical ? "/" : "",
                                                physical ? physical : "")
                                 : NULL;
    switch ((enum presence)port->presence) {
    case PORT_UNSEEN:
        return "not seen";
    case PORT_DOWN:
        return states ? states : "Down";
    case PORT_NO_PEER:
        return "down or not answering";
    case PORT_SILENT:
        return states ? arena_format(arena, "%s, but the peer does not answer", states)
                      : "up, but the peer does not answer";
    case PORT_PEER_UNKNOWN:
        return arena_format(arena, "%s to a peer that is not identified",
                            rate_text(arena, port->rate));
    case PORT_LINKED:
        break;
    }
    if (!states || port->logical == LOGICAL_ACTIVE)
        return rate_text(arena, port->rate);
    return arena_format(arena, "%s %s", rate_text(arena, port->rate), states);
}

const char *phrase_agree(uint64_t count, const char *one, const char *many)
{
    return count == 1 ? one : many;
}

const char *phrase_flags(struct arena *arena, const char *const *names, unsigned flags)
{
    struct strbuf text = {0};
    for (unsigned i = 0; names[i]; i++) {
        if (flags >> i & 1) {
            strbuf_separate(&text, ", ");
            strbuf_add(&text, names[i]);
        }
    }
    return strbuf_finish(&text, arena);
}

static const char *phrase_value(struct arena *arena, enum reading_kind kind,
                                struct reading_value value)
{
    switch (reading_info(kind)->type) {
    case VALUE_SECONDS:
        return time_duration_text(arena, (int64_t)MIN(value.number, UINT32_MAX) * SECOND);
    case VALUE_REAL:
        return arena_format(arena, "%g", value.real);
    case VALUE_CHOICE:
        return reading_choice_name(kind, value.number) ? reading_choice_name(kind, value.number)
                                                       : "unknown";
    case VALUE_TEXT:
    case VALUE_MESSAGE:
        return value.text;
    default:
        return arena_format(arena, "%" PRIu64, value.number);
    }
}

const char *phrase_reading(struct arena *arena, const struct placed_reading *reading)
{
    const char *unit = reading_info(reading->kind)->unit;
    return arena_format(arena, "%s%s%s%s", phrase_value(arena, reading->kind, reading->value),
                        unit ? " " : "", unit ? unit : "",
                        reading->lane ? arena_format(arena, " on lane %u", reading->lane) : "");
}
