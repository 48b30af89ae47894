#include <ctype.h>

#include "src/base/hostlist.h"
#include "src/base/printable.h"
#include "src/base/stored_hash.h"
#include "src/capture/lines.h"
#include "src/site/names.h"
#include "tests/support/trial.h"

static void numbers_refuse_overflow(void **state)
{
    (void)state;
    uint64_t value = 0;
    struct span hex = span_of("0x12345678901234567");
    assert_true(span_to_decimal(span_of(" 18446744073709551615 "), UINT64_MAX, &value));
    assert_true(value == UINT64_MAX);
    assert_false(span_to_decimal(span_of("18446744073709551616"), UINT64_MAX, &value));
    assert_false(span_to_decimal(span_of("256"), 255, &value));
    assert_false(span_to_decimal(span_of("1x"), 255, &value));
    assert_false(span_take_hex(&hex, &value));
    assert_true(span_to_hex(span_of("0x1f"), &value));
    assert_false(span_to_hex(span_of("0x2g"), &value));
    assert_int_equal(value, 0x1f);
}

static void names_become_printable(void **state)
{
    static const char *const cases[][2] = {
        {"  a   b ", "a b"},
        {"caf\xe9", "caf\xef\xbf\xbd"},
        {"caf\xc3\xa9", "caf\xc3\xa9"},
        {"a\033[31mb", "a [31mb"},
        {"a\xc2\x9b"
         "b",
         "a b"},
        {"a\xe2\x80"
         "\xae"
         "b\xe2\x80"
         "\xac",
         "a b"},
        {"\xed\xa0\x80", "\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd"},
    };
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(printable_name(&trial->arena, span_of(cases[i][0])), cases[i][1]);
}

static void times_are_read_strictly(void **state)
{
    static const char *const cases[][2] = {
        {"2026-03-09", "2026-03-09T00:00:00Z"},
        {"2026-03-09 06:40", "2026-03-09T06:40:00Z"},
        {"2026-03-09T07:40:00+01:00", "2026-03-09T06:40:00Z"},
        {"2026-03-09 01:10:00.25 -0530", "2026-03-09T06:40:00.250Z"},
        {"2026-02-30 00:00", NULL},
        {"2026-13-01", NULL},
        {"09.03.2026", NULL},
    };
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct span text = span_of(cases[i][0]);
        struct timestamp stamp = {0};
        assert_int_equal(timestamp_take_iso(&text, &stamp), cases[i][1] != NULL);
        if (cases[i][1])
            assert_string_equal(time_rfc3339(&trial->arena, stamp.utc), cases[i][1]);
    }
}

static void hosts_fold_into_ranges(void **state)
{
    static const struct {
        const char *names, *ranges;
        size_t width;
    } cases[] = {
        {"gpu023 gpu021 gpu022 gpu021 gpu040", "gpu[021-023,040]", 0},
        {"n9 n10 n11 login", "login, n[9-11]", 0},
        {"n09 n9 n10", "n[9,09-10]", 0},
        {"r1n1-ib r1n2-ib r2n1-ib", "r1n[1-2]-ib, r2n1-ib", 0},
        {"alpha beta gamma delta", "alpha, beta and 2 more", 12},
        {"leaf1 leaf3 leaf5", "leaf[1,3] and 1 more", 12},
        {"x99999999999999999999999", "x99999999999999999999999", 0},
    };
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text_array names = {0};
        for (struct span rest = span_of(cases[i].names); !span_is_empty(rest);)
            *ARRAY_PUSH(names) = printable_copy(&trial->arena, span_take_word(&rest));
        names_sort(&names);
        assert_string_equal(names_as_ranges(&trial->arena, &names, cases[i].width),
                            cases[i].ranges);
        free(names.items);
    }
}

static void hostlists_are_as_slurm_takes_them(void **state)
{
    static const struct {
        const char *names, *list;
    } cases[] = {
        {"gpu023 gpu021 gpu022 gpu040 login", "gpu[021-023,040],login"},
        {"n8 n9 n10 n11 n", "n,n[8-11]"},
        {"n099 n100 n9 n010", "n[9,010,099-100]"},
        {"n1 n02 n01", "n[1,01-02]"},
        {"n99 n0100", "n[99,0100]"},
        {"r1n1-ib r1n2-ib r1n1 r1n2 r2n1", "r1n[1-2],r1n1-ib,r1n2-ib,r2n1"},
        {"101 102 x12345678901 x12345678902", "101,102,x[12345678901-12345678902]"},
        {"x99999999999999999998 x99999999999999999999",
         "x99999999999999999998,x99999999999999999999"},
        {"a,b a[1] $(x) -rf caf\xc3\xa9 n1.example.org", "n1.example.org"},
    };
    struct trial *trial = *state;
    assert_null(hostlist_format(&trial->arena, &(text_array){0}));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text_array names = {0};
        for (struct span rest = span_of(cases[i].names); !span_is_empty(rest);)
            *ARRAY_PUSH(names) = printable_copy(&trial->arena, span_take_word(&rest));
        assert_string_equal(hostlist_format(&trial->arena, &names), cases[i].list);
        ARRAY_EACH (const char *const, name, names)
            assert_int_equal(hostlist_contains(cases[i].list, span_of(*name)),
                             hostlist_takes(*name));
        free(names.items);
    }
}

