/* Event exports in every form, folded into a timeline and joined to the diff. */
#include "src/base/hostlist.h"
#include "src/wording/details.h"
#include "src/wording/interruptions.h"
#include "tests/support/trial.h"

enum { MONDAY = 1773038400 };

#define LEAF "0002c90300bb0100"
#define FAR "0002c90300bb0200"
#define DOWN_TEXT "Link went down: (Switch:leaf01:2) " LEAF ":2 - (Switch:rack:1) " FAR ":1"
#define PATH "Source " LEAF "_2  TO Dest: " FAR "_1"
#define LINK(time, id, type)                                                                       \
    time " [" #id "] [" #type "] INFO [Fabric_Topology] Link [" PATH "]: Link\n"
#define NOTICE(time, id, type, text)                                                               \
    time " [" #id "] [" #type "] INFO [Maintenance] Grid [Grid]: " text "\n"

/* The fabric of fixtures/formats on Friday and on Monday, with these sources beside the second. */
static const struct assessment *diff_with(struct trial *trial, const char *first,
                                          const char *second)
{
    struct span before = trial_fixture(trial, "formats/ibnetdiscover.txt");
    struct test_member members[] = {
        {"scan", trial_replace(trial, before, "Fri Mar  6 16:00", "Mon Mar  9 06:40"), MONDAY},
        {"first", span_of(first), MONDAY},
        {"second", span_of(second), MONDAY}};
    return trial_diff(trial, before, trial_tar(trial, members, COUNT_OF(members)));
}

static const char *titles(struct trial *trial)
{
    struct strbuf text = {0};
    ARRAY_EACH (const struct interruption, interruption, trial->result->timeline->interruptions)
        strbuf_format(&text, "%s\n",
                      interruption_title(trial->result->timeline, &trial->arena, interruption));
    return strbuf_finish(&text, &trial->arena);
}

static const char *const forms[] = {
    "2026-03-07 14:14:02.245 [415] [329] WARNING Site [] [Fabric_Topology] Link [" PATH
    "]: " DOWN_TEXT " \n",
    "2026-03-07 14:14:02.245 [415] [329] WARNING [Fabric_Topology] Link [" PATH
    "]: Link went down: (Switch:leaf01:2) " LEAF ":2 -\n  (Switch:rack:1) " FAR ":1\n",
    "Mar  7 14:14:01 ufm cron[1]: x\nMar  7 14:14:02 ufm eventlog[4]: WARNING - 2026-03-07 "
    "14:14:02.245 [415] [329] WARNING [Fabric_Topology] Link [" PATH "]: " DOWN_TEXT
    "\nMar  7 14:14:03 ufm cron[1]: y\n",
    "2026-03-07T14:14:02Z ufm eventlog[4]: WARNING - 2026-03-07 15:14:02.245 [415] [329] WARNING "
    "[Fabric_Topology] Link [" PATH "]: " DOWN_TEXT "\n",
    "[{\"id\": 415, \"type\": \"329\", \"timestamp\": \"2026-03-07 14:14:02.245\", "
    "\"object_name\": \"" LEAF "_2:" FAR "_1\", \"description\": \"" DOWN_TEXT "\"}]",
    "$ curl\n{\"total_resources\": 1, \"data\": [{\"id\": 415, \"type\": \"Link\", \"event_type\": "
    "\"329\", \"timestamp\": \"2026-03-07 14:14:02\", \"description\": \"" DOWN_TEXT "\"}]}",
    "{\"index\": \"415\", \"id\": \"329\", \"time\": \"2026-03-07 14:14:02.245\", \"object_disc\": "
    "\"[" PATH "]\", \"message\": \"" DOWN_TEXT "\"}\n{}\n",
    "{\"content\": \"2026-03-07 14:14:02.245 [415] [329] WARNING [Fabric_Topology] Link [" PATH
    "]: " DOWN_TEXT "\\n\"}",
    "{\"content\": \"[{\\\"id\\\": 415, \\\"event_type\\\": 329, \\\"timestamp\\\": \\\"2026-03-07 "
    "14:14:02\\\", \\\"description\\\": \\\"" DOWN_TEXT "\\\"}]\"}",
    "Events\nsep=;\nDescription;Date / Time\n;\n\"" DOWN_TEXT "\";07.03.2026 14:14:02\n",
    "Date\tTime\tEvent Name\tDescription\nMar 7, 2026\t2:14:02 PM\tLink is Down\t" DOWN_TEXT "\n",
    "Severity,Date/Time,Description\nWarning,46088.593078704," DOWN_TEXT "\n",
};

