#include "src/report/view.h"

#include "src/analysis/finding.h"
#include "src/analysis/incidents/impact.h"
#include "src/analysis/policy/waivers.h"
#include "src/site/names.h"
#include "src/wording/phrases.h"

enum { ENTRIES_SHOWN = 6, SAMPLES_SHOWN = 2, SHARES_SHOWN = 3, NAMES_WIDTH = 80 };

const char *view_citation(struct view *view, struct citation citation)
{
    const char *place =
        capture_place(result_capture(view->result, citation.side), &view->arena, citation.origin);
    if (view->result->snapshot_count == 1)
        return place;
    return arena_format(&view->arena, "%s: %s", result_side_name(view->result, citation.side),
                        place);
}

static const struct finding *finding_of(const struct view *view, const struct incident *incident,
                                        uint32_t index)
{
    return &view->result->findings.items[incident->findings.items[index]];
}

/* Whether `next` says the same of the cable in the next port at both ends. */
static bool runs_parallel(const struct view *view, const struct finding *finding,
                          const struct finding *next)
{
    const struct result *result = view->result;
    if (view->verbose || next->waiver != finding->waiver || next->class != finding->class ||
        class_info(next->class)->subject != SUBJECT_LINK || !next->detail ||
        strcmp(next->detail, finding->detail) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        struct port_ref a = finding->ports[i];
        struct port_ref b = next->ports[i];
        if (result_node(result, a) != result_node(result, b) ||
            result_port(result, a)->guid != result_port(result, b)->guid ||
            !result_port(result, a)->number ||
            result_port(result, b)->number != result_port(result, a)->number + 1)
            return false;
    }
    return true;
}

static const char *phrase_port_range(struct view *view, struct port_ref first, struct port_ref last)
{
    const struct result *result = view->result;
    if (first.port == last.port)
        return phrase_port(result, &view->arena, first);
    struct strbuf text = {0};
    strbuf_format(&text, "%s ports %u-%u",
                  node_short_name(&view->arena, result_node(result, first)),
                  result_port(result, first)->number, result_port(result, last)->number);
    if (result_port_label(result, first) && result_port_label(result, last))
        strbuf_format(&text, " (%s to %s)", result_port_label(result, first),
                      result_port_label(result, last));
    return strbuf_finish(&text, &view->arena);
}

static const char *phrase_evidence(struct view *view, const struct finding *first,
                                   const struct finding *last)
{
    struct citation from = first->evidence[0];
    struct citation to = last->evidence[0];
    if (from.side != to.side || from.origin.source != to.origin.source ||
        from.origin.line == to.origin.line)
        return view_citation(view, from);
    uint32_t highest = MAX(from.origin.line, to.origin.line);
    from.origin.line = MIN(from.origin.line, to.origin.line);
    return arena_format(&view->arena, "%s-%u", view_citation(view, from), highest);
}

static struct entry make_entry(struct view *view, const struct finding *first,
                               const struct finding *last, uint32_t count)
{
    const struct result *result = view->result;
    enum subject subject = class_info(first->class)->subject;
    const char *joint =
        subject == SUBJECT_LINK || first->class == CLASS_SOURCE_CONFLICT ? " <-> " : ", ";
    struct strbuf names = {0};
    struct strbuf guids = {0};
    for (unsigned i = 0; i < first->port_count && (view->verbose || i < ENTRIES_SHOWN); i++) {
        uint64_t guid = result_port(result, first->ports[i])->guid;
        if (subject != SUBJECT_NODE)
            strbuf_format(&names, "%s%s", i ? joint : "",
                          phrase_port_range(view, first->ports[i], last->ports[i]));
        if (!i || subject == SUBJECT_LINK || guid != result_port(result, first->ports[i - 1])->guid)
            strbuf_format(&guids, "%s" GUID_FORMAT, i ? joint : "", guid);
    }
    if (subject == SUBJECT_NODE)
        strbuf_add(&names,
                   first->class == CLASS_NODE_RENAMED
                       ? result_node(result, first->ports[0])->name
                       : node_short_name(&view->arena, result_node(result, first->ports[0])));
    else if (first->port_count > ENTRIES_SHOWN && !view->verbose)
        strbuf_format(&names, " and %u more", first->port_count - ENTRIES_SHOWN);
    const char *detail = finding_detail(result, &view->arena, first);
    bool stands_out = first->waiver && !result->incidents.items[first->incident].is_waived;
    return (struct entry){first,
                          count,
                          class_info(first->class)->tag,
                          strbuf_finish(&names, &view->arena),
                          strbuf_finish(&guids, &view->arena),
                          stands_out ? arena_format(&view->arena, "%s (waived)", detail) : detail,
                          phrase_evidence(view, first, last),
                          view->shows_ids && count == 1 ? finding_id(result, &view->arena, first)
                                                        : NULL};
}

