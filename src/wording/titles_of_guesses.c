#include "src/wording/titles_of_guesses.h"

#include "src/wording/count_titles.h"
#include "src/wording/phrases.h"

void tell_switch_absent(struct story *story)
{
    const struct plain_story *plain = plain_story(story->incident->cause);
    uint32_t count = count_things(story);
    strbuf_format(&story->title, "%s %s", counted(story->arena, count, plain->noun),
                  phrase_agree(count, plain->one, plain->many));
    story->incident->next_step =
        story->incident->severity > SEVERITY_INFO ? plain->next_step : NULL;
    story->incident->command = story->incident->next_step ? plain->command : NULL;
}

void tell_tiers(struct story *story)
{
    const struct plain_story *plain = plain_story(story->incident->cause);
    uint32_t count = count_things(story);
    strbuf_format(&story->title, "%s %s", counted(story->arena, count, plain->noun),
                  phrase_agree(count, plain->one, plain->many));
    story->incident->next_step =
        story->incident->severity > SEVERITY_INFO ? plain->next_step : NULL;
    story->incident->command = story->incident->next_step ? plain->command : NULL;
}

void tell_few_uplinks(struct story *story)
{
    const struct plain_story *plain = plain_story(story->incident->cause);
    uint32_t count = count_things(story);
    strbuf_format(&story->title, "%s %s", counted(story->arena, count, plain->noun),
                  phrase_agree(count, plain->one, plain->many));
    story->incident->next_step =
        story->incident->severity > SEVERITY_INFO ? plain->next_step : NULL;
    story->incident->command = story->incident->next_step ? plain->command : NULL;
}

void tell_few_adapters(struct story *story)
{
    const struct plain_story *plain = plain_story(story->incident->cause);
    uint32_t count = count_things(story);
    strbuf_format(&story->title, "%s %s", counted(story->arena, count, plain->noun),
                  phrase_agree(count, plain->one, plain->many));
    story->incident->next_step =
        story->incident->severity > SEVERITY_INFO ? plain->next_step : NULL;
    story->incident->command = story->incident->next_step ? plain->command : NULL;
}
