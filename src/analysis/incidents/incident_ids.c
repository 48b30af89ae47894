#include "src/analysis/incidents/incident_ids.h"

#include "src/analysis/finding.h"
#include "src/analysis/incidents/parts.h"
#include "src/base/stored_hash.h"

/* Sums, so that the order of the findings does not matter. */
struct digest {
    uint32_t shown, real;
};

static uint32_t hash_port(uint64_t guid, unsigned number)
{
    struct strbuf text = {0};
    strbuf_format(&text, GUID_FORMAT "/%u", guid, number);
    uint32_t hash = stored_hash(strbuf_span(&text));
    strbuf_release(&text);
    return hash;
}

static uint32_t hash_ports(const struct result *result, const struct finding *finding,
                           const struct real_names *real)
{
    uint32_t sum = 0;
    for (unsigned i = 0; i < finding->port_count; i++) {
        struct port_ref ref = finding->ports[i];
        /* Some formats do not number an adapter's ports. */
        sum += hash_port(real_guid(real, result_port(result, ref)->guid),
                         node_is_switch(result_node(result, ref)) ? result_port_number(result, ref)
                                                                  : 0);
    }
    for (unsigned i = 0; i < finding->absent_count; i++)
        sum += hash_port(real_guid(real, finding->absent[i].place.guid),
                         finding->absent[i].place.number);
    return sum;
}

static bool makes_id(const struct result *result, const struct group *group,
                     const struct finding *finding)
{
    if (group->cause == CAUSE_SWITCH_OFF)
        return finding_is_missing_switch(result, finding);
    return group->cause != CAUSE_HOST_OFF || finding->class == CLASS_LINK_LOST;
}

/* The id changes with what is faulty, so that its waiver never hides one more switch or host. */
static void name_by_members(struct result *result, struct incident *incident, struct digest digest)
{
    static const char *const words[EXTENT_KIND_COUNT] = {
        [EXTENT_CHASSIS] = "chassis", [EXTENT_CARD] = "card", [EXTENT_HOST] = "host"};
    /* Names and the policy can change what a set is called, and must not change its id. */
    const char *word = words[incident->extent.kind] ? words[incident->extent.kind] : "set";
    const char *cause = cause_info(incident->cause)->name;
    incident->id = arena_format(&result->arena, "%s:%s-%08" PRIx32, cause, word, digest.shown);
    incident->real_id = arena_format(&result->arena, "%s:%s-%08" PRIx32, cause, word, digest.real);
}

static void name_by_subject(struct result *result, struct incident *incident)
{
    struct port_ref subject = incident->subject;
    if (cause_info(incident->cause)->id_form == ID_PORT)
        subject.port = site_connector(result_site(result, subject.side), subject.port);
    else
        subject = result_box(result, subject);
    incident->id = incident_id(result, incident->cause, subject, "box-", NULL);
    incident->real_id =
        incident_id(result, incident->cause, subject, "box-", result_fabric(result, 0)->real_names);
}

void name_incidents(const struct grouping *grouping)
{
    struct result *result = grouping->result;
    struct digest *digests = allocate(grouping->groups.count, sizeof *digests);
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        const struct group *group = group_of(grouping, *fault);
        if (!group->is_regrouped || !makes_id(result, group, *fault))
            continue;
        digests[(*fault)->incident].shown += hash_ports(result, *fault, NULL);
        digests[(*fault)->incident].real +=
            hash_ports(result, *fault, result_fabric(result, 0)->real_names);
    }
    for (uint32_t index = 0; index < grouping->groups.count; index++) {
        const struct group *group = &grouping->groups.items[index];
        struct incident *incident = group->size ? &result->incidents.items[group->incident] : NULL;
        if (incident && incident->part != NONE) {
            incident->id = result->parts.items[incident->part].id;
            incident->real_id = result->parts.items[incident->part].real_id;
        } else if (incident && group->is_regrouped) {
            name_by_members(result, incident, digests[index]);
        } else if (incident) {
            name_by_subject(result, incident);
        }
    }
    free(digests);
}