static void add_fact(struct incident_view *shown, const char *label, const char *text)
{
    *ARRAY_PUSH(shown->facts) = (struct fact){label, text};
}

/* What only follows from another entry is counted, or left to the title. */
static bool is_folded(const struct view *view, const struct incident *incident,
                      const struct finding *finding)
{
    const struct node *node = result_node(view->result, finding->ports[0]);
    /* With its links waived, a missing node is all that is left to tell. */
    if (view->verbose || (finding->class == CLASS_NODE_MISSING && node_is_switch(node) &&
                          incident->waived_count && !finding->waiver))
        return false;
    if (finding->class == CLASS_LINK_UNOBSERVED && incident->cause == CAUSE_SILENT)
        return !result_port_on(view->result, finding->ports[0], AFTER) &&
               !result_port_on(view->result, finding->ports[1], AFTER);
    if (finding->class == CLASS_LINK_UNOBSERVED || finding->class == CLASS_NODE_UNOBSERVED)
        return incident->severity > SEVERITY_UNKNOWN ||
               (finding->class == CLASS_NODE_UNOBSERVED && incident->tally[CLASS_LINK_UNOBSERVED]);
    if (finding->class == CLASS_REBOOT_SUSPECTED)
        return incident->cause != CAUSE_REBOOTED && incident->began;
    if (finding->class == CLASS_NODE_MISSING)
        return incident->tally[CLASS_LINK_LOST] > 0;
    return (finding->class == CLASS_NODE_REPLACED && node->kind == KIND_AGGREGATION &&
            incident->tally[CLASS_NODE_REPLACED] > 1) ||
           (finding->class == CLASS_NODE_ADDED && incident->tally[CLASS_LINK_ADDED]);
}

enum { ENTRIES_IN_DOCUMENT = 24 };

static void list_entries(struct view *view, const struct incident *incident,
                         struct incident_view *shown)
{
    /* Where every finding says the same, a sample makes the point. */
    bool is_uniform = incident->cause == CAUSE_SUBNET_MANAGER || incident->cause == CAUSE_GAP ||
                      incident->severity == SEVERITY_INFO;
    uint32_t of_class[CLASS_COUNT] = {0};
    uint32_t limit = view->is_document ? ENTRIES_IN_DOCUMENT : ENTRIES_SHOWN;
    uint32_t omitted = 0;
    for (uint32_t index = 0, count; index < incident->findings.count; index += count) {
        const struct finding *first = finding_of(view, incident, index);
        for (count = 1; index + count < incident->findings.count &&
                        runs_parallel(view, finding_of(view, incident, index + count - 1),
                                      finding_of(view, incident, index + count));)
            count++;
        if (is_folded(view, incident, first))
            continue;
        if (view->verbose || of_class[first->class]++ < (is_uniform ? SAMPLES_SHOWN : limit))
            *ARRAY_PUSH(shown->entries) =
                make_entry(view, first, finding_of(view, incident, index + count - 1), count);
        else
            omitted += count;
    }
    if (omitted)
        add_fact(shown, "",
                 arena_format(&view->arena, "and %u more; %s lists them", omitted,
                              view->is_document ? "the CSV report" : "--verbose"));
    uint32_t nodes = incident->tally[CLASS_NODE_UNOBSERVED];
    uint32_t links = incident->tally[CLASS_LINK_UNOBSERVED];
    if (incident->severity > SEVERITY_UNKNOWN && nodes + links && !view->verbose)
        add_fact(shown, "unseen",
                 arena_format(
                     &view->arena, "%s and %s are out of sight: their state is unknown, not lost",
                     counted(&view->arena, nodes, "node"), counted(&view->arena, links, "link")));
}

