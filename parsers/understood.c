#include "parsers/understood.h"

#include "parsers/diags/ibnetdiscover_cache.h"
#include "parsers/json_pieces.h"
#include "parsers/terminal.h"
#include "parsers/text_source.h"
#include "src/capture/secrets.h"

enum { PIECE_SIZE = 64 * 1024 };

struct copying {
    struct source_copy *result;
    struct strbuf piece; /* the end of the copy, which is not yet blanked or written */
    uint64_t key_columns;

    /* Of a text: */
    struct strbuf *kept; /* of the line, by its parser */
    uint32_t line;       /* that the copy has reached */
    bool line_is_open;   /* it has text already */
    bool is_cut;         /* the source ends inside it */

    /* Of a format that reads a stream: */
    const struct format *format;
    struct stream *input;
    struct strbuf waiting; /* read, and not yet copied */
    size_t waiting_max;
    size_t json_depth;
    struct cache_cursor cache;
};

/* The piece must not end inside a line, where a key could be parted from its name. */
static void write_piece(struct copying *copying)
{
    struct strbuf *piece = &copying->piece;
    unsigned *count = &copying->result->keys_blanked;
    if (!piece->length)
        return;
    *count += secrets_blank_columns(piece->bytes, piece->length, &copying->key_columns);
    *count += secrets_blank_text(piece->bytes, piece->length);
    fwrite(piece->bytes, 1, piece->length, copying->result->part.spool->file);
    strbuf_truncate(piece, 0);
}

static const char *end_of_opening(struct span line)
{
    struct span rest = line;
    uint64_t number;
    span_take(&rest, "[");
    if (!span_take_decimal(&rest, PORT_NUMBER_MAX, &number))
        return line.start;
    span_take(&rest, "]");
    bool has_type =
        span_take(&rest, "\"S-") || span_take(&rest, "\"H-") || span_take(&rest, "\"R-");
    return has_type ? rest.start : line.start;
}

/* A damaged line must stay one, so its punctuation and a leading keyword are kept. */
static void add_skeleton(struct strbuf *copy, struct span line)
{
    static const char *const keywords[] = {"Switch", "CA",     "Ca",    "Rt",         "SW",
                                           "RT",     "vendid", "devid", "sysimgguid", "switchguid",
                                           "caguid", "rtguid", "Port",  "GUID",       "Errors for"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (span_take(&line, keywords[i])) {
            strbuf_add(copy, keywords[i]);
            break;
        }
    }
    /* Records and rows are known by a port number and a node's type, as in: [12] "S- */
    for (const char *end = end_of_opening(line); line.start < end; line.start++)
        strbuf_add_char(copy, *line.start);
    for (; !span_is_empty(line); line.start++) {
        bool is_kept = is_blank(*line.start) || strchr("\"#(),-./:;<=>[]{}", *line.start);
        strbuf_add_char(copy, (char)(is_kept ? *line.start : 'x'));
    }
}

/* The host's name says whose output follows. A lone word that ends in '$' may be a password. */
static void add_prompt(struct strbuf *copy, struct span line)
{
    bool names_host = terminal_is_prompt(line) &&
                      (span_find(line, "]") || (span_find(line, "@") && span_find(line, ":")));
    strbuf_format(copy, "[user@%.*s ~]#",
                  SPAN_ARGUMENTS(names_host ? terminal_prompt_host(line) : span_of("")));
}

static void copy_line(void *context, const struct line *line, enum line_use use)
{
    struct copying *copying = context;
    struct strbuf *copy = &copying->piece;
    if (copying->line == line->number && copying->line_is_open)
        strbuf_add_char(copy, '\r');
    for (; copying->line < line->number; copying->line++) {
        strbuf_add_char(copy, '\n');
        if (copy->length >= PIECE_SIZE)
            write_piece(copying);
    }
    copying->line_is_open = true;
    copying->is_cut = line->is_unterminated;
    struct span indented = {line->text.start - line->indent, line->text.end};
    if (use == USE_UNDERSTOOD && copying->kept->length) {
        strbuf_add_span(copy, (struct span){indented.start, line->text.start});
        strbuf_add_span(copy, strbuf_span(copying->kept));
    } else if (use == USE_UNDERSTOOD) {
        strbuf_add_span(copy, indented);
    } else if (use == USE_DAMAGED) {
        strbuf_add_span(copy, (struct span){indented.start, line->text.start});
        add_skeleton(copy, line->text);
    } else if (use == USE_PROMPT) {
        add_prompt(copy, line->text);
    } else if (use == USE_FOREIGN) {
        strbuf_add(copy, "(left out)");
    }
    strbuf_truncate(copying->kept, 0);
}

