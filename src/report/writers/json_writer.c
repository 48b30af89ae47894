#include "src/report/writers/writers.h"

enum { SCHEMA_VERSION = 1 };

/* An empty text was flushed, which happens only after an object. */
static int last_byte(const struct json_writer *json)
{
    return json->text.length ? json->text.bytes[json->text.length - 1] : '}';
}

/* What parts a key or a value from the one before. */
static void separate(struct json_writer *json)
{
    bool is_first = last_byte(json) == '{' || last_byte(json) == '[';
    if (!json->depth || last_byte(json) == ' ')
        return;
    if (json->depth <= json->tall_depth)
        strbuf_format(&json->text, "%s\n%*s", is_first ? "" : ",", 2 * (int)json->depth, "");
    else if (!is_first)
        strbuf_add_span(&json->text, span_of(", "));
}

static void flush(struct json_writer *json)
{
    if (!json->out || json->depth > json->tall_depth || last_byte(json) != '}')
        return;
    fputs(strbuf_text(&json->text), json->out);
    strbuf_truncate(&json->text, 0);
    arena_release(&json->arena);
}

static void encode(struct strbuf *out, json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
    strbuf_add(out, value ? must_have(text) : "null");
    free(text);
    json_decref(value);
}

static void add_quoted(struct strbuf *out, struct span text)
{
    strbuf_add_char(out, '"');
    strbuf_add_span(out, text);
    strbuf_add_char(out, '"');
}

/* A log has millions of texts, and jansson would take most of the time for the plain ones. */
static void add_string(struct strbuf *out, const char *text)
{
    const char *end = text;
    while (end && *end >= ' ' && *end <= '~' && *end != '"' && *end != '\\')
        end++;
    if (end && !*end)
        add_quoted(out, (struct span){text, end});
    else
        encode(out, json_string(text));
}

/* A key, a literal or an argument. Returns the rest of the format. */
static const char *add_word(struct strbuf *out, const char *format, va_list *arguments)
{
    size_t start = out->length;
    if (*format != '%') {
        struct span word = {format, format + 1};
        while (is_letter(*word.end) || is_digit(*word.end) || *word.end == '_')
            word.end++;
        (*word.end == ':' ? add_quoted : strbuf_add_span)(out, word);
        return word.end;
    }
    const char *rest = format + 2;
    if (format[1] == 's')
        add_string(out, va_arg(*arguments, const char *));
    else if (format[1] == 'd')
        strbuf_add(out, va_arg(*arguments, int) ? "true" : "false");
    else if (format[1] == 'g')
        encode(out, json_real(va_arg(*arguments, double)));
    else
        rest = format_number(out, format, arguments);
    if (out->length == start)
        strbuf_add(out, "null");
    return rest;
}

static void close_bracket(struct json_writer *json, char bracket)
{
    if (json->depth-- == json->tall_depth) {
        json->tall_depth--;
        if (last_byte(json) != '[')
            strbuf_format(&json->text, "\n%*s", 2 * (int)json->depth, "");
    }
    strbuf_add_char(&json->text, bracket);
}

void json_write(struct json_writer *json, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format == '\n') {
            json->tall_depth = json->depth;
        } else if (*format == ':') {
            strbuf_add_span(&json->text, span_of(": "));
        } else if (*format == '}' || *format == ']') {
            close_bracket(json, *format);
        } else if (*format == '{' || *format == '[') {
            separate(json);
            strbuf_add_char(&json->text, *format);
            json->depth++;
        } else if (*format != ',' && *format != ' ') {
            separate(json);
            format = add_word(&json->text, format, &arguments) - 1;
        }
    }
    va_end(arguments);
    flush(json);
}

void json_write_value(struct json_writer *json, json_t *value)
{
    separate(json);
    encode(&json->text, must_have(value));
    flush(json);
}

struct json_writer json_begin(FILE *out, const char *kind)
{
    struct json_writer json = {.out = out};
    json_write(&json, "{\nschema: %u, kind: %s", SCHEMA_VERSION, kind);
    return json;
}

void json_end(struct json_writer *json)
{
    json_write(json, json->depth > 1 ? "]}" : "}");
    fputc('\n', json->out);
    strbuf_release(&json->text);
}

void json_write_texts(struct json_writer *json, const char *key, const text_array *texts)
{
    json_write(json, "%s: [", key);
    POINTER_EACH (const char, text, *texts)
        json_write(json, "%s", text);
    json_write(json, "]");
}

void json_write_evidence(struct json_writer *json, uint32_t capture, const char *source,
                         uint32_t line)
{
    json_write(json, "{capture: %u, source: %s, line: %.0u}", capture, source, line);
}

void json_begin_port(struct json_writer *json, uint64_t guid, uint32_t number, const char *node)
{
    json_write(json, number == NONE ? "{guid: %s, port: null" : "{guid: %s, port: %u",
               json_guid(json, guid), number);
    json_write(json, "node: %s", node);
}

const char *json_guid(struct json_writer *json, uint64_t guid)
{
    return guid_is_stand_in(guid) ? NULL : guid_cell(&json->arena, guid);
}

const char *json_time(struct json_writer *json, int64_t time)
{
    return time == TIME_UNKNOWN ? NULL : time_rfc3339(&json->arena, time);
}
