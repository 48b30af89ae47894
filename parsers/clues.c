#include "parsers/clues.h"

#include <pthread.h>

/* Every line that matters holds one of these. Each starts where few other words do, since its first
 * three bytes are what is searched for. tests/cli/noise.test holds them against the fixtures. */
static const char *const clues[] = {
    /* Prompts, comments, quoting, clush's headings and mail. */
    "# ",
    "$ ",
    "% ",
    "> ",
    "< ",
    "----",
    "=~=",
    "```",
    "=3D",
    "-Encoding:",
    "Last login:",
    "Script ",
    /* infiniband-diags. */
    "Switch",
    "Router",
    "CA:",
    "CA ",
    "CA\t",
    "CA/",
    "SW ",
    "SW\t",
    "RT ",
    "RT\t",
    "Ca ",
    "Ca\t",
    "Ca:",
    "Rt ",
    "Rt\t",
    "Rt:",
    "id=0x",
    "==(",
    "Errors for ",
    "Data Counters",
    "ibwarn:",
    "sminfo:",
    "DR path",
    "_do_madrpc",
    "Unicast lids",
    /* ibdiagnet, OpenSM and UFM. */
    "Port=",
    "Ports:",
    "Node Name=",
    "START_",
    "-E- ",
    "-W- ",
    "-I- ",
    "ibdiagnet",
    "IBDIAG",
    "LID",
    "GUID",
    "guid",
    "Guid",
    "OpenSM",
    "pensm",
    "_ucast_routes",
    "] [",
    "build",
    "vent",
    "VENT",
    "ption",
    "PTION",
    /* Hosts and jobs. */
    "mlx",
    "mstlink",
    " Info",
    "FEC Errors",
    "\"result\"",
    "State: ",
    "Infiniband device",
    "hca_id:",
    " ACTIVE",
    " DOWN",
    " INIT",
    " ARMED",
    "/ports/",
    "/fw_ver",
    "/hca_type",
    "/board_id",
    "_infiniband_",
    "DCGM_FI_",
    "lthy",
    "Product name:",
    "NET/IB",
    "Transport retry",
    "IB Async",
    "RETRY EXCEEDED",
    "InfiniBand retry",
    /* Commands that failed. */
    "clush:",
    "pdsh@",
    "ssh: ",
    "Permission denied",
    "Host key",
    "iberror",
    " not found",
    "dmesg:",
    "ibpanic",
    "ver failed",
    "Failed to open",
};

enum { KEY_BITS = 16 };

/* For each key, the first clue that has it, from 1; and for each clue, its length. */
static uint8_t first_clue[1 << KEY_BITS], lengths[COUNT_OF(clues)];
static pthread_once_t once = PTHREAD_ONCE_INIT;

_Static_assert(COUNT_OF(clues) < UINT8_MAX, "a byte numbers the clues");

static unsigned key_of(const char *text, uint8_t third)
{
    return ((uint8_t)text[0] * 1187U ^ (uint8_t)text[1] << 8 ^ third * 37U) % (1U << KEY_BITS);
}

static void index_clues(void)
{
    for (size_t i = COUNT_OF(clues); i-- > 0;) {
        lengths[i] = (uint8_t)strlen(clues[i]);
        for (unsigned third = 0; third <= UINT8_MAX; third++) {
            if (lengths[i] == 2 || third == (uint8_t)clues[i][2])
                first_clue[key_of(clues[i], (uint8_t)third)] = (uint8_t)(i + 1);
        }
    }
}

static bool starts_with_clue(struct span text, size_t first)
{
    for (size_t i = first; i < COUNT_OF(clues); i++) {
        if (*clues[i] == *text.start && lengths[i] <= span_length(text) &&
            memcmp(text.start, clues[i], lengths[i]) == 0)
            return true;
    }
    return false;
}

bool line_has_clue(struct span line)
{
    pthread_once(&once, index_clues);
    if (span_length(line) < 3 || *line.start == '#' || strchr("#$%>", line.end[-1]))
        return true;
    for (const char *last = line.end - 2; line.start < last; line.start++) {
        unsigned first = first_clue[key_of(line.start, (uint8_t)line.start[2])];
        if (first && starts_with_clue(line, first - 1))
            return true;
    }
    return false;
}
