#include "src/report/return_sheet.h"

#include "src/analysis/signal/signal.h"
#include "src/site/node_readings.h"
#include "src/wording/details.h"
#include "src/wording/phrases.h"

enum { NAME, GUID, SERIAL, PART, FIRMWARE, TIME, END, STATE, FALLS, BER, RX, TX, HEAT, CELL_COUNT };

static const char *const headings[CELL_COUNT] = {
    "Port",  "GUID",  "Serial",     "Part number", "Firmware", "Time", "End",
    "State", "Falls", "Symbol BER", "Rx (dBm)",    "Tx (dBm)", "C"};

struct sheet_day {
    int64_t time;
    const char *cells[2][CELL_COUNT]; /* of this end and the other; NULL where it is not known */
    const char *fault;                /* the first on its cable; or NULL */
};

static const char *list_values(struct arena *arena, const struct phy *phy, enum phy_measure measure)
{
    struct strbuf text = {0};
    for (unsigned lane = 0; lane < phy_value_count(measure); lane++) {
        if (!isnan(phy_values(phy, measure)[lane]))
            strbuf_format(&text, "%s%.3g", text.length ? ", " : "", phy_values(phy, measure)[lane]);
    }
    return strbuf_finish(&text, arena);
}

static void describe_end(const char **cells, struct arena *arena, const struct result *result,
                         uint32_t port)
{
    const struct fabric *fabric = result_fabric(result, AFTER);
    const struct node *node = fabric_owner(fabric, port);
    const struct placed_reading *firmware = reading_of_node(fabric, node, READING_FIRMWARE);
    const struct port *own = fabric_port(fabric, port);
    struct counter_value falls;
    struct port_phy end;
    port_phy_read(fabric, port, &end);
    cells[NAME] = phrase_connector(result, arena, (struct port_ref){AFTER, port});
    cells[GUID] = guid_text(arena, own->guid);
    cells[SERIAL] = arena_format(arena, "%s", end.phy.serial ? end.phy.serial : "");
    cells[PART] = arena_format(arena, "%s", end.phy.part ? end.phy.part : "");
    cells[FIRMWARE] = arena_format(arena, "%s", firmware ? firmware->value.text : "");
    cells[STATE] = arena_format(arena, "%s", phrase_port_state(arena, own));
    if (reading_counter(fabric, port, COUNTER_LINK_DOWNED, &falls))
        cells[FALLS] = number_cell(arena, falls.count);
    cells[BER] = list_values(arena, &end.phy, PHY_SYMBOL_BER);
    cells[RX] = list_values(arena, &end.phy, PHY_RX_POWER);
    cells[TX] = list_values(arena, &end.phy, PHY_TX_POWER);
    cells[HEAT] = list_values(arena, &end.phy, PHY_TEMPERATURE);
}

void return_sheet_add(struct return_sheet *sheet, const struct result *result, uint32_t port)
{
    struct arena *arena = &sheet->arena;
    struct sheet_day *day = ARRAY_PUSH(sheet->days);
    const uint32_t ends[] = {port, far_end_of(result, port)};
    day->time = result->snapshots[AFTER]->time.utc;
    for (int end = 0; end < 2 && ends[end] != NONE; end++) {
        describe_end(day->cells[end], arena, result, ends[end]);
        day->cells[end][TIME] = day->time ? time_to_minute(arena, day->time) : "not known";
        day->cells[end][END] = end ? "other" : "this";
    }
    ARRAY_EACH (const struct finding, finding, result->findings) {
        for (unsigned i = 0;
             !day->fault && finding->severity >= SEVERITY_WARNING && i < finding->port_count; i++) {
            uint32_t at = result_port_index_on(result, finding->ports[i], AFTER);
            if (at != NONE && (at == ends[0] || at == ends[1]))
                day->fault =
                    arena_format(arena, "%s: %s", phrase_port(result, arena, finding->ports[i]),
                                 finding_detail(result, arena, finding));
        }
    }
    if (!day->fault && port_is_unlinked(result_port(result, (struct port_ref){AFTER, port})))
        day->fault = "the link is down";
}

static int compare_days(const void *left, const void *right)
{
    return COMPARE(((const struct sheet_day *)left)->time, ((const struct sheet_day *)right)->time);
}

/* The columns from `first` up to `end`, for both ends of each day. */
static void write_table(FILE *out, const struct sheet_day *days, uint32_t count, unsigned first,
                        unsigned end)
{
    markdown_begin_table(out, headings + first, end - first);
    for (uint32_t i = 0; i < count * 2; i++) {
        if (days[i / 2].cells[i % 2][NAME])
            markdown_write_row(out, days[i / 2].cells[i % 2] + first, end - first);
    }
}

void return_sheet_write(FILE *out, struct return_sheet *sheet, const char *what)
{
    struct arena *arena = &sheet->arena;
    const struct sheet_day *failed = NULL;
    const struct sheet_day *moved = NULL; /* the last in another port, after the failure */
    double falls = NAN;
    ARRAY_SORT(sheet->days, compare_days);
    ARRAY_EACH (const struct sheet_day, day, sheet->days) {
        failed = failed || !day->fault ? failed : day;
        moved = failed && strcmp(day->cells[0][NAME], failed->cells[0][NAME]) != 0 ? day : moved;
        bool stayed =
            day > sheet->days.items && strcmp(day->cells[0][NAME], day[-1].cells[0][NAME]) == 0;
        if (!stayed || !day->cells[0][FALLS] || !day[-1].cells[0][FALLS])
            continue;
        double now = strtod(day->cells[0][FALLS], NULL);
        double before = strtod(day[-1].cells[0][FALLS], NULL);
        /* A counter that fell was cleared, and has counted from zero since. */
        falls = fmax(falls, 0) + now - (now < before ? 0 : before);
    }
    markdown_write(out, "# Return sheet: ", what, "\n\n");
    write_table(out, failed ? failed : &sheet->days.items[sheet->days.count - 1], 1, NAME, TIME);
    fputc('\n', out);
    markdown_write_item(out, "First failure",
                        failed
                            ? arena_format(arena, "%s, %s", failed->cells[0][TIME], failed->fault)
                            : "no capture shows one by itself");
    markdown_write_item(out, "Falls",
                        isnan(falls) ? "not known, as no two captures have the link-down counter"
                                     : arena_format(arena, "%.0f between the captures", falls));
    markdown_write_item(out, "Moved with the module",
                        moved ? arena_format(arena, "%s, it is in %s at %s",
                                             moved->fault ? "yes" : "no", moved->cells[0][NAME],
                                             moved->cells[0][TIME])
                              : "not tested, as no later capture has it in another port");
    fputs("\n## Readings\n\n", out);
    write_table(out, sheet->days.items, sheet->days.count, TIME, CELL_COUNT);
}

void return_sheet_release(struct return_sheet *sheet)
{
    free(sheet->days.items);
    arena_release(&sheet->arena);
}
