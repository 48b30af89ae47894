#include "src/report/json_impact.h"

#include "src/base/hostlist.h"

json_t *json_of_hostlist(const text_array *hosts)
{
    struct arena arena = {0};
    json_t *list = json_pack("s?", hostlist_format(&arena, hosts));
    arena_release(&arena);
    return list;
}

static json_t *json_of_count(struct host_count count)
{
    return json_pack("{sI sI}", "hosts", (json_int_t)count.hosts, "unnamed_adapters",
                     (json_int_t)count.adapters);
}

json_t *json_of_impact(const struct impact *impact)
{
    static const struct {
        const char *list, *count;
    } keys[HOST_LOSS_COUNT] = {{"hosts_cut_off", "cut_off"}, {"hosts_reduced", "reduced"}};
    json_t *object = json_object();
    json_t *counts = json_object();
    json_t *unlisted = json_array();
    text_array allowed = {0};
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++) {
        text_array hosts = impact_hosts(impact, loss);
        struct host_count count = {hosts.count,
                                   impact->failing[loss].adapters + impact->allowed[loss].adapters};
        json_object_set_new(object, keys[loss].list, json_of_hostlist(&hosts));
        json_object_set_new(counts, keys[loss].count, json_of_count(count));
        ARRAY_EACH (const char *const, host, hosts) {
            if (!hostlist_takes(*host))
                json_array_append_new(
                    unlisted, json_pack("{ss ss}", "name", *host, "loss", keys[loss].count));
        }
        ARRAY_EACH (const char *const, host, impact->allowed[loss].names)
            *ARRAY_PUSH(allowed) = *host;
        free(hosts.items);
    }
    json_object_set_new(counts, "thinner_uplinks", json_of_count(impact->sharing));
    json_object_set_new(counts, "unseen", json_of_count(impact->unseen));
    json_object_set_new(object, "hosts_allowed", json_of_hostlist(&allowed));
    json_object_set_new(object, "hosts_unlisted", unlisted);
    json_object_set_new(object, "counts", counts);
    free(allowed.items);
    return object;
}
