/* A cheap test for the long stretches of a system dump that are about other things. */
#include "parsers/format.h"
#include "src/model/messages.h"

#include <pthread.h>

/* Every line that matters holds one of these phrases, or one of the table of messages, which parts
 * them by bars too. Each starts where few other words do, since its first three bytes are what is
 * searched for. tests/cli/noise.test holds them against the fixtures. */
static const char clues[] =
    /* Prompts, comments, quoting, clush's headings and mail. */
    "# |$ |% |> |< |----|=~=|```|=3D|-Encoding:|Last login:|Script |"
    /* infiniband-diags. */
    "Switch|Router|CA:|CA |CA\t|CA/|SW |SW\t|RT |RT\t|Ca |Ca\t|Ca:|Rt |Rt\t|Rt:|id=0x|==(|"
    "Errors for |Data Counters|ibwarn:|sminfo:|DR path|_do_madrpc|Unicast lids|"
    /* ibdiagnet, OpenSM and UFM. */
    "Port=|Ports:|Node Name=|START_|-E- |-W- |-I- |ibdiagnet|IBDIAG|LID|GUID|guid|Guid|OpenSM|"
    "pensm|_ucast_routes|] [|build|vent|VENT|ption|PTION|"
    /* Hosts and jobs. */
    "mlx|mstlink| Info|FEC Errors|\"result\"|State: |Infiniband device|hca_id:| ACTIVE| DOWN|"
    " INIT| ARMED|/ports/|/fw_ver|/hca_type|/board_id|_infiniband_|DCGM_FI_|lthy|Product name:|"
    "Port counters| state:|Interface  |Error check on|SubnGet(LFT)|[{\"|Local host:|"
    "Local device:|Peer host:|"
    /* Commands that failed. */
    "clush:|pdsh@|ssh: |Permission denied|Host key|iberror| not found|dmesg:|ibpanic|ver failed|"
    "Failed to open";

enum { KEY_BITS = 16, CLUES_MAX = 512 };

/* Whether three bytes with this key may start a clue. */
static bool is_key[1 << KEY_BITS];
/* The clues with one first byte form a list, by their numbers from 1. */
static uint16_t first_clue[UINT8_MAX + 1], clue_count;
static struct clue {
    struct span text;
    uint16_t next, message; /* MESSAGES_MAX for one of the list above */
} indexed[CLUES_MAX];
static pthread_once_t once = PTHREAD_ONCE_INIT;

/* The last three bytes that were seen, with the newest lowest, above a byte of zeros. */
static uint32_t slide(uint32_t window, char next)
{
    return (window | (uint8_t)next) << 8;
}

static unsigned key_of(uint32_t window)
{
    return window * 0x9e3779b1U >> (32 - KEY_BITS);
}

static void index_phrases(const char *phrases, unsigned message)
{
    for (const char *clue = phrases, *end; *clue; clue = end + (*end == '|')) {
        end = strchrnul(clue, '|');
        struct span text = {clue, end};
        if (++clue_count == CLUES_MAX)
            abort();
        indexed[clue_count] = (struct clue){text, first_clue[(uint8_t)*clue], (uint16_t)message};
        first_clue[(uint8_t)*clue] = clue_count;
        for (unsigned third = 0; third <= UINT8_MAX; third++) {
            if (span_length(text) == 2 || third == (uint8_t)clue[2])
                is_key[key_of(slide(slide(slide(0, clue[0]), clue[1]), (char)third))] = true;
        }
    }
}

static void index_clues(void)
{
    index_phrases(clues, MESSAGES_MAX);
    for (unsigned i = 0; message_at(i); i++)
        index_phrases(message_at(i)->phrases, i);
}

/* Without `messages`, any clue will do. */
static bool find_clues(struct span line, bool *messages)
{
    bool has_any = false;
    pthread_once(&once, index_clues);
    uint32_t window = slide(slide(0, line.start[0]), line.start[1]);
    for (const char *at = line.start; at + 2 < line.end; at++) {
        window = slide(window, at[2]);
        for (unsigned i = is_key[key_of(window)] ? first_clue[(uint8_t)*at] : 0; i;
             i = indexed[i].next) {
            struct span clue = indexed[i].text;
            if (clue.start[1] != at[1] || span_length(clue) > (size_t)(line.end - at) ||
                memcmp(at, clue.start, span_length(clue)) != 0)
                continue;
            if (!messages)
                return true;
            if (indexed[i].message < MESSAGES_MAX)
                has_any = messages[indexed[i].message] = true;
        }
    }
    return has_any;
}

bool line_has_clue(struct span line)
{
    return span_length(line) < 3 || *line.start == '#' || strchr("#$%>", line.end[-1]) ||
           find_clues(line, NULL);
}

bool line_find_messages(struct span line, bool *messages)
{
    return span_length(line) >= 3 && find_clues(line, messages);
}
