/* Undoes what terminals, pagers and mail programs do to a line of text. */
#include "src/base/pattern.h"
#include "src/capture/lines.h"

static const struct {
    const char *typographic, *plain;
} replacements[] = {
    {"\xef\xbb\xbf", ""}, /* byte-order mark */
    {"\xe2\x80\x8b", ""}, /* zero-width space */
    {"\xc2\xa0", " "},    /* no-break space */
    {"\xe2\x80\x9c", "\""}, {"\xe2\x80\x9d", "\""}, {"\xe2\x80\x98", "'"},
    {"\xe2\x80\x99", "'"},  {"\xe2\x80\x93", "-"},  {"\xe2\x80\x94", "-"},
};

/* What follows an ESC. An unfinished sequence is left alone: a stray ESC in a name must not swallow
 * the quote that ends the name. */
static const char escape[] =
    "^(?:\\[[0-?]*+[@-~]|\\][^\\a\\e]*+(?=[\\a\\e])|[()][B0]|[=>78\\\\cM])";

/* Whether it is all ASCII, with no byte below the blank but tabs and line feeds. */
static inline bool is_usual(const char *text, size_t length)
{
    uint8_t bits = 0;
    uint8_t lowest = UINT8_MAX;
    uint8_t least_past_newline = UINT8_MAX;
    for (size_t i = 0; i < length; i++) {
        bits |= (uint8_t)text[i];
        lowest = MIN(lowest, (uint8_t)text[i]);
        least_past_newline = MIN(least_past_newline, (uint8_t)(text[i] - '\n' - 1));
    }
    return bits < 0x80 && lowest >= '\t' && least_past_newline >= ' ' - '\n' - 1;
}

bool sanitize_is_needed(struct span text)
{
    /* Blocks of fixed size without a branch, which compilers turn into vector code. */
    enum { BLOCK = 1024, SMALL_BLOCK = 32 };
    for (; span_length(text) >= BLOCK; text.start += BLOCK) {
        if (!is_usual(text.start, BLOCK))
            return true;
    }
    for (; span_length(text) >= SMALL_BLOCK; text.start += SMALL_BLOCK) {
        if (!is_usual(text.start, SMALL_BLOCK))
            return true;
    }
    return !is_usual(text.start, span_length(text));
}

static bool replace_typography(struct span *in, char **out)
{
    for (size_t i = 0; i < COUNT_OF(replacements); i++) {
        if (span_starts_with(*in, replacements[i].typographic)) {
            in->start += strlen(replacements[i].typographic);
            *out = mempcpy(*out, replacements[i].plain, strlen(replacements[i].plain));
            return true;
        }
    }
    return false;
}

size_t sanitize_line(char *line, size_t length)
{
    struct span in = {line, line + length};
    char *out = line;
    while (!span_is_empty(in)) {
        uint8_t byte = (uint8_t)*in.start;
        if (byte >= 0x80 && replace_typography(&in, &out))
            continue;
        in.start++;
        struct pattern *sequence = byte == '\033' ? pattern_find(escape, in) : NULL;
        if (sequence)
            in.start = pattern_group(sequence, 0).end;
        else if (byte == '\b')
            out -= out > line && out[-1] != '"' && out[-1] != '\'';
        else if (byte >= ' ' || byte == '\t')
            *out++ = (char)byte;
        else if (byte != '\a' && byte != '\0' && byte != '\032' && byte != '\033')
            *out++ = ' ';
    }
    struct span sanitized = {line, out};
    if (span_take(&sanitized, "--More--"))
        memmove(line, sanitized.start, span_length(sanitized));
    return span_length(sanitized);
}
