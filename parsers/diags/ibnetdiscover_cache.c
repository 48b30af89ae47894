/* The binary file of ibnetdiscover --cache: a header, the nodes, then the ports. Its own fields are
 * little-endian; NodeInfo and PortInfo are management data, which is big-endian. */
#include <endian.h>

#include "parsers/format.h"

enum { CACHE_VERSION = 1 };
/* Bits of CapabilityMask, and the last one of CapabilityMask2. */
enum { HAS_EXTENDED_SPEEDS = 0x4000, HAS_CAPABILITIES_2 = 0x8000, HAS_EXTENDED_SPEEDS_2 = 0x0800 };

#pragma pack(push, 1)
struct cache_header {
    uint32_t magic, version, nodes, ports;
    uint64_t start_guid;
    uint32_t hops;
};

struct cache_node {
    uint16_t lid;
    uint8_t lmc, has_enhanced_port0, switch_info[64];
    uint64_t guid;
    uint8_t type, port_count;
    struct {
        uint8_t bytes_0[4];
        uint64_t system_guid, node_guid, port_guid;
        uint16_t partitions, device_id;
        uint8_t bytes_32[32];
    } info;
    char description[64];
    uint8_t stored_ports;
    struct {
        uint64_t guid;
        uint8_t number;
    } ports[PORT_NUMBER_MAX]; /* only those that are stored */
};

struct cache_port {
    uint64_t guid;
    uint8_t number, external_number;
    uint16_t lid;
    uint8_t lmc;
    struct port_info {
        uint64_t m_key; /* a secret */
        uint8_t bytes_8[12];
        uint32_t capabilities;
        uint8_t bytes_24[7], width, logical, physical, byte_34, speed;
        uint8_t bytes_36[20], extended_speed_2, bytes_57[3];
        uint16_t capabilities_2;
        uint8_t extended_speed, byte_63;
    } info;
    uint64_t node_guid;
    uint8_t has_peer;
    uint64_t peer_guid;
    uint8_t peer_number;
};
#pragma pack(pop)

/* A switch's capabilities are those of its port 0, which may come last: speeds wait until then. */
struct state {
    ARRAY(struct port_info) of_row;
    struct index_map capabilities_of_node;
};

/* For a pack. */
static void copy_record(struct section *section, const void *record, size_t size)
{
    if (section->capture->options.copies)
        fwrite(record, 1, size, section->capture->options.copies->file);
}

static bool read_node(struct section *section, struct stream *stream)
{
    struct scan *scan = section->scan;
    struct cache_node stored;
    size_t size = offsetof(struct cache_node, ports);
    if (!stream_read_exactly(stream, &stored, size) || !node_kind_from_type(stored.type) ||
        !stored.guid ||
        !stream_read_exactly(stream, stored.ports, stored.stored_ports * sizeof *stored.ports))
        return false;
    copy_record(section, &stored, size + stored.stored_ports * sizeof *stored.ports);
    uint32_t index = scan_node_by_node_guid(scan, le64toh(stored.guid), 0);
    struct scan_node *node = &scan->nodes.items[index];
    node->kind = (uint8_t)node_kind_from_type(stored.type);
    node->port_count = stored.port_count;
    node->system_guid = be64toh(stored.info.system_guid);
    node->port_guid = be64toh(stored.info.port_guid);
    node->device_id = be16toh(stored.info.device_id);
    if (node->kind == KIND_SWITCH) {
        node->lid = lid_from_number(le16toh(stored.lid));
        node->lmc = stored.lmc & 7;
    }
    index_map_claim(&scan->by_port_guid, node->port_guid, index);
    for (size_t i = 0; node->kind != KIND_SWITCH && i < stored.stored_ports; i++)
        index_map_claim(&scan->by_port_guid, le64toh(stored.ports[i].guid), index);
    const char *name = stored.description;
    section_name_node(section, index,
                      (struct span){name, name + strnlen(name, sizeof stored.description)}, true);
    return true;
}

static uint32_t speed_capabilities(const struct port_info *info)
{
    uint32_t mask = be32toh(info->capabilities);
    uint32_t mask_2 = mask & HAS_CAPABILITIES_2 ? be16toh(info->capabilities_2) : 0;
    return mask & HAS_EXTENDED_SPEEDS ? HAS_EXTENDED_SPEEDS | (mask_2 & HAS_EXTENDED_SPEEDS_2) : 0;
}

