/* Who is affected, in words. */
#include "src/base/hostlist.h"
#include "src/report/view.h"
#include "src/site/names.h"
#include "src/wording/phrases.h"

/* "3 hosts and 2 adapters without a host name have", and the rest. Nothing for none. */
static void add_row(struct view *view, impact_rows *rows, const char *label,
                    struct host_count count, const char *predicate, const char *hostlist)
{
    if (!count.hosts && !count.adapters)
        return;
    struct strbuf words = {0};
    if (count.hosts)
        strbuf_add_count(&words, count.hosts, "host");
    if (count.adapters)
        strbuf_format(&words, "%s%s without a host name", count.hosts ? " and " : "",
                      counted(&view->arena, count.adapters, "adapter"));
    const char *text = view_format(view, "%s %s", strbuf_finish(&words, &view->arena), predicate);
    const char *sentence = hostlist ? view_format(view, "%s: %s", text, hostlist) : text;
    *ARENA_PUSH(&view->arena, *rows) = (struct impact_row){label, text, hostlist, sentence};
}

static void add_group_row(struct view *view, impact_rows *rows, enum host_loss loss, bool fails)
{
    static const char *const labels[] = {"cut off", "reduced"};
    const struct impact *impact = &view->assessment->impact;
    const struct host_group *group = &(fails ? impact->failing : impact->allowed)[loss];
    uint32_t count = group->names.count + group->adapters;
    uint32_t guessed = fails && loss == HOST_REDUCED ? impact->guessed : 0;
    const char *has = phrase_agree(count, "has", "have");
    const char *its = phrase_agree(count, "its", "their");
    struct strbuf text = {0};
    if (loss == HOST_CUT_OFF)
        strbuf_format(&text, "%s no link left", has);
    else if (guessed == count) /* Nothing shows that they ever had more. */
        strbuf_format(&text, "probably %s less bandwidth than %s peers", has, its);
    else
        strbuf_format(&text, "%s lost some of %s own bandwidth", has, its);
    strbuf_add(&text, fails ? "" : ", which the policy allows");
    if (guessed && guessed < count)
        strbuf_format(&text, " (for %u, this is a guess)", guessed);
    text_array odd = {0};
    POINTER_EACH (const char, name, group->names) {
        if (!hostlist_takes(name))
            *ARENA_PUSH(&view->arena, odd) = name;
    }
    if (odd.count)
        strbuf_format(&text, " (no hostlist can hold the name%s %s)", odd.count > 1 ? "s" : "",
                      names_as_ranges(&view->arena, &odd, 0));
    add_row(view, rows, fails ? labels[loss] : "allowed",
            (struct host_count){group->names.count, group->adapters},
            strbuf_finish(&text, &view->arena), hostlist_format(&view->arena, &group->names));
}

impact_rows view_impact(struct view *view)
{
    const struct impact *impact = &view->assessment->impact;
    impact_rows rows = {0};
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++)
        add_group_row(view, &rows, loss, true);
    add_row(
        view, &rows, "uplinks", impact->sharing,
        view_format(view, "%s uplinks that %s bandwidth",
                    phrase_agree(impact->sharing.hosts + impact->sharing.adapters, "uses", "share"),
                    impact->is_sharing_proven ? "have lost" : "seem to lack"),
        NULL);
    add_row(view, &rows, "unseen", impact->unseen,
            view_format(view, "%s out of sight, and may still be up",
                        phrase_agree(impact->unseen.hosts + impact->unseen.adapters, "is", "are")),
            NULL);
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++)
        add_group_row(view, &rows, loss, false);
    return rows;
}
