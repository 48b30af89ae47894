/* The tables, and what fills them. Counters, measures and readings come from the model's tables. */
#include "src/analysis/finding.h"
#include "src/fabric/port_end.h"
#include "src/report/database/database.h"
#include "src/report/work_list.h"
#include "src/site/names.h"
#include "src/site/node_readings.h"
#include "src/wording/details.h"
#include "src/wording/phrases.h"

/* The row that is being written. It goes in once its last column has a value. */
struct filler {
    sqlite3_stmt *insert;
    int column;
    ARRAY(bool) is_wanted; /* by column */
    bool has_failed;
    const struct assessment *assessment;
    const struct result *result;
    const struct site *site;
    const struct fabric *fabric;
    struct arena arena;
};

static void end_cell(struct filler *filler)
{
    if (++filler->column < (int)filler->is_wanted.count)
        return;
    filler->has_failed |= sqlite3_step(filler->insert) != SQLITE_DONE;
    sqlite3_reset(filler->insert);
    filler->column = 0;
}

static bool is_cell_wanted(const struct filler *filler)
{
    return filler->is_wanted.items[filler->column];
}

/* An empty text is no value, and neither is NAN. */
static void put_text(struct filler *filler, const char *text)
{
    if (is_cell_wanted(filler))
        sqlite3_bind_text(filler->insert, filler->column + 1, text && *text ? text : NULL, -1,
                          SQLITE_STATIC);
    end_cell(filler);
}

static void put_number(struct filler *filler, double number)
{
    if (is_cell_wanted(filler))
        sqlite3_bind_double(filler->insert, filler->column + 1, number);
    end_cell(filler);
}

static void put_known(struct filler *filler, double number)
{
    put_number(filler, number > 0 ? number : NAN);
}

/* With the digits that were read, and not those that a float adds. */
static void put_measure(struct filler *filler, float value)
{
    put_number(filler,
               isnan(value) ? NAN : strtod(arena_format(&filler->arena, "%.7g", value), NULL));
}

static void put_guid(struct filler *filler, uint64_t guid)
{
    put_text(filler, is_cell_wanted(filler) && guid && !guid_is_stand_in(guid)
                         ? guid_text(&filler->arena, guid)
                         : NULL);
}

/* Its GUID, number and node's name. It may be NONE. */
static void put_port(struct filler *filler, uint32_t index)
{
    const struct port *port = index == NONE ? NULL : fabric_port(filler->fabric, index);
    put_guid(filler, port && is_cell_wanted(filler) ? port->guid : 0);
    put_known(filler, port && is_cell_wanted(filler) ? port->number : 0);
    put_text(filler, port && is_cell_wanted(filler)
                         ? node_short_name(&filler->arena, fabric_owner(filler->fabric, index))
                         : NULL);
}

static void put_rate(struct filler *filler, struct rate rate, uint32_t megabits)
{
    put_known(filler, rate.width);
    put_text(filler, rate.speed ? speed_name(rate.speed) : NULL);
    put_known(filler, (megabits ? megabits : rate_megabits(rate)) / 1000.0);
}

static void add_node(struct filler *filler, uint32_t index)
{
    const struct node *node = fabric_node(filler->fabric, index);
    const struct chip_model *model = chip_model(node->device_id);
    const struct placed_reading *texts[] = {reading_of_node(filler->fabric, node, READING_FIRMWARE),
                                            reading_of_node(filler->fabric, node, READING_BOARD)};
    put_guid(filler, node->guid);
    put_text(filler, node_short_name(&filler->arena, node));
    put_text(filler, node_kind_name(node->kind));
    put_text(filler, node->host);
    put_text(filler, model ? model->name : arena_format(&filler->arena, "%.0u", node->device_id));
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        put_text(filler, texts[i] ? texts[i]->value.text : NULL);
    put_text(filler, node->name);
    put_guid(filler, node->node_guid ? node->node_guid : node->guid);
    put_guid(filler, node->system_guid);
    put_known(filler, node->tier);
    put_text(filler,
             site_name(filler->site, THING_RACK, site_thing(filler->site, THING_RACK, index)));
    put_number(filler, filler->result->subnet->number);
}

