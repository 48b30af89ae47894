#include "parsers/understood.h"

#include "parsers/diags/ibnetdiscover_cache.h"
#include "parsers/format.h"
#include "parsers/json_pieces.h"
#include "parsers/terminal.h"
#include "parsers/text_source.h"
#include "src/capture/secrets.h"

struct copying {
    struct strbuf *copy;
    uint32_t line;     /* that the copy has reached */
    bool line_is_open; /* it has text already */
    bool is_cut;       /* the source ends inside it */
};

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
    struct strbuf *copy = copying->copy;
    if (copying->line == line->number && copying->line_is_open)
        strbuf_add_char(copy, '\r');
    for (; copying->line < line->number; copying->line++)
        strbuf_add_char(copy, '\n');
    copying->line_is_open = true;
    copying->is_cut = line->is_unterminated;
    struct span indented = {line->text.start - line->indent, line->text.end};
    if (use == USE_UNDERSTOOD) {
        strbuf_add_span(copy, indented);
    } else if (use == USE_DAMAGED) {
        strbuf_add_span(copy, (struct span){indented.start, line->text.start});
        add_skeleton(copy, line->text);
    } else if (use == USE_PROMPT) {
        add_prompt(copy, line->text);
    } else if (use == USE_FOREIGN) {
        strbuf_add(copy, "(left out)");
    }
}

/* Only the parsers know what they understand, so they read the source once more. */
static void copy_lines(struct strbuf *copy, struct span bytes, const struct read_options *options)
{
    struct capture capture;
    struct observations observations = {0};
    struct section section = {.capture = &capture, .observations = &observations};
    struct copying copying = {.copy = copy, .line = 1};
    struct stream stream;
    capture_init(
        &capture, "",
        &(struct read_options){.limits = options->limits, .date_order = options->date_order});
    ARRAY_PUSH(capture.sources)->path = "";
    stream_init_memory(&stream, &bytes);
    text_source_watch(&section, &stream, &(struct line_watcher){copy_line, &copying});
    if (!copying.is_cut)
        strbuf_add_char(copy, '\n');
    stream_release(&stream);
    observations_release(&observations);
    capture_release(&capture);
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

/* Keeps the values, and not the commands or HTTP headers around them. */
static void copy_json(struct strbuf *copy, struct span rest)
{
    size_t depth = 0;
    span_take(&rest, "\xef\xbb\xbf");
    while (!span_is_empty(rest)) {
        const char *newline = memchr(rest.start, '\n', span_length(rest));
        struct span line = {rest.start, newline ? newline : rest.end};
        struct span text = span_trim(line);
        if (terminal_is_prompt(text))
            depth = 0;
        else if (depth || span_starts_with(text, "[]") ||
                 (!span_is_empty(text) && strchr("[{", *text.start) &&
                  json_pieces_find_start(rest) == text.start))
            depth = copy_json_line(copy, line, depth);
        strbuf_add(copy, newline ? "\n" : "");
        rest.start = line.end + (newline != NULL);
    }
}

static bool is_known_by_path(const char *path)
{
    struct pattern_cache patterns = {0};
    bool is_known = format_for_path(&patterns, path);
    pattern_cache_release(&patterns);
    return is_known;
}

unsigned understood_copy(struct strbuf *copy, const char *path, struct span bytes,
                         const struct read_options *options)
{
    struct span head = {bytes.start,
                        bytes.start + MIN(span_length(bytes), (size_t)STREAM_HEAD_SIZE)};
    const struct format *format = format_for_head(head);
    struct span value = span_take_field(&head, '\n');
    if (!format && is_known_by_path(path))
        strbuf_format(copy, "%.*s\n", SPAN_ARGUMENTS(value));
    else if (!format)
        copy_lines(copy, bytes, options);
    else if (format == &format_ufm_json)
        copy_json(copy, bytes);
    else /* a cache or one of ibtriage's own files, of which every part is read */
        strbuf_add_span(copy, bytes);
    if (format == &format_ibnetdiscover_cache)
        return cache_blank_keys(copy->bytes, copy->length);
    return copy->length ? secrets_blank_columns(copy->bytes, copy->length) +
                              secrets_blank_text(copy->bytes, copy->length)
                        : 0;
}