static void every_export_gives_the_same_event_once(void **state)
{
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(forms) * COUNT_OF(forms); i++) {
        const struct timeline *timeline =
            diff_with(trial, forms[i / COUNT_OF(forms)], forms[i % COUNT_OF(forms)])
                ->main->timeline;
        assert_int_equal(timeline->coverage.count, 2);
        assert_int_equal(timeline->events.count, 1);
        const struct event *event = timeline->events.items[0];
        assert_int_equal(event->type, 329);
        assert_string_equal(event->text, DOWN_TEXT);
        assert_string_equal(time_to_second(&trial->arena, event->time), "2026-03-07 14:14:02");
        assert_string_equal(trial_findings(trial), "link-bounced leaf01/2 rack/1\n");
    }
}

static void a_flap_is_three_falls_between_the_captures(void **state)
{
    struct trial *trial = *state;
    const char *two =
        LINK("2026-03-05 10:00:00.000", 1, 329) LINK("2026-03-05 10:00:09.000", 2, 328)
            LINK("2026-03-07 10:00:00.000", 3, 329) LINK("2026-03-07 10:00:09.000", 4, 328)
                LINK("2026-03-07 11:00:00.000", 5, 329) LINK("2026-03-07 11:01:00.000", 6, 328);
    assert_int_equal(diff_with(trial, two, "")->verdict, VERDICT_CLEAN);
    assert_contains(finding_detail(trial->result, &trial->arena, trial->result->findings.items),
                    "went down 2 times from 2026-03-07 10:00:00 to 2026-03-07 11:00:00 UTC (zone "
                    "assumed); down for 1 min 9 s");
    assert_contains(trial_report(trial, report_text), "No events cover");
    /* Without its "up", as in a syslog that forwards only warnings. */
    diff_with(trial, two, LINK("2026-03-08 11:00:00.000", 7, 329));
    assert_string_equal(trial_findings(trial), "link-flapped leaf01/2 rack/1\n");
    assert_contains(trial_report(trial, report_text), "local: no other port");
}

static void a_reboot_is_one_interruption_and_only_suspected(void **state)
{
    struct trial *trial = *state;
    struct span before = trial_fixture(trial, "cases/leaf-reboot/before.tar.gz");
    struct span log = trial_fixture(trial, "formats/event.log");
    struct span logs[] = {
        log, trial_replace(trial, trial_replace(trial, log, "[907]", "[66]"), "[908]", "[66]")};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        struct test_member members[] = {
            {"scan", trial_fixture(trial, "cases/lid-churn/after.tar.gz"), MONDAY},
            {"log", logs[i], MONDAY}};
        const struct assessment *assessment =
            trial_diff(trial, before, trial_tar(trial, members, 2));
        assert_string_equal(trial_findings(trial), "reboot-suspected leaf03\n");
        assert_int_equal(assessment->main->timeline->interruptions.count, 1);
        assert_int_equal(assessment->main->timeline->interruptions.items[0].event_count,
                         i ? 17 : 19);
    }
    diff_with(trial, NOTICE("2026-03-07 10:00:00.000", 1, 908, LEAF " (leaf01) Switch is Up"), "");
    assert_string_equal(titles(trial), "");
}

