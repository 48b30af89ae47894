/* The titles of incidents about cables that are not where they were, or were planned. */
#include "src/wording/advice.h"
#include "src/wording/phrases.h"
#include "src/wording/titles/story.h"

/* Whether the new links use the same ports as the old ones. */
static bool is_swap(const struct story *story)
{
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        for (unsigned end = 0; end < finding->now_count; end++) {
            const struct port *was = result_port_on(story->result, finding->now[end], BEFORE);
            if (!was || was->peer == NONE)
                return false;
        }
    }
    return story->incident->tally[CLASS_LINK_MOVED] == story->incident->findings.count;
}

void tell_recabled(struct story *story)
{
    struct incident *incident = story->incident;
    const struct finding *first = finding_at(story, 0);
    uint32_t count = incident->things[CLASS_LINK_MOVED];
    if (incident->hosts.count)
        strbuf_add(&story->title, host_range(story));
    else
        strbuf_format(&story->title, "%s to %s", subject_title(story),
                      phrase_box(story->result, story->arena, first->ports[1]));
    strbuf_format(&story->title, ": %s %s", counted(story->arena, count, "cable"),
                  is_swap(story) ? phrase_agree(count, "has crossed planes", "are swapped")
                                 : phrase_agree(count, "was moved to another port",
                                                "were moved to other ports"));
    incident->next_step = "If this was not planned, put each cable back into its old port: routing "
                          "and job placement depend on the cabling plan.";
    advice_ask_cables(story->result, incident);
}

bool tell_planned_planes(struct story *story)
{
    unsigned planes = 0;
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        unsigned plane = result_node(story->result, finding->ports[0])->plane;
        if (finding->class != CLASS_LINK_MISSING || !finding->spares_planes || !plane)
            return false;
        planes |= 1U << plane;
    }
    uint32_t count = count_things(story);
    strbuf_format(&story->title, "%s %s %s", counted(story->arena, count, "planned cable"),
                  phrase_agree(count, "lacks", "lack"), phrase_planes(story->arena, planes));
    story->incident->next_step = ADVICE_FOR_PLANE;
    advice_ask_switch(story->result, story->incident, finding_at(story, 0)->ports[0]);
    return true;
}
