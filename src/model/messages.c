#include "src/model/messages.h"

#define DRIVER "mlx[45]_core .*\\K"
#define IPOIB "\\b(?<device>ib(?:\\d|[opsP]\\d)[\\w.]*)"
#define RDMA_PORT "(?<device>[\\w.-]+):\\d+"
#define TROUBLE                                                                                    \
    "(?=.*(?i:\\b(?:fail|err(?:or)?\\b|time[d ]*out|fatal|can(?:not|'t)|couldn't|unable|abort)))"
/* An enum ibv_wc_status, as NCCL, perftest, the pingpong programs and Open MPI print it. */
#define COMPLETIONS "Got completion|Failed status|status number"
#define STATUS(numbers)                                                                            \
    "(?:Got completion .*?(?:with error |status=(?:\\(\\w+\\)|\\w+\\()?)|"                         \
    "Failed status (?:[\\w /]+\\()?|status number )(?:" numbers ")\\b"
#define EVENTS "async event|async error|async fatal|Async event"
#define EVENT(words)                                                                               \
    "(?|(?:" RDMA_PORT " )?(?:Got )?(?:non-fatal )?async (?:error |fatal )?event(?: on .*?)? ?|"   \
    "IB Async event on (?<device>[\\w.-]+)): (?<text>" words ")"
#define UCX_RETRIES "Transport retry count exceeded"

#define ASK_MANAGER "sminfo"
#define ASK_PORT "ibstat; perfquery -x"
#define ASK_SLOT "lspci -vv -d 15b3:; dmesg -T | grep mlx"

