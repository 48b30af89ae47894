/* Counters, uptimes, cables and hosts' own words, in their formats and in the diff. */
#include "src/base/printable.h"
#include "src/fabric/readings.h"
#include "tests/support/trial.h"

enum { MONDAY = 1773038400, FRIDAY = 1772812800 /* 62 h 40 min earlier */ };

#define LEAF "0x0002c90300bb0100"
#define PORT_2 "-------\nPort=2 Lid=0x0002 GUID=" LEAF
#define PM(counter, value)                                                                         \
    PORT_2 " Device=54000 Port Name=leaf01/U1/P2\n-------\n" counter "=" value                     \
           "\nport_looping_errors=NA\n"
#define CABLE(serial) PORT_2 " Port Name=leaf01/U1/P2\n-------\nPN: EX-200G\nSN: " serial "\n"
#define NODE(guid, uptime, firmware)                                                               \
    "-------\nNode Name=x\n-------\nGUID=" guid "\nHWInfo_UpTime=" uptime                          \
    "\nFWInfo_Extended_Version=" firmware "\n"

static struct span capture(struct trial *trial, struct span scan, const char *path,
                           const char *extra, int64_t time)
{
    return trial_tar(trial,
                     (struct test_member[]){{"scan", scan, time}, {path, span_of(extra), time}}, 2);
}

static const char *diff(struct trial *trial, const char *before, const char *after)
{
    struct span scan = trial_fixture(trial, "formats/iblinkinfo.txt");
    trial_diff(trial, capture(trial, scan, "extra", before, FRIDAY),
               capture(trial, scan, "extra", after, MONDAY));
    return trial_findings(trial);
}

static const char *report(struct trial *trial)
{
    return printable_name(&trial->arena, span_of(trial_report(trial, report_text)));
}

static void only_growth_is_a_fault(void **state)
{
    static const struct {
        const char *before, *after, *words;
        bool is_fault;
    } cases[] = {
        {PM("symbol_error_counter", "0x10"), PM("symbol_error_counter_extended", "0x1890"),
         "grew by 6272, 100 an hour", true},
        {PM("symbol_error_counter", "0x10"), PM("symbol_error_counter", "0xffff"),
         "grew by at least 65519", true},
        {PM("symbol_error_counter", "0xf000"), PM("symbol_error_counter", "0x1000"),
         "was reset, and grew by at least 4096", true},
        {PM("link_down_counter", "0x0"), PM("link_down_counter", "0x9"), "local: no other link",
         true},
        {PM("symbol_error_counter", "0x10"), PM("symbol_error_counter", "0x200"), "Nothing changed",
         false},
        {PM("symbol_error_counter", "0x400000"), PM("symbol_error_counter", "0x400000"),
         "is 4194304 and has not moved", false},
        {PM("symbol_error_counter", "0x4000"), PM("symbol_error_counter", "0x0"),
         "was reset (16384, now 0)", false},
        {PM("symbol_error_counter", "0xffff"), PM("symbol_error_counter", "0xffff"),
         "stuck at its ceiling", false},
        {PM("port_xmit_wait", "0x0"), PM("port_xmit_wait", "0x40000000"), "Nothing changed", false},
    };
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(diff(trial, cases[i].before, cases[i].after),
                            cases[i].is_fault ? "errors-rising leaf01/2 rack/1\n" : "");
        assert_contains(report(trial), cases[i].words);
    }
}

static void counters_of_the_real_tools(void **state)
{
    struct trial *trial = *state;
    const char *no_errors = "## Summary: 6 nodes checked, 0 bad nodes found\n";
    assert_string_equal(
        diff(trial, no_errors, trial_fixture(trial, "formats/ibqueryerrors.txt").start),
        "errors-rising leaf01/2 rack/1\nerrors-rising rack/3 store01\n");
    assert_string_equal(diff(trial, no_errors, trial_fixture(trial, "formats/perfquery.txt").start),
                        "errors-rising leaf01/2 rack/1\n");
    assert_string_equal(diff(trial, "", trial_fixture(trial, "formats/perfquery.txt").start), "");
    assert_true(trial->assessment.missing_evidence & EVIDENCE_COUNTERS);
}

