#include "src/store/anonymize.h"

#include "parsers/ufm/ufm_types.h"

static const char panel_label[] =
    "^(?:(?:Physical\\d\\d?/|B\\d{1,3}D\\d\\d?F\\d/|HCA-\\d\\d?/?)?(?:\\d{1,3}(?:/"
    "\\d\\d?){0,3})?|N/A|mlx[45]_\\d\\d?|sw[AB]?\\d\\d?p\\d(?:s\\d)?(?:pl\\d)?)$";
static const char version_or_rate[] =
    "^(?:\\d\\d?\\.\\d{1,4}\\.\\d{1,4}|[\\d.]{1,8}(?:[eE]-?\\d{1,3})?)$";
static const char fault_mark[] =
    "^[a-z]+-[a-z]+(?:@[0-9a-f]{8}|@link|@rate|@state|@lid)?/\\d{1,3}$";
static const char warning_name[] = "^[A-Z_]{4,60}(?=:)";

static const char *keep_if(struct pseudonyms *pseudonyms, const char *pattern, const char *text)
{
    return !text || pattern_cache_match(&pseudonyms->patterns, pattern, span_of(text))
               ? text
               : pseudonym_of_text(pseudonyms, text);
}

static void anonymize_reading(struct pseudonyms *pseudonyms, struct reading *reading)
{
    reading->guid = pseudonym_of_guid(pseudonyms, reading->guid);
    reading->name = pseudonym_of_text(pseudonyms, reading->name);
    if (reading->kind == READING_REMARK) {
        reading->value.text = "(a remark on its own health, withheld)";
    } else if (reading->kind == READING_TOOL_WARNING) {
        struct pattern *name =
            pattern_cache_match(&pseudonyms->patterns, warning_name, span_of(reading->value.text));
        reading->value.text = name ? arena_format(&pseudonyms->arena, "%.*s: (withheld)",
                                                  SPAN_ARGUMENTS(pattern_group(name, 0)))
                                   : "(withheld)";
    } else if (reading->kind == READING_KNOWN_FAULT) {
        reading->value.text = keep_if(pseudonyms, fault_mark, reading->value.text);
    } else if (reading->kind == READING_FIRMWARE || reading->kind == READING_BER) {
        reading->value.text = keep_if(pseudonyms, version_or_rate, reading->value.text);
    } else {
        reading->value.text = pseudonym_of_text(pseudonyms, reading->value.text);
    }
}

static void anonymize_scan(struct pseudonyms *pseudonyms, struct scan *scan)
{
    index_map_release(&scan->by_node_guid);
    index_map_release(&scan->by_port_guid);
    scan->start_guid = pseudonym_of_guid(pseudonyms, scan->start_guid);
    for (uint32_t index = 0; index < scan->nodes.count; index++) {
        struct scan_node *node = &scan->nodes.items[index];
        node->node_guid = pseudonym_of_guid(pseudonyms, node->node_guid);
        node->port_guid = pseudonym_of_guid(pseudonyms, node->port_guid);
        node->system_guid = pseudonym_of_guid(pseudonyms, node->system_guid);
        node->name = pseudonym_of_text(pseudonyms, node->name);
        node->alias = pseudonym_of_text(pseudonyms, node->alias);
        scan_index_node(scan, index);
    }
    ARRAY_EACH (struct row, row, scan->rows) {
        struct row_end *ends[] = {&row->local, &row->peer};
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            ends[i]->guid = pseudonym_of_guid(pseudonyms, ends[i]->guid);
            ends[i]->label = keep_if(pseudonyms, panel_label, ends[i]->label);
            if (ends[i]->guid && ends[i]->node != NONE)
                index_map_claim(&scan->by_port_guid, ends[i]->guid, ends[i]->node);
        }
        row->peer_name =
            row->peer.node == NONE ? pseudonym_of_text(pseudonyms, row->peer_name) : NULL;
    }
    ARRAY_EACH (struct reading, reading, scan->readings)
        anonymize_reading(pseudonyms, reading);
}

static void anonymize_events(struct pseudonyms *pseudonyms, struct observations *observations)
{
    ARRAY_EACH (struct event, event, observations->events) {
        const struct ufm_type *type = ufm_type_by_number(event->type);
        /* The fingerprint lets copies of one event still be told from other events. */
        event->text =
            arena_format(&pseudonyms->arena, "%s (text %s withheld)", type ? type->name : "Event",
                         pseudonym_fingerprint(pseudonyms, event->text));
        event->name = pseudonym_of_text(pseudonyms, event->name);
        event->label = keep_if(pseudonyms, panel_label, event->label);
        for (int end = 0; end < 2; end++)
            event->guid[end] = pseudonym_of_guid(pseudonyms, event->guid[end]);
    }
    index_map_release(&observations->name_by_guid);
    for (uint32_t index = 0; index < observations->event_names.count; index++) {
        struct event_name *named = &observations->event_names.items[index];
        named->guid = pseudonym_of_guid(pseudonyms, named->guid);
        named->name = pseudonym_of_text(pseudonyms, named->name);
        index_map_claim(&observations->name_by_guid, named->guid, index);
    }
}

void input_anonymize(struct input *input, struct pseudonyms *pseudonyms)
{
    struct capture *capture = &input->capture;
    capture->name = pseudonym_of_text(pseudonyms, capture->name);
    ARRAY_EACH (struct source, source, capture->sources) {
        source->path = pseudonym_of_text(pseudonyms, source->path);
        source->sha256[0] = '\0'; /* it would confirm a guess at the file */
    }
    ARRAY_EACH (struct skipped_member, member, capture->skipped)
        member->path = pseudonym_of_text(pseudonyms, member->path);
    ARRAY_EACH (const char *, problem, capture->problems)
        *problem = "a source could not be read in full; the message is withheld.";
    ARRAY_EACH (struct scan *, scan, input->observations.scans)
        anonymize_scan(pseudonyms, *scan);
    anonymize_events(pseudonyms, &input->observations);
}