static void add_port(struct filler *filler, uint32_t index)
{
    const struct fabric *fabric = filler->fabric;
    const struct port *port = fabric_port(fabric, index);
    const struct node *node = fabric_owner(fabric, index);
    const struct node *far = fabric_neighbour(fabric, index);
    struct port_end end = port_end_of(fabric, index);
    const char *state = end.logical ? logical_state_name(end.logical) : "Up";
    if (fabric_is_switch_itself(fabric, index) ||
        (port->presence == PORT_UNSEEN && !port_end_has_state(&end)))
        return;
    put_port(filler, index);
    put_text(filler, port->label);
    put_text(filler, port_is_unlinked(port) || port_end_is_down(&end) ? "Down" : state);
    put_text(filler, physical_state_name(end.physical));
    put_known(filler, lid_is_valid(fabric_lid(fabric, index)) ? fabric_lid(fabric, index) : 0);
    put_rate(filler, port_is_unlinked(port) ? (struct rate){0} : end.rate,
             port_is_unlinked(port) ? 0 : end.megabits);
    struct rate best = end.could_be;
    if (!best.speed && chip_model(node->device_id))
        best.speed = (uint8_t)chip_model(node->device_id)->speed;
    put_rate(filler, best, 0);
    put_guid(filler, node->guid);
    put_text(filler, node_kind_name(node->kind));
    put_text(filler, node->host);
    put_known(filler, node->tier);
    put_port(filler, port->peer);
    put_text(filler, far && is_cell_wanted(filler) ? fabric_port(fabric, port->peer)->label : NULL);
    put_text(filler, far ? node_kind_name(far->kind) : NULL);
    put_number(filler, far && is_cell_wanted(filler) && site_is_uplink(filler->site, index));
    put_number(filler, far && is_cell_wanted(filler) && site_is_internal(filler->site, index));
}

static void add_link(struct filler *filler, uint32_t index)
{
    if (!fabric_leads_link(filler->fabric, index))
        return;
    put_port(filler, index);
    put_port(filler, fabric_port(filler->fabric, index)->peer);
    put_rate(filler, fabric_port(filler->fabric, index)->rate, 0);
    put_number(filler, site_is_internal(filler->site, index));
}

static void add_module(struct filler *filler, uint32_t index)
{
    struct port_phy end;
    if (!filler->fabric->readings.count ||
        (!port_phy_read(filler->fabric, index, &end) && !end.phy.serial && !end.phy.part))
        return;
    put_port(filler, index);
    put_text(filler, end.phy.serial);
    put_text(filler, end.phy.part);
    for (enum phy_measure measure = 0; measure < PHY_RX_POWER; measure++)
        put_measure(filler, phy_value(&end.phy, measure));
}

static void add_lanes(struct filler *filler, uint32_t index)
{
    struct port_phy end;
    if (!filler->fabric->has_phy || !port_phy_read(filler->fabric, index, &end))
        return;
    for (enum phy_measure measure = PHY_RX_POWER; measure < PHY_MEASURE_COUNT; measure++) {
        for (unsigned lane = 0; measure != PHY_COUNTERS && lane < phy_value_count(measure);
             lane++) {
            if (isnan(phy_values(&end.phy, measure)[lane]))
                continue;
            put_port(filler, index);
            put_number(filler, lane);
            put_text(filler, phy_measure_info(measure)->name);
            put_measure(filler, phy_values(&end.phy, measure)[lane]);
        }
    }
}

static void add_counters(struct filler *filler, uint32_t index)
{
    double counts[COUNTER_COUNT];
    bool has_any = false;
    for (enum reading_kind counter = 0; filler->fabric->has_counters && counter < COUNTER_COUNT;
         counter++) {
        struct counter_value value;
        counts[counter] =
            reading_counter(filler->fabric, index, counter, &value) ? (double)value.count : NAN;
        has_any |= !isnan(counts[counter]);
    }
    if (!has_any || fabric_is_switch_itself(filler->fabric, index))
        return;
    put_port(filler, index);
    for (enum reading_kind counter = 0; counter < COUNTER_COUNT; counter++)
        put_number(filler, counts[counter]);
}

