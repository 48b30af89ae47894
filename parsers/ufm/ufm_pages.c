/* Joins the pages of a UFM list that were saved as files of their own. */
#include "parsers/ufm/ufm.h"

static bool repeats_a_port(const struct scan *joined, const struct scan *page)
{
    ARRAY_EACH (const struct row, row, page->rows) {
        uint32_t node = index_map_get(&joined->by_port_guid, row->local.guid);
        if (node != NONE && scan_describes_port(&joined->nodes.items[node], row->local.number))
            return true;
    }
    return false;
}

static bool continues(const struct ufm_pages *list, const struct section *page, uint64_t announced)
{
    if (!list->joined.format || list->announced != announced)
        return false;
    const struct source *last = &page->capture->sources.items[list->joined.source];
    const struct source *next = &page->capture->sources.items[page->source];
    return !last->is_unusable && llabs(next->modified - last->modified) <= 15 * MINUTE &&
           !repeats_a_port(list->joined.scan, page->scan);
}

/* A scan has one source, that of its last page, so only that page's lines can be cited. */
static void copy_page(struct section *joined, const struct section *page, bool is_last)
{
    struct scan *scan = joined->scan;
    AUTO_FREE uint32_t *nodes = allocate_indexes(page->scan->nodes.count);
    for (uint32_t i = 0; i < page->scan->nodes.count; i++) {
        const struct scan_node *node = &page->scan->nodes.items[i];
        nodes[i] = scan_node_by_port_guid(scan, node->port_guid, is_last ? node->line : 0);
        if (node->kind && (node->is_described || !scan->nodes.items[nodes[i]].kind))
            scan->nodes.items[nodes[i]].kind = node->kind;
        if (node->name)
            section_name_node(joined, nodes[i], span_of(node->name), node->is_described);
    }
    ARRAY_EACH (const struct row, row, page->scan->rows) {
        struct row copy = *row;
        copy.line = is_last ? row->line : 0;
        copy.local.node = nodes[row->local.node];
        copy.peer.node = row->peer.node == NONE ? NONE : nodes[row->peer.node];
        scan_add_row(scan, &copy);
    }
    scan_mark_partial(scan, page->scan->partial);
    scan->source = joined->source = page->source;
}

void ufm_pages_offer(struct ufm_pages lists[UFM_RESOURCE_COUNT], const struct section *section)
{
    const struct ufm_reply *reply = section->state;
    if (section->format != &format_ufm_json || reply->announced <= reply->entries ||
        reply->is_damaged)
        return;
    for (enum ufm_resource resource = UFM_LINKS; resource <= UFM_PORTS; resource++) {
        const struct section *page = &reply->lists[resource];
        struct ufm_pages *list = &lists[resource];
        if (!page->format || !page->scan->rows.count)
            continue;
        if (!continues(list, page, reply->announced)) {
            section_abandon(&list->joined);
            *list = (struct ufm_pages){section_inside(page), 0, reply->announced};
            section_open(&list->joined, page->format);
        }
        list->count += reply->entries;
        copy_page(&list->joined, page, list->count >= list->announced);
        if (list->count >= list->announced)
            section_close(&list->joined);
    }
}

void ufm_pages_release(struct ufm_pages lists[UFM_RESOURCE_COUNT])
{
    for (size_t i = 0; i < UFM_RESOURCE_COUNT; i++)
        section_abandon(&lists[i].joined);
}
