/* What the parsers of a host's status commands and logs share. */
#ifndef IBTRIAGE_PARSERS_HOST_HOST_H
#define IBTRIAGE_PARSERS_HOST_HOST_H

#include "parsers/tokens.h"

#define PCI_ADDRESS "[\\da-f]{4,5}:[\\da-f]{2}:[\\da-f]{2}\\.\\d"

/* Whose output is being read, by a prefix, a prompt or the path; NULL where nothing says. */
const char *section_host(struct section *section);
void section_add_remark(struct section *section, const char *host, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* By a network interface's name; LINK_LAYER_UNKNOWN for one that a site has chosen. */
unsigned interface_link_layer(struct span name);
/* "cc00:dd03:0000:0010", or a whole GID that ends so. */
bool guid_from_groups(struct span text, uint64_t *guid);

enum { PORT_VIEW_FACTS_MAX = 16 };

/* What a host says of one of its own ports. The facts wait for the port's last line, since its GUID
 * may come after them. A zeroed view is closed. */
struct port_view {
    struct section *section;
    struct reading subject; /* its device, such as "mlx5_0", is NULL while no port is open */
    unsigned fact_count;
    struct port_fact {
        struct reading_value value;
        uint32_t line;
        enum reading_kind kind;
    } facts[PORT_VIEW_FACTS_MAX];
};

enum port_source { IN_SYSFS, IN_IBSTATUS, IN_IBSTAT, IN_DEVINFO, PORT_SOURCE_COUNT };

/* The fact that a command gives under this key; READING_KIND_COUNT for any other. */
enum reading_kind port_key_kind(enum port_source source, struct span key);

/* Flushes the port before. `number` is 0 for facts of the whole device. */
void port_view_open(struct port_view *view, struct section *section, const char *device,
                    uint8_t number);
/* Notes a fact or a counter on the line being read. An unknown state or speed is left out. */
void port_view_note(struct port_view *view, enum reading_kind kind, uint64_t value);
/* The same for a value as the commands print it. Fails for a damaged LID or effective speed, and
 * for a kind that it does not read. */
bool port_view_read(struct port_view *view, enum reading_kind kind, struct span text);
/* Adds the open port's facts to its section, and closes the port. */
void port_view_flush(struct port_view *view);
/* The same, as the `finish` of a format whose state begins with a port_view. */
void port_view_finish(struct section *section);

struct message_match {
    const struct message *row; /* NULL where none fits */
    unsigned index;
    struct pattern *found;
};

/* Finds the row of src/model/messages.c that a line fits. */
struct message_match message_in_line(struct span line);

#endif
