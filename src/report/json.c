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

static void write_state(struct json_writer *json, const char *key, const struct port *port)
{
    static const char *const presences[] = {"unseen",  "linked",      "down",
                                            "no-peer", "silent-peer", "unknown-peer"};
    if (port)
        json_write(json, "%s: {seen: %s, logical: %s, physical: %s, width: %.0u, speed: %s}", key,
                   presences[port->presence], logical_state_name(port->logical),
                   physical_state_name(port->physical), port->rate.width,
                   speed_name(port->rate.speed));
    else
        json_write(json, "%s: null", key);
}

static void write_port(struct json_writer *json, const struct result *result, struct port_ref ref,
                       bool with_states)
{
    uint8_t number = result_port_number(result, ref);
    bool has_number = number || fabric_is_switch_itself(result_fabric(result, ref.side), ref.port);
    unsigned plane = site_plane(result_site(result, ref.side), ref.port);
    json_begin_port(json, result_port(result, ref)->guid, has_number ? number : NONE,
                    node_short_name(&json->arena, result_node(result, ref)));
    json_write(json, "label: %s", result_port_label(result, ref));
    if (result_rack(result, ref))
        json_write(json, "rack: %s", result_rack(result, ref));
    if (plane)
        json_write(json, "plane: %u", plane);
    for (uint32_t side = result_first_side(result); with_states && side <= AFTER; side++)
        write_state(json, result_side_name(result, side), result_port_on(result, ref, side));
    json_write(json, "}");
}

/* The members that only some findings have. */
static void write_particulars(struct json_writer *json, const struct result *result,
                              const struct finding *finding)
{
    const struct planned_link *planned = planned_link_of(result, finding);
    uint64_t pairs = 0;
    if (finding->waiver)
        json_write(json, "waiver: {reason: %s, until: %s, line: %u}", finding->waiver->reason,
                   finding->waiver->until, finding->waiver->line);
    if (finding->now_count) {
        json_write(json, "now: [");
        for (unsigned i = 0; i < finding->now_count; i++)
            write_port(json, result, finding->now[i], finding_is_link(finding));
        json_write(json, "]");
    }
    if (finding->basis)
        json_write(json, "basis: %s", finding->basis == BASIS_OBSERVED ? "observed" : "inferred");
    if (finding->class == CLASS_ROUTE_BROKEN)
        json_write(json, "pairs: %" PRIu64, finding->facts.route->pairs);
    else if (finding_routed_pairs(result, finding, &pairs))
        json_write(json, "pairs: %" PRIu64, pairs);
    if (finding->class == CLASS_LID_CHANGED)
        json_write(json, "lids: [%u, %u]", result_port(result, finding->ports[0])->lid,
                   result_port_on(result, finding->ports[0], AFTER)->lid);
    if (planned)
        json_write(json, "plan_line: %u", planned->line);
    if (finding->seen_by == SEEN_BY_JOB && finding->facts.timeout->knowledge == PEER_FOUND) {
        struct port_ref peer = {finding->facts.timeout->peer_side, finding->facts.timeout->peer};
        json_write(json, "peer:");
        write_port(json, result, peer, false);
    }
    if (finding->amount)
        json_write(json, "count: %u", finding->amount);
    if (finding->link_down != NONE)
        json_write(json, "began: %s",
                   json_time(json, result->timeline->link_downs.items[finding->link_down].start));
}

void json_finding(struct json_writer *json, const struct result *result,
                  const struct finding *finding)
{
    json_write(json, "{id: %s, class: %s, severity: %s, detail: %s, ports: [",
               finding_id(result, &json->arena, finding), class_info(finding->class)->name,
               severity_name(finding->severity), finding_detail(result, &json->arena, finding));
    for (unsigned i = 0; i < finding->port_count; i++)
        write_port(json, result, finding->ports[i], finding_is_link(finding));
    for (unsigned i = 0; i < finding->absent_count; i++) {
        struct place place = finding->absent[i].place;
        json_begin_port(json, place.guid, place.is_adapter ? NONE : place.number,
                        finding->absent[i].node);
        json_write(json, "label: null}");
    }
    json_write(json, "], subnet: %u, subject: %s", result->subnet->number,
               subject_name(finding->subject));
    if (finding->subject.lane)
        json_write(json, "lane: %u", finding->subject.lane - 1U);
    json_write(json, "waived: %d", finding->waiver != NULL);
    write_particulars(json, result, finding);
    json_write(json, "evidence: [");
    for (unsigned i = 0; i < finding->evidence_count; i++) {
        struct citation cited = finding->evidence[i];
        const struct capture *capture = case_capture(result->case_file, cited.side);
        json_write_evidence(json, number_of_capture(result, cited.side),
                            capture->sources.items[cited.origin.source].path, cited.origin.line);
    }
    json_write(json, "]}");
}

