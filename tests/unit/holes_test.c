/* No hole, filter or cut gives a fault that the whole file lacks, nor CLEAN where it has one. */
#include "tests/support/model_db_csv.h"
#include "tests/support/model_reports.h"
#include "tests/support/trial.h"

enum { SEEDS = 12, HOLES = 40, CUTS = 10, MATCHES = 30 };

/* The text layouts of model_print, and then these. */
enum { VIEW_NET_DUMP = LAYOUT_CACHE, VIEW_SUBNET_LIST, VIEW_DB_CSV, VIEW_COUNT };

struct scene {
    struct trial *trial;
    uint64_t seed;
    unsigned view;
    struct span whole[2];
    bool has_fault;
    unsigned wrong;
};

struct harm {
    uint32_t first, count; /* of the lines that are left out */
    const char *word;      /* lines that have it are left out */
    uint32_t width;
    const char *match; /* only the lines near one that has it are kept, as by grep -B and -A */
    uint32_t before, after;
};

static void grep(struct strbuf *out, struct span text, struct harm harm)
{
    ARRAY(struct span) lines = {0};
    for (struct span line; span_take_until(&text, '\n', &line);)
        *ARRAY_PUSH(lines) = line;
    for (uint32_t i = 0, next = 0; i < lines.count; i++) {
        if (!span_find(lines.items[i], harm.match))
            continue;
        if (next && i > next + harm.before)
            strbuf_add(out, "--\n");
        for (next = MAX(next, i - MIN(i, harm.before));
             next <= i + harm.after && next < lines.count; next++)
            strbuf_format(out, "%.*s\n", SPAN_ARGUMENTS(lines.items[next]));
    }
    free(lines.items);
}

static void apply(struct strbuf *out, struct span text, struct harm harm)
{
    struct span line;
    for (uint32_t i = 0; span_take_until(&text, '\n', &line); i++) {
        if ((i >= harm.first && i - harm.first < harm.count) ||
            (harm.word && span_find(line, harm.word)))
            continue;
        if (harm.width && span_length(line) > harm.width)
            line.end = line.start + harm.width;
        strbuf_add_span(out, line);
        strbuf_add_char(out, '\n');
    }
}

static void check(struct scene *scene, enum side side, struct harm harm)
{
    struct trial *trial = scene->trial;
    struct strbuf harmed = {0};
    struct span texts[] = {scene->whole[BEFORE], scene->whole[AFTER]};
    (harm.match ? grep : apply)(&harmed, texts[side], harm);
    texts[side] = strbuf_span(&harmed);
    const struct assessment *assessment = trial_diff(trial, texts[BEFORE], texts[AFTER]);
    uint32_t invented = 0;
    for (uint32_t i = 0; assessment && i < trial->result->findings.count; i++) {
        const struct finding *finding = &trial->result->findings.items[i];
        invented += finding_fails(trial->result, finding) &&
                    !(scene->has_fault && finding->class == CLASS_LINK_DEGRADED);
    }
    bool is_wrong =
        invented || (assessment && scene->has_fault && assessment->verdict == VERDICT_CLEAN);
    scene->wrong += is_wrong;
    if (is_wrong)
        print_error("seed %" PRIu64
                    ", view %u, side %d, %u lines from %u, word %s, width %u: %.200s\n",
                    scene->seed, scene->view, side, harm.count, harm.first + 1,
                    harm.word    ? harm.word
                    : harm.match ? harm.match
                                 : "none",
                    harm.width, trial_report(trial, report_text));
    strbuf_release(&harmed);
}

static struct span print_view(struct trial *trial, unsigned view)
{
    if (view == VIEW_NET_DUMP)
        return model_print_net_dump(&trial->model, &trial->arena);
    if (view == VIEW_DB_CSV)
        return model_print_db_csv(&trial->model, &trial->arena);
    if (view == VIEW_SUBNET_LIST)
        return model_print_subnet_list(&trial->model, &trial->arena);
    return trial_print(trial, view);
}

/* LIDs move in every scene; a link is degraded in every second one. */
static struct scene make_scene(struct trial *trial, uint64_t seed, unsigned view)
{
    struct scene scene = {trial, seed, view, .has_fault = seed % 2};
    struct model *model = &trial->model;
    model_release(model);
    unsigned spines = 1 + random_below(&seed, 3);
    unsigned leaves = 3 + random_below(&seed, 2);
    model_fat_tree(model, spines, leaves, 2 + random_below(&seed, 6), 2);
    scene.whole[BEFORE] = print_view(trial, view);
    model_shuffle_lids(model, &seed);
    model->record_order = scene.seed % 3 ? 0 : seed;
    if (scene.has_fault)
        model_set_rate(model, model_find(model, "leaf2"), random_below(&seed, 2) ? 33 : 1,
                       (struct rate){4, SPEED_EDR});
    scene.whole[AFTER] = print_view(trial, view);
    return scene;
}

