#include "src/report/path_report.h"

#include "src/analysis/finding.h"
#include "src/report/view.h"
#include "src/report/writers/page.h"
#include "src/site/names.h"
#include "src/wording/details.h"
#include "src/wording/phrases.h"
#include "src/wording/routes.h"

enum { LINKS_OF_HOP_SHOWN = 3 };

static const struct margin under_hop = {10, 20};

struct writer {
    const struct path *path;
    const struct result *result;
    const struct fabric *fabric;
    struct arena arena;
};

static const char *name_of(struct writer *writer, uint32_t port)
{
    return phrase_port(writer->result, &writer->arena, (struct port_ref){AFTER, port});
}

static const char *phrase_outcome(struct writer *writer)
{
    const struct path *path = writer->path;
    const char *pair = arena_format(&writer->arena, "%s to %s", name_of(writer, path->from),
                                    name_of(writer, path->to));
    if (path->fate == ROUTE_ARRIVES)
        return arena_format(&writer->arena, "%s, over %s.", pair,
                            counted(&writer->arena, path->steps.count, "switch"));
    if (path->steps.count)
        return arena_format(&writer->arena, "%s: at %s, %s.", pair,
                            name_of(writer, path->steps.items[path->steps.count - 1].port),
                            phrase_fate(path->fate));
    if (path->fate == ROUTE_INACTIVE_PORT)
        return arena_format(&writer->arena, "%s: the link of one of them is not Active.", pair);
    if (!(path->shortest_count > 0))
        return arena_format(&writer->arena, "%s: the capture shows no links that join them.", pair);
    const char *why = path->has_tables ? "the second has no LID"
                                       : "the capture has no forwarding tables that fit";
    const char *paths =
        path->shortest_count > 1
            ? arena_format(&writer->arena, "%.0f shortest paths", path->shortest_count)
            : "shortest path";
    return arena_format(&writer->arena, "%s: %s, so these are the links of the %s.", pair, why,
                        paths);
}

static text_array list_notes(struct writer *writer, const char *remark)
{
    const char *notes[] = {
        remark, phrase_table_trouble(writer->result->snapshots[AFTER], &writer->arena),
        writer->path->has_tables ? TABLE_LIMITS : "ibtriage-collect -r adds the tables."};
    text_array list = {0};
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        if (notes[i])
            *ARENA_PUSH(&writer->arena, list) = notes[i];
    }
    return list;
}

typedef ARRAY(const struct finding *) finding_pointers;

/* Those of the link, and of the switch that it leaves. */
static finding_pointers findings_at(struct writer *writer, uint32_t port)
{
    uint32_t peer = fabric_port(writer->fabric, port)->peer;
    uint32_t own = fabric_owner(writer->fabric, port)->first_port;
    finding_pointers found = {0};
    ARRAY_EACH (const struct finding, finding, writer->result->findings) {
        bool is_here = false;
        for (unsigned i = 0; i < finding->port_count; i++)
            is_here |= finding->ports[i].port == port || finding->ports[i].port == peer ||
                       finding->ports[i].port == own;
        if (is_here)
            *ARENA_PUSH(&writer->arena, found) = finding;
    }
    return found;
}

static const char *errors_at(struct writer *writer, uint32_t port)
{
    if (port == NONE)
        return NULL;
    const char *errors = phrase_nonzero_counters(&writer->arena, writer->fabric, port,
                                                 LINK_COUNTERS | DROP_COUNTERS);
    return *errors ? errors : NULL;
}

static void write_hop(struct writer *writer, const struct page *page, const char *label,
                      uint32_t index)
{
    const struct port *port = fabric_port(writer->fabric, index);
    struct arena *arena = &writer->arena;
    const char *text = name_of(writer, index);
    if (!fabric_is_switch_itself(writer->fabric, index))
        text = arena_format(arena, "%s%s%s  %s", text, port->peer == NONE ? "" : " -> ",
                            port->peer == NONE ? "" : name_of(writer, port->peer),
                            phrase_port_state(arena, port));
    page_write(page, main_margin, label, "%s", text);
    const uint32_t ends[] = {index, port->peer};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (errors_at(writer, ends[i]))
            page_paragraph(page, under_hop, STYLE_DOUBT, "errors", STYLE_PLAIN,
                           arena_format(arena, "%s: %s", name_of(writer, ends[i]),
                                        errors_at(writer, ends[i])));
    }
    finding_pointers found = findings_at(writer, index);
    POINTER_EACH (const struct finding, finding, found)
        page_paragraph(page, under_hop, style_of_severity(finding->severity),
                       severity_name(finding->severity), STYLE_PLAIN,
                       arena_format(arena, "%s: %s", class_info(finding->class)->name,
                                    finding_detail(writer->result, arena, finding)));
}

