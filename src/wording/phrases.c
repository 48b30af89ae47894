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
