#include "src/routing/credit_loops.h"

/* Each start costs a search of the whole graph. */
enum { STARTS_TRIED = 8 };

struct graph {
    const struct fabric *fabric;
    const struct waits *of_port;
};

/* The first port after number `*number` that `port` waits for, or NONE. */
static uint32_t next_wait(const struct graph *graph, uint32_t port, unsigned *number)
{
    for (unsigned at = *number + 1; at <= PORT_NUMBER_MAX; at = (at | 63) + 1) {
        uint64_t rest = graph->of_port[port].bits[at / 64] >> at % 64;
        if (rest) {
            *number = at + (unsigned)__builtin_ctzll(rest);
            return fabric_neighbour(graph->fabric, port)->first_port + *number;
        }
    }
    return NONE;
}

/* Some cycle, by a search in depth. */
static index_array find_cycle(const struct graph *graph)
{
    enum { UNSEEN, ON_PATH, DONE };
    uint32_t count = graph->fabric->ports.count;
    uint8_t *state = allocate(count, sizeof *state);
    unsigned *tried = allocate(count, sizeof *tried);
    index_array path = {0};
    uint32_t closing = NONE;
    for (uint32_t start = 0; start < count && closing == NONE; start++) {
        if (state[start] == UNSEEN)
            *ARRAY_PUSH(path) = start;
        while (path.count && closing == NONE) {
            uint32_t port = path.items[path.count - 1];
            uint32_t next = next_wait(graph, port, &tried[port]);
            state[port] = next == NONE ? DONE : ON_PATH;
            if (next == NONE)
                path.count--;
            else if (state[next] == ON_PATH)
                closing = next;
            else if (state[next] == UNSEEN)
                *ARRAY_PUSH(path) = next;
        }
    }
    uint32_t first = 0;
    while (first < path.count && path.items[first] != closing)
        first++;
    for (uint32_t i = first; i < path.count; i++)
        path.items[i - first] = path.items[i];
    path.count -= first;
    free(state);
    free(tried);
    return path;
}

/* By a search in breadth. `start` lies on a cycle. */
static index_array shortest_cycle_through(const struct graph *graph, uint32_t start)
{
    uint32_t *came_from = allocate_indexes(graph->fabric->ports.count);
    index_array queue = {0};
    *ARRAY_PUSH(queue) = start;
    for (uint32_t head = 0; head < queue.count && came_from[start] == NONE; head++) {
        uint32_t port = queue.items[head];
        unsigned number = 0;
        for (uint32_t next; (next = next_wait(graph, port, &number)) != NONE;) {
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
    free(came_from);
    return queue;
}

index_array credit_loop_find(const struct fabric *fabric, const struct waits *of_port)
{
    struct graph graph = {fabric, of_port};
    index_array some = find_cycle(&graph);
    index_array best = {0};
    for (uint32_t i = 0; i < MIN(some.count, (uint32_t)STARTS_TRIED); i++) {
        index_array cycle = shortest_cycle_through(&graph, some.items[i]);
        bool is_shorter = !best.count || cycle.count < best.count;
        free(is_shorter ? best.items : cycle.items);
        best = is_shorter ? cycle : best;
    }
    free(some.items);
    return best;
}
