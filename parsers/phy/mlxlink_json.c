/* mlxlink --json. It is gathered by lines, since it can stand in a terminal log. */
#include <jansson.h>

#include "parsers/phy/mlxlink.h"

/* No output comes near these. Each row of use costs a search of the text for its line. */
enum { BYTES_MAX = 1 << 20, ROWS_OF_USE_MAX = 256 };

static uint32_t line_of_key(const struct mlxlink_json *json, struct arena *arena, const char *key)
{
    struct span text = strbuf_span(&json->text);
    const char *found = span_find(text, arena_format(arena, "\"%s\"", key));
    uint32_t line = json->first_line;
    for (; found && text.start < found; text.start++)
        line += *text.start == '\n';
    return line;
}

/* A value is a string, or {"values": [...]}. */
static void read_row(struct mlxlink_json *json, struct phy_draft *draft, struct section *section,
                     const char *name, const json_t *value)
{
    struct phy_key key = phy_key_remembered(section, span_of(name));
    if (key.kind == KEY_NONE || json->rows_of_use++ >= ROWS_OF_USE_MAX)
        return;
    struct arena arena = {0};
    struct strbuf text = {0};
    const json_t *list = json_object_get(value, "values");
    for (size_t i = 0; i < MAX(json_array_size(list), (size_t)1); i++) {
        const char *item = json_string_value(list ? json_array_get(list, i) : value);
        strbuf_format(&text, "%s%s", i ? "," : "", item ? item : "");
    }
    struct line line = section->line;
    section->line = (struct line){.number = line_of_key(json, &arena, name)};
    phy_draft_set(draft, section, key, strbuf_span(&text));
    section->line = line;
    strbuf_release(&text);
    arena_release(&arena);
}

void mlxlink_json_end(struct mlxlink_json *json, struct phy_draft *draft, struct section *section)
{
    if (!json->text.length)
        return;
    json_error_t error;
    json_t *root =
        json_loadb(strbuf_text(&json->text), json->text.length, JSON_DISABLE_EOF_CHECK, &error);
    json_t *output = json_object_get(json_object_get(root, "result"), "output");
    const char *title;
    const char *name;
    json_t *rows;
    json_t *value;
    json_object_foreach(output, title, rows)
    {
        json_object_foreach(mlxlink_reads_title(span_of(title)) ? rows : NULL, name, value)
            read_row(json, draft, section, name, value);
    }
    if (json->rows_of_use > ROWS_OF_USE_MAX ||
        (!root && span_find(strbuf_span(&json->text), " Info\""))) {
        capture_limit(section->capture, "%s:%u: mlxlink's JSON is cut short or damaged",
                      section_path(section),
                      json->first_line + (root ? 0 : (uint32_t)MAX(error.line, 1) - 1));
    }
    json_decref(root);
    strbuf_release(&json->text);
    *json = (struct mlxlink_json){0};
}

static int count_open_braces(struct span line)
{
    int open = 0;
    bool is_in_string = false;
    for (const char *at = line.start; at < line.end; at++) {
        if (*at == '\\' && at + 1 < line.end)
            at++;
        else if (*at == '"')
            is_in_string = !is_in_string;
        else if (!is_in_string)
            open += (*at == '{') - (*at == '}');
    }
    return open;
}

void mlxlink_json_add(struct mlxlink_json *json, struct phy_draft *draft, struct section *section,
                      struct span line)
{
    if (!json->text.length) {
        /* An opening brace on a line of its own came before the format was known. */
        json->depth = span_peek(line) != '{';
        strbuf_add(&json->text, json->depth ? "{" : "");
        json->first_line = json->last_line = section->line.number;
    }
    for (; json->last_line < section->line.number && json->text.length < BYTES_MAX;
         json->last_line++)
        strbuf_add_char(&json->text, '\n');
    strbuf_add_span(&json->text, line);
    json->depth += count_open_braces(line);
    if (json->depth <= 0 || json->text.length >= BYTES_MAX)
        mlxlink_json_end(json, draft, section);
}