static void managers_and_out_of_band_trouble_stay_apart(void **state)
{
    struct trial *trial = *state;
    const struct assessment *assessment = diff_with(
        trial,
        NOTICE("2026-03-07 10:00:00.000", 1, 546, "Management interface is down")
            NOTICE("2026-03-07 11:00:00.000", 2, 528, "Fabric interface ib0 is down.")
                NOTICE("2026-03-07 12:00:00.000", 3, 512, "SM Failover. New SM is running on b")
                    NOTICE("2026-03-07 13:00:00.000", 4, 603, "events will be suppressed") NOTICE(
                        "2026-03-07 14:00:00.000", 5, 521, "Stopping UFM server now...")
                        NOTICE("2026-03-07 14:05:00.000", 6, 901, "Fabric Configuration started."),
        "6.15.2 build 4\n");
    assert_string_equal(titles(trial),
                        "UFM had trouble managing a device out of band, which says nothing about "
                        "the fabric's links\n"
                        "UFM's fabric interface went down, so its view is stale for 3 h 5 min\n"
                        "The subnet manager failed over\n"
                        "UFM began to suppress events, so its log is incomplete\n"
                        "UFM was down for 5 min, and logged nothing meanwhile\n");
    assert_int_equal(assessment->main->findings.count, 0);
    assert_string_equal(trial->inputs[AFTER].observations.ufm_version, "6.15.2 build 4");
}

static void a_disabled_port_is_found_by_name_and_is_no_flap(void **state)
{
    struct trial *trial = *state;
    diff_with(trial,
              NOTICE("2026-03-07 09:59:58.000", 1, 702,
                     "Peer Port leaf01:2 is considered by SM as unhealthy due to MANUAL.")
                  LINK("2026-03-07 10:00:00.000", 2, 329) LINK("2026-03-07 10:30:00.000", 3, 328),
              "");
    assert_contains(titles(trial), "was down for 30 min: UFM or an operator disabled it");
    assert_string_equal(trial_findings(trial), "");
}

static void sources_a_zone_apart_are_aligned_with_a_warning(void **state)
{
    struct trial *trial = *state;
    const struct assessment *assessment =
        diff_with(trial,
                  NOTICE("2026-03-07 10:00:07.000", 1, 604, "one")
                      NOTICE("2026-03-07 10:20:00.000", 2, 604, "two"),
                  "Date/Time,Description\n2026-03-07 15:50,two\n2026-03-07 15:30,one\n");
    assert_int_equal(assessment->main->timeline->events.count, 2);
    assert_contains(assessment->main->timeline->notes.items[0], "differs by a whole zone (+05:30)");
}

static void doubts_about_an_export_are_told(void **state)
{
    static const char *const cases[][2] = {
        {"Date/Time,Description\n3/7/2026 10:00,one\n",
         "first:2: \"3/7/2026 10:00\" can be read day first or month first"},
        {"Date/Time,Owner,Description\n3/27/2026 10:00,x,one\n",
         "the column \"Owner\" is not understood"},
        {"{\"total_resources\": 9, \"data\": [{\"timestamp\": \"2026-03-07 10:00:00\", "
         "\"description\": \"x\"}]}",
         "announces 9 events, and only 1 are here"},
        {"[{\"event_type\": 1,\n\"timestamp\": \"2026-03-07 10:00:00\", \"description\": "
         "\"x\"},\n{\"id",
         "first:3: the JSON is cut short"},
    };
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct assessment *assessment = diff_with(trial, cases[i][0], "");
        assert_contains(assessment->notes.items[0], cases[i][1]);
        assert_int_equal(assessment->main->timeline->events.count, i > 0);
        assert_int_equal(assessment->verdict, i == 1 ? VERDICT_CLEAN : VERDICT_INCONCLUSIVE);
    }
}

static void an_alarm_is_no_fall(void **state)
{
    struct trial *trial = *state;
    const struct assessment *assessment = diff_with(
        trial,
        "[{\"id\": 1, \"event_type\": 329, \"type\": 7, \"event_count\": 40, \"timestamp\": "
        "\"2026-03-07 10:00:00\", \"related_object_name\": \"" LEAF "_2\", \"reason\": \"x\"}]",
        "");
    assert_true(assessment->main->timeline->events.items[0]->is_alarm);
    assert_int_equal(assessment->main->timeline->link_downs.count, 0);
    assert_true(assessment->missing_evidence & EVIDENCE_EVENTS);
}

