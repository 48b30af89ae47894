/* Which subnet each run is of, which runs were captured together, and their order. */
#include "src/analysis/history/stages.h"

/* The subnet that has the most of the fabric's GUIDs, or NONE. */
static uint32_t find_subnet(const struct history *history, const struct snapshot *snapshot)
{
    uint32_t shared[SUBNETS_MAX] = {0};
    uint32_t best = 0;
    ARRAY_EACH (const struct node, node, snapshot->fabric.nodes) {
        uint32_t subnet = index_map_get(&history->subnet_by_guid, node->guid);
        if (subnet != NONE && ++shared[subnet] > shared[best])
            best = subnet;
    }
    /* A few adapters can stand in two subnets of one capture. */
    const run_array *runs = &snapshot->input->runs;
    bool has_several = runs->items[0].subnet != runs->items[runs->count - 1].subnet;
    uint32_t smaller = MIN(snapshot->fabric.nodes.count, history->subnets[best].size);
    return shared[best] > (has_several ? smaller / 4 : 0) ? best : NONE;
}

/* For what the history had to leave out. */
static void note_gap(struct history *history, enum history_note_kind kind, const char *capture,
                     const char *cause, unsigned run)
{
    *ARRAY_PUSH(history->notes) = (struct history_note){kind, history_text(history, capture),
                                                        history_text(history, cause), run};
    history->lacks_captures = true;
}

static bool has_larger_run(const struct input *input)
{
    for (uint32_t i = 0; i < MIN(input->runs.count, (uint32_t)SUBNETS_MAX); i++) {
        if (input->runs.items[i].scans.items[0]->nodes.count > 1)
            return true;
    }
    return false;
}

static uint32_t add_subnet(struct history *history, const struct snapshot *snapshot)
{
    const struct input *input = snapshot->input;
    /* A scan from a port without a cable finds only its own adapter, and that is no subnet. */
    if (snapshot->fabric.nodes.count <= 1 && has_larger_run(input))
        return NONE;
    if (history->subnets_learnt < SUBNETS_MAX)
        return history->subnets_learnt++;
    note_gap(history, HISTORY_NOTE_TOO_MANY_SUBNETS, input->capture.name, NULL,
             (unsigned)(snapshot->run - input->runs.items) + 1);
    return NONE;
}

/* UFM's links have an XDR box as one node, and cannot be matched with its chips. */
static bool is_unlike_earlier(struct history *history, uint32_t subnet,
                              const struct snapshot *snapshot)
{
    bool has_chips = snapshot->site.connector_of;
    bool has_boxes = false;
    POINTER_EACH (struct scan, scan, snapshot->run->scans)
        has_boxes |= !has_chips && scan->format->folds_planes;
    if (has_chips ? history->subnets[subnet].has_boxes
                  : has_boxes && history->subnets[subnet].has_chips) {
        note_gap(
            history, HISTORY_NOTE_PROBLEM, snapshot->input->capture.name,
            "it is left out, as UFM lists an XDR switch as one node and other tools list its chips",
            0);
        return true;
    }
    history->subnets[subnet].has_chips |= has_chips;
    history->subnets[subnet].has_boxes |= has_boxes;
    return false;
}

bool history_learn(struct history *history, const struct snapshot *snapshot, unsigned operand)
{
    const struct fabric *fabric = &snapshot->fabric;
    uint32_t subnet = find_subnet(history, snapshot);
    if (subnet == NONE)
        subnet = add_subnet(history, snapshot);
    if (subnet == NONE || is_unlike_earlier(history, subnet, snapshot))
        return false;
    ARRAY_EACH (const struct node, node, fabric->nodes)
        index_map_claim(&history->subnet_by_guid, node->guid, subnet);
    history->subnets[subnet].size = MAX(history->subnets[subnet].size, fabric->nodes.count);
    if (history->hosts && !history->has_host)
        history->has_host =
            arena_allocate(&history->arena, history->hosts->names.count * sizeof(bool));
    if (history->hosts)
        host_set_mark_found(history->hosts, fabric, history->has_host);
    history->has_planes |= snapshot->site.connector_of != NULL;
    *ARRAY_PUSH(history->captures) =
        (struct history_capture){.name = history_text(history, snapshot->input->capture.name),
                                 .time = snapshot->time,
                                 .operand = operand,
                                 .run = (unsigned)(snapshot->run - snapshot->input->runs.items),
                                 .packed_in = snapshot->run->packed_in,
                                 .links = fabric->counts.links,
                                 .cables = snapshot->site.things[THING_CABLE].count,
                                 .subnet = (uint8_t)subnet,
                                 .is_partial = snapshot_is_partial(snapshot),
                                 .is_baseline = snapshot_is_timeless(snapshot)};
    return true;
}

void history_learn_problems(struct history *history, const struct input *input)
{
    const char *name = history_text(history, input->capture.name);
    AUTO_FREE text_array messages = capture_messages(&input->capture);
    ARRAY_EACH (const char *const, problem, messages)
        *ARRAY_PUSH(history->notes) = (struct history_note){
            HISTORY_NOTE_PROBLEM, name, .cause = history_text(history, *problem)};
    history->lacks_captures |= input->capture.limits.count != 0;
    if (!input_has_scan(input) && !(input_is_usable(input) && input->observations.events.count))
        note_gap(history, HISTORY_NOTE_UNUSABLE, name, input->capture.refusal, 0);
}

/* A bit for each subnet that is tied to the first one by captures that hold several. */
static uint64_t find_related_subnets(const struct history *history)
{
    const struct history_capture *captures = history->captures.items;
    uint64_t related = 1;
    for (uint64_t earlier = 0; earlier != related;) {
        uint64_t together = 0;
        earlier = related;
        for (uint32_t i = 0; i < history->captures.count; i++) {
            if (i && captures[i].operand != captures[i - 1].operand)
                together = 0;
            together |= UINT64_C(1) << captures[i].subnet;
            related |= together & related ? together : 0;
        }
    }
    return related;
}

