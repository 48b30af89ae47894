#include "parsers/json_pieces.h"

#include "parsers/format.h"

#include <stdio.h>

/* UFM wraps up to 100,000 log lines in one string, so a piece may be far longer than a line. */
enum { PIECE_IN_LINES = 64, LEADING_LINES_MAX = 30, STRAY_LINE_MAX = 512 };

struct piece {
    struct strbuf text;
    uint32_t line;
};

struct cutter {
    struct section *section;
    void (*visit)(struct section *, json_t *);
    struct piece outer, element;
    struct strbuf stray_line;    /* outside all JSON values */
    uint64_t depth, array_depth; /* array_depth is 0 outside any array */
    uint32_t line;
    bool in_element, in_string, is_escaped, is_whole, has_other_output;
};

const char *json_pieces_find_start(struct span head)
{
    span_take(&head, "\xef\xbb\xbf");
    for (int lines = 0; lines < LEADING_LINES_MAX && !span_is_empty(head); lines++) {
        span_skip_blanks(&head);
        struct span line = head;
        bool is_array = span_take(&line, "[");
        while (is_array && span_peek(line) && strchr(" \t\r\n", span_peek(line)))
            line.start++;
        if (span_take(&line, "{"))
            return head.start;
        span_take_field(&head, '\n');
    }
    return NULL;
}

json_t *json_parse_piece(struct span text, json_error_t *error)
{
    /* As an integer, one counter near 2^64 would make jansson refuse the whole text. */
    return json_loadb(text.start, span_length(text), JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL,
                      error);
}

static void finish_piece(struct cutter *cutter, struct piece *piece)
{
    struct section *section = cutter->section;
    json_error_t error;
    json_t *value = json_parse_piece(strbuf_span(&piece->text), &error);
    section->line.number = piece->line;
    if (value)
        cutter->visit(section, value);
    else
        capture_limit(section->capture, "%s:%u: invalid JSON (%s); the rest was read",
                      section_path(section), piece->line + (uint32_t)MAX(error.line - 1, 0),
                      error.text);
    cutter->is_whole &= value != NULL;
    json_decref(value);
    strbuf_truncate(&piece->text, 0);
}

static void open_bracket(struct cutter *cutter, char c)
{
    if (cutter->depth == 0)
        cutter->outer.line = cutter->line;
    if (c == '{' && cutter->array_depth && cutter->depth == cutter->array_depth) {
        cutter->in_element = true;
        cutter->element.line = cutter->line;
    }
    cutter->depth++;
    if (c == '[' && !cutter->array_depth)
        cutter->array_depth = cutter->depth;
}

/* "[root@ufm ~]" */
static bool is_of_prompt(struct span text)
{
    return span_take(&text, "[") && is_letter(span_peek(text)) && span_find(text, "@");
}

static void close_bracket(struct cutter *cutter)
{
    cutter->depth--;
    if (cutter->in_element && cutter->depth == cutter->array_depth) {
        cutter->in_element = false;
        finish_piece(cutter, &cutter->element);
        strbuf_add_char(&cutter->outer.text, '0'); /* holds the element's place */
    } else if (cutter->depth < cutter->array_depth) {
        cutter->array_depth = 0;
    }
    if (cutter->depth == 0 && is_of_prompt(strbuf_span(&cutter->outer.text)))
        strbuf_truncate(&cutter->outer.text, 0);
    else if (cutter->depth == 0)
        finish_piece(cutter, &cutter->outer);
}

/* Between values there are blanks and prompts, or the output of another command. */
static void pass_over(struct cutter *cutter, char c)
{
    struct section *section = cutter->section;
    struct strbuf *line = &cutter->stray_line;
    if (c != '\n') {
        if (line->length < STRAY_LINE_MAX)
            strbuf_add_char(line, c);
        return;
    }
    if (line->length && format_for_line(span_trim(strbuf_span(line)))) {
        capture_limit(section->capture,
                      "%s:%u: another command's output follows the JSON, and was not read; save "
                      "it in a file of its own",
                      section_path(section), cutter->line - 1);
        cutter->has_other_output = true;
    }
    strbuf_truncate(line, 0);
}

static void cut(struct cutter *cutter, char c)
{
    bool is_syntax = !cutter->in_string;
    cutter->line += c == '\n' && cutter->line < NONE;
    if (is_syntax && (c == '[' || c == '{'))
        open_bracket(cutter, c);
    if (cutter->depth == 0) {
        if (!cutter->has_other_output)
            pass_over(cutter, c);
        return;
    }
    strbuf_add_char(cutter->in_element ? &cutter->element.text : &cutter->outer.text, c);
    if (c == '"' && !cutter->is_escaped)
        cutter->in_string = !cutter->in_string;
    cutter->is_escaped = cutter->in_string && c == '\\' && !cutter->is_escaped;
    if (is_syntax && (c == ']' || c == '}'))
        close_bracket(cutter);
}

bool json_pieces_read(struct section *section, struct stream *stream,
                      void (*visit)(struct section *, json_t *piece))
{
    struct cutter cutter = {.section = section,
                            .visit = visit,
                            .line = MAX(section->line.number, 1U),
                            .is_whole = true};
    struct span head = stream_head(stream);
    const char *start = json_pieces_find_start(head);
    size_t to_skip = start ? (size_t)(start - head.start) : 0;
    char block[16 * 1024];
    for (size_t count, offset = 0; (count = stream_read(stream, block, sizeof block)) > 0;) {
        for (size_t i = 0; i < count; i++) {
            if (offset++ < to_skip)
                cutter.line += block[i] == '\n';
            else
                cut(&cutter, block[i]);
        }
        size_t longest = MAX(cutter.outer.text.length, cutter.element.text.length);
        if (!capture_within(section->capture, QUOTA_LINE, longest / PIECE_IN_LINES,
                            section_path(section)) ||
            !section_within_quotas(section))
            break;
    }
    if (cutter.depth)
        capture_limit(section->capture, "%s:%u: the JSON is cut short; what came before was read",
                      section_path(section), cutter.line);
    strbuf_release(&cutter.outer.text);
    strbuf_release(&cutter.element.text);
    strbuf_release(&cutter.stray_line);
    return cutter.is_whole && !cutter.depth;
}

struct span json_text_at(const json_t *object, const char *keys)
{
    for (struct span rest = span_of(keys); !span_is_empty(rest);) {
        char key[48];
        struct span name = span_take_field(&rest, '|');
        snprintf(key, sizeof key, "%.*s", SPAN_ARGUMENTS(name));
        const json_t *value = json_object_get(object, key);
        if (!json_is_string(value))
            continue;
        struct span text = span_trim((struct span){
            json_string_value(value), json_string_value(value) + json_string_length(value)});
        if (!span_is_empty(text) && !span_equals(text, "N/A") && !span_equals(text, "NA"))
            return text;
    }
    return span_of("");
}

bool json_number_at(const json_t *object, const char *key, uint64_t most, uint64_t *value)
{
    const json_t *member = json_object_get(object, key);
    double number = json_number_value(member);
    if (!json_is_number(member))
        return span_to_decimal(json_text_at(object, key), most, value);
    if (number < 0 || number >= (double)INT64_MAX || (uint64_t)number > most)
        return false;
    *value = (uint64_t)number;
    return true;
}
