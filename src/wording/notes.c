/* Never guess silently: notes on what was skipped, assumed or cut short, or made no finding. */
#include "src/fabric/readings.h"
#include "src/wording/grammar.h"
#include "src/wording/interruptions.h"
#include "src/wording/phrases.h"
#include "src/wording/routes.h"
#include "src/wording/summary.h"

enum { SOURCES_NOTED = 5, ERRORS_NOTED = 3, COUNTERS_NOTED = 3 };

struct noter {
    struct assessment *assessment;
    struct arena *arena;
    const struct result *result;
    const char *who; /* "after: " or the like, which starts each note; may be empty */
};

PRINTF_LIKE(2, 3) static void add_note(struct noter noter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *ARRAY_PUSH(noter.assessment->notes) =
        arena_format(noter.arena, "%s%s", noter.who, arena_vformat(noter.arena, format, arguments));
    va_end(arguments);
}

static void note_plan(struct noter noter)
{
    const struct result *result = noter.result;
    const struct plan_outcome *plan = &result->plan;
    if (noter.assessment->options.plan && !result->options.plan)
        add_note(noter,
                 "the plan names nothing in this subnet, so it was judged without the plan.");
    if (!result->options.plan)
        return;
    if (result->is_diff)
        add_note(noter, "Against the plan: %u repaired, %u still open, %u newly broken.",
                 plan->repaired, plan->still_open, plan->differing[AFTER] - plan->still_open);
    if (result->options.plan->named_switches && result == noter.assessment->main)
        add_note(noter,
                 "The cabling gave the plan's names to %s with a factory description. ibtriage "
                 "query --plan FILE names CAPTURE prints a node name map.",
                 counted(noter.arena, result->options.plan->named_switches, "switch"));
    if (plan->out_of_sight.count)
        add_note(noter, "%s.", phrase_unchecked_links(result, noter.arena, &plan->out_of_sight));
    if (plan->unplaced.count)
        add_note(noter, "%s.", phrase_unchecked_links(result, noter.arena, &plan->unplaced));
    if (plan->with_other_guid.count)
        add_note(noter, "On %s, first at %s:%u, a node has the planned name but another GUID.",
                 counted(noter.arena, plan->with_other_guid.count, "link"),
                 result->options.plan->path, plan->with_other_guid.first->line);
}

/* # is its value now, and $ what it was. */
static const char *words_for_idle(const struct counter_growth *growth)
{
    if (growth->is_reset)
        return "was reset ($, now #)";
    if (growth->is_stuck && !growth->is_at_ceiling)
        return "was at its ceiling, $, so it is not known whether # is a rise";
    if (growth->is_stuck)
        return "is stuck at its ceiling, #, and cannot show new errors: clear it with perfquery -R";
    return growth->amount ? "is # and has hardly moved: old errors, and not a fault"
                          : "is # and has not moved: old errors, and not a fault";
}

static const char *port_name(struct noter noter, uint32_t port)
{
    return phrase_port(noter.result, noter.arena, (struct port_ref){AFTER, port});
}

static void note_idle_counters(struct noter noter, bool are_stuck)
{
    uint32_t count = 0;
    ARRAY_EACH (const struct counter_growth, growth, noter.result->idle_counters) {
        if (growth->is_stuck == are_stuck && count++ < COUNTERS_NOTED)
            add_note(noter, "%s: %s %s.", port_name(noter, growth->port),
                     reading_info(growth->counter)->name,
                     fill_in(noter.arena, words_for_idle(growth), growth->now,
                             arena_format(noter.arena, "%" PRIu64, growth->was)));
    }
    if (count > COUNTERS_NOTED)
        add_note(noter, "%s %s; ibtriage show --errors lists the counters.",
                 inflect(noter.arena, count - COUNTERS_NOTED, "# more counter{s} {is|are}"),
                 are_stuck ? "at the ceiling" : "large or reset, and not rising");
}

