/* The JSON report. Its keys are a promise: add to them, and never change one. */
#include "src/report/json.h"
#include "src/analysis/assessment.h"
#include "src/analysis/detectors.h"
#include "src/analysis/finding.h"
#include "src/analysis/signal/signal.h"
#include "src/base/hostlist.h"
#include "src/report/events/events.h"
#include "src/report/work_list.h"
#include "src/site/names.h"
#include "src/wording/details.h"
#include "src/wording/signal/signal.h"
#include "src/wording/summary.h"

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

static json_t *json_of_port(const struct result *result, struct port_ref ref, bool with_states)
{
    SCOPED(arena) arena = {0};
    uint8_t number = result_port_number(result, ref);
    bool has_number = number || fabric_is_switch_itself(result_fabric(result, ref.side), ref.port);
    unsigned plane = site_plane(result_site(result, ref.side), ref.port);
    json_t *port = json_pack(
        "{so so? ss ss? ss* so*}", "guid", json_guid(result_port(result, ref)->guid), "port",
        json_integer_if(has_number, number), "node",
        node_short_name(&arena, result_node(result, ref)), "label", result_port_label(result, ref),
        "rack", result_rack(result, ref), "plane", json_integer_if(plane, plane));
    for (uint32_t side = result_first_side(result); with_states && side <= AFTER; side++)
        json_object_set_new(port, result_side_name(result, side),
                            json_of_state(result_port_on(result, ref, side)));
    return port;
}

/* The members that only some findings have. */
static void add_particulars(json_t *object, const struct result *result,
                            const struct finding *finding)
{
    const struct planned_link *planned = planned_link_of(result, finding);
    const struct waiver *waiver = finding->waiver;
    uint64_t pairs = 0;
    if (waiver)
        json_object_set_new(object, "waiver",
                            json_pack("{ss ss? si}", "reason", waiver->reason, "until",
                                      waiver->until, "line", waiver->line));
    if (finding->now_count)
        json_object_set_new(object, "now", json_array());
    for (unsigned i = 0; i < finding->now_count; i++)
        json_array_append_new(json_object_get(object, "now"),
                              json_of_port(result, finding->now[i], finding_is_link(finding)));
    if (finding->basis)
        json_object_set_new(
            object, "basis",
            json_string(finding->basis == BASIS_OBSERVED ? "observed" : "inferred"));
    if (finding->class == CLASS_ROUTE_BROKEN)
        json_object_set_new(object, "pairs", json_integer((json_int_t)finding->facts.route->pairs));
    else if (finding_routed_pairs(result, finding, &pairs))
        json_object_set_new(object, "pairs", json_integer((json_int_t)pairs));
    if (finding->class == CLASS_LID_CHANGED)
        json_object_set_new(object, "lids",
                            json_pack("[ii]", result_port(result, finding->ports[0])->lid,
                                      result_port_on(result, finding->ports[0], AFTER)->lid));
    if (planned)
        json_object_set_new(object, "plan_line", json_integer(planned->line));
    if (finding->seen_by == SEEN_BY_JOB && finding->facts.timeout->knowledge == PEER_FOUND) {
        struct port_ref peer = {finding->facts.timeout->peer_side, finding->facts.timeout->peer};
        json_object_set_new(object, "peer", json_of_port(result, peer, false));
    }
    if (finding->amount)
        json_object_set_new(object, "count", json_integer(finding->amount));
    if (finding->link_down != NONE)
        json_object_set_new(
            object, "began",
            json_time(result->timeline->link_downs.items[finding->link_down].start));
}

json_t *json_of_finding(const struct result *result, const struct finding *finding)
{
    SCOPED(arena) arena = {0};
    json_t *ports = json_array();
    for (unsigned i = 0; i < finding->port_count; i++)
        json_array_append_new(ports,
                              json_of_port(result, finding->ports[i], finding_is_link(finding)));
    for (unsigned i = 0; i < finding->absent_count; i++) {
        struct place place = finding->absent[i].place;
        json_append(ports, "{so so? ss sn}", "guid", json_guid(place.guid), "port",
                    json_integer_if(!place.is_adapter, place.number), "node",
                    finding->absent[i].node, "label");
    }
    json_t *evidence = json_array();
    for (unsigned i = 0; i < finding->evidence_count; i++) {
        struct citation cited = finding->evidence[i];
        const struct capture *capture = case_capture(result->case_file, cited.side);
        const char *path = capture->sources.items[cited.origin.source].path;
        json_array_append_new(evidence, json_evidence(number_of_capture(result, cited.side), path,
                                                      cited.origin.line));
    }
    json_t *object = json_pack(
        "{ss ss ss ss so si ss so* sb}", "id", finding_id(result, &arena, finding), "class",
        class_info(finding->class)->name, "severity", severity_name(finding->severity), "detail",
        finding_detail(result, &arena, finding), "ports", ports, "subnet", result->subnet->number,
        "subject", subject_name(finding->subject), "lane",
        json_integer_if(finding->subject.lane, finding->subject.lane - 1U), "waived",
        finding->waiver != NULL);
    add_particulars(object, result, finding);
    json_object_set_new(object, "evidence", evidence);
    return object;
}

