/* The facts of findings that one end of a link, a host's log or a job has seen. */
#ifndef IBTRIAGE_ANALYSIS_HOSTS_HOST_FACTS_H
#define IBTRIAGE_ANALYSIS_HOSTS_HOST_FACTS_H

#include "src/case/host_log.h"
#include "src/fabric/port_end.h"
#include "src/site/names.h"

enum end_reason {
    END_PLAIN,
    END_DISPUTED, /* the scan says otherwise */
    /* Why a port that is down should be up, or need not be. */
    DOWN_WAS_UP,
    DOWN_HAD_LID,
    DOWN_WITH_MODULE,  /* and someone thought it worth asking mlxlink */
    DOWN_BESIDE_PEERS, /* the same device is up on most hosts */
    DOWN_BESIDE_SIBLINGS,
    DOWN_LIKE_PEERS,
    DOWN_MAY_BE_ETHERNET,
    /* What a slow port is held against. */
    SLOWER_THAN_BEFORE,
    SLOWER_THAN_POLICY,
    SLOWER_THAN_ENABLED,
    SLOWER_THAN_OWN_RATE, /* its effective speed is */
    SLOWER_THAN_PEERS,
    SLOWER_THAN_SIBLINGS,
    SLOW_WITH_ONE_LANE,
};

struct end_facts {
    struct port_end end;
    enum end_reason reason;
    struct rate expected; /* or zero, and then: */
    uint32_t expected_megabits;
    uint32_t others; /* the peers or siblings that it is held against */
};

/* Empty where the peer's description names no host. */
static inline struct span end_peer_host(const struct end_facts *facts)
{
    const char *name = facts->end.peer_name;
    /* A switch's name is one word, or starts like this. */
    return name_host(name && strchr(name, ' ') && strncmp(name, "MF0;", 4) != 0 ? name : "");
}

enum logged_trouble {
    LOGGED_ADAPTER_FAULT,
    LOGGED_MODULE_ERROR,
    LOGGED_HEAT,
    LOGGED_SLOW_SLOT,
    LOGGED_UNPLUGGED,
    LOGGED_DOWN,
    LOGGED_FALLS,
    LOGGED_NO_ANSWER,
    LOGGED_MESSAGE, /* its row says all; a device can have many of these */
};

struct log_facts {
    enum logged_trouble trouble;
    const struct host_entry *first, *last;
    const struct host_entry *telling; /* the one to quote */
    uint32_t count;
    uint32_t port_megabits; /* of a port whose slot is slow; 0 where that is not known */
    bool is_over;           /* something later shows the part working */
    bool is_shown_down;     /* by the port's own state too */
    bool may_be_ethernet;
};

enum peer_knowledge {
    PEER_UNKNOWN, /* the log names none, or there is no scan */
    PEER_FOUND,
    PEER_NOT_IN_SCAN,
    PEER_LID_MAY_HAVE_MOVED, /* no scan is of that time */
};

struct timeout_facts {
    const struct host_entry *first;
    enum peer_knowledge knowledge;
    uint16_t lid;             /* 0 where the log names a host, or nothing */
    uint32_t peer_side, peer; /* its port, or for a host any port of it; if it was found */
    uint32_t between;         /* a finding that lies on a shortest path; or NONE */
    bool has_known_path;
};

#endif