static void add_reading(struct filler *filler, uint32_t index)
{
    const struct placed_reading *reading = &filler->fabric->readings.items[index];
    const struct reading_info *info = reading_info(reading->kind);
    if (reading->kind <= READING_COUNTED || info->type == VALUE_PHY)
        return;
    put_port(filler, reading->port);
    put_text(filler, info->name);
    if (reading_has_text(reading->kind))
        put_text(filler, reading->value.text);
    else if (info->type == VALUE_CHOICE)
        put_text(filler, reading_choice_name(reading->kind, reading->value.number));
    else
        put_number(filler, (double)reading->value.number);
}

static void add_host(struct filler *filler, uint32_t host)
{
    put_text(filler, site_name(filler->site, THING_HOST, host));
    put_number(filler, site_size(filler->site, THING_HOST, host));
    put_number(filler, site_cables_of_host(filler->site, host));
    put_number(filler, filler->result->subnet->number);
}

static void add_event(struct filler *filler, uint32_t index)
{
    const struct event *event = timeline_event(filler->result->timeline, index);
    put_text(filler, time_to_second(&filler->arena, event->time));
    put_known(filler, event->type);
    put_text(filler, event_severity_name(event->severity));
    for (int end = 0; end < 2; end++) {
        put_guid(filler, event->guid[end]);
        put_known(filler, event->number[end]);
    }
    put_text(filler, event->text);
}

static void add_finding(struct filler *filler, uint32_t index)
{
    const struct result *result = filler->result;
    const struct finding *finding = &result->findings.items[index];
    put_text(filler, finding_id(result, &filler->arena, finding));
    put_text(filler, class_info(finding->class)->name);
    put_text(filler, severity_name(finding->severity));
    put_guid(filler, finding->port_count ? result_port(result, finding->ports[0])->guid : 0);
    put_known(filler, finding->port_count ? result_port_number(result, finding->ports[0]) : 0);
    put_text(filler, finding_detail(result, &filler->arena, finding));
    put_text(filler, result->incidents.items[finding->incident].title);
    put_number(filler, finding->waiver != NULL);
}

static void add_work(struct filler *filler, uint32_t index)
{
    SCOPED(view) view = {filler->assessment, .verbose = true};
    struct work_list work = work_list_make(&view, NONE);
    (void)index;
    ARRAY_EACH (const struct work_item, item, work.rows) {
        put_text(filler, work_item_end(&view, item, 0));
        put_text(filler, work_item_end(&view, item, 1));
        put_text(filler, item->cable);
        put_text(filler, item->task);
    }
}

enum row_source { NODES, PORTS, READINGS, HOSTS, EVENTS, FINDINGS, ONCE };

#define PORT "guid text, port int, name text, "
#define RATE "width int, speed text, gbps numeric, "

static const struct {
    const char *name;
    enum row_source source;
    void (*add)(struct filler *filler, uint32_t index);
    const char *columns;
} tables[] = {
    {"nodes", NODES, add_node,
     "guid text, name text, kind text, host text, model text, firmware text, psid text, "
     "description text, node_guid text, system_guid text, tier int, rack text, subnet int"},
    {"hosts", HOSTS, add_host, "name text, adapters int, cables int, subnet int"},
    {"ports", PORTS, add_port,
     PORT
     "label text, state text, physical text, lid int, " RATE
     "supported_width int, supported_speed text, supported_gbps numeric, node text, kind text, "
     "host text, tier int, peer_guid text, peer_port int, peer_name text, peer_label text, "
     "peer_kind text, is_uplink int, is_internal int"},
    {"links", PORTS, add_link,
     "guid_a text, port_a int, name_a text, guid_b text, port_b int, name_b text, " RATE
     "is_internal int"},
    {"modules", PORTS, add_module, PORT "serial text, part_number text"},
    {"lanes", PORTS, add_lanes, PORT "lane int, measure text, value numeric"},
    {"counters", PORTS, add_counters, "guid text, port int, name text"},
    {"readings", READINGS, add_reading, PORT "reading text, value"},
    {"events", EVENTS, add_event,
     "time text, type int, severity text, guid text, port int, peer_guid text, peer_port int, text "
     "text"},
    {"findings", FINDINGS, add_finding,
     "id text, class text, severity text, guid text, port int, detail text, incident text, "
     "is_waived int"},
    {"work", ONCE, add_work, "one_end text, other_end text, cable text, task text"},
};