static json_t *json_of_uplinks(const struct incident *incident)
{
    json_t *uplinks = json_array();
    ARRAY_EACH (const struct uplink_share, share, incident->uplinks) {
        /* json_real gives NULL for NAN. */
        double megabits_in_gigabit = share->megabits_before ? 1000 : NAN;
        json_append(uplinks, "{so si si si si so? so?}", "switch",
                    json_of_port(incident->result, share->owner, false), "links_before",
                    share->links_before, "links_after", share->links_after, "links_unseen",
                    share->links_unseen, "links_lacking_planes", share->links_lacking_planes,
                    "gbps_before", json_real((double)share->megabits_before / megabits_in_gigabit),
                    "gbps_after", json_real((double)share->megabits_after / megabits_in_gigabit));
    }
    return uplinks;
}

static json_t *json_of_suspect(const struct result *result, const struct suspect *suspect)
{
    if (!suspect)
        return json_pack("{sn sn s[] sn sn}", "part", "port", "lanes", "serial", "test");
    struct port_ref end = {AFTER, suspect->ends[0]};
    struct port_phy reading;
    port_phy_read(result_fabric(result, AFTER), end.port, &reading);
    json_t *lanes = json_array();
    for (unsigned lane = 0; suspect->lanes >> lane; lane++) {
        if (suspect->lanes >> lane & 1)
            json_append(lanes, "i", lane);
    }
    bool has_port = suspect->part && !suspect->is_between_ends;
    return json_pack("{ss? so? so ss? ss?}", "part", suspect_part_name(suspect->part), "port",
                     has_port ? json_of_port(result, end, false) : NULL, "lanes", lanes, "serial",
                     suspect_has_serial(suspect, &reading.phy) ? reading.phy.serial : NULL, "test",
                     suspect_test(result, suspect));
}

json_t *json_of_facts(const fact_array *facts)
{
    json_t *list = json_array();
    ARRAY_EACH (const struct fact, fact, *facts)
        json_append(list, "{ss ss}", "label", fact->label, "text", fact->text);
    return list;
}

json_t *json_of_incident(const struct incident *incident)
{
    const struct result *result = incident->result;
    SCOPED(arena) arena = {0};
    json_t *findings = json_array();
    POINTER_EACH (const struct finding, finding, incident->findings)
        json_array_append_new(findings, json_string_nocheck(finding_id(result, &arena, finding)));
    json_t *facts = json_of_facts(&incident->facts);
    if (incident->serials)
        json_append(facts, "{ss ss}", "label", "serials", "text", incident->serials);
    json_t *commands = json_array();
    if (incident->command)
        json_append(commands, "{ss sn sb}", "command", incident->command, "remark", "clears",
                    false);
    ARRAY_EACH (const struct shell_command, command, incident->further_commands)
        json_append(commands, "{ss ss? sb}", "command", command->text, "remark", command->remark,
                    "clears", command->clears);
    return json_pack(
        "{ss si ss ss sb ss ss ss? ss? so ss? ss? ss? ss so so so so so}", "id", incident->id,
        "subnet", result->subnet->number, "cause", cause_info(incident->cause)->name, "severity",
        severity_name(incident->severity), "waived", incident->is_waived, "title", incident->title,
        "next_step", incident->next_step ? incident->next_step : "Nothing to do.", "command",
        incident->command, "command_about", incident->command ? incident->command_about : NULL,
        "commands", commands, "caution", incident->caution, "hosts_cut_off",
        hostlist_format(&arena, &incident->harmed[HOST_CUT_OFF]), "hosts_reduced",
        hostlist_format(&arena, &incident->harmed[HOST_REDUCED]), "hosts",
        names_as_ranges(&arena, &incident->hosts, 0), "uplinks", json_of_uplinks(incident), "began",
        json_time(incident->onset.time), "facts", facts, "suspect",
        json_of_suspect(result, incident->suspect), "findings", findings);
}

static json_t *json_of_count(struct host_count count)
{
    return json_pack("{si si}", "hosts", count.hosts, "unnamed_adapters", count.adapters);
}

