/* The binary file of ibnetdiscover --cache: a header, the nodes, then the ports. Its own fields are
 * little-endian; the 64-byte blocks are management data, which is big-endian. */
#include "parsers/diags/ibnetdiscover_cache.h"

enum {
    CACHE_VERSION = 1,
    HEADER_SIZE = 28,
    HEADER_VERSION = 4,
    HEADER_NODES = 8,
    HEADER_PORTS = 12,
    HEADER_START_GUID = 16,
    NODE_SIZE = 207,
    NODE_LID = 0,
    NODE_LMC = 2,
    NODE_GUID = 68,
    NODE_TYPE = 76,
    NODE_PORT_COUNT = 77,
    NODE_INFO = 78,
    NODE_DESCRIPTION = 142,
    NODE_STORED_PORTS = 206,
    DESCRIPTION_SIZE = 64,
    STORED_PORT_SIZE = 9,
    PORT_SIZE = 95,
    PORT_GUID = 0,
    PORT_NUMBER = 8,
    PORT_LID = 10,
    PORT_LMC = 12,
    PORT_INFO = 13,
    PORT_NODE_GUID = 77,
    PORT_HAS_PEER = 85,
    PORT_PEER_GUID = 86,
    PORT_PEER_NUMBER = 94,
};

/* Within NodeInfo and PortInfo. PortInfo starts with the M_Key, a secret, which is never read. */
enum {
    INFO_SYSTEM_GUID = 4,
    INFO_PORT_GUID = 20,
    INFO_DEVICE_ID = 30,
    INFO_CAPABILITIES = 20,
    INFO_WIDTH = 31,
    INFO_LOGICAL = 32,
    INFO_PHYSICAL = 33,
    INFO_SPEED = 35,
    INFO_SPEED_EXTENDED_2 = 56,
    INFO_CAPABILITIES_2 = 60,
    INFO_SPEED_EXTENDED = 62,
};

enum { HAS_EXTENDED_SPEEDS = 0x4000, HAS_CAPABILITIES_2 = 0x8000, HAS_EXTENDED_SPEEDS_2 = 0x0800 };

struct capabilities {
    bool are_known, extended, extended_2;
};

struct speed_fields {
    uint8_t plain, extended, extended_2;
    struct capabilities capabilities;
};

/* A switch's capabilities are those of its port 0, which may come last: speeds wait until then. */
struct state {
    ARRAY(struct speed_fields) of_row;
    ARRAY(struct capabilities) of_node;
};

static uint64_t little_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static uint64_t big_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static bool read_node(struct section *section, struct stream *stream)
{
    struct state *state = section->state;
    struct scan *scan = section->scan;
    uint8_t bytes[NODE_SIZE];
    uint8_t ports[PORT_NUMBER_MAX * STORED_PORT_SIZE];
    if (!stream_read_exactly(stream, bytes, sizeof bytes) ||
        !node_kind_from_type(bytes[NODE_TYPE]) || !little_endian(bytes + NODE_GUID, 8) ||
        !stream_read_exactly(stream, ports, (size_t)bytes[NODE_STORED_PORTS] * STORED_PORT_SIZE))
        return false;
    uint32_t index = scan_node_by_node_guid(scan, little_endian(bytes + NODE_GUID, 8), 0);
    if (index == state->of_node.count)
        (void)ARRAY_PUSH(state->of_node);
    struct scan_node *node = &scan->nodes.items[index];
    node->kind = (uint8_t)node_kind_from_type(bytes[NODE_TYPE]);
    node->port_count = bytes[NODE_PORT_COUNT];
    node->system_guid = big_endian(bytes + NODE_INFO + INFO_SYSTEM_GUID, 8);
    node->port_guid = big_endian(bytes + NODE_INFO + INFO_PORT_GUID, 8);
    node->device_id = (uint16_t)big_endian(bytes + NODE_INFO + INFO_DEVICE_ID, 2);
    if (node->kind == KIND_SWITCH) {
        node->lid = lid_from_number(little_endian(bytes + NODE_LID, 2));
        node->lmc = bytes[NODE_LMC] & 7;
    }
    index_map_claim(&scan->by_port_guid, node->port_guid, index);
    for (size_t i = 0; node->kind != KIND_SWITCH && i < bytes[NODE_STORED_PORTS]; i++)
        index_map_claim(&scan->by_port_guid, little_endian(ports + i * STORED_PORT_SIZE, 8), index);
    const char *name = (const char *)bytes + NODE_DESCRIPTION;
    section_name_node(section, index, (struct span){name, name + strnlen(name, DESCRIPTION_SIZE)},
                      true);
    return true;
}

