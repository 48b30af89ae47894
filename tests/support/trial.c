#include "tests/support/trial.h"

#include <archive.h>
#include <archive_entry.h>

#include "src/site/names.h"
#include "src/wording/summary.h"

static void forget_last_trial(struct trial *trial)
{
    assessment_release(&trial->assessment);
    case_release(&trial->case_file);
    for (unsigned i = 0; i < trial->input_count; i++)
        input_release(&trial->inputs[i]);
    trial->assessment = (struct assessment){0};
    trial->input_count = 0;
    trial->error = NULL;
}

int trial_setup(void **state)
{
    struct trial *trial = *state = allocate(1, sizeof *trial);
    trial->options = analysis_options_usual();
    return 0;
}

int trial_teardown(void **state)
{
    struct trial *trial = *state;
    forget_last_trial(trial);
    model_release(&trial->model);
    arena_release(&trial->arena);
    free(trial);
    return 0;
}

static const struct assessment *run(struct trial *trial, const struct span *captures,
                                    unsigned input_count, unsigned side_count)
{
    struct read_options options = {.quotas = quotas_usual()};
    struct case_file *case_file = &trial->case_file;
    forget_last_trial(trial);
    trial->input_count = input_count;
    for (unsigned i = 0; i < input_count; i++) {
        input_read_memory(&trial->inputs[i], i ? "new" : "old", captures[i], &options);
        if (!input_is_usable(&trial->inputs[i]))
            trial->error = "unusable";
    }
    *case_file = (struct case_file){
        .sides = {{.input = trial->inputs}, {.input = &trial->inputs[input_count - 1]}},
        .side_count = side_count};
    trial->error = trial->error ? trial->error : case_choose_runs(case_file, &trial->arena);
    if (trial->error)
        return NULL;
    case_build_graphs(case_file, (struct naming){0});
    case_build_timeline(case_file, NULL);
    analyse(&trial->assessment, case_file, &trial->options);
    word_assessment(&trial->assessment);
    trial->result = trial->assessment.main;
    return &trial->assessment;
}

const struct assessment *trial_diff(struct trial *trial, struct span before, struct span after)
{
    return run(trial, (struct span[]){before, after}, 2, 2);
}

const struct assessment *trial_diff_within(struct trial *trial, struct span capture)
{
    return run(trial, &capture, 1, 2);
}

const struct assessment *trial_show(struct trial *trial, struct span capture)
{
    return run(trial, &capture, 1, 1);
}

const struct fabric *trial_fabric(struct trial *trial, struct span capture)
{
    assert_non_null(trial_show(trial, capture));
    return result_fabric(trial->result, AFTER);
}

static const char *spell_port(struct trial *trial, const struct fabric *fabric, uint32_t index)
{
    const struct port *port = fabric_port(fabric, index);
    struct span name = span_of(node_short_name(&trial->arena, fabric_owner(fabric, index)));
    struct span word = span_take_word(&name);
    if (!port->number && port->label && node_is_switch(fabric_owner(fabric, index)))
        return arena_format(&trial->arena, "%.*s/%s", SPAN_ARGUMENTS(word), port->label);
    bool is_numbered =
        fabric_port_needs_number(fabric, index) || fabric_owner(fabric, index)->port_count > 1;
    return is_numbered && port->number
               ? arena_format(&trial->arena, "%.*s/%u", SPAN_ARGUMENTS(word), port->number)
               : arena_text(&trial->arena, word.start, span_length(word));
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *sort_and_join(struct trial *trial, text_array *texts, const char *ending)
{
    struct strbuf joined = {0};
    ARRAY_SORT(*texts, compare_texts);
    ARRAY_EACH (const char *, text, *texts)
        strbuf_format(&joined, "%s%s", *text, ending);
    free(texts->items);
    return strbuf_finish(&joined, &trial->arena);
}

static const char *spell_ports(struct trial *trial, const struct port_ref *ports, unsigned count)
{
    text_array names = {0};
    for (unsigned i = 0; i < count; i++)
        *ARRAY_PUSH(names) = arena_format(
            &trial->arena, " %s",
            spell_port(trial, result_fabric(trial->result, ports[i].side), ports[i].port));
    return sort_and_join(trial, &names, "");
}

const char *trial_findings(struct trial *trial)
{
    assert_null(trial->error);
    text_array lines = {0};
    ARRAY_EACH (const struct finding, finding, trial->result->findings) {
        if (finding->class != CLASS_LID_CHANGED)
            *ARRAY_PUSH(lines) =
                arena_format(&trial->arena, "%s%s%s%s", class_info(finding->class)->name,
                             spell_ports(trial, finding->ports, finding->port_count),
                             finding->now_count ? " ->" : "",
                             spell_ports(trial, finding->now, finding->now_count));
    }
    return sort_and_join(trial, &lines, "\n");
}

uint32_t trial_count(const struct trial *trial, enum finding_class class)
{
    uint32_t count = 0;
    assert_null(trial->error);
    ARRAY_EACH (const struct finding, finding, trial->result->findings)
        count += finding->class == class;
    return count;
}

const char *trial_links(struct trial *trial, const struct fabric *fabric)
{
    text_array lines = {0};
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        if (!fabric_leads_link(fabric, port))
            continue;
        const char *a = spell_port(trial, fabric, port);
        const char *b = spell_port(trial, fabric, fabric_port(fabric, port)->peer);
        bool is_ordered = strcmp(a, b) < 0;
        *ARRAY_PUSH(lines) =
            arena_format(&trial->arena, "%s %s %s", is_ordered ? a : b, is_ordered ? b : a,
                         rate_text(&trial->arena, fabric_port(fabric, port)->rate));
    }
    return sort_and_join(trial, &lines, "\n");
}

