/* Words for what the fabric's pattern suggests. */
#include "src/site/names.h"
#include "src/wording/detail_writers.h"
#include "src/wording/details.h"
#include "src/wording/titles/story.h"

enum { NAMES_WIDTH = 60, NAMED_MAX = 3, NUMBER_DIGITS_MAX = 6 };

/* Sorted. The caller frees the items. */
static text_array names_of_switches(const struct site *site, struct arena *arena,
                                    const uint32_t *nodes, uint32_t count)
{
    text_array names = {0};
    for (uint32_t i = 0; i < count; i++)
        *ARRAY_PUSH(names) = site_box_title(site, arena, fabric_node(site->fabric, nodes[i]));
    names_sort(&names);
    return names;
}

/* For names that differ in one number alone, and skip one value of it; else NULL. */
static const char *find_skipped_name(struct arena *arena, const text_array *names)
{
    const char *first = names->items[0];
    size_t start = 0;
    while (first[start] && first[start] == names->items[names->count - 1][start])
        start++;
    while (start && is_digit(first[start - 1]))
        start--;
    size_t width = strspn(first + start, "0123456789");
    unsigned long lowest = strtoul(first + start, NULL, 10);
    const char *skipped = NULL;
    uint32_t next = 0;
    for (unsigned long number = lowest; width && width <= NUMBER_DIGITS_MAX && next < names->count;
         number++) {
        const char *name = arena_format(arena, "%.*s%0*lu%s", (int)start, first, (int)width, number,
                                        first + start + width);
        if (strcmp(name, names->items[next]) == 0)
            next++;
        else if (skipped)
            return NULL;
        else
            skipped = name;
    }
    return skipped;
}

/* The one name that its siblings skip; or NULL. */
static const char *guess_name(const struct story *story, const struct finding *finding)
{
    struct arena *arena = story->arena;
    const struct absent_switches *facts = finding->facts.absent;
    const struct site *site = result_site(story->result, finding->witness.side);
    /* The numbers in pseudonyms mean nothing. */
    if (facts->count > 1 || site->fabric->real_names)
        return NULL;
    AUTO_FREE text_array names =
        names_of_switches(site, arena, facts->siblings, facts->sibling_count);
    const char *name = find_skipped_name(arena, &names);
    ARRAY_EACH (const struct node, node, site->fabric->nodes) {
        if (name && node_is_switch(node) && strcmp(name, site_box_title(site, arena, node)) == 0)
            return NULL;
    }
    return name;
}

static const char *phrase_absent_switch(const struct detail *detail,
                                        const struct absent_switches *facts)
{
    const struct site *site = result_site(detail->result, detail->finding->witness.side);
    struct arena *arena = detail->arena;
    text_array siblings = names_of_switches(site, arena, facts->siblings, facts->sibling_count);
    const char *reached = phrase_ranges(arena, &siblings, NAMES_WIDTH);
    if (!facts->spine_count)
        return arena_format(
            arena, "these %u switches have %u of the usual %u uplinks, and reach only %s" GUESS,
            detail->finding->port_count, facts->cables, facts->usual_cables, reached);
    text_array spines = names_of_switches(site, arena, facts->spines, facts->spine_count);
    const char *numbers = "";
    for (uint32_t i = 0; i < facts->free_number_count; i++)
        numbers = phrase_joined(arena, numbers, i + 1 == facts->free_number_count ? " and " : ", ",
                                arena_format(arena, "%u", facts->free_numbers[i]));
    return inflect(arena, facts->free_number_count,
                   "these ports work, but their %u hosts have %u of the usual %u links, and reach "
                   "only %s; port{s}%s {is|are} free on %s" GUESS,
                   detail->finding->port_count, facts->cables, facts->usual_cables, reached,
                   phrase_prefixed(arena, " ", numbers),
                   phrase_ranges(arena, &spines, NAMES_WIDTH));
}

