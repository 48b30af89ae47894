#include "src/base/printable.h"

enum { NOT_UTF8 = 0xfffd };

/* Takes one UTF-8 sequence, or else one byte. */
static uint32_t take_character(struct span *bytes)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)*bytes->start++;
    size_t tail = (size_t)(lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    if (!tail || lead > 0xf4 || span_length(*bytes) < tail)
        return lead < 0x80 ? lead : NOT_UTF8;
    uint32_t code = lead & (0x3fU >> tail);
    for (size_t i = 0; i < tail; i++) {
        uint8_t byte = (uint8_t)bytes->start[i];
        if ((byte & 0xc0) != 0x80)
            return NOT_UTF8;
        code = code << 6 | (byte & 0x3fU);
    }
    if (code < smallest[tail] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return NOT_UTF8;
    bytes->start += tail;
    return code;
}

/* Controls, and the marks that break a line or reverse the direction of what follows. */
static bool is_unprintable(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code <= 0xa0) || (code >= 0x200b && code <= 0x200f) ||
           (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xfeff || code == 0xfffe || code == 0xffff;
}

void printable_add(struct strbuf *out, struct span bytes)
{
    while (!span_is_empty(bytes)) {
        const char *start = bytes.start;
        uint32_t code = take_character(&bytes);
        if (is_unprintable(code))
            strbuf_add_char(out, ' ');
        else
            strbuf_add_span(out, code == NOT_UTF8 ? span_of("\xef\xbf\xbd")
                                                  : (struct span){start, bytes.start});
    }
}

char *printable_copy(struct arena *arena, struct span bytes)
{
    const char *at = bytes.start;
    while (at < bytes.end && *at >= ' ' && *at <= '~')
        at++;
    if (at == bytes.end)
        return arena_text(arena, bytes.start, span_length(bytes));
    struct strbuf text = {0};
    printable_add(&text, bytes);
    return strbuf_finish(&text, arena);
}

const char *printable_name(struct arena *arena, struct span bytes)
{
    char *name = printable_copy(arena, bytes);
    char *out = name;
    for (const char *in = name; *in; in++) {
        if (*in != ' ' || (out > name && in[1] != ' ' && in[1]))
            *out++ = *in;
    }
    *out = '\0';
    return name;
}

size_t printable_width(struct span text)
{
    size_t width = 0;
    for (; text.start < text.end; text.start++)
        width += ((uint8_t)*text.start & 0xc0) != 0x80;
    return width;
}