json_t *json_of_impact(const struct impact *impact, const text_array *restored)
{
    static const char *const losses[HOST_LOSS_COUNT] = {"cut_off", "reduced"};
    SCOPED(arena) arena = {0};
    AUTO_FREE text_array allowed = {0};
    const char *lists[HOST_LOSS_COUNT];
    json_t *unlisted = json_array();
    json_t *counts = json_object();
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++) {
        AUTO_FREE text_array hosts = impact_hosts(impact, loss);
        uint32_t adapters = impact->failing[loss].adapters + impact->allowed[loss].adapters;
        lists[loss] = hostlist_format(&arena, &hosts);
        json_object_set_new(counts, losses[loss],
                            json_of_count((struct host_count){hosts.count, adapters}));
        POINTER_EACH (const char, host, hosts) {
            if (!hostlist_takes(host))
                json_append(unlisted, "{ss ss}", "name", host, "loss", losses[loss]);
        }
        POINTER_EACH (const char, host, impact->allowed[loss].names)
            *ARRAY_PUSH(allowed) = host;
    }
    json_object_set_new(counts, "thinner_uplinks", json_of_count(impact->sharing));
    json_object_set_new(counts, "unseen", json_of_count(impact->unseen));
    return json_pack("{ss? ss? ss? so so so*}", "hosts_cut_off", lists[HOST_CUT_OFF],
                     "hosts_reduced", lists[HOST_REDUCED], "hosts_allowed",
                     hostlist_format(&arena, &allowed), "hosts_unlisted", unlisted, "counts",
                     counts, "hosts_restored",
                     restored ? json_pack("s?", hostlist_format(&arena, restored)) : NULL);
}

json_t *json_of_limits(const struct assessment *assessment, const limit_array *limits)
{
    SCOPED(arena) arena = {0};
    json_t *list = json_array();
    ARRAY_EACH (const struct limit, limit, *limits) {
        const char *detail = limit_detail(&arena, limit);
        json_append(
            list, "{ss si so ss}", "kind", limit_kind_name(limit->kind), "capture",
            number_of_capture(limit->result ? limit->result : assessment->main, limit->side),
            "subnet", json_nonzero(limit->result ? limit->result->subnet->number : 0), "text",
            detail ? detail : limit_headline(assessment, &arena, limit));
    }
    return list;
}

static void write_verdict(struct json_writer *json, const struct assessment *assessment)
{
    uint32_t left_out = 0;
    ARRAY_EACH (const struct result, result, assessment->results)
        left_out += result->left_out;
    json_t *missing = json_array();
    for (unsigned i = 0; evidence_kind_names[i]; i++) {
        if (assessment->missing_evidence >> i & 1)
            json_append(missing, "s", evidence_kind_names[i]);
    }
    json_t *notes = json_texts(&assessment->notes);
    if (assessment->order_warning)
        json_array_insert_new(notes, 0, json_string(assessment->order_warning));
    json_members(json, "{ss ss so si}", "verdict", verdict_name(assessment->verdict), "summary",
                 assessment->summary, "impact", json_of_impact(&assessment->impact, NULL),
                 "standing", assessment->standing_count);
    if (assessment->options.hosts)
        json_members(json, "{s{ss ss? si}}", "hosts", "asked", assessment->options.hosts->list,
                     "unknown", assessment->unknown_hosts, "faults_left_out", left_out);
    json_members(json, "{so so so}", "limits", json_of_limits(assessment, &assessment->limits),
                 "missing_evidence", missing, "notes", notes);
    if (assessment->closing_command)
        json_members(json, "{s{ss ss}}", "next", "step", assessment->closing_step, "command",
                     assessment->closing_command);
}

void json_waivers(struct json_writer *json, const struct assessment *assessment)
{
    const struct policy *policy = assessment->options.policy;
    json_begin_array(json, "waivers");
    for (uint32_t i = 0; i < policy->waivers.count; i++) {
        const struct waiver *waiver = &policy->waivers.items[i];
        const char *use = assessment->waiver_matches[i] ? "used" : "unused";
        json_element(json, json_pack("{si ss ss? ss si}", "line", waiver->line, "reason",
                                     waiver->reason, "until", waiver->until, "state",
                                     waiver->is_expired ? "expired" : use, "matches",
                                     assessment->waiver_matches[i]));
    }
}

void json_incidents(struct json_writer *json, const struct assessment *assessment)
{
    json_begin_array(json, "incidents");
    POINTER_EACH (struct incident, incident, assessment->incidents)
        json_element(json, json_of_incident(incident));
}

void json_findings(struct json_writer *json, const struct assessment *assessment)
{
    json_begin_array(json, "findings");
    POINTER_EACH (struct incident, incident, assessment->incidents) {
        POINTER_EACH (const struct finding, finding, incident->findings)
            json_element(json, json_of_finding(incident->result, finding));
    }
}

void report_json(FILE *out, const struct assessment *assessment,
                 const struct report_options *options)
{
    (void)options;
    struct json_writer json = json_begin(out, "report");
    write_verdict(&json, assessment);
    json_begin_array(&json, "captures");
    for (unsigned side = 0; side < assessment->case_file->side_count; side++)
        json_element(&json, json_of_capture(assessment->case_file, side));
    json_host_ports(&json, assessment);
    json_incidents(&json, assessment);
    json_findings(&json, assessment);
    json_waivers(&json, assessment);
    AUTO_FREE index_array interruptions = assessment_interruptions(assessment);
    events_json_timeline(&json, &assessment->case_file->timeline, &interruptions);
    json_end(&json);
}
