#include "src/wording/notes.h"

#include "src/case/choice.h"
#include "src/wording/interruptions.h"
#include "src/wording/phrases.h"

enum { SOURCES_NOTED = 5 };

static void note_problems(struct result *result, uint32_t side, const char *who)
{
    const struct snapshot *snapshot = &result->snapshots[side];
    const struct capture *capture = result_capture(result, side);
    bool was_told = side == AFTER && snapshot->input == result->snapshots[BEFORE].input;
    for (uint32_t i = 0; i < capture->problems.count && !was_told; i++)
        result_note(result, "%s%s", who, capture->problems.items[i]);
    if (capture->problem_count > capture->problems.count && !was_told)
        result_note(result, "%sand %" PRIu64 " more such problems", who,
                    capture->problem_count - capture->problems.count);
    unsigned noted = 0;
    for (uint32_t i = 0; i < capture->sources.count && noted < SOURCES_NOTED; i++) {
        if (capture->sources.items[i].unread_count && snapshot_uses_source(snapshot, i)) {
            result_note(result, "%s%s", who,
                        source_describe_unread(&capture->sources.items[i], &result->arena));
            noted++;
        }
    }
}

static void note_run_choice(struct result *result, uint32_t side, const char *who)
{
    const struct snapshot *snapshot = &result->snapshots[side];
    const struct input *input = snapshot->input;
    if (input->runs.count < 2 ||
        (input->observations.pack_sides &&
         result->snapshots[0].run != result->snapshots[result->snapshot_count - 1].run))
        return;
    bool has_newer_partial = false;
    ARRAY_EACH (const struct run, run, input->runs)
        has_newer_partial |= run->subnet == snapshot->run->subnet && !run->is_whole &&
                             runs_compare_age(run, snapshot->run) > 0;
    const char *option = result->snapshot_count == 1 ? "run"
                                                     : arena_format(&result->arena, "%s-run",
                                                                    result_side_name(result, side));
    result_note(result, "%sof %u runs, took %s.%s --%s chooses another; ibtriage show lists them.",
                who, input->runs.count, input_describe_run(input, &result->arena, snapshot->run),
                has_newer_partial ? " A newer run is partial." : "", option);
}

static void note_coverage(struct result *result, uint32_t side, const char *who)
{
    const struct fabric *fabric = result_fabric(result, side);
    if (fabric->gap)
        result_note(
            result, "%s%s is partial: %s. %s", who,
            result_capture(result, side)->sources.items[fabric->gap_source].path, fabric->gap,
            snapshot_is_baseline(&result->snapshots[side])
                ? "Restore it, or export it again from a whole capture."
                : "Ask for the whole output of ibnetdiscover and iblinkinfo, run without options.");
    for (uint32_t port = 0; fabric->counts.blind_ports && port < fabric->ports.count; port++) {
        const struct port *blind = fabric_port(fabric, port);
        if (!port_is_blind(blind))
            continue;
        uint32_t count = fabric->counts.blind_ports;
        result_note(result, "%s%s %s up with a peer that %s, %s %s (%s).", who,
                    counted(&result->arena, count, "port"), phrase_agree(count, "is", "are"),
                    blind->presence == PORT_SILENT ? "does not answer" : "cannot be identified",
                    phrase_agree(count, "at", "first"),
                    phrase_port(result, &result->arena, (struct port_ref){side, port}),
                    capture_place(result_capture(result, side), &result->arena, blind->origin));
        break;
    }
}

/* What hosts and switches say of themselves is evidence, and never a fault of the fabric. */
static void note_readings(struct result *result, uint32_t side, const char *who)
{
    const struct fabric *fabric = result_fabric(result, side);
    struct index_map told = {0};
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        bool is_stranger =
            reading->kind == READING_LISTED && reading->port == NONE && fabric->by_node_guid.count;
        bool is_remark = reading->kind == READING_REMARK && result->snapshot_count == 1;
        uint32_t count = told.count;
        if ((is_stranger || is_remark) && count < SOURCES_NOTED &&
            index_map_claim(&told, (uint64_t)reading->origin.source << 32 | reading->origin.line,
                            count) == count)
            result_note(
                result, is_remark ? "%s%s: %s" : "%s%s lists \"%s\", which the topology lacks.",
                who, capture_place(result_capture(result, side), &result->arena, reading->origin),
                reading->value.text);
    }
    index_map_release(&told);
}

