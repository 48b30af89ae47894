#include "parsers/user/plan_headings.h"

#define NEAR "source|src|from|local|a"
#define FAR "destination|dest|dst|to|remote|peer|target|neighbou?r|connect(?:ed|s)to|b|z"
#define NODE "node|device|switch|host|system|leaf|spine|server"

/* On a heading's letters and digits. Groups 1 and 10 name the near end, 2 and 11 the far one, and 3
 * to 9 are the fields. */
static const char grammar[] =
    "(?i)^(?:side|end)?(?:(" NEAR ")|(" FAR "))?(?:side|end)?(?:((?:" NODE
    ")(?:name|description)?|name|"
    "description)|(?:" NODE
    "|hca|ib)?(?:(port(?:number|num|no)?|interface|termination)|((?:port)?label)|"
    "(hca|adapter)|((?:port)?guid)|(rack|cabinet)|(r?u|(?:rack)?unit|elevation)))?(?:(" NEAR
    "|1)|(" FAR "|2))?$";
enum { GROUP_NEAR = 1, GROUP_FAR, GROUP_FIELDS, GROUP_NEAR_AFTER = 10, GROUP_FAR_AFTER };

enum { NO_END = -1 };

/* What a heading calls its node, as in "Leaf Port". The sign tells switches from hosts. */
static const struct noun {
    const char *word;
    int sign;
} nouns[] = {{"leaf", 1}, {"spine", 1},    {"switch", 1}, {"host", -1},  {"server", -1},
             {"hca", -1}, {"adapter", -1}, {"node", 0},   {"device", 0}, {"system", 0}};

struct heading {
    uint32_t column;
    enum sheet_field field;
    int end;                 /* that it states, or NO_END */
    const struct noun *noun; /* may be NULL */
    bool is_vague, may_be_port, is_placed;
};

struct layout {
    ARRAY(struct heading) headings;
    uint32_t (*columns)[FIELD_COUNT];
    const struct noun *nouns[2];
};

static bool has_group(const struct pattern *match, unsigned group)
{
    return !span_is_empty(pattern_group(match, group));
}

static bool read_heading(struct span letters, struct heading *heading)
{
    struct pattern *match = pattern_find(grammar, letters);
    if (!match || (span_length(letters) < 2 && !span_equals(letters, "u")))
        return false;
    heading->field = FIELD_COUNT - 1;
    while (heading->field > FIELD_NAME && !has_group(match, GROUP_FIELDS + heading->field))
        heading->field--;
    heading->end = has_group(match, GROUP_NEAR) || has_group(match, GROUP_NEAR_AFTER) ? 0 : NO_END;
    if (has_group(match, GROUP_FAR) || has_group(match, GROUP_FAR_AFTER))
        heading->end = 1;
    /* NetBox has side_a_device, and then side_a_name for its port. */
    heading->may_be_port = span_equals(pattern_group(match, GROUP_FIELDS), "name");
    heading->is_vague =
        heading->may_be_port || span_equals(pattern_group(match, GROUP_FIELDS), "description");
    for (size_t i = 0; i < COUNT_OF(nouns) && !heading->noun; i++)
        heading->noun = span_find(letters, nouns[i].word) ? &nouns[i] : NULL;
    return true;
}

static void read_headings(struct layout *layout, const struct csv_rows *row, bool takes_vague_names)
{
    SCOPED(strbuf) letters = {0};
    for (uint32_t column = 0; column < row->cell_ends.count; column++) {
        strbuf_truncate(&letters, 0);
        for (struct span cell = csv_rows_cell(row, column); !span_is_empty(cell); cell.start++) {
            if (is_letter(*cell.start) || is_digit(*cell.start))
                strbuf_add_char(&letters, (char)(*cell.start | 0x20));
        }
        struct heading heading = {.column = column};
        if (read_heading(strbuf_span(&letters), &heading) &&
            (takes_vague_names || !heading.is_vague || heading.end != NO_END))
            *ARRAY_PUSH(layout->headings) = heading;
    }
}

static void place(struct layout *layout, struct heading *heading, int end)
{
    if (heading->is_placed || layout->columns[end][heading->field] != NONE)
        return;
    layout->columns[end][heading->field] = heading->column;
    heading->is_placed = true;
    if (!layout->nouns[end] && (heading->field == FIELD_NAME || heading->field == FIELD_GUID))
        layout->nouns[end] = heading->noun;
}

static void place_by_stated_end(struct layout *layout, bool are_vague)
{
    ARRAY_EACH (struct heading, heading, layout->headings) {
        if (heading->end == NO_END || heading->is_vague != are_vague)
            continue;
        if (heading->may_be_port && layout->columns[heading->end][FIELD_NAME] != NONE)
            heading->field = FIELD_PORT;
        place(layout, heading, heading->end);
        heading->is_placed = true;
    }
}

static int likeness(const struct noun *a, const struct noun *b)
{
    if (!a || !b)
        return 0;
    return a == b ? 2 : a->sign * b->sign;
}

static void place_by_noun(struct layout *layout, enum sheet_field field)
{
    ARRAY_EACH (struct heading, heading, layout->headings) {
        int near = likeness(heading->noun, layout->nouns[0]);
        int far = likeness(heading->noun, layout->nouns[1]);
        if (heading->field == field && near != far)
            place(layout, heading, far > near);
    }
}

/* A column is about the name before it, unless both of its kind stand on one side of the second
 * name. Then they are in the order of the names. */
static void place_by_position(struct layout *layout, enum sheet_field field)
{
    int first = layout->columns[1][FIELD_NAME] < layout->columns[0][FIELD_NAME];
    uint32_t second_name = field == FIELD_NAME ? NONE : layout->columns[!first][FIELD_NAME];
    uint32_t counts[2] = {0};
    if (field == FIELD_NAME)
        first = 0;
    ARRAY_EACH (const struct heading, heading, layout->headings)
        counts[heading->column > second_name] += heading->field == field && !heading->is_placed;
    ARRAY_EACH (struct heading, heading, layout->headings) {
        if (heading->field != field)
            continue;
        bool is_second = heading->column > second_name && (counts[0] || counts[1] == 1);
        place(layout, heading, first ^ is_second);
        if (!counts[0] || !counts[1])
            place(layout, heading, first ^ !is_second);
    }
}

void plan_headings_find(uint32_t columns[2][FIELD_COUNT], const struct csv_rows *row,
                        bool takes_vague_names)
{
    static const enum sheet_field others[] = {FIELD_GUID,    FIELD_PORT, FIELD_LABEL,
                                              FIELD_ADAPTER, FIELD_RACK, FIELD_UNIT};
    struct layout layout = {.columns = columns};
    memset(columns, 0xff, 2 * sizeof *columns);
    read_headings(&layout, row, takes_vague_names);
    place_by_stated_end(&layout, false);
    place_by_stated_end(&layout, true);
    place_by_position(&layout, FIELD_NAME);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        place_by_noun(&layout, others[i]);
        place_by_position(&layout, others[i]);
    }
    free(layout.headings.items);
}
