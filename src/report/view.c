#include "src/report/view.h"

#include "src/analysis/host_filter.h"
#include "src/case/case.h"
#include "src/wording/phrases.h"

void *arena_extend(struct arena *arena, void *items, uint32_t count, uint32_t *capacity,
                   size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = MAX(2 * count, 4);
    void *larger = arena_allocate(arena, *capacity * size);
    return count ? memcpy(larger, items, count * size) : larger;
}

void view_release(struct view *view)
{
    index_map_release(&view->quoted);
    arena_release(&view->arena);
}

void view_add(struct view *view, fact_array *facts, const char *label, const char *text)
{
    if (text)
        *ARENA_PUSH(&view->arena, *facts) = (struct fact){label, text};
}

const char *view_format(struct view *view, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&view->arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *view_citation(struct view *view, struct citation citation)
{
    const struct case_file *case_file = view->assessment->case_file;
    const struct capture *capture = case_capture(case_file, citation.side);
    const char *place = capture_place(capture, &view->arena, citation.origin);
    const char *side = view->assessment->options.history ? capture->name
                                                         : case_side_name(case_file, citation.side);
    return case_file->side_count == 1 ? place : view_format(view, "%s: %s", side, place);
}

static const char *phrase_inventory(struct arena *arena, const struct inventory *inventory)
{
    const struct fabric_counts *counts = &inventory->counts;
    struct strbuf text = {0};
    strbuf_add_count(&text, inventory->switches, "switch");
    if (inventory->has_planes)
        strbuf_format(&text, " (%s)", counted(arena, counts->switches, "chip"));
    strbuf_format(&text, ", %s, ", counted(arena, counts->adapters, "adapter"));
    if (inventory->routers)
        strbuf_format(&text, "%s, ", counted(arena, inventory->routers, "router"));
    strbuf_format(&text, inventory->has_planes ? "%s (%s)" : "%.0s%s",
                  counted(arena, inventory->cables, "cable"),
                  counted(arena, counts->links, "link"));
    strbuf_add(&text, inventory->is_partial ? " (partial)" : "");
    return strbuf_finish(&text, arena);
}

const char *view_counts(struct view *view, uint32_t side)
{
    if (!case_main_snapshot(view->assessment->case_file, side)->fabric.has_scan)
        return "no scan";
    struct inventory inventory = inventory_of_side(view->assessment->case_file, side);
    const char *counts = phrase_inventory(&view->arena, &inventory);
    return inventory.subnets > 1 ? view_format(view, "%s in %u subnets", counts, inventory.subnets)
                                 : counts;
}

fact_array view_subnets(struct view *view)
{
    const struct case_file *case_file = view->assessment->case_file;
    fact_array rows = {0};
    for (uint32_t i = 0; case_file->subnets.count > 1 && i < case_file->subnets.count; i++) {
        const struct subnet *subnet = &case_file->subnets.items[i];
        const struct snapshot *last = &subnet->snapshots[subnet->snapshot_count - 1];
        struct inventory inventory = {0};
        inventory_add(&inventory, &last->site);
        const char *text =
            view_format(view, "%s, from %s", phrase_inventory(&view->arena, &inventory),
                        last->input->capture.sources.items[last->run->scans.items[0]->source].path);
        if (subnet->snapshot_count < case_file->side_count)
            text = view_format(view, "%s; only in %s", text, case_side_name(case_file, last->side));
        view_add(view, &rows, view_format(view, "subnet %u", subnet->number), text);
    }
    ARRAY_EACH (const struct fact, row, view->assessment->ports)
        view_add(view, &rows, row->label, row->text);
    return rows;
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
    const struct snapshot *snapshot = case_main_snapshot(view->assessment->case_file, side);
    return snapshot_is_timeless(snapshot) ? "a baseline"
                                          : view_timestamp(&view->arena, snapshot->time);
}

struct table view_captures(struct view *view)
{
    static const char *const columns[] = {"", "Capture", "Taken", "Fabric", NULL};
    const struct case_file *case_file = view->assessment->case_file;
    struct table table = {.columns = columns};
    for (uint32_t side = 0; side < case_file->side_count; side++)
        TABLE_ADD(&table, case_side_name(case_file, side), case_capture(case_file, side)->name,
                  view_time(view, side), view_counts(view, side));
    fact_array subnets = view_subnets(view);
    ARRAY_EACH (const struct fact, subnet, subnets)
        TABLE_ADD(&table, subnet->label, "", "", subnet->text);
    return table;
}

struct table view_sources(struct view *view)
{
    enum { SOURCES_SHOWN = 12 };
    static const char *const columns[] = {"Capture", "Source", "Format", "SHA-256", NULL};
    const struct case_file *case_file = view->assessment->case_file;
    struct table table = {.columns = columns};
    for (uint32_t side = 0; side < case_file->side_count; side++) {
        const struct capture *capture = case_capture(case_file, side);
        uint32_t left_out = 0;
        for (uint32_t i = 0, count = 0; i < capture->sources.count; i++) {
            const struct source *source = &capture->sources.items[i];
            if (!case_uses_source(case_file, side, i))
                continue;
            if (count++ < SOURCES_SHOWN || view->verbose || view->is_document)
                TABLE_ADD(&table, case_side_name(case_file, side), source->path,
                          source->formats.items[0], source->sha256);
            else
                left_out++;
        }
        if (left_out)
            TABLE_ADD(&table, case_side_name(case_file, side),
                      counted(&view->arena, left_out, "more source"), "", "");
    }
    return table;
}

const char *view_standing(struct view *view)
{
    enum { STANDING_NAMED = 3 };
    struct strbuf text = {0};
    uint32_t named = 0;
    uint32_t count = view->assessment->results.count;
    for (uint32_t turn = 0; turn < count * 2; turn++) {
        enum severity wanted = turn < count ? SEVERITY_CRITICAL : SEVERITY_WARNING;
        const struct result *result = view->result =
            &view->assessment->results.items[turn < count ? turn : turn - count];
        ARRAY_EACH (const struct finding, finding, result->standing) {
            if ((named == STANDING_NAMED && !view->verbose) ||
                !finding_touches_hosts(result, finding) ||
                policy_severity(result->options.policy, finding->class, finding->severity) !=
                    wanted)
                continue;
            struct entry entry = view_entry(view, finding);
            strbuf_format(&text, "%s%s: %s", named++ ? ". " : "Already so before: ", entry.subject,
                          entry.detail);
        }
    }
    if (named < view->assessment->standing_count)
        strbuf_format(&text, "%s%s", named ? ". And " : "Already so before: ",
                      counted(&view->arena, view->assessment->standing_count - named,
                              named ? "more fault" : "fault"));
    return text.length ? strbuf_finish(&text, &view->arena) : NULL;
}

/* NULL where all was checked. */
static const char *phrase_unchecked(struct view *view, const struct result *result)
{
    static const char *const names[] = {"port states", "error counters", "events", "link speeds",
                                        NULL};
    struct counter_coverage coverage = result->counter_coverage;
    unsigned absent = result->missing_evidence;
    bool had_counters = result_fabric(result, BEFORE)->has_counters;
    bool is_one_sided = had_counters != result_fabric(result, AFTER)->has_counters;
    if (coverage.ports || is_one_sided)
        absent &= ~(unsigned)EVIDENCE_COUNTERS;

    struct strbuf text = {0};
    if (absent)
        strbuf_format(&text, "%s (the %s not contain them)",
                      phrase_flags(&view->arena, names, absent),
                      result->is_diff ? "captures do" : "capture does");
    if (is_one_sided || coverage.read < coverage.ports)
        strbuf_separate(&text, "; ");
    if (is_one_sided && snapshot_is_baseline(result->snapshots[BEFORE]) && !had_counters)
        strbuf_add(&text, "error counters (the baseline has none; export --volatile keeps them)");
    else if (is_one_sided)
        strbuf_format(&text, "error counters (only the %s capture has them)",
                      had_counters ? "first" : "second");
    else if (coverage.read < coverage.ports)
        strbuf_format(&text, "error counters at %s (%u of %u linked ports %s them all%s)",
                      counted(&view->arena, coverage.ports - coverage.read, "port"), coverage.read,
                      coverage.ports, phrase_agree(coverage.read, "has", "have"),
                      result->is_diff ? " in both captures" : "");
    return text.length ? strbuf_finish(&text, &view->arena) : NULL;
}

const char *view_missing_evidence(struct view *view)
{
    if (view->assessment->closing_command) /* without a scan, nearly nothing was checked */
        return NULL;
    const char *first = phrase_unchecked(view, view->assessment->main);
    bool are_alike = true;
    struct strbuf text = {0};
    ARRAY_EACH (const struct result, result, view->assessment->results) {
        const char *own = phrase_unchecked(view, result);
        are_alike &= own && first && strcmp(own, first) == 0;
        if (own) {
            strbuf_separate(&text, ". ");
            strbuf_format(&text, "Not checked in subnet %u: %s", result->subnet->number, own);
        }
    }
    const char *each = strbuf_finish(&text, &view->arena);
    bool has_several = view->assessment->case_file->subnets.count > 1;
    if (are_alike)
        return view_format(view, "Not checked%s: %s", has_several ? " in any subnet" : "", first);
    return *each ? each : NULL;
}