static void note_worst_ports(struct noter noter)
{
    AUTO_FREE port_total_array totals =
        port_totals(result_fabric(noter.result, AFTER), PHYSICAL_COUNTERS);
    const char *worst[COUNTERS_NOTED];
    uint32_t count = MIN(totals.count, (uint32_t)COUNTERS_NOTED);
    for (uint32_t i = 0; i < count; i++)
        worst[i] = inflect(noter.arena, totals.items[i].total, "# at %s",
                           port_name(noter, totals.items[i].port));
    if (count)
        add_note(noter,
                 "%s counted physical errors%s %s. They may be old; ibtriage show --errors ranks "
                 "all ports.",
                 inflect(noter.arena, totals.count, "# port{s} {has|have}"),
                 totals.count > count ? "; the highest counts are" : ":",
                 phrase_series(noter.arena, worst, count, ", "));
}

static void note_checks(struct noter noter)
{
    const struct result *result = noter.result;
    note_plan(noter);
    note_idle_counters(noter, true);
    note_idle_counters(noter, false);
    if (result->case_file->side_count == 1)
        note_worst_ports(noter);
    if (result->unchecked_before)
        add_note(noter, "%s",
                 inflect(noter.arena, result->unchecked_before,
                         "The second capture has # warning{s} from checks that ibdiagnet skipped "
                         "in the first, so {it|they} may be old; ibtriage show lists {it|them}."));
    const struct fabric_counts *counts = &result_fabric(result, AFTER)->counts;
    if (counts->links_below_enabled > 3 && counts->links_below_enabled * 2 > counts->links)
        add_note(noter,
                 "%u of %u links run below the rate that their ports have enabled. With so many, "
                 "the likely cause is the cables' rating or a setting; if that is meant, state the "
                 "rate in the policy.",
                 counts->links_below_enabled, counts->links);
}

static void note_idle_waivers(struct noter noter)
{
    const struct policy *policy = noter.assessment->options.policy;
    for (uint32_t i = 0; i < policy->waivers.count; i++) {
        const struct waiver *waiver = &policy->waivers.items[i];
        uint32_t matches = noter.assessment->waiver_matches[i];
        if (waiver->is_expired)
            add_note(noter, "%s:%u: the waiver \"%s\" expired after %s, and %s.", policy->path,
                     waiver->line, waiver->reason, waiver->until,
                     matches ? inflect(noter.arena, matches, "no longer covers # finding{s}")
                             : "matches nothing");
        else if (!matches)
            add_note(noter, "%s:%u: the waiver \"%s\" is unused: it matches nothing.", policy->path,
                     waiver->line, waiver->reason);
    }
}

static void note_tables(struct noter noter, uint32_t side)
{
    const struct snapshot *snapshot = noter.result->snapshots[side];
    const struct tables *tables = &snapshot->tables;
    const char *trouble = phrase_table_trouble(snapshot, noter.arena);
    if (trouble)
        add_note(noter, "%s", trouble);
    if (tables->fit != TABLES_FIT || side != AFTER)
        return;
    const char *origin =
        tables->are_old ? ", which OpenSM wrote well before the scan; dump_fts reads the switches"
                        : ", which shows what OpenSM planned and was not read from the switches";
    add_note(noter, "The routes of %s of adapters were followed in %s%s. " TABLE_LIMITS,
             counted(noter.arena, snapshot->routes.pairs - snapshot->routes.unknown_pairs, "pair"),
             snapshot->input->capture.sources.items[tables->origin.source].path,
             tables->are_planned ? origin : "");
}

static void note_problems(struct noter noter, unsigned side)
{
    const struct case_file *case_file = noter.assessment->case_file;
    const struct capture *capture = case_capture(case_file, side);
    bool was_told = side == AFTER && capture == case_capture(case_file, BEFORE);
    if (capture->limit_count > capture->limits.count && !was_told)
        add_note(noter, "%" PRIu64 " more parts could not be used.",
                 capture->limit_count - capture->limits.count);
    for (uint32_t i = 0; i < capture->notes.count && !was_told; i++)
        add_note(noter, "%s", capture->notes.items[i]);
    for (uint32_t i = 0, noted = 0; i < capture->sources.count && noted < SOURCES_NOTED; i++) {
        if (capture->sources.items[i].unread_count && case_uses_source(case_file, side, i)) {
            add_note(noter, "%s", source_describe_unread(&capture->sources.items[i], noter.arena));
            noted++;
        }
    }
}

