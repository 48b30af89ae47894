/* ibtriage export: the graph of one capture. */
#include <sys/stat.h>

#include "src/cli/commands.h"
#include "src/cli/output.h"
#include "src/cli/reporting.h"
#include "src/report/database/database.h"
#include "src/report/export/graph.h"

static void (*const writers[])(FILE *, const struct graph *) = {
    export_graphml, export_json, export_csv, export_dot, export_ibnetdiscover};

static int write_graph(struct request *request, const struct graph *graph)
{
    const char *obstacle = writers[request->format] == export_ibnetdiscover
                               ? export_ibnetdiscover_obstacle(graph)
                               : NULL;
    if (obstacle)
        return complain("ibnetdiscover's format cannot hold this graph: %s", obstacle);
    const char *gap = graph_gap(graph);
    struct stat old;
    if (gap && writers[request->format] == export_graphml && request->output_path &&
        stat(request->output_path, &old) == 0 && S_ISREG(old.st_mode) && old.st_size)
        return complain("%s: not replaced, since the capture is partial: %s", request->output_path,
                        gap);
    if (!output_begin(request))
        return STATUS_TROUBLE;
    writers[request->format](request->output.stream, graph);
    return gap ? complain("the graph is partial, as the capture is: %s. No diff "
                          "against it can be clean.",
                          gap)
               : EXIT_SUCCESS;
}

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

static int write_database(struct request *request, const struct assessment *assessment)
{
    if (!output_begin(request))
        return STATUS_TROUBLE;
    const char *path = request->output.temporary;
    const char *error = path ? database_save(assessment, path, &request->arena)
                             : "a database needs -o with a regular file";
    request->output.has_failed = error && path;
    return error ? complain("%s", error) : EXIT_SUCCESS;
}

static int deliver(struct request *request, const struct loaded *loaded,
                   const struct assessment *assessment)
{
    if (request->format == COUNT_OF(writers))
        return write_database(request, assessment);
    if (!input_has_scan(loaded->inputs))
        return complain_of_lack_of_scan(&loaded->inputs[0].capture);
    struct graph *graph = graph_create(assessment, request->wants_volatile_facts);
    int status = write_graph(request, graph);
    graph_destroy(graph);
    if (status == EXIT_SUCCESS && loaded->case_file.subnets.count > 1 &&
        writers[request->format] == export_ibnetdiscover)
        tell_user("note: this format holds one subnet, and this is subnet %u of %u. --run chooses "
                  "another; ibtriage show lists them.",
                  assessment->main->subnet->number, loaded->case_file.subnets.count);
    if (status == EXIT_SUCCESS && writers[request->format] == export_graphml)
        warn_of_accepted_faults(assessment);
    return status;
}

int command_export(struct request *request)
{
    return analyse_and_deliver(request, 1, deliver);
}
