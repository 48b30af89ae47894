#include "parsers/observations.h"

#include "src/base/printable.h"

const char *observations_text(struct observations *observations, struct arena *arena,
                              struct span raw)
{
    uint32_t index =
        index_map_claim(&observations->text_by_hash, hash_span(raw), observations->texts.count);
    if (index == observations->texts.count)
        *ARRAY_PUSH(observations->texts) = printable_name(arena, raw);
    return observations->texts.items[index];
}

void observations_release(struct observations *observations)
{
    ARRAY_EACH (struct scan *, scan, observations->scans)
        scan_destroy(*scan);
    free(observations->scans.items);
    free(observations->texts.items);
    index_map_release(&observations->text_by_hash);
}