const struct port *trial_port(struct trial *trial, const char *name)
{
    const struct fabric *fabric = result_fabric(trial->result, AFTER);
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        if (strcmp(spell_port(trial, fabric, port), name) == 0)
            return fabric_port(fabric, port);
    }
    fail_msg("no port %s", name);
    abort();
}

const char *trial_report(struct trial *trial, void (*write)(FILE *, const struct assessment *,
                                                            const struct report_options *))
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = must_have(open_memstream(&bytes, &size));
    write(out, &trial->assessment, &(struct report_options){0});
    fclose(out);
    const char *report = arena_text(&trial->arena, bytes, size);
    free(bytes);
    return report;
}

static struct span keep(struct trial *trial, struct strbuf *bytes)
{
    size_t length = bytes->length;
    const char *kept = strbuf_finish(bytes, &trial->arena);
    return (struct span){kept, kept + length};
}

struct span trial_print(struct trial *trial, enum layout layout)
{
    return model_print(&trial->model, layout, &trial->arena);
}

struct span trial_fixture(struct trial *trial, const char *path)
{
    const char *top = getenv("top_srcdir");
    FILE *file = fopen(arena_format(&trial->arena, "%s/fixtures/%s", top ? top : ".", path), "rb");
    assert_non_null(file);
    struct strbuf bytes = {0};
    char block[4096];
    for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;)
        strbuf_add_span(&bytes, (struct span){block, block + count});
    fclose(file);
    return keep(trial, &bytes);
}

struct span trial_replace(struct trial *trial, struct span text, const char *old, const char *new)
{
    struct strbuf changed = {0};
    assert_non_null(span_find(text, old));
    for (const char *at; (at = span_find(text, old)); text.start = at + strlen(old)) {
        strbuf_add_span(&changed, (struct span){text.start, at});
        strbuf_add(&changed, new);
    }
    strbuf_add_span(&changed, text);
    return keep(trial, &changed);
}

struct span trial_join(struct trial *trial, struct span first, const char *between,
                       struct span second)
{
    struct strbuf joined = {0};
    strbuf_add_span(&joined, first);
    strbuf_add(&joined, between);
    strbuf_add_span(&joined, second);
    return keep(trial, &joined);
}

static la_ssize_t collect(struct archive *archive, void *context, const void *bytes, size_t size)
{
    (void)archive;
    strbuf_add_span(context, (struct span){bytes, (const char *)bytes + size});
    return (la_ssize_t)size;
}

struct span trial_tar(struct trial *trial, const struct test_member *members, size_t count)
{
    struct strbuf bytes = {0};
    struct archive *archive = archive_write_new();
    archive_write_set_format_gnutar(archive);
    archive_write_open(archive, &bytes, NULL, collect, NULL);
    for (size_t i = 0; i < count; i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, members[i].path);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)span_length(members[i].bytes));
        archive_entry_set_mtime(entry, members[i].modified, 0);
        archive_write_header(archive, entry);
        archive_write_data(archive, members[i].bytes.start, span_length(members[i].bytes));
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return keep(trial, &bytes);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part))
        fail_msg("%s:%d: \"%s\" is not in:\n%s", file, line, part, text ? text : "(nothing)");
}
