/* Who is affected, in words. */
#include "src/base/hostlist.h"
#include "src/report/view.h"
#include "src/site/names.h"
#include "src/wording/phrases.h"

/* "3 hosts and 2 adapters without a host name have" */
static void add_subject(struct strbuf *text, struct host_count count, const char *one,
                        const char *many)
{
    if (count.hosts)
        strbuf_add_count(text, count.hosts, "host");
    if (count.adapters)
        strbuf_format(text, "%s%u %s without a host name", count.hosts ? " and " : "",
                      count.adapters, phrase_agree(count.adapters, "adapter", "adapters"));
    strbuf_format(text, " %s", phrase_agree(count.hosts + count.adapters, one, many));
}

static void add_row(struct view *view, impact_rows *rows, const char *label, struct strbuf *words,
                    const char *hostlist)
{
    const char *text = strbuf_finish(words, &view->arena);
    *ARENA_PUSH(&view->arena, *rows) = (struct impact_row){
        label, text, hostlist, view_format(view, hostlist ? "%s: %s" : "%s", text, hostlist)};
}

static void add_count_row(struct view *view, impact_rows *rows, const char *label,
                          struct host_count count, const char *one, const char *many,
                          const char *rest)
{
    if (!count.hosts && !count.adapters)
        return;
    struct strbuf text = {0};
    add_subject(&text, count, one, many);
    strbuf_add(&text, rest);
    add_row(view, rows, label, &text, NULL);
}

static void add_odd_names(struct view *view, struct strbuf *text, const text_array *names)
{
    text_array odd = {0};
    ARRAY_EACH (const char *const, name, *names) {
        if (!hostlist_takes(*name))
            *ARENA_PUSH(&view->arena, odd) = *name;
    }
    if (odd.count)
        strbuf_format(text, " (no hostlist can hold %s %s)",
                      phrase_agree(odd.count, "the name", "the names"),
                      names_as_ranges(&view->arena, &odd, 0));
}

static void add_group_row(struct view *view, impact_rows *rows, enum host_loss loss, bool fails)
{
    static const char *const labels[] = {"cut off", "reduced"};
    const struct impact *impact = &view->assessment->impact;
    const struct host_group *group = &(fails ? impact->failing : impact->allowed)[loss];
    uint32_t count = group->names.count + group->adapters;
    uint32_t guessed = fails && loss == HOST_REDUCED ? impact->guessed : 0;
    if (!count)
        return;
    struct strbuf text = {0};
    add_subject(&text, (struct host_count){group->names.count, group->adapters},
                guessed == count ? "probably has" : "has",
                guessed == count ? "probably have" : "have");
    if (loss == HOST_CUT_OFF)
        strbuf_add(&text, " no link left");
    else if (guessed == count) /* Nothing shows that they ever had more. */
        strbuf_format(&text, " less bandwidth than %s peers", phrase_agree(count, "its", "their"));
    else
        strbuf_format(&text, " lost some of %s own bandwidth", phrase_agree(count, "its", "their"));
    strbuf_add(&text, fails ? "" : ", which the policy allows");
    if (guessed && guessed < count)
        strbuf_format(&text, " (for %u, this is a guess)", guessed);
    add_odd_names(view, &text, &group->names);
    add_row(view, rows, fails ? labels[loss] : "allowed", &text,
            hostlist_format(&view->arena, &group->names));
}

impact_rows view_impact(struct view *view)
{
    const struct impact *impact = &view->assessment->impact;
    impact_rows rows = {0};
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++)
        add_group_row(view, &rows, loss, true);
    add_count_row(view, &rows, "uplinks", impact->sharing, "uses", "share",
                  impact->is_sharing_proven ? " uplinks that have lost bandwidth"
                                            : " uplinks that seem to lack bandwidth");
    add_count_row(view, &rows, "unseen", impact->unseen, "is", "are",
                  " out of sight, and may still be up");
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++)
        add_group_row(view, &rows, loss, false);
    return rows;
}
