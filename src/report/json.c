/* The JSON report. Its keys are a promise: add to them, and never change one. */
#include "src/report/json.h"
#include "src/analysis/finding.h"
#include "src/analysis/route_findings.h"
#include "src/analysis/signal/signal.h"
#include "src/analysis/verdict.h"
#include "src/report/events/events.h"
#include "src/report/json_capture.h"
#include "src/report/json_impact.h"
#include "src/report/plan_work.h"
#include "src/site/names.h"
#include "src/wording/details.h"
#include "src/wording/limits.h"
#include "src/wording/signal/signal.h"

struct rendering {
    const struct result *result;
    struct arena arena;
};

/* A history numbers its captures. */
static uint32_t number_of_capture(const struct result *result, uint32_t side)
{
    const struct snapshot *snapshot = subnet_snapshot(result->subnet, side);
    return result->options.history && snapshot ? snapshot->number : side;
}

static json_t *json_of_state(const struct port *port)
{
    static const char *const presences[] = {"unseen",  "linked",      "down",
                                            "no-peer", "silent-peer", "unknown-peer"};
    if (!port)
        return json_null();
    return json_pack("{ss ss? ss? so ss?}", "seen", presences[port->presence], "logical",
                     logical_state_name(port->logical), "physical",
                     physical_state_name(port->physical), "width", json_nonzero(port->rate.width),
                     "speed", speed_name(port->rate.speed));
}

static json_t *json_of_port(struct rendering *rendering, struct port_ref ref, bool with_states)
{
    const struct result *result = rendering->result;
    uint8_t number = result_port_number(result, ref);
    bool has_number = number || fabric_is_switch_itself(result_fabric(result, ref.side), ref.port);
    json_t *port = json_pack("{so so ss ss?}", "guid", json_guid(result_port(result, ref)->guid),
                             "port", has_number ? json_integer(number) : json_null(), "node",
                             node_short_name(&rendering->arena, result_node(result, ref)), "label",
                             result_port_label(result, ref));
    if (result_rack(result, ref))
        json_object_set_new(port, "rack", json_string(result_rack(result, ref)));
    if (site_plane(result_site(result, ref.side), ref.port))
        json_object_set_new(port, "plane",
                            json_integer(site_plane(result_site(result, ref.side), ref.port)));
    for (uint32_t side = result_first_side(result); with_states && side <= AFTER; side++)
        json_object_set_new(port, result_side_name(result, side),
                            json_of_state(result_port_on(result, ref, side)));
    return port;
}

static json_t *json_of_ports(struct rendering *rendering, const struct port_ref *refs,
                             unsigned count, bool with_states)
{
    json_t *ports = json_array();
    for (unsigned i = 0; i < count; i++)
        json_array_append_new(ports, json_of_port(rendering, refs[i], with_states));
    return ports;
}

static json_t *json_of_citations(const struct result *result, const struct finding *finding)
{
    json_t *evidence = json_array();
    for (unsigned i = 0; i < finding->evidence_count; i++) {
        struct citation citation = finding->evidence[i];
        const struct capture *capture = case_capture(result->case_file, citation.side);
        json_array_append_new(evidence,
                              json_evidence(number_of_capture(result, citation.side),
                                            capture->sources.items[citation.origin.source].path,
                                            citation.origin.line));
    }
    return evidence;
}

json_t *json_of_finding(const struct result *result, const struct finding *finding)
{
    struct rendering *rendering = &(struct rendering){result, {0}};
    bool is_link = finding_is_link(finding);
    json_t *object =
        json_pack("{ss ss ss ss so}", "id", finding_id(result, &rendering->arena, finding), "class",
                  class_info(finding->class)->name, "severity", severity_name(finding->severity),
                  "detail", finding_detail(result, &rendering->arena, finding), "ports",
                  json_of_ports(rendering, finding->ports, finding->port_count, is_link));
    for (const struct absent_port *port = finding->absent;
         port && port < finding->absent + finding->absent_count; port++)
        json_array_append_new(
            json_object_get(object, "ports"),
            json_pack("{so so ss sn}", "guid", json_guid(port->place.guid), "port",
                      port->place.is_adapter ? json_null() : json_integer(port->place.number),
                      "node", port->node, "label"));
    json_object_set_new(object, "subnet", json_integer(result->subnet->number));
    json_object_set_new(object, "subject", json_string(subject_name(finding->subject)));
    if (finding->subject.lane)
        json_object_set_new(object, "lane", json_integer(finding->subject.lane - 1));
    json_object_set_new(object, "waived", json_boolean(finding->waiver));
    if (finding->waiver)
        json_object_set_new(object, "waiver",
                            json_pack("{ss ss? sI}", "reason", finding->waiver->reason, "until",
                                      finding->waiver->until, "line",
                                      (json_int_t)finding->waiver->line));
    if (finding->now_count)
        json_object_set_new(object, "now",
                            json_of_ports(rendering, finding->now, finding->now_count, is_link));
    if (finding->basis)
        json_object_set_new(
            object, "basis",
            json_string(finding->basis == BASIS_OBSERVED ? "observed" : "inferred"));
    uint64_t pairs = 0;
    if (finding_routed_pairs(result, finding, &pairs))
        json_object_set_new(object, "pairs", json_integer((json_int_t)pairs));
    if (finding->class == CLASS_ROUTE_BROKEN)
        json_object_set_new(object, "pairs", json_integer((json_int_t)finding->facts.route->pairs));
    if (finding->class == CLASS_LID_CHANGED)
        json_object_set_new(object, "lids",
                            json_pack("[ii]", result_port(result, finding->ports[0])->lid,
                                      result_port_on(result, finding->ports[0], AFTER)->lid));
    if (planned_link_of(result, finding))
        json_object_set_new(object, "plan_line",
                            json_integer(planned_link_of(result, finding)->line));
    if (finding->seen_by == SEEN_BY_JOB && finding->facts.timeout->knowledge == PEER_FOUND)
        json_object_set_new(object, "peer",
                            json_of_port(rendering,
                                         (struct port_ref){finding->facts.timeout->peer_side,
                                                           finding->facts.timeout->peer},
                                         false));
    if (finding->amount)
        json_object_set_new(object, "count", json_integer(finding->amount));
    if (finding->link_down != NONE)
        json_object_set_new(
            object, "began",
            json_time(result->timeline->link_downs.items[finding->link_down].start));
    json_object_set_new(object, "evidence", json_of_citations(result, finding));
    arena_release(&rendering->arena);
    return object;
}

