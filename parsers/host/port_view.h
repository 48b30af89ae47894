/* What a host's status commands say of one of its own ports. */
#ifndef IBTRIAGE_PARSERS_HOST_PORT_VIEW_H
#define IBTRIAGE_PARSERS_HOST_PORT_VIEW_H

#include "parsers/section.h"

enum { PORT_VIEW_FACTS_MAX = 16 };

/* The facts wait for the port's last line, since its GUID may come after them. */
struct port_view {
    const char *device; /* "mlx5_0"; NULL while no port is open */
    uint64_t guid;      /* the port's; 0 where the command gives none */
    bool has_node_guid; /* in its place */
    uint8_t number;
    struct reading facts[PORT_VIEW_FACTS_MAX];
    unsigned fact_count;
};

/* Whose output is being read, by a prefix, a prompt or the path; NULL where nothing says. */
const char *section_host(struct section *section);
/* A reading of a device of the host whose output is being read. */
struct reading reading_of_device(struct section *section, const char *device, uint8_t number,
                                 enum reading_kind kind);

/* Notes a fact on the line being read. An unknown state or speed is left out. */
void port_view_note(struct port_view *view, struct section *section, enum reading_kind kind,
                    uint64_t value);
/* For a firmware version or a PSID. */
void port_view_note_text(struct port_view *view, struct section *section, enum reading_kind kind,
                         const char *text);
/* "InfiniBand", "IB" or "Ethernet"; any other says nothing. */
void port_view_note_link_layer(struct port_view *view, struct section *section, struct span name);
/* "200 Gb/sec (4X HDR)", or just "200". */
void port_view_note_rate(struct port_view *view, struct section *section, struct span text);
/* A state by its number in PortInfo, as in "4: ACTIVE". */
void port_view_note_code(struct port_view *view, struct section *section, enum reading_kind kind,
                         struct span text);
/* In decimal, or in hexadecimal after "0x". */
void port_view_note_lid(struct port_view *view, struct section *section, enum reading_kind kind,
                        struct span text);
/* Adds the open port's facts to the section, and closes the port. */
void port_view_flush(struct port_view *view, struct section *section);

/* 4129 for "MT4129"; 0 for any other text. */
uint64_t device_id_from_type(struct span type);
/* "cc00:dd03:0000:0010", or a whole GID that ends so. */
bool guid_from_groups(struct span text, uint64_t *guid);

#endif
