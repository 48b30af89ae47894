#include "src/report/writers/writers.h"

static void add_case(struct strbuf *xml, const char *group, const struct test_case *test)
{
    bool has_output = test->details && *test->details;
    bool is_empty = test->outcome == TEST_PASSED && !has_output;
    const char *element = test->outcome == TEST_FAILED ? "failure" : "error";
    markup(xml, "  <testcase classname='%s' name='%s' time='0'%s>\n", group, test->name,
           is_empty ? "/" : "");
    if (test->outcome == TEST_SKIPPED)
        markup(xml, "   <skipped message='%s'/>\n", test->message);
    /* GitLab shows the text and not the message. */
    if (test->outcome == TEST_FAILED || test->outcome == TEST_ERROR)
        markup(xml, "   <%s message='%s'>%s</%s>\n", element, test->message,
               test->details ? test->details : test->message, element);
    else if (has_output)
        markup(xml, "   <system-out>%s</system-out>\n", test->details);
    if (!is_empty)
        markup(xml, "  </testcase>\n");
}

void junit_write(FILE *out, const char *suite, const char *group, const test_cases *cases,
                 const char *output)
{
    struct strbuf xml = {0};
    uint32_t counts[TEST_OUTCOMES] = {0};
    ARRAY_EACH (const struct test_case, test, *cases)
        counts[test->outcome]++;
    markup(&xml,
           "<?xml version='1.0' encoding='UTF-8'?>\n"
           "<testsuites name='ibtriage' tests='%u' failures='%u' errors='%u' time='0'>\n"
           " <testsuite name='%s' tests='%u' failures='%u' errors='%u' skipped='%u' time='0'>\n",
           cases->count, counts[TEST_FAILED], counts[TEST_ERROR], suite, cases->count,
           counts[TEST_FAILED], counts[TEST_ERROR], counts[TEST_SKIPPED]);
    ARRAY_EACH (const struct test_case, test, *cases)
        add_case(&xml, group, test);
    if (output)
        markup(&xml, "  <system-out>%s</system-out>\n", output);
    fprintf(out, "%s </testsuite>\n</testsuites>\n", strbuf_text(&xml));
    strbuf_release(&xml);
}
