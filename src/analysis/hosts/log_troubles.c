/* What a host's kernel, or a job on it, has logged of its own adapter and link. */
#include "src/analysis/hosts/hosts.h"
#include "src/fabric/subjects.h"

/* The lines of one health dump, or of one time of overheating, lie this close together. */
#define ONE_EPISODE (2 * MINUTE)

static const struct {
    enum finding_class class;
    const char *qualifier;
} troubles[LOGGED_MESSAGE] = {
    [LOGGED_ADAPTER_FAULT] = {CLASS_HARDWARE_ALARM, "adapter"},
    [LOGGED_MODULE_ERROR] = {CLASS_HARDWARE_ALARM, "module-error"},
    [LOGGED_HEAT] = {CLASS_HARDWARE_ALARM, "heat"},
    [LOGGED_SLOW_SLOT] = {CLASS_HARDWARE_ALARM, "pcie"},
    [LOGGED_UNPLUGGED] = {CLASS_HARDWARE_ALARM, "unplugged"},
    [LOGGED_DOWN] = {CLASS_PORT_DOWN, NULL},
    [LOGGED_FALLS] = {CLASS_LINK_FLAPPED, NULL},
    [LOGGED_NO_ANSWER] = {CLASS_NODE_UNOBSERVED, NULL},
};

/* One device's lines, as far as they have been read. */
struct story {
    struct result *result;
    struct log_facts of[LOGGED_MESSAGE];
    const struct host_entry *load;
};

static void note(struct story *story, enum logged_trouble trouble, const struct host_entry *entry)
{
    struct log_facts *facts = &story->of[trouble];
    bool is_new = !facts->last || facts->is_over || trouble == LOGGED_FALLS ||
                  entry->reading->time - facts->last->reading->time > ONE_EPISODE;
    if (is_new && !(facts->first && entry_is_recent(story->result, facts->first)))
        *facts = (struct log_facts){trouble, .first = entry};
    facts->count += is_new;
    facts->last = entry;
    facts->is_over = false;
    if (!facts->telling || !host_entry_says(facts->telling, HOST_SYNDROME) ||
        host_entry_says(entry, HOST_SYNDROME))
        facts->telling = entry;
}

static void note_return(struct story *story)
{
    if (story->of[LOGGED_DOWN].last && entry_is_recent(story->result, story->of[LOGGED_DOWN].last))
        note(story, LOGGED_FALLS, story->of[LOGGED_DOWN].last);
    story->of[LOGGED_DOWN].last = story->of[LOGGED_UNPLUGGED].last = NULL;
    story->of[LOGGED_MODULE_ERROR].is_over = story->of[LOGGED_ADAPTER_FAULT].is_over = true;
}

static void read_message(struct story *story, const struct host_entry *entry)
{
    bool is_of_load = entry_is_of_load(entry, story->load);
    if (host_entry_says(entry, HOST_DRIVER_LOADED)) {
        story->load = entry;
        /* A link that goes down for a reboot does not flap. */
        story->of[LOGGED_DOWN].last = story->of[LOGGED_SLOW_SLOT].last = NULL;
        story->of[LOGGED_HEAT].is_over = true;
        note_return(story);
    } else if (host_entry_says(entry, HOST_CABLE_PLUGGED)) {
        story->of[LOGGED_UNPLUGGED].last = NULL;
        story->of[LOGGED_MODULE_ERROR].is_over = true;
    } else if (host_entry_says(entry, HOST_CABLE_UNPLUGGED) && !is_of_load) {
        note(story, LOGGED_UNPLUGGED, entry);
    } else if (host_entry_says(entry, HOST_MODULE_ERROR)) {
        note(story, LOGGED_MODULE_ERROR, entry);
    } else if (host_entry_says(entry, HOST_TOO_HOT)) {
        note(story, LOGGED_HEAT, entry);
    } else if (host_entry_says(entry, HOST_ADAPTER_FAULT) ||
               host_entry_says(entry, HOST_SYNDROME)) {
        note(story, LOGGED_ADAPTER_FAULT, entry);
    } else if (host_entry_says(entry, HOST_RECOVERED)) {
        story->of[LOGGED_ADAPTER_FAULT].is_over = true;
    } else if (host_entry_says(entry, HOST_LINK_DOWN) && !is_of_load) {
        note(story, LOGGED_DOWN, entry);
    } else if (host_entry_says(entry, HOST_LINK_UP)) {
        note_return(story);
    } else if (entry->reading->kind == READING_PCIE_LIMIT) {
        note(story, LOGGED_SLOW_SLOT, entry);
    } else if (entry->reading->kind == READING_UNANSWERED) {
        note(story, LOGGED_NO_ANSWER, entry);
    }
}

