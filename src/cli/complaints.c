#include "src/cli/complaints.h"

#include <inttypes.h>

#include "src/base/printable.h"

enum { MEMBERS_LISTED = 12 };

static struct strbuf *diversion;

void complaints_divert(struct strbuf *transcript)
{
    diversion = transcript;
}

/* To `transcript`, or to standard error if that is NULL. */
PRINTF_LIKE(2, 0)
static void write_message(struct strbuf *transcript, const char *format, va_list arguments)
{
    SCOPED(arena) arena = {0};
    if (!transcript)
        fputs("ibtriage: ", stderr);
    /* Messages quote arguments, and those are often file names that a customer chose. */
    for (char *rest = arena_vformat(&arena, format, arguments); rest && *rest;) {
        const char *line = printable_copy(&arena, span_of(strsep(&rest, "\n")));
        if (transcript)
            strbuf_format(transcript, "%s\n", line);
        else
            fprintf(stderr, "%s\n", line);
    }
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

static void list_members(struct strbuf *text, const struct capture *capture)
{
    uint64_t total = capture->sources.count + capture->skipped_count;
    uint64_t listed = 0;
    strbuf_add(text, total ? "\n  Found:" : "\n  It holds no file that could be read.");
    for (uint32_t i = 0; i < capture->sources.count && listed < MEMBERS_LISTED; i++, listed++)
        strbuf_format(text, "\n    %s: %s", capture->sources.items[i].path,
                      capture->sources.items[i].formats.items[0]);
    for (uint32_t i = 0; i < capture->skipped.count && listed < MEMBERS_LISTED; i++, listed++)
        strbuf_format(text, "\n    %s: %s", capture->skipped.items[i].path,
                      capture->skipped.items[i].reason);
    if (total > listed)
        strbuf_format(text, "\n    and %" PRIu64 " more", total - listed);
}

int complain_of_lack(const struct capture *capture, const char *lack, const char *remedy)
{
    if (capture->refusal) {
        /* Without the file's name where that is the capture's own. */
        struct span rest = span_of(capture->refusal);
        bool is_named = span_take(&rest, basename(capture->name)) && span_take(&rest, ": ");
        return complain("%s: %s", capture->name, is_named ? rest.start : capture->refusal);
    }
    SCOPED(strbuf) text = {0};
    AUTO_FREE text_array messages = capture_messages(capture);
    POINTER_EACH (const char, message, messages)
        strbuf_format(&text, "\n  %s", message);
    list_members(&text, capture);
    return complain("%s: %s found%s\n  %s", capture->name, lack, strbuf_text(&text), remedy);
}

int complain_of_lack_of_scan(const struct capture *capture)
{
    return complain_of_lack(
        capture, "no topology was",
        "Ask for the output of any of these, run as root on a host in the fabric:\n"
        "    ibnetdiscover > ibnetdiscover.txt 2>&1\n"
        "    iblinkinfo > iblinkinfo.txt 2>&1\n"
        "    ibdiagnet && tar czf ibdiagnet2.tgz /var/tmp/ibdiagnet2\n"
        "  For show and diff, the output of ibstat on one host is a start.");
}
