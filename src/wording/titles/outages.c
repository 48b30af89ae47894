/* The titles of incidents in which switches or hosts are gone. */
#include "src/case/case.h"
#include "src/site/names.h"
#include "src/wording/advice.h"
#include "src/wording/phrases.h"

struct outage {
    const char *switches; /* a chip stands for itself where its box is still there */
    unsigned planes;      /* a bit for that of each missing chip */
    uint32_t cables;
};

/* The story then counts the missing switches. */
static struct outage survey(struct story *story)
{
    struct outage outage = {0};
    text_array names = {0};
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        if (finding_takes_links(finding) && !finding->is_repeat)
            outage.cables +=
                !result_node(story->result, finding->ports[0])->plane ||
                !site_is_internal(result_site(story->result, BEFORE), finding->witness.port);
        if (!finding_is_missing_switch(story->result, finding))
            continue;
        const struct node *node = result_node(story->result, finding->ports[0]);
        outage.planes |= 1U << node->plane;
        if (finding->spares_planes)
            *ARRAY_PUSH(names) = node_title(story->arena, node);
        else if (!finding->is_repeat)
            *ARRAY_PUSH(names) = box_name(story, finding->ports[0]);
    }
    story->count = names.count;
    outage.switches = phrase_ranges(story->arena, &names, TITLE_NAMES_WIDTH);
    return outage;
}

static const char advice_for_chip[] =
    "The cables are not at fault, so leave them alone. Read the switch's own log and temperatures, "
    "and restart it; if the chip does not come back, the switch needs repair.";

void tell_chip_absent(struct story *story)
{
    unsigned planes = 0;
    POINTER_EACH (const struct finding, finding, story->incident->findings)
        planes |= finding->class == CLASS_PLANE_MISSING ? finding->facts.planes.missing : 0;
    story->count = story->incident->tally[CLASS_PLANE_MISSING];
    title_add(story, "%s has no chip for %s", subject_title(story),
              phrase_planes(story->arena, planes));
    title_add_detail(story, ": # cable{s} {lacks|lack} %s",
                     __builtin_popcount(planes) == 1 ? "that plane" : "those planes");
    story->incident->next_step = advice_for_chip;
}

void tell_cut_off(struct story *story)
{
    struct inventory inventories[2] = {{.subnets = 0}, {.subnets = 0}};
    inventory_add(&inventories[BEFORE], result_site(story->result, BEFORE));
    inventory_add(&inventories[AFTER], result_site(story->result, AFTER));
    const struct fabric *after = result_fabric(story->result, AFTER);
    story->count = inventories[BEFORE].switches;
    title_add(story, "The scanning host");
    if (after->start_node != NONE)
        title_add(story, " %s", node_title(story->arena, fabric_node(after, after->start_node)));
    title_add(story, " is cut off from most of the fabric");
    title_add_detail(story, ": it sees %u of # switch{es}", inventories[AFTER].switches);
    set_next_step(story,
                  "The switches that the scan cannot see may be off, but more likely the scan "
                  "cannot reach them. Scan from a host on another switch, and check the near end "
                  "of the links above.%s",
                  advice_caveat(story));
    story->incident->command = ASK_FOR_WHOLE_SCAN;
}

void tell_split(struct story *story)
{
    struct outage outage = survey(story);
    title_add(story, "%s {is|are} running, but cut off as subnet %u", outage.switches,
              story->incident->other_subnet->number);
    title_add_detail(story, ": %s down", counted(story->arena, outage.cables, "link"));
    story->incident->next_step = advice_for_cables(story);
    advice_ask_cables(story);
}

/* `step` is for what has lost power, and not for what was cut off on purpose. */
static void advise(struct story *story, const char *step)
{
    if (story->incident->is_disabled)
        story->incident->next_step = advice_for_cables(story);
    else
        set_next_step(story, "%s%s", step, advice_caveat(story));
    advice_ask_cables(story);
}

static const char *phrase_off(const struct story *story)
{
    return story->incident->is_disabled ? "cut off by disabled ports" : "off";
}

static const char *name_cards(struct story *story)
{
    text_array cards = {0};
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        uint32_t card = finding->class == CLASS_NODE_MISSING
                            ? result_thing(story->result, THING_CARD, finding->ports[0])
                            : NONE;
        if (card != NONE)
            *ARRAY_PUSH(cards) = site_name(result_site(story->result, BEFORE), THING_CARD, card);
    }
    const char *names = phrase_ranges(story->arena, &cards, TITLE_NAMES_WIDTH);
    return inflect(story->arena, cards.count, "Card{s} %s of %s {is|are}", names,
                   extent_name(story));
}

