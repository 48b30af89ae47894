/* An incident as a report shows it: its entries, uplinks, hosts and waivers. */
#include "src/analysis/incidents/impact.h"
#include "src/base/hostlist.h"
#include "src/report/view.h"
#include "src/site/names.h"
#include "src/wording/grammar.h"
#include "src/wording/phrases.h"

enum { SHARES_SHOWN = 3, NAMES_WIDTH = 80 };

static const char *phrase_share(struct view *view, const struct uplink_share *share)
{
    struct strbuf text = {0};
    if (share->links_after == share->links_before)
        strbuf_format(&text, "all %u up", share->links_after);
    else
        strbuf_format(&text, "%u of %u left", share->links_after, share->links_before);
    add_if_any(&text, share->links_unseen, ", and # not seen");
    add_if_any(&text, share->links_lacking_planes, ", # of them without all planes");
    if (share->megabits_before)
        strbuf_format(&text, ", %g of %g Gb/s (%" PRIu64 "%%)",
                      (double)share->megabits_after / 1000, (double)share->megabits_before / 1000,
                      share->megabits_after * 100 / share->megabits_before);
    return strbuf_finish(&text, &view->arena);
}

/* Switches that are left with the same share get one line. */
static void list_uplinks(struct view *view, const struct incident *incident, fact_array *facts)
{
    struct arena *arena = &view->arena;
    const char **texts = arena_allocate(arena, incident->uplinks.count * sizeof *texts);
    text_array *owners = arena_allocate(arena, incident->uplinks.count * sizeof *owners);
    SCOPED(index_map) by_text = {0};
    uint32_t untold = 0;
    ARRAY_EACH (const struct uplink_share, share, incident->uplinks) {
        /* A link that only flaps or has errors takes none away. */
        if (share->links_after == share->links_before &&
            share->megabits_after == share->megabits_before && !share->links_lacking_planes)
            continue;
        const char *text = phrase_share(view, share);
        uint32_t line = index_map_claim(&by_text, hash_text(text), by_text.count);
        texts[line] = text;
        if (view->verbose || line < SHARES_SHOWN)
            *ARENA_PUSH(arena, owners[line]) = phrase_box(view->result, arena, share->owner);
        else
            untold++;
    }
    for (uint32_t line = 0; line < by_text.count && owners[line].count; line++) {
        names_sort(&owners[line]);
        const char *names =
            names_as_ranges(arena, &owners[line], view->verbose ? 0 : NAMES_WIDTH / 2);
        view_add(view, facts, line ? "" : "uplinks",
                 view_format(view, "%s: %s%s", names, texts[line],
                             owners[line].count > 1 ? " each" : ""));
    }
    if (untold)
        view_add(view, facts, "", inflect(arena, untold, "and those of # more switch{es}"));
}

/* A list that is cut could be pasted by mistake, so it is whole or only counted. */
static const char *phrase_hosts(struct view *view, const text_array *hosts,
                                struct strbuf *counted_names)
{
    bool is_hostlist = true;
    ARRAY_EACH (const char *const, host, *hosts)
        is_hostlist &= hostlist_takes(*host);
    const char *list = is_hostlist ? hostlist_format(&view->arena, hosts)
                                   : names_as_ranges(&view->arena, hosts, 0);
    if (view->verbose || hosts->count == 1 || strlen(list) <= NAMES_WIDTH)
        return list;
    strbuf_format(counted_names, "%s%s", counted_names->length ? "; " : "", list);
    return counted(&view->arena, hosts->count, "host");
}

/* Whether a long list would only repeat the title, or the report's impact. */
static bool are_hosts_told(struct view *view, const struct incident *incident)
{
    const struct impact *impact = &view->assessment->impact;
    const char *list = hostlist_format(&view->arena, &incident->hosts);
    if (cause_has(incident->cause, CAUSE_NAMES_HOSTS) && list && strstr(incident->title, list))
        return true;
    if (view->verbose || !list || strlen(list) <= NAMES_WIDTH / 3)
        return false;
    return strstr(incident->title, list) ||
           (strlen(list) > NAMES_WIDTH && !cause_has(incident->cause, CAUSE_HITS_HOSTS_BEHIND) &&
            incident->hosts.count == impact->failing[HOST_CUT_OFF].names.count +
                                         impact->failing[HOST_REDUCED].names.count);
}