static const struct message messages[] = {
    /* mlx4, mlx5 and IPoIB. */
    {"driver-loaded", BY_KERNEL, HOST_DRIVER_LOADED,
     "firmware version: ", .pattern = DRIVER "firmware version: (?<text>\\S+)"},
    {"cable-plugged", BY_KERNEL, HOST_CABLE_PLUGGED, "Port module event",
     .pattern = "Port module event: module \\d+, (?<text>Cable plugged)"},
    {"cable-unplugged", BY_KERNEL, HOST_CABLE_UNPLUGGED, "Port module event",
     .pattern = "Port module event: module \\d+, (?<text>Cable (?:unplugged|disabled))"},
    {"module-error", BY_KERNEL, HOST_MODULE_ERROR, "Port module event",
     .pattern = "Port module event\\[error\\]: module \\d+, Cable error, *(?<text>.+)"},
    {"too-hot", BY_KERNEL, HOST_TOO_HOT, "High temperature on|Thermal Threshold was",
     .pattern = "High temperature on sensors|Thermal Threshold was reached"},
    {"syndrome", BY_KERNEL, HOST_SYNDROME, "synd 0x|Health issue",
     .pattern = "(?|(?<![\\w(])synd 0x[\\da-f]+: (?<text>.+)|"
                "Health issue observed, (?<text>.+?), severity)"},
    {"adapter-fault", BY_KERNEL, HOST_ADAPTER_FAULT,
     "health compromised|Fatal error|health recovery|Internal error|PCI slot is|to be "
     "reset|Firmware over|_one failed",
     .pattern = "device's health compromised.*|" DRIVER
                "(?:Fatal error \\d+ detected|health recovery (?:failed|flow aborted.*)|"
                "Internal error detected|PCI slot is unavailable|device is going to be reset|"
                "Firmware over \\d+ MS in pre-initializing state|"
                "mlx5_(?:init|load)_one failed with error code -?\\d+)"},
    {"recovered", BY_KERNEL, HOST_RECOVERED, "health recovery|mlx4_restart_one",
     .pattern = DRIVER "(?:health recovery succeeded|mlx4_restart_one was ended, ret=0)"},
    {"link-down", BY_KERNEL, HOST_LINK_DOWN, "Link DOWN",
     .pattern = DRIVER "Port: \\d+ \\KLink DOWN"},
    {"link-up", BY_KERNEL, HOST_LINK_UP, "Link ACTIVE",
     .pattern = DRIVER "Port: \\d+ \\KLink ACTIVE"},
    {"pcie-limit", BY_KERNEL, HOST_PCIE_LIMIT, "bandwidth, limited",
     .pattern = DRIVER " (?<number>\\d{1,4}\\.\\d+) Gb/s available PCIe bandwidth, limited by"},
    {"firmware-hangs", BY_KERNEL, HOST_FAULT, "Will cause a leak|timed out (go bit",
     "\\w+\\(0x\\w+\\) timeout. Will cause a leak.*|command 0x\\w+ timed out \\(go bit.*",
     AT_ADAPTER, "has firmware that did not answer a command",
     "Drain the host and power it off and on. If it happens again, update the adapter's firmware.",
     ASK_SLOT},
    {"no-room-for-sriov", BY_KERNEL, HOST_NOTICE, "SR-IOV|pci_enable_sriov|can't enable",
     DRIVER "(?:not enough MMIO resources for SR-IOV|Failed to enable SR-IOV|"
            "pci_enable_sriov failed|can't enable \\d+ VFs).*",
     AT_SETUP, "cannot enable its virtual functions",
     "Turn on SR-IOV and decoding above 4 GB in the BIOS, or boot with pci=realloc.", NULL},
    {"no-room-for-adapter", BY_KERNEL, HOST_FAULT, "Missing |PCI resources",
     DRIVER "(?:Missing (?:registers BAR|DCS|UAR)|Couldn't get PCI resources).*", AT_SETUP,
     "got no PCI address space, so its driver gave up",
     "Turn on decoding above 4 GB in the BIOS, or boot with pci=realloc.", ASK_SLOT},
    {"ipoib-stuck", BY_KERNEL, HOST_FAULT, "transmit timeout|NETDEV WATCHDOG",
     "(?|" IPOIB ": transmit timeout|NETDEV WATCHDOG: " IPOIB "\\b.*timed out).*", AT_LINK,
     "has a stuck IPoIB send queue",
     "This does not show which link is at fault. Look at the port's state and counters first.",
     ASK_PORT},
    {"ipoib-no-group", BY_KERNEL, HOST_FAULT, "multicast join failed",
     IPOIB ": multicast join failed for \\S+ffff:ffff, status -22", AT_MANAGER,
     "cannot join IPoIB's broadcast group",
     "Check that partitions.conf gives this partition the ipoib flag, with a rate and an MTU that "
     "the port can do.",
     "saquery -g"},
    {"ipoib-no-answer", BY_KERNEL, HOST_DOUBT, "multicast join failed",
     IPOIB ": multicast join failed for \\S+, status -110", AT_MANAGER,
     "got no answer from the subnet manager when IPoIB joined a group",
     "Check that the subnet manager is running and is not overloaded.", ASK_MANAGER},
    /* The rest of a health dump, queries that firmware may refuse, Ethernet, and IPoIB's groups. */
    {"kernel-routine", BY_KERNEL, HOST_HARMLESS, "mlx|multicast join failed|queue stopped",
     .pattern = "print_health_info|mlx[45]e?_en|mlx5e_|buf\\[\\w+\\]: |dump (?:error )?cqe|"
                "(?:ACCESS_REG|QUERY_\\w+)\\(0x\\w+\\) op_mod|mlx5_(?:query_module|fw_tracer)|"
                "verification failed|multicast join failed|" IPOIB ": queue stopped"},
    {"kernel-error", BY_KERNEL, HOST_UNEXPLAINED, "mlx|infiniband |ib0: |ib1: |ibp|ibs",
     .pattern = "(?|mlx[45]_(?:core|ib) [\\da-f:.]{12}(?: [\\w.-]+)?|(?:^|\\] |kernel: |\\d "
                ")(?|infiniband "
                "(?<device>\\w+)|(?<device>mlx[45]_\\d+)|" IPOIB ")): ?"
                "(?:\\w+:\\d+:\\(pid \\d+\\): ?)?" TROUBLE "(?<text>.+)"},
    {"driver-error", BY_KERNEL, HOST_UNEXPLAINED, "mlx",
     .pattern = "\\bmlx5_\\w+:\\d+:\\(pid \\d+\\): " TROUBLE "(?<text>.+)"},
    {"driver-line", BY_KERNEL, HOST_HARMLESS, "mlx", .pattern = "mlx[45]_core [\\da-f:.]{12}"},
    {"is-infiniband", BY_KERNEL, HOST_IS_INFINIBAND, .phrases = ""},

    /* NCCL, UCX, Open MPI and perftest. NCCL prints GIDs only for RoCE. */
    {"is-ethernet", BY_JOB, HOST_IS_ETHERNET, " localGid |/RoCE",
     .pattern = "Got completion .* localGid .*|NET/IB ?: Using (?!.*/IB).*/RoCE|" UCX_RETRIES
                " on " RDMA_PORT "/RoCE"},
    {"own-address", BY_JOB, HOST_ADDRESS, "NET/IB",
     .pattern = "NET/IB ?: Using .*; OOB [^:]+:(?<peer>[^\\s<]+)"},
    /* Open MPI cuts an address at its first dot. */
    {"retries-to-host", BY_JOB, HOST_TIMEOUT_TO_HOST, COMPLETIONS "|RETRY EXCEEDED",
     .pattern =
         "(?|\\] from (?<host>[\\w.-]+) to: (?:\\d+|(?<peer>\\S+)) error polling "
         ".*status RETRY EXCEEDED ERROR|"
         "()(?=Got completion from peer (?<peer>[^\\s<]+)|)" STATUS("12") "(?:.* hca \\S+)?)"},
    {"retries-to-lid", BY_JOB, HOST_TIMEOUT_TO_LID, UCX_RETRIES "|with error: transport retry",
     .pattern = "(?|" UCX_RETRIES " on " RDMA_PORT "|Error on " RDMA_PORT " .*" UCX_RETRIES
                "|completion with error: transport retry counter exceeded)"},
    {"peer-lid", BY_JOB, HOST_PEER_LID, "dlid=|rlid ",
     .pattern = "(?:\\w+ QP |\\[rqpn ).*\\b(?:rlid |dlid=)(?<number>\\d+)"},
    {"port-error", BY_JOB, HOST_LINK_DOWN, EVENTS, .pattern = EVENT("port error")},
    {"port-active", BY_JOB, HOST_LINK_UP, EVENTS, .pattern = EVENT("port active")},
    {"device-fatal", BY_JOB, HOST_ADAPTER_FAULT, EVENTS,
     .pattern = EVENT("local catastrophic error")},
    {"job-routine", BY_JOB, HOST_HARMLESS, EVENTS "|" COMPLETIONS,
     .pattern = STATUS("5") "|event.*: (?:client rereg|\\w+ (?:table )?change|communication est)"},
    {"local-memory", BY_JOB, HOST_NOTICE, COMPLETIONS "|ocal protection|Local length",
     "(?:" STATUS("[1248]") "|Local (?:protection|length) error on|with error: local protection).*",
     AT_PROGRAM, "has a local length, protection or access error",
     "Check how the program registers its memory. With GPUDirect, check nvidia-peermem, and that "
     "PCIe ACS and the IOMMU allow it.",
     NULL},
    {"remote-memory", BY_JOB, HOST_NOTICE, COMPLETIONS "|Remote access|Remote invalid|Remote OP",
     "(?:" STATUS("9|10|11") "|Remote (?:access|invalid request|OP)(?: error)? on).*", AT_PROGRAM,
     "had a request refused by its peer",
     "Look in the peer's log for an earlier error, and check how it registers its memory.", NULL},
    {"receiver-not-ready", BY_JOB, HOST_NOTICE, COMPLETIONS "|RNR retry count",
     "(?:" STATUS("13") "|RNR retry count exceeded).*", AT_PROGRAM,
     "found its peer not ready to receive", "Find out why the peer's program stalled.", NULL},
    {"cannot-register", BY_JOB, HOST_NOTICE, "ibv_",
     "\\bibv_(?:reg_\\w+|create_\\w+)\\b.* failed.*(?:Cannot allocate memory|Bad address)",
     AT_SETUP, "cannot register memory",
     "Raise the job's limit of locked memory. For a GPU's memory, load nvidia-peermem.",
     "ulimit -l"},
    {"no-device-for-job", BY_JOB, HOST_NOTICE, "NET/IB", "NET/IB ?: No device found", AT_SETUP,
     "ran a job that found no InfiniBand device",
     "Check that a port is Active, that NCCL_IB_HCA names it, and that a container sees it.",
     "ibv_devinfo"},
    {"datagram-timeout", BY_JOB, HOST_DOUBT, "unhandled timeout",
     "UD endpoint .*unhandled timeout error", AT_LINK, "got no answer from a peer",
     "Check that the peer's process was alive, and then the links on the way to it.", ASK_PORT},
    {"job-error", BY_JOB, HOST_UNEXPLAINED, COMPLETIONS "|NCCL WARN|UCX  ERROR|Async event",
     .pattern = "(?|NCCL WARN (?<text>(?:NET/IB|Call to (?:ibv|mlx5)).*)|\\b(?:ib|rc|dc|ud)_\\w+"
                "\\.\\w+:\\d+ +UCX +ERROR +(?<text>.+)|" STATUS("\\d+") ".*)"},
    {"job-line", BY_JOB, HOST_HARMLESS, "NET/IB|InfiniBand retry",
     .pattern = "NET/IB|The InfiniBand retry count between"},

    /* infiniband-diags and the verbs tools. */
    {"no-device", BY_TOOL, HOST_DOUBT, "sys files not found|No IB devices|get IB devices",
     "device '\\*': sys files not found|No IB devices found|Failed to get IB devices list",
     AT_ADAPTER, "has no InfiniBand device",
     "See whether the adapter is on the PCI bus, and whether its driver loaded.", ASK_SLOT},
    {"device-unreadable", BY_TOOL, HOST_DOUBT, "stat of IB device",
     "ibwarn: .*\\Kstat of IB device '(?<device>[\\w.-]+)' failed", AT_ADAPTER,
     "could not be read, so its ports are not known",
     "See what the kernel has logged of the adapter.", ASK_SLOT},

    /* OpenSM, by its codes. */
    {"manager-cannot-start", BY_MANAGER, HOST_FAULT, "ERR 542|ERR 3118|ERR 2E10",
     "ERR (?:542[246]|3118|2E10).*", AT_SETUP, "cannot open its port, and does not start",
     "Check that ib_umad is loaded, that the port's GUID is right, and that no other subnet "
     "manager runs on it.",
     "ibstat"},
    {"manager-no-group", BY_MANAGER, HOST_FAULT, "ERR 1B1",
     "ERR 1B1[12].*MGID:? ff12:401b:\\w+::ffff:ffff", AT_MANAGER,
     "refuses ports that join IPoIB's broadcast group",
     "Check that partitions.conf gives this partition the ipoib flag, with a rate and an MTU that "
     "the ports can do.",
     "saquery -g"},
    {"manager-unanswered", BY_MANAGER, HOST_DOUBT, "ERR 31|ERR 54|ERR 3315",
     "ERR (?:3113|3120|541[01]|3315).*", AT_LINK, "got no answer from a node",
     "Scan again, and look at the port or the route that it names.", "iblinkinfo"},
    /* Hosts ask for groups and paths that do not exist. Traps and duplicates are events. */
    {"manager-routine", BY_MANAGER, HOST_HARMLESS, "ERR 1B|ERR 1F|ERR 0D01|ERR 38",
     .pattern = "ERR (?:1B[12]\\w|1F\\w\\w|0D01|38\\w\\w)"},
    {"manager-error", BY_MANAGER, HOST_UNEXPLAINED, ": ERR ",
     .pattern = "\\b[a-z]+_\\w+: (?<text>ERR (?:[\\dA-FO]{4}|NUE\\d\\d)\\b.*)"},
};

_Static_assert(COUNT_OF(messages) < MESSAGES_MAX, "there is room for each");

const struct message *message_at(uint64_t index)
{
    return index < COUNT_OF(messages) ? &messages[index] : NULL;
}

unsigned message_from_name(struct span name)
{
    for (unsigned i = 0; i < COUNT_OF(messages); i++) {
        if (span_equals(name, messages[i].name))
            return i;
    }
    return MESSAGES_MAX;
}
