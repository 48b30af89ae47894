/* What to do about faulty cables, by the state in which their ports were found. */
#ifndef IBTRIAGE_WORDING_ADVICE_H
#define IBTRIAGE_WORDING_ADVICE_H

#include "src/wording/titles/story.h"

#define ADVICE_FOR_DISABLED                                                                        \
    "Disabled means that someone, or UFM, turned the port off: find out why before you enable it."
#define ADVICE_FOR_SLEEP                                                                           \
    "Sleep means that the port was set not to look for a peer: find out why before you enable it."
#define ADVICE_FOR_TRAINING                                                                        \
    "A port that keeps training hears a poor signal: clean and reseat both ends, then try "        \
    "another cable."
#define ADVICE_FOR_PLANE                                                                           \
    "A plane is one lane of its cable. Drain the host or link, since reseating takes the other "   \
    "planes down too; then clean and reseat both ends, or try another cable."

/* The next step for the lost and degraded links of an incident; empty if it has none. */
const char *advice_for_cables(const struct story *story);
/* To follow the step for nodes that seem off; empty where the sources prove it. */
const char *advice_caveat(const struct story *story);

/* Commands hold only GUIDs and numbers: a customer's text never reaches a shell. */

/* These set the incident's command, and the name of the node whose GUID it holds. */
void advice_ask_port(struct story *story, struct port_ref port, const char *command);
void advice_ask_switch(struct story *story, struct port_ref port);
/* Shows the port of the incident's first cable, or the whole switch where there are several. */
void advice_ask_cables(struct story *story);

/* What a technician should do about the finding's cable; NULL where nothing. */
const char *advice_task(const struct result *result, const struct finding *finding);

#endif
