/* The ids of incidents. Users' waivers hold them. An id names a fate and a thing. */
#include "src/analysis/finding.h"
#include "src/analysis/incidents/incidents.h"
#include "src/base/stored_hash.h"

/* Sums, so that the order of the findings does not matter. */
struct digest {
    uint32_t shown, real;
    bool spans_chips;
};

static uint32_t hash_port(uint64_t guid, unsigned number)
{
    SCOPED(strbuf) text = {0};
    strbuf_format(&text, GUID_FORMAT "/%u", guid, number);
    return stored_hash(strbuf_span(&text));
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

static bool makes_id(const struct result *result, const struct incident *incident,
                     const struct finding *finding)
{
    if (finding->fate == CAUSE_SWITCH_OFF)
        return finding_is_missing_switch(result, finding);
    return incident->cause != CAUSE_HOST_OFF || finding->class == CLASS_LINK_LOST ||
           !result_port(result, finding->ports[0])->peer_kind;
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

/* `prefix` goes before the thing's GUID, which is 0 for a cause of the whole subnet. */
static const char *spell(const struct result *result, struct arena *arena, enum cause cause,
                         const char *prefix, uint64_t guid, const struct real_names *real)
{
    const char *name = cause_info(cause)->name;
    if (guid && cause != CAUSE_CUT_OFF)
        return arena_format(arena, "%s:%s%016" PRIx64, name, prefix, real_guid(real, guid));
    return result->subnet->is_main ? arena_format(arena, "%s%s", name, prefix)
                                   : arena_format(arena, "%s%s@%016" PRIx64, name, prefix,
                                                  real_guid(real, result_subnet_guid(result)));
}

static const char *name_by_subject(struct result *result, const struct incident *incident,
                                   bool spans_chips, const struct real_names *real)
{
    struct port_ref subject = incident->subject;
    struct arena *arena = &result->arena;
    if (incident->cause == CAUSE_GAP)
        return spell(result, arena, CAUSE_GAP,
                     arena_format(arena, ":%s", result_side_name(result, subject.side)), 0, real);
    if (incident->host_guid || subject.port == NONE)
        return spell(result, arena, incident->cause, "", incident->host_guid, real);
    bool is_of_box = spans_chips || incident->cause == CAUSE_INTERNAL;
    if (incident->cause != CAUSE_RECABLED)
        return spell(result, arena, incident->cause, is_of_box ? "box-" : "",
                     result_port(result, is_of_box ? result_box(result, subject) : subject)->guid,
                     real);
    subject.port = spans_chips ? site_connector(result_site(result, subject.side), subject.port)
                               : subject.port;
    return arena_format(arena, "%s/%u",
                        spell(result, arena, CAUSE_RECABLED, spans_chips ? "box-" : "",
                              result_port(result, subject)->guid, real),
                        result_port(result, subject)->number);
}

/* Whether the finding is about another chip of the XDR switch that is the incident's subject. */
static bool is_of_other_chip(const struct result *result, const struct incident *incident,
                             const struct finding *finding)
{
    const struct node *subject =
        incident->subject.port == NONE ? NULL : result_node(result, incident->subject);
    if (!subject || !subject->plane || incident->cause == CAUSE_SWITCH_OFF ||
        incident->cause == CAUSE_CHIP_ABSENT)
        return false;
    for (unsigned i = 0; i < finding->port_count; i++) {
        if (result_node_key(result, finding->ports[i]) !=
                result_node_key(result, incident->subject) &&
            result_box(result, finding->ports[i]).port ==
                result_box(result, incident->subject).port)
            return true;
    }
    return false;
}

void name_incidents(struct result *result, const uint32_t *leader_of)
{
    const struct real_names *real = result_fabric(result, AFTER)->real_names;
    AUTO_FREE struct digest *digests = allocate(result->incidents.count, sizeof *digests);
    for (uint32_t index = 0; index < result->findings.count; index++) {
        const struct finding *finding = &result->findings.items[index];
        const struct incident *incident = &result->incidents.items[finding->incident];
        struct digest *digest = &digests[finding->incident];
        digest->spans_chips |= is_of_other_chip(result, incident, finding);
        if (!incident->is_set || leader_of[index] != NONE || !makes_id(result, incident, finding))
            continue;
        digest->shown += hash_ports(result, finding, NULL);
        digest->real += hash_ports(result, finding, real);
    }
    for (uint32_t index = 0; index < result->incidents.count; index++) {
        struct incident *incident = &result->incidents.items[index];
        if (incident->is_set) {
            name_by_members(result, incident, digests[index]);
            continue;
        }
        incident->id = name_by_subject(result, incident, digests[index].spans_chips, NULL);
        incident->real_id = name_by_subject(result, incident, digests[index].spans_chips, real);
    }
}

void finding_add_covering_ids(const struct result *result, struct arena *arena,
                              const struct finding *finding, text_array *ids)
{
    const struct real_names *real = result_fabric(result, AFTER)->real_names;
    bool is_per_node = cause_has(finding->fate, CAUSE_IS_PER_NODE);
    *ARRAY_PUSH(*ids) = result->incidents.items[finding->incident].real_id;
    if (finding->thing_guid || !is_per_node)
        *ARRAY_PUSH(*ids) =
            spell(result, arena, finding->fate, "",
                  finding->is_guess && !is_per_node ? 0 : finding->thing_guid, real);
    for (unsigned i = 0; is_per_node && i < finding->port_count; i++) {
        *ARRAY_PUSH(*ids) =
            spell(result, arena, finding->fate, "",
                  result_port(result, result_first_port(result, finding->ports[i]))->guid, real);
        *ARRAY_PUSH(*ids) =
            spell(result, arena, finding->fate, "box-",
                  result_port(result, result_box(result, finding->ports[i]))->guid, real);
    }
    /* The id of the switch or host stands for each cable that it lacks. */
    if (finding_guesses_cable(finding)) {
        struct finding whole = *finding;
        whole.qualifier = NULL;
        whole.id_port_count = 1;
        *ARRAY_PUSH(*ids) = finding_real_id(result, arena, &whole);
    }
    /* What a capture's log shows lost has stayed down, whatever else the scan adds. */
    if (result->restored && class_has(finding->class, TRAIT_ABSENCE))
        *ARRAY_PUSH(*ids) = spell(result, arena,
                                  finding->fate == CAUSE_SWITCH_OFF ? CAUSE_SWITCH_STAYED_DOWN
                                                                    : CAUSE_LINKS_STAYED_DOWN,
                                  "", 0, real);
}
