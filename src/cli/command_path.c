/* ibtriage path: the way from one port to another, by the capture's forwarding tables. */
#include "src/analysis/assessment.h"
#include "src/analysis/explain_find.h"
#include "src/cli/commands.h"
#include "src/report/path_report.h"
#include "src/site/names.h"

/* "lid:7", or a bare 7 or 0x7 as ibtracert takes it; else 0. */
static uint16_t lid_in(const char *word)
{
    struct span text = span_of(word);
    uint64_t lid = 0;
    span_take(&text, "lid:");
    bool is_number = span_starts_with(text, "0x") ? span_to_hex(text, &lid)
                                                  : span_to_decimal(text, UINT16_MAX, &lid);
    return is_number && lid <= LID_LAST_UNICAST ? (uint16_t)lid : 0;
}

/* The caller frees the items. `*is_lid` says whether the word was taken for one. */
static index_array find_ports(struct arena *arena, const struct fabric *fabric, const char *word,
                              bool *is_lid)
{
    index_array ports = explain_find(fabric, word);
    *is_lid = lid_in(word) && (!ports.count || span_starts_with(span_of(word), "lid:"));
    if (*is_lid && !ports.count)
        return explain_find(fabric, arena_format(arena, "lid:%u", lid_in(word)));
    ARRAY_EACH (uint32_t, port, ports) {
        const struct node *node = fabric_owner(fabric, *port);
        *port = node_is_switch(node) ? node->first_port : *port;
    }
    return ports;
}

/* A host's adapters, and an XDR switch's chips, may share a name. */
static bool is_one_system(const struct fabric *fabric, index_array ports)
{
    ARRAY_EACH (const uint32_t, port, ports) {
        const struct node *first = fabric_owner(fabric, ports.items[0]);
        const struct node *node = fabric_owner(fabric, *port);
        if (node != first && (strcmp(node->name, first->name) == 0 ||
                              !spans_equal(node_system(node), node_system(first))))
            return false;
    }
    return true;
}

/* Between hosts with several adapters, traffic usually stays on one rail. */
static void choose_ends(struct path *path, const struct fabric *fabric, index_array sources,
                        index_array targets)
{
    int best = -1;
    ARRAY_EACH (const uint32_t, from, sources) {
        ARRAY_EACH (const uint32_t, to, targets) {
            const struct port *a = fabric_port(fabric, *from);
            const struct port *b = fabric_port(fabric, *to);
            int fit = 4 * (a->peer != NONE && b->peer != NONE && a != b) +
                      (a->number == b->number) +
                      2 * spans_equal(node_device(fabric_node(fabric, a->node)),
                                      node_device(fabric_node(fabric, b->node)));
            if (fit > best ||
                (fit == best && strverscmp(fabric_node(fabric, a->node)->name,
                                           fabric_owner(fabric, path->from)->name) < 0)) {
                best = fit;
                path->from = *from;
                path->to = *to;
            }
        }
    }
}

/* `*path` has its result and its ends. */
static int write_path(struct request *request, struct path *path, bool was_chosen)
{
    const char *remark =
        "A name stands for several ports here; name an adapter or a LID for another pair.";
    if (!output_begin(request))
        return STATUS_TROUBLE;
    path_follow(path);
    (request->format ? path_as_json : path_as_text)(request->output.stream, path,
                                                    was_chosen ? remark : NULL, &request->report);
    path_release(path);
    return path->fate != ROUTE_UNKNOWN ? fate_is_broken(path->fate) : STATUS_TROUBLE;
}

int command_path(struct request *request)
{
    char *const *names = request->arguments;
    if (!load_case(request, request->operands.items, 1, 1))
        return STATUS_TROUBLE;
    if (!input_has_scan(request->inputs))
        return complain_of_lack_of_scan(&request->inputs->capture);
    analyse(&request->assessment, &request->case_file, &request->analysis);
    bool is_found[2] = {false, false};
    ARRAY_EACH (struct result, result, request->assessment.results) {
        const struct fabric *fabric = result_fabric(result, 0);
        bool is_lid;
        AUTO_FREE index_array from = find_ports(&request->arena, fabric, names[0], &is_lid);
        AUTO_FREE index_array to = find_ports(&request->arena, fabric, names[1], &is_lid);
        is_found[0] |= from.count > 0;
        is_found[1] |= to.count > 0;
        if (!is_one_system(fabric, from) || !is_one_system(fabric, to))
            return complain("'%s' is ambiguous; ibtriage explain lists what it can mean",
                            names[is_one_system(fabric, from)]);
        if (from.count && to.count) {
            struct path path = {.result = result};
            choose_ends(&path, fabric, from, to);
            path.lid = is_lid ? lid_in(names[1]) : fabric_lid(fabric, path.to);
            return write_path(request, &path, from.count + to.count > 2);
        }
    }
    if (is_found[0] && is_found[1])
        return complain("'%s' and '%s' are in different subnets", names[0], names[1]);
    return complain("'%s' is not in the capture's scan; give a name, a GUID or a LID",
                    names[is_found[0]]);
}