static bool says_down(const struct finding *finding)
{
    return finding->class == CLASS_PORT_DOWN || class_has(finding->class, TRAIT_PROVEN);
}

/* The findings that were there before, by each port's GUID and by a hash of each host's key. */
static void index_losses(struct index_map *losses, const struct result *result)
{
    for (uint32_t index = 0; index < result->findings.count; index++) {
        const struct finding *finding = &result->findings.items[index];
        bool is_loss = says_down(finding) || finding->class == CLASS_ADAPTERS_FEWER ||
                       finding_is_link_fault(finding);
        for (unsigned i = 0; is_loss && finding->explains == NONE && i < finding->port_count; i++) {
            const struct node *node = result_node(result, finding->ports[i]);
            index_map_claim(losses, result_port(result, finding->ports[i])->guid, index);
            if (node->kind == KIND_ADAPTER && finding->severity > SEVERITY_INFO &&
                (node->host || node->is_pasted))
                index_map_claim(losses, hash_mix(1, node_host_key(node)), index);
        }
    }
}

/* The port as it is now. It has no state where it is not known. */
static struct port_end present_end(const struct result *result, const struct host_entry *entry)
{
    return entry->place.port[AFTER] == NONE
               ? (struct port_end){0}
               : port_end_of(result_fabric(result, AFTER), entry->place.port[AFTER]);
}

static bool follows_capture(const struct result *result, const struct host_entry *entry)
{
    struct timestamp taken = result->snapshots[AFTER]->time;
    return entry->reading->clock == LOG_UTC && taken.basis > TIME_FROM_FILE &&
           entry->reading->time > taken.utc;
}

static enum severity weigh(const struct result *result, const struct log_facts *facts)
{
    bool is_frequent = facts->count >= result->options.policy->flap_threshold;
    if (facts->trouble == LOGGED_NO_ANSWER)
        return SEVERITY_UNKNOWN;
    if (facts->trouble == LOGGED_SLOW_SLOT)
        return facts->last->reading->value.number < facts->port_megabits ? SEVERITY_WARNING
                                                                         : SEVERITY_INFO;
    if (facts->trouble == LOGGED_UNPLUGGED ||
        ((facts->is_over || facts->trouble == LOGGED_FALLS) && !is_frequent))
        return SEVERITY_INFO;
    return facts->may_be_ethernet ? SEVERITY_UNKNOWN : SEVERITY_WARNING;
}

static bool is_of_link(const struct log_facts *facts)
{
    return facts->trouble == LOGGED_DOWN || facts->trouble == LOGGED_FALLS;
}

static bool is_idle_port(const struct finding *finding)
{
    return finding->class == CLASS_PORT_DOWN && finding->severity == SEVERITY_INFO;
}

/* Whether `loss` says already that the link went down. A link that is only slow does not. */
static bool tells_of_link_down(const struct result *result, const struct finding *loss,
                               const struct host_entry *entry)
{
    if (loss->class == CLASS_ADAPTERS_FEWER)
        return !entry_has_port(entry);
    if (is_idle_port(loss))
        return !entry_is_recent(result, entry);
    return says_down(loss) || class_has(loss->class, TRAIT_RECURRING);
}

/* Fails for what is no news. A fault that still stands counts however old it is, but in a diff only
 * as a standing one. */
static bool is_worth_telling(struct result *result, const struct log_facts *facts, uint32_t loss)
{
    const struct host_entry *entry = facts->last;
    bool stands = !facts->is_over && facts->trouble != LOGGED_FALLS;
    if (facts->trouble == LOGGED_NO_ANSWER)
        return !result_has_scan(result, AFTER) || entry->place.adapter[AFTER] == NONE;
    if (is_of_link(facts) && loss != NONE &&
        (weigh(result, facts) == SEVERITY_INFO ||
         tells_of_link_down(result, &result->findings.items[loss], entry)))
        return false;
    if (facts->trouble == LOGGED_SLOW_SLOT && facts->port_megabits &&
        entry->reading->value.number >= facts->port_megabits)
        return false;
    if (entry_is_recent(result, entry) || (stands && !result->is_diff) ||
        (stands && loss != NONE && !entry->is_old))
        return true;
    result->standing_count += stands && weigh(result, facts) == SEVERITY_WARNING;
    return false;
}

