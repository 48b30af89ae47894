/* ibtriage export: the graph of one capture. */
#include <sys/stat.h>

#include "src/cli/commands.h"
#include "src/report/database/database.h"
#include "src/report/export/graph.h"

static void (*const writers[])(FILE *, const struct graph *) = {
    export_graphml, export_json, export_csv, export_dot, export_ibnetdiscover};

static void warn_of_accepted_faults(const struct assessment *assessment)
{
    POINTER_EACH (struct incident, incident, assessment->incidents) {
        if (!incident_fails(incident))
            continue;
        tell_user(
            "note: a diff against this baseline accepts the faults that it has. The worst: %s.",
            incident->title);
        return;
    }
}

static int write_graph(struct request *request, const struct graph *graph)
{
    bool is_baseline = writers[request->format] == export_graphml;
    bool holds_one_subnet = writers[request->format] == export_ibnetdiscover;
    const char *obstacle = holds_one_subnet ? export_ibnetdiscover_obstacle(graph) : NULL;
    if (obstacle)
        return complain("ibnetdiscover's format cannot hold this graph: %s", obstacle);
    const char *gap = graph_gap(graph);
    const char *path = request->output_path;
    struct stat old;
    if (gap && is_baseline && path && stat(path, &old) == 0 && S_ISREG(old.st_mode) && old.st_size)
        return complain("%s: not replaced, since the capture is partial: %s", path, gap);
    if (!output_begin(request))
        return STATUS_TROUBLE;
    writers[request->format](request->output.stream, graph);
    if (gap)
        return complain(
            "the graph is partial, as the capture is: %s. No diff against it can be clean.", gap);
    if (holds_one_subnet && request->case_file.subnets.count > 1)
        tell_user("note: this format holds one subnet, and this is subnet %u of %u. --run chooses "
                  "another; ibtriage show lists them.",
                  request->assessment.main->subnet->number, request->case_file.subnets.count);
    if (is_baseline)
        warn_of_accepted_faults(&request->assessment);
    return EXIT_SUCCESS;
}

static int write_database(struct request *request)
{
    if (!output_begin(request))
        return STATUS_TROUBLE;
    if (!*request->output.temporary)
        return complain("a database needs -o with a regular file");
    const char *error =
        database_save(&request->assessment, request->output.temporary, &request->arena);
    request->output.has_failed = error;
    return error ? complain("%s", error) : EXIT_SUCCESS;
}

int command_export(struct request *request)
{
    if (!load_and_assess(request, request->operands.items, 1, 1))
        return STATUS_TROUBLE;
    if (request->format == COUNT_OF(writers))
        return write_database(request);
    if (!input_has_scan(request->inputs))
        return complain_of_lack_of_scan(&request->inputs->capture);
    struct graph *graph = graph_create(&request->assessment, request->wants_volatile_facts);
    int status = write_graph(request, graph);
    graph_destroy(graph);
    return status;
}