static enum speed decode_speed(const struct port_info *info, uint32_t capabilities)
{
    static const uint8_t plain[16] = {[1] = SPEED_SDR, [2] = SPEED_DDR, [4] = SPEED_QDR_OR_FDR10};
    static const uint8_t extended[16] = {
        [1] = SPEED_FDR, [2] = SPEED_EDR, [4] = SPEED_HDR, [8] = SPEED_NDR};
    unsigned extended_2 = info->extended_speed_2 >> 5 & 3;
    if (capabilities & HAS_EXTENDED_SPEEDS_2 && extended_2)
        return extended_2 == 1 ? SPEED_XDR : SPEED_UNKNOWN;
    return capabilities && info->extended_speed >> 4 ? extended[info->extended_speed >> 4]
                                                     : plain[info->speed >> 4];
}

static bool read_port(struct section *section, struct stream *stream)
{
    struct state *state = section->state;
    struct scan *scan = section->scan;
    struct cache_port port;
    const struct port_info *info = &port.info;
    if (!stream_read_exactly(stream, &port, sizeof port))
        return false;
    section->capture->sources.items[section->source].copy.keys_blanked += info->m_key != 0;
    port.info.m_key = 0;
    copy_record(section, &port, sizeof port);
    uint32_t node = index_map_get(&scan->by_node_guid, le64toh(port.node_guid));
    uint32_t peer = index_map_get(&scan->by_port_guid, le64toh(port.peer_guid));
    if (node == NONE)
        return false;
    struct row row = {
        .local = {.guid = le64toh(port.guid), .node = node, .number = port.number},
        .peer.node = NONE,
        .presence = PORT_PEER_UNKNOWN,
        .logical = (info->logical & 15) <= LOGICAL_ACTIVE ? info->logical & 15 : 0,
        .physical = info->physical >> 4 <= PHYSICAL_TEST ? info->physical >> 4 : 0,
    };
    if (!port.number)
        index_map_set(&state->capabilities_of_node, node, speed_capabilities(info));
    if (!port.number || (!port.has_peer && !row.logical)) /* or its PortInfo never arrived */
        return true;
    if (!port.has_peer) {
        row.presence = row.logical == LOGICAL_DOWN ? PORT_DOWN : PORT_SILENT;
    } else if (peer != NONE && port.peer_guid && port.peer_number) {
        row.presence = PORT_LINKED;
        row.peer =
            (struct row_end){le64toh(port.peer_guid), .node = peer, .number = port.peer_number};
    }
    if (scan->nodes.items[node].kind != KIND_SWITCH) {
        row.local.lid = lid_from_number(le16toh(port.lid));
        row.local.lmc = port.lmc & 7;
    }
    scan_add_row(scan, &row);
    *ARRAY_PUSH(state->of_row) = *info;
    return true;
}

static void finish(struct section *section)
{
    struct state *state = section->state;
    for (uint32_t i = 0; i < state->of_row.count; i++) {
        struct row *row = &section->scan->rows.items[i];
        const struct port_info *info = &state->of_row.items[i];
        uint32_t capabilities = section->scan->nodes.items[row->local.node].kind == KIND_SWITCH
                                    ? index_map_get(&state->capabilities_of_node, row->local.node)
                                    : speed_capabilities(info);
        if (row->presence != PORT_DOWN)
            row->rate = (struct rate){
                width_from_mask(info->width),
                capabilities == NONE ? SPEED_UNKNOWN : (uint8_t)decode_speed(info, capabilities)};
    }
    free(state->of_row.items);
    index_map_release(&state->capabilities_of_node);
}

static void read_stream(struct section *section, struct stream *stream)
{
    struct scan *scan = section->scan;
    struct cache_header header;
    if (!stream_read_exactly(stream, &header, sizeof header))
        return;
    if (le32toh(header.version) != CACHE_VERSION) {
        capture_limit(section->capture,
                      "%s: an ibnetdiscover cache of version %u; only version %d is known",
                      section_path(section), le32toh(header.version), CACHE_VERSION);
        return;
    }
    copy_record(section, &header, sizeof header);
    bool is_whole = true;
    for (uint32_t i = 0; is_whole && i < le32toh(header.nodes); i++)
        is_whole = read_node(section, stream) && section_within_quotas(section);
    for (uint32_t i = 0; is_whole && i < le32toh(header.ports); i++)
        is_whole = read_port(section, stream) && section_within_quotas(section);
    uint32_t start = index_map_get(&scan->by_node_guid, le64toh(header.start_guid));
    if (!is_whole)
        scan_mark_partial(scan, "it is cut short or damaged");
    else if (start != NONE)
        scan->start_guid = scan->nodes.items[start].port_guid;
}

static bool recognizes_head(struct span head)
{
    return span_starts_with(head, "\x2b\x83\xe7\x8f");
}

const struct format format_ibnetdiscover_cache = {
    .traits = {.name = "ibnetdiscover-cache", .has_topology = true, .shows_state = true},
    .state_size = sizeof(struct state),
    .recognizes_head = recognizes_head,
    .read_stream = read_stream,
    .finish = finish,
};