static void note_run_choice(struct noter noter, const struct snapshot *snapshot)
{
    const struct case_file *case_file = noter.assessment->case_file;
    const struct input *input = snapshot->input;
    const char *side = case_file->side_count == 1 ? "" : case_side_name(case_file, snapshot->side);
    uint32_t rivals = 0;
    bool has_newer_partial = false;
    ARRAY_EACH (const struct run, run, input->runs) {
        bool is_of_subnet = run->subnet == snapshot->run->subnet;
        rivals += run->packed_in == snapshot->run->packed_in &&
                  (is_of_subnet || case_file->sides[snapshot->side].run);
        has_newer_partial |=
            is_of_subnet && !run->is_whole && runs_compare_age(run, snapshot->run) > 0;
    }
    if (rivals > 1)
        add_note(noter,
                 "there are %u runs to choose from; used %s.%s --%s chooses another; ibtriage show "
                 "lists them.",
                 rivals, input_describe_run(input, noter.arena, snapshot->run),
                 has_newer_partial ? " A newer run is partial." : "",
                 phrase_joined(noter.arena, side, "-", "run"));
}

/* What hosts and switches say of themselves is evidence, and never a fault of the fabric. */
static void note_readings(struct noter noter, uint32_t side, struct index_map *told)
{
    const struct fabric *fabric = result_fabric(noter.result, side);
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        bool is_stranger =
            reading->kind == READING_LISTED && reading->port == NONE && fabric->by_node_guid.count;
        bool is_remark = reading->kind == READING_REMARK && !noter.result->is_diff;
        if ((is_stranger || is_remark) && told->count < SOURCES_NOTED &&
            index_map_add(told, (uint64_t)reading->origin.source << 32 | reading->origin.line))
            add_note(
                noter, is_remark ? "%s: %s" : "%s lists \"%s\", which the topology lacks.",
                capture_place(result_capture(noter.result, side), noter.arena, reading->origin),
                reading->value.text);
    }
}

static const char *phrase_order(const struct result *result, struct arena *arena)
{
    struct timestamp before = result->snapshots[BEFORE]->time;
    struct timestamp after = result->snapshots[AFTER]->time;
    if (!before.basis || !after.basis || before.utc <= after.utc)
        return NULL;
    return arena_format(arena,
                        "BEFORE is the later capture, %s. If they were given in the wrong order, "
                        "what is reported as new was in fact lost.",
                        MIN(before.basis, after.basis) == TIME_FROM_FILE
                            ? "judging by file times"
                            : "by the captures' own times");
}

static void note_event_coverage(struct noter noter)
{
    const struct result *result = noter.result;
    const struct timeline *timeline = result->timeline;
    int64_t gap[2];
    bool has_own_events = false;
    if (!timeline->events.count)
        return;
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage)
        has_own_events |= is_of_subnet(coverage->subnet, result->subnet->number);
    if (!result->is_diff || snapshot_is_timeless(result->snapshots[BEFORE])) {
        if (timeline_event(timeline, 0)->time < result->window[BEFORE] && has_own_events &&
            !result->options.since)
            add_note(noter, "Events before %s were not judged; --since chooses another start.",
                     time_to_minute(noter.arena, result->window[BEFORE]));
        return;
    }
    if (!has_own_events)
        add_note(noter, "the events are of another subnet.");
    else if (result->window[BEFORE] == INT64_MIN)
        add_note(noter, "The captures' times are not known, so events from any time were counted; "
                        "set --before-time and --after-time.");
    else if (timeline_find_gap(
                 timeline, result->subnet->number, result->window[BEFORE],
                 MAX(result->snapshots[BEFORE]->time.utc, result->snapshots[AFTER]->time.utc), gap))
        add_note(noter, "No events cover %s to %s, so a fault then may have gone unrecorded.",
                 time_to_minute(noter.arena, gap[0]), time_to_minute(noter.arena, gap[1]));
    ARRAY_EACH (const struct interruption, interruption, timeline->interruptions) {
        bool blinds = interruption->cause >= INTERRUPTION_UFM &&
                      interruption->cause <= INTERRUPTION_SUPPRESSION;
        if (blinds && result_hears_interruption(result, interruption) &&
            result_spans(result, interruption->start)) {
            add_note(noter, "At %s, %s. A fault then may have gone unrecorded.",
                     time_to_minute(noter.arena, interruption->start),
                     interruption_title(timeline, noter.arena, interruption));
            return;
        }
    }
}