static const char *phrase_tier(unsigned tier)
{
    return tier == 1 ? "leaves" : tier == 2 ? "spines" : "core switches";
}

const char *phrase_guessed_end(const struct result *result, struct arena *arena,
                               struct port_ref end)
{
    const struct node *node = result_node(result, end);
    if (!node_is_switch(node))
        return node->host;
    return end.port == node->first_port ? phrase_connector_owner(result, arena, end)
                                        : phrase_connector(result, arena, end);
}

static const char *phrase_missing_cable(const struct detail *detail,
                                        const struct majority_facts *facts)
{
    const struct finding *finding = detail->finding;
    struct arena *arena = detail->arena;
    bool is_host = !node_is_switch(result_node(detail->result, finding->ports[0]));
    const char *words = facts->own ? "# cable{s} between them" : "no cable between them";
    if (finding->port_count == 1)
        words = is_host ? "# link{s}" : "# uplink{s}";
    const struct node *voter =
        result_node(detail->result, finding->ports[!is_host && facts->is_vote_of_upper]);
    return arena_format(
        arena, "%s; %u of %u like %s have %u%s", fill_in(arena, words, facts->own, ""),
        facts->votes, facts->members, is_host ? "hosts" : phrase_tier(voter->tier), facts->usual,
        facts->trap ? arena_format(arena, ", and OpenSM heard of a link's change there at %s UTC",
                                   time_to_second(arena, facts->trap->time))
                    : GUESS);
}

const char *detail_of_guess(const struct detail *detail)
{
    const struct majority_facts *vote = &detail->facts->majority;
    struct arena *arena = detail->arena;
    switch (detail->class) {
    case CLASS_SWITCH_ABSENT:
        return phrase_absent_switch(detail, detail->facts->absent);
    case CLASS_UPLINKS_FEWER:
    case CLASS_ADAPTERS_FEWER:
        return phrase_missing_cable(detail, vote);
    case CLASS_LINK_CROSSED:
        return arena_format(arena,
                            "belongs in %s, by %u of %u that are cabled alike: exchange that end "
                            "with the one in %s" GUESS,
                            detail_connector(detail, vote->usual), vote->votes, vote->members,
                            detail_connector(detail, detail->witness->peer));
    case CLASS_TIER_MISMATCH:
        return arena_format(arena, "joins two %s, in a fabric that is otherwise a tree" GUESS,
                            phrase_tier(fabric_node(detail->fabric, detail->witness->node)->tier));
    case CLASS_RAIL_MISMATCH:
        return arena_format(arena, "%u of %u hosts on this leaf use their %s" GUESS, vote->votes,
                            vote->members, fabric_node(detail->fabric, vote->usual)->device);
    default:
        return NULL;
    }
}

/* " of rail mlx5_2"; empty where the names tell none. */
static const char *phrase_rails(struct arena *arena, const struct absent_switches *facts)
{
    text_array rails = {0};
    for (uint32_t i = 0; i < facts->rail_count; i++)
        *ARRAY_PUSH(rails) = facts->rails[i];
    const char *names = phrase_ranges(arena, &rails, NAMES_WIDTH);
    return rails.count ? inflect(arena, rails.count, " of rail{s} %s", names) : "";
}

/* ", perhaps leaf3 and leaf7", if each of a few absent leaves has a likely name. */
static void add_likely_names(struct story *story)
{
    const char *names[NAMED_MAX];
    uint32_t count = story->own.count;
    for (uint32_t i = 0; i < count; i++) {
        if (count > NAMED_MAX || !(names[i] = guess_name(story, story->own.items[i])))
            return;
    }
    title_add(story, ", perhaps %s", phrase_series(story->arena, names, count, " and "));
}

