/* The titles of incidents in which switches or hosts are gone. */

#include "src/analysis/finding.h"
#include "src/case/inventory.h"
#include "src/site/names.h"
#include "src/wording/advice.h"
#include "src/wording/phrases.h"
#include "src/wording/titles/story.h"

/* The switches that are missing; a chip stands for itself where its box is still there. */
static const char *name_missing_switches(const struct story *story, uint32_t *count)
{
    text_array names = {0};
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        if (!finding_is_missing_switch(story->result, finding))
            continue;
        if (finding->spares_planes)
            *ARRAY_PUSH(names) =
                node_title(story->arena, result_node(story->result, finding->ports[0]));
        else if (!finding->is_repeat)
            *ARRAY_PUSH(names) = phrase_box(story->result, story->arena, finding->ports[0]);
    }
    *count = names.count;
    names_sort(&names);
    const char *range = names_as_ranges(story->arena, &names, TITLE_NAMES_WIDTH);
    free(names.items);
    return range;
}

/* A bit for the plane of each missing chip. */
static unsigned planes_of_missing_chips(const struct story *story)
{
    unsigned planes = 0;
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        const struct node *node = result_node(story->result, finding->ports[0]);
        if (finding_is_missing_switch(story->result, finding))
            planes |= 1U << node->plane;
    }
    return planes;
}

static uint32_t count_lost_cables(const struct story *story)
{
    uint32_t count = 0;
    POINTER_EACH (const struct finding, finding, story->incident->findings)
        count += finding_takes_links(finding) && !finding->is_repeat &&
                 !(result_node(story->result, finding->ports[0])->plane &&
                   site_is_internal(result_site(story->result, BEFORE), finding->witness.port));
    return count;
}

static const char advice_for_chip[] =
    "The cables are not at fault, so leave them alone. Read the switch's own log and temperatures, "
    "and restart it; if the chip does not come back, the switch needs repair.";

static void tell_chip_off(struct story *story, const char *names, uint32_t count, unsigned planes)
{
    strbuf_format(&story->title, "%s %s %s off", phrase_agree(count, "Chip", "Chips"), names,
                  phrase_agree(count, "is", "are"));
    end_cause(story);
    uint32_t cables = count_lost_cables(story);
    strbuf_format(&story->title, "%s %s lost %s", counted(story->arena, cables, "cable"),
                  phrase_agree(cables, "has", "have"), phrase_planes(story->arena, planes));
    story->incident->next_step = advice_for_chip;
    advice_ask_cables(story->result, story->incident);
}

void tell_chip_absent(struct story *story)
{
    unsigned planes = 0;
    POINTER_EACH (const struct finding, finding, story->incident->findings)
        planes |= finding->class == CLASS_PLANE_MISSING ? finding->facts.planes.missing : 0;
    uint32_t cables = story->incident->tally[CLASS_PLANE_MISSING];
    strbuf_format(&story->title, "%s has no chip for %s", subject_title(story),
                  phrase_planes(story->arena, planes));
    end_cause(story);
    strbuf_format(&story->title, "%s %s %s", counted(story->arena, cables, "cable"),
                  phrase_agree(cables, "lacks", "lack"),
                  phrase_agree((unsigned)__builtin_popcount(planes), "that plane", "those planes"));
    story->incident->next_step = advice_for_chip;
}

static const char *inference_caveat(const struct story *story)
{
    return advice_loss_states(story->result, story->incident).inferred
               ? " In these sources, a node that does not answer looks the same as one that is "
                 "off: iblinkinfo tells them apart."
               : "";
}

void tell_cut_off(struct story *story)
{
    struct inventory inventories[2] = {{.subnets = 0}, {.subnets = 0}};
    inventory_add(&inventories[BEFORE], result_site(story->result, BEFORE));
    inventory_add(&inventories[AFTER], result_site(story->result, AFTER));
    const struct fabric *after = result_fabric(story->result, AFTER);
    strbuf_format(&story->title, "The scanning host%s%s is cut off from most of the fabric",
                  after->start_node == NONE ? "" : " ",
                  after->start_node == NONE
                      ? ""
                      : node_title(story->arena, fabric_node(after, after->start_node)));
    end_cause(story);
    strbuf_format(&story->title, "it sees %u of %s", inventories[AFTER].switches,
                  counted(story->arena, inventories[BEFORE].switches, "switch"));
    story->incident->next_step =
        arena_format(story->arena,
                     "The switches that the scan cannot see may be off, but more likely the scan "
                     "cannot reach them. Scan from a host on another switch, and check "
                     "the near end of the links above.%s",
                     inference_caveat(story));
    story->incident->command = ASK_FOR_WHOLE_SCAN;
}

