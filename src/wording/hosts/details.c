#include "src/wording/details.h"
#include "src/wording/hosts/hosts.h"

static const char *phrase_rate(struct arena *arena, struct rate rate, uint32_t megabits)
{
    if (!megabits)
        return rate_text(arena, rate);
    const char *gigabits = arena_format(arena, "%g Gb/s", megabits / 1000.0);
    return rate.width && rate.speed
               ? arena_format(arena, "%s (%s)", gigabits, rate_text(arena, rate))
               : gigabits;
}

/* Hosts' tools call the state Initializing, and so do the people who paste them. */
static const char *phrase_states(struct arena *arena, const struct port_end *end)
{
    const char *logical =
        end->logical == LOGICAL_INITIALIZE ? "Initializing" : logical_state_name(end->logical);
    const char *physical = physical_state_name(end->physical);
    return end->logical == LOGICAL_ACTIVE ? logical : phrase_joined(arena, logical, "/", physical);
}

const char *phrase_end_state(struct arena *arena, const struct port_end *end)
{
    const char *states = phrase_states(arena, end);
    return phrase_joined(arena, *states ? states : "state not shown", " at ",
                         end->megabits ? phrase_rate(arena, end->rate, end->megabits) : NULL);
}

const char *phrase_own_port(const struct result *result, struct arena *arena,
                            const struct finding *finding)
{
    if (finding->port_count)
        return phrase_port(result, arena, finding->ports[0]);
    return *finding->absent->node ? phrase_absent_port(arena, finding->absent) : "The host";
}

static const char *phrase_trouble(struct arena *arena, const struct log_facts *facts)
{
    static const struct {
        const char *lasting, *over; /* $ is what the log says */
    } words[] = {[LOGGED_ADAPTER_FAULT] = {"has an adapter or firmware failure ($)",
                                           "has recovered from an adapter or firmware failure ($)"},
                 [LOGGED_MODULE_ERROR] = {"has a module error ($)", "had a module error ($)"},
                 [LOGGED_HEAT] = {"is too hot", "was too hot"},
                 [LOGGED_UNPLUGGED] = {"has its cable unplugged", NULL},
                 [LOGGED_DOWN] = {"lost its link", NULL},
                 [LOGGED_FALLS] = {"went down and came back {once|# times}", NULL},
                 [LOGGED_NO_ANSWER] = {"did not answer", NULL},
                 [LOGGED_MESSAGE] = {"logged an error of unknown meaning: \"$\"", NULL}};
    const struct message *message = host_entry_message(facts->telling);
    if (facts->trouble == LOGGED_SLOW_SLOT)
        return inflect(arena, facts->last->reading->value.number / 1000,
                       "has a slow PCIe link (# Gb/s)");
    if (facts->trouble != LOGGED_MESSAGE || !message->meaning) {
        const char *over = facts->is_over ? words[facts->trouble].over : NULL;
        return fill_in(arena, over ? over : words[facts->trouble].lasting, facts->count,
                       facts->telling->reading->value.text);
    }
    if (message->target < AT_SETUP)
        return message->meaning;
    return arena_format(arena, "%s; that points at the %s, and not at the fabric", message->meaning,
                        message->target == AT_SETUP ? "host's set-up" : "program");
}

const char *phrase_predicate(struct arena *arena, const struct finding *finding)
{
    if (finding->seen_by == SEEN_IN_HOST_LOG)
        return phrase_trouble(arena, finding->facts.log);
    if (finding->seen_by != SEEN_AT_ONE_END)
        return "has rising errors";
    const struct end_facts *facts = finding->facts.end;
    if (facts->reason == SLOWER_THAN_OWN_RATE)
        return arena_format(arena, "carries only %g Gb/s", facts->end.effective_megabits / 1000.0);
    if (facts->reason >= SLOWER_THAN_BEFORE)
        return arena_format(arena, "runs at only %s",
                            phrase_rate(arena, facts->end.rate, facts->end.megabits));
    return arena_format(arena, "is %s%s", phrase_states(arena, &facts->end),
                        facts->reason == END_DISPUTED ? " in its own output, but not in the scan"
                                                      : "");
}