static struct speed_fields read_speed_fields(const uint8_t *info)
{
    uint64_t mask = big_endian(info + INFO_CAPABILITIES, 4);
    uint64_t mask_2 = mask & HAS_CAPABILITIES_2 ? big_endian(info + INFO_CAPABILITIES_2, 2) : 0;
    return (struct speed_fields){
        .plain = info[INFO_SPEED] >> 4,
        .extended = info[INFO_SPEED_EXTENDED] >> 4,
        .extended_2 = (info[INFO_SPEED_EXTENDED_2] >> 5) & 3,
        .capabilities = {true, (mask & HAS_EXTENDED_SPEEDS) != 0,
                         (mask_2 & HAS_EXTENDED_SPEEDS_2) != 0},
    };
}

static enum speed decode_speed(struct speed_fields fields)
{
    static const uint8_t plain[16] = {[1] = SPEED_SDR, [2] = SPEED_DDR, [4] = SPEED_QDR_OR_FDR10};
    static const uint8_t extended[16] = {
        [1] = SPEED_FDR, [2] = SPEED_EDR, [4] = SPEED_HDR, [8] = SPEED_NDR};
    struct capabilities can = fields.capabilities;
    if (!can.are_known)
        return SPEED_UNKNOWN;
    if (can.extended && can.extended_2 && fields.extended_2)
        return fields.extended_2 == 1 ? SPEED_XDR : SPEED_UNKNOWN;
    return can.extended && fields.extended ? extended[fields.extended] : plain[fields.plain];
}

static void read_peer(const struct scan *scan, const uint8_t *bytes, struct row *row)
{
    uint64_t guid = little_endian(bytes + PORT_PEER_GUID, 8);
    uint32_t node = index_map_get(&scan->by_port_guid, guid);
    if (!bytes[PORT_HAS_PEER]) {
        row->presence = row->logical > LOGICAL_DOWN ? PORT_SILENT : PORT_DOWN;
    } else if (node == NONE || !guid || !bytes[PORT_PEER_NUMBER]) {
        row->presence = PORT_PEER_UNKNOWN;
    } else {
        row->presence = PORT_LINKED;
        row->peer = (struct row_end){.guid = guid, .node = node, .number = bytes[PORT_PEER_NUMBER]};
    }
}

static bool read_port(struct section *section, struct stream *stream)
{
    struct state *state = section->state;
    struct scan *scan = section->scan;
    uint8_t bytes[PORT_SIZE];
    if (!stream_read_exactly(stream, bytes, sizeof bytes))
        return false;
    const uint8_t *info = bytes + PORT_INFO;
    uint32_t node = index_map_get(&scan->by_node_guid, little_endian(bytes + PORT_NODE_GUID, 8));
    if (node == NONE)
        return false;
    struct speed_fields speed = read_speed_fields(info);
    if (bytes[PORT_NUMBER] == 0) {
        state->of_node.items[node] = speed.capabilities;
        return true;
    }
    struct row row = {
        .local = {.guid = little_endian(bytes + PORT_GUID, 8),
                  .node = node,
                  .number = bytes[PORT_NUMBER]},
        .peer.node = NONE,
        .logical = (info[INFO_LOGICAL] & 15) <= LOGICAL_ACTIVE ? info[INFO_LOGICAL] & 15 : 0,
        .physical = info[INFO_PHYSICAL] >> 4 <= PHYSICAL_TEST ? info[INFO_PHYSICAL] >> 4 : 0,
    };
    read_peer(scan, bytes, &row);
    if (row.presence == PORT_DOWN && !row.logical)
        return true; /* its PortInfo never arrived */
    if (row.presence != PORT_DOWN)
        row.rate.width = width_from_mask(info[INFO_WIDTH]);
    if (scan->nodes.items[node].kind != KIND_SWITCH) {
        row.local.lid = lid_from_number(little_endian(bytes + PORT_LID, 2));
        row.local.lmc = bytes[PORT_LMC] & 7;
    }
    scan_add_row(scan, &row);
    *ARRAY_PUSH(state->of_row) = speed;
    return true;
}

