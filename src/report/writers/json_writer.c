#include "src/report/writers/json_writer.h"

#include "src/base/infiniband.h"
#include "src/base/timestamp.h"

static void write_value(const struct json_writer *writer, json_t *value)
{
    /* json_dumpf would make a stdio call for every token. */
    char *text = must_have(json_dumps(must_have(value), JSON_ENCODE_ANY | JSON_REAL_PRECISION(10)));
    fputs(text, writer->out);
    free(text);
    json_decref(value);
}

struct json_writer json_begin(FILE *out, const char *kind)
{
    fprintf(out, "{\n  \"schema\": %d,\n  \"kind\": \"%s\"", JSON_SCHEMA_VERSION, kind);
    return (struct json_writer){.out = out};
}

void json_end(struct json_writer *writer)
{
    fputs("\n}\n", writer->out);
}

void json_member(struct json_writer *writer, const char *key, json_t *value)
{
    fprintf(writer->out, ",\n  \"%s\": ", key);
    write_value(writer, value);
}

void json_begin_array(struct json_writer *writer, const char *key)
{
    fprintf(writer->out, ",\n  \"%s\": [", key);
    writer->array_is_empty = true;
}

static void begin_element(struct json_writer *writer)
{
    fputs(writer->array_is_empty ? "\n    " : ",\n    ", writer->out);
    writer->array_is_empty = false;
}

void json_element(struct json_writer *writer, json_t *value)
{
    begin_element(writer);
    write_value(writer, value);
}

void json_print_element(struct json_writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    begin_element(writer);
    vfprintf(writer->out, format, arguments);
    va_end(arguments);
}

const char *json_quoted(struct arena *arena, const char *text)
{
    const char *end = text;
    while (end && *end >= ' ' && *end <= '~' && *end != '"' && *end != '\\')
        end++;
    if (end && !*end) {
        char *quoted = arena_allocate(arena, (size_t)(end - text) + sizeof "\"\"");
        *quoted = *(char *)mempcpy(quoted + 1, text, (size_t)(end - text)) = '"';
        return quoted;
    }
    json_t *value = text ? json_string(text) : NULL;
    char *encoded = json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    const char *copy = encoded ? arena_text(arena, encoded, strlen(encoded)) : "null";
    free(encoded);
    json_decref(value);
    return copy;
}

void json_end_array(struct json_writer *writer)
{
    fputs(writer->array_is_empty ? "]" : "\n  ]", writer->out);
}

json_t *json_guid(uint64_t guid)
{
    struct arena arena = {0};
    json_t *value = guid && !guid_is_stand_in(guid) ? json_string_nocheck(guid_digits(&arena, guid))
                                                    : json_null();
    arena_release(&arena);
    return value;
}

json_t *json_time(int64_t time)
{
    struct arena arena = {0};
    json_t *value = time == TIME_UNKNOWN ? json_null() : json_string(time_rfc3339(&arena, time));
    arena_release(&arena);
    return value;
}

json_t *json_nonzero(uint64_t number)
{
    return number ? json_integer((json_int_t)MIN(number, (uint64_t)INT64_MAX)) : json_null();
}

json_t *json_texts(const text_array *texts)
{
    json_t *array = json_array();
    ARRAY_EACH (const char *const, text, *texts)
        json_array_append_new(array, json_string(*text));
    return array;
}

json_t *json_evidence(uint32_t capture, const char *source, uint32_t line)
{
    return json_pack("{sI ss so}", "capture", (json_int_t)capture, "source", source, "line",
                     json_nonzero(line));
}
