#include "src/report/writers/writers.h"

enum { SCHEMA_VERSION = 1 };

char *json_encode(json_t *value)
{
    char *text = must_have(json_dumps(must_have(value), JSON_ENCODE_ANY | JSON_REAL_PRECISION(10)));
    json_decref(value);
    return text;
}

/* json_dumpf would make a stdio call for every token. */
static void write_value(const struct json_writer *json, json_t *value)
{
    AUTO_FREE char *text = json_encode(value);
    fputs(text, json->out);
}

static void begin_member(struct json_writer *json, const char *key)
{
    fprintf(json->out, "%s,\n  \"%s\": ", json->array_end ? json->array_end : "", key);
    json->array_end = NULL;
}

struct json_writer json_begin(FILE *out, const char *kind)
{
    fprintf(out, "{\n  \"schema\": %d,\n  \"kind\": \"%s\"", SCHEMA_VERSION, kind);
    return (struct json_writer){.out = out};
}

void json_end(struct json_writer *json)
{
    fprintf(json->out, "%s\n}\n", json->array_end ? json->array_end : "");
}

void json_members(struct json_writer *json, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_auto_t *object = must_have(json_vpack_ex(NULL, 0, format, arguments));
    va_end(arguments);
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        begin_member(json, key);
        write_value(json, json_incref(value));
    }
}

void json_begin_array(struct json_writer *json, const char *key)
{
    begin_member(json, key);
    fputc('[', json->out);
    json->array_end = "]";
}

static void begin_element(struct json_writer *json)
{
    bool is_first = *json->array_end == ']';
    fputs(is_first ? "\n    " : ",\n    ", json->out);
    json->array_end = "\n  ]";
}

void json_element(struct json_writer *json, json_t *value)
{
    begin_element(json);
    write_value(json, value);
}

void json_print_element(struct json_writer *json, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    begin_element(json);
    vfprintf(json->out, format, arguments);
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
    json_t *value = json_string(text);
    AUTO_FREE char *encoded = value ? json_encode(value) : NULL;
    return encoded ? arena_text(arena, encoded, strlen(encoded)) : "null";
}

void json_append(json_t *array, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(array, json_vpack_ex(NULL, 0, format, arguments));
    va_end(arguments);
}

json_t *json_texts(const text_array *texts)
{
    json_t *array = json_array();
    POINTER_EACH (const char, text, *texts)
        json_append(array, "s", text);
    return array;
}

json_t *json_evidence(uint32_t capture, const char *source, uint32_t line)
{
    return json_pack("{si ss so}", "capture", capture, "source", source, "line",
                     json_nonzero(line));
}

json_t *json_guid(uint64_t guid)
{
    SCOPED(arena) arena = {0};
    return guid && !guid_is_stand_in(guid) ? json_string_nocheck(guid_digits(&arena, guid))
                                           : json_null();
}

json_t *json_time(int64_t time)
{
    SCOPED(arena) arena = {0};
    return time == TIME_UNKNOWN ? json_null() : json_string(time_rfc3339(&arena, time));
}

json_t *json_nonzero(uint64_t number)
{
    return number ? json_integer_if(true, number) : json_null();
}

json_t *json_integer_if(bool is_known, uint64_t number)
{
    return is_known ? json_integer((json_int_t)MIN(number, (uint64_t)INT64_MAX)) : NULL;
}
