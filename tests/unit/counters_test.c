/* Which counters were read, and which of them are a fault. */
#include "tests/support/trial.h"

enum { MONDAY = 1773038400, FRIDAY = 1772812800 };

#define LEAF "0x0002c90300bb0100"
#define SUMMARY(nodes) "## Summary: " nodes " nodes checked, 0 bad nodes found\n"
#define CLEAN SUMMARY("6")
#define ERRORS(counters)                                                                           \
    "Errors for " LEAF " \"leaf01\"\n   GUID " LEAF " port 2: " counters "\n" CLEAN
#define SYMBOLS ERRORS("[SymbolErrorCounter == 40000]")
#define FAILED(lid)                                                                                \
    "ibwarn: [7] print_errors: IB_GSI_PORT_COUNTERS query failed on a, b, Lid " lid " port 255\n"
#define ONE_FAILURE "##          1 PMA query failures\n"
#define PM(counter, value)                                                                         \
    "-------\nPort=2 Lid=0x0002 GUID=" LEAF                                                        \
    " Device=54000 Port Name=leaf01/U1/P2\n-------\n" counter "=" value "\n"
#define RISING "errors-rising leaf01/2 rack/1\n"
#define DROPS "drops-rising leaf01/2 rack/1\n"

static struct span capture(struct trial *trial, const char *counters, int64_t time)
{
    struct test_member members[] = {{"scan", trial_fixture(trial, "formats/iblinkinfo.txt"), time},
                                    {"counters", span_of(counters), time}};
    return trial_tar(trial, members, COUNT_OF(members));
}

static void what_was_not_read_is_not_zero(void **state)
{
    static const struct {
        const char *before, *findings;
        bool is_missing;
    } cases[] = {
        {CLEAN, RISING, false},
        {SUMMARY("3"), "", true},
        {CLEAN ONE_FAILURE, "", true},
        {FAILED("2") CLEAN ONE_FAILURE, "", true},
        {FAILED("999") CLEAN ONE_FAILURE, "", true},
        {FAILED("1") CLEAN ONE_FAILURE, RISING, true},
        {CLEAN "## Suppressed: PortRcvErrors SymbolErrorCounter\n", "", true},
        {CLEAN "## Suppressed: PortXmitWait VL15Dropped\n", RISING, false},
        {CLEAN "## Thresholds: [SymbolErrorCounter = 50000][PortRcvErrors = 0]\n", "", true},
        {CLEAN "## Thresholds: [SymbolErrorCounter = 0][PortXmitWait = 10]\n", RISING, false},
        {"Data Counters for " LEAF " \"leaf01\"\n" CLEAN, "", true},
        {PM("symbol_error_counter", "0x0"), RISING, true},
        {PM("symbol_error_counter_extended", "0xfffffffffffffff0"), "", true},
    };
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trial_diff(trial, capture(trial, cases[i].before, FRIDAY), capture(trial, SYMBOLS, MONDAY));
        assert_string_equal(trial_findings(trial), cases[i].findings);
        assert_int_equal(!!(trial->assessment.missing_evidence & EVIDENCE_COUNTERS),
                         cases[i].is_missing);
    }
}

static void drops_count_unless_the_link_went_down(void **state)
{
    static const struct {
        const char *after, *findings;
    } cases[] = {
        {ERRORS("[PortXmitDiscards == 60000]"), DROPS},
        {ERRORS("[ExcessiveBufferOverrunErrors == 14]"), DROPS},
        {ERRORS("[PortXmitDiscards == 40]"), ""},
        {ERRORS("[PortXmitDiscards == 60000] [LinkDownedCounter == 1]"), ""},
    };
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trial_diff(trial, capture(trial, CLEAN, FRIDAY), capture(trial, cases[i].after, MONDAY));
        assert_string_equal(trial_findings(trial), cases[i].findings);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(what_was_not_read_is_not_zero),
        TRIAL_TEST(drops_count_unless_the_link_went_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
