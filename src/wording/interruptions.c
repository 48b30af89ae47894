#include "src/wording/interruptions.h"

#include "src/model/event.h"
#include "src/wording/grammar.h"
#include "src/wording/phrases.h"

const char *interruption_cause_name(const struct interruption *interruption)
{
    static const char *const names[INTERRUPTION_CAUSE_COUNT] = {
        "link",     "disabled", "switch-down", "host-down",   "subnet-manager",
        "failover", "ufm-down", "stale-view",  "suppression", "out-of-band"};
    bool is_node =
        interruption->cause == INTERRUPTION_SWITCH || interruption->cause == INTERRUPTION_HOST;
    return is_node && interruption->outcome != OUTCOME_NEVER ? "suspected-reboot"
                                                             : names[interruption->cause];
}

/* Where several planes went down, a chip is named as its box, and an adapter without the plane. */
static const char *name_place(const struct timeline *timeline, struct arena *arena,
                              const struct interruption *interruption, struct place place)
{
    const struct site *site;
    const struct node *node =
        interruption->planes ? place_find_node(&timeline->places, place, &site) : NULL;
    if (!node)
        return place_name(&timeline->places, arena, place);
    return phrase_named_port(arena, site_box_title(site, arena, node),
                             node->plane ? place.number : 0, NULL);
}

const char *interruption_subject_name(const struct timeline *timeline, struct arena *arena,
                                      const struct interruption *interruption)
{
    bool is_link = interruption_is_of_link(interruption);
    const struct place *ends =
        is_link ? timeline->link_downs.items[interruption->link_down].ends : &interruption->subject;
    struct span host = interruption->cause == INTERRUPTION_HOST
                           ? place_host(&timeline->places, *ends)
                           : span_of("");
    if (!span_is_empty(host))
        return arena_text(arena, host.start, span_length(host));
    return phrase_joined(
        arena, name_place(timeline, arena, interruption, ends[0]), " <-> ",
        is_link && ends[1].guid ? name_place(timeline, arena, interruption, ends[1]) : NULL);
}

static const char *name_with_planes(const struct timeline *timeline, struct arena *arena,
                                    const struct interruption *interruption)
{
    const char *name = interruption_subject_name(timeline, arena, interruption);
    const struct plane_set *set = interruption->planes;
    if (!set || __builtin_popcount(set->planes) == PLANES_MAX)
        return name;
    return arena_format(arena, "%s (%s)", name,
                        set->planes ? phrase_planes(arena, set->planes)
                                    : counted(arena, set->count, "chip"));
}

const char *event_place(const struct timeline *timeline, struct arena *arena,
                        const struct event *event)
{
    return capture_place(timeline->inputs.items[event->input].capture, arena, event->origin);
}

static const char *phrase_outcome(struct arena *arena, const struct interruption *interruption)
{
    int64_t end = interruption->planes ? interruption->planes->end : interruption->end;
    if (interruption->outcome == OUTCOME_CAME_BACK)
        return arena_format(arena, "was down for %s",
                            time_duration_text(arena, end - interruption->start));
    return interruption->outcome == OUTCOME_NEVER
               ? "went down and never came back"
               : "went down and came back, at a time that no event gives";
}

static const char *title_of_node(const struct timeline *timeline, struct arena *arena,
                                 const struct interruption *interruption)
{
    const struct plane_set *set = interruption->planes;
    bool is_reported = timeline->events.items[interruption->event]->kind == EVENT_SWITCH_REBOOTED;
    struct strbuf text = {0};
    strbuf_format(&text, "%s %s", name_with_planes(timeline, arena, interruption),
                  is_reported ? "was reported as rebooted" : phrase_outcome(arena, interruption));
    add_if_any(&text, set ? set->link_down_count : interruption->link_down_count,
               ", with # link{s}");
    if (interruption->is_upgrade)
        strbuf_add(&text, ", during an upgrade");
    else if (interruption->outcome != OUTCOME_NEVER)
        strbuf_add(&text, interruption->is_proven_reboot ? ": a reboot, as its uptime shows"
                                                         : ": a suspected reboot");
    if (interruption->outcome != OUTCOME_NEVER)
        add_if_any(&text, set ? set->still_down : interruption->still_down,
                   "; # link{s} never came back");
    return strbuf_finish(&text, arena);
}

const char *interruption_title(const struct timeline *timeline, struct arena *arena,
                               const struct interruption *interruption)
{
    const struct event *event = timeline->events.items[interruption->event];
    const char *subject =
        interruption->subject.guid ? name_with_planes(timeline, arena, interruption) : event->name;
    if (interruption->subject.found_by != FOUND_BY_GUID)
        subject = arena_format(arena, "%s (found by %s)", subject,
                               interruption->subject.found_by == FOUND_BY_NAME ? "name" : "LID");
    const char *outcome = phrase_outcome(arena, interruption);
    bool has_ended = interruption->outcome != OUTCOME_NEVER;
    switch (interruption->cause) {
    case INTERRUPTION_LINK:
        return arena_format(arena, "%s %s", subject, outcome);
    case INTERRUPTION_DISABLED:
        if (interruption->link_down != NONE)
            return arena_format(arena, "%s %s: UFM or an operator disabled it", subject, outcome);
        if (event_meaning(event) == MEANS_UNHEALTHY_PORT)
            return arena_format(arena, "%s was marked unhealthy by the subnet manager", subject);
        return arena_format(arena, "%s was disabled by UFM or an operator", subject);
    case INTERRUPTION_SUBNET_MANAGER:
        return arena_format(arena, "The subnet manager %s",
                            event->kind == EVENT_SM_UP ? "started" : outcome);
    case INTERRUPTION_FAILOVER:
        return "The subnet manager failed over";
    case INTERRUPTION_UFM:
        return arena_format(arena, "UFM %s, and logged nothing meanwhile",
                            has_ended ? outcome : "stopped");
    case INTERRUPTION_STALE_VIEW:
        if (!has_ended)
            return "UFM's fabric interface went down, so its view is stale from here on";
        return arena_format(arena, "UFM's fabric interface went down, so its view is stale for %s",
                            time_duration_text(arena, interruption->end - interruption->start));
    case INTERRUPTION_SUPPRESSION:
        return "UFM began to suppress events, so its log is incomplete";
    case INTERRUPTION_OUT_OF_BAND:
        return arena_format(
            arena,
            "UFM had trouble managing %s out of band, which says nothing about the fabric's links",
            subject ? subject : "a device");
    default:
        return title_of_node(timeline, arena, interruption);
    }
}

const char *phrase_jobs(struct arena *arena, const text_array *jobs)
{
    enum { JOBS_LISTED = 8 };
    return phrase_first_few(arena, jobs, JOBS_LISTED, ", ", " and ");
}

const char *phrase_manager_error(const struct timeline *timeline, struct arena *arena,
                                 const struct manager_error *error)
{
    enum { PLACES_NAMED = 4 };
    const char *code = strstr(error->first->text, "ERR ");
    const char *words = code ? strchr(code, ':') : NULL;
    const char *places = phrase_first_few(arena, &error->places, PLACES_NAMED, "; ", "; and ");
    return inflect(arena, error->count, "{once, |}%s%s%s: \"%s\" (%s)",
                   phrase_times(arena, error->count, error->first->time, error->last->time),
                   error->count > 1 && error->last->repeats ? " and later" : "",
                   phrase_prefixed(arena, ", naming ", places),
                   words ? words + 1 + strspn(words + 1, " ") : error->first->text,
                   event_place(timeline, arena, error->first));
}