static void opensm_logs_of_both_builds(void **state)
{
    struct trial *trial = *state;
    diff_with(trial, trial_fixture(trial, "formats/opensm.log").start, "");
    assert_contains(titles(trial), "The subnet manager started\n");
    assert_contains(titles(trial), "port 2 <-> store01 mlx4_0 went down");

    const struct assessment *assessment =
        diff_with(trial,
                  "Dec 31 23:59:00 000001 [4F20] 0x80 -> SUBNET UP\n****\n"
                  "Mar 07 09:14:01 927893 [4F20] 0x02 -> f: Switch 0x2c90300bb0100 "
                  "MF0;leaf01:MQM8700/U1 port 2 (sw1p2) changed state from ACTIVE to DOWN\n"
                  "Mar 07 09:14:02 000000 [4F20] 0x02 -> f: Switch 0x2c90300bb0200 a port 7 b port "
                  "1 changed state from ACTIVE to DOWN\n"
                  "Mar 07 09:14:31 927893 [4F20] 0x02 -> f: Switch 0x2c90300bb0100 "
                  "MF0;leaf01:MQM8700/U1 port 2 changed state from DOWN to INIT\n",
                  "");
    assert_string_equal(titles(trial),
                        "leaf01 port 2 <-> rack #2 - leaf: x=1 port 1 was down for 30 s\n");
    assert_string_equal(
        time_to_second(&trial->arena, assessment->main->timeline->events.items[0]->time),
        "2025-12-31 23:59:00");
}

static void rest_links_and_ports_are_a_topology(void **state)
{
#define REST_LINK(a, b) "{\"source_guid\": \"x\", \"name\": \"" a ":" b "\", \"width\": \"IB_4x\"},"
#define REST_LINKS                                                                                 \
    REST_LINK(LEAF "_1", "0002c90300aa0011_2")                                                     \
    REST_LINK(FAR "_1", LEAF "_2")                                                                 \
    REST_LINK(LEAF "_3", "0002c90300dd0011_1")                                                     \
    REST_LINK(LEAF "_5", LEAF "_6") REST_LINK(FAR "_2", "0002c90300aa0021_1")
    struct trial *trial = *state;
    struct span before = trial_fixture(trial, "formats/iblinkinfo.txt");
    trial_diff(trial, before, span_of("[" REST_LINKS "{}]"));
    assert_string_equal(trial_findings(trial), "link-lost rack/3 store01\nnode-missing store01\n");
    assert_int_equal(
        trial_diff(trial, before, span_of("{\"total_resources\": 6, \"data\": [" REST_LINKS "{}]}"))
            ->verdict,
        VERDICT_INCONCLUSIVE);

    trial_diff(trial, before,
               span_of("[{\"name\": \"" LEAF
                       "_2\", \"logical_state\": \"Active\", \"active_width\": \"1x\", "
                       "\"active_speed\": \"EDR\", \"peer\": \"" FAR
                       "_1\", \"node_description\": \"leaf01:2\", \"dname\": \"2\", "
                       "\"peer_node_description\": \"rack #2 - leaf: x=1:1\"}]"));
    assert_contains(trial_findings(trial), "link-degraded leaf01/2 rack/1\n");
    assert_int_equal(trial_count(trial, CLASS_LINK_LOST) + trial_count(trial, CLASS_NODE_RENAMED),
                     0);
}

static void host_lists_are_matched_without_expanding(void **state)
{
    (void)state;
    assert_true(hostlist_contains("login1,gpu[001-004,017]", span_of("gpu017")));
    assert_true(hostlist_contains("r[1-2]n[8-12]", span_of("r2n10.example")));
    assert_false(hostlist_contains("gpu[001-020]", span_of("gpu17")));
    assert_false(hostlist_contains("gpu1", span_of("gpu17")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(every_export_gives_the_same_event_once),
        TRIAL_TEST(a_flap_is_three_falls_between_the_captures),
        TRIAL_TEST(a_reboot_is_one_interruption_and_only_suspected),
        TRIAL_TEST(managers_and_out_of_band_trouble_stay_apart),
        TRIAL_TEST(a_disabled_port_is_found_by_name_and_is_no_flap),
        TRIAL_TEST(sources_a_zone_apart_are_aligned_with_a_warning),
        TRIAL_TEST(doubts_about_an_export_are_told),
        TRIAL_TEST(an_alarm_is_no_fall),
        TRIAL_TEST(opensm_logs_of_both_builds),
        TRIAL_TEST(rest_links_and_ports_are_a_topology),
        TRIAL_TEST(host_lists_are_matched_without_expanding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
