/* Copies a source while it is read, with only what a parser understood, on the same lines, and with
 * its keys blanked. */
#include "parsers/format.h"
#include "parsers/json_pieces.h"
#include "parsers/text_source.h"
#include "src/capture/secrets.h"

enum { PIECE_SIZE = 64 * 1024 };

struct copying {
    struct section *section;
    struct strbuf piece; /* the end of the copy, which is not yet blanked or written */
    uint64_t key_columns;

    /* Of a text: */
    uint32_t line; /* that the copy has reached; 0 before the first */
    bool is_cut;   /* the source ends inside it */

    /* Of a format that reads a stream: */
    struct strbuf waiting; /* read, and not yet copied */
    size_t waiting_max;
    size_t json_depth;
};

/* The piece must not end inside a line, where a key could be parted from its name. */
static void write_piece(struct copying *copying)
{
    struct strbuf *piece = &copying->piece;
    struct capture *capture = copying->section->capture;
    unsigned *count = &capture->sources.items[copying->section->source].copy.keys_blanked;
    if (!piece->length)
        return;
    *count += secrets_blank_columns(piece->bytes, piece->length, &copying->key_columns);
    *count += secrets_blank_text(piece->bytes, piece->length);
    fwrite(piece->bytes, 1, piece->length, capture->options.copies->file);
    strbuf_truncate(piece, 0);
}

/* A damaged line must stay one, so its punctuation is kept, and what records and rows are known by:
 * a keyword, or a port number and a node's type, as in: [12] "S- */
static void add_skeleton(struct strbuf *copy, struct span line)
{
    static const char opening[] =
        "^(?:Switch|C[Aa]|R[Tt]|SW|vendid|devid|(?:sysimg|switch|ca|rt)guid|Port|GUID|Errors for)?"
        "(?:\\s*+\\[?\\s*+\\d{1,3}\\s*+\\]?\\s*+\"[SHR]-)?";
    const struct pattern *found = pattern_find(opening, line);
    for (const char *at = line.start; at < line.end; at++) {
        bool is_kept = (found && at < pattern_group(found, 0).end) || is_blank(*at) ||
                       strchr("\"#(),-./:;<=>[]{}", *at);
        strbuf_add_char(copy, (char)(is_kept ? *at : 'x'));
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

static void copy_line(void *context, enum line_use use)
{
    struct copying *copying = context;
    const struct line *line = &copying->section->line;
    struct strbuf *kept = &copying->section->observations->kept_of_line;
    struct strbuf *copy = &copying->piece;
    if (copying->line == line->number)
        strbuf_add_char(copy, '\r');
    for (copying->line = MAX(copying->line, 1U); copying->line < line->number; copying->line++) {
        strbuf_add_char(copy, '\n');
        if (copy->length >= PIECE_SIZE)
            write_piece(copying);
    }
    copying->is_cut = line->is_unterminated;
    if (use == USE_UNDERSTOOD || use == USE_DAMAGED)
        strbuf_add_span(copy, (struct span){line->text.start - line->indent, line->text.start});
    if (use == USE_UNDERSTOOD)
        strbuf_add_span(copy, kept->length ? strbuf_span(kept) : line->text);
    else if (use == USE_DAMAGED)
        add_skeleton(copy, line->text);
    else if (use == USE_PROMPT)
        add_prompt(copy, line->text);
    else if (use == USE_FOREIGN)
        strbuf_add(copy, "(left out)");
    strbuf_truncate(kept, 0);
}

const char *understood_read_text(struct section *section, struct stream *stream)
{
    if (!section->capture->options.copies)
        return text_source_read(section, stream, NULL, NULL);
    struct copying copying = {.section = section};
    const char *uselessness = text_source_read(section, stream, copy_line, &copying);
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
 * last lines, which show whether a bracket opens a value. */
static void copy_json(struct copying *copying, bool is_end)
{
    struct span rest = strbuf_span(&copying->waiting);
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
    memmove(copying->waiting.bytes, rest.start, span_length(rest));
    strbuf_truncate(&copying->waiting, span_length(rest));
    /* Doubling keeps the work linear where all the JSON is on one line. */
    copying->waiting_max = 2 * span_length(rest) + PIECE_SIZE;
    write_piece(copying);
}

static size_t fill_and_keep(struct stream *stream, char *bytes, size_t size)
{
    struct copying *copying = stream->context;
    size_t count = stream_read(stream->input, bytes, size);
    strbuf_add_span(&copying->waiting, (struct span){bytes, bytes + count});
    if (copying->section->format == &format_ufm_json &&
        copying->waiting.length > copying->waiting_max)
        copy_json(copying, false);
    return count;
}

void understood_read_stream(struct section *section, struct stream *stream)
{
    const struct format *format = section->format;
    /* Only its parser knows where a binary cache has its keys, so that writes the copy. */
    if (!section->capture->options.copies || format == &format_ibnetdiscover_cache) {
        format->read_stream(section, stream);
        return;
    }
    struct copying copying = {.section = section};
    format->read_stream(section,
                        &(struct stream){fill_and_keep, .context = &copying, .input = stream});
    struct span rest = strbuf_span(&copying.waiting);
    if (format == &format_ufm_json && !span_is_empty(rest)) {
        copy_json(&copying, true);
    } else if (format->path_pattern) {
        strbuf_add_span(&copying.piece, span_take_field(&rest, '\n'));
        strbuf_add_char(&copying.piece, '\n');
    } else { /* the collector's notes, a baseline or a pack's model */
        strbuf_add_span(&copying.piece, rest);
    }
    write_piece(&copying);
    strbuf_release(&copying.piece);
    strbuf_release(&copying.waiting);
}
