#include "parsers/format.h"

#define ADDRESS_OF(name) &(name),
static const struct format *const formats[] = {FORMATS(ADDRESS_OF)};

const struct format *format_at(size_t index)
{
    return index < COUNT_OF(formats) ? formats[index] : NULL;
}

bool format_recognizes(const struct format *format, struct span line)
{
    if (format->recognizes_line)
        return format->recognizes_line(line);
    const char *words = format->first_words;
    bool may_open = words ? *words == span_peek(line) && span_starts_with(line, words)
                          : format->phrase && span_find(line, format->phrase);
    return may_open && (!format->opening || pattern_find(format->opening, line));
}

const struct format *format_for_line(struct span line)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (format_recognizes(formats[i], line))
            return formats[i];
    }
    return format_for_message(line);
}

const struct format *format_for_source(struct span head, const char *path)
{
    const struct format *by_path = NULL;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i]->recognizes_head && formats[i]->recognizes_head(head))
            return formats[i];
        if (formats[i]->path_pattern && pattern_find(formats[i]->path_pattern, span_of(path)))
            by_path = formats[i];
    }
    return by_path;
}
