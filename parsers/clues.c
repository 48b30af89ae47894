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

/* Whether three bytes with this key may start a clue. */
static bool is_key[1 << KEY_BITS];
/* The clues with one first byte form a list, by their numbers from 1. */
static uint8_t first_clue[UINT8_MAX + 1], next_clue[COUNT_OF(clues)], lengths[COUNT_OF(clues)];
static pthread_once_t once = PTHREAD_ONCE_INIT;

_Static_assert(COUNT_OF(clues) < UINT8_MAX, "a byte numbers the clues");

/* The last three bytes that were seen, with the newest lowest, above a byte of zeros. */
static uint32_t slide(uint32_t window, char next)
{
    return (window | (uint8_t)next) << 8;
}

static unsigned key_of(uint32_t window)
{
    return window * 0x9e3779b1U >> (32 - KEY_BITS);
}

static void index_clues(void)
{
    for (size_t i = 0; i < COUNT_OF(clues); i++) {
        const char *clue = clues[i];
        lengths[i] = (uint8_t)strlen(clue);
        next_clue[i] = first_clue[(uint8_t)*clue];
        first_clue[(uint8_t)*clue] = (uint8_t)(i + 1);
        for (unsigned third = 0; third <= UINT8_MAX; third++) {
            if (lengths[i] == 2 || third == (uint8_t)clue[2])
                is_key[key_of(slide(slide(slide(0, clue[0]), clue[1]), (char)third))] = true;
        }
    }
}

static bool starts_with_clue(struct span text)
{
    for (unsigned i = first_clue[(uint8_t)*text.start]; i-- > 0; i = next_clue[i]) {
        if (clues[i][1] == text.start[1] && lengths[i] <= span_length(text) &&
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
    uint32_t window = slide(slide(0, line.start[0]), line.start[1]);
    for (const char *at = line.start + 2; at < line.end; at++) {
        window = slide(window, *at);
        if (is_key[key_of(window)] && starts_with_clue((struct span){at - 2, line.end}))
            return true;
    }
    return false;
}