static void list_columns(struct strbuf *text, size_t table)
{
    strbuf_add(text, tables[table].columns);
    for (enum phy_measure measure = 0; tables[table].add == add_module && measure < PHY_RX_POWER;
         measure++)
        strbuf_format(text, ", %s numeric", phy_measure_info(measure)->name);
    for (enum reading_kind counter = 0;
         tables[table].add == add_counters && counter < COUNTER_COUNT; counter++)
        strbuf_format(text, ", %s int", reading_info(counter)->name);
}

sqlite3 *database_create(void)
{
    sqlite3 *database = NULL;
    SCOPED(strbuf) sql = {0};
    strbuf_add(&sql, "pragma temp_store = memory; pragma journal_mode = off;");
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        strbuf_format(&sql, "create table %s(", tables[i].name);
        list_columns(&sql, i);
        strbuf_add(&sql, ");");
    }
    /* Only a lack of memory can fail here. */
    sqlite3_open_v2(":memory:", &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    must_have(sqlite3_exec(database, strbuf_text(&sql), NULL, NULL, NULL) == SQLITE_OK ? database
                                                                                       : NULL);
    return database;
}

static bool fill_table(sqlite3 *database, const struct assessment *assessment, size_t table,
                       const char *wanted)
{
    struct filler filler = {.assessment = assessment};
    SCOPED(strbuf) columns = {0};
    SCOPED(strbuf) sql = {0};
    list_columns(&columns, table);
    strbuf_format(&sql, "insert into %s values (", tables[table].name);
    for (const char *at = strbuf_text(&columns); *at; at += strspn(at, ", ")) {
        const char *name = arena_format(&filler.arena, "%.*s", (int)strcspn(at, ", "), at);
        bool is_wanted = *ARRAY_PUSH(filler.is_wanted) = !wanted || strcasestr(wanted, name);
        at += strcspn(at, ",");
        if (is_wanted)
            strbuf_format(&sql, "?%u", filler.is_wanted.count);
        strbuf_format(&sql, "%s%c", is_wanted ? "" : "null", *at ? ',' : ')');
    }
    filler.has_failed =
        sqlite3_prepare_v2(database, strbuf_text(&sql), -1, &filler.insert, NULL) != SQLITE_OK;
    ARRAY_EACH (const struct result, result, assessment->results) {
        bool is_main = result == assessment->main;
        filler.result = result;
        filler.site = result_site(result, AFTER);
        filler.fabric = filler.site->fabric;
        const uint32_t counts[] = {[NODES] = filler.fabric->nodes.count,
                                   [PORTS] = filler.fabric->ports.count,
                                   [READINGS] = filler.fabric->readings.count,
                                   [HOSTS] = filler.site->things[THING_HOST].count,
                                   [EVENTS] = is_main ? result->timeline->events.count : 0,
                                   [FINDINGS] = result->findings.count,
                                   [ONCE] = is_main};
        for (uint32_t index = 0; !filler.has_failed && index < counts[tables[table].source];
             index++)
            tables[table].add(&filler, index);
    }
    sqlite3_finalize(filler.insert);
    free(filler.is_wanted.items);
    arena_release(&filler.arena);
    return !filler.has_failed;
}

bool database_fill(sqlite3 *database, const struct assessment *assessment, const char *wanted)
{
    bool is_filled = sqlite3_exec(database, "begin", NULL, NULL, NULL) == SQLITE_OK;
    for (size_t i = 0; is_filled && i < COUNT_OF(tables); i++)
        is_filled = (wanted && !strcasestr(wanted, tables[i].name)) ||
                    fill_table(database, assessment, i, wanted);
    return is_filled && sqlite3_exec(database, "commit", NULL, NULL, NULL) == SQLITE_OK;
}
