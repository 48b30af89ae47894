#include "src/capture/capture.h"

#include <inttypes.h>

#include "src/base/printable.h"

enum { SKIPPED_KEPT = 200, MESSAGES_KEPT = 20, PROGRESS_STEP = 4 << 20 };

static const struct {
    const char *name, *option;
    uint64_t usual;
} quota_table[QUOTA_COUNT] = {
    [QUOTA_DEPTH] = {"nesting depth", "max-depth", 12},
    [QUOTA_MEMBERS] = {"members", "max-members", 2000000},
    [QUOTA_BYTES] = {"expanded bytes", "max-bytes", UINT64_C(32) << 30},
    [QUOTA_LINE] = {"line length", "max-line", 1 << 20},
    [QUOTA_NODES] = {"nodes", "max-nodes", 2000000},
    [QUOTA_EVENTS] = {"events", "max-events", 4000000},
    [QUOTA_READINGS] = {"readings", "max-readings", 8000000},
};

struct quotas quotas_usual(void)
{
    struct quotas quotas;
    for (int i = 0; i < QUOTA_COUNT; i++)
        quotas.most[i] = quota_table[i].usual;
    return quotas;
}

void capture_init(struct capture *capture, const char *path, const struct read_options *options)
{
    *capture = (struct capture){.options = *options};
    capture->name =
        strcmp(path, "-") == 0 ? "standard input" : printable_copy(&capture->arena, span_of(path));
}

void capture_release(struct capture *capture)
{
    ARRAY_EACH (struct source, source, capture->sources)
        free(source->formats.items);
    free(capture->sources.items);
    free(capture->skipped.items);
    free(capture->limits.items);
    free(capture->notes.items);
    arena_release(&capture->arena);
}

void capture_skip(struct capture *capture, const char *path, const char *reason)
{
    if (capture->skipped_count++ < SKIPPED_KEPT)
        *ARRAY_PUSH(capture->skipped) =
            (struct skipped_member){arena_text(&capture->arena, path, strlen(path)), reason};
}

/* Libraries quote member names in their messages. */
PRINTF_LIKE(2, 0)
static const char *safe_message(struct capture *capture, const char *format, va_list arguments)
{
    return printable_copy(&capture->arena,
                          span_of(arena_vformat(&capture->arena, format, arguments)));
}

void capture_limit(struct capture *capture, const char *format, ...)
{
    if (capture->refusal || capture->limit_count++ >= MESSAGES_KEPT)
        return;
    va_list arguments;
    va_start(arguments, format);
    *ARRAY_PUSH(capture->limits) =
        (struct limit){.kind = LIMIT_UNREAD, .cause = safe_message(capture, format, arguments)};
    va_end(arguments);
}

void capture_note(struct capture *capture, const char *format, ...)
{
    if (capture->refusal || capture->notes.count >= MESSAGES_KEPT)
        return;
    va_list arguments;
    va_start(arguments, format);
    *ARRAY_PUSH(capture->notes) = safe_message(capture, format, arguments);
    va_end(arguments);
}

text_array capture_messages(const struct capture *capture)
{
    text_array messages = {0};
    ARRAY_EACH (const struct limit, limit, capture->limits)
        *ARRAY_PUSH(messages) = limit->cause;
    ARRAY_EACH (const char *const, note, capture->notes)
        *ARRAY_PUSH(messages) = *note;
    return messages;
}

void capture_refuse(struct capture *capture, const char *format, ...)
{
    if (capture->refusal)
        return;
    va_list arguments;
    va_start(arguments, format);
    capture->refusal = safe_message(capture, format, arguments);
    va_end(arguments);
}

bool capture_within(struct capture *capture, enum quota quota, uint64_t amount, const char *path)
{
    uint64_t most = capture->options.quotas.most[quota];
    if (amount > most)
        capture_refuse(capture, "%s: past the limit on %s (%" PRIu64 "); --%s raises it", path,
                       quota_table[quota].name, most, quota_table[quota].option);
    return !capture->refusal;
}

bool capture_spend(struct capture *capture, uint64_t bytes, const char *path)
{
    uint64_t before = capture->expanded_bytes;
    capture->expanded_bytes += MIN(bytes, UINT64_MAX - before);
    if (capture->options.on_progress &&
        capture->expanded_bytes / PROGRESS_STEP != before / PROGRESS_STEP)
        capture->options.on_progress(capture->options.progress_context, capture->expanded_bytes);
    return capture_within(capture, QUOTA_BYTES, capture->expanded_bytes, path);
}

const char *capture_folder_of(struct arena *arena, const char *path)
{
    size_t length = strlen(path);
    while (length && !strchr("/!", path[length - 1]))
        length--;
    return arena_text(arena, path, length);
}

const char *capture_place(const struct capture *capture, struct arena *arena, struct origin origin)
{
    const char *path = capture->sources.items[origin.source].path;
    return origin.line ? arena_format(arena, "%s:%u", path, origin.line) : path;
}

const char *source_describe_unread(const struct source *source, struct arena *arena)
{
    struct strbuf text = {0};
    strbuf_format(&text, "%s: %s not understood: ", source->path,
                  counted(arena, source->unread_count, "line"));
    for (uint32_t i = 0; i < MIN(source->unread_count, (uint32_t)UNREAD_LINES_KEPT); i++)
        strbuf_format(&text, "%sline %u (%s)", i ? ", " : "", source->unread[i].line,
                      source->unread[i].cause);
    strbuf_add(&text, source->unread_count > UNREAD_LINES_KEPT ? ", and more" : "");
    return strbuf_finish(&text, arena);
}