static void uptime_proves_a_reboot_and_explains_its_counts(void **state)
{
    struct trial *trial = *state;
    assert_string_equal(diff(trial, PM("link_down_counter", "0x0") NODE(LEAF, "0x100000", "27.1.1"),
                             PM("link_down_counter", "0x9") NODE(LEAF, "0xe10", "27.1.2")),
                        "firmware-changed leaf01\nswitch-rebooted leaf01\n");
    assert_contains(report(trial), "booted at 2026-03-09 05:40 UTC");
    assert_string_equal(diff(trial, "",
                             "leaf01 [standalone: master] # show version\nProduct name:      "
                             "MLNX-OS\n\nUptime:            16m 54.930s\n"),
                        "switch-rebooted leaf01\n");
    assert_string_equal(diff(trial, "",
                             "leaf01 [standalone: master] # show version\nProduct name: "
                             "Onyx\nUptime: 48d 0h 59m 15.328s\n"),
                        "");
    assert_string_equal(diff(trial, "", NODE("0x0002c90300aa0011", "0x60", "20.1.1")),
                        "adapter-restarted admin\n");
}

static const char *switch_readings(struct trial *trial, const char *uptime, const char *firmware)
{
    struct strbuf text = {0};
    ARRAY_EACH (const struct model_node, node, trial->model.nodes) {
        if (strstr(node->name, "leaf"))
            strbuf_format(&text, NODE(GUID_FORMAT, "%s", "%s"), node->guid, uptime, firmware);
    }
    return strbuf_finish(&text, &trial->arena);
}

static void uptimes_tell_an_outage_from_an_upgrade(void **state)
{
    static const char *const cases[][2] = {
        {"27.1.1", "3 switches whose names share leaf went down together and came back"},
        {"27.1.2", "3 switches were upgraded and restarted, which is harmless"}};
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 2, 3, 4, 2);
    struct span scan = trial_print(trial, LAYOUT_IBLINKINFO);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *before = switch_readings(trial, "0x100000", "27.1.1");
        const char *after = switch_readings(trial, "0xe10", cases[i][0]);
        assert_int_equal(trial_diff(trial, capture(trial, scan, "extra", before, FRIDAY),
                                    capture(trial, scan, "extra", after, MONDAY))
                             ->verdict,
                         i ? VERDICT_CLEAN : VERDICT_FAULTS);
        assert_int_equal(trial->assessment.incidents.count, 1);
        assert_string_equal(trial->assessment.incidents.items[0]->title, cases[i][1]);
    }
}

static void cables_and_managers(void **state)
{
    struct trial *trial = *state;
    assert_string_equal(diff(trial, CABLE("A1"), CABLE("B2")), "cable-replaced leaf01/2 rack/1\n");
    assert_string_equal(diff(trial, CABLE("A1") PM("link_down_counter", "0x0"),
                             CABLE("A1") PM("link_down_counter", "0x1")),
                        "cable-reseated leaf01/2 rack/1\n");
    assert_string_equal(
        diff(trial,
             "sminfo: sm lid 1 sm guid 0x2c90300aa0011, activity count 4 priority 0 state 3 "
             "SMINFO_MASTER\n",
             "ibdiagnet fabric SM report\n  SM - master\n    Port=0 lid=0x0002 guid=" LEAF
             " dev=1 priority:12\n"),
        "manager-moved admin -> leaf01\n");
    assert_string_equal(diff(trial, "", "ibdiagnet fabric SM report\n"), "manager-missing\n");

    struct span scan = trial_fixture(trial, "formats/iblinkinfo.txt");
    trial_diff(trial, capture(trial, scan, "cables", CABLE("A1"), FRIDAY),
               trial_replace(trial, scan, "4X      25.78125", "1X      25.78125"));
    assert_contains(report(trial), "serials leaf01 port 2: S/N A1, P/N EX-200G");
}

static void a_host_that_speaks_is_not_off(void **state)
{
    struct trial *trial = *state;
    struct test_member members[] = {
        {"scan", trial_fixture(trial, "cases/host-off/after.tar.gz"), MONDAY},
        {"ibstat",
         span_of("CA 'mlx4_0'\n\tPort 1:\n\t\tPhysical state: Polling\n\t\tPort GUID: "
                 "0x0002c90300aa0321\n\t\tLink layer: InfiniBand\n"),
         MONDAY},
        {"metrics",
         span_of("# TYPE x\nDCGM_FI_DEV_XID_ERRORS{gpu=\"0\",Hostname=\"store01.lab\"} "
                 "79\nDCGM_FI_DEV_XID_ERRORS{gpu=\"1\",Hostname=\"store01\"} 0\n"),
         MONDAY},
        {"store01/nvsm.txt",
         span_of("Verify memory...... Healthy\nVerify PCIe link...... Unhealthy\n"), MONDAY},
    };
    const struct assessment *result =
        trial_diff(trial, trial_fixture(trial, "cases/host-off/before.tar.gz"),
                   trial_tar(trial, members, COUNT_OF(members)));
    assert_int_equal(result->incidents.items[0]->cause, CAUSE_CABLES);
    assert_int_equal(result->main->findings.count, 3);
    assert_contains(report(trial), "store01 mlx4_0 is alive, and its port is Polling (ibstat:3)");
    assert_contains(report(trial), "store01: GPU 0 last had Xid 79");
    assert_contains(report(trial), "store01: NVSM finds unhealthy: Verify PCIe link");
}

