#include "parsers/text_stream.h"

#include "parsers/format.h"
#include "parsers/terminal.h"

/* Names are kept for good, so a large file of no known format must not keep adding them. */
enum { PROMPTS_SEARCHED = 200 };

static struct source *source_of(const struct text_stream *text)
{
    return &text->section->capture->sources.items[text->section->source];
}

static void count_unread(struct text_stream *text, const char *cause)
{
    struct source *source = source_of(text);
    if (source->unread_count < UNREAD_LINES_KEPT)
        source->unread[source->unread_count] =
            (struct unread_line){text->section->line.number, cause};
    source->unread_count += source->unread_count < NONE;
}

static void hand_over_timeouts(struct text_stream *text)
{
    struct scan *scan = text->section->scan;
    /* After "ibnetdiscover >FILE" the terminal has only the messages, and the scan comes later. */
    if (!scan)
        return;
    ARRAY_EACH (struct timeout, timeout, text->timeouts)
        *ARRAY_PUSH(scan->timeouts) = *timeout;
    text->timeouts.count = 0;
}

static void close_section(struct text_stream *text)
{
    struct scan *scan = text->section->scan;
    if (scan && scan->from_ibdiagnet && text->frame.promises_trailer)
        scan_mark_partial(scan, "it lacks ibdiagnet's closing line");
    section_close(text->section);
}

static void swap_logs(struct section *section, struct paused_log *log)
{
    struct paused_log open = {section->format, section->scan, section->state, section->has_output};
    section->format = log->format;
    section->scan = log->scan;
    section->state = log->state;
    section->has_output = log->has_output;
    *log = open;
}

/* The kernel and OpenSM write one system log in turns, and each parser must keep what it knows.
 * Returns whether `format` has its section back. */
static bool pause_log(struct text_stream *text, const struct format *format)
{
    struct section *section = text->section;
    if (!section->format || !section->format->read_other_line || !format->read_other_line ||
        !(section->format->traits.is_port_view || format->traits.is_port_view))
        return false;
    ARRAY_EACH (struct paused_log, log, text->paused) {
        if (log->format == format) {
            swap_logs(section, log);
            return true;
        }
    }
    swap_logs(section, ARRAY_PUSH(text->paused));
    return false;
}

static void close_paused_logs(struct text_stream *text)
{
    for (; text->paused.count; text->paused.count--) {
        swap_logs(text->section, &text->paused.items[text->paused.count - 1]);
        section_close(text->section);
    }
}

void text_stream_end_command(struct text_stream *text)
{
    hand_over_timeouts(text);
    close_section(text);
    close_paused_logs(text);
    text->frame = (struct ibdiagnet_frame){0};
    text->skips_command = false;
}

static void open_section(struct text_stream *text, const struct format *format)
{
    struct section *section = text->section;
    bool follows_report = section->scan && section->scan->from_ibdiagnet;
    if (pause_log(text, format))
        return;
    close_section(text);
    if (!format->read_other_line)
        close_paused_logs(text);
    if (follows_report)
        text->frame = (struct ibdiagnet_frame){0};
    section_open(section, format);
    section->scan->from_ibdiagnet = text->frame.is_open;
    section->scan->time = text->frame.time;
    if (!text->uselessness && format->traits.has_topology)
        text->uselessness = "the start of a scan, but no node";
}

static bool read_frame(struct text_stream *text, struct span line)
{
    struct ibdiagnet_frame frame = text->frame;
    enum frame_line kind = ibdiagnet_frame_read(&frame, line);
    if (kind == FRAME_ENDS)
        text->frame.promises_trailer = false;
    if (kind == FRAME_BEGINS || kind == FRAME_ENDS)
        text_stream_end_command(text);
    if (kind != FRAME_ENDS)
        text->frame = frame;
    return kind != FRAME_NONE;
}

void text_stream_refuse_diff(struct text_stream *text)
{
    struct section *section = text->section;
    capture_limit(section->capture,
                  "%s:%u: this is the output of --diff, or a scan of which only some lines are "
                  "quoted with \">\"; it is not a snapshot",
                  section_path(section), section->line.number);
    section_abandon(section);
    text->skips_command = true;
    text->uselessness = "a saved --diff, which is not a snapshot";
}

/* ibnetdiscover --diff and iblinkinfo --diff print just the changed lines, behind "<" and ">". */
static bool refuse_saved_diff(struct text_stream *text, struct span line)
{
    if (!span_take(&line, "< ") && !span_take(&line, "> "))
        return false;
    span_skip_blanks(&line);
    bool is_row = span_find(line, ")==>") || (span_peek(line) == '[' && span_find(line, "\" lid "));
    const struct format *format = format_for_line(line);
    if (!is_row && !(format && format->traits.has_topology))
        return false;
    text_stream_refuse_diff(text);
    return true;
}

