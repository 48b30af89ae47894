/* One row for each finding. */
#include "src/analysis/finding.h"
#include "src/report/work_list.h"
#include "src/site/names.h"
#include "src/wording/details.h"
#include "src/wording/phrases.h"
#include "src/wording/rack.h"

enum { CELLS_OF_PORT = 4 };

static void fill_port(struct view *view, struct port_ref ref, const char *cells[CELLS_OF_PORT])
{
    const struct result *result = view->result;
    cells[0] = node_short_name(&view->arena, result_node(result, ref));
    cells[1] = guid_text(&view->arena, result_port(result, ref)->guid);
    cells[2] = nonzero_cell(&view->arena, result_port_number(result, ref));
    cells[3] = csv_label(&view->arena, result_port_label(result, ref));
}

static void fill_absent_port(struct arena *arena, const struct absent_port *port,
                             const char *cells[CELLS_OF_PORT])
{
    cells[0] = port->node;
    cells[1] = guid_text(arena, port->place.guid);
    cells[2] = port->place.is_adapter ? NULL : nonzero_cell(arena, port->place.number);
}

static struct index_map index_losses(const struct impact *impact)
{
    struct index_map loss_by_host = {0};
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++) {
        AUTO_FREE text_array hosts = impact_hosts(impact, loss);
        ARRAY_EACH (const char *const, host, hosts)
            index_map_set(&loss_by_host, hash_text(*host), loss);
    }
    return loss_by_host;
}

/* Puts the host at the finding's ports into the cell for what it has lost, if anything. */
static void fill_hosts(struct view *view, const struct finding *finding,
                       const struct index_map *loss_by_host, const char *cells[HOST_LOSS_COUNT])
{
    for (unsigned i = 0; i < finding->port_count + finding->absent_count; i++) {
        struct span host =
            i < finding->port_count
                ? node_host(result_node(view->result, finding->ports[i]))
                : result_absent_host(view->result, &finding->absent[i - finding->port_count]);
        uint32_t loss = index_map_get(loss_by_host, hash_span(host));
        if (loss != NONE && !cells[loss])
            cells[loss] = arena_text(&view->arena, host.start, span_length(host));
    }
}

void report_csv(FILE *out, const struct assessment *assessment,
                const struct report_options *options)
{
    (void)options;
    CSV_ROW(out, "id", "class", "severity", "incident", "node", "guid", "port", "label",
            "peer_node", "peer_guid", "peer_port", "peer_label", "detail", "cable", "evidence",
            "next_step", "waived", "subnet", "host_cut_off", "host_reduced");
    SCOPED(index_map) loss_by_host = index_losses(&assessment->impact);
    POINTER_EACH (const struct incident, incident, assessment->incidents) {
        const struct result *result = incident->result;
        POINTER_EACH (const struct finding, finding, incident->findings) {
            SCOPED(view) view = {.assessment = assessment, .result = result};
            const char *ends[2][CELLS_OF_PORT] = {{0}};
            for (unsigned end = 0; end < MIN(finding->port_count, 2U); end++)
                fill_port(&view, finding->ports[end], ends[end]);
            for (unsigned i = 0; i < finding->absent_count; i++)
                fill_absent_port(&view.arena, &finding->absent[i], ends[finding->port_count + i]);
            struct port_ref cable_ends[2];
            const char *cable = NULL;
            if (finding_cable_ends(result, finding, cable_ends) &&
                !(cable = phrase_whole_cable(result, &view.arena, cable_ends)))
                cable = phrase_serials(result, &view.arena, cable_ends);
            cable = phrase_planned_cable(&view.arena, planned_link_of(result, finding), cable);
            const char *hosts[HOST_LOSS_COUNT] = {0};
            fill_hosts(&view, finding, &loss_by_host, hosts);
            CSV_ROW(out, finding_id(result, &view.arena, finding), class_info(finding->class)->name,
                    severity_name(finding->severity), incident->title, ends[0][0], ends[0][1],
                    ends[0][2], ends[0][3], ends[1][0], ends[1][1], ends[1][2], ends[1][3],
                    finding_detail(result, &view.arena, finding), cable,
                    view_citation(&view, finding->evidence[0]), incident->next_step,
                    finding->waiver ? finding->waiver->reason : NULL,
                    number_cell(&view.arena, result->subnet->number), hosts[HOST_CUT_OFF],
                    hosts[HOST_REDUCED]);
        }
    }
}
