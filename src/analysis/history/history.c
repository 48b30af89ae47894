#include "src/analysis/history/history.h"

#include "src/base/strbuf.h"

void history_note(struct history *history, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *ARRAY_PUSH(history->notes) = arena_vformat(&history->arena, format, arguments);
    va_end(arguments);
}

const char *history_text(struct history *history, const char *text)
{
    if (!text)
        return NULL;
    uint32_t index = index_map_claim(&history->text_by_hash, hash_text(text), history->texts.count);
    if (index == history->texts.count)
        *ARRAY_PUSH(history->texts) = arena_text(&history->arena, text, strlen(text));
    return history->texts.items[index];
}

static uint64_t port_key(const struct fabric *fabric, uint32_t index)
{
    const struct port *port = fabric_port(fabric, index);
    if (!fabric_port_needs_number(fabric, index))
        return hash_mix(0, port->guid);
    return hash_mix(port->guid, port->number ? port->number : hash_text(port->label));
}

static struct tracked_end track_end(struct history *history, const struct fabric *fabric,
                                    uint32_t index)
{
    const struct port *port = fabric_port(fabric, index);
    const struct node *node = fabric_node(fabric, port->node);
    return (struct tracked_end){.guid = port->guid,
                                .node_guid = node->node_guid,
                                .label = history_text(history, port->label),
                                .number = port->number,
                                .guid_is_assumed = node->guid_is_assumed};
}

/* As in a finding, the switch nearest to the hosts is named first. */
static void learn_link(struct history *history, const struct fabric *fabric, uint32_t port)
{
    uint32_t ends[] = {port, fabric_port(fabric, port)->peer};
    uint64_t key = port_key(fabric, ends[0]) + port_key(fabric, ends[1]);
    if (index_map_claim(&history->link_by_ends, key, history->links.count) != history->links.count)
        return;
    bool is_reversed = node_naming_rank(fabric_owner(fabric, ends[0])) >
                       node_naming_rank(fabric_owner(fabric, ends[1]));
    *ARRAY_PUSH(history->links) =
        (struct tracked_link){{track_end(history, fabric, ends[is_reversed]),
                               track_end(history, fabric, ends[!is_reversed])},
                              .first_phase = NONE,
                              .last_phase = NONE,
                              .known_phase = NONE,
                              .known_capture = NONE,
                              .first_transition = NONE};
}

bool history_learn(struct history *history, const struct snapshot *snapshot, unsigned operand)
{
    const struct fabric *fabric = &snapshot->fabric;
    const struct input *input = snapshot->input;
    bool is_related = !history->captures.count;
    ARRAY_EACH (const struct node, node, fabric->nodes)
        is_related = is_related || index_map_get(&history->known_guids, node->guid) != NONE;
    if (!is_related)
        return false;

    ARRAY_EACH (const struct node, node, fabric->nodes)
        index_map_claim(&history->known_guids, node->guid, 0);
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        if (fabric_leads_link(fabric, port))
            learn_link(history, fabric, port);
    }
    unsigned run = (unsigned)(snapshot->run - input->runs.items);
    *ARRAY_PUSH(history->captures) = (struct history_capture){
        .name = input->runs.count == 1
                    ? history_text(history, input->capture.name)
                    : arena_format(&history->arena, "%s, run %u", input->capture.name, run + 1),
        .time = snapshot->time,
        .operand = operand,
        .run = run,
        .links = fabric->counts.links,
        .is_partial = snapshot_is_partial(snapshot)};
    return true;
}

static int compare_captures(const void *left, const void *right)
{
    const struct history_capture *a = left;
    const struct history_capture *b = right;
    if (a->place != b->place)
        return COMPARE(a->place, b->place);
    return a->operand != b->operand ? COMPARE(a->operand, b->operand) : COMPARE(a->run, b->run);
}

void history_order_captures(struct history *history)
{
    int64_t place = TIME_UNKNOWN;
    ARRAY_EACH (struct history_capture, capture, history->captures) {
        place = capture->place = capture->time.basis ? capture->time.utc : place;
        if (!capture->time.basis)
            history_note(history, "%s has no time, and stands where it was named.", capture->name);
    }
    ARRAY_SORT(history->captures, compare_captures);
    ARRAY_EACH (const struct history_capture, capture, history->captures)
        history->has_ties |= capture->time.basis && capture > history->captures.items &&
                             capture[-1].time.utc == capture->time.utc;
    if (history->has_ties)
        history_note(history, "Some captures have the same time, and keep the order given.");
}

