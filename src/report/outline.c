/* Which incidents a report for people lists, and which it gives in full. */
#include "src/base/printable.h"
#include "src/report/view.h"
#include "src/site/names.h"
#include "src/wording/phrases.h"
#include "src/wording/summary.h"

enum {
    FEW_INCIDENTS = 3,
    INCIDENTS_IN_FULL = 6,
    ROWS_WANTED = 24,
    ROWS_OF_FOLDED_KIND = 5,
    IN_FULL_OF_FOLDED_KIND = 2,
    WAIVED_OF_A_KIND = 50,
    TITLE_WIDTH_MIN = 40,
    PLACES_WIDTH = 48,
};

/* Incidents of one cause and weight, whose worst findings are alike. */
struct kind {
    uint32_t count, listed, last_row;
    bool is_waived;
    bool shows_class[CLASS_COUNT];
    uint32_t left_out;
    text_array places; /* of those left out */
};

typedef ARRAY(struct kind) kind_array;

/* A fault between switches must not hide among those of hosts' cables. */
static uint64_t kind_key(const struct incident *incident)
{
    const struct finding *worst = incident->findings.items[0];
    bool is_at_host = false;
    for (unsigned i = 0; i < worst->port_count; i++)
        is_at_host |= !node_is_switch(result_node(incident->result, worst->ports[i]));
    uint64_t key = hash_mix(hash_mix(incident->cause, incident->severity), incident->is_waived);
    return hash_mix(hash_mix(key, worst->class), is_at_host);
}

static struct kind *kind_of(kind_array *kinds, struct index_map *by_key,
                            const struct incident *incident)
{
    uint32_t index = index_map_claim(by_key, kind_key(incident), kinds->count);
    if (index == kinds->count)
        ARRAY_PUSH(*kinds)->is_waived = incident->is_waived;
    return &kinds->items[index];
}

static uint32_t count_rows(const kind_array *kinds, uint32_t quota)
{
    uint32_t rows = 0;
    ARRAY_EACH (const struct kind, kind, *kinds)
        rows += kind->is_waived ? 0 : MIN(kind->count, quota + 1);
    return rows;
}

/* How many of each kind keep the list on one screen; at least one. */
static uint32_t find_quota(const kind_array *kinds)
{
    if (count_rows(kinds, ROWS_WANTED) <= ROWS_WANTED)
        return ROWS_WANTED;
    uint32_t quota = ROWS_OF_FOLDED_KIND;
    while (quota > 1 && count_rows(kinds, quota) > ROWS_WANTED)
        quota--;
    return quota;
}

static bool adds_class(struct kind *kind, const struct incident *incident)
{
    bool adds = false;
    for (enum finding_class class = 0; class < CLASS_COUNT; class ++) {
        if (incident->tally[class] && class_info(class)->severity >= SEVERITY_WARNING) {
            adds |= !kind->shows_class[class];
            kind->shows_class[class] = true;
        }
    }
    return adds || !kind->listed;
}

static void leave_out(struct view *view, struct kind *kind, const struct incident *incident)
{
    kind->left_out++;
    if (incident->subject.port == NONE)
        return;
    const char *host = result_node(incident->result, incident->subject)->host;
    *ARENA_PUSH(&view->arena, kind->places) =
        host ? host : phrase_box(incident->result, &view->arena, incident->subject);
}

struct outline outline_incidents(struct view *view)
{
    const struct assessment *assessment = view->assessment;
    struct outline outline = {.needs_list = assessment->incidents.count > FEW_INCIDENTS};
    AUTO_FREE kind_array kinds = {0};
    SCOPED(index_map) by_key = {0};
    POINTER_EACH (const struct incident, incident, assessment->incidents)
        kind_of(&kinds, &by_key, incident)->count++;
    uint32_t quota = find_quota(&kinds);
    POINTER_EACH (const struct incident, incident, assessment->incidents) {
        struct kind *kind = kind_of(&kinds, &by_key, incident);
        uint32_t room = kind->is_waived ? WAIVED_OF_A_KIND : quota;
        bool is_new_kind = adds_class(kind, incident);
        bool is_folded = !view->verbose && kind->count > room + 1;
        if (is_folded && !is_new_kind && kind->listed >= room) {
            leave_out(view, kind, incident);
            outline.is_abridged = true;
            continue;
        }
        bool is_leading = incident->rank < INCIDENTS_IN_FULL &&
                          (!is_folded || kind->listed < IN_FULL_OF_FOLDED_KIND);
        bool stands_out = is_leading || (is_new_kind && incident->severity > SEVERITY_INFO);
        /* For the others, a line says enough. */
        bool has_detail = !incident->is_waived && !cause_has(incident->cause, CAUSE_IS_CHURN);
        bool is_in_full = view->verbose || (has_detail && stands_out);
        outline.is_abridged |= has_detail && !is_in_full;
        kind->listed++;
        kind->last_row = outline.rows.count;
        *ARENA_PUSH(&view->arena, outline.rows) = (struct outline_row){incident, is_in_full, NULL};
    }
    ARRAY_EACH (struct kind, kind, kinds) {
        bool all_have_place = kind->places.count == kind->left_out;
        names_sort(&kind->places);
        if (kind->left_out && outline.rows.items)
            outline.rows.items[kind->last_row].more = view_format(
                view, all_have_place ? "and %u more like this, at %s" : "and %u more like this",
                kind->left_out, names_as_ranges(&view->arena, &kind->places, PLACES_WIDTH));
    }
    return outline;
}

const char *outline_line(struct view *view, const struct incident *incident, size_t width)
{
    const char *excuse =
        incident->is_waived ? view_format(view, ". Waiver: %s", view_waiver(view, incident)) : "";
    size_t taken = printable_width(span_of(excuse));
    size_t room = width > taken + TITLE_WIDTH_MIN ? width - taken : TITLE_WIDTH_MIN;
    const char *title = incident->title;
    /* A short title that is only a name tells less than the start of the whole. */
    if (printable_width(span_of(title)) > room && strchr(incident->short_title, ' '))
        title = incident->short_title;
    return view_format(view, "%s%s", summary_clip(&view->arena, title, room), excuse);
}