static void write_share(struct json_writer *json, const struct result *result,
                        const struct uplink_share *share)
{
    double megabits_in_gigabit = share->megabits_before ? 1000 : NAN;
    json_write(json, "{switch:");
    write_port(json, result, share->owner, false);
    json_write(json, "links_before: %u, links_after: %u, links_unseen: %u", share->links_before,
               share->links_after, share->links_unseen);
    json_write(json, "links_lacking_planes: %u, gbps_before: %g, gbps_after: %g}",
               share->links_lacking_planes, (double)share->megabits_before / megabits_in_gigabit,
               (double)share->megabits_after / megabits_in_gigabit);
}

static void write_suspect(struct json_writer *json, const struct result *result,
                          const struct suspect *suspect)
{
    struct port_phy reading;
    port_phy_read(result_fabric(result, AFTER), suspect->ends[0], &reading);
    json_write(json, "suspect: {part: %s, port:", suspect_part_name(suspect->part));
    if (suspect->part && !suspect->is_between_ends)
        write_port(json, result, (struct port_ref){AFTER, suspect->ends[0]}, false);
    else
        json_write(json, "null");
    json_write(json, "lanes: [");
    for (unsigned lane = 0; suspect->lanes >> lane; lane++) {
        if (suspect->lanes >> lane & 1)
            json_write(json, "%u", lane);
    }
    json_write(json, "], serial: %s, test: %s}",
               suspect_has_serial(suspect, &reading.phy) ? reading.phy.serial : NULL,
               suspect_test(result, suspect));
}

void json_begin_facts(struct json_writer *json, const fact_array *facts)
{
    json_write(json, "facts: [");
    ARRAY_EACH (const struct fact, fact, *facts)
        json_write(json, "{label: %s, text: %s}", fact->label, fact->text);
}

void json_incident(struct json_writer *json, const struct incident *incident)
{
    const struct result *result = incident->result;
    json_write(json, "{id: %s, subnet: %u, cause: %s, severity: %s, waived: %d, title: %s",
               incident->id, result->subnet->number, cause_info(incident->cause)->name,
               severity_name(incident->severity), incident->is_waived, incident->title);
    json_write(json, "next_step: %s, command: %s, command_about: %s, commands: [",
               incident->next_step ? incident->next_step : "Nothing to do.", incident->command,
               incident->command ? incident->command_about : NULL);
    if (incident->command)
        json_write(json, "{command: %s, remark: null, clears: false}", incident->command);
    ARRAY_EACH (const struct shell_command, command, incident->further_commands)
        json_write(json, "{command: %s, remark: %s, clears: %d}", command->text, command->remark,
                   command->clears);
    json_write(json, "], caution: %s, hosts_cut_off: %s, hosts_reduced: %s, hosts: %s, uplinks: [",
               incident->caution, hostlist_format(&json->arena, &incident->harmed[HOST_CUT_OFF]),
               hostlist_format(&json->arena, &incident->harmed[HOST_REDUCED]),
               names_as_ranges(&json->arena, &incident->hosts, 0));
    ARRAY_EACH (const struct uplink_share, share, incident->uplinks)
        write_share(json, result, share);
    json_write(json, "], began: %s", json_time(json, incident->onset.time));
    json_begin_facts(json, &incident->facts);
    json_write(json, incident->serials ? "{label: %s, text: %s}]" : "]", "serials",
               incident->serials);
    if (incident->suspect)
        write_suspect(json, result, incident->suspect);
    else
        json_write(json, "suspect: {part: null, port: null, lanes: [], serial: null, test: null}");
    json_write(json, "findings: [");
    POINTER_EACH (const struct finding, finding, incident->findings)
        json_write(json, "%s", finding_id(result, &json->arena, finding));
    json_write(json, "]}");
}

static void write_count(struct json_writer *json, const char *key, struct host_count count)
{
    json_write(json, "%s: {hosts: %u, unnamed_adapters: %u}", key, count.hosts, count.adapters);
}

void json_impact(struct json_writer *json, const struct impact *impact, const text_array *restored)
{
    static const char *const losses[HOST_LOSS_COUNT] = {"cut_off", "reduced"};
    text_array hosts[] = {impact_hosts(impact, HOST_CUT_OFF), impact_hosts(impact, HOST_REDUCED)};
    text_array allowed = {0};
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++) {
        POINTER_EACH (const char, host, impact->allowed[loss].names)
            *ARRAY_PUSH(allowed) = host;
    }
    json_write(json, "impact: {hosts_cut_off: %s, hosts_reduced: %s, hosts_allowed: %s",
               hostlist_format(&json->arena, &hosts[HOST_CUT_OFF]),
               hostlist_format(&json->arena, &hosts[HOST_REDUCED]),
               hostlist_format(&json->arena, &allowed));
    json_write(json, "hosts_unlisted: [");
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++) {
        POINTER_EACH (const char, host, hosts[loss]) {
            if (!hostlist_takes(host))
                json_write(json, "{name: %s, loss: %s}", host, losses[loss]);
        }
    }
    json_write(json, "], counts: {");
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++) {
        uint32_t adapters = impact->failing[loss].adapters + impact->allowed[loss].adapters;
        write_count(json, losses[loss], (struct host_count){hosts[loss].count, adapters});
        free(hosts[loss].items);
    }
    write_count(json, "thinner_uplinks", impact->sharing);
    write_count(json, "unseen", impact->unseen);
    json_write(json, restored ? "}, hosts_restored: %s}" : "}}",
               restored ? hostlist_format(&json->arena, restored) : NULL);
    free(allowed.items);
}