static enum standing standing_of(const struct history *history, const struct tracked_link *link)
{
    if (link->first_transition == NONE && !link->is_broken)
        return STEADY;
    /* A cable that sat in a wrong port for a while, and was put back, is not missed there. */
    if (history->phases.items[link->known_phase].condition == LINK_RECABLED)
        return link->came_up ? CHANGED : STILL_RECABLED;
    if (link->is_broken)
        return STILL_BROKEN;
    if (link->breaks && history->phases.items[link->known_phase].condition == LINK_UP)
        return link->breaks > 1 ? RECURRING : REPAIRED;
    return CHANGED;
}

static int compare_links(const void *left, const void *right)
{
    const struct tracked_link *a = left;
    const struct tracked_link *b = right;
    if (a->standing != b->standing)
        return COMPARE(a->standing, b->standing);
    if (a->breaks != b->breaks)
        return COMPARE(b->breaks, a->breaks);
    if (a->first_transition != b->first_transition)
        return COMPARE(a->first_transition, b->first_transition);
    int order = a->standing == STEADY ? 0 : strverscmp(a->ends[0].name, b->ends[0].name);
    for (int end = 0; end < 2; end++) {
        order = order ? order : COMPARE(a->ends[end].guid, b->ends[end].guid);
        order = order ? order : COMPARE(a->ends[end].number, b->ends[end].number);
    }
    return order;
}

/* Why the absence of a fault would prove too little, or NULL. */
static const char *find_doubt(const struct history *history)
{
    const struct history_capture *last = &history->captures.items[history->captures.count - 1];
    if (history->lacks_captures)
        return "Not every capture could be used";
    if (history->has_ties && history->changed_count)
        return "The order of some captures cannot be told";
    return last->is_partial || last->unseen_links ? "The last capture does not show every link"
                                                  : NULL;
}

static void summarise(struct history *history)
{
    static const char *const phrases[STEADY][2] = {
        {"is still broken", "are still broken"},
        {"was recabled", "were recabled"},
        {"is up but keeps breaking", "are up but keep breaking"},
        {"was repaired", "were repaired"},
        {"changed without breaking", "changed without breaking"}};
    struct strbuf text = {0};
    uint32_t turned = 0;
    ARRAY_EACH (const struct tracked_link, link, history->links)
        turned += link->first_transition != NONE;
    strbuf_format(&text, "%u of %s changed in %u captures", turned,
                  counted(&history->arena, history->links.count, "link"), history->captures.count);
    if (turned < history->changed_count)
        strbuf_format(&text, ", and %u had a fault throughout", history->changed_count - turned);
    for (unsigned standing = 0, said = 0; standing < STEADY; standing++) {
        uint32_t count = history->counts[standing];
        if (count)
            strbuf_format(&text, "%s%u %s", said++ ? ", " : ": ", count,
                          phrases[standing][count > 1]);
    }
    strbuf_add(&text, ".");
    if (history->verdict == VERDICT_INCONCLUSIVE)
        strbuf_format(&text, " %s.", find_doubt(history));
    history->summary = strbuf_finish(&text, &history->arena);
}

void history_finish(struct history *history)
{
    ARRAY_EACH (struct tracked_link, link, history->links) {
        link->standing = (uint8_t)standing_of(history, link);
        history->counts[link->standing]++;
    }
    history->changed_count = history->links.count - history->counts[STEADY];
    ARRAY_SORT(history->links, compare_links);
    if (history->counts[STILL_BROKEN] || history->counts[STILL_RECABLED])
        history->verdict = VERDICT_FAULTS;
    else if (find_doubt(history))
        history->verdict = VERDICT_INCONCLUSIVE;
    summarise(history);
}

void history_release(struct history *history)
{
    free(history->captures.items);
    free(history->links.items);
    free(history->phases.items);
    free(history->texts.items);
    free(history->notes.items);
    index_map_release(&history->link_by_ends);
    index_map_release(&history->known_guids);
    index_map_release(&history->text_by_hash);
    arena_release(&history->arena);
}