static void leave_out_unrelated(struct history *history)
{
    uint64_t related = find_related_subnets(history);
    uint32_t kept = 0;
    ARRAY_EACH (const struct history_capture, capture, history->captures) {
        if (related >> capture->subnet & 1)
            history->captures.items[kept++] = *capture;
        else
            note_gap(history, HISTORY_NOTE_UNRELATED, capture->name, NULL, capture->run + 1);
    }
    history->captures.count = kept;
}

static int compare_captures(const void *left, const void *right)
{
    const struct history_capture *a = left;
    const struct history_capture *b = right;
    if (a->place != b->place)
        return COMPARE(a->place, b->place);
    return a->operand != b->operand ? COMPARE(a->operand, b->operand) : COMPARE(a->run, b->run);
}

static int compare_within_operands(const void *left, const void *right)
{
    const struct history_capture *a = left;
    const struct history_capture *b = right;
    if (a->operand != b->operand)
        return COMPARE(a->operand, b->operand);
    return a->packed_in != b->packed_in ? COMPARE(a->packed_in, b->packed_in)
                                        : compare_captures(a, b);
}

static uint64_t pause_before(const struct history_capture *run)
{
    return (uint64_t)run->place - (uint64_t)run[-1].place;
}

/* How many of the runs form the first round. It holds only those of one operand. Where a subnet
 * comes again, the round ended at the longest pause since its last run. */
static uint32_t measure_round(const struct history_capture *runs, uint32_t count)
{
    uint32_t length = 1;
    for (; length < count && runs[length].operand == runs->operand &&
           runs[length].packed_in == runs->packed_in;
         length++) {
        uint32_t end = length;
        for (uint32_t i = length; i > 0; i--) {
            end = pause_before(&runs[i]) > pause_before(&runs[end]) ? i : end;
            if (runs[i - 1].subnet == runs[length].subnet)
                return end;
        }
    }
    return length;
}

static void find_rounds(struct history *history)
{
    ARRAY_SORT(history->captures, compare_within_operands);
    struct history_capture *runs = history->captures.items;
    uint32_t count = history->captures.count;
    for (uint32_t first = 0, end = 0; first < count; first = end, history->round_count++) {
        end = first + measure_round(runs + first, count - first);
        for (uint32_t i = first; i < end; i++) {
            runs[i].round = history->round_count;
            runs[i].shows_run = (first && runs[first - 1].operand == runs[i].operand) ||
                                (end < count && runs[end].operand == runs[i].operand);
        }
    }
}

/* The subnets of one round are one step, if they were last captured together too. The largest is
 * its main one. */
static void plan_step(struct history *history, uint32_t index)
{
    struct history_capture *captures = history->captures.items;
    struct history_capture *own = &captures[index];
    const struct history_capture *before = own->previous == NONE ? NULL : &captures[own->previous];
    const index_array *all = &history->subnets[own->subnet].captures;
    uint32_t end = !before && all->count > 1 ? captures[all->items[1]].step : history->steps.count;
    for (uint32_t i = before && before->step != NONE ? before->step + 1 : 0; i < end; i++) {
        uint32_t *sides = history->steps.items[i].captures;
        if (captures[sides[AFTER]].round != own->round ||
            (before && captures[sides[BEFORE]].round != before->round))
            continue;
        own->step = i;
        if (before && history->subnets[own->subnet].size >
                          history->subnets[captures[sides[AFTER]].subnet].size)
            history->steps.items[i] = (struct history_step){{own->previous, index}};
        return;
    }
    if (before) {
        own->step = history->steps.count;
        *ARRAY_PUSH(history->steps) = (struct history_step){{own->previous, index}};
    }
}

static void plan_steps(struct history *history)
{
    for (uint32_t index = 0; index < history->captures.count; index++) {
        struct history_capture *capture = &history->captures.items[index];
        index_array *own = &history->subnets[capture->subnet].captures;
        capture->position = own->count;
        capture->previous = own->count ? own->items[own->count - 1] : NONE;
        capture->step = NONE;
        *ARRAY_PUSH(*own) = index;
        if (capture->previous != NONE)
            plan_step(history, index);
    }
    for (unsigned i = 0; i < history->subnets_learnt; i++) {
        if (!history->subnets[i].captures.count)
            continue;
        history->subnets[i].number = ++history->subnet_count;
        plan_step(history, history->subnets[i].captures.items[0]);
    }
}

bool history_order_captures(struct history *history)
{
    leave_out_unrelated(history);
    int64_t place = TIME_UNKNOWN;
    ARRAY_EACH (struct history_capture, capture, history->captures)
        place = capture->place = capture->time.basis ? capture->time.utc : place;

    find_rounds(history);
    const struct history_capture *captures = history->captures.items;
    history->first_name = history->captures.count ? captures->name : NULL;

    ARRAY_SORT(history->captures, compare_captures);
    plan_steps(history);
    ARRAY_EACH (const struct history_capture, capture, history->captures) {
        history->has_ties |= capture->previous != NONE && capture->time.basis &&
                             captures[capture->previous].time.utc == capture->time.utc;
        if (!capture->time.basis && !(capture->is_baseline && capture == captures))
            *ARRAY_PUSH(history->notes) =
                (struct history_note){HISTORY_NOTE_NO_TIME, capture->name,
                                      .number = capture->shows_run ? capture->run + 1 : 0};
    }
    if (history->has_ties)
        ARRAY_PUSH(history->notes)->kind = HISTORY_NOTE_SAME_TIME;
    return history->steps.count;
}
