#include "parsers/user/statement.h"

#include "src/base/printable.h"

static const char *take_key(struct span *line, struct arena *arena)
{
    const char *end = line->start;
    while (end < line->end && is_letter(*end))
        end++;
    if (end == line->start || end == line->end || *end != '=')
        return NULL;
    const char *key = arena_text(arena, line->start, (size_t)(end - line->start));
    line->start = end + 1;
    return key;
}

static bool take_value(struct span *line, struct user_file *file, struct span *value)
{
    char first = span_peek(*line);
    *value = span_of("");
    if (first == '"' || first == '\'') {
        line->start++;
        if (!span_take_until(line, first, value))
            user_file_reject(file, "the quote %c is not closed", first);
        else if (!span_is_empty(*line) && !is_blank(span_peek(*line)))
            user_file_reject(file, "a blank must follow the closing quote");
    } else if (!is_blank(first)) {
        *value = span_take_word(line);
    }
    if (span_is_empty(*value))
        user_file_reject(file, "a value is empty");
    return !file->error;
}

/* The # of "reason=ticket #4711 until=2027-01-31" starts no comment, or the waiver would never
 * expire. This takes what stands before the next key as part of the reason. */
static void take_rest_of_reason(struct span *line, struct span *reason, struct arena *arena)
{
    struct span rest = *line;
    span_skip_blanks(&rest);
    if (!span_starts_with(rest, "#") ||
        !(span_find(rest, "until=") || (span_length(rest) > 1 && is_digit(rest.start[1]))))
        return;
    for (struct span next = rest; !span_is_empty(next) && !take_key(&next, arena); next = rest) {
        reason->end = line->start = span_take_word(&rest).end;
        span_skip_blanks(&rest);
    }
}

bool statement_split(struct statement *statement, struct user_file *file)
{
    struct span line = file->line.text;
    statement->count = 0;
    for (; !span_is_empty(line) && span_peek(line) != '#'; span_skip_blanks(&line)) {
        const char *key = take_key(&line, file->arena);
        struct span value;
        if (statement->count == STATEMENT_TOKENS_MAX)
            user_file_reject(file, "too many words; put quotes around a text with blanks");
        bool is_quoted = span_peek(line) == '"' || span_peek(line) == '\'';
        if (!take_value(&line, file, &value))
            return false;
        if (key && !is_quoted && strcmp(key, "reason") == 0)
            take_rest_of_reason(&line, &value, file->arena);
        statement->tokens[statement->count++] =
            (struct token){key, printable_copy(file->arena, value), false};
    }
    return statement->count > 0;
}

const char *statement_take(struct statement *statement, const char *key)
{
    for (unsigned i = 0; i < statement->count; i++) {
        struct token *token = &statement->tokens[i];
        if (!token->is_taken &&
            (key && token->key ? !strcmp(key, token->key) : key == token->key)) {
            token->is_taken = true;
            return token->value;
        }
    }
    return NULL;
}

void statement_finish(const struct statement *statement, struct user_file *file)
{
    for (unsigned i = 0; i < statement->count; i++) {
        const struct token *token = &statement->tokens[i];
        if (!token->is_taken && token->key)
            user_file_reject(file, "%s= is unknown here, or stands twice", token->key);
        else if (!token->is_taken)
            user_file_reject(file, "'%s' is not expected here; a text with blanks needs quotes",
                             token->value);
    }
}

bool statement_is_version(struct statement *statement, struct user_file *file, unsigned newest,
                          unsigned *stated)
{
    if (*stated)
        return false;
    *stated = newest;
    const char *word = statement_take(statement, NULL);
    const char *digits = statement_take(statement, NULL);
    uint64_t version = 0;
    if (!digits || strcmp(word, "version") != 0 ||
        !span_to_decimal(span_of(digits), UINT32_MAX, &version) || !version)
        user_file_reject(file, "expected 'version %u' before anything else", newest);
    else if (version > newest)
        user_file_reject(file, "the file has format version %s; this ibtriage reads version %u",
                         digits, newest);
    else
        *stated = (unsigned)version;
    statement_finish(statement, file);
    return true;
}
