/* Errors that the table of messages explains, or that nothing does: one finding for each kind. */
#include "src/analysis/hosts/hosts.h"
#include "src/base/stored_hash.h"
#include "src/fabric/subjects.h"

/* The subnet manager's errors this close to an interruption are part of it. */
#define AROUND_INTERRUPTION (5 * MINUTE)

enum { WORDS_MAX = 64 };

/* Lines that differ only in their numbers are one message. */
static uint32_t kind_of(const struct host_entry *entry)
{
    char words[WORDS_MAX];
    size_t length = 0;
    bool is_in_number = false;
    const char *text = host_entry_says(entry, HOST_UNEXPLAINED) ? entry->reading->value.text
                                                                : host_entry_message(entry)->name;
    for (; *text && length < sizeof words; text++) {
        is_in_number = is_digit(*text) || (is_in_number && is_letter(*text));
        if (is_letter(*text) && !is_in_number)
            words[length++] = *text;
    }
    return stored_hash((struct span){words, words + length});
}

static struct finding *count_message(struct result *result, const struct host_entry *entry,
                                     uint32_t kind, struct index_map *by_kind)
{
    static const enum severity severities[] = {SEVERITY_INFO, SEVERITY_UNKNOWN, SEVERITY_UNKNOWN,
                                               SEVERITY_WARNING};
    const struct message *message = host_entry_message(entry);
    bool is_known = message->effect != HOST_UNEXPLAINED;
    uint32_t index = index_map_claim(by_kind, kind, result->findings.count);
    if (index == result->findings.count) {
        struct finding finding = finding_of_entry(
            result, is_known ? CLASS_ERROR_LOGGED : CLASS_MESSAGE_UNEXPLAINED, entry);
        struct log_facts facts = {LOGGED_MESSAGE, entry, entry, .telling = entry};
        finding.severity = severities[message->effect - HOST_NOTICE];
        finding.qualifier =
            is_known ? message->name : arena_format(&result->arena, "%08" PRIx32, kind);
        finding.facts.log = arena_copy(&result->arena, &facts, sizeof facts);
        findings_add(&result->findings, finding);
    }
    struct finding *finding = &result->findings.items[index];
    finding->facts.log->last = entry;
    finding->amount = ++finding->facts.log->count;
    return finding;
}

void report_messages(struct result *result, const struct host_entry *first,
                     const struct host_entry *end, bool has_failed)
{
    SCOPED(index_map) by_kind = {0};
    for (const struct host_entry *entry = first; entry < end; entry++) {
        const struct message *message = host_entry_message(entry);
        if (message && message->effect >= HOST_NOTICE && entry_is_recent(result, entry) &&
            !(has_failed && (message->target == AT_ADAPTER || !message->target)))
            count_message(result, entry, kind_of(entry), &by_kind);
    }
}

static const struct host_entry *entry_of_event(struct result *result, const struct event *event,
                                               unsigned message)
{
    const char *words = strstr(event->text, "ERR ");
    struct reading reading = {.value = {.number = message, .text = words ? words : event->text},
                              .time = event->time,
                              .kind = READING_HOST_MESSAGE,
                              .clock = LOG_UTC};
    struct host_entry entry = {arena_copy(&result->arena, &reading, sizeof reading),
                               .device = "OpenSM",
                               .guid = stand_in_guid(NULL, span_of(""), span_of("OpenSM"), 0),
                               .place = {{NONE, NONE}, {NONE, NONE}}};
    return arena_copy(&result->arena, &entry, sizeof entry);
}

void report_manager_errors(struct result *result)
{
    const struct timeline *timeline = result->timeline;
    SCOPED(index_map) busy = {0};
    SCOPED(index_map) by_kind = {0};
    for (uint32_t i = 0; i < timeline->interruptions.count * 2; i++) {
        const struct interruption *interruption = &timeline->interruptions.items[i / 2];
        int64_t slot = (i % 2 ? interruption->end : interruption->start) / AROUND_INTERRUPTION;
        for (int near = -1; near <= 1; near++)
            index_map_add(&busy, (uint64_t)(slot + near));
    }
    for (uint32_t i = 0; result->subnet->is_main && i < timeline->events.count; i++) {
        const struct event *event = timeline_event(timeline, i);
        unsigned row = event->message ? message_from_name(span_of(event->message)) : MESSAGES_MAX;
        const struct message *message = message_at(row);
        if (!message || message->effect < HOST_NOTICE || !result_spans(result, event->time) ||
            (message->effect < HOST_FAULT &&
             index_map_has(&busy, (uint64_t)(event->time / AROUND_INTERRUPTION))))
            continue;
        uint32_t kind = message->effect == HOST_UNEXPLAINED ? event->error_code : ~row;
        struct finding *finding =
            count_message(result, entry_of_event(result, event, row), kind, &by_kind);
        if (finding->amount == 1)
            finding_cite_event(result, finding, event);
        finding->amount = finding->facts.log->count += event->repeats;
    }
}
