#include "parsers/text_source.h"

#include "parsers/clues.h"
#include "parsers/format.h"
#include "parsers/host/host_streams.h"
#include "parsers/mail_damage.h"
#include "src/capture/prefixes.h"

/* After this many lines in a row that meant nothing, a line needs a clue to be looked at. */
enum { UNRELATED_LINES_MIN = 200 };

struct text_source {
    struct text_stream own; /* the lines that name no host */
    struct host_streams hosts;
    struct mail_damage damage;
    uint32_t last_related_line;
    bool is_quoted, is_stamped; /* the lines that are being read have such a prefix */
};

static bool has_open_scan(const struct text_stream *text)
{
    return text->section->format && text->section->format->traits.has_topology;
}

/* A log's lines have times of their own, and its format knows them. */
static bool drop_timestamp(struct text_source *source)
{
    struct section *section = source->own.section;
    struct span rest = section->line.text;
    if (!prefix_take_timestamp(&rest) || (format_for_line(section->line.text) &&
                                          !host_streams_want(&source->hosts, span_trim(rest))))
        return false;
    line_drop_prefix(&section->line, rest);
    return true;
}

/* A log finds its lines behind anything, so there a host's name is looked for first. */
static enum line_use read_unquoted(struct text_source *source)
{
    struct text_stream *own = &source->own;
    const struct section *section = own->section;
    bool is_offered =
        !source->is_stamped && !(section->format && section->format->read_other_line &&
                                 host_streams_want(&source->hosts, section->line.text));
    if (is_offered && text_stream_continue(own))
        return own->use;
    bool is_stamped = drop_timestamp(source);
    source->is_stamped &= is_stamped;
    enum line_use use = USE_NONE;
    if (span_is_empty(section->line.text) || host_streams_read(&source->hosts, &use))
        return use;
    if ((is_offered && !is_stamped) || !text_stream_continue(own))
        text_stream_place(own);
    source->is_stamped |= is_stamped && own->use == USE_UNDERSTOOD;
    return own->use;
}

static bool drop_quotes(struct line *line)
{
    struct span rest = line->text;
    if (!prefix_take_quotes(&rest))
        return false;
    line_drop_prefix(line, rest);
    return true;
}

/* Mail quotes every line of a scan, and --diff only those that are new. */
static enum line_use read_line(struct text_source *source)
{
    struct text_stream *own = &source->own;
    struct line *line = &own->section->line;
    const struct scan *open_scan = has_open_scan(own) ? own->section->scan : NULL;
    bool is_quoted = (source->is_quoted || !open_scan) && drop_quotes(line);
    if (span_is_empty(line->text))
        return USE_NONE;
    bool breaks_quote = source->is_quoted && !is_quoted && open_scan;
    enum line_use use = read_unquoted(source);
    if (breaks_quote && has_open_scan(own) && own->last_read_line == line->number)
        text_stream_refuse_diff(own);
    if (own->last_read_line == line->number)
        source->is_quoted = is_quoted;
    return use;
}

/* An open format may know a line that begins nothing, and so may the stream of a host. */
static bool skip_if_unrelated(struct text_source *source)
{
    struct text_stream *own = &source->own;
    const struct section *section = own->section;
    const struct format *format = section->format;
    if (section->line.number - source->last_related_line <= UNRELATED_LINES_MIN ||
        source->is_stamped ||
        (format && format->read_other_line && format->read_other_line != section_ignore_line) ||
        line_has_clue(section->line.text) || host_streams_know(&source->hosts, section->line.text))
        return false;
    if (!text_stream_continue(own))
        text_stream_skip(own);
    return true;
}

static void note_long_line(struct text_source *source, const struct line_reader *lines)
{
    struct section *section = source->own.section;
    struct origin place = {section->source, lines->newlines + 1};
    if (section->was_useful)
        capture_within(section->capture, QUOTA_LINE, UINT64_MAX,
                       capture_place(section->capture, &section->capture->arena, place));
    else
        source->own.uselessness = "past the limit on line length; --max-line raises it";
}

const char *text_source_watch(struct section *section, struct stream *stream,
                              const struct line_watcher *watcher)
{
    struct text_source source = {.own.section = section, .hosts.own = &source.own};
    uint32_t first_scan = section->observations->scans.count;
    struct line_reader lines;
    line_reader_init(&lines, stream, section->capture->options.quotas.most[QUOTA_LINE]);
    while (line_reader_next(&lines, &section->line)) {
        if (section->line.number % 64 == 0 && !section_within_quotas(section))
            break;
        if (span_is_empty(section->line.text))
            continue;
        bool is_skipped = skip_if_unrelated(&source);
        enum line_use use = is_skipped ? source.own.use : read_line(&source);
        if (!is_skipped)
            mail_damage_watch(&source.damage, section, use);
        if (use == USE_UNDERSTOOD || use == USE_DAMAGED)
            source.last_related_line = section->line.number;
        if (watcher)
            watcher->saw(watcher->context, &section->line, use);
    }
    host_streams_finish(&source.hosts, first_scan);
    if (lines.met_long_line)
        note_long_line(&source, &lines);
    line_reader_release(&lines);
    const char *damage = mail_damage_report(&source.damage, section, first_scan);
    if (damage)
        return damage;
    return source.own.uselessness ? source.own.uselessness : "text of no known format";
}

const char *text_source_read(struct section *section, struct stream *stream)
{
    return text_source_watch(section, stream, NULL);
}
