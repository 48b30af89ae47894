#include "parsers/host/interfaces.h"

static const char of_infiniband[] = "^ib(?:\\d|[opsP]\\d)";
static const char of_ethernet[] = "^(?:eth\\d|en[opsP]\\d|enx|em\\d|p\\d+p\\d|roce[opsP]\\d)";
static const char by_address[] = "^(?:ib|en)(?:P(\\d+))?p(\\d+)s(\\d+)(?:f(\\d))?(?:$|np|d)";

unsigned interface_link_layer(struct span name)
{
    if (pattern_find(of_infiniband, name))
        return LINK_LAYER_INFINIBAND;
    return pattern_find(of_ethernet, name) ? LINK_LAYER_ETHERNET : LINK_LAYER_UNKNOWN;
}

const char *interface_pci_address(struct section *section, struct span name)
{
    struct pattern *found = pattern_find(by_address, name);
    uint64_t parts[4] = {0};
    for (unsigned i = 0; found && i < COUNT_OF(parts); i++)
        span_to_decimal(pattern_group(found, i + 1), UINT16_MAX, &parts[i]);
    return found ? arena_format(&section->capture->arena,
                                "%04" PRIx64 ":%02" PRIx64 ":%02" PRIx64 ".%" PRIu64, parts[0],
                                parts[1], parts[2], parts[3])
                 : NULL;
}
