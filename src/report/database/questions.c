#include "src/report/database/database.h"

static const struct question questions[] = {
    {"rates", "links by rate",
     "select width, speed, gbps, count(*) as links from links where not is_internal "
     "group by 1, 2, 3 order by gbps desc"},
    {"firmware", "nodes by model and firmware",
     "select kind, model, psid, firmware, count(*) as nodes from nodes "
     "where kind in ('switch', 'adapter') group by 1, 2, 3, 4"},
    {"modules", "modules and cables by part number",
     "select part_number, count(distinct serial) as modules, count(*) as ports from modules "
     "group by 1 order by 2 desc"},
    {"free-ports", "each switch's ports without a link",
     "select name, sum(state = 'Down') as free, count(*) as ports from ports "
     "where kind = 'switch' and not is_internal group by node order by name"},
    {"leaves", "each leaf's hosts, uplinks and oversubscription",
     "select name, sum(peer_kind = 'adapter') as hosts, sum(is_uplink) as uplinks, "
     "round(total(gbps * (peer_kind = 'adapter')) / total(gbps * is_uplink), 2) "
     "as oversubscription from ports where tier = 1 group by node order by name"},
    {"hosts", "the leaf and port of each host's adapters",
     "select host, name as adapter, peer_name as leaf, peer_port as port, peer_label as label "
     "from ports where kind = 'adapter' order by 1, 2"},
    {"work", "the cables to look at, with --plan in the order of the racks", "select * from work"},
    {"names", "a node name map of the switches, which --plan names by their cabling",
     "select node_guid || ' \"' || replace(name, '\"', '') || '\"' as '# node name map' "
     "from nodes where kind = 'switch' and name != description order by name"},
};

const struct question *question_at(size_t index)
{
    return index < COUNT_OF(questions) ? &questions[index] : NULL;
}
