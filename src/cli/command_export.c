/* ibtriage export: the graph of one capture. */
#include <sys/stat.h>

#include "src/cli/anonymizing.h"
#include "src/cli/commands.h"
#include "src/cli/output.h"
#include "src/cli/reporting.h"
#include "src/report/database/database.h"
#include "src/report/export/graph.h"

static const char *const format_names[] = {"graphml",       "json",   "csv", "dot",
                                           "ibnetdiscover", "sqlite", NULL};
static void (*const writers[])(FILE *, const struct graph *) = {
    export_graphml, export_json, export_csv, export_dot, export_ibnetdiscover};

static int write_graph(struct request *request, const struct loaded *loaded, int format,
                       const struct graph *graph)
{
    const char *obstacle =
        writers[format] == export_ibnetdiscover ? export_ibnetdiscover_obstacle(graph) : NULL;
    if (obstacle)
        return complain("ibnetdiscover's format cannot hold this graph: %s", obstacle);
    const char *gap = graph_gap(graph);
    struct stat old;
    if (gap && writers[format] == export_graphml && request->output_path &&
        stat(request->output_path, &old) == 0 && S_ISREG(old.st_mode) && old.st_size)
        return complain("%s: not replaced, since the capture is partial: %s", request->output_path,
                        gap);
    struct output output;
    if (!output_open(&output, request->output_path))
        return STATUS_TROUBLE;
    writers[format](output.stream, graph);
    if (!output_close(&output) || !anonymizing_write_table(request, &loaded->pseudonyms))
        return STATUS_TROUBLE;
    return gap ? complain("the graph is partial, as the capture is: %s. No diff "
                          "against it can be clean.",
                          gap)
               : EXIT_SUCCESS;
}

static void warn_of_accepted_faults(const struct assessment *assessment)
{
    ARRAY_EACH (struct incident *const, incident, assessment->incidents) {
        if (!incident_fails((*incident)->result, *incident))
            continue;
        tell_user(
            "note: a diff against this baseline accepts the faults that it has. The worst: %s.",
            (*incident)->title);
        return;
    }
}

static int write_database(struct request *request, const struct loaded *loaded,
                          const struct assessment *assessment)
{
    struct output output;
    if (!output_open(&output, request->output_path))
        return STATUS_TROUBLE;
    const char *error = output.temporary
                            ? database_save(assessment, output.temporary, &request->arena)
                            : "a database needs -o with a regular file";
    output.has_failed = error && output.temporary;
    if (error)
        complain("%s", error);
    return output_close(&output) && !error && anonymizing_write_table(request, &loaded->pseudonyms)
               ? EXIT_SUCCESS
               : STATUS_TROUBLE;
}

static int deliver(struct request *request, const struct loaded *loaded, int format,
                   const struct assessment *assessment)
{
    if (format == COUNT_OF(writers))
        return write_database(request, loaded, assessment);
    if (!input_has_scan(loaded->inputs))
        return complain_of_lack_of_scan(&loaded->inputs[0].capture);
    struct graph *graph = graph_create(assessment, request->wants_volatile_facts);
    int status = write_graph(request, loaded, format, graph);
    graph_destroy(graph);
    if (status == EXIT_SUCCESS && loaded->case_file.subnets.count > 1 &&
        writers[format] == export_ibnetdiscover)
        tell_user("note: this format holds one subnet, and this is subnet %u of %u. --run chooses "
                  "another; ibtriage show lists them.",
                  assessment->main->subnet->number, loaded->case_file.subnets.count);
    if (status == EXIT_SUCCESS && writers[format] == export_graphml)
        warn_of_accepted_faults(assessment);
    return status;
}

int command_export(struct request *request)
{
    int format = output_choose_format(request, format_names);
    return format < 0 ? STATUS_TROUBLE : analyse_and_deliver(request, 1, format, deliver);
}