static void list_hosts(struct view *view, const struct incident *incident,
                       struct incident_view *shown)
{
    struct strbuf counted_names = {0};
    AUTO_FREE text_array behind = {0};
    ARRAY_EACH (const struct uplink_share, share, incident->uplinks) {
        /* A host that has lost its link to the switch shares nothing any more. */
        struct port_ref now = {AFTER, view->result->match.port_twin[BEFORE][share->owner.port]};
        impact_add_hosts_behind(view->result, &view->arena, now.port == NONE ? share->owner : now,
                                &behind);
    }
    names_sort(&behind);
    SCOPED(strbuf) text = {0};
    bool are_same = incident->hosts.count == behind.count;
    for (uint32_t i = 0; are_same && i < behind.count; i++)
        are_same = strcmp(incident->hosts.items[i], behind.items[i]) == 0;
    if (!incident->hosts_are_indirect && !are_same && incident->hosts.count &&
        !are_hosts_told(view, incident))
        strbuf_add(&text, phrase_hosts(view, &incident->hosts, &counted_names));
    if (behind.count) {
        strbuf_separate(&text, "; ");
        strbuf_add(&text, phrase_hosts(view, &behind, &counted_names));
        add_if_any(&text, behind.count, " {uses|share} these uplinks");
    }
    if (counted_names.length)
        shown->folded_hosts = strbuf_finish(&counted_names, &view->arena);
    if (shown->folded_hosts && !view->is_document)
        strbuf_add(&text, " (--verbose names them)");
    if (text.length)
        shown->hosts = strbuf_finish(&text, &view->arena);
    view_add(view, &shown->facts, "hosts", shown->hosts);
}

static void list_waivers(struct view *view, const struct incident *incident, fact_array *facts)
{
    SCOPED(index_map) told = {0};
    for (uint32_t i = 0; incident->waived_count && i < incident->findings.count; i++) {
        const struct waiver *waiver = incident->findings.items[i]->waiver;
        if (waiver && index_map_add(&told, waiver->line))
            view_add(view, facts, "waiver",
                     phrase_waiver(view->result->options.policy, &view->arena, waiver));
    }
}

const char *view_level(const struct incident *incident)
{
    return incident->is_waived ? "waived" : severity_name(incident->severity);
}

const char *view_waiver(struct view *view, const struct incident *incident)
{
    const struct waiver *waiver = NULL;
    POINTER_EACH (const struct finding, finding, incident->findings)
        waiver = waiver ? waiver : finding->waiver;
    return phrase_waiver(incident->result->options.policy, &view->arena, waiver);
}

/* Some shells take no comments at a prompt, so the remark must be harmless there too. */
static void add_command(struct view *view, text_array *lines, const char *command, const char *lead,
                        const char *remark)
{
    char *name = arena_format(&view->arena, "%s%s", lead, remark ? remark : "");
    for (char *at = name; *at; at++) {
        if (!is_letter(*at) && !is_digit(*at) &&
            (!strchr(" -_./:,", *at) || (*at == '-' && at[-1] == ' ')))
            *at = '_';
    }
    *ARENA_PUSH(&view->arena, *lines) =
        remark ? view_format(view, "%s  #%s", command, name) : command;
}

struct incident_view view_incident(struct view *view, const struct incident *incident)
{
    struct incident_view shown = {0};
    view->result = incident->result;
    if (!cause_has(incident->cause, CAUSE_IS_CHURN) || view->verbose)
        view_list_entries(view, incident, &shown);
    list_uplinks(view, incident, &shown.facts);
    list_hosts(view, incident, &shown);
    ARRAY_EACH (const struct fact, fact, incident->facts)
        view_add(view, &shown.facts, fact->label, fact->text);
    view_add(view, &shown.facts, "serials", incident->serials);
    list_waivers(view, incident, &shown.facts);
    if (view->shows_ids && (view->verbose || incident->severity > SEVERITY_INFO))
        view_add(view, &shown.facts, "incident", incident->id);
    if (incident->command &&
        (incident->command != view->assessment->closing_command || view->is_document))
        add_command(view, &shown.commands, incident->command, " GUID of ", incident->command_about);
    ARRAY_EACH (const struct shell_command, command, incident->further_commands)
        add_command(view, &shown.commands, command->text, " ", command->remark);
    return shown;
}
