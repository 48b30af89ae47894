#include "src/cli/request.h"

void request_release(struct request *request)
{
    free(request->zones.items);
    free(request->event_files.items);
    free(request->workload.marks.items);
    free(request->workload.jobs.items);
    free(request->workload.stays.items);
    free(request->filter.types.items);
    host_set_release(&request->hosts);
    pattern_destroy(request->filter.node);
    pseudonyms_release(&request->pseudonyms);
    arena_release(&request->arena);
}