static void note_verdict(struct text_stream *text, enum line_verdict verdict)
{
    struct section *section = text->section;
    if (verdict == LINE_MASKED || verdict == LINE_BROKEN)
        text->use = USE_DAMAGED;
    else if (verdict == LINE_FOREIGN)
        text->use = USE_FOREIGN;
    if (verdict == LINE_MASKED) {
        count_unread(text, "a masked GUID");
        scan_mark_partial(section->scan, "some of its GUIDs are masked");
        text->uselessness = "a scan whose GUIDs are masked, so that no node can be identified";
    } else if (verdict == LINE_BROKEN && section->line.is_unterminated) {
        count_unread(text, "cut short");
        scan_mark_partial(section->scan, "it ends inside a line");
    } else if (verdict == LINE_BROKEN) {
        count_unread(text, "damaged");
    } else if (verdict == LINE_FOREIGN) {
        count_unread(text, "of no known format");
    }
}

/* Whether a log's last record has given no event yet, and so takes the lines that follow it. */
static bool continues_event(const struct text_stream *text)
{
    const struct observations *observations = text->section->observations;
    uint32_t count = observations->events.count;
    return text->section->format->read_other_line != section_ignore_line &&
           (!count || observations->events.items[count - 1].origin.line != text->last_read_line);
}

/* For a line that the open section, if there is one, has not read. */
static void place_line(struct text_stream *text, struct span line, enum line_verdict verdict)
{
    struct section *section = text->section;
    struct timeout timeout;
    if (verdict == LINE_FOREIGN && !text->skips_command) {
        if (read_frame(text, line) || refuse_saved_diff(text, line))
            return;
        const struct format *format = format_for_line(line);
        if (format && format != section->format) {
            /* A log shares its file with other programs' lines, which are not its concern. */
            if (format->read_other_line && !section->was_useful && !section->format)
                source_of(text)->unread_count = 0;
            open_section(text, format);
            text->last_read_line = section->line.number;
            note_verdict(text, format->read_line(section, line));
            hand_over_timeouts(text);
            return;
        }
    }
    text->use = USE_NONE;
    bool is_prompt = verdict == LINE_FOREIGN && terminal_is_prompt(line);
    if (is_prompt && !section->has_fixed_host && span_length(terminal_prompt_host(line)) > 1 &&
        (section->was_useful || section->line.number < PROMPTS_SEARCHED))
        section->prompt_host = section_text(section, terminal_prompt_host(line));
    if (verdict == LINE_FOREIGN && section->format && section->format->read_other_line) {
        if (is_prompt)
            text->use = USE_PROMPT;
        else if (continues_event(text))
            text->use = USE_UNDERSTOOD;
        if (!is_prompt)
            section->format->read_other_line(section, line);
        return;
    }
    enum terminal_line kind =
        verdict == LINE_MASKED ? TERMINAL_OTHER : terminal_classify(line, &timeout);
    if (kind == TERMINAL_PROMPT && verdict == LINE_FOREIGN) {
        text->use = USE_PROMPT;
        text_stream_end_command(text);
    } else if (kind == TERMINAL_TIMEOUT) {
        text->use = USE_UNDERSTOOD;
        timeout.line = section->line.number;
        if (capture_within(section->capture, QUOTA_NODES, text->timeouts.count,
                           section_path(section)))
            *ARRAY_PUSH(text->timeouts) = timeout;
    } else if (kind != TERMINAL_NOISE && !text->skips_command) {
        note_verdict(text, verdict);
    }
}

bool text_stream_continue(struct text_stream *text)
{
    struct section *section = text->section;
    struct span line = section->line.text;
    enum line_verdict verdict =
        section->format ? section->format->read_line(section, line) : LINE_FOREIGN;
    text->use = verdict == LINE_PASSED_OVER ? USE_NONE : USE_UNDERSTOOD;
    if (verdict == LINE_READ)
        text->last_read_line = section->line.number;
    if (verdict == LINE_BROKEN || verdict == LINE_MASKED)
        place_line(text, line, verdict);
    else if (verdict != LINE_FOREIGN && text->timeouts.count)
        hand_over_timeouts(text);
    return verdict != LINE_FOREIGN;
}

void text_stream_place(struct text_stream *text)
{
    text->use = USE_UNDERSTOOD;
    place_line(text, text->section->line.text, LINE_FOREIGN);
}

void text_stream_skip(struct text_stream *text)
{
    const struct format *format = text->section->format;
    text->use = USE_NONE;
    if (!text->skips_command && !(format && format->read_other_line))
        note_verdict(text, LINE_FOREIGN);
}

bool text_stream_can_begin(struct span line)
{
    struct ibdiagnet_frame frame = {0};
    struct timeout timeout;
    return format_for_line(line) || ibdiagnet_frame_read(&frame, line) ||
           terminal_classify(line, &timeout) == TERMINAL_TIMEOUT;
}

void text_stream_finish(struct text_stream *text)
{
    /* A saved standard error holds messages and little else; a system log that quotes some does
     * not speak of this scan. */
    if (text->timeouts.count && !text->section->format && !text->section->was_useful &&
        source_of(text)->unread_count <= text->timeouts.count)
        section_open(text->section, &format_messages);
    text_stream_end_command(text);
    free(text->timeouts.items);
    free(text->paused.items);
}
