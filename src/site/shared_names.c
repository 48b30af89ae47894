#include "src/site/shared_names.h"

#include "src/site/names.h"

enum {
    PIECES_MAX = 32,        /* of a name */
    PIECES_IN_PART_MAX = 5, /* "hall2-r07" has four */
    UNIT_DIGITS = 2,        /* "sw0712" may be unit 12 of rack 07 */
    JOINED_DIGITS_MAX = 6,
};

/* A part of a name, with the chosen switches that have it. */
struct part {
    struct span text;
    unsigned clarity;
    bool is_excluded, cuts_number;
    index_array nodes;
};

struct search {
    ARRAY(struct part) parts;
    struct index_map by_key;
};

static bool is_word_byte(char c)
{
    return is_letter(c) || (uint8_t)c >= 0x80;
}

/* Runs of letters, and runs of digits. */
static unsigned split_name(struct span name, struct span pieces[PIECES_MAX])
{
    unsigned count = 0;
    for (const char *at = name.start; at < name.end && count + 2 <= PIECES_MAX;) {
        struct span piece = {at, at};
        bool is_number = is_digit(*at);
        while (piece.end < name.end && (is_number ? is_digit : is_word_byte)(*piece.end))
            piece.end++;
        at = span_is_empty(piece) ? at + 1 : piece.end;
        if (is_number && span_length(piece) > UNIT_DIGITS &&
            span_length(piece) <= JOINED_DIGITS_MAX) {
            pieces[count++] = (struct span){piece.start, piece.end - UNIT_DIGITS};
            piece.start = piece.end - UNIT_DIGITS;
        }
        if (!span_is_empty(piece))
            pieces[count++] = piece;
    }
    return count;
}

static bool has_letter(struct span text)
{
    while (!span_is_empty(text) && !is_word_byte(*text.start))
        text.start++;
    return !span_is_empty(text);
}

static bool is_like_place(const struct part *part)
{
    static const char roles[] = "(?i)leaf|spine|core|edge|sw|tor|ib|lf";
    return has_letter(part->text) && !part->cuts_number && !pattern_find(roles, part->text);
}

/* Of parts that the same switches have, people would say the clearest. 0 is too unclear to use. */
static struct part describe_part(struct span name, struct span text)
{
    char before = (char)(text.start > name.start ? text.start[-1] : 0);
    char after = (char)(text.end < name.end ? *text.end : 0);
    bool is_word =
        !is_digit(before) && !is_word_byte(before) && !is_digit(after) && !is_word_byte(after);
    struct part part = {.text = text,
                        .cuts_number = (is_digit(before) && is_digit(*text.start)) ||
                                       (is_digit(after) && is_digit(text.end[-1]))};
    bool drops_label = is_word_byte(before) && is_digit(*text.start); /* "01-leaf" of "p01-leaf" */
    if (is_word || span_length(text) > 1)
        part.clarity = 1U + 8U * has_letter(text) + 4U * !part.cuts_number +
                       2U * (is_word || (is_word_byte(*text.start) && is_digit(text.end[-1]))) +
                       !drops_label;
    return part;
}

/* The chosen switches come first, since the others only rule parts out. */
static void note_part(struct search *search, struct part found, uint64_t key, uint32_t node,
                      bool is_chosen)
{
    uint32_t index = is_chosen ? index_map_claim(&search->by_key, key, search->parts.count)
                               : index_map_get(&search->by_key, key);
    if (index == search->parts.count)
        *ARRAY_PUSH(search->parts) = found;
    if (index == NONE)
        return;
    struct part *part = &search->parts.items[index];
    if (!is_chosen)
        part->is_excluded = true;
    else if (!part->nodes.count || part->nodes.items[part->nodes.count - 1] != node)
        *ARRAY_PUSH(part->nodes) = node;
}

static void note_name(struct search *search, const struct fabric *fabric, uint32_t node,
                      bool is_chosen)
{
    struct node real = *fabric_node(fabric, node);
    real.name = real_text(fabric->real_names, node_description(&real));
    struct span name = node_system(&real);
    struct span pieces[PIECES_MAX];
    unsigned count = split_name(name, pieces);
    for (unsigned first = 0; first < count; first++) {
        for (unsigned last = first; last < MIN(count, first + PIECES_IN_PART_MAX); last++) {
            struct part part =
                describe_part(name, (struct span){pieces[first].start, pieces[last].end});
            /* A bare number means something else in another place of the name. */
            uint64_t key = hash_mix(hash_span(part.text), has_letter(part.text) ? 0 : count - last);
            if (part.clarity || !is_chosen)
                note_part(search, part, key, node, is_chosen);
        }
    }
}

static int compare_parts(const void *left, const void *right)
{
    const struct part *a = left;
    const struct part *b = right;
    if (a->clarity != b->clarity)
        return COMPARE(b->clarity, a->clarity);
    if (span_length(a->text) != span_length(b->text))
        return COMPARE(span_length(a->text), span_length(b->text));
    return memcmp(a->text.start, b->text.start, span_length(a->text));
}

shared_name_array shared_names_find(const struct site *site, struct arena *arena,
                                    const uint8_t *roles)
{
    const struct fabric *fabric = site->fabric;
    struct search search = {0};
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (const uint32_t, node, site->switches) {
            if (roles[*node] == (pass ? NAME_EXCLUDED : NAME_CHOSEN))
                note_name(&search, fabric, *node, !pass);
        }
    }
    ARRAY_SORT(search.parts, compare_parts);
    shared_name_array names = {0};
    SCOPED(index_map) by_nodes = {0};
    ARRAY_EACH (struct part, part, search.parts) {
        uint64_t key = 0;
        ARRAY_EACH (const uint32_t, node, part->nodes)
            key = hash_mix(key, *node + 1);
        if (part->is_excluded || part->nodes.count < 2 || !index_map_add(&by_nodes, key)) {
            free(part->nodes.items);
            continue;
        }
        const char *text = arena_text(arena, part->text.start, span_length(part->text));
        *ARRAY_PUSH(names) = (struct shared_name){shown_text(fabric->real_names, text), part->nodes,
                                                  is_like_place(part)};
    }
    index_map_release(&search.by_key);
    free(search.parts.items);
    return names;
}

void shared_names_release(shared_name_array *names)
{
    ARRAY_EACH (struct shared_name, name, *names)
        free(name->nodes.items);
    free(names->items);
}
