#include "src/wording/rack.h"

#include "src/analysis/finding.h"
#include "src/analysis/incidents/incidents.h"
#include "src/fabric/port_end.h"
#include "src/site/names.h"
#include "src/wording/grammar.h"
#include "src/wording/phrases.h"

enum { TWINS_NAMED = 4 };

bool finding_cable_ends(const struct result *result, const struct finding *finding,
                        struct port_ref ends[2])
{
    if (!finding->port_count ||
        fabric_is_switch_itself(result_fabric(result, finding->ports[0].side),
                                finding->ports[0].port) ||
        !(finding_is_link(finding) || finding_is_link_fault(finding) ||
          class_has(finding->class, TRAIT_PHYSICAL) || finding->class == CLASS_LINK_WORSENING))
        return false;
    for (unsigned end = 0; end < 2; end++)
        ends[end] = finding->suspect && !finding_is_link(finding)
                        ? (struct port_ref){AFTER, finding->suspect->ends[end]}
                        : finding_end(result, finding, end);
    return true;
}

uint64_t cable_key(const struct result *result, const struct port_ref ends[2])
{
    return MIN(result_connector_key(result, ends[0]),
               ends[1].port == NONE ? UINT64_MAX : result_connector_key(result, ends[1]));
}

static struct phy module_at(const struct result *result, struct port_ref end)
{
    struct port_phy reading = {.phy.serial = NULL};
    for (uint32_t side = AFTER + 1; end.port != NONE && !reading.phy.serial && side-- > BEFORE;)
        port_phy_read(result_fabric(result, side), result_port_index_on(result, end, side),
                      &reading);
    return reading.phy;
}

const char *phrase_serial(const struct result *result, struct arena *arena, struct port_ref end)
{
    struct phy phy = module_at(result, end);
    return phy.serial ? arena_format(arena, "S/N %s%s", phy.serial,
                                     phrase_prefixed(arena, ", P/N ", phy.part))
                      : NULL;
}

const char *phrase_whole_cable(const struct result *result, struct arena *arena,
                               const struct port_ref ends[2])
{
    const struct phy phys[] = {module_at(result, ends[0]), module_at(result, ends[1])};
    unsigned known = !phys[0].serial;
    bool is_one_piece = phys[0].serial && phys[1].serial
                            ? strcmp(phys[0].serial, phys[1].serial) == 0
                            : medium_is_one_piece(phys[known].medium);
    return is_one_piece ? phrase_serial(result, arena, ends[known]) : NULL;
}

const char *phrase_serials(const struct result *result, struct arena *arena,
                           const struct port_ref ends[2])
{
    const char *whole = phrase_whole_cable(result, arena, ends);
    if (whole)
        return arena_format(arena, "%s: cable %s", phrase_connector(result, arena, ends[0]), whole);
    const char *text = NULL;
    for (unsigned end = 0; end < 2; end++) {
        const char *serial = phrase_serial(result, arena, ends[end]);
        if (serial)
            text = phrase_joined(
                arena, text, "; ",
                arena_format(arena, "%s: %s", phrase_connector(result, arena, ends[end]), serial));
    }
    return text;
}

void finding_add_twins(const struct result *result, struct arena *arena,
                       const struct finding *finding, text_array *ports)
{
    const struct site *site = result_site(result, AFTER);
    const struct suspect *suspect = finding->suspect;
    struct port_ref ends[2];
    if (!finding_cable_ends(result, finding, ends) || class_has(finding->class, TRAIT_MISPLACED) ||
        loss_is_disabled(result, finding) ||
        (suspect && (suspect->part == SUSPECT_SETTING || suspect->rule == BLAME_REBOOT ||
                     suspect->rule == BLAME_PERSON)))
        return;
    for (unsigned end = 0; end < 2 && ends[end].port != NONE; end++) {
        uint32_t own = result_port_index_on(result, ends[end], AFTER);
        uint32_t module = own == NONE ? NONE : site_thing(site, THING_MODULE, own);
        if (module == NONE ||
            (suspect && suspect->part == SUSPECT_MODULE && own != suspect->ends[0]))
            continue;
        THING_EACH_MEMBER (site, THING_MODULE, module, port) {
            if (site_connector(site, *port) != site_connector(site, own) &&
                fabric_port(site->fabric, *port)->peer != NONE)
                *ARRAY_PUSH(*ports) =
                    phrase_connector(result, arena, (struct port_ref){AFTER, *port});
        }
    }
}

const char *phrase_twins(struct arena *arena, text_array *ports)
{
    if (!ports->count)
        return NULL;
    names_sort(ports);
    if (ports->count > TWINS_NAMED + 1)
        ports->items[TWINS_NAMED] = counted(arena, ports->count - TWINS_NAMED, "more port");
    const char *list =
        phrase_series(arena, ports->items, MIN(ports->count, TWINS_NAMED + 1U), " and ");
    free(ports->items);
    return inflect(arena, ports->count,
                   "Pulling {the module|these modules} also drops the live link{s} at %s.", list);
}