static void harm_side(struct scene *scene, enum side side, uint64_t *seed)
{
    static const char *const words[] = {"host1", "host5", "leaf1",  "leaf2", "spine1",
                                        "mlx5",  "Down",  "Switch", "guid"};
    /* A block of a switch has 66 or 67 lines, and such a hole leaves the port numbers in order. */
    static const uint32_t sizes[] = {1, 2, 5, 7, 14, 24, 66, 67, 132, 200};
    uint32_t lines = 0;
    for (const char *at = scene->whole[side].start; at < scene->whole[side].end; at++)
        lines += *at == '\n';
    for (unsigned i = 0; i < HOLES; i++)
        check(
            scene, side,
            (struct harm){.first = random_below(seed, lines), .count = sizes[i % COUNT_OF(sizes)]});
    /* From a list of links, a filter takes every trace of a link. */
    for (size_t i = 0; i < COUNT_OF(words) && scene->view != VIEW_SUBNET_LIST; i++)
        check(scene, side, (struct harm){.word = words[i]});
    for (unsigned i = 0; i < MATCHES && scene->view != VIEW_SUBNET_LIST; i++)
        check(scene, side,
              (struct harm){.match = words[i % 5],
                            .before = i % 3 == 0 ? 0 : random_below(seed, 12),
                            .after = i % 3 == 1 ? 0 : random_below(seed, 12)});
    uint32_t narrowest = scene->view == VIEW_SUBNET_LIST ? 330 : 30;
    for (unsigned i = 0; i < CUTS; i++)
        check(scene, side, (struct harm){.width = narrowest + random_below(seed, 130)});
}

static void damage_makes_no_fault_and_hides_none(void **state)
{
    unsigned wrong = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        for (unsigned view = 0; view < VIEW_COUNT; view++) {
            struct scene scene = make_scene(*state, seed, view);
            uint64_t dice = seed;
            assert_int_equal(trial_diff(*state, scene.whole[BEFORE], scene.whole[AFTER])->verdict,
                             scene.has_fault ? VERDICT_FAULTS : VERDICT_CLEAN);
            harm_side(&scene, BEFORE, &dice);
            harm_side(&scene, AFTER, &dice);
            wrong += scene.wrong;
        }
    }
    assert_int_equal(wrong, 0);
}

static struct span without(struct trial *trial, struct span text, const char *word)
{
    struct strbuf out = {0};
    apply(&out, text, (struct harm){.word = word});
    return span_of(strbuf_finish(&out, &trial->arena));
}

static void a_filtered_before_cannot_show_that_nothing_was_lost(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 2, 2, 2, 2);
    struct span before = without(trial, trial_print(trial, LAYOUT_IBNETDISCOVER), "host3");
    model_power_off(&trial->model, model_find(&trial->model, "host3"));
    assert_int_equal(trial_diff(trial, before, trial_print(trial, LAYOUT_IBNETDISCOVER))->verdict,
                     VERDICT_INCONCLUSIVE);
    assert_contains(trial_report(trial, report_text), "a record has lost its header (line ");
}

static void a_loss_beside_the_damage_is_still_found(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 2, 2, 2, 2);
    struct span before = trial_print(trial, LAYOUT_CACHE);
    model_power_off(&trial->model, model_find(&trial->model, "host1"));
    for (enum layout layout = 0; layout < LAYOUT_CACHE; layout++) {
        trial_diff(trial, before, without(trial, trial_print(trial, layout), "host3"));
        /* Its cable may be in the port whose row is gone, unless the far end's row tells. */
        assert_contains(trial_findings(trial), trial_count(trial, CLASS_LINK_UNOBSERVED)
                                                   ? "node-unobserved host1\n"
                                                   : "node-missing host1\n");
        assert_int_equal(trial_count(trial, CLASS_LINK_LOST), 1);
    }
}

static void a_host_that_is_named_on_another_port_is_not_missing(void **state)
{
    struct trial *trial = *state;
    struct model *model = &trial->model;
    model_fat_tree(model, 2, 2, 2, 2);
    struct span before = trial_print(trial, LAYOUT_IBLINKINFO);
    uint32_t host = model_find(model, "host1");
    model_link(model, host, 1, model_find(model, "leaf2"), 9);
    const char *guid = arena_format(&trial->arena, GUID_FORMAT, model_port_guid(model, host, 1));
    struct span after = without(trial, trial_print(trial, LAYOUT_IBLINKINFO), guid);
    assert_int_equal(trial_diff(trial, before, after)->verdict, VERDICT_INCONCLUSIVE);
    assert_contains(trial_findings(trial), "node-unobserved host1\n");
}

static void a_scan_without_any_link_row_proves_no_loss(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 2, 2, 2, 2);
    struct span before = trial_print(trial, LAYOUT_IBNETDISCOVER);
    model_power_off(&trial->model, model_find(&trial->model, "host1"));
    struct span after = without(trial, trial_print(trial, LAYOUT_IBNETDISCOVER), "[");
    assert_int_equal(trial_diff(trial, before, after)->verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(trial_count(trial, CLASS_LINK_LOST), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(damage_makes_no_fault_and_hides_none),
        TRIAL_TEST(a_filtered_before_cannot_show_that_nothing_was_lost),
        TRIAL_TEST(a_loss_beside_the_damage_is_still_found),
        TRIAL_TEST(a_scan_without_any_link_row_proves_no_loss),
        TRIAL_TEST(a_host_that_is_named_on_another_port_is_not_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
