#include "src/wording/guesses.h"

#include "src/site/names.h"
#include "src/wording/phrases.h"

enum { NAMES_WIDTH = 60, NUMBER_DIGITS_MAX = 6 };

const char *phrase_absent_rails(struct arena *arena, const struct absent_switches *facts)
{
    if (!facts->rail_count)
        return NULL;
    text_array rails = {0};
    for (uint32_t i = 0; i < facts->rail_count; i++)
        *ARRAY_PUSH(rails) = facts->rails[i];
    names_sort(&rails);
    const char *text = arena_format(arena, "%s %s", phrase_agree(rails.count, "rail", "rails"),
                                    names_as_ranges(arena, &rails, NAMES_WIDTH));
    free(rails.items);
    return text;
}

static const char *name_of_switch(const struct result *result, struct arena *arena,
                                  const struct finding *finding, uint32_t node)
{
    uint32_t side = finding->witness.side;
    return phrase_box(
        result, arena,
        (struct port_ref){side, fabric_node(result_fabric(result, side), node)->first_port});
}

/* Sorted. The caller frees the items. */
static text_array names_of_switches(const struct result *result, struct arena *arena,
                                    const struct finding *finding, const uint32_t *nodes,
                                    uint32_t count)
{
    text_array names = {0};
    for (uint32_t i = 0; i < count; i++)
        *ARRAY_PUSH(names) = name_of_switch(result, arena, finding, nodes[i]);
    names_sort(&names);
    return names;
}

/* For names that differ in one number alone, and skip one value of it; else NULL. */
static const char *find_skipped_name(struct arena *arena, const text_array *names)
{
    const char *first = names->items[0];
    size_t start = 0;
    while (first[start] && first[start] == names->items[names->count - 1][start])
        start++;
    while (start && is_digit(first[start - 1]))
        start--;
    size_t width = strspn(first + start, "0123456789");
    unsigned long lowest = strtoul(first + start, NULL, 10);
    const char *skipped = NULL;
    uint32_t next = 0;
    for (unsigned long number = lowest; width && width <= NUMBER_DIGITS_MAX && next < names->count;
         number++) {
        const char *name = arena_format(arena, "%.*s%0*lu%s", (int)start, first, (int)width, number,
                                        first + start + width);
        if (strcmp(name, names->items[next]) == 0)
            next++;
        else if (skipped)
            return NULL;
        else
            skipped = name;
    }
    return skipped;
}

const char *guess_name_of_absent_switch(const struct result *result, struct arena *arena,
                                        const struct finding *finding)
{
    const struct absent_switches *facts = finding->facts.absent;
    const struct fabric *fabric = result_fabric(result, finding->witness.side);
    /* The numbers in pseudonyms mean nothing. */
    if (facts->count > 1 || fabric->real_names)
        return NULL;
    text_array names =
        names_of_switches(result, arena, finding, facts->siblings, facts->sibling_count);
    const char *name = find_skipped_name(arena, &names);
    free(names.items);
    for (uint32_t node = 0; name && node < fabric->nodes.count; node++) {
        if (node_is_switch(fabric_node(fabric, node)) &&
            strcmp(name, name_of_switch(result, arena, finding, node)) == 0)
            return NULL;
    }
    return name;
}

static void add_switches(struct strbuf *text, const struct result *result, struct arena *arena,
                         const struct finding *finding, const uint32_t *nodes, uint32_t count)
{
    text_array names = names_of_switches(result, arena, finding, nodes, count);
    strbuf_add(text, names_as_ranges(arena, &names, NAMES_WIDTH));
    free(names.items);
}

const char *detail_switch_absent(const struct detail *detail)
{
    const struct result *result = detail->result;
    const struct finding *finding = detail->finding;
    const struct absent_switches *facts = finding->facts.absent;
    struct arena *arena = detail->arena;
    struct strbuf text = {0};
    strbuf_format(
        &text,
        facts->spine_count
            ? "these ports work, but their %u hosts have %u of the usual %u links, and reach only "
            : "these %u switches have %u of the usual %u uplinks, and reach only ",
        finding->port_count, facts->cables, facts->usual_cables);
    add_switches(&text, result, arena, finding, facts->siblings, facts->sibling_count);
    if (facts->spine_count)
        strbuf_format(&text, "; %s", facts->free_number_count == 1 ? "port " : "ports ");
    for (uint32_t i = 0; i < facts->free_number_count; i++) {
        strbuf_add_list_separator(&text, i, facts->free_number_count);
        strbuf_format(&text, "%u%s", facts->free_numbers[i],
                      i + 1 == facts->free_number_count ? " " : "");
    }
    if (facts->spine_count) {
        strbuf_format(&text, "%s free on ", facts->free_number_count == 1 ? "is" : "are");
        add_switches(&text, result, arena, finding, facts->spines, facts->spine_count);
    }
    strbuf_add(&text, GUESS);
    return strbuf_finish(&text, arena);
}

const char *phrase_tier(unsigned tier)
{
    return tier == 1 ? "leaves" : tier == 2 ? "spines" : "core switches";
}

const char *phrase_guessed_end(const struct result *result, struct arena *arena,
                               struct port_ref end)
{
    const struct node *node = result_node(result, end);
    if (!node_is_switch(node))
        return node->host;
    return end.port == node->first_port ? phrase_connector_owner(result, arena, end)
                                        : phrase_connector(result, arena, end);
}

const char *detail_missing_cable(const struct detail *detail)
{
    const struct finding *finding = detail->finding;
    const struct majority_facts *facts = &finding->facts.majority;
    struct arena *arena = detail->arena;
    bool is_host = !node_is_switch(result_node(detail->result, finding->ports[0]));
    const char *own =
        finding->port_count == 1 ? counted(arena, facts->own, is_host ? "link" : "uplink")
        : facts->own ? arena_format(arena, "%s between them", counted(arena, facts->own, "cable"))
                     : "no cable between them";
    return arena_format(
        arena, "%s; %u of %u like %s have %u%s", own, facts->votes, facts->members,
        is_host ? "hosts"
                : phrase_tier(
                      result_node(detail->result, finding->ports[facts->is_vote_of_upper])->tier),
        facts->usual,
        facts->trap ? arena_format(arena, ", and OpenSM heard of a link's change there at %s UTC",
                                   time_to_second(arena, facts->trap->time))
                    : GUESS);
}

const char *detail_crossed(const struct detail *detail)
{
    const struct majority_facts *facts = &detail->facts->majority;
    struct port_ref own = {detail->finding->witness.side, detail->witness->peer};
    return arena_format(
        detail->arena,
        "belongs in %s, by %u of %u that are cabled alike: exchange that end with the one in "
        "%s" GUESS,
        phrase_connector(detail->result, detail->arena, (struct port_ref){own.side, facts->usual}),
        facts->votes, facts->members, phrase_connector(detail->result, detail->arena, own));
}

const char *detail_tier_mismatch(const struct detail *detail)
{
    return arena_format(detail->arena, "joins two %s, in a fabric that is otherwise a tree" GUESS,
                        phrase_tier(result_node(detail->result, detail->finding->witness)->tier));
}

const char *detail_rail_mismatch(const struct detail *detail)
{
    const struct majority_facts *facts = &detail->facts->majority;
    return arena_format(
        detail->arena, "%u of %u hosts on this leaf use their %s" GUESS, facts->votes,
        facts->members,
        fabric_node(result_fabric(detail->result, detail->finding->witness.side), facts->usual)
            ->device);
}
