#include "src/report/history/history_view.h"
#include "src/report/writers/json_writer.h"

static json_t *json_of_phase(const struct history *history, struct arena *arena,
                             const struct phase *phase)
{
    const struct history_capture *captures = history->captures.items;
    bool is_up = phase->condition == LINK_UP || phase->condition == LINK_IMPAIRED;
    json_t *evidence = phase->source
                           ? json_pack("{sI ss so}", "capture", (json_int_t)phase->capture,
                                       "source", phase->source, "line", json_nonzero(phase->line))
                           : json_null();
    return json_pack(
        "{sI sI so ss so ss? ss ss? so so}", "first_capture", (json_int_t)phase->capture,
        "last_capture", (json_int_t)history_phase_end(history, phase) - 1, "time",
        json_time(captures[phase->capture].time.utc), "state",
        condition_info(phase->condition)->name, "width",
        json_nonzero(is_up ? phase->rate.width : 0), "speed",
        is_up ? speed_name(phase->rate.speed) : NULL, "detail", history_phase_state(arena, phase),
        "change", transition_name(phase->transition), "changed_after",
        json_time(phase->transition ? captures[phase->known_before].time.utc : TIME_UNKNOWN),
        "evidence", evidence);
}

static json_t *json_of_link(const struct history *history, const struct tracked_link *link)
{
    struct arena arena = {0};
    json_t *ports = json_array();
    json_t *states = json_array();
    for (const struct tracked_end *end = link->ends; end < link->ends + 2; end++)
        json_array_append_new(ports, json_pack("{so so ss ss?}", "guid", json_guid(end->guid),
                                               "port", json_nonzero(end->number), "node", end->name,
                                               "label", end->label));
    LINK_EACH_PHASE (history, link, phase)
        json_array_append_new(states, json_of_phase(history, &arena, phase));
    arena_release(&arena);
    return json_pack("{so ss sI sb so}", "ports", ports, "status", standing_name(link->standing),
                     "breaks", (json_int_t)link->breaks, "recurring", link->breaks > 1, "states",
                     states);
}

void history_as_json(FILE *out, const struct history *history, const struct report_options *options)
{
    (void)options;
    struct json_writer writer = json_begin(out, "history");
    json_member(&writer, "verdict", json_string(verdict_name(history->verdict)));
    json_member(&writer, "summary", json_string(history->summary));
    json_member(&writer, "notes", json_texts(&history->notes));
    json_begin_array(&writer, "captures");
    ARRAY_EACH (const struct history_capture, capture, history->captures)
        json_element(&writer, json_pack("{ss so ss? sb sI sI}", "name", capture->name, "time",
                                        json_time(capture->time.utc), "time_from",
                                        time_basis_name(capture->time.basis), "partial",
                                        capture->is_partial, "links", (json_int_t)capture->links,
                                        "unseen_links", (json_int_t)capture->unseen_links));
    json_end_array(&writer);
    json_begin_array(&writer, "links");
    for (uint32_t i = 0; i < history->changed_count; i++)
        json_element(&writer, json_of_link(history, &history->links.items[i]));
    json_end_array(&writer);
    json_end(&writer);
}
