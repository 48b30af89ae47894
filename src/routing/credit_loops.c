/* Finds a cycle of ports that each wait for the next. */
#include "src/routing/routes.h"

/* Each start costs a search of the whole graph. */
enum { STARTS_TRIED = 8 };

/* The first port after number `*number` that `port` waits for, or NONE. */
static uint32_t next_wait(const struct fabric *fabric, const struct waits *of_port, uint32_t port,
                          unsigned *number)
{
    for (unsigned at = *number + 1; at <= PORT_NUMBER_MAX; at = (at | 63) + 1) {
        uint64_t rest = of_port[port].bits[at / 64] >> at % 64;
        if (rest) {
            *number = at + (unsigned)__builtin_ctzll(rest);
            return fabric_neighbour(fabric, port)->first_port + *number;
        }
    }
    return NONE;
}

/* By a search in depth. Returns where a cycle begins that runs to the end of `path`, or NONE. */
static uint32_t find_cycle(const struct fabric *fabric, const struct waits *of_port,
                           index_array *path)
{
    AUTO_FREE uint32_t *depth = allocate_indexes(fabric->ports.count); /* on the path */
    AUTO_FREE unsigned *tried = allocate(fabric->ports.count, sizeof *tried);
    uint32_t first = NONE;
    for (uint32_t start = 0; start < fabric->ports.count && first == NONE; start++) {
        *ARRAY_PUSH(*path) = start;
        while (path->count && first == NONE) {
            uint32_t port = path->items[path->count - 1];
            uint32_t next = next_wait(fabric, of_port, port, &tried[port]);
            depth[port] = next == NONE ? NONE : path->count - 1;
            if (next == NONE)
                path->count--;
            else if (depth[next] != NONE)
                first = depth[next];
            else
                *ARRAY_PUSH(*path) = next;
        }
    }
    return first;
}

/* By a search in breadth. `start` lies on a cycle. */
static index_array shortest_cycle_through(const struct fabric *fabric, const struct waits *of_port,
                                          uint32_t start)
{
    AUTO_FREE uint32_t *came_from = allocate_indexes(fabric->ports.count);
    index_array queue = {0};
    *ARRAY_PUSH(queue) = start;
    for (uint32_t head = 0; head < queue.count && came_from[start] == NONE; head++) {
        uint32_t port = queue.items[head];
        unsigned number = 0;
        for (uint32_t next; (next = next_wait(fabric, of_port, port, &number)) != NONE;) {
            if (came_from[next] == NONE) {
                came_from[next] = port;
                *ARRAY_PUSH(queue) = next;
            }
        }
    }
    queue.count = 1;
    for (uint32_t port = came_from[start]; port != start; port = came_from[port])
        queue.count++;
    for (uint32_t port = came_from[start], i = queue.count; port != start; port = came_from[port])
        queue.items[--i] = port;
    return queue;
}

index_array credit_loop_find(const struct fabric *fabric, const struct waits *of_port)
{
    AUTO_FREE index_array path = {0};
    index_array best = {0};
    uint32_t first = find_cycle(fabric, of_port, &path);
    for (uint32_t i = first; i < path.count && i - first < STARTS_TRIED; i++) {
        index_array cycle = shortest_cycle_through(fabric, of_port, path.items[i]);
        bool is_shorter = !best.count || cycle.count < best.count;
        free(is_shorter ? best.items : cycle.items);
        best = is_shorter ? cycle : best;
    }
    return best;
}
