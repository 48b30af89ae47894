#include "src/cli/complaints.h"

#include <stdio.h>

#include "src/base/printable.h"

static struct strbuf *diversion;

void complaints_divert(struct strbuf *transcript)
{
    diversion = transcript;
}

/* To `transcript`, or to standard error if that is NULL. */
PRINTF_LIKE(2, 0)
static void write_message(struct strbuf *transcript, const char *format, va_list arguments)
{
    struct arena arena = {0};
    struct span rest = span_of(arena_vformat(&arena, format, arguments));
    /* Messages quote arguments, and those are often file names that a customer chose. */
    if (!transcript)
        fputs("ibtriage: ", stderr);
    while (!span_is_empty(rest)) {
        struct span line = rest;
        if (!span_take_until(&rest, '\n', &line))
            rest.start = rest.end;
        const char *text = printable_copy(&arena, line);
        if (transcript)
            strbuf_format(transcript, "%s\n", text);
        else
            fprintf(stderr, "%s\n", text);
    }
    arena_release(&arena);
}

int complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_message(diversion, format, arguments);
    va_end(arguments);
    return STATUS_TROUBLE;
}

void tell_user(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_message(NULL, format, arguments);
    va_end(arguments);
}
