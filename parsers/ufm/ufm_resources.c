/* UFM's REST links, ports and systems, as a topology. */
#include "parsers/section.h"
#include "parsers/ufm/ufm.h"

/* A host can be described as "<host>:<interface>" too. */
static const char switch_label[] = "^(?:\\d|sw|IB|FNM|Port)";

static bool lists_xdr(const struct scan *scan)
{
    ARRAY_EACH (const struct row, row, scan->rows) {
        if (row->local.label && ufm_is_xdr_label(span_of(row->local.label)))
            return true;
    }
    return false;
}

/* UFM numbers a host's ports by a rule of its own, so there the GUID alone counts. */
static void finish_list(struct section *section)
{
    struct scan *scan = section->scan;
    ARRAY_EACH (struct scan_node, node, scan->nodes) {
        bool has_several_ports = __builtin_popcountll(node->described_ports[0]) > 1;
        if (!node->kind)
            node->kind = has_several_ports || node->highest_port > 8 ? KIND_SWITCH : KIND_ADAPTER;
        if (node->kind != KIND_SWITCH)
            node->described_ports[0] |= UINT64_C(1) << PORT_NUMBER_UNKNOWN;
    }
    ARRAY_EACH (struct row, row, scan->rows) {
        struct row_end *ends[] = {&row->local, &row->peer};
        for (size_t i = 0; i < COUNT_OF(ends) && ends[i]->node != NONE; i++) {
            if (scan->nodes.items[ends[i]->node].kind != KIND_SWITCH)
                *ends[i] = (struct row_end){
                    .guid = ends[i]->guid, .node = ends[i]->node, .lid = ends[i]->lid};
        }
    }
    link_list_finish(scan);
}

static void finish_links(struct section *section)
{
    static const struct format_traits of_xdr = {
        .name = "ufm-links", .has_topology = true, .omits_unlinked = true, .folds_planes = true};
    if (lists_xdr(section->scan)) {
        section->scan->format = &of_xdr;
        ufm_fold_planes(section);
    }
    finish_list(section);
}

/* It lists XDR ports both whole and by plane, and nothing known ties the two together. */
static void finish_ports(struct section *section)
{
    if (lists_xdr(section->scan)) {
        capture_limit(section->capture,
                      "%s: UFM's list of XDR ports is not read; send /resources/links, or the "
                      "output of ibdiagnet",
                      section_path(section));
        scan_destroy(scan_take_topology(section->scan));
    }
    finish_list(section);
}

/* "<port guid>_<number>" */
static bool take_port_name(struct section *section, struct span *name, struct row_end *end)
{
    if (!span_take_hex(name, &end->guid) || !end->guid || !span_take(name, "_") ||
        !take_port_number(name, &end->number) || !end->number)
        return false;
    end->node = scan_node_by_port_guid(section->scan, end->guid, section->line.number);
    return true;
}

/* A switch's port is described as "<switch>:<label>", and an adapter's by its own description. */
static void describe_end(struct section *section, struct row_end *end, struct span description,
                         struct span label, bool is_own)
{
    const char *colon = span_find_last(description, ':');
    struct span tail = {colon ? colon + 1 : description.end, description.end};
    bool is_switch =
        ufm_is_xdr_label(tail) ||
        (colon && pattern_find(switch_label, tail) &&
         (span_is_empty(label) ? is_digit(span_peek(tail)) : spans_equal(tail, label)));
    /* The node's own record has the last word. */
    if (span_is_empty(description) ||
        (!is_own && section->scan->nodes.items[end->node].is_described))
        return;
    section->scan->nodes.items[end->node].kind = is_switch ? KIND_SWITCH : KIND_ADAPTER;
    section_name_node(section, end->node,
                      is_switch ? (struct span){description.start, colon} : description, is_own);
    if (is_switch)
        end->label = section_text(section, tail);
}

static struct rate read_rate(const json_t *object)
{
    struct span width = json_text_at(object, "active_width|width");
    struct rate rate = {.speed = (uint8_t)speed_from_name(json_text_at(object, "active_speed"))};
    span_take(&width, "IB_");
    take_width(&width, &rate.width);
    return rate;
}

static uint64_t guid_at(const json_t *object, const char *key)
{
    struct span text = json_text_at(object, key);
    uint64_t guid = 0;
    span_take_hex(&text, &guid);
    return guid;
}

static uint16_t lid_at(const json_t *object, const char *key)
{
    uint64_t lid;
    return json_number_at(object, key, UINT16_MAX, &lid) ? lid_from_number(lid) : LID_UNKNOWN;
}

