#include "parsers/ibdiagnet/db_csv_tally.h"

struct db_tally *db_tally_of(struct db_tallies *tallies, struct section *section, struct span name,
                             const struct db_section *reader)
{
    uint32_t index = index_map_claim(&tallies->by_name, hash_span(name), tallies->sections.count);
    if (index == tallies->sections.count)
        *ARRAY_PUSH(tallies->sections) = (struct db_tally){
            .reader = reader, .name = section_text(section, name), .line = section->line.number};
    return &tallies->sections.items[index];
}

void db_tally_damage(struct db_tally *tally, uint32_t line, const char *cause)
{
    if (tally->damage)
        return;
    tally->damage = cause;
    tally->line = line;
}

bool db_tally_check(const struct db_tally *tally, struct section *section, bool hides_faults)
{
    const char *cause = tally->damage;
    if (!cause && tally->rows < tally->stated_rows)
        cause = arena_format(&section->capture->arena,
                             "has %u of the %u rows that the index table states", tally->rows,
                             tally->stated_rows);
    if (!cause && tally->is_in_doubt && !tally->is_indexed)
        cause = "lacks its first or last lines";
    if (cause)
        (hides_faults ? capture_limit : capture_note)(section->capture, "%s:%u: section %s %s",
                                                      section_path(section), tally->line,
                                                      tally->name, cause);
    return !cause;
}

void db_tallies_release(struct db_tallies *tallies)
{
    free(tallies->sections.items);
    index_map_release(&tallies->by_name);
}
