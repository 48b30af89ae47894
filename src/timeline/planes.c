/* Finds the interruptions that hit several planes of one XDR cable or switch at once. */
#include "src/timeline/timeline.h"

struct plane_of_thing {
    uint64_t thing; /* 0 where the place is no plane */
    uint64_t chip;
    unsigned plane; /* 0 where no graph has the chip */
};

static struct plane_of_thing plane_at(const struct places *places, struct place place)
{
    const struct site *site;
    const struct node *chip = place_find_node(places, place, &site);
    if (!chip || !chip->plane)
        return (struct plane_of_thing){0};
    uint32_t box = site_box(site, (uint32_t)(chip - site->fabric->nodes.items));
    return (struct plane_of_thing){hash_mix(fabric_node(site->fabric, box)->guid, place.number),
                                   chip->guid, chip->plane};
}

static struct plane_of_thing plane_of(struct timeline *timeline,
                                      const struct interruption *interruption)
{
    const struct places *places = &timeline->places;
    struct place subject = interruption->subject;
    if (interruption->cause > INTERRUPTION_SWITCH)
        return (struct plane_of_thing){0};
    /* Events call each chip by the name of its box, which joins them where no graph does. */
    if (interruption->cause == INTERRUPTION_SWITCH && !place_find_node(places, subject, NULL))
        return (struct plane_of_thing){
            hash_text(place_node_name(places, &timeline->arena, subject)), subject.guid, 0};
    if (!interruption_is_of_link(interruption))
        return plane_at(places, subject);
    const struct place *ends = timeline->link_downs.items[interruption->link_down].ends;
    struct plane_of_thing near = plane_at(places, ends[0]);
    struct plane_of_thing far = plane_at(places, ends[1]);
    /* An event may name either end first. */
    return far.thing > near.thing ? far : near;
}

static void add_plane(struct plane_set *set, struct interruption *interruption, unsigned plane)
{
    set->count++;
    set->planes |= plane ? 1U << plane : 0;
    set->event_count += interruption->event_count;
    set->link_down_count += interruption->link_down_count;
    set->still_down += interruption->still_down;
    set->end = MAX(set->end, interruption->end);
    interruption->planes = set;
}

static bool are_simultaneous(const struct interruption *a, const struct interruption *b)
{
    return llabs(a->start - b->start) <= SAME_MOMENT &&
           (a->outcome != OUTCOME_CAME_BACK || llabs(a->end - b->end) <= SAME_MOMENT);
}

void timeline_join_planes(struct timeline *timeline)
{
    SCOPED(index_map) first_of_thing = {0};
    SCOPED(index_map) first_of_chip = {0}; /* a chip that goes down again begins a new set */
    for (uint32_t index = 0; index < timeline->interruptions.count; index++) {
        struct interruption *interruption = &timeline->interruptions.items[index];
        struct plane_of_thing own = plane_of(timeline, interruption);
        if (!own.thing)
            continue;
        uint64_t key = hash_mix(hash_mix(own.thing, interruption->cause), interruption->outcome);
        uint32_t first = index_map_get(&first_of_thing, key);
        if (first == NONE || index_map_get(&first_of_chip, hash_mix(key, own.chip)) == first ||
            !are_simultaneous(&timeline->interruptions.items[first], interruption)) {
            struct plane_set set = {.thing = own.thing};
            interruption->planes = arena_copy(&timeline->arena, &set, sizeof set);
            index_map_set(&first_of_thing, key, first = index);
        }
        index_map_set(&first_of_chip, hash_mix(key, own.chip), first);
        add_plane(timeline->interruptions.items[first].planes, interruption, own.plane);
    }
    ARRAY_EACH (struct interruption, interruption, timeline->interruptions) {
        if (interruption->planes && interruption->planes->count == 1)
            interruption->planes = NULL;
    }
}

bool interruption_is_repeat(struct index_map *told, const struct interruption *interruption)
{
    return interruption->planes && !index_map_add(told, (uintptr_t)interruption->planes);
}