static void the_subnet_list_of_a_real_opensm(void **state)
{
    struct trial *trial = *state;
    struct span list = trial_fixture(trial, "formats/opensm-subnet.lst");
    struct span scan = trial_fixture(trial, "formats/ibnetdiscover.txt");
    assert_int_equal(trial_diff(trial, scan, list)->verdict, VERDICT_CLEAN);
    assert_int_equal(trial->result->findings.count, 0);
    assert_non_null(reading_master(&trial->result->snapshots[AFTER]->fabric, NULL));
    for (struct span cut = {list.start, list.end - 3}; cut.end > cut.start;
         cut.end -= MIN(span_length(cut), (size_t)11))
        assert_true(!trial_diff(trial, scan, cut) || trial_count(trial, CLASS_LINK_LOST) == 0);
}

static const char db_csv[] =
    "# INDEX_TABLE offset: 0, line: "
    "0\nSTART_NODES\nNodeGUID,NodeDesc,NumPorts,NodeType,PortGUID,DeviceID\n"
    "0xb0,\"sw\",8,2,0xb0,54002\n0xa0,\"host, a\",1,1,0xa1,4129\nEND_NODES\n\n"
    "START_PORTS\nNodeGuid,PortGuid,PortNum,MKey,LID,LinkWidthActv,LinkWidthEn,LinkSpeedActv,"
    "LinkSpeedEn,PortPhyState,PortState\n"
    "0xb0,0xb0,0,0x5ec2e7,2,0,0,0,0,0,0\n0xb0,0xb0,3,0x5ec2e7,0,16,19,2052,2048,5,4\n0xa0,0xa1,1,"
    "0x5ec2e7,7,16,19,2048,2048,5,4\nEND_PORTS\n"
    "START_PORT_HIERARCHY_INFO\nNodeGUID,PortNum,Label\n0xb0,3,\"1/2/1\"\nEND_PORT_HIERARCHY_INFO\n"
    "START_LINKS\nNodeGuid1,PortNum1,NodeGuid2,PortNum2\n0xa0,1,0xb0,3\nEND_LINKS\n"
    "START_PM_INFO\nNodeGUID,PortNumber,SymbolErrorCounter, "
    "SymbolErrorCounterExt\n0xb0,3,65535,70000\nEND_PM_INFO\n"
    "START_ERRORS_LINKS_CHECK\nScope,NodeGUID,PortNumber,EventName,Summary\nPORT,0xb0,3,BAD_LINK,"
    "\"so it says\"\nEND_ERRORS_LINKS_CHECK\n"
    "START_INDEX_TABLE\nName\nEND_INDEX_TABLE\n";

static void db_csv_by_column_names(void **state)
{
    struct trial *trial = *state;
    const struct fabric *fabric = trial_fabric(trial, span_of(db_csv));
    struct counter_value errors;
    assert_string_equal(trial_links(trial, fabric), "host, sw/3 2x NDR\n");
    assert_string_equal(trial_port(trial, "sw/3")->label, "1/2/1");
    assert_true(reading_counter(fabric, (uint32_t)(trial_port(trial, "sw/3") - fabric->ports.items),
                                COUNTER_SYMBOL_ERRORS, &errors));
    assert_int_equal(errors.count, 70000);
    assert_string_equal(trial_findings(trial),
                        "errors-high sw/3\nibdiagnet-warning sw/3\nlink-slow host, sw/3\n");
    assert_null(strstr(trial_report(trial, report_json), "5ec2e7"));
    for (size_t size = 0; size + 1 < strlen(db_csv); size++)
        assert_true(!trial_diff(trial, span_of(db_csv), (struct span){db_csv, db_csv + size}) ||
                    trial->assessment.verdict == VERDICT_INCONCLUSIVE);
}

