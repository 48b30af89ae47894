#include "parsers/text_source.h"

#include "parsers/format.h"
#include "parsers/text_stream.h"
#include "src/capture/lines.h"

/* After this many lines in a row that meant nothing, a line needs a clue to be looked at. */
enum { UNRELATED_LINES_MIN = 200 };

enum { NARROWEST_WRAP = 40 };

static const char escape[] = "=3D|=09|=C2=A0|=20$";
static const char escape_in_scan[] = "=3D=3D[(>]|\\] =3D|guid=3D0x";
static const char encoding_header[] = "(?i)^Content-Transfer-Encoding: *(?:base64|quoted)";
static const char end_of_row[] = "(?:[)\"\\d]|DR)$";

/* Mail wraps and encodes texts. Neither is undone: a wrong guess at where a line ended would invent
 * links. */
struct mail_damage {
    uint32_t encoded_line, wrapped_line; /* the first of each, or 0 */
    uint32_t wraps;
    bool has_encoding_header;
    size_t widest, last_width; /* of the rows of scans; the second is 0 after any other line */
    bool last_was_damaged;
};

struct text_source {
    struct text_stream own; /* the lines that name no host */
    struct host_streams hosts;
    uint32_t last_related_line;
    bool is_quoted, is_stamped; /* the lines that are being read have such a prefix */
};

static bool has_open_scan(const struct section *section)
{
    return section->format && section->format->traits.has_topology;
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
        !source->is_stamped &&
        !(section_is_log(section) && host_streams_want(&source->hosts, section->line.text));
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

/* Mail quotes every line of a scan, and --diff only those that are new. */
static enum line_use read_line(struct text_source *source)
{
    struct text_stream *own = &source->own;
    struct line *line = &own->section->line;
    bool was_in_scan = has_open_scan(own->section);
    bool is_quoted = (source->is_quoted || !was_in_scan) && line_drop_quotes(line);
    if (span_is_empty(line->text))
        return USE_NONE;
    enum line_use use = read_unquoted(source);
    if (own->last_read_line != line->number)
        return use;
    if (source->is_quoted && !is_quoted && was_in_scan && has_open_scan(own->section))
        text_stream_refuse_diff(own);
    source->is_quoted = is_quoted;
    return use;
}

/* An open format may know a line that begins nothing, and so may the stream of a host. */
static bool skip_if_unrelated(struct text_source *source)
{
    struct text_stream *own = &source->own;
    const struct section *section = own->section;
    if (section->line.number - source->last_related_line <= UNRELATED_LINES_MIN ||
        source->is_stamped || (section->format && section->format->read_other_line) ||
        line_has_clue(section->line.text) || host_streams_know(&source->hosts, section->line.text))
        return false;
    if (!text_stream_continue(own))
        text_stream_skip(own);
    return true;
}

static bool is_encoded(const struct section *section, bool is_row)
{
    struct span line = section->line.text;
    bool is_in_output = section->format && !section_is_log(section);
    return (is_row && span_ends_with(line, "=") && !span_ends_with(line, "==")) ||
           (span_find(line, "=") && pattern_find(is_in_output ? escape : escape_in_scan, line));
}

/* Whether it ends the row before it, on which its first word had no room. */
static bool is_tail(const struct mail_damage *damage, struct span line)
{
    struct span rest = line;
    return damage->last_width >= NARROWEST_WRAP &&
           damage->last_width + 1 + span_length(span_take_word(&rest)) >= damage->widest &&
           pattern_find(end_of_row, line);
}

/* Returns whether the line is a scan's row after all. Out of line, as most lines are understood. */
static __attribute__((noinline)) bool
look_for_damage(struct mail_damage *damage, const struct section *section, bool is_foreign)
{
    const struct line *line = &section->line;
    bool is_row = !is_foreign && has_open_scan(section);
    if (!damage->encoded_line && is_encoded(section, is_row))
        damage->encoded_line = line->number;
    if (is_foreign && is_tail(damage, line->text)) {
        damage->wrapped_line = damage->wraps ? damage->wrapped_line : line->number - 1;
        damage->wraps += damage->last_was_damaged ? 2 : 1;
    } else if (is_foreign) {
        damage->has_encoding_header |=
            span_peek(line->text) == 'C' && pattern_find(encoding_header, line->text);
        /* Where iblinkinfo -l is wrapped early, no format knows its rows. */
        is_row = span_starts_with(line->text, "0x") && span_find(line->text, " \"");
    }
    return is_row;
}

static void watch_for_damage(struct mail_damage *damage, const struct section *section,
                             enum line_use use)
{
    bool is_row = use == USE_FOREIGN || use == USE_DAMAGED
                      ? look_for_damage(damage, section, use == USE_FOREIGN)
                      : use == USE_UNDERSTOOD && has_open_scan(section);
    damage->last_width = is_row ? section->line.indent + span_length(section->line.text) : 0;
    damage->last_was_damaged = use != USE_UNDERSTOOD;
    damage->widest = MAX(damage->widest, damage->last_width);
}

/* Lets the scans from `first_scan` on prove no absence. Returns the cause. */
static const char *report_damage(const struct mail_damage *damage, struct section *section,
                                 uint32_t first_scan)
{
    const char *cause = damage->encoded_line ? "mail has encoded it as quoted-printable"
                                             : "its long lines were wrapped";
    capture_limit(section->capture, "%s:%u: %s; ask for the file as an attachment",
                  section_path(section),
                  damage->encoded_line ? damage->encoded_line : damage->wrapped_line, cause);
    for (uint32_t i = first_scan; i < section->observations->scans.count; i++) {
        struct scan *scan = section->observations->scans.items[i];
        scan->partial = scan->format->has_topology ? cause : scan->partial;
        ARRAY_EACH (struct scan_node, node, scan->nodes)
            node->is_incomplete = true;
    }
    return cause;
}

const char *text_source_read(struct section *section, struct stream *stream,
                             void (*watch)(void *context, enum line_use use), void *context)
{
    struct capture *capture = section->capture;
    struct text_source source = {.own.section = section, .hosts.own = &source.own};
    struct mail_damage damage = {0};
    uint32_t first_scan = section->observations->scans.count;
    SCOPED(line_reader) lines;
    line_reader_init(&lines, stream, capture->options.quotas.most[QUOTA_LINE]);
    while (line_reader_next(&lines, &section->line)) {
        if (section->line.number % 64 == 0 && !section_within_quotas(section))
            break;
        if (span_is_empty(section->line.text))
            continue;
        bool is_skipped = skip_if_unrelated(&source);
        enum line_use use = is_skipped ? source.own.use : read_line(&source);
        if (!is_skipped)
            watch_for_damage(&damage, section, use);
        if (use == USE_UNDERSTOOD || use == USE_DAMAGED)
            source.last_related_line = section->line.number;
        if (watch)
            watch(context, use);
    }
    host_streams_finish(&source.hosts, first_scan);
    struct origin end = {section->source, lines.newlines + 1};
    if (lines.met_long_line && section->was_useful)
        capture_within(capture, QUOTA_LINE, UINT64_MAX,
                       capture_place(capture, &capture->arena, end));
    else if (lines.met_long_line)
        source.own.uselessness = "past the limit on line length; --max-line raises it";
    if (damage.encoded_line || damage.wraps >= 2)
        return report_damage(&damage, section, first_scan);
    if (damage.has_encoding_header)
        return "a mail whose text is encoded; save its attachments, and give those";
    return source.own.uselessness ? source.own.uselessness : "text of no known format";
}
