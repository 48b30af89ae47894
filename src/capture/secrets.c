#include "src/capture/secrets.h"

/* Partition and queue keys are no secrets. */
#define KEY_NAME "(?<![a-z\\d])(?:m|sm|sa|vs|am|cc|n2n|b)[_-]?key"
#define NUMBER "[ \\t.:=\"']*+(?=\\d)(?:\\dx)?+\\K[a-z\\d]*"
#define CREDENTIAL "(?:pass(?:word|wd|phrase)|secret|token|seed|community|credentials)"
#define ASSIGNED "[ \\t]*+[=:][ \\t=:]*+"

/* Each matches just what is to be zeroed. */
static const char key[] = "(?i)" KEY_NAME NUMBER;
static const char key_option[] = " -y(?i)" NUMBER; /* how infiniband-diags takes an M_Key */
/* In JSON, a bare value must stay valid, and a blanked one would not. */
static const char credential[] = "(?i)" CREDENTIAL "(?:\"?" ASSIGNED
                                 "\"\\K(?:[^\"\\\\\\r\\n]++|\\\\.)*+|" ASSIGNED "\\K[^\\s\",;]*)";
/* In a string, at the end of a log's record, or in a bare cell. */
static const char login[] =
    "(?im)user " OF_A_LOGIN
    "(?:(?<=\"user |: user )\\K[^\"\\\\\\n]*|(?<=^user |[,;\\t|]user )\\K[^\"\\n,;\\t|]*)";
/* Nearly no text has the word, and PCRE2 finds that out sooner without what precedes it. */
static const char any_key[] = "(?i)key";
static const char key_column[] = "(?i)" KEY_NAME "\"?[ \\t]*$";
static const char key_cell[] = "(?i)^" NUMBER;

static unsigned blank(const char *pattern, char *text, const char *end)
{
    unsigned count = 0;
    for (struct pattern *found; (found = pattern_find(pattern, (struct span){text, end}));) {
        bool was_set = false;
        for (text += pattern_group(found, 0).start - text; text < pattern_group(found, 0).end;
             text++) {
            was_set |= *text != '0';
            *text = '0';
        }
        count += was_set;
    }
    return count;
}

unsigned secrets_blank_text(char *text, size_t length)
{
    const char *end = text + length;
    blank(login, text, end);
    unsigned count = blank(credential, text, end);
    count += blank(key_option, text, end);
    return count + (pattern_find(any_key, (struct span){text, end}) ? blank(key, text, end) : 0);
}

/* Visits the cells of a line: a header sets the bits of its key columns, and a row is blanked. */
static unsigned visit_cells(char *line, const char *end, uint64_t *key_columns, bool is_header)
{
    unsigned count = 0;
    for (unsigned column = 0; line < end && column < 64; column++) {
        char *cell_end = line;
        while (cell_end < end && !strchr(",;\t\r", *cell_end))
            cell_end++;
        if (is_header && pattern_find(key_column, (struct span){line, cell_end}))
            *key_columns |= UINT64_C(1) << column;
        else if (!is_header && *key_columns >> column & 1)
            count += blank(key_cell, line, cell_end);
        line = cell_end + (cell_end < end);
    }
    return count;
}

unsigned secrets_blank_columns(char *text, size_t length, uint64_t *key_columns)
{
    unsigned count = 0;
    if (!*key_columns && !pattern_find(any_key, (struct span){text, text + length}))
        return 0;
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
