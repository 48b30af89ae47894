#include "src/capture/secrets.h"

#include <strings.h>

/* Partition and queue keys are no secrets. */
static bool ends_in_key_name(const char *start, const char *end)
{
    static const char *const owners[] = {"m", "sm", "sa", "vs", "am", "cc", "n2n", "b"};
    if (end - start < 4 || strncasecmp(end - 3, "key", 3) != 0)
        return false;
    end -= 3 + (end[-4] == '_' || end[-4] == '-');
    const char *word = end;
    while (word > start && (is_letter(word[-1]) || is_digit(word[-1])))
        word--;
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        if (span_equals_nocase((struct span){word, end}, owners[i]))
            return true;
    }
    return false;
}

static bool blank_number(char *at, const char *end)
{
    bool was_set = false;
    while (at < end && *at && strchr(" \t.:=\"'", *at))
        at++;
    if (at == end || !is_digit(*at))
        return false;
    for (at += end - at > 1 && (at[1] | 0x20) == 'x' ? 2 : 0;
         at < end && (is_digit(*at) || is_letter(*at)); at++) {
        was_set |= *at != '0';
        *at = '0';
    }
    return was_set;
}

/* The length of a word at `at` that names a credential, or 0. */
static size_t credential_word(const char *at, const char *end)
{
    static const char *const words[] = {"password", "passwd", "passphrase", "secret",
                                        "token",    "seed",   "community",  "credentials"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if ((*at | 0x20) == words[i][0] && (size_t)(end - at) > strlen(words[i]) &&
            strncasecmp(at, words[i], strlen(words[i])) == 0)
            return strlen(words[i]);
    }
    return 0;
}

/* Zeroes the value in `= value`, `: value` or `": "value"`. Returns where it ends. */
static char *blank_assigned(char *at, const char *end, unsigned *count)
{
    bool is_assigned = false;
    bool was_set = false;
    for (at += *at == '"'; at < end && (is_blank(*at) || *at == '=' || *at == ':'); at++)
        is_assigned |= !is_blank(*at);
    if (!is_assigned || at == end)
        return at;
    bool is_quoted = *at == '"';
    /* In JSON, a bare value must stay valid, and a blanked one would not. */
    if (!is_quoted && (at[-2] == '"' || at[-3] == '"'))
        return at;
    for (at += is_quoted; at < end && !strchr(is_quoted ? "\"\r\n" : " \t\r\n\",;", *at); at++) {
        if (*at == '\\' && at + 1 < end && at[1] == '"')
            *at++ = '0';
        was_set |= *at != '0';
        *at = '0';
    }
    *count += was_set;
    return at;
}

static unsigned blank_credentials(char *text, const char *end)
{
    unsigned count = 0;
    for (char *at = text; at < end;) {
        size_t length = credential_word(at, end);
        at = length ? blank_assigned(at + length, end, &count) : at + 1;
    }
    return count;
}

unsigned secrets_blank_text(char *text, size_t length)
{
    unsigned count = blank_credentials(text, text + length);
    for (size_t i = 0; i < length; i++) {
        if ((text[i] | 0x20) != 'y')
            continue;
        /* -y is how infiniband-diags takes an M_Key. */
        bool is_option = i >= 2 && text[i] == 'y' && text[i - 1] == '-' && text[i - 2] == ' ';
        if (is_option || ends_in_key_name(text, text + i + 1))
            count += blank_number(text + i + 1, text + length);
    }
    return count;
}

/* Visits the cells of a line: a header sets the bits of its key columns, and a row is blanked. */
static unsigned visit_cells(char *line, const char *end, uint64_t *key_columns, bool is_header)
{
    unsigned count = 0;
    for (unsigned column = 0; line < end && column < 64; column++) {
        char *cell_end = line;
        while (cell_end < end && !strchr(",;\t\r", *cell_end))
            cell_end++;
        struct span name = span_trim((struct span){line, cell_end});
        if (is_header && ends_in_key_name(name.start, name.end - span_ends_with(name, "\"")))
            *key_columns |= UINT64_C(1) << column;
        else if (!is_header && *key_columns >> column & 1)
            count += blank_number(line, cell_end);
        line = cell_end + (cell_end < end);
    }
    return count;
}

unsigned secrets_blank_columns(char *text, size_t length, uint64_t *key_columns)
{
    unsigned count = 0;
    for (char *line = text, *end; line < text + length; line = end + 1) {
        for (end = line; end < text + length && *end != '\n' && *end != '\r';)
            end++;
        struct span whole = {line, end};
        bool is_header = span_find(whole, "Guid") || span_find(whole, "GUID");
        if (is_header || span_find(whole, "END_"))
            *key_columns = 0;
        count += is_header || *key_columns ? visit_cells(line, end, key_columns, is_header) : 0;
    }
    return count;
}
