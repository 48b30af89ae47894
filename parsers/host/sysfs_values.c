#include "parsers/host/sysfs_values.h"

static bool note_counter(const struct port_view *port, struct section *section, struct span file,
                         struct span value)
{
    enum reading_kind kind = COUNTER_COUNT;
    uint64_t count;
    if (span_take(&file, "counters/"))
        kind = counter_from_name(file);
    if (kind == COUNTER_COUNT || !span_to_decimal(value, UINT64_MAX, &count))
        return false;
    section_add_counter(section, reading_of_device(section, port->device, port->number, kind),
                        count);
    return true;
}

static void note_guid(struct port_view *port, struct section *section, struct span value)
{
    if (guid_from_groups(value, &port->guid))
        port_view_note(port, section, port->guid ? READING_PORT_EXISTS : READING_ZERO_GUID, 0);
}

bool sysfs_note_value(struct port_view *port, struct section *section, struct span file,
                      struct span value)
{
    uint64_t count;
    if (span_equals(file, "state"))
        port_view_note_code(port, section, READING_OWN_LOGICAL, value);
    else if (span_equals(file, "phys_state"))
        port_view_note_code(port, section, READING_OWN_STATE, value);
    else if (span_equals(file, "rate") && span_ends_with(value, ")"))
        port_view_note_rate(port, section, value);
    else if (span_equals(file, "lid"))
        port_view_note_lid(port, section, READING_OWN_LID, value);
    else if (span_equals(file, "sm_lid"))
        port_view_note_lid(port, section, READING_MANAGER_LID, value);
    else if (span_equals(file, "link_layer"))
        port_view_note_link_layer(port, section, value);
    else if (span_equals(file, "gids/0"))
        note_guid(port, section, value);
    else if (span_equals(file, "fw_ver"))
        port_view_note_text(port, section, READING_FIRMWARE, section_text(section, value));
    else if (span_equals(file, "board_id"))
        port_view_note_text(port, section, READING_BOARD, section_text(section, value));
    else if (span_equals(file, "hca_type"))
        port_view_note(port, section, READING_DEVICE_ID, device_id_from_type(value));
    else if (span_equals(file, "device/uevent") && span_take(&value, "PCI_SLOT_NAME="))
        port_view_note_text(port, section, READING_PCI_ADDRESS, section_text(section, value));
    else if (span_equals(file, "hw_counters/local_ack_timeout_err") &&
             span_to_decimal(value, UINT64_MAX, &count) && count)
        port_view_note(port, section, READING_ACK_TIMEOUTS, count);
    else
        return note_counter(port, section, file, value);
    return true;
}
