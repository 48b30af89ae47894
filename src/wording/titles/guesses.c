/* The titles of incidents that the fabric's pattern suggests. */
#include "src/wording/guesses.h"
#include "src/wording/titles/story.h"

enum { NAMED_MAX = 3, RAILS_WIDTH = 60 };

/* " of rail mlx5_2"; empty where the names tell none. */
static const char *phrase_rails(struct arena *arena, const struct absent_switches *facts)
{
    text_array rails = {0};
    for (uint32_t i = 0; i < facts->rail_count; i++)
        *ARRAY_PUSH(rails) = facts->rails[i];
    const char *names = phrase_ranges(arena, &rails, RAILS_WIDTH);
    return rails.count ? inflect(arena, rails.count, " of rail{s} %s", names) : "";
}

/* ", perhaps leaf3 and leaf7", if each of a few absent leaves has a likely name. */
static void add_likely_names(struct story *story)
{
    const char *names[NAMED_MAX];
    uint32_t count = story->incident->findings.count;
    for (uint32_t i = 0; i < count; i++) {
        if (count > NAMED_MAX ||
            !(names[i] = guess_name_of_absent_switch(story->result, story->arena,
                                                     story->incident->findings.items[i])))
            return;
    }
    title_add(story, ", perhaps %s", phrase_series(story->arena, names, count, " and "));
}

void tell_switch_absent(struct story *story)
{
    const char *rails = phrase_rails(story->arena, story->first->facts.absent);
    bool are_leaves = !node_is_switch(result_node(story->result, story->first->witness));
    story->count = 0;
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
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
    story->count = story->incident->findings.count;
    if (story->count == 1)
        title_add(story, "1 cable between two %s seems misplaced",
                  phrase_tier(result_node(story->result, story->first->witness)->tier));
    else
        title_add(story, "# cables seem misplaced, as each stays within one tier");
    for (uint32_t i = 0; i < MIN(story->count, (uint32_t)NAMED_MAX); i++) {
        const struct port_ref *ends = story->incident->findings.items[i]->ports;
        title_add_detail(story, "%s %s to %s", i ? "," : ":", box_name(story, ends[0]),
                         box_name(story, ends[1]));
    }
    if (story->count > NAMED_MAX)
        title_add(story, " and %u more", story->count - NAMED_MAX);
}

/* Each pair is two findings, of which the first names the other's end. */
void tell_crossed(struct story *story)
{
    uint32_t count = story->incident->findings.count;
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
    const finding_list *findings = &story->incident->findings;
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
