/* Narrows a connected check by a depth-first walk from a sure member, through the slots that may be members.
 * A slot that the walk does not reach is no member. A slot that is the only way to a sure member is one: that
 * is Tarjan's test for a cut vertex. */
#ifndef NARROW_CONNECTED_H
#define NARROW_CONNECTED_H

#include "state.h"

enum { WORK_PER_VISIT = 2 };

/* One walk over one check. It knows a slot by its position among the check's slots. */
typedef struct {
    const uint32_t *slots;
    const uint32_t *links;
    Mask members; /* the symbols that make a member */
    Visit *visits;
    uint32_t *path;
    size_t depth; /* the length of the path */
    uint32_t clock;
} AreaWalk;

ALWAYS_INLINE bool is_sure_member(const Search *search, const AreaWalk *walk, size_t position) {
    return is_within(search->masks[walk->slots[position]], walk->members);
}

ALWAYS_INLINE bool may_be_member(const Search *search, const AreaWalk *walk, size_t position) {
    return overlap(search->masks[walk->slots[position]], walk->members);
}

ALWAYS_INLINE void enter_slot(AreaWalk *walk, uint32_t position) {
    walk->clock++;
    walk->visits[position].time = walk->clock;
    walk->visits[position].earliest_link = walk->clock;
    walk->path[walk->depth++] = position;
}

/* Looks at the next neighbour of the slot at the end of the path, and enters it if it is new. */
ALWAYS_INLINE void try_next_side(const Search *search, AreaWalk *walk, uint32_t position) {
    Visit *visit = &walk->visits[position];
    uint32_t neighbour = walk->links[NEIGHBOURS * position + visit->sides_tried];
    visit->sides_tried++;
    uint32_t neighbour_time = walk->visits[neighbour].time;
    if (neighbour_time == 0) {
        if (may_be_member(search, walk, neighbour)) enter_slot(walk, neighbour);
    } else if (neighbour_time < visit->earliest_link) {
        visit->earliest_link = neighbour_time;
    }
}

/* Steps back from the slot at the end of the path, and hands what is known of it to the slot before. */
ALWAYS_INLINE void leave_slot(Search *search, AreaWalk *walk, uint32_t position) {
    walk->depth--;
    if (walk->depth == 0) return;
    uint32_t parent_position = walk->path[walk->depth - 1];
    Visit *parent = &walk->visits[parent_position];
    Visit *visit = &walk->visits[position];

    visit->leads_to_member |= is_sure_member(search, walk, position);
    bool parent_is_only_way = visit->earliest_link >= parent->time;
    if (visit->leads_to_member && parent_is_only_way) {
        keep(search, walk->slots[parent_position], walk->members); /* it may be one, so this cannot fail */
    }
    parent->leads_to_member |= visit->leads_to_member;
    if (visit->earliest_link < parent->earliest_link) parent->earliest_link = visit->earliest_link;
}

static bool narrow_connected(Search *search, const Connected *check, Mask members) {
    const Program *p = search->plan->p;
    size_t count = check->slots.count;
    AreaWalk walk = {
        .slots = slots_in(p, check->slots),
        .links = p->references.items + check->links,
        .members = members,
        .visits = search->area_room.visits,
        .path = search->area_room.path,
    };
    size_t root = 0;
    while (root < count && !is_sure_member(search, &walk, root)) root++;
    if (root == count) return true;

    search->work -= (int64_t)count * WORK_PER_VISIT;
    memset(walk.visits, 0, count * sizeof *walk.visits);
    enter_slot(&walk, (uint32_t)root);
    while (walk.depth > 0) {
        uint32_t position = walk.path[walk.depth - 1];
        if (walk.visits[position].sides_tried < NEIGHBOURS) {
            try_next_side(search, &walk, position);
        } else {
            leave_slot(search, &walk, position);
        }
    }

    for (size_t position = 0; position < count; position++) {
        bool is_reached = walk.visits[position].time != 0;
        if (!is_reached && !strike(search, walk.slots[position], members)) return false;
    }
    return true;
}

#endif
