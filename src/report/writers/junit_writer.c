#include "src/report/writers/junit_writer.h"

#include "src/report/writers/xml_writer.h"

static void write_count(xmlTextWriter *writer, const char *name, uint32_t count)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%u", count);
    xml_attribute(writer, name, digits);
}

static void write_output(xmlTextWriter *writer, const char *text)
{
    if (!text || !*text)
        return;
    xml_open(writer, "system-out");
    xml_text(writer, text);
    xml_close(writer);
}

static void write_case(xmlTextWriter *writer, const struct test_case *test)
{
    static const char *const elements[] = {
        [TEST_FAILED] = "failure", [TEST_ERROR] = "error", [TEST_SKIPPED] = "skipped"};
    xml_open(writer, "testcase");
    xml_attribute(writer, "classname", test->group);
    xml_attribute(writer, "name", test->name);
    xml_attribute(writer, "time", "0");
    if (test->outcome != TEST_PASSED) {
        xml_open(writer, elements[test->outcome]);
        xml_attribute(writer, "message", test->message);
        /* GitLab shows the text and not the message. */
        if (test->outcome != TEST_SKIPPED)
            xml_text(writer, test->details ? test->details : test->message);
        xml_close(writer);
    }
    if (test->outcome == TEST_PASSED || test->outcome == TEST_SKIPPED)
        write_output(writer, test->details);
    xml_close(writer);
}

void junit_write(FILE *out, const char *suite, const test_cases *cases, const char *output)
{
    uint32_t counts[TEST_OUTCOMES] = {0};
    ARRAY_EACH (const struct test_case, test, *cases)
        counts[test->outcome]++;

    xmlTextWriter *writer = xml_begin(out, true);
    for (int is_inner = 0; is_inner <= 1; is_inner++) {
        xml_open(writer, is_inner ? "testsuite" : "testsuites");
        xml_attribute(writer, "name", is_inner ? suite : "ibtriage");
        write_count(writer, "tests", cases->count);
        write_count(writer, "failures", counts[TEST_FAILED]);
        write_count(writer, "errors", counts[TEST_ERROR]);
        if (is_inner)
            write_count(writer, "skipped", counts[TEST_SKIPPED]);
        xml_attribute(writer, "time", "0");
    }
    ARRAY_EACH (const struct test_case, test, *cases)
        write_case(writer, test);
    write_output(writer, output);
    xml_end(writer);
}