static void net_dump_and_its_error_rates(void **state)
{
    struct trial *trial = *state;
    struct span dump =
        span_of("\"sw\", Mellanox, 0xb0, LID 2\n  # : IB# : Sta : PhysSta : MTU : LWA : LSA : FEC "
                "mode : Retran : Neighbor Guid : N# : NLID : Neighbor Description\n"
                "  1/1/1 : 1 : DOWN : POLL : N/A : N/A : N/A : N/A : N/A : : : :\n  1/1/2 : 2 : "
                "DOWN : POLL : N/A : N/A : N/A : N/A : N/A : : : :\n"
                "  1/2/1 : 3 : ACT : LINK UP : 5 : 2x : 100 : RS : NO-RTR : 0xa0 : B1D0F0/0/0/1 : "
                "7 : \"host, a\"\n");
    /* The neighbour is named by its node GUID here. */
    trial_diff(trial, span_of(db_csv),
               capture(trial, dump, "ext",
                       "Ty : # : #IB : GUID : Raw BER : Symbol BER : Node Desc\nSW : 1/2/1 : 3 : "
                       "0xb0 : 1e-5 : 3e-9 : \"sw\"\nCA : x : 1 : 0xa1 : 1e-5 : 1.5e-254 : \"a\"\n",
                       MONDAY));
    assert_string_equal(trial_findings(trial), "ber-high sw/3\n");
}

static void local_tools_are_held_against_the_topology(void **state)
{
    struct trial *trial = *state;
    struct span extra = trial_join(trial, trial_fixture(trial, "formats/ibstat.txt"),
                                   "Ca : 0x0002c90300ee0020 ports 1 \"stranger\"\n",
                                   trial_fixture(trial, "formats/ibnetdiscover-l.txt"));
    const struct assessment *result =
        trial_show(trial, capture(trial, trial_fixture(trial, "formats/ibnetdiscover.txt"), "extra",
                                  extra.start, FRIDAY));
    assert_int_equal(result->notes.count, 1);
    assert_contains(result->notes.items[0], "lists \"stranger\", which the topology lacks");
    assert_int_equal(
        reading_of_guid(result_fabric(result->main, AFTER), 0x2c90300aa0011, READING_OWN_STATE)
            ->value.number,
        PHYSICAL_LINK_UP);
}

static void every_kind_of_reading_has_a_whole_row(void **state)
{
    (void)state;
    for (enum reading_kind kind = 0; kind < READING_KIND_COUNT; kind++) {
        const struct reading_info *info = reading_info(kind);
        assert_non_null(info->name);
        assert_int_equal(reading_kind_from_name(span_of(info->name)), kind);
        assert_int_equal(info->privacy != PRIVACY_UNSET, reading_has_text(kind));
        assert_int_equal(info->choices != NULL || kind == READING_HOST_MESSAGE,
                         info->type == VALUE_CHOICE || info->type == VALUE_MESSAGE);
        assert_int_equal(info->bits != 0, kind < COUNTER_COUNT);
    }
}

static void an_extended_counter_has_no_low_ceiling(void **state)
{
    struct trial *trial = *state;
    assert_string_equal(diff(trial, PM("link_down_counter_extended", "0xff"),
                             PM("link_down_counter_extended", "0x384")),
                        "errors-rising leaf01/2 rack/1\n");
    assert_contains(report(trial), "grew by 645");
    assert_string_equal(
        diff(trial, PM("link_down_counter", "0xff"), PM("link_down_counter_extended", "0x384")),
        "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(only_growth_is_a_fault),
        TRIAL_TEST(counters_of_the_real_tools),
        TRIAL_TEST(uptime_proves_a_reboot_and_explains_its_counts),
        TRIAL_TEST(uptimes_tell_an_outage_from_an_upgrade),
        TRIAL_TEST(cables_and_managers),
        TRIAL_TEST(a_host_that_speaks_is_not_off),
        TRIAL_TEST(the_subnet_list_of_a_real_opensm),
        TRIAL_TEST(db_csv_by_column_names),
        TRIAL_TEST(net_dump_and_its_error_rates),
        TRIAL_TEST(local_tools_are_held_against_the_topology),
        TRIAL_TEST(every_kind_of_reading_has_a_whole_row),
        TRIAL_TEST(an_extended_counter_has_no_low_ceiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
