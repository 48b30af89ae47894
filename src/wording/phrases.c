#include "src/wording/phrases.h"

#include "src/fabric/panel.h"
#include "src/fabric/readings.h"
#include "src/site/names.h"
#include "src/wording/grammar.h"

const char *phrase_face(const struct result *result, struct arena *arena, struct port_ref ref)
{
    /* An adapter's label is its PCI address, which matters only where its name tells nothing. */
    if (result_node(result, ref)->device && !node_is_switch(result_node(result, ref)))
        return NULL;
    const char *label = result_port_label(result, ref);
    return label ? label : panel_face(result_fabric(result, ref.side), arena, ref.port);
}

const char *phrase_port(const struct result *result, struct arena *arena, struct port_ref ref)
{
    return phrase_named_port(arena, node_short_name(arena, result_node(result, ref)),
                             result_port_number(result, ref), phrase_face(result, arena, ref));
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
    if (port->presence == PORT_LINKED && port->logical == LOGICAL_ACTIVE)
        return rate_text(arena, port->rate);
    const char *logical = logical_state_name(port->logical);
    const char *physical = physical_state_name(port->physical);
    const char *states = logical ? phrase_joined(arena, logical, "/", physical) : NULL;
    switch ((enum presence)port->presence) {
    case PORT_UNSEEN:
        return "not seen";
    case PORT_DOWN:
        return states ? states : "Down";
    case PORT_NO_PEER:
        return "down or not answering";
    case PORT_SILENT:
        return arena_format(arena, "%s, but the peer does not answer", states ? states : "up");
    case PORT_PEER_UNKNOWN:
        return arena_format(arena, "%s to a peer that is not identified",
                            rate_text(arena, port->rate));
    default:
        return phrase_joined(arena, rate_text(arena, port->rate), " ", states);
    }
}

const char *phrase_agree(uint64_t count, const char *one, const char *many)
{
    return count == 1 ? one : many;
}

const char *phrase_flags(struct arena *arena, const char *const *names, unsigned flags)
{
    const char *text = "";
    for (unsigned i = 0; names[i]; i++)
        text = phrase_joined(arena, text, ", ", flags >> i & 1 ? names[i] : NULL);
    return text;
}

const char *phrase_reading(struct arena *arena, const struct placed_reading *reading)
{
    enum value_type type = reading_info(reading->kind)->type;
    uint64_t number = reading->value.number;
    const char *text = reading->value.text;
    if (type == VALUE_SECONDS)
        text = time_duration_text(arena, (int64_t)MIN(number, UINT32_MAX) * SECOND);
    else if (type == VALUE_CHOICE)
        text = reading_choice_name(reading->kind, number);
    else if (type != VALUE_TEXT && type != VALUE_MESSAGE)
        text = arena_format(arena, "%" PRIu64, number);
    return phrase_joined(arena, text ? text : "unknown", " ", reading_info(reading->kind)->unit);
}

const char *phrase_box(const struct result *result, struct arena *arena, struct port_ref ref)
{
    return site_box_title(result_site(result, ref.side), arena, result_node(result, ref));
}

const char *phrase_connector_owner(const struct result *result, struct arena *arena,
                                   struct port_ref ref)
{
    return result_node(result, ref)->plane ? phrase_box(result, arena, ref)
                                           : node_short_name(arena, result_node(result, ref));
}

const char *phrase_connector(const struct result *result, struct arena *arena, struct port_ref ref)
{
    uint32_t planes[PLANES_MAX];
    if (site_planes_of_connector(result_site(result, ref.side), ref.port, planes) == 1)
        return phrase_port(result, arena, ref);
    return phrase_named_port(arena, phrase_connector_owner(result, arena, ref),
                             result_node(result, ref)->plane ? result_port_number(result, ref) : 0,
                             NULL);
}

/* "lanes 0 and 2", from a bit for each number. */
static const char *phrase_numbered(struct arena *arena, const char *noun, unsigned bits)
{
    struct strbuf text = {0};
    size_t count = (size_t)__builtin_popcount(bits);
    strbuf_format(&text, "%s%s ", noun, phrase_agree(count, "", "s"));
    for (size_t said = 0; bits; bits &= bits - 1) {
        strbuf_add_list_separator(&text, said++, count);
        strbuf_format(&text, "%d", __builtin_ctz(bits));
    }
    return strbuf_finish(&text, arena);
}

const char *phrase_planes(struct arena *arena, unsigned planes)
{
    return phrase_numbered(arena, "plane", planes & ~1U); /* planes count from 1 */
}

const char *phrase_lanes(struct arena *arena, unsigned lanes)
{
    return phrase_numbered(arena, "lane", lanes);
}

const char *phrase_time_caveat(const struct result *result, const struct event *event)
{
    enum time_basis weakest =
        MIN(result->snapshots[BEFORE]->time.basis, result->snapshots[AFTER]->time.basis);
    if (!result->is_diff || snapshot_is_timeless(result->snapshots[BEFORE]))
        return event && !event->has_zone ? " (zone assumed)" : "";
    if (result_hours(result) <= 0)
        return " (the captures' times are not known)";
    if (weakest == TIME_FROM_FILE)
        return " (capture time assumed)";
    return weakest == TIME_WITHOUT_ZONE || (event && !event->has_zone) ? " (zone assumed)" : "";
}

const char *phrase_planned_end(struct arena *arena, const struct planned_end *end)
{
    return arena_format(arena, "%s%s%s%s", end->name, *end->port ? " " : "",
                        is_digit(*end->port) ? "port " : "", end->port);
}

const char *phrase_waiver(const struct policy *policy, struct arena *arena,
                          const struct waiver *waiver)
{
    return arena_format(arena, "%s (%s:%u%s)", waiver->reason, policy->path, waiver->line,
                        phrase_prefixed(arena, ", until ", waiver->until));
}

const char *phrase_nonzero_counters(struct arena *arena, const struct fabric *fabric, uint32_t port,
                                    unsigned counters)
{
    struct strbuf text = {0};
    for (enum reading_kind counter = 0; counter < COUNTER_COUNT; counter++) {
        struct counter_value value;
        if (!(counters >> counter & 1) || !reading_counter(fabric, port, counter, &value) ||
            !value.count)
            continue;
        strbuf_separate(&text, ", ");
        strbuf_format(&text, "%s %" PRIu64 "%s", reading_info(counter)->name, value.count,
                      value.is_at_ceiling ? " (at its ceiling)" : "");
    }
    return strbuf_finish(&text, arena);
}
