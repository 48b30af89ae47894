#include "src/analysis/assessment.h"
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

static int compare_urgency(const void *left, const void *right)
{
    const struct tracked_link *a = left;
    const struct tracked_link *b = right;
    if (a->standing != b->standing || a->standing == STEADY)
        return COMPARE(a->standing, b->standing);
    if (a->breaks != b->breaks)
        return COMPARE(b->breaks, a->breaks);
    if (a->first_transition != b->first_transition)
        return COMPARE(a->first_transition, b->first_transition);
    int order = strverscmp(a->ends[0].name, b->ends[0].name);
    for (int end = 0; end < 2; end++) {
        const struct port *x = &a->ends[end].port;
        const struct port *y = &b->ends[end].port;
        order = order ? order : COMPARE(x->guid, y->guid);
        order = order ? order : COMPARE(x->number, y->number);
    }
    return order;
}

/* Returns how many changed. */
static uint32_t sort_by_urgency(tracked_link_array *links)
{
    uint32_t changed = 0;
    ARRAY_SORT(*links, compare_urgency);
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
    ARRAY_EACH (const struct result, result, history->last->results)
        is_present[capture_of(history, result, AFTER)->subnet] = true;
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

static void gather_limits(struct history *history)
{
    const bool holds[LIMIT_KIND_COUNT] = {
        [LIMIT_UNKNOWN_HOSTS] = history_unknown_hosts(history, &history->arena),
        [LIMIT_CAPTURE_LEFT_OUT] = history->lacks_captures,
        [LIMIT_ORDER] = history->has_ties && history->changed_links,
        [LIMIT_OLD_SUBNET] = find_missing_subnets(history)};
    ARRAY_EACH (const struct limit, limit, history->last->limits) {
        if (limit->kind != LIMIT_UNKNOWN_HOSTS)
            *ARRAY_PUSH(history->limits) = *limit;
    }
    for (enum limit_kind kind = 0; kind < LIMIT_KIND_COUNT; kind++) {
        if (holds[kind])
            *ARRAY_PUSH(history->limits) = (struct limit){kind, .side = AFTER};
    }
}

static void keep_restored_hosts(struct history *history)
{
    SCOPED(index_map) harmed = {0};
    uint32_t kept = 0;
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++) {
        AUTO_FREE text_array hosts = impact_hosts(&history->last->impact, loss);
        ARRAY_EACH (const char *const, host, hosts)
            index_map_add(&harmed, hash_text(*host));
    }
    /* A host that is out of sight may still be cut off, and one whose link flaps will be again. */
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        if (fault->is_open && fault->fails && fault->host)
            index_map_add(&harmed, hash_text(fault->host));
    }
    ARRAY_EACH (const char *const, host, history->harmed_hosts) {
        if (!index_map_has(&harmed, hash_text(*host)))
            history->harmed_hosts.items[kept++] = *host;
    }
    history->harmed_hosts.count = kept;
}

void history_finish(struct history *history, const struct assessment *last)
{
    bool has_failing = false;
    history->last = last;
    history_join_planes(history);
    history->changed_links = sort_by_urgency(&history->links);
    history->changed_cables = sort_by_urgency(&history->cables);
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        has_failing |= fault->is_open && fault->fails;
        history->earlier_faults += fault_is_earlier(fault);
        history->ages[history_fault_age(history, fault)]++;
    }
    keep_restored_hosts(history);
    gather_limits(history);
    history->verdict = verdict_of(has_failing, &history->limits);
}

void history_release(struct history *history)
{
    for (unsigned i = 0; i < SUBNETS_MAX; i++)
        free(history->subnets[i].captures.items);
    free(history->captures.items);
    ARRAY_EACH (struct tracked_link, link, history->links)
        free(link->hosts.items);
    free(history->steps.items);
    free(history->off_plan.items);
    free(history->series.items);
    index_map_release(&history->series_by_key);
    free(history->faults.items);
    free(history->limits.items);
    free(history->harmed_hosts.items);
    free(history->links.items);
    free(history->cables.items);
    free(history->phases.items);
    free(history->texts.items);
    free(history->notes.items);
    free(history->happenings.items);
    free(history->logged.items);
    index_map_release(&history->happening_at);
    index_map_release(&history->fault_by_id);
    index_map_release(&history->subnet_by_guid);
    index_map_release(&history->text_by_hash);
    arena_release(&history->arena);
}