static const char *phrase_reason(const struct detail *detail)
{
    /* # counts the ports that it is held against, and $ is the rate that was expected. */
    static const char *const reasons[] = {
        [END_DISPUTED] = "it changed between the two commands",
        [DOWN_WAS_UP] = "it was up before",
        [DOWN_WITH_MODULE] = "a cable is plugged in",
        [DOWN_BESIDE_PEERS] = "the same port is up on # other host{s}",
        [DOWN_BESIDE_SIBLINGS] = "# other port{s} of its host {is|are} up",
        [DOWN_LIKE_PEERS] = "the same port is also down on # other host{s}",
        [DOWN_MAY_BE_ETHERNET] = "the source does not say whether it is InfiniBand or Ethernet",
        [SLOWER_THAN_BEFORE] = "it ran at $",
        [SLOWER_THAN_POLICY] = "the policy expects $",
        [SLOWER_THAN_ENABLED] = "it could do $",
        [SLOWER_THAN_PEERS] = "the same port runs at $ on # other host{s}",
        [SLOWER_THAN_SIBLINGS] = "# other port{s} like it {runs|run} at $",
        [SLOW_WITH_ONE_LANE] = "it uses only one lane"};
    const struct end_facts *facts = detail->facts->end;
    struct arena *arena = detail->arena;
    if (facts->reason == END_PLAIN)
        return detail->finding->class == CLASS_PORT_DOWN && facts->end.physical != PHYSICAL_LINK_UP
                   ? "nothing shows that it ever had a link"
                   : NULL;
    if (facts->reason == DOWN_WAS_UP && detail->twin && detail->twin->peer != NONE)
        return arena_format(
            arena, "it was linked to %s",
            phrase_port(detail->result, arena, (struct port_ref){BEFORE, detail->twin->peer}));
    if (facts->reason == DOWN_HAD_LID)
        return arena_format(arena, "it has had LID %u, so it was up once", facts->end.lid);
    if (facts->reason == SLOWER_THAN_OWN_RATE)
        return arena_format(arena, "its rate is %g Gb/s", facts->end.megabits / 1000.0);
    return fill_in(
        arena, reasons[facts->reason], facts->others,
        phrase_rate(arena, facts->expected, facts->expected.speed ? 0 : facts->expected_megabits));
}

const char *detail_of_end(const struct detail *detail)
{
    const struct port_end *end = &detail->facts->end->end;
    const char *reason = phrase_reason(detail);
    bool waits = logical_is_waiting(end->logical) ||
                 (end->logical == LOGICAL_DOWN && end->physical == PHYSICAL_LINK_UP);
    struct strbuf text = {0};
    strbuf_add(&text, phrase_predicate(detail->arena, detail->finding));
    if (waits && end->lid == LID_UNASSIGNED)
        strbuf_add(&text, ", has no LID");
    if (waits && end->manager_lid == LID_UNASSIGNED)
        strbuf_add(&text, ", knows no subnet manager");
    if (waits && end->has_zero_guid)
        strbuf_add(&text, ", and its GUID is zero");
    if (reason && !(waits && detail->facts->end->reason != END_DISPUTED))
        strbuf_format(&text, "; %s", reason);
    if (end->peer_name && !(detail->twin && detail->twin->peer != NONE))
        strbuf_format(&text, "; its peer %s %s", port_end_is_down(end) ? "was" : "is",
                      name_shortened(detail->arena, end->peer_name));
    return strbuf_finish(&text, detail->arena);
}

const char *phrase_entry_time(struct arena *arena, const struct host_entry *entry)
{
    const struct reading *line = entry->reading;
    if (line->clock == LOG_SINCE_BOOT)
        return arena_format(arena, "%s after boot", time_duration_text(arena, line->time));
    return host_entry_is_dated(entry)
               ? arena_format(arena, "at %s UTC%s", time_to_second(arena, line->time),
                              line->clock == LOG_UTC ? "" : " (zone assumed)")
               : "";
}

const char *phrase_entry(struct arena *arena, const struct host_entry *entry)
{
    const struct reading *line = entry->reading;
    if (host_entry_says(entry, HOST_DRIVER_LOADED))
        return "the driver loaded, as it does at a boot";
    if (line->kind == READING_PCIE_LIMIT)
        return inflect(arena, line->value.number / 1000, "PCIe limits it to # Gb/s");
    return arena_format(arena, "its log says \"%s\"", line->value.text);
}

const char *detail_of_log(const struct detail *detail)
{
    const struct log_facts *facts = detail->facts->log;
    struct arena *arena = detail->arena;
    const char *when = phrase_entry_time(arena, facts->last);
    struct strbuf text = {0};
    if (facts->trouble == LOGGED_NO_ANSWER)
        return "the command failed there, so its ports are not known";
    strbuf_add(&text, phrase_entry(arena, facts->telling));
    if (facts->port_megabits && facts->trouble == LOGGED_SLOW_SLOT)
        strbuf_format(&text, ", below its port's %g Gb/s", facts->port_megabits / 1000.0);
    else if (facts->count > 1)
        strbuf_format(&text, " %u times%s", facts->count, phrase_prefixed(arena, ", last ", when));
    else
        strbuf_add(&text, phrase_prefixed(arena, " ", when));
    if (facts->is_over || facts->trouble == LOGGED_FALLS)
        strbuf_add(&text, "; it has worked since");
    if (facts->may_be_ethernet)
        strbuf_add(&text, "; this may be an Ethernet port");
    return strbuf_finish(&text, arena);
}
