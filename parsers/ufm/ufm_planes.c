/* UFM lists an XDR cable as one link while all its planes are up, and else each plane apart. */
#include "parsers/section.h"
#include "parsers/ufm/ufm.h"

struct folding {
    struct section *section;
    const struct scan *listed;
    struct index_map box_by_name; /* to the listed row whose node stands for the box */
    struct index_map row_of_cable;
    index_array planes; /* for each folded link, those that are up; 0 if it was listed whole */
};

/* The plane of "A2/58", whose port goes into `number`; 0 for any other label. */
static unsigned plane_in_label(struct span label, uint8_t *number)
{
    uint64_t plane;
    bool is_plane = span_take(&label, "A") && span_take_decimal(&label, PLANES_MAX, &plane) &&
                    span_take(&label, "/") && take_port_number(&label, number) && *number;
    return is_plane && span_is_empty(label) ? (unsigned)plane : 0;
}

bool ufm_is_xdr_label(struct span label)
{
    uint8_t number;
    return plane_in_label(label, &number) ||
           (span_take(&label, "sw") && take_port_number(&label, &number) && span_take(&label, "p"));
}

static unsigned plane_of(const struct row_end *end)
{
    return end->label ? plane_in_label(span_of(end->label), &(uint8_t){0}) : 0;
}

static bool is_on_box(const struct row_end *end)
{
    return end->label && ufm_is_xdr_label(span_of(end->label));
}

/* A box has the lowest GUID that its whole cables give it; if it has none, that its planes do. */
static void find_boxes(struct folding *folding)
{
    const struct scan *listed = folding->listed;
    for (uint32_t row = 0; row < listed->rows.count; row++) {
        const struct row_end *end = &listed->rows.items[row].local;
        if (!is_on_box(end))
            continue;
        uint64_t name = hash_text(listed->nodes.items[end->node].name);
        const struct row_end *best =
            &listed->rows.items[index_map_claim(&folding->box_by_name, name, row)].local;
        int rank = COMPARE(plane_of(end) != 0, plane_of(best) != 0);
        if (rank ? rank < 0 : end->guid < best->guid)
            index_map_set(&folding->box_by_name, name, row);
    }
}

/* An adapter is "node7:ibB3D0F0p1" on a whole cable, and "node7 mlx5_0" on a plane. */
static struct span host_in_description(const char *description)
{
    struct span name = span_of(description);
    const char *interface = span_find(name, ":ib");
    const char *device = interface ? interface : span_find(name, " mlx5_");
    return (struct span){name.start, device ? device : name.end};
}

static struct row_end fold_end(struct folding *folding, struct row_end end, uint32_t line)
{
    const struct scan_node *listed = &folding->listed->nodes.items[end.node];
    struct scan *scan = folding->section->scan;
    uint32_t box =
        is_on_box(&end) ? index_map_get(&folding->box_by_name, hash_text(listed->name)) : NONE;
    if (box != NONE) {
        listed = &folding->listed->nodes.items[folding->listed->rows.items[box].local.node];
        end.guid = listed->port_guid;
    }
    uint8_t number;
    if (end.label && plane_in_label(span_of(end.label), &number))
        end = (struct row_end){.guid = end.guid, .number = number};
    end.node = scan_node_by_port_guid(scan, end.guid, line);
    scan->nodes.items[end.node].kind = listed->kind;
    if (listed->name)
        section_name_node(folding->section, end.node,
                          listed->kind == KIND_SWITCH ? span_of(listed->name)
                                                      : host_in_description(listed->name),
                          true);
    return end;
}

static uint64_t end_key(const struct scan *scan, const struct row_end *end)
{
    bool is_switch = scan->nodes.items[end->node].kind == KIND_SWITCH;
    return hash_mix(end->guid, is_switch ? end->number : 0);
}

static void fold_link(struct folding *folding, struct row row)
{
    struct scan *scan = folding->section->scan;
    if (!plane_of(&row.local) && plane_of(&row.peer))
        row = row_reversed(&row);
    unsigned plane = plane_of(&row.local);
    row.local = fold_end(folding, row.local, row.line);
    row.peer = fold_end(folding, row.peer, row.line);
    if (plane && row.local.node == row.peer.node)
        return; /* it joins two chips */
    uint64_t key = end_key(scan, &row.local) + end_key(scan, &row.peer);
    uint32_t link = plane ? index_map_claim(&folding->row_of_cable, key, folding->planes.count)
                          : folding->planes.count;
    if (link == folding->planes.count) {
        *ARRAY_PUSH(folding->planes) = 0;
        row.rate.width = plane ? 0 : row.rate.width;
        link_list_add(scan, row);
    }
    folding->planes.items[link] |= plane ? 1U << plane : 0;
}

void ufm_fold_planes(struct section *section)
{
    struct scan *scan = section->scan;
    struct scan *listed = scan_take_topology(scan);
    struct folding folding = {.section = section, .listed = listed};
    find_boxes(&folding);
    /* Each link has a row for either end. */
    for (uint32_t i = 0; i < listed->rows.count; i += 2)
        fold_link(&folding, listed->rows.items[i]);
    /* A list that is cut short may have lost the records of some planes. */
    for (uint32_t link = 0; !scan->partial && link < folding.planes.count; link++) {
        const struct row *row = &scan->rows.items[(size_t)link * 2];
        struct reading port = {
            .guid = row->local.guid, .line = row->line, .number = row->local.number};
        section_add_number(section, port, READING_PLANES_UP, folding.planes.items[link]);
    }
    index_map_release(&folding.box_by_name);
    index_map_release(&folding.row_of_cable);
    free(folding.planes.items);
    scan_destroy(listed);
}
