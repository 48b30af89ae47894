#include "src/wording/titles/story.h"

#include "src/site/names.h"
#include "src/wording/advice.h"
#include "src/wording/phrases.h"

const struct finding *finding_at(const struct story *story, uint32_t index)
{
    return story->incident->findings.items[index];
}

const char *subject_title(const struct story *story)
{
    return phrase_box(story->result, story->arena, story->incident->subject);
}

const char *host_range(const struct story *story)
{
    return names_as_ranges(story->arena, &story->incident->hosts, TITLE_NAMES_WIDTH);
}

uint32_t count_things(const struct story *story)
{
    uint32_t count = 0;
    for (enum finding_class class = 0; class < CLASS_COUNT; class ++)
        count += story->incident->things[class];
    return count;
}

void end_cause(struct story *story)
{
    story->cause_length = story->title.length;
    strbuf_add(&story->title, ": ");
}

void add_fact(struct story *story, const char *label, const char *text)
{
    *ARRAY_PUSH(story->incident->facts) = (struct fact){label, text};
}