static json_t *json_of_uplinks(struct rendering *rendering, const struct incident *incident)
{
    json_t *uplinks = json_array();
    ARRAY_EACH (const struct uplink_share, share, incident->uplinks) {
        bool has_rates = share->megabits_before > 0;
        json_array_append_new(
            uplinks,
            json_pack(
                "{so sI sI sI sI so so}", "switch", json_of_port(rendering, share->owner, false),
                "links_before", (json_int_t)share->links_before, "links_after",
                (json_int_t)share->links_after, "links_unseen", (json_int_t)share->links_unseen,
                "links_lacking_planes", (json_int_t)share->links_lacking_planes, "gbps_before",
                has_rates ? json_real((double)share->megabits_before / 1000) : json_null(),
                "gbps_after",
                has_rates ? json_real((double)share->megabits_after / 1000) : json_null()));
    }
    return uplinks;
}

static json_t *json_of_suspect(struct rendering *rendering, const struct suspect *suspect)
{
    const struct result *result = rendering->result;
    json_t *lanes = json_array();
    if (!suspect)
        return json_pack("{sn sn so sn sn}", "part", "port", "lanes", lanes, "serial", "test");
    struct port_ref end = {AFTER, suspect->ends[0]};
    struct port_phy reading;
    port_phy_read(result_fabric(result, end.side), end.port, &reading);
    for (unsigned lane = 0; suspect->lanes >> lane; lane++) {
        if (suspect->lanes >> lane & 1)
            json_array_append_new(lanes, json_integer(lane));
    }
    return json_pack("{ss? so so ss? ss?}", "part", suspect_part_name(suspect->part), "port",
                     suspect->part && !suspect->is_between_ends
                         ? json_of_port(rendering, end, false)
                         : json_null(),
                     "lanes", lanes, "serial",
                     suspect_has_serial(suspect, &reading.phy) ? reading.phy.serial : NULL, "test",
                     suspect_test(result, suspect));
}

json_t *json_of_incident(const struct incident *incident)
{
    const struct result *result = incident->result;
    struct rendering *rendering = &(struct rendering){result, {0}};
    json_t *findings = json_array();
    POINTER_EACH (const struct finding, finding, incident->findings)
        json_array_append_new(findings,
                              json_string_nocheck(finding_id(result, &rendering->arena, finding)));
    json_t *facts = json_array();
    ARRAY_EACH (const struct fact, fact, incident->facts)
        json_array_append_new(facts,
                              json_pack("{ss ss}", "label", fact->label, "text", fact->text));
    if (incident->serials)
        json_array_append_new(facts,
                              json_pack("{ss ss}", "label", "serials", "text", incident->serials));
    json_t *commands = incident->command ? json_pack("[{ss sn sb}]", "command", incident->command,
                                                     "remark", "clears", false)
                                         : json_array();
    ARRAY_EACH (const struct shell_command, command, incident->further_commands)
        json_array_append_new(commands, json_pack("{ss ss? sb}", "command", command->text, "remark",
                                                  command->remark, "clears", command->clears));
    json_t *object = json_pack(
        "{ss si ss ss sb ss ss ss? ss? so ss? so so ss so so so so so}", "id", incident->id,
        "subnet", (int)incident->result->subnet->number, "cause", cause_info(incident->cause)->name,
        "severity", severity_name(incident->severity), "waived", incident->is_waived, "title",
        incident->title, "next_step", incident->next_step ? incident->next_step : "Nothing to do.",
        "command", incident->command, "command_about",
        incident->command ? incident->command_about : NULL, "commands", commands, "caution",
        incident->caution, "hosts_cut_off", json_of_hostlist(&incident->harmed[HOST_CUT_OFF]),
        "hosts_reduced", json_of_hostlist(&incident->harmed[HOST_REDUCED]), "hosts",
        names_as_ranges(&rendering->arena, &incident->hosts, 0), "uplinks",
        json_of_uplinks(rendering, incident), "began", json_time(incident->onset.time), "facts",
        facts, "suspect", json_of_suspect(rendering, incident->suspect), "findings", findings);
    arena_release(&rendering->arena);
    return object;
}

