#include "src/model/observations.h"

void observations_learn_name(struct observations *observations, uint64_t guid, const char *name,
                             bool is_switch)
{
    uint32_t count = observations->event_names.count;
    if (guid && index_map_claim(&observations->name_by_guid, guid, count) == count)
        *ARRAY_PUSH(observations->event_names) = (struct event_name){guid, name, is_switch};
}

void observations_release_rows(struct observations *observations)
{
    ARRAY_EACH (struct scan *, scan, observations->scans) {
        free((*scan)->rows.items);
        memset(&(*scan)->rows, 0, sizeof(*scan)->rows);
    }
}

void observations_release(struct observations *observations)
{
    free(observations->events.items);
    free(observations->event_logs.items);
    free(observations->event_names.items);
    index_map_release(&observations->name_by_guid);
    ARRAY_EACH (struct scan *, scan, observations->scans)
        scan_destroy(*scan);
    free(observations->scans.items);
    ARRAY_EACH (struct packed_run, run, observations->pack.runs)
        free(run->scans.items);
    free(observations->pack.runs.items);
    strbuf_release(&observations->kept_of_line);
    free(observations->texts.items);
    index_map_release(&observations->text_by_hash);
    index_map_release(&observations->phy_key_by_name);
}
