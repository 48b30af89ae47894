#include "src/base/needles.h"
#include "src/base/pattern.h"
#include "tests/support/trial.h"

static void a_needle_stands_in_every_match(void **state)
{
    static const struct {
        const char *source, *needle, *match;
    } cases[] = {
        {"^gpu017 mlx5_[0-7]", "gpu017 mlx5_", "gpu017 mlx5_3"},
        {"leafs?-a", "leaf", "leaf-a"},
        {"ab{0,2}cde", "cde", "acde"},
        {"spine\\d+\\.lab", "spine", "spine12.lab"},
        {"^(rack\\d+)-x", "rack", "rack1-x"},
        {"(longer)?ab", "ab", "ab"},
        {"(leaf|spine)07", "07", "spine07"},
        {"leaf|spine", "", "spine"},
        {"(?i)leaf", "", "LEAF"},
        {"[]long]x", "", "]x"},
        {"[[:digit:]]x", "", "1x"},
        {"\\x41bc", "", "Abc"},
        {"\\Qa.b\\E", "", "a.b"},
    };
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct pattern *pattern = pattern_compile(cases[i].source, &trial->arena, &trial->error);
        struct span needle = pattern_needle(cases[i].source);
        assert_true(pattern_match(pattern, span_of(cases[i].match)));
        assert_string_equal(arena_text(&trial->arena, needle.start, span_length(needle)),
                            cases[i].needle);
        assert_non_null(strstr(cases[i].match, cases[i].needle));
        pattern_destroy(pattern);
    }
}

static void a_text_finds_the_items_that_it_could_match(void **state)
{
    static const char *const words[] = {"gpu01", "gpu02", "", "mlx5_0", "gpu01"};
    static const uint32_t expected[] = {0, 2, 3, 4};
    (void)state;
    struct needles needles = {0};
    index_array items = {0};
    for (uint32_t i = 0; i < COUNT_OF(words); i++)
        needles_add(&needles, span_of(words[i]), i);
    needles_find(&needles, span_of("gpu017 gpu01 mlx5_0"), &items);
    indexes_sort(&items);
    assert_int_equal(items.count, COUNT_OF(expected));
    assert_memory_equal(items.items, expected, sizeof expected);
    free(items.items);
    needles_release(&needles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(a_needle_stands_in_every_match),
        TRIAL_TEST(a_text_finds_the_items_that_it_could_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