/* Ends a title that has named a whole thing. */
static void tell_thing_off(struct story *story, const char *next_step)
{
    struct incident *incident = story->incident;
    bool is_disabled = story->incident->is_disabled;
    strbuf_add(&story->title, is_disabled ? " cut off by disabled ports" : " off");
    incident->next_step =
        is_disabled ? advice_for_cables(story->result, incident)
                    : arena_format(story->arena, "%s%s", next_step, inference_caveat(story));
    advice_ask_cables(story->result, incident);
}

/* Whether only the names of its switches tell the thing from another. */
static bool is_nameless(const struct extent *extent)
{
    return extent->kind == EXTENT_MOMENT ||
           ((extent->kind == EXTENT_RAIL || extent->kind == EXTENT_LEAF_GROUP) && !extent->name &&
            !extent->shared_name);
}

void tell_split(struct story *story)
{
    uint32_t count;
    const char *names = name_missing_switches(story, &count);
    strbuf_format(&story->title, "%s %s running, but cut off as subnet %u", names,
                  phrase_agree(count, "is", "are"), story->incident->other_subnet->number);
    end_cause(story);
    strbuf_format(&story->title, "%s down",
                  counted(story->arena, count_lost_cables(story), "link"));
    story->incident->next_step = advice_for_cables(story->result, story->incident);
    advice_ask_cables(story->result, story->incident);
}

void tell_switch_off(struct story *story)
{
    struct incident *incident = story->incident;
    uint32_t count;
    const char *names = name_missing_switches(story, &count);
    bool is_disabled = story->incident->is_disabled;
    if (incident->extent.kind == EXTENT_PLANES && !is_disabled) {
        tell_chip_off(story, names, count, planes_of_missing_chips(story));
        return;
    }
    if (incident->extent.kind && incident->extent.kind != EXTENT_PLANES) {
        tell_thing_off(story, name_switches_off(story));
        if (is_nameless(&incident->extent)) {
            end_cause(story);
            strbuf_add(&story->title, names);
        }
        return;
    }
    bool hides_others = incident->hosts.count && !incident->hosts_are_indirect;
    const char *fate = hides_others || count > 1 ? "off or cut off" : "off";
    strbuf_format(&story->title, "%s %s %s", names, phrase_agree(count, "is", "are"),
                  is_disabled ? "cut off" : fate);
    end_cause(story);
    strbuf_format(&story->title, "%s %s",
                  counted(story->arena, count_lost_cables(story),
                          result_node(story->result, incident->subject)->plane ? "cable" : "link"),
                  is_disabled ? "disabled" : "down");
    if (hides_others)
        strbuf_format(&story->title, ", %s behind %s",
                      counted(story->arena, incident->hosts.count, "host"),
                      phrase_agree(count, "it", "them"));
    incident->next_step =
        is_disabled
            ? advice_for_cables(story->result, incident)
            : arena_format(
                  story->arena,
                  "Check the power and the console of %s. If %s running, check that %s ports are "
                  "enabled. It is unlikely that so many cables failed together.%s",
                  names, phrase_agree(count, "it is", "they are"),
                  phrase_agree(count, "its", "their"), inference_caveat(story));
    advice_ask_cables(story->result, incident);
}

void tell_host_off(struct story *story)
{
    struct incident *incident = story->incident;
    if (incident->extent.kind) {
        tell_thing_off(story, name_hosts_off(story));
        if (incident->extent.may_be_unplugged)
            strbuf_add(&story->title, " or unplugged");
        const char *hosts = names_as_ranges(story->arena, &incident->hosts, 0);
        if (*hosts && story->title.length + strlen(hosts) < TITLE_WIDTH) {
            end_cause(story);
            strbuf_add(&story->title, hosts);
        }
        return;
    }
    const char *host = incident->hosts.count ? host_range(story) : subject_title(story);
    bool is_disabled = story->incident->is_disabled;
    uint32_t links = incident->things[CLASS_LINK_LOST];
    strbuf_format(&story->title, "%s is %s", host, is_disabled ? "cut off" : "off");
    if (links)
        end_cause(story);
    if (links)
        strbuf_format(&story->title, "%s of its links are %s",
                      links == 2 ? "both" : arena_format(story->arena, "all %u", links),
                      is_disabled ? "disabled" : "down");
    incident->next_step =
        is_disabled
            ? advice_for_cables(story->result, incident)
            : arena_format(story->arena,
                           "Check that the host has power and has booted. If it is running, ibstat "
                           "on it shows whether its adapters and driver are up.%s",
                           inference_caveat(story));
    advice_ask_cables(story->result, incident);
}