static bool shares_are_equal(const struct uplink_share *a, const struct uplink_share *b)
{
    return a->links_before == b->links_before && a->links_after == b->links_after &&
           a->links_unseen == b->links_unseen && a->megabits_before == b->megabits_before &&
           a->megabits_after == b->megabits_after;
}

static const char *phrase_share(struct view *view, const struct uplink_share *share,
                                text_array *owners)
{
    struct strbuf text = {0};
    names_sort(owners);
    strbuf_format(&text, "%s: %u of %u left",
                  names_as_ranges(&view->arena, owners, view->verbose ? 0 : NAMES_WIDTH / 2),
                  share->links_after, share->links_before);
    if (share->links_unseen)
        strbuf_format(&text, ", and %u not seen", share->links_unseen);
    if (share->megabits_before)
        strbuf_format(&text, ", %g of %g Gb/s (%" PRIu64 "%%)",
                      (double)share->megabits_after / 1000, (double)share->megabits_before / 1000,
                      share->megabits_after * 100 / share->megabits_before);
    strbuf_add(&text, owners->count > 1 ? " each" : "");
    return strbuf_finish(&text, &view->arena);
}

/* Switches that are left with the same share get one line. */
static void list_uplinks(struct view *view, const struct incident *incident,
                         struct incident_view *shown)
{
    const struct uplink_share *shares = incident->uplinks.items;
    bool *is_told = allocate(incident->uplinks.count, sizeof *is_told);
    uint32_t untold = incident->uplinks.count;
    for (uint32_t i = 0, lines = 0;
         i < incident->uplinks.count && (view->verbose || lines < SHARES_SHOWN); i++) {
        text_array owners = {0};
        if (is_told[i])
            continue;
        for (uint32_t j = i; j < incident->uplinks.count; j++) {
            if (shares_are_equal(&shares[i], &shares[j])) {
                is_told[j] = true;
                untold--;
                *ARRAY_PUSH(owners) =
                    node_title(&view->arena, result_node(view->result, shares[j].owner));
            }
        }
        add_fact(shown, lines++ ? "" : "uplinks", phrase_share(view, &shares[i], &owners));
        free(owners.items);
    }
    if (untold)
        add_fact(shown, "",
                 arena_format(&view->arena, "and those of %s",
                              counted(&view->arena, untold, "more switch")));
    free(is_told);
}

static void list_hosts(struct view *view, const struct incident *incident,
                       struct incident_view *shown)
{
    size_t width = view->verbose ? 0 : NAMES_WIDTH;
    text_array behind = {0};
    ARRAY_EACH (const struct uplink_share, share, incident->uplinks)
        impact_add_hosts_behind(view->result, &view->arena, share->owner, &behind);
    names_sort(&behind);
    struct strbuf text = {0};
    if (!incident->hosts_are_indirect)
        strbuf_add(&text, names_as_ranges(&view->arena, &incident->hosts, width));
    if (behind.count) {
        strbuf_separate(&text, "; ");
        strbuf_format(&text, "%s %s these uplinks", names_as_ranges(&view->arena, &behind, width),
                      phrase_agree(behind.count, "uses", "share"));
    }
    if (text.length)
        add_fact(shown, "hosts", strbuf_finish(&text, &view->arena));
    strbuf_release(&text);
    free(behind.items);
}