static void descriptions_yield_names_and_hosts(void **state)
{
    struct trial *trial = *state;
    struct node chip = {.name = "MF0;core-a:MCS8500/L07/U1", .kind = KIND_SWITCH};
    struct node factory = {
        .name = "MT4123 ConnectX6 Mellanox Technologies", .kind = KIND_ADAPTER, .guid = 1};
    struct node named = {.name = "gpu017 mlx5_0", .kind = KIND_ADAPTER};
    assert_string_equal(node_short_name(&trial->arena, &chip), "core-a/L07/U1");
    assert_string_equal(node_title(&trial->arena, &factory), "adapter 0x0000000000000001");

    assert_true(span_is_empty(name_host(factory.name)));
    assert_true(span_equals(name_host(named.name), "gpu017"));
}

static void rates_compare_by_bandwidth(void **state)
{
    (void)state;
    assert_int_equal(rate_change((struct rate){4, SPEED_EDR}, (struct rate){2, SPEED_HDR}), 0);
    assert_int_equal(rate_change((struct rate){4, SPEED_FDR10}, (struct rate){4, SPEED_QDR}), -1);
    assert_int_equal(
        rate_change((struct rate){4, SPEED_FDR10}, (struct rate){4, SPEED_QDR_OR_FDR10}), 0);
    assert_int_equal(rate_change((struct rate){4, SPEED_NDR}, (struct rate){4, SPEED_UNKNOWN}), 0);
    assert_int_equal(rate_change((struct rate){4, SPEED_NDR}, (struct rate){1, SPEED_UNKNOWN}), -1);
}

static void hex_of_any_length_stops_at_its_end(void **state)
{
    (void)state;
    const char digits[] = "123456789aBcDeF01";
    for (size_t length = 1; length <= 17; length++) {
        char text[32];
        snprintf(text, sizeof text, "%.*s)abcd", (int)length, digits);
        struct span rest = span_of(text);
        uint64_t value = 0;
        assert_int_equal(span_take_hex(&rest, &value), length <= 16);
        assert_int_equal(value, length <= 16 ? strtoull(text, NULL, 16) : 0);
        assert_int_equal(span_peek(rest), length <= 16 ? ')' : '1');
    }
}

static void any_byte_but_a_digit_ends_a_guid(void **state)
{
    (void)state;
    for (size_t at = 2; at < 16; at++) {
        for (int byte = 0; byte <= UINT8_MAX; byte++) {
            char text[] = "9aF0b1C2d3E4f5A6";
            struct span rest = span_of(text);
            uint64_t value = 0;
            text[at] = (char)byte;
            assert_true(span_take_hex(&rest, &value));
            assert_int_equal(rest.start - text, isxdigit(byte) ? 16 : at);
            assert_int_equal(value, strtoull(text, NULL, 16));
        }
    }
}

static void any_odd_byte_in_a_block_is_noticed(void **state)
{
    (void)state;
    char text[1024 + 32 + 8];
    memset(text, 'a', sizeof text);
    for (size_t at = 5; at < sizeof text; at += 16) {
        for (int byte = 0; byte <= UINT8_MAX; byte++) {
            text[at] = (char)byte;
            assert_int_equal(sanitize_is_needed((struct span){text, text + sizeof text}),
                             byte > 0x7f || (byte < ' ' && byte != '\t' && byte != '\n'));
        }
        text[at] = 'a';
    }
}

static void map_stores_none_like_any_index(void **state)
{
    (void)state;
    struct index_map map = {0};
    for (uint32_t key = 0; key < 1000; key++)
        index_map_set(&map, key, key);
    for (uint32_t key = 0; key < 1000; key += 2)
        index_map_set(&map, key, NONE);
    for (uint32_t key = 0; key < 1000; key++)
        assert_int_equal(index_map_claim(&map, key, 7), key % 2 ? key : NONE);
    assert_int_equal(map.count, 1000);
    assert_int_equal(index_map_get(&map, UINT64_C(0xfefefefefefefefe)), NONE);
    index_map_release(&map);
}

/* Users' waivers and expected.ids hold these values. */
static void the_hash_in_finding_ids_is_frozen(void **state)
{
    (void)state;
    assert_int_equal(stored_hash(span_of("")), 0x00000000);
    assert_int_equal(stored_hash(span_of("1/20/1")), 0x7b1499af);
    assert_int_equal(stored_hash(span_of("0002c90300aa0011")), 0xb54d7d46);
    assert_int_equal(stored_hash(span_of("0002c90300bb0100/17")), 0x65bd2208);
    assert_int_equal(stored_hash(span_of("FW_CHECK_\xc3\xa9")), 0x4803d98a);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(numbers_refuse_overflow),
        TRIAL_TEST(hex_of_any_length_stops_at_its_end),
        TRIAL_TEST(any_byte_but_a_digit_ends_a_guid),
        TRIAL_TEST(any_odd_byte_in_a_block_is_noticed),
        TRIAL_TEST(map_stores_none_like_any_index),
        TRIAL_TEST(names_become_printable),
        TRIAL_TEST(times_are_read_strictly),
        TRIAL_TEST(hosts_fold_into_ranges),
        TRIAL_TEST(hostlists_are_as_slurm_takes_them),
        TRIAL_TEST(descriptions_yield_names_and_hosts),
        TRIAL_TEST(rates_compare_by_bandwidth),
        TRIAL_TEST(the_hash_in_finding_ids_is_frozen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