json_t *json_of_limits(const struct assessment *assessment, const limit_array *limits)
{
    struct arena arena = {0};
    json_t *list = json_array();
    ARRAY_EACH (const struct limit, limit, *limits) {
        const char *detail = limit_detail(&arena, limit);
        json_array_append_new(
            list,
            json_pack("{ss si so ss}", "kind", limit_kind_name(limit->kind), "capture",
                      (int)number_of_capture(limit->result ? limit->result : assessment->main,
                                             limit->side),
                      "subnet", json_nonzero(limit->result ? limit->result->subnet->number : 0),
                      "text", detail ? detail : limit_headline(assessment, &arena, limit)));
    }
    arena_release(&arena);
    return list;
}

static void write_verdict(struct json_writer *writer, const struct assessment *assessment)
{
    json_t *missing = json_array();
    for (unsigned i = 0; evidence_kind_names[i]; i++) {
        if (assessment->missing_evidence >> i & 1)
            json_array_append_new(missing, json_string(evidence_kind_names[i]));
    }
    json_t *notes = json_texts(&assessment->notes);
    if (assessment->order_warning)
        json_array_insert_new(notes, 0, json_string(assessment->order_warning));
    json_member(writer, "verdict", json_string(verdict_name(assessment->verdict)));
    json_member(writer, "summary", json_string(assessment->summary));
    json_member(writer, "impact", json_of_impact(&assessment->impact));
    json_member(writer, "standing", json_integer(assessment->standing_count));
    if (assessment->options.hosts) {
        json_int_t left_out = 0;
        ARRAY_EACH (const struct result, result, assessment->results)
            left_out += result->left_out;
        json_member(writer, "hosts",
                    json_pack("{ss ss? sI}", "asked", assessment->options.hosts->list, "unknown",
                              assessment->unknown_hosts, "faults_left_out", left_out));
    }
    json_member(writer, "limits", json_of_limits(assessment, &assessment->limits));
    json_member(writer, "missing_evidence", missing);
    json_member(writer, "notes", notes);
    if (assessment->closing_command)
        json_member(writer, "next",
                    json_pack("{ss ss}", "step", assessment->closing_step, "command",
                              assessment->closing_command));
}

void json_waivers(struct json_writer *writer, const struct assessment *assessment)
{
    const struct policy *policy = assessment->options.policy;
    json_begin_array(writer, "waivers");
    for (uint32_t i = 0; i < policy->waivers.count; i++) {
        const struct waiver *waiver = &policy->waivers.items[i];
        const char *use = assessment->waiver_matches[i] ? "used" : "unused";
        const char *state = waiver->is_expired ? "expired" : use;
        json_element(writer,
                     json_pack("{sI ss ss? ss sI}", "line", (json_int_t)waiver->line, "reason",
                               waiver->reason, "until", waiver->until, "state", state, "matches",
                               (json_int_t)assessment->waiver_matches[i]));
    }
    json_end_array(writer);
}

void json_add_incidents(struct json_writer *writer, const struct assessment *assessment)
{
    POINTER_EACH (struct incident, incident, assessment->incidents)
        json_element(writer, json_of_incident(incident));
}

void json_add_findings(struct json_writer *writer, const struct assessment *assessment)
{
    POINTER_EACH (struct incident, incident, assessment->incidents) {
        const struct result *result = incident->result;
        POINTER_EACH (const struct finding, finding, incident->findings)
            json_element(writer, json_of_finding(result, finding));
    }
}

void report_json(FILE *out, const struct assessment *assessment,
                 const struct report_options *options)
{
    (void)options;
    const struct case_file *case_file = assessment->case_file;
    struct json_writer writer = json_begin(out, "report");
    write_verdict(&writer, assessment);
    json_begin_array(&writer, "captures");
    for (unsigned side = 0; side < case_file->side_count; side++)
        json_element(&writer, json_of_capture(case_file, side));
    json_end_array(&writer);
    json_host_ports(&writer, assessment);
    json_begin_array(&writer, "incidents");
    json_add_incidents(&writer, assessment);
    json_end_array(&writer);
    json_begin_array(&writer, "findings");
    json_add_findings(&writer, assessment);
    json_end_array(&writer);
    json_waivers(&writer, assessment);
    index_array interruptions = assessment_interruptions(assessment);
    events_json_timeline(&writer, &case_file->timeline, &interruptions);
    free(interruptions.items);
    json_end(&writer);
}