static void list_waivers(struct view *view, const struct incident *incident,
                         struct incident_view *shown)
{
    struct index_map told = {0};
    for (uint32_t i = 0; incident->waived_count && i < incident->findings.count; i++) {
        const struct waiver *waiver = finding_of(view, incident, i)->waiver;
        if (waiver && index_map_claim(&told, waiver->line, i) == i)
            add_fact(shown, "waiver", waiver_describe(view->result, &view->arena, waiver));
    }
    index_map_release(&told);
}

const char *view_level(const struct incident *incident)
{
    return incident->is_waived ? "waived" : severity_name(incident->severity);
}

struct incident_view view_incident(struct view *view, const struct incident *incident)
{
    struct incident_view shown = {0};
    if (incident->cause != CAUSE_LID_CHURN || view->verbose)
        list_entries(view, incident, &shown);
    list_uplinks(view, incident, &shown);
    list_hosts(view, incident, &shown);
    ARRAY_EACH (const struct fact, fact, incident->facts)
        *ARRAY_PUSH(shown.facts) = *fact;
    list_waivers(view, incident, &shown);
    if (view->shows_ids && (view->verbose || incident->severity > SEVERITY_INFO))
        add_fact(&shown, "incident", incident->id);
    return shown;
}

void incident_view_release(struct incident_view *incident)
{
    free(incident->entries.items);
    free(incident->facts.items);
}

const char *view_counts(struct view *view, uint32_t side)
{
    const struct fabric *fabric = result_fabric(view->result, side);
    struct arena *arena = &view->arena;
    const char *routers =
        fabric->counts.routers
            ? arena_format(arena, "%s, ", counted(arena, fabric->counts.routers, "router"))
            : "";
    return arena_format(arena, "%s, %s, %s%s%s", counted(arena, fabric->counts.switches, "switch"),
                        counted(arena, fabric->counts.adapters, "adapter"), routers,
                        counted(arena, fabric->counts.links, "link"),
                        fabric->gap ? " (partial)" : "");
}

const char *view_timestamp(struct arena *arena, struct timestamp time)
{
    if (!time.basis)
        return "time unknown";
    const char *assumption = time.basis == TIME_WITHOUT_ZONE ? " (zone assumed)" : "";
    return arena_format(arena, "%s%s", time_to_minute(arena, time.utc),
                        time.basis == TIME_FROM_FILE ? " (file time)" : assumption);
}

const char *view_time(struct view *view, uint32_t side)
{
    const struct snapshot *snapshot = &view->result->snapshots[side];
    return snapshot_is_timeless(snapshot) ? "a baseline"
                                          : view_timestamp(&view->arena, snapshot->time);
}

const char *view_standing(struct view *view)
{
    uint32_t count = view->result->standing_count;
    if (!count)
        return NULL;
    return arena_format(
        &view->arena, "%s %s in both captures, and %s not counted; ibtriage show lists %s",
        counted(&view->arena, count, "fault"), phrase_agree(count, "stands", "stand"),
        phrase_agree(count, "is", "are"), phrase_agree(count, "it", "them"));
}

const char *view_missing_evidence(struct view *view)
{
    static const char *const names[] = {"no port states", "no counters", "no events", NULL};
    unsigned missing = view->result->missing_evidence;
    if (snapshot_is_timeless(view->result->snapshots) && view->result->timeline.events.count)
        missing &= ~(unsigned)EVIDENCE_EVENTS; /* a note says why they do not count */
    bool left_them_out =
        missing & EVIDENCE_COUNTERS && snapshot_is_baseline(view->result->snapshots) &&
        result_fabric(view->result, view->result->snapshot_count - 1)->has_counters;
    return missing
               ? arena_format(&view->arena, "the sources hold %s%s",
                              phrase_flags(&view->arena, names, missing),
                              left_them_out ? " to compare; export --volatile keeps counters" : "")
               : NULL;
}
