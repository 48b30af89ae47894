#include "src/analysis/assessment.h"

#include "src/timeline/host_events.h"

text_array impact_hosts(const struct impact *impact, enum host_loss loss)
{
    text_array hosts = {0};
    ARRAY_EACH (const char *const, host, impact->failing[loss].names)
        *ARRAY_PUSH(hosts) = *host;
    ARRAY_EACH (const char *const, host, impact->allowed[loss].names)
        *ARRAY_PUSH(hosts) = *host;
    return hosts;
}

void assessment_release(struct assessment *assessment)
{
    ARRAY_EACH (struct result, result, assessment->results)
        result_release(result);
    free(assessment->results.items);
    free(assessment->incidents.items);
    free(assessment->waiver_matches);
    free(assessment->notes.items);
    free(assessment->limits.items);
    free(assessment->ports.items);
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++) {
        free(assessment->impact.failing[loss].names.items);
        free(assessment->impact.allowed[loss].names.items);
    }
    arena_release(&assessment->arena);
}

index_array assessment_interruptions(const struct assessment *assessment)
{
    const struct timeline *timeline = &assessment->case_file->timeline;
    index_array indexes = {0};
    struct host_events filter;
    host_events_begin(&filter, timeline, assessment->options.hosts);
    for (uint32_t i = 0; i < timeline->interruptions.count; i++) {
        const struct interruption *interruption = &timeline->interruptions.items[i];
        const struct result *judge = assessment->main;
        ARRAY_EACH (const struct result, result, assessment->results) {
            if (result->is_diff &&
                timeline_event(timeline, interruption->event)->subnet == result->subnet->number)
                judge = result;
        }
        if (host_events_interruption_distance(&filter, interruption) == NONE)
            continue;
        if (result_spans(judge, interruption->start) ||
            (interruption->end && result_spans(judge, interruption->end)))
            *ARRAY_PUSH(indexes) = i;
    }
    host_events_release(&filter);
    return indexes;
}