const char *understood_copy_text(struct source_copy *copy, struct section *section,
                                 struct stream *stream)
{
    struct copying copying = {
        .result = copy, .kept = &section->observations->kept_of_line, .line = 1};
    copy->part = spool_begin(section->capture->options.copies);
    const char *uselessness =
        text_source_watch(section, stream, &(struct line_watcher){copy_line, &copying});
    if (!copying.is_cut)
        strbuf_add_char(&copying.piece, '\n');
    write_piece(&copying);
    strbuf_release(&copying.piece);
    return uselessness;
}

/* Copies a line of JSON up to the end of the outermost value. Returns the depth that it leaves. */
static size_t copy_json_line(struct strbuf *copy, struct span line, size_t depth)
{
    const char *at = line.start;
    for (bool is_quoted = false; at < line.end;) {
        if (!depth && !is_blank(*at) && *at != '[' && *at != '{' && *at != ',')
            break;
        if (!depth && *at == '[' && terminal_is_prompt((struct span){at, line.end}))
            break;
        is_quoted ^= *at == '"';
        depth += !is_quoted && (*at == '[' || *at == '{');
        depth -= !is_quoted && (*at == ']' || *at == '}');
        at += is_quoted && *at == '\\' && at + 1 < line.end ? 2 : 1;
    }
    strbuf_add_span(copy, (struct span){line.start, at});
    return depth;
}

/* Keeps the values, and not the commands or HTTP headers around them. Before the end, it leaves the
 * last lines, which show whether a bracket opens a value. Returns where it stopped. */
static const char *copy_json(struct copying *copying, struct span rest, bool is_end)
{
    struct strbuf *copy = &copying->piece;
    size_t *depth = &copying->json_depth;
    span_take(&rest, "\xef\xbb\xbf");
    while (!span_is_empty(rest)) {
        const char *newline = memchr(rest.start, '\n', span_length(rest));
        struct span line = {rest.start, newline ? newline : rest.end};
        struct span text = span_trim(line);
        if (!is_end && rest.end - line.end < STREAM_HEAD_SIZE)
            break;
        if (terminal_is_prompt(text))
            *depth = 0;
        else if (*depth || span_starts_with(text, "[]") ||
                 (!span_is_empty(text) && strchr("[{", *text.start) &&
                  json_pieces_find_start(rest) == text.start))
            *depth = copy_json_line(copy, line, *depth);
        strbuf_add(copy, newline ? "\n" : "");
        rest.start = line.end + (newline != NULL);
    }
    return rest.start;
}

/* Returns where it stopped. */
static const char *copy_some(struct copying *copying, bool is_end)
{
    struct span rest = strbuf_span(&copying->waiting);
    if (copying->format == &format_ufm_json)
        return copy_json(copying, rest, is_end);
    if (copying->format == &format_ibnetdiscover_cache) {
        size_t size = cache_blank_keys(&copying->cache, copying->waiting.bytes, span_length(rest));
        fwrite(rest.start, 1, size, copying->result->part.spool->file);
        return rest.start + size;
    }
    if (!is_end)
        return rest.start;
    if (copying->format->path_pattern) {
        struct span value = span_take_field(&rest, '\n');
        strbuf_format(&copying->piece, "%.*s\n", SPAN_ARGUMENTS(value));
    } else { /* the collector's notes, a baseline or a pack's model */
        strbuf_add_span(&copying->piece, rest);
    }
    return rest.end;
}

static void copy_waiting(struct copying *copying, bool is_end)
{
    struct strbuf *waiting = &copying->waiting;
    struct span rest = {copy_some(copying, is_end), strbuf_span(waiting).end};
    memmove(waiting->bytes, rest.start, span_length(rest));
    strbuf_truncate(waiting, span_length(rest));
    /* Doubling keeps the work linear where all the JSON is on one line. */
    copying->waiting_max = 2 * waiting->length + PIECE_SIZE;
    write_piece(copying);
}

static ssize_t fill_and_keep(struct stream *stream, char *bytes, size_t size)
{
    struct copying *copying = stream->context;
    size_t count = stream_read(copying->input, bytes, size);
    strbuf_add_span(&copying->waiting, (struct span){bytes, bytes + count});
    if (copying->waiting.length > copying->waiting_max)
        copy_waiting(copying, false);
    return (ssize_t)count;
}

void understood_copy_stream(struct source_copy *copy, struct section *section,
                            struct stream *stream)
{
    struct copying copying = {.result = copy, .format = section->format, .input = stream};
    struct stream kept;
    copy->part = spool_begin(section->capture->options.copies);
    stream_init(&kept, fill_and_keep, &copying);
    copying.format->read_stream(section, &kept);
    stream_release(&kept);
    if (copying.waiting.length)
        copy_waiting(&copying, true);
    copy->keys_blanked += copying.cache.keys_blanked;
    strbuf_release(&copying.piece);
    strbuf_release(&copying.waiting);
}
