/* Who is affected, in words. */
#include "src/base/hostlist.h"
#include "src/report/view.h"
#include "src/site/names.h"
#include "src/wording/grammar.h"

/* "3 hosts and 2 adapters without a host name", and the predicate, which is inflected. Nothing for
 * none. `remark` follows as it is. */
static void add_row(struct view *view, impact_rows *rows, const char *label,
                    struct host_count count, const char *predicate, const char *remark,
                    const char *hostlist)
{
    if (!count.hosts && !count.adapters)
        return;
    struct arena *arena = &view->arena;
    const char *text = view_format(
        view, "%s%s %s%s", phrase_two_counts(arena, count.hosts, "host", count.adapters, "adapter"),
        count.adapters ? " without a host name" : "",
        fill_in(arena, predicate, count.hosts + count.adapters, ""), remark);
    const char *sentence = phrase_joined(arena, text, ": ", hostlist);
    *ARENA_PUSH(&view->arena, *rows) = (struct impact_row){label, text, hostlist, sentence};
}

static void add_group_row(struct view *view, impact_rows *rows, enum host_loss loss, bool fails)
{
    static const char *const labels[] = {"cut off", "reduced"};
    const struct impact *impact = &view->assessment->impact;
    const struct host_group *group = &(fails ? impact->failing : impact->allowed)[loss];
    uint32_t count = group->names.count + group->adapters;
    uint32_t guessed = fails && loss == HOST_REDUCED ? impact->guessed : 0;
    const char *predicate = "{has|have} lost some of {its|their} own bandwidth";
    if (loss == HOST_CUT_OFF)
        predicate = "{has|have} no link left";
    else if (guessed == count) /* Nothing shows that they ever had more. */
        predicate = "probably {has|have} less bandwidth than {its|their} peers";
    struct strbuf text = {0};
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
            (struct host_count){group->names.count, group->adapters}, predicate,
            strbuf_finish(&text, &view->arena), hostlist_format(&view->arena, &group->names));
}

impact_rows view_impact(struct view *view)
{
    const struct impact *impact = &view->assessment->impact;
    impact_rows rows = {0};
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++)
        add_group_row(view, &rows, loss, true);
    add_row(view, &rows, "uplinks", impact->sharing, "{uses|share} uplinks that",
            impact->is_sharing_proven ? " have lost bandwidth" : " seem to lack bandwidth", NULL);
    add_row(view, &rows, "unseen", impact->unseen, "{is|are} out of sight, and may still be up", "",
            NULL);
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++)
        add_group_row(view, &rows, loss, false);
    return rows;
}