void tell_switch_absent(struct story *story)
{
    const char *rails = phrase_rails(story->arena, story->first->facts.absent);
    bool are_leaves = !node_is_switch(result_node(story->result, story->first->witness));
    story->count = 0;
    POINTER_EACH (const struct finding, finding, story->own) {
        if (strcmp(rails, phrase_rails(story->arena, finding->facts.absent)) != 0)
            rails = "";
        story->count += finding->facts.absent->count;
    }
    title_add(story, "# %sswitch{es}%s {seems|seem} to be absent", are_leaves ? "leaf " : "",
              rails);
    add_likely_names(story);
    title_add_detail(story, ": {it|they} would serve %s",
                     are_leaves ? host_range(story)
                                : counted(story->arena, story->first->port_count, "switch"));
    if (story->incident->severity > SEVERITY_INFO)
        set_next_step(story,
                      "Find the switch{es} that the dead ports of these %s are cabled to, and "
                      "check {its|their} power and cables.%s",
                      are_leaves ? "hosts" : "switches",
                      are_leaves ? " The hosts themselves are probably fine." : "");
}

void tell_tiers(struct story *story)
{
    story->count = story->own.count;
    const char *tier = phrase_tier(result_node(story->result, story->first->witness)->tier);
    if (story->count == 1)
        title_add(story, "1 cable between two %s seems misplaced", tier);
    else
        title_add(story, "# cables seem misplaced, as each stays within one tier");
    for (uint32_t i = 0; i < MIN(story->count, (uint32_t)NAMED_MAX); i++) {
        const struct port_ref *ends = story->own.items[i]->ports;
        title_add_detail(story, "%s %s to %s", i ? "," : ":", box_name(story, ends[0]),
                         box_name(story, ends[1]));
    }
    if (story->count > NAMED_MAX)
        title_add(story, " and %u more", story->count - NAMED_MAX);
}

/* Each pair is two findings, of which the first names the other's end. */
void tell_crossed(struct story *story)
{
    uint32_t count = story->own.count;
    const struct finding *first = story->first;
    struct port_ref end = {first->witness.side, result_port(story->result, first->witness)->peer};
    struct port_ref other = {end.side, first->facts.majority.usual};
    title_add(story, "%u cables seem to be crossed", count);
    title_add_detail(story, ": %sthose at %s and %s", count > 2 ? "for example, " : "",
                     connector_name(story, end), connector_name(story, other));
}

static const char *name_of_end(const struct story *story, struct port_ref port)
{
    const char *host = result_node(story->result, port)->host;
    return host ? host : box_name(story, port);
}

/* Names one or two cables. Of more, it names the switches and hosts that lack the most. */
void tell_missing_cables(struct story *story)
{
    const finding_list *findings = &story->own;
    story->count = 0;
    POINTER_EACH (const struct finding, finding, *findings)
        story->count += finding->amount;
    title_add(story, "# %s{s} {seems|seem} to be missing",
              story->incident->cause == CAUSE_FEW_ADAPTERS ? "host cable" : "uplink");
    if (findings->count > 2)
        story->cause_length = story->title.length;
    for (uint32_t i = 0, named = 0; i < findings->count && named <= NAMED_MAX; i++) {
        const struct finding *finding = findings->items[i];
        if (i && finding->thing_guid == findings->items[i - 1]->thing_guid)
            continue;
        const struct port_ref *ends = finding->ports;
        bool is_upper = result_node(story->result, ends[0])->guid != finding->thing_guid;
        title_add(story, named++ ? ", " : ": ");
        if (named > NAMED_MAX)
            title_add(story, "and others");
        else if (finding->port_count == 1 && finding->amount == 1)
            title_add(story, "%s", name_of_end(story, ends[0]));
        else if ((uint32_t)finding->harm > finding->amount || finding->port_count == 1)
            title_add(story, "%u at %s", (unsigned)finding->harm,
                      name_of_end(story, ends[is_upper]));
        else
            title_add(story, "%s to %s", name_of_end(story, ends[0]), name_of_end(story, ends[1]));
    }
}