/* Says that a whole rail, rack or the like is off, and returns the next step. */
static const char *tell_thing_off(struct story *story, const char *switches)
{
    const struct extent *extent = &story->incident->extent;
    struct arena *arena = story->arena;
    const char *off = phrase_off(story);
    const char *some = extent->faulty == extent->members
                           ? arena_format(arena, "%u", extent->faulty)
                           : arena_format(arena, "%u of %u", extent->faulty, extent->members);
    /* A part without a digit, such as "a", would read as a word of the sentence. */
    const char *shared = extent->shared_name;
    if (shared && !strpbrk(shared, "0123456789"))
        shared = arena_format(arena, "\"%s\"", shared);
    const char *sharing = shared ? arena_format(arena, " (the names share %s)", shared) : "";
    switch (extent->kind) {
    case EXTENT_RAIL:
        if (extent->name)
            title_add(story, "%s leaves of rail %s are %s", some, extent->name, off);
        else
            title_add(story, "%s leaves of one rail%s are %s", some, sharing, off);
        if (!extent->name && !shared)
            title_add_detail(story, ": %s", switches);
        return "Find out what was done to the whole rail, such as an upgrade or a change of "
               "settings, and check any power feed that its leaves share.";
    case EXTENT_RACK:
        title_add(story, "%s switches in rack %s are %s", some, extent->name, off);
        return arena_format(arena,
                            "Check the power feeds, breakers and cooling of rack %s, then the "
                            "console of one of these switches.",
                            extent->name);
    case EXTENT_LEAF_GROUP:
        title_add(story, "%s leaves of one group of hosts%s are %s", some, sharing, off);
        if (!extent->name && !shared)
            title_add_detail(story, ": %s", switches);
        return "These leaves are probably in one rack or row. Check their power feeds and "
               "breakers, then the console of one of them.";
    case EXTENT_SHARED_NAME:
        title_add(story, "%s switches whose names share %s are %s", some, shared, off);
        return arena_format(arena,
                            "If %s is a rack, check its power feeds, breakers and cooling; then "
                            "check the console of one of these switches.",
                            shared);
    case EXTENT_MOMENT:
        title_add(story, "%s switches went down together and are %s", some, off);
        title_add_detail(story, ": %s", switches);
        return "Look for a power feed that these switches share, and find out what was done at "
               "that time.";
    case EXTENT_CARD:
        title_add(story, "%s %s", name_cards(story), off);
        return "Read the log of the chassis and 'show module' on it. Check that each card that is "
               "off is seated and has power; if so, ask the vendor to replace it.";
    default:
        break;
    }
    if (extent->faulty == extent->members) {
        title_add(story, "The whole chassis %s is %s", extent_name(story), off);
        return "Check the power supplies and feeds of the chassis, then the console of its "
               "management module.";
    }
    story->count = extent->faulty;
    title_add(story, "%s chips of chassis %s {is|are} %s", some, extent_name(story), off);
    return "Read the log and the temperatures of the chassis, and ask its vendor which card to "
           "restart or replace.";
}

void tell_switch_off(struct story *story)
{
    struct incident *incident = story->incident;
    struct arena *arena = story->arena;
    struct outage outage = survey(story);
    if (incident->extent.kind == EXTENT_PLANES && !incident->is_disabled) {
        title_add(story, "Chip{s} %s {is|are} off", outage.switches);
        story->count = outage.cables;
        title_add_detail(story, ": # cable{s} {has|have} lost %s",
                         phrase_planes(arena, outage.planes));
        incident->next_step = advice_for_chip;
        advice_ask_cables(story);
        return;
    }
    if (incident->extent.kind && incident->extent.kind != EXTENT_PLANES) {
        advise(story,
               phrase_joined(
                   arena, tell_thing_off(story, outage.switches), " ",
                   "It is unlikely that so many cables failed together, so leave them alone."));
        return;
    }
    bool hides_others = incident->hosts.count && !incident->hosts_are_indirect;
    const char *fate = hides_others || story->count > 1 ? "off or cut off" : "off";
    const char *unit = result_node(story->result, incident->subject)->plane ? "cable" : "link";
    title_add(story, "%s {is|are} %s", outage.switches, incident->is_disabled ? "cut off" : fate);
    title_add_detail(story, ": %s %s", counted(arena, outage.cables, unit),
                     incident->is_disabled ? "disabled" : "down");
    if (hides_others)
        title_add(story, ", %s behind {it|them}", counted(arena, incident->hosts.count, "host"));
    advise(story, inflect(arena, story->count,
                          "Check the power and the console of %s. If {it is|they are} running, "
                          "check that {its|their} ports are enabled. It is unlikely that so many "
                          "cables failed together.",
                          outage.switches));
}

static void tell_hosts_off(struct story *story, const struct extent *extent)
{
    struct arena *arena = story->arena;
    title_add(story, "%s%s are %s%s",
              phrase_two_counts(arena, extent->faulty, "host", extent->unnamed, "unnamed adapter"),
              phrase_prefixed(arena, " in rack ", extent->name), phrase_off(story),
              extent->may_be_unplugged ? " or unplugged" : "");
    const char *hosts = names_as_ranges(arena, &story->incident->hosts, 0);
    if (*hosts && story->title.length + strlen(hosts) < TITLE_WIDTH)
        title_add_detail(story, ": %s", hosts);
    advise(story, "Find out whether these hosts were shut down on purpose. If not, check the power "
                  "that they share, and the console of one of them. Suspect a cable only where its "
                  "host is running.");
}

void tell_host_off(struct story *story)
{
    const struct incident *incident = story->incident;
    if (incident->extent.kind) {
        tell_hosts_off(story, &incident->extent);
        return;
    }
    uint32_t links = incident->things[CLASS_LINK_LOST];
    title_add(story, "%s is %s", incident->hosts.count ? host_range(story) : subject_title(story),
              incident->is_disabled ? "cut off" : "off");
    if (links)
        title_add_detail(story, ": %s of its links are %s", phrase_all(story, links),
                         incident->is_disabled ? "disabled" : "down");
    advise(story, "Check that the host has power and has booted. If it is running, ibstat on it "
                  "shows whether its adapters and driver are up.");
}
