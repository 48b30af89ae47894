#include "src/wording/titles/guesses.h"

#include "src/site/names.h"
#include "src/wording/absent_leaves.h"
#include "src/wording/phrases.h"
#include "src/wording/titles/count_titles.h"

enum { NAMED_MAX = 3 };

static void advise(struct story *story, const char *next_step, const char *command)
{
    bool is_fault = story->incident->severity > SEVERITY_INFO;
    story->incident->next_step = is_fault ? next_step : NULL;
    story->incident->command = is_fault ? command : NULL;
}

const char *phrase_tier(unsigned tier)
{
    return tier == 1 ? "leaves" : tier == 2 ? "spines" : "core switches";
}

/* ", perhaps leaf3 and leaf7", if each of a few absent leaves has a likely name. */
static void add_likely_names(struct story *story)
{
    const char *names[NAMED_MAX];
    uint32_t count = story->incident->findings.count;
    for (uint32_t i = 0; i < count; i++) {
        if (count > NAMED_MAX || !(names[i] = guess_name_of_absent_leaf(story->result, story->arena,
                                                                        finding_at(story, i))))
            return;
    }
    for (uint32_t i = 0; i < count; i++) {
        strbuf_add(&story->title, i ? "" : ", perhaps ");
        strbuf_add_list_separator(&story->title, i, count);
        strbuf_add(&story->title, names[i]);
    }
}

void tell_switch_absent(struct story *story)
{
    const char *rails =
        phrase_absent_rails(story->arena, finding_at(story, 0)->facts.absent_leaves);
    uint32_t leaves = 0;
    for (uint32_t i = 0; i < story->incident->findings.count; i++) {
        const struct absent_leaves *facts = finding_at(story, i)->facts.absent_leaves;
        const char *own = phrase_absent_rails(story->arena, facts);
        rails = rails && own && strcmp(rails, own) == 0 ? rails : NULL;
        leaves += facts->count;
    }
    strbuf_format(&story->title, "%s%s%s %s to be absent",
                  counted(story->arena, leaves, "leaf switch"), rails ? " of " : "",
                  rails ? rails : "", phrase_agree(leaves, "seems", "seem"));
    add_likely_names(story);
    end_cause(story);
    strbuf_format(&story->title, "%s would serve %s", phrase_agree(leaves, "it", "they"),
                  host_range(story));
    advise(story,
           phrase_agree(leaves,
                        "Find the switch that the hosts' dead ports are cabled to, and check its "
                        "power and its uplinks. The hosts themselves are probably fine.",
                        "Find the switches that the hosts' dead ports are cabled to, and check "
                        "their power and their uplinks. The hosts themselves are probably fine."),
           "iblinkinfo --down");
}

void tell_tiers(struct story *story)
{
    uint32_t count = story->incident->findings.count;
    unsigned tier = result_node(story->result, finding_at(story, 0)->witness)->tier;
    if (count == 1)
        strbuf_format(&story->title, "1 cable between two %s seems misplaced", phrase_tier(tier));
    else
        strbuf_format(&story->title, "%u cables seem misplaced, as each stays within one tier",
                      count);
    end_cause(story);
    for (uint32_t i = 0; i < MIN(count, (uint32_t)NAMED_MAX); i++) {
        const struct port_ref *ends = finding_at(story, i)->ports;
        strbuf_format(&story->title, "%s%s to %s", i ? ", " : "",
                      phrase_box(story->result, story->arena, ends[0]),
                      phrase_box(story->result, story->arena, ends[1]));
    }
    if (count > NAMED_MAX)
        strbuf_format(&story->title, " and %u more", count - NAMED_MAX);
    advise(story,
           "Check these ports against the cabling plan. In a tree each cable joins two tiers, and "
           "one swap of two cable ends makes two cables that do not.",
           NULL);
}

static const char *name_of_lacking(const struct story *story, const struct finding *finding)
{
    const char *host = result_node(story->result, finding->witness)->host;
    return host ? host : phrase_box(story->result, story->arena, finding->witness);
}

/* Names the leaves or hosts, and says how much the worst one has. */
static void tell_lack(struct story *story, const char *part)
{
    const struct plain_story *plain = plain_story(story->incident->cause);
    const struct finding *worst = finding_at(story, 0);
    uint32_t count = story->incident->findings.count;
    text_array names = {0};
    for (uint32_t i = 0; i < count; i++) {
        const struct finding *finding = finding_at(story, i);
        *ARRAY_PUSH(names) = name_of_lacking(story, finding);
        if ((uint64_t)finding->facts.majority.own * worst->facts.majority.usual <
            (uint64_t)worst->facts.majority.own * finding->facts.majority.usual)
            worst = finding;
    }
    names_sort(&names);
    const char *share = arena_format(story->arena, "%u of %s", worst->facts.majority.own,
                                     counted(story->arena, worst->facts.majority.usual, part));
    if (count == 1) {
        strbuf_format(&story->title, "%s %s (%s)", name_of_lacking(story, worst), plain->one,
                      share);
    } else {
        strbuf_format(&story->title, "%s %s",
                      count <= NAMED_MAX && names.count == count
                          ? names_as_ranges(story->arena, &names, 0)
                          : counted(story->arena, count, plain->noun),
                      plain->many);
        end_cause(story);
        strbuf_format(&story->title, "as few as %s, on %s", share, name_of_lacking(story, worst));
    }
    free(names.items);
    advise(story, plain->next_step, plain->command);
}

void tell_few_uplinks(struct story *story)
{
    tell_lack(story, "uplink");
}

void tell_few_adapters(struct story *story)
{
    tell_lack(story, "link");
}
