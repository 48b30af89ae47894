#include "src/analysis/diff/old_tool.h"

/* With fewer links than this at one old speed, a real fault is likelier than an old tool. */
enum { MISREAD_LINKS_MIN = 4 };

bool old_tool_is_suspected(const struct match *match)
{
    ARRAY_EACH (const struct port, port, match->fabric[AFTER]->ports) {
        if (port->rate.speed > SPEED_QDR_OR_FDR10)
            return false;
    }
    const struct fabric *before = match->fabric[BEFORE];
    unsigned newer_links = 0;
    for (uint32_t port = 0; port < before->ports.count; port++) {
        const struct port *twin = match_twin_port(match, BEFORE, port);
        newer_links += fabric_leads_link(before, port) &&
                       fabric_port(before, port)->rate.speed >= SPEED_FDR && twin &&
                       twin->rate.speed;
    }
    return newer_links >= MISREAD_LINKS_MIN;
}

bool old_tool_explains(struct rate was, struct rate now)
{
    return was.speed >= SPEED_FDR && now.speed && now.width >= was.width;
}
