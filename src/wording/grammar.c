#include "src/wording/grammar.h"

#include "src/base/timestamp.h"
#include "src/site/names.h"

static void add_filled(struct strbuf *words, const char *text, uint64_t count, const char *thing)
{
    enum { BOTH, SINGULAR, PLURAL } form = BOTH;
    for (; *text; text++) {
        bool is_kept = form != (count == 1 ? PLURAL : SINGULAR);
        if (*text == '{')
            form = text[strcspn(text, "|}")] == '|' ? SINGULAR : PLURAL;
        else if (form != BOTH && (*text == '|' || *text == '}'))
            form = *text == '|' ? PLURAL : BOTH;
        else if (is_kept && *text == '#')
            strbuf_format(words, "%" PRIu64, count);
        else if (is_kept && *text == '$')
            strbuf_add(words, thing);
        else if (is_kept)
            strbuf_add_char(words, *text);
    }
}

const char *fill_in(struct arena *arena, const char *text, uint64_t count, const char *thing)
{
    struct strbuf words = {0};
    add_filled(&words, text, count, thing);
    return strbuf_finish(&words, arena);
}

void add_if_any(struct strbuf *text, uint64_t count, const char *words)
{
    if (count)
        add_filled(text, words, count, "");
}

const char *vinflect(struct arena *arena, uint64_t count, const char *format, va_list arguments)
{
    format = fill_in(arena, format, count, "");
    return arena_vformat(arena, format, arguments);
}

const char *inflect(struct arena *arena, uint64_t count, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = vinflect(arena, count, format, arguments);
    va_end(arguments);
    return text;
}

const char *phrase_prefixed(struct arena *arena, const char *prefix, const char *text)
{
    return text && *text ? arena_format(arena, "%s%s", prefix, text) : "";
}

const char *phrase_joined(struct arena *arena, const char *first, const char *separator,
                          const char *second)
{
    if (!first || !*first)
        return second ? second : "";
    return second && *second ? arena_format(arena, "%s%s%s", first, separator, second) : first;
}

const char *phrase_two_counts(struct arena *arena, uint32_t first, const char *first_noun,
                              uint32_t second, const char *second_noun)
{
    return phrase_joined(arena, first ? counted(arena, first, first_noun) : NULL, " and ",
                         second ? counted(arena, second, second_noun) : NULL);
}

const char *phrase_series(struct arena *arena, const char *const *items, size_t count,
                          const char *last)
{
    const char *text = "";
    for (size_t i = 0; i < count; i++)
        text = phrase_joined(arena, text, i + 1 == count ? last : ", ", items[i]);
    return text;
}

const char *phrase_first_few(struct arena *arena, const text_array *items, uint32_t most,
                             const char *separator, const char *last)
{
    const char *text = "";
    for (uint32_t i = 0; i < MIN(items->count, most); i++)
        text = phrase_joined(arena, text, separator, items->items[i]);
    return items->count > most ? arena_format(arena, "%s%s%u more", text, last, items->count - most)
                               : text;
}

const char *phrase_times(struct arena *arena, uint64_t count, int64_t first, int64_t last)
{
    if (count < 2)
        return arena_format(arena, "at %s", time_to_second(arena, first));
    return inflect(arena, count, "# times from %s to %s", time_to_second(arena, first),
                   time_to_second(arena, last));
}

const char *phrase_ranges(struct arena *arena, text_array *names, size_t width)
{
    names_sort(names);
    const char *text = names_as_ranges(arena, names, width);
    free(names->items);
    *names = (text_array){.count = names->count};
    return text;
}
