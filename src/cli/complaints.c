#include "src/cli/complaints.h"

#include <stdio.h>

#include "src/base/printable.h"

static struct strbuf *diversion;

void complaints_divert(struct strbuf *transcript)
{
    diversion = transcript;
}

int complain(const char *format, ...)
{
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    struct span rest = span_of(arena_vformat(&arena, format, arguments));
    va_end(arguments);
    /* Messages quote arguments, and those are often file names that a customer chose. */
    if (!diversion)
        fputs("ibtriage: ", stderr);
    while (!span_is_empty(rest)) {
        struct span line = rest;
        if (!span_take_until(&rest, '\n', &line))
            rest.start = rest.end;
        const char *text = printable_copy(&arena, line);
        if (diversion)
            strbuf_format(diversion, "%s\n", text);
        else
            fprintf(stderr, "%s\n", text);
    }
    arena_release(&arena);
    return STATUS_TROUBLE;
}