static void note_manager_errors(struct noter noter)
{
    const struct timeline *timeline = noter.result->timeline;
    AUTO_FREE index_array events = {0};
    for (uint32_t i = 0; i < timeline->events.count; i++) {
        const struct event *event = timeline_event(timeline, i);
        if (event->error_code && result_spans(noter.result, event->time))
            *ARRAY_PUSH(events) = i;
    }
    manager_error_array errors = manager_errors_sum(timeline, noter.arena, &events);
    for (uint32_t i = 0; i < MIN(errors.count, (uint32_t)ERRORS_NOTED); i++)
        add_note(noter, "OpenSM logged ERR %s %s.",
                 error_code_name(noter.arena, errors.items[i].first->error_code),
                 phrase_manager_error(timeline, noter.arena, &errors.items[i]));
    if (errors.count > ERRORS_NOTED)
        add_note(noter, "OpenSM logged %s; ibtriage events lists them.",
                 counted(noter.arena, errors.count - ERRORS_NOTED, "more error code"));
    manager_errors_release(&errors);
}

/* The same writer for one subnet. */
static struct noter of_subnet(struct noter noter, const struct result *result)
{
    noter.result = result;
    if (result->case_file->subnets.count > 1)
        noter.who = arena_format(noter.arena, "%ssubnet %u: ", noter.who, result->subnet->number);
    return noter;
}

/* The first attempt often fails for lack of sudo, so this is no doubt of the verdict. */
static void note_failed_scan(struct noter noter, const struct snapshot *snapshot)
{
    ARRAY_EACH (const struct placed_reading, reading, snapshot->fabric.readings) {
        if (reading->kind != READING_FAILED_COMMAND || reading->value.number > COMMAND_IBDIAGNET ||
            !snapshot->fabric.has_scan)
            continue;
        add_note(noter,
                 "%s: %s failed. If it was to scan another subnet, that one is not in this report.",
                 capture_place(&snapshot->input->capture, noter.arena, reading->origin),
                 reading_choice_name(READING_FAILED_COMMAND, reading->value.number));
        return;
    }
}

static void note_side(struct noter noter, unsigned side)
{
    const struct case_file *case_file = noter.assessment->case_file;
    SCOPED(index_map) told = {0};
    if (case_file->side_count == 2)
        noter.who = arena_format(noter.arena, "%s: ", case_side_name(case_file, side));
    ARRAY_EACH (const struct result, result, noter.assessment->results) {
        const struct snapshot *snapshot = subnet_snapshot(result->subnet, side);
        struct noter own = of_subnet(noter, result);
        if (!snapshot)
            continue;
        note_run_choice(own, snapshot);
        note_readings(own, result_side_of(result, side), &told);
        note_tables(own, result_side_of(result, side));
    }
    ARRAY_EACH (const struct limit, limit, noter.assessment->limits) {
        const char *detail = limit->side == side ? limit_detail(noter.arena, limit) : NULL;
        if (detail)
            add_note(limit->result ? of_subnet(noter, limit->result) : noter, "%s", detail);
    }
    note_failed_scan(noter, case_main_snapshot(case_file, side));
    note_problems(noter, side);
}

void word_notes(struct assessment *assessment)
{
    struct noter noter = {assessment, &assessment->arena, assessment->main, ""};
    assessment->order_warning = phrase_order(assessment->main, noter.arena);
    ARRAY_EACH (const struct result, result, assessment->results)
        note_checks(of_subnet(noter, result));
    if (!assessment->options.hosts)
        note_idle_waivers(noter);
    else
        add_note(noter,
                 "Only what can affect %s was judged: their links, the shortest paths between "
                 "them, and faults of the whole fabric.",
                 assessment->options.hosts->list);
    if (assessment->unknown_hosts && assessment->verdict == VERDICT_FAULTS)
        add_note(noter, "No capture has %s.", assessment->unknown_hosts);
    for (unsigned side = 0; side < assessment->case_file->side_count; side++)
        note_side(noter, side);
    if (assessment->options.checks != CHECK_ALL)
        add_note(noter, "Not compared, because of --diffcheck: %s.",
                 phrase_flags(noter.arena, check_names, CHECK_ALL & ~assessment->options.checks));
    ARRAY_EACH (const char *const, text, assessment->case_file->timeline.notes)
        add_note(noter, "%s", *text);
    note_manager_errors(noter);
    ARRAY_EACH (const struct result, result, assessment->results)
        note_event_coverage(of_subnet(noter, result));
}