static void report(struct result *result, struct log_facts facts, const struct index_map *losses)
{
    const struct host_entry *entry = facts.last;
    /* Where the entry's port is not known, any finding at its host will do. */
    uint64_t key = entry_has_port(entry) ? entry->guid : hash_mix(1, entry->host_key);
    uint32_t loss = facts.trouble == LOGGED_SLOW_SLOT ? NONE : index_map_get(losses, key);
    bool is_host_up = entry->place.adapter[AFTER] != NONE && loss == NONE;
    facts.port_megabits = present_end(result, entry).megabits;
    /* An adapter's own failure is told in any case, but a link's only if it may be InfiniBand. */
    facts.may_be_ethernet = !entry->link_layer && facts.trouble != LOGGED_ADAPTER_FAULT &&
                            (is_host_up || is_of_link(&facts));
    if (!is_worth_telling(result, &facts, loss))
        return;
    enum severity severity = weigh(result, &facts);
    bool is_bounce = facts.trouble == LOGGED_FALLS && severity == SEVERITY_INFO;
    struct finding finding = finding_of_entry(
        result, is_bounce ? CLASS_LINK_BOUNCED : troubles[facts.trouble].class, facts.telling);
    finding_cite_entry(result, &finding, facts.first);
    finding.severity = severity;
    finding.amount = facts.count;
    finding.qualifier = troubles[facts.trouble].qualifier;
    struct finding *other = loss == NONE ? NULL : &result->findings.items[loss];
    facts.is_shown_down = other && facts.trouble == LOGGED_DOWN && is_idle_port(other);
    bool is_alarm = !is_of_link(&facts) && facts.trouble != LOGGED_NO_ANSWER;
    finding.explains = is_alarm && !facts.is_over ? loss : NONE;
    finding.facts.log = arena_copy(&result->arena, &facts, sizeof facts);
    /* The log proves that the port was in use. The two findings have one id. */
    *(facts.is_shown_down ? other : ARRAY_PUSH(result->findings)) = finding;
}

static void judge_device(struct result *result, const struct host_entry *first,
                         const struct host_entry *end, const struct index_map *losses)
{
    struct story story = {.result = result};
    for (const struct host_entry *entry = first; entry < end; entry++) {
        if (entry->link_layer == LINK_LAYER_ETHERNET)
            return;
        read_message(&story, entry);
    }
    struct port_end now = present_end(result, first);
    if (port_end_is_up(&now) && !follows_capture(result, end - 1)) {
        /* A port can keep its link while its adapter's firmware hangs. */
        bool is_over = story.of[LOGGED_ADAPTER_FAULT].is_over;
        note_return(&story);
        story.of[LOGGED_ADAPTER_FAULT].is_over = is_over;
    }
    /* What took the link down says more than that it is down. */
    if ((story.of[LOGGED_ADAPTER_FAULT].last && !story.of[LOGGED_ADAPTER_FAULT].is_over) ||
        (story.of[LOGGED_MODULE_ERROR].last && !story.of[LOGGED_MODULE_ERROR].is_over))
        story.of[LOGGED_DOWN].last = story.of[LOGGED_UNPLUGGED].last = NULL;
    for (enum logged_trouble trouble = 0; trouble < LOGGED_MESSAGE; trouble++) {
        if (story.of[trouble].last)
            report(result, story.of[trouble], losses);
    }
    report_messages(result, first, end, story.of[LOGGED_ADAPTER_FAULT].last);
}

void judge_host_log(struct result *result)
{
    const struct host_log *log = &result->case_file->host_log;
    report_manager_errors(result);
    if (!log->entries.count)
        return;
    SCOPED(index_map) losses = {0};
    index_losses(&losses, result);
    const struct host_entry *last = log->entries.items + log->entries.count;
    for (const struct host_entry *first = log->entries.items, *end; first < last; first = end) {
        for (end = first + 1; end < last && host_entries_share_device(first, end);)
            end++;
        if (first->subnet == result->subnet)
            judge_device(result, first, end, &losses);
    }
    find_timeouts(result);
}