static bool is_remarkable(struct writer *writer, uint32_t port)
{
    return findings_at(writer, port).count || errors_at(writer, port) ||
           errors_at(writer, fabric_port(writer->fabric, port)->peer);
}

/* Of each hop, shows the first few links, and all that have errors or findings. */
static void write_shortest(struct writer *writer, const struct page *page, bool is_verbose)
{
    const struct likely_hop *hops = writer->path->shortest.items;
    uint32_t count = writer->path->shortest.count;
    for (uint32_t i = 0, shown = 0, hidden = 0; i < count; i++) {
        if (is_verbose || shown < LINKS_OF_HOP_SHOWN || is_remarkable(writer, hops[i].port))
            write_hop(writer, page,
                      shown++ ? "or" : arena_format(&writer->arena, "hop %u", hops[i].number),
                      hops[i].port);
        else
            hidden++;
        if (i + 1 < count && hops[i + 1].number == hops[i].number)
            continue;
        if (hidden)
            page_write(page, main_margin, "or",
                       "%s without errors or findings; --verbose lists them",
                       counted(&writer->arena, hidden, "more link"));
        shown = hidden = 0;
    }
}

void path_as_text(FILE *out, const struct path *path, const char *remark,
                  const struct report_options *options)
{
    struct writer writer = {path, path->result, result_fabric(path->result, AFTER), {0}};
    struct page page = {out, options->color};
    bool is_broken = fate_is_broken(path->fate);
    const char *outcome = phrase_outcome(&writer);
    if (path->fate == ROUTE_ARRIVES)
        page_paragraph(&page, main_margin, STYLE_GOOD, "ARRIVES", STYLE_BOLD, outcome);
    else
        page_paragraph(&page, main_margin, is_broken ? STYLE_BAD : STYLE_DOUBT,
                       is_broken ? "BROKEN" : "UNKNOWN", STYLE_BOLD, outcome);
    page_blank(&page);
    write_hop(&writer, &page, "from", path->from);
    for (uint32_t i = 0; i < path->steps.count; i++)
        write_hop(&writer, &page, arena_format(&writer.arena, "hop %u", i + 1),
                  path->steps.items[i].port);
    write_shortest(&writer, &page, options->verbose);
    page_blank(&page);
    text_array notes = list_notes(&writer, remark);
    POINTER_EACH (const char, note, notes)
        page_note(&page, "note", note);
    arena_release(&writer.arena);
}

static json_t *json_of_end(struct writer *writer, uint32_t index)
{
    if (index == NONE)
        return json_null();
    const struct port *port = fabric_port(writer->fabric, index);
    return json_pack("{so si ss ss? ss?}", "guid", json_guid(port->guid), "port", port->number,
                     "node", node_short_name(&writer->arena, fabric_owner(writer->fabric, index)),
                     "label", port->label, "errors", errors_at(writer, index));
}

static json_t *json_of_hop(struct writer *writer, uint32_t index, uint32_t number)
{
    const struct port *port = fabric_port(writer->fabric, index);
    finding_pointers found = findings_at(writer, index);
    json_t *ids = json_array();
    POINTER_EACH (const struct finding, finding, found)
        json_append(ids, "s", finding_id(writer->result, &writer->arena, finding));
    json_t *hop = json_of_end(writer, index);
    json_auto_t *link =
        json_pack("{si so so ss? ss? ss? so}", "hop", number, "peer",
                  json_of_end(writer, port->peer), "width", json_nonzero(port->rate.width), "speed",
                  speed_name(port->rate.speed), "logical", logical_state_name(port->logical),
                  "physical", physical_state_name(port->physical), "findings", ids);
    json_object_update(hop, link);
    return hop;
}

void path_as_json(FILE *out, const struct path *path, const char *remark,
                  const struct report_options *options)
{
    (void)options;
    struct writer writer = {path, path->result, result_fabric(path->result, AFTER), {0}};
    struct json_writer json = json_begin(out, "path");
    text_array notes = list_notes(&writer, remark);
    json_members(&json, "{so? ss so so so so}", "arrives",
                 path->fate == ROUTE_UNKNOWN ? NULL : json_boolean(path->fate == ROUTE_ARRIVES),
                 "summary", phrase_outcome(&writer), "from", json_of_hop(&writer, path->from, 0),
                 "to", json_of_end(&writer, path->to), "lid",
                 json_nonzero(lid_is_valid(path->lid) ? path->lid : 0), "notes",
                 json_texts(&notes));
    json_begin_array(&json, "hops");
    for (uint32_t i = 0; i < path->steps.count; i++)
        json_element(&json, json_of_hop(&writer, path->steps.items[i].port, i + 1));
    json_begin_array(&json, "shortest");
    ARRAY_EACH (const struct likely_hop, hop, path->shortest)
        json_element(&json, json_of_hop(&writer, hop->port, hop->number));
    json_end(&json);
    arena_release(&writer.arena);
}
