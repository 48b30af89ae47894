#include "src/report/writers/writers.h"

static void write_output(xmlTextWriter *xml, const char *text)
{
    if (!text || !*text)
        return;
    XML_OPEN(xml, "system-out");
    xml_close(xml, text);
}

static void write_case(xmlTextWriter *xml, const char *group, const struct test_case *test)
{
    XML_OPEN(xml, "testcase", "classname", group, "name", test->name, "time", "0");
    if (test->outcome == TEST_SKIPPED) {
        XML_OPEN(xml, "skipped", "message", test->message);
        xml_close(xml, NULL);
    }
    if (test->outcome == TEST_FAILED || test->outcome == TEST_ERROR) {
        XML_OPEN(xml, test->outcome == TEST_FAILED ? "failure" : "error", "message", test->message);
        /* GitLab shows the text and not the message. */
        xml_close(xml, test->details ? test->details : test->message);
    } else {
        write_output(xml, test->details);
    }
    xml_close(xml, NULL);
}

void junit_write(FILE *out, const char *suite, const char *group, const test_cases *cases,
                 const char *output)
{
    SCOPED(arena) arena = {0};
    uint32_t counts[TEST_OUTCOMES] = {0};
    ARRAY_EACH (const struct test_case, test, *cases)
        counts[test->outcome]++;
    const char *tests = number_cell(&arena, cases->count);
    const char *failures = number_cell(&arena, counts[TEST_FAILED]);
    const char *errors = number_cell(&arena, counts[TEST_ERROR]);
    xmlTextWriter *xml = xml_begin(out, true);
    XML_OPEN(xml, "testsuites", "name", "ibtriage", "tests", tests, "failures", failures, "errors",
             errors, "time", "0");
    XML_OPEN(xml, "testsuite", "name", suite, "tests", tests, "failures", failures, "errors",
             errors, "skipped", number_cell(&arena, counts[TEST_SKIPPED]), "time", "0");
    ARRAY_EACH (const struct test_case, test, *cases)
        write_case(xml, group, test);
    write_output(xml, output);
    xml_end(xml);
}
