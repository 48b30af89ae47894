/* What stands around a command's output in a terminal log: prompts, banners and messages. */
#ifndef IBTRIAGE_PARSERS_TERMINAL_H
#define IBTRIAGE_PARSERS_TERMINAL_H

#include "src/model/scan.h"

enum terminal_line {
    TERMINAL_OTHER,
    TERMINAL_NOISE,   /* banners, comments, progress lines and harmless warnings */
    TERMINAL_PROMPT,  /* one command's output has ended */
    TERMINAL_TIMEOUT, /* the scan missed something */
};

bool terminal_is_prompt(struct span line);
/* "gpu017" from "[root@gpu017 ~]#", and "leaf03" from "leaf03 [standalone: master] #". */
struct span terminal_prompt_host(struct span prompt);
/* Fills `timeout` for TERMINAL_TIMEOUT, except for its line. */
enum terminal_line terminal_classify(struct span line, struct timeout *timeout);

#endif
