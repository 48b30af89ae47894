#include "src/wording/glossary.h"

#include "src/base/pattern.h"
#include "src/wording/grammar.h"

static const struct {
    const char *pattern, *sentence;
} terms[] = {
    {"ports? [\\d-]+ \\(\\d+/",
     "The numbers in brackets are the port's label on the switch's front panel."},
    {"\\buplink", "An uplink is a cable from a switch to one of the tier above."},
    {"\\bleaves\\b|\\bleaf switch|\\bspines\\b",
     "Hosts are cabled to leaves, and leaves to spines."},
    {"\\d+x [A-Z]DR",
     "In a rate such as 4x HDR, 4x counts the lanes and the letters name their speed."},
    {"Polling", "A port in Polling is looking for a signal."},
    {"Initializ|Armed|not Active", "A port carries traffic only once it is Active."},
    {"subnet manager",
     "The subnet manager is the program that gives ports their addresses and routes."},
    {"\\bLIDs?\\b", "A LID is a port's address, which the subnet manager may change."},
    {"\\bGUIDs?\\b", "A GUID is the fixed hardware number of a switch or adapter."},
    {"\\brails?\\b", "A rail is the set of switches that carry the same adapter of every host."},
    {"\\bplanes?\\b", "An XDR cable has four planes, each a link of its own."},
    {"\\bmodules?\\b",
     "A module is a part that plugs in, such as the transceiver at a cable's end."},
    {"\\bBER\\b", "BER is the share of bits that arrive wrong."},
    {"dBm", "dBm measures light; lower is dimmer."},
    {"\\bFEC\\b", "FEC is a link's error correction."},
    {"S/N", "S/N is a serial number, and P/N a part number."},
    {"SHARP", "SHARP lets switches do part of a job's arithmetic."},
    {"Port(Rcv|Xmit)|Counter\\b|Integrity",
     "Names such as SymbolErrorCounter are those of a port's counters."},
    {"\\bMTUs?\\b", "The MTU is the largest packet that a port takes."},
    {"credit loop", "In a credit loop, switches can wait for each other for ever."},
    {"from symmetry",
     "A guess from symmetry rests only on how like hosts and switches are cabled."},
};

const char *glossary_for(struct arena *arena, struct span text)
{
    const char *sentences = "";
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        if (pattern_find(terms[i].pattern, text))
            sentences = phrase_joined(arena, sentences, " ", terms[i].sentence);
    }
    return sentences;
}