void json_limits(struct json_writer *json, const struct assessment *assessment,
                 const limit_array *limits)
{
    json_write(json, "limits: [");
    ARRAY_EACH (const struct limit, limit, *limits) {
        const char *detail = limit_detail(&json->arena, limit);
        json_write(json, "{kind: %s, capture: %u, subnet: %.0u, text: %s}",
                   limit_kind_name(limit->kind),
                   number_of_capture(limit->result ? limit->result : assessment->main, limit->side),
                   limit->result ? limit->result->subnet->number : 0,
                   detail ? detail : limit_headline(assessment, &json->arena, limit));
    }
    json_write(json, "]");
}

static void write_verdict(struct json_writer *json, const struct assessment *assessment)
{
    uint32_t left_out = 0;
    ARRAY_EACH (const struct result, result, assessment->results)
        left_out += result->left_out;
    json_write(json, "verdict: %s, summary: %s", verdict_name(assessment->verdict),
               assessment->summary);
    json_impact(json, &assessment->impact, NULL);
    json_write(json, "standing: %u", assessment->standing_count);
    if (assessment->options.hosts)
        json_write(json, "hosts: {asked: %s, unknown: %s, faults_left_out: %u}",
                   assessment->options.hosts->list, assessment->unknown_hosts, left_out);
    json_limits(json, assessment, &assessment->limits);
    json_write(json, "missing_evidence: [");
    for (unsigned i = 0; evidence_kind_names[i]; i++) {
        if (assessment->missing_evidence >> i & 1)
            json_write(json, "%s", evidence_kind_names[i]);
    }
    json_write(json, "], notes: [");
    if (assessment->order_warning)
        json_write(json, "%s", assessment->order_warning);
    POINTER_EACH (const char, note, assessment->notes)
        json_write(json, "%s", note);
    json_write(json, "]");
    if (assessment->closing_command)
        json_write(json, "next: {step: %s, command: %s}", assessment->closing_step,
                   assessment->closing_command);
}

void json_waivers(struct json_writer *json, const struct assessment *assessment)
{
    const struct policy *policy = assessment->options.policy;
    json_write(json, "waivers: [\n");
    for (uint32_t i = 0; i < policy->waivers.count; i++) {
        const struct waiver *waiver = &policy->waivers.items[i];
        const char *use = assessment->waiver_matches[i] ? "used" : "unused";
        json_write(json, "{line: %u, reason: %s, until: %s, state: %s, matches: %u}", waiver->line,
                   waiver->reason, waiver->until, waiver->is_expired ? "expired" : use,
                   assessment->waiver_matches[i]);
    }
    json_write(json, "]");
}

void json_begin_incidents(struct json_writer *json, const struct assessment *assessment)
{
    json_write(json, "incidents: [\n");
    POINTER_EACH (struct incident, incident, assessment->incidents)
        json_incident(json, incident);
}

void json_begin_findings(struct json_writer *json, const struct assessment *assessment)
{
    json_write(json, "findings: [\n");
    POINTER_EACH (struct incident, incident, assessment->incidents) {
        POINTER_EACH (const struct finding, finding, incident->findings)
            json_finding(json, incident->result, finding);
    }
}

void report_json(FILE *out, const struct assessment *assessment,
                 const struct report_options *options)
{
    (void)options;
    struct json_writer json = json_begin(out, "report");
    write_verdict(&json, assessment);
    json_write(&json, "captures: [\n");
    for (unsigned side = 0; side < assessment->case_file->side_count; side++)
        json_capture(&json, assessment->case_file, side);
    json_write(&json, "]");
    json_host_ports(&json, assessment);
    json_begin_incidents(&json, assessment);
    json_write(&json, "]");
    json_begin_findings(&json, assessment);
    json_write(&json, "]");
    json_waivers(&json, assessment);
    index_array interruptions = assessment_interruptions(assessment);
    events_json_timeline(&json, &assessment->case_file->timeline, &interruptions);
    free(interruptions.items);
    json_end(&json);
}
