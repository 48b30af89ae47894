#include "src/analysis/history/stages.h"

const char *history_text(struct history *history, const char *text)
{
    if (!text)
        return NULL;
    uint32_t index = index_map_claim(&history->text_by_hash, hash_text(text), history->texts.count);
    if (index == history->texts.count)
        *ARRAY_PUSH(history->texts) = arena_text(&history->arena, text, strlen(text));
    return history->texts.items[index];
}

void history_add_phase(struct history *history, struct tracked_link *link, struct phase phase)
{
    if (link->last_phase == NONE)
        link->first_phase = history->phases.count;
    else
        history->phases.items[link->last_phase].next = history->phases.count;
    link->last_phase = history->phases.count;
    link->breaks += phase.transition == TRANSITION_BROKE;
    link->first_transition = MIN(link->first_transition, phase.transition ? phase.capture : NONE);
    phase.next = NONE;
    *ARRAY_PUSH(history->phases) = phase;
}

uint32_t history_phase_start(const struct history *history, const struct phase *phase)
{
    return history->captures.items[phase->capture].position;
}

uint32_t history_phase_end(const struct history *history, const struct phase *phase)
{
    if (phase->next != NONE)
        return history_phase_start(history, &history->phases.items[phase->next]);
    return history->subnets[history->captures.items[phase->capture].subnet].captures.count;
}

const index_array *history_captures_of(const struct history *history,
                                       const struct tracked_link *link)
{
    return &history->subnets[link->subnet].captures;
}

static int compare_cables(const void *left, const void *right)
{
    const struct tracked_link *a = left;
    const struct tracked_link *b = right;
    if (a->cable != b->cable)
        return COMPARE(a->cable, b->cable);
    return a->plane != b->plane ? COMPARE(a->plane, b->plane) : COMPARE(a->ends[0], b->ends[0]);
}

static int compare_urgency(const void *left, const void *right, void *context)
{
    const struct history *history = context;
    const struct tracked_link *a = left;
    const struct tracked_link *b = right;
    if (a->standing != b->standing || a->standing == STEADY)
        return COMPARE(a->standing, b->standing);
    if (a->breaks != b->breaks)
        return COMPARE(b->breaks, a->breaks);
    if (a->first_transition != b->first_transition)
        return COMPARE(a->first_transition, b->first_transition);
    int order = strverscmp(history_owner(history, a->ends[0])->name,
                           history_owner(history, b->ends[0])->name);
    for (int end = 0; end < 2; end++) {
        const struct port *x = history_port(history, a->ends[end]);
        const struct port *y = history_port(history, b->ends[end]);
        order = order ? order : COMPARE(x->guid, y->guid);
        order = order ? order : COMPARE(x->number, y->number);
    }
    return order;
}

/* Returns how many changed. */
static uint32_t sort_by_urgency(struct history *history, tracked_link_array *links)
{
    uint32_t changed = 0;
    if (links->count)
        qsort_r(links->items, links->count, sizeof *links->items, compare_urgency, history);
    ARRAY_EACH (const struct tracked_link, link, *links)
        changed += link->standing != STEADY;
    return changed;
}

/* Notes each subnet that the last capture lacks or has only an old scan of, and returns whether
 * there is one. */
static bool find_missing_subnets(struct history *history)
{
    const struct history_capture *last = &history->captures.items[history->captures.count - 1];
    bool is_present[SUBNETS_MAX] = {0};
    bool lacks_any = false;
    ARRAY_EACH (const struct history_capture, capture, history->captures)
        is_present[capture->subnet] = capture->round == last->round;
    for (unsigned i = 0; i < SUBNETS_MAX; i++) {
        if (!history->subnets[i].number || is_present[i])
            continue;
        *ARRAY_PUSH(history->notes) = (struct history_note){HISTORY_NOTE_SUBNET_MISSING, last->name,
                                                            .number = history->subnets[i].number};
        lacks_any = true;
    }
    return lacks_any;
}

const char *history_unknown_hosts(const struct history *history, struct arena *arena)
{
    if (!history->hosts)
        return NULL;
    return history->has_host ? host_set_missing(history->hosts, arena, history->has_host)
                             : history->hosts->list;
}

/* Returns how many of the others changed. */
static uint32_t keep_those_in_way(const struct history *history, tracked_link_array *links)
{
    uint32_t kept = 0;
    uint32_t changed = 0;
    ARRAY_EACH (const struct tracked_link, link, *links) {
        if (history->ports.items[link->ends[0]].is_in_way &&
            history->ports.items[link->ends[1]].is_in_way)
            links->items[kept++] = *link;
        else
            changed += link->standing != STEADY;
    }
    links->count = kept;
    return changed;
}

static enum history_doubt find_doubt(struct history *history, bool lacks_subnet)
{
    if (history_unknown_hosts(history, &history->arena))
        return HISTORY_DOUBT_UNKNOWN_HOSTS;
    if (history->lacks_captures)
        return HISTORY_DOUBT_CAPTURE_LEFT_OUT;
    if (history->has_ties && history->changed_links)
        return HISTORY_DOUBT_ORDER;
    if (lacks_subnet)
        return HISTORY_DOUBT_SUBNET_MISSING;
    ARRAY_EACH (const struct history_capture, capture, history->captures) {
        bool is_last = capture->position + 1 == history->subnets[capture->subnet].captures.count;
        if (is_last && (capture->is_partial || capture->unseen_links))
            return HISTORY_DOUBT_LINKS_UNSEEN;
    }
    return HISTORY_DOUBT_NONE;
}

void history_finish(struct history *history)
{
    for (unsigned i = 0; i < SUBNETS_MAX; i++)
        history->subnets[i].number =
            history->subnets[i].captures.count ? ++history->subnet_count : 0;
    ARRAY_SORT(history->links, compare_cables);
    history_judge_links(history);
    history_join_planes(history);
    if (history->hosts) {
        keep_those_in_way(history, &history->links);
        history->left_out = keep_those_in_way(history, &history->cables);
    }
    history->changed_links = sort_by_urgency(history, &history->links);
    history->changed_cables = sort_by_urgency(history, &history->cables);
    history->doubt = find_doubt(history, find_missing_subnets(history));
    /* As in a diff, an exchanged node fails the verdict. */
    if (history->changed_links && history->links.items[0].standing <= EXCHANGED)
        history->verdict = VERDICT_FAULTS;
    else if (history->doubt)
        history->verdict = VERDICT_INCONCLUSIVE;
}

void history_release(struct history *history)
{
    for (unsigned i = 0; i < SUBNETS_MAX; i++)
        free(history->subnets[i].captures.items);
    free(history->captures.items);
    free(history->nodes.items);
    free(history->ports.items);
    free(history->sightings.items);
    free(history->links.items);
    free(history->cables.items);
    free(history->phases.items);
    free(history->texts.items);
    free(history->notes.items);
    free(history->happenings.items);
    free(history->logged.items);
    free(history->has_host);
    index_map_release(&history->happening_at);
    index_map_release(&history->link_by_ends);
    index_map_release(&history->subnet_by_guid);
    index_map_release(&history->text_by_hash);
    arena_release(&history->arena);
}
