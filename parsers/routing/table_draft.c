#include "parsers/routing/table_draft.h"

enum { LID_COUNT = LID_LAST_UNICAST + 1 };

void table_begin(struct section *section, uint64_t guid)
{
    struct table_draft *draft = section->state;
    table_end(section, false);
    *draft = (struct table_draft){guid, section->line.number, .exits = draft->exits,
                                  .owners = draft->owners};
}

static void extend(struct table_draft *draft, uint32_t size)
{
    draft->exits = draft->exits ? draft->exits : reallocate(NULL, LID_COUNT, 1);
    for (; draft->size < size; draft->size++)
        draft->exits[draft->size] = EXIT_UNREAD;
}

enum line_verdict table_add_row(struct section *section, uint64_t lid, uint64_t exit)
{
    struct table_draft *draft = section->state;
    if (!draft->guid || lid >= LID_COUNT || exit > EXIT_NONE)
        return LINE_BROKEN;
    /* LIDs only rise, so a heading was lost, and this row is another switch's. */
    if (lid < draft->size) {
        draft->size = 0;
        table_end(section, false);
        return LINE_BROKEN;
    }
    extend(draft, (uint32_t)lid + 1);
    draft->exits[lid] = (uint8_t)exit;
    draft->rows++;
    return LINE_READ;
}

void table_end(struct section *section, bool is_whole)
{
    struct table_draft *draft = section->state;
    if (!draft->guid)
        return;
    is_whole &= !draft->is_damaged && draft->last_lid < LID_COUNT;
    extend(draft, is_whole ? draft->last_lid + 1 : 0);
    for (uint32_t lid = draft->first_lid; is_whole && lid + draft->omits_last <= draft->last_lid;
         lid++)
        draft->exits[lid] = draft->exits[lid] == EXIT_UNREAD ? EXIT_NONE : draft->exits[lid];
    struct forwarding_table *table =
        arena_allocate(&section->capture->arena, sizeof *table + draft->size);
    table->size = draft->size;
    table->is_whole = is_whole && draft->first_lid <= 1;
    memcpy(table->exits, draft->exits, draft->size);
    section_add_reading(section, (struct reading){.value.table = table,
                                                  .guid = draft->guid,
                                                  .line = draft->line,
                                                  .kind = draft->is_planned ? READING_PLANNED_TABLE
                                                                            : READING_TABLE});
    section->observations->node_count += draft->size / ENTRIES_OF_A_NODE;
    draft->guid = 0;
}

void table_finish(struct section *section)
{
    struct table_draft *draft = section->state;
    table_end(section, false);
    free(draft->exits);
    index_map_release(&draft->owners);
}
