#include "parsers/opensm/opensm_errors.h"

#include <stdio.h>

#include "parsers/host/log_messages.h"
#include "parsers/tokens.h"

/* A sick subnet manager logs millions. Past this many, they are only counted. */
enum { ERRORS_KEPT = 100000 };

static const char error[] = "\\bERR ([\\dA-FO]{4}|NUE\\d\\d)\\b:? ?(.*?)(?:,? TID:? ?0x\\w+)?$";
static const char route[] = "(?i)\\bpath ?[=:] ?(0(?:,\\d+){1,63})";
static const char guid[] = "(?i)\\b(?:GUID|port|node|switch)[: ]+0x([\\da-f]{12,16})\\b"
                           "(?:.*?\\bport(?: num(?:ber)?)?[: ]+(\\d+)\\b(?!x))?";
static const char lid[] = "(?i)\\bd?LID[: ]+(\\d+)\\b(?!x)";

static const char *find_route(struct section *section, struct span text)
{
    struct pattern *found = span_find(text, "ath") ? pattern_find(route, text) : NULL;
    char label[256];
    if (!found)
        return NULL;
    snprintf(label, sizeof label, "route %.*s", SPAN_ARGUMENTS(pattern_group(found, 1)));
    return section_text(section, span_of(label));
}

static void find_place(struct span text, struct event *event)
{
    struct pattern *found = pattern_find(guid, text);
    if (found) {
        struct span number = pattern_group(found, 2);
        span_to_hex(pattern_group(found, 1), &event->guid[0]);
        take_port_number(&number, &event->number[0]);
    } else if ((found = pattern_find(lid, text))) {
        struct span number = pattern_group(found, 1);
        take_lid(&number, &event->lid);
    }
}

/* The route of a failed query stands on the line before its error, or on the line after. */
static void read_route(struct opensm_errors *errors, struct section *section, struct span text)
{
    const char *label = find_route(section, text);
    struct observations *observations = section->observations;
    struct event *last = observations->events.count
                             ? &observations->events.items[observations->events.count - 1]
                             : NULL;
    if (!label)
        return;
    if (last && last->error_code && !last->label && last->origin.source == section->source &&
        last->origin.line + 1 == section->line.number)
        last->label = label;
    errors->route = label;
    errors->route_line = section->line.number;
}

bool opensm_errors_read(struct opensm_errors *errors, struct section *section, struct span *text,
                        struct event *event)
{
    struct pattern *found = span_find(*text, "ERR ") ? pattern_find(error, *text) : NULL;
    uint32_t code = found ? error_code_from_name(pattern_group(found, 1)) : 0;
    if (!code) {
        read_route(errors, section, *text);
        return false;
    }
    uint32_t last = index_map_get(&errors->last_of_code, code);
    if (errors->count >= ERRORS_KEPT && last != NONE) {
        uint32_t *repeats = &section->observations->events.items[last].repeats;
        *repeats += *repeats < NONE;
        return false;
    }
    errors->count++;
    index_map_set(&errors->last_of_code, code, section->observations->events.count);
    text->end = pattern_group(found, 2).end;
    event->error_code = code;
    const struct message *row = message_in_line(*text).row;
    event->message = row && row->writer == BY_MANAGER ? row->name : "manager-error";
    event->label = find_route(section, *text);
    if (!event->label && errors->route_line + 1 == section->line.number)
        event->label = errors->route;
    if (!event->meaning)
        find_place(*text, event);
    return true;
}

void opensm_errors_release(struct opensm_errors *errors)
{
    index_map_release(&errors->last_of_code);
}
