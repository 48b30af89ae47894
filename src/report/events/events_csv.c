#include "src/report/events/events.h"
#include "src/wording/interruptions.h"

static void write_event(FILE *out, const struct timeline *timeline, const struct event *event,
                        struct arena *arena)
{
    struct place ends[2];
    places_of_event(&timeline->places, event, ends);
    CSV_ROW(out, time_rfc3339(arena, event->time),
            time_to_second(arena, event->time + event->offset),
            event->has_zone ? "known" : "assumed",
            event->has_id ? number_cell(arena, event->id) : NULL, nonzero_cell(arena, event->type),
            event_severity_name(event->severity), guid_cell(arena, ends[0].guid),
            nonzero_cell(arena, ends[0].number), guid_cell(arena, ends[1].guid),
            nonzero_cell(arena, ends[1].number), event->text, event_place(timeline, arena, event));
}

static void write_moment(FILE *out, const struct timeline *timeline, const struct moment *moment,
                         struct arena *arena)
{
    const struct interruption *interruption = moment->interruption;
    if (!interruption) {
        CSV_ROW(out, time_rfc3339(arena, moment->time), NULL, "mark", NULL, NULL, NULL, NULL,
                moment->mark);
        return;
    }
    struct interruption alone = interruption_alone(*interruption);
    CSV_ROW(out, time_rfc3339(arena, moment->time),
            interruption->end ? time_rfc3339(arena, interruption->end) : NULL,
            interruption_cause_name(interruption), guid_cell(arena, interruption->subject.guid),
            nonzero_cell(arena, interruption->subject.number),
            number_cell(arena, interruption->link_down_count),
            number_cell(arena, interruption->event_count),
            events_describe_moment(timeline, arena, &(struct moment){moment->time, &alone, NULL}));
}

void events_csv(FILE *out, const struct selection *selection, const struct report_options *options)
{
    const struct timeline *timeline = selection->timeline;
    SCOPED(arena) arena = {0};
    moment_array moments =
        events_list_moments(timeline, &arena, &selection->interruptions, EACH_PLANE);
    if (options->raw)
        CSV_ROW(out, "time", "source_time", "zone", "id", "type", "severity", "guid", "port",
                "peer_guid", "peer_port", "text", "place");
    else
        CSV_ROW(out, "start", "end", "cause", "guid", "port", "links", "events", "description");
    for (uint32_t i = 0; i < (options->raw ? selection->events.count : moments.count); i++) {
        SCOPED(arena) row = {0};
        if (options->raw)
            write_event(out, timeline, timeline->events.items[selection->events.items[i]], &row);
        else
            write_moment(out, timeline, &moments.items[i], &row);
    }
}
