/* The titles of incidents about one cable, or the cables of one host, module or moment. */
#include "src/analysis/finding.h"
#include "src/wording/advice.h"
#include "src/wording/phrases.h"
#include "src/wording/titles/story.h"

static void tell_host(struct story *story)
{
    struct incident *incident = story->incident;
    const struct extent *extent = &incident->extent;
    const char *host = extent->name ? extent->name : subject_title(story);
    if (extent->faulty < extent->members)
        strbuf_format(&story->title, "%s: %u of its %u links", host, extent->faulty,
                      extent->members);
    else if (extent->faulty == 2)
        strbuf_format(&story->title, "%s: both of its links", host);
    else
        strbuf_format(&story->title, "%s: all %u of its links", host, extent->faulty);
    add_fault_list(story, extent->faulty, " or ");
    if (story->incident->is_disabled)
        return;
    incident->next_step =
        incident->tally[CLASS_LINK_LOST]
            ? "Several cables of one host rarely fail together, so start at the host: ibstat and "
              "dmesg show whether its adapters are there. If they are, check any plug that these "
              "links share."
            : "Several cables of one host rarely fail together, so start at the host: check the "
              "speeds enabled on its adapters, their firmware and their temperature, then restart "
              "it. Try other cables last.";
}

static void tell_moment(struct story *story)
{
    strbuf_format(&story->title, "%u cables on several switches went down together",
                  story->incident->extent.faulty);
    if (!story->incident->is_disabled)
        story->incident->next_step =
            "Look for what these cables share, such as a trunk, a patch panel or a power feed at "
            "their far ends, and ask who worked there at that time.";
}

static const char *phrase_cage(const struct story *story, struct port_ref port)
{
    return arena_format(story->arena, "%s cage %u", phrase_box(story->result, story->arena, port),
                        site_cage_number(result_site(story->result, port.side), port.port));
}

static void tell_module(struct story *story)
{
    struct incident *incident = story->incident;
    const struct extent *extent = &incident->extent;
    const char *cage = phrase_cage(story, extent->ends[0]);
    strbuf_format(&story->title, "%s: %s links of one module", cage,
                  extent->faulty == 2 ? "both"
                                      : arena_format(story->arena, "all %u", extent->faulty));
    add_fault_list(story, extent->faulty, " or ");
    if (story->incident->is_disabled)
        return;
    incident->next_step =
        arena_format(story->arena,
                     "These links share one plug. Clean and reseat the module in %s%s%s. If that "
                     "does not help, replace %s.",
                     cage, extent->ends[1].port == NONE ? "" : ", and the one in ",
                     extent->ends[1].port == NONE ? "" : phrase_cage(story, extent->ends[1]),
                     extent->ends[1].port == NONE ? "it" : "one at a time");
}

static void tell_cable(struct story *story)
{
    struct incident *incident = story->incident;
    strbuf_format(&story->title, "%s: the cable",
                  phrase_connector(story->result, story->arena, incident->extent.ends[0]));
    add_fault_list(story, 1, " and ");
    if (!incident->tally[CLASS_LINK_LOST] && !incident->tally[CLASS_PLANE_MISSING])
        incident->next_step = "These are signs of one bad cable. Clean and reseat both ends; if "
                              "any sign returns, replace the cable.";
}

bool tell_few_cables(struct story *story)
{
    static story_writer *const writers[EXTENT_KIND_COUNT] = {[EXTENT_HOST] = tell_host,
                                                             [EXTENT_MOMENT] = tell_moment,
                                                             [EXTENT_MODULE] = tell_module,
                                                             [EXTENT_CABLE] = tell_cable};
    enum extent_kind kind = story->incident->extent.kind;
    bool has_link_fault = false;
    POINTER_EACH (const struct finding, finding, story->incident->findings)
        has_link_fault |= finding_is_link_fault(finding);
    if (!writers[kind] ||
        (kind == EXTENT_CABLE && has_link_fault && count_kinds_of_fault(story) < 2))
        return false;
    writers[kind](story);
    return true;
}