static void note_order(struct result *result)
{
    struct timestamp before = result->snapshots[BEFORE].time;
    struct timestamp after = result->snapshots[AFTER].time;
    if (before.basis && after.basis && before.utc > after.utc)
        result->order_warning = arena_format(&result->arena,
                                             "BEFORE is the later capture, %s. If the two are "
                                             "swapped, what is reported as new was lost.",
                                             MIN(before.basis, after.basis) == TIME_FROM_FILE
                                                 ? "judging by file times"
                                                 : "by the captures' own times");
}

static void note_other_subnet(struct result *result)
{
    const struct snapshot *before = &result->snapshots[BEFORE];
    const struct snapshot *after = &result->snapshots[AFTER];
    const struct run *run = before->run_was_named || after->run_was_named
                                ? NULL
                                : find_uncompared_change(before->input, after->input, after->run);
    if (!run)
        return;
    result->unchecked_part = arena_format(
        &result->arena,
        "Both captures hold another subnet, whose scans differ; compare it with --after-run %u",
        (unsigned)(run - after->input->runs.items) + 1);
    result_note(result, "%s.", result->unchecked_part);
}

/* Returns whether any events speak of the time in question. */
static bool note_event_coverage(struct result *result)
{
    const struct timeline *timeline = &result->timeline;
    struct arena *arena = &result->arena;
    bool overlaps = false;
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage)
        overlaps |= coverage->is_history && coverage->first <= result->window[AFTER] &&
                    coverage->until >= result->window[BEFORE];
    ARRAY_EACH (const char *const, note, timeline->notes)
        result_note(result, "%s", *note);
    if (!timeline->events.count || result->snapshot_count == 1)
        return overlaps;
    if (snapshot_is_timeless(&result->snapshots[BEFORE])) {
        result_note(result, "The baseline has no time, so links that fell and came back were not "
                            "counted; --before-time says from when they count.");
        return false;
    }
    int64_t gap[2];
    if (result->window[BEFORE] == INT64_MIN || result->window[AFTER] == INT64_MAX)
        result_note(result, "The captures' times are not known, so events from any time were "
                            "counted; set --before-time and --after-time.");
    else if (timeline_find_gap(timeline, result->window[BEFORE], result->window[AFTER], gap))
        result_note(result, "No events cover %s to %s, so their silence then proves nothing.",
                    time_to_minute(arena, gap[0]), time_to_minute(arena, gap[1]));
    const struct interruption *blindness = NULL;
    ARRAY_EACH (const struct interruption, interruption, timeline->interruptions) {
        bool blinds = interruption->cause >= INTERRUPTION_UFM &&
                      interruption->cause <= INTERRUPTION_SUPPRESSION;
        if (blinds && !blindness && result_spans(result, interruption->start))
            blindness = interruption;
    }
    if (blindness)
        result_note(result, "At %s, %s. Its silence then proves nothing.",
                    time_to_minute(arena, blindness->start),
                    interruption_title(timeline, arena, blindness));
    return overlaps;
}

void caveats_collect(struct result *result)
{
    if (result->snapshot_count == 2) {
        note_order(result);
        note_other_subnet(result);
    }
    for (uint32_t side = 0; side < result->snapshot_count; side++) {
        const char *who =
            result->snapshot_count == 1
                ? ""
                : arena_format(&result->arena, "%s: ", result_side_name(result, side));
        note_run_choice(result, side, who);
        note_coverage(result, side, who);
        note_problems(result, side, who);
        note_readings(result, side, who);
    }
    if (result->options.checks != CHECK_ALL)
        result_note(result, "Not compared, by --diffcheck: %s.",
                    phrase_flags(&result->arena, check_names, CHECK_ALL & ~result->options.checks));
    if (result->options.checks == CHECK_LID && snapshot_is_timeless(&result->snapshots[BEFORE]))
        result->unchecked_part =
            "The baseline has no LIDs to compare; export --volatile keeps them";
    result->missing_evidence = note_event_coverage(result) ? 0 : EVIDENCE_EVENTS;
    if (!result_fabric(result, 0)->has_counters ||
        !result_fabric(result, result->snapshot_count - 1)->has_counters)
        result->missing_evidence |= EVIDENCE_COUNTERS;
    if (!result_fabric(result, result->snapshot_count - 1)->shows_state)
        result->missing_evidence |= EVIDENCE_STATE;
}
