/* ibnetdiscover -p: one row for each port, linked or not.
 *
 *     CA 139  1 0x<port guid> 4x QDR - SW 142 36 0x<port guid> ( 'node7 HCA-1' - 'leaf4' )
 *     SW 142 35 0x<port guid> 4x ???                             'leaf4'
 */
#include "parsers/tokens.h"

#define NAME_SEPARATOR "' - '"

/* Two names that cannot be told apart yet, because one of them holds the separator. */
struct joined_names {
    uint32_t local, peer;
    const char *text;
};

typedef ARRAY(struct joined_names) joined_array;

static enum line_verdict take_end(struct span *line, enum node_kind *kind, struct row_end *end)
{
    *kind = take_kind(line, "SW", "CA", "RT");
    if (!*kind || !take_lid(line, &end->lid))
        return LINE_FOREIGN;
    if (!take_port_number(line, &end->number) || !end->number)
        return LINE_BROKEN;
    return take_guid(line, &end->guid);
}

static void add_node(struct section *section, enum node_kind kind, struct row_end *end)
{
    end->node = scan_node_by_port_guid(section->scan, end->guid, section->line.number);
    section->scan->nodes.items[end->node].kind = (uint8_t)kind;
}

static void name_both(struct section *section, struct joined_names ends, struct span names,
                      const char *separator)
{
    section_name_node(section, ends.local, (struct span){names.start, separator}, true);
    section_name_node(section, ends.peer,
                      (struct span){separator + strlen(NAME_SEPARATOR), names.end}, false);
}

static const char *next_separator(struct span names, const char *previous)
{
    return span_find((struct span){previous ? previous + 1 : names.start, names.end},
                     NAME_SEPARATOR);
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    joined_array *joined = section->state;
    struct row row = {.peer.node = NONE, .line = section->line.number, .presence = PORT_NO_PEER};
    enum node_kind kind;
    enum node_kind peer_kind = KIND_UNKNOWN;
    struct rate rate = {0};
    struct span names;
    enum line_verdict verdict = take_end(&line, &kind, &row.local);
    if (verdict != LINE_READ)
        return verdict;
    if (!take_width(&line, &rate.width))
        return LINE_BROKEN;
    rate.speed = (uint8_t)speed_from_name(span_take_word(&line));
    if (span_take(&line, "-")) {
        verdict = take_end(&line, &peer_kind, &row.peer);
        if ((verdict != LINE_READ && verdict != LINE_MASKED) || !span_take(&line, "("))
            return LINE_BROKEN;
        row.presence = verdict == LINE_READ ? PORT_LINKED : PORT_PEER_UNKNOWN;
        row.rate = rate; /* an unlinked port shows a rate too, which means nothing */
    }
    if (!take_quoted(&line, '\'', &names))
        return LINE_BROKEN;
    const char *separator = next_separator(names, NULL);
    if (peer_kind && (!separator || !span_take(&line, ")")))
        return LINE_BROKEN;

    section_start_over_on_repeat(section, &row.local);
    add_node(section, kind, &row.local);
    if (row.presence == PORT_LINKED) {
        add_node(section, peer_kind, &row.peer);
        struct joined_names ends = {row.local.node, row.peer.node, NULL};
        if (next_separator(names, separator)) {
            ends.text = arena_text(&section->capture->arena, names.start, span_length(names));
            *ARRAY_PUSH(*joined) = ends;
        } else {
            name_both(section, ends, names, separator);
        }
    } else if (!peer_kind && !(section->line.is_unterminated &&
                               section->scan->nodes.items[row.local.node].name)) {
        section_name_node(section, row.local.node, names, true);
    }
    scan_add_row(section->scan, &row);
    return verdict;
}

/* The separator that leaves one of the two nodes the name that its other rows give it. */
static const char *settle_separator(const struct scan *scan, const struct joined_names *ends)
{
    const struct scan_node *local = &scan->nodes.items[ends->local];
    const struct scan_node *peer = &scan->nodes.items[ends->peer];
    struct span names = span_of(ends->text);
    /* Descriptions have 64 bytes, so more candidates than this are noise. */
    int candidates = 32;
    for (const char *at = NULL; candidates-- && (at = next_separator(names, at));) {
        struct span first = span_trim((struct span){names.start, at});
        struct span second = span_trim((struct span){at + strlen(NAME_SEPARATOR), names.end});
        if ((local->name && hash_span(first) == local->name_hash) ||
            (peer->name && hash_span(second) == peer->name_hash))
            return at;
    }
    return NULL;
}

static void finish(struct section *section)
{
    joined_array *joined = section->state;
    for (int pass = 0; pass < 3; pass++) {
        ARRAY_EACH (struct joined_names, ends, *joined) {
            const char *separator = settle_separator(section->scan, ends);
            if (!separator && pass == 2)
                separator = next_separator(span_of(ends->text), NULL);
            if (separator)
                name_both(section, *ends, span_of(ends->text), separator);
        }
    }
    free(joined->items);
    *joined = (joined_array){0};
}

static bool recognizes_line(struct span line)
{
    struct row_end end;
    enum node_kind kind;
    uint8_t width;
    enum line_verdict verdict = take_end(&line, &kind, &end);
    return (verdict == LINE_READ || verdict == LINE_MASKED) && take_width(&line, &width);
}

const struct format format_ibnetdiscover_ports = {
    .traits = {.name = "ibnetdiscover-ports", .has_topology = true, .ends_at_start_node = true},
    .is_bare_rows = true,
    .state_size = sizeof(joined_array),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = finish,
};
