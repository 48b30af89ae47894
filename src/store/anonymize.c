/* Replaces everything that identifies a site in what was read, before any analysis sees it. Free
 * text is withheld whole, as nobody can tell what it names. */
#include "src/model/event.h"
#include "src/store/fields.h"
#include "src/store/pseudonyms.h"

static const char panel_label[] =
    "^(?:(?:Physical\\d\\d?/|B\\d{1,3}D\\d\\d?F\\d/|HCA-\\d\\d?/?)?(?:\\d{1,3}(?:/"
    "\\d\\d?){0,3})?|N/A|[\\da-f]{4}:[\\da-f]{2}:[\\da-f]{2}\\.\\d|route "
    "[\\d,]{1,200}|FNM[A-Z\\d]{1,6}|mt\\d{4}_pci(?:conf|_cr)\\d\\d?(?:\\.\\d)?|mlx[45]_\\d\\d?|sw["
    "AB]?\\d\\d?p\\d(?:s\\d)?(?:pl\\d)?)$";
/* Texts of these classes are kept if they match, and are else taken for names. */
static const char *const harmless[] = {
    [PRIVACY_LABEL] = panel_label,
    [PRIVACY_VERSION] = "^\\d\\d?\\.\\d{1,4}\\.\\d{1,4}$",
    [PRIVACY_FAULT_MARK] = "^[a-z]+-[a-z]+(?:@[0-9a-f]{8}|@link|@rate|@state|@lid)?/\\d{1,3}$"};
static const char warning_name[] = "^(?:[A-Z_]{4,60}|[A-Z]{2,20}(?:_[A-Z\\d]{1,15}){1,10})$";

#define WITHHELD "(withheld)"

/* Warnings are told apart by their names, so one that cannot be kept leaves a fingerprint. */
static const char *name_of_message(struct pseudonyms *pseudonyms, const char *text)
{
    const char *name = arena_text(&pseudonyms->arena, text, strcspn(text, ":"));
    bool is_kept = text[strlen(name)] && pattern_find(warning_name, span_of(name));
    return arena_format(&pseudonyms->arena, "%s: " WITHHELD,
                        is_kept ? name : pseudonym_fingerprint(pseudonyms, name));
}

static const char *anonymize_text(struct pseudonyms *pseudonyms, enum privacy privacy,
                                  const char *text)
{
    switch (text ? privacy : PRIVACY_OWN_WORDS) {
    case PRIVACY_OWN_WORDS:
        return text;
    case PRIVACY_NAME:
        return pseudonym_of_text(pseudonyms, text);
    case PRIVACY_LABEL:
    case PRIVACY_VERSION:
    case PRIVACY_FAULT_MARK:
        return pattern_find(harmless[privacy], span_of(text)) ? text
                                                              : pseudonym_of_text(pseudonyms, text);
    case PRIVACY_TOOL_MESSAGE:
        return name_of_message(pseudonyms, text);
    case PRIVACY_EVENT_TEXT:
        /* The fingerprint lets copies of one event still be told from other events. */
        return arena_format(&pseudonyms->arena, "(text %s withheld)",
                            pseudonym_fingerprint(pseudonyms, text));
    case PRIVACY_FREE_TEXT:
    case PRIVACY_UNSET:
        break;
    }
    return WITHHELD;
}

static void anonymize_record(struct pseudonyms *pseudonyms, const struct record_type *type,
                             void *record)
{
    ARRAY_EACH (const struct field, field, type->fields) {
        if (field->type == FIELD_GUID)
            field_set(field, record, pseudonym_of_guid(pseudonyms, field_get(field, record)));
        else if (field->type == FIELD_TEXT)
            *field_text(field, record) =
                anonymize_text(pseudonyms, field->privacy, *field_text(field, record));
    }
}

static void anonymize_scan(struct pseudonyms *pseudonyms, struct scan *scan)
{
    index_map_release(&scan->by_node_guid);
    index_map_release(&scan->by_port_guid);
    anonymize_record(pseudonyms, &scan_record, scan);
    for (uint32_t index = 0; index < scan->nodes.count; index++) {
        anonymize_record(pseudonyms, &node_record, &scan->nodes.items[index]);
        scan_index_node(scan, index);
    }
    ARRAY_EACH (struct row, row, scan->rows) {
        row->peer_name = row->peer.node == NONE ? row->peer_name : NULL;
        anonymize_record(pseudonyms, &row_record, row);
        const struct row_end *ends[] = {&row->local, &row->peer};
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            if (ends[i]->guid && ends[i]->node != NONE)
                index_map_claim(&scan->by_port_guid, ends[i]->guid, ends[i]->node);
        }
    }
    ARRAY_EACH (struct reading, reading, scan->readings) {
        anonymize_record(pseudonyms, &reading_record, reading);
        if (reading->kind == READING_PHY)
            anonymize_record(pseudonyms, &phy_record, reading->value.phy);
        reading->value.text =
            anonymize_text(pseudonyms, reading_info(reading->kind)->privacy, reading->value.text);
    }
}

static void anonymize_events(struct pseudonyms *pseudonyms, struct observations *observations)
{
    ARRAY_EACH (struct event, event, observations->events) {
        const struct ufm_type *type = ufm_type_by_number(event->type);
        anonymize_record(pseudonyms, &event_record, event);
        event->text =
            arena_format(&pseudonyms->arena, "%s %s", type ? type->name : "Event", event->text);
    }
    index_map_release(&observations->name_by_guid);
    for (uint32_t index = 0; index < observations->event_names.count; index++) {
        struct event_name *named = &observations->event_names.items[index];
        anonymize_record(pseudonyms, &name_record, named);
        index_map_claim(&observations->name_by_guid, named->guid, index);
    }
}

void input_anonymize(struct input *input, struct pseudonyms *pseudonyms)
{
    struct capture *capture = &input->capture;
    capture->name = pseudonym_of_text(pseudonyms, capture->name);
    ARRAY_EACH (struct source, source, capture->sources) {
        anonymize_record(pseudonyms, &source_record, source);
        for (size_t i = 0; i < COUNT_OF(source->unread); i++)
            anonymize_record(pseudonyms, &unread_record, &source->unread[i]);
        source->sha256[0] = '\0'; /* it would confirm a guess at the file */
    }
    ARRAY_EACH (struct skipped_member, member, capture->skipped)
        member->path = pseudonym_of_text(pseudonyms, member->path);
    capture->notes.count = 0;
    ARRAY_EACH (struct limit, limit, capture->limits)
        limit->cause = "a source could not be read in full; the message is withheld.";
    ARRAY_EACH (struct scan *, scan, input->observations.scans)
        anonymize_scan(pseudonyms, *scan);
    anonymize_events(pseudonyms, &input->observations);
}