static bool read_link(struct section *section, const json_t *link)
{
    struct row row = {.line = section->line.number, .rate = read_rate(link)};
    struct span source = json_text_at(link, "source_port_name");
    struct span destination = json_text_at(link, "destination_port_name");
    struct span name = json_text_at(link, "name");
    if (!take_port_name(section, &source, &row.local) ||
        !take_port_name(section, &destination, &row.peer)) {
        if (!take_port_name(section, &name, &row.local) || !span_take(&name, ":") ||
            !take_port_name(section, &name, &row.peer))
            return false;
        /* The name need not list the source first, and a host's *_guid is not its port's. */
        uint64_t guid = guid_at(link, "source_guid");
        uint64_t number = 0;
        json_number_at(link, "source_port", PORT_NUMBER_MAX, &number);
        if ((row.local.guid != guid || row.local.number != number) &&
            ((row.peer.guid == guid && row.peer.number == number) ||
             row.local.guid == guid_at(link, "destination_guid")))
            row = row_reversed(&row);
    }
    describe_end(section, &row.local, json_text_at(link, "source_port_node_description"),
                 json_text_at(link, "source_port_dname"), true);
    describe_end(section, &row.peer, json_text_at(link, "destination_port_node_description"),
                 json_text_at(link, "destination_port_dname"), true);
    link_list_add(section->scan, row);
    return true;
}

static bool read_port(struct section *section, const json_t *port)
{
    struct row row = {.peer.node = NONE, .line = section->line.number};
    struct span name = json_text_at(port, "name");
    struct span peer = json_text_at(port, "peer");
    if (!take_port_name(section, &name, &row.local))
        return false;
    struct span description = json_text_at(port, "node_description");
    if (span_starts_with(json_text_at(port, "description"), "Computer")) {
        section->scan->nodes.items[row.local.node].kind = KIND_ADAPTER;
        if (!span_is_empty(description))
            section_name_node(section, row.local.node, description, true);
    } else {
        describe_end(section, &row.local, description, json_text_at(port, "dname"), true);
    }
    if (span_starts_with(json_text_at(port, "description"), "Switch"))
        section->scan->nodes.items[row.local.node].kind = KIND_SWITCH;
    row.logical = (uint8_t)logical_state_from_name(json_text_at(port, "logical_state"));
    row.physical = (uint8_t)physical_state_from_name(json_text_at(port, "physical_state"));
    row.local.lid = row.logical == LOGICAL_DOWN ? LID_UNKNOWN : lid_at(port, "lid");
    if (row.logical == LOGICAL_DOWN) {
        row.presence = PORT_DOWN;
    } else if (take_port_name(section, &peer, &row.peer)) {
        row.presence = PORT_LINKED;
        row.rate = read_rate(port);
        row.peer.lid = lid_at(port, "peer_lid");
        describe_end(section, &row.peer, json_text_at(port, "peer_node_description"),
                     json_text_at(port, "peer_port_dname"), false);
    } else {
        row.presence = row.logical ? PORT_PEER_UNKNOWN : PORT_NO_PEER;
    }
    scan_add_row(section->scan, &row);
    return true;
}

static bool read_system(struct section *section, const json_t *system)
{
    bool is_switch = span_equals(json_text_at(system, "type"), "switch");
    const json_t *ports = json_object_get(system, "ports");
    /* A host's system GUID is that of any one adapter, so nodes are taken from the ports. */
    for (size_t i = 0; i < json_array_size(ports); i++) {
        const char *text = json_string_value(json_array_get(ports, i));
        struct span name = span_of(text ? text : "");
        struct row_end end;
        if (!take_port_name(section, &name, &end))
            continue;
        section->scan->nodes.items[end.node].kind = is_switch ? KIND_SWITCH : KIND_ADAPTER;
        if (is_switch)
            section_name_node(section, end.node, json_text_at(system, "system_name"), true);
    }
    return true;
}

static const struct format formats[UFM_RESOURCE_COUNT] = {
    {{"ufm-links", .has_topology = true, .omits_unlinked = true}, .finish = finish_links},
    {{"ufm-ports", .has_topology = true, .omits_unlinked = true, .shows_state = true},
     .finish = finish_ports},
    {.traits = {"ufm-systems", .has_topology = true}}};

bool ufm_resources_read(struct section *parent, const json_t *object)
{
    static const char *const telling_keys[] = {"source_guid", "logical_state", "system_guid"};
    static bool (*const readers[])(struct section *, const json_t *) = {read_link, read_port,
                                                                        read_system};
    struct ufm_reply *reply = parent->state;
    for (enum ufm_resource resource = 0; resource < UFM_RESOURCE_COUNT; resource++) {
        struct section *section = &reply->lists[resource];
        if (!json_object_get(object, telling_keys[resource]))
            continue;
        if (!section->format)
            *section = section_inside(parent);
        section->line = parent->line;
        if (!section->format)
            section_open(section, &formats[resource]);
        reply->entries++;
        if (!readers[resource](section, object))
            scan_mark_partial(section->scan, "some of its entries name no port");
        section_within_quotas(section);
        return true;
    }
    return false;
}

void ufm_resources_finish(struct section *parent)
{
    struct ufm_reply *reply = parent->state;
    for (struct section *list = reply->lists; list < reply->lists + UFM_RESOURCE_COUNT; list++) {
        if (list->format && reply->announced > reply->entries)
            scan_mark_partial(list->scan, "it is one page of a longer list");
        if (list->format && reply->is_damaged)
            scan_mark_partial(list->scan, "it is cut short or damaged");
        section_close(list);
        parent->was_useful |= list->was_useful;
    }
}
