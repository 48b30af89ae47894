/* Nodes that run another firmware version than most of their model. */
#include "src/analysis/health/health.h"
#include "src/base/majority.h"
#include "src/site/node_readings.h"

/* Boards of one chip have firmware of their own, so the PSID counts where it is known. */
static uint64_t model_key(const struct fabric *fabric, const struct node *node)
{
    const struct placed_reading *board = reading_of_node(fabric, node, READING_BOARD);
    const char *model = node->is_pasted ? node->device : NULL;
    return hash_mix(hash_text(board ? board->value.text : model), node->device_id);
}

void check_firmware(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    struct tally versions = {0};
    struct index_map example_of = {0};
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
            const struct node *node = reading->kind == READING_FIRMWARE && reading->port != NONE
                                          ? fabric_owner(fabric, reading->port)
                                          : NULL;
            /* One host may have boards of two kinds, and ibstat does not tell them apart. */
            if (!node || !node->device_id || node->kind == KIND_AGGREGATION ||
                (node->is_pasted && !node->host))
                continue;
            struct majority usual = tally_majority(&versions, model_key(fabric, node));
            if (pass == 0) {
                tally_add(&versions, model_key(fabric, node), hash_text(reading->value.text));
                index_map_claim(&example_of, hash_text(reading->value.text),
                                (uint32_t)(reading - fabric->readings.items));
            } else if (usual.value != hash_text(reading->value.text)) {
                struct finding *finding =
                    health_add(health,
                               finding_of_node(health->result, CLASS_FIRMWARE_MIXED, health->side,
                                               fabric_port(fabric, reading->port)->node),
                               reading->origin);
                finding->facts.majority =
                    (struct majority_facts){(uint32_t)(reading - fabric->readings.items),
                                            index_map_get(&example_of, usual.value),
                                            usual.votes,
                                            usual.members,
                                            NULL,
                                            false};
            }
        }
    }
    tally_release(&versions);
    index_map_release(&example_of);
}
