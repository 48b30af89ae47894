#include "src/wording/titles/story.h"

#include "src/site/names.h"
#include "src/wording/phrases.h"

void title_add(struct story *story, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    strbuf_add(&story->title, vinflect(story->arena, story->count, format, arguments));
    va_end(arguments);
}

void title_add_detail(struct story *story, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    story->cause_length = story->cause_length ? story->cause_length : story->title.length;
    strbuf_add(&story->title, vinflect(story->arena, story->count, format, arguments));
    va_end(arguments);
}

void set_next_step(struct story *story, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    story->incident->next_step = vinflect(story->arena, story->count, format, arguments);
    va_end(arguments);
}

void add_fact(struct story *story, const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *ARRAY_PUSH(story->incident->facts) =
        (struct fact){label, arena_vformat(story->arena, format, arguments)};
    va_end(arguments);
}

const char *box_name(const struct story *story, struct port_ref port)
{
    return phrase_box(story->result, story->arena, port);
}

const char *connector_name(const struct story *story, struct port_ref port)
{
    return phrase_connector(story->result, story->arena, port);
}

const char *subject_title(const struct story *story)
{
    return box_name(story, story->incident->subject);
}

const char *extent_name(const struct story *story)
{
    return story->incident->extent.name ? story->incident->extent.name : subject_title(story);
}

const char *host_range(const struct story *story)
{
    return names_as_ranges(story->arena, &story->incident->hosts, TITLE_NAMES_WIDTH);
}

bool is_on_subject(const struct story *story, struct port_ref port)
{
    struct port_ref subject = story->incident->subject;
    return subject.port != NONE && port_ref_key(result_box(story->result, port)) ==
                                       port_ref_key(result_box(story->result, subject));
}

const char *phrase_all(const struct story *story, uint32_t count)
{
    return count == 2 ? "both" : arena_format(story->arena, "all %u", count);
}