static void decode_speeds(struct scan *scan, const struct state *state)
{
    for (uint32_t i = 0; i < state->of_row.count; i++) {
        struct row *row = &scan->rows.items[i];
        struct speed_fields fields = state->of_row.items[i];
        if (scan->nodes.items[row->local.node].kind == KIND_SWITCH)
            fields.capabilities = state->of_node.items[row->local.node];
        if (row->presence != PORT_DOWN)
            row->rate.speed = (uint8_t)decode_speed(fields);
    }
}

static void read_stream(struct section *section, struct stream *stream)
{
    struct state *state = section->state;
    uint8_t header[HEADER_SIZE];
    bool is_whole = stream_read_exactly(stream, header, sizeof header);
    if (is_whole && little_endian(header + HEADER_VERSION, 4) != CACHE_VERSION) {
        capture_limit(section->capture,
                      "%s: an ibnetdiscover cache of version %" PRIu64 "; only version %d is known",
                      section_path(section), little_endian(header + HEADER_VERSION, 4),
                      CACHE_VERSION);
        return;
    }
    for (uint64_t i = 0; is_whole && i < little_endian(header + HEADER_NODES, 4); i++)
        is_whole = read_node(section, stream) && section_within_quotas(section);
    for (uint64_t i = 0; is_whole && i < little_endian(header + HEADER_PORTS, 4); i++)
        is_whole = read_port(section, stream) && section_within_quotas(section);
    if (is_whole) {
        uint32_t start = index_map_get(&section->scan->by_node_guid,
                                       little_endian(header + HEADER_START_GUID, 8));
        section->scan->start_guid = start == NONE ? 0 : section->scan->nodes.items[start].port_guid;
    } else {
        scan_mark_partial(section->scan, "it is cut short or damaged");
    }
    decode_speeds(section->scan, state);
    free(state->of_row.items);
    free(state->of_node.items);
}

/* More than `size` if the record is not whole. */
static size_t size_of_record(const struct cache_cursor *cursor, const uint8_t *data, size_t size)
{
    if (!cursor->is_past_header)
        return HEADER_SIZE;
    if (!cursor->nodes_left)
        return PORT_SIZE;
    return NODE_SIZE + (size < NODE_SIZE ? 0 : (size_t)data[NODE_STORED_PORTS] * STORED_PORT_SIZE);
}

size_t cache_blank_keys(struct cache_cursor *cursor, char *bytes, size_t size)
{
    enum { KEY_SIZE = 8 };
    uint8_t *data = (uint8_t *)bytes;
    size_t at = 0;
    for (size_t length; (length = size_of_record(cursor, data + at, size - at)) <= size - at;
         at += length) {
        if (!cursor->is_past_header) {
            cursor->is_past_header = true;
            cursor->nodes_left = little_endian(data + HEADER_NODES, 4);
        } else if (cursor->nodes_left) {
            cursor->nodes_left--;
        } else {
            cursor->keys_blanked += big_endian(data + at + PORT_INFO, KEY_SIZE) != 0;
            memset(data + at + PORT_INFO, 0, KEY_SIZE);
        }
    }
    return at;
}

static bool recognizes_head(struct span head)
{
    return span_starts_with(head, "\x2b\x83\xe7\x8f");
}

const struct format format_ibnetdiscover_cache = {
    .traits.name = "ibnetdiscover-cache",
    .traits.has_topology = true,
    .traits.shows_state = true,
    .state_size = sizeof(struct state),
    .recognizes_head = recognizes_head,
    .read_stream = read_stream,
};
