/* Narrows an automaton: forward to the states that can be reached, and then backward to those of them that
 * are useful, which is to say that they can still be accepted. A slot keeps the symbols that join two such.
 *
 * If the slots must differ (`is_apart`), each state also has the symbols on the paths before it and after it.
 * A step may then not repeat what every path has, or leave too few symbols for all the slots. `is_apart` is
 * a constant in all these functions, so that the other automata do not pay for it. */
#ifndef NARROW_AUTOMATON_H
#define NARROW_AUTOMATON_H

#include "narrow_distinct.h"

enum { WORK_PER_STATE = 8 };

/* One narrowing of one automaton. */
typedef struct {
    const uint32_t *slots;
    size_t slot_count;
    const uint32_t *table;
    size_t symbol_count;
    AutomatonRoom room; /* a copy, whose pointers can stay in registers */
    size_t reached_count;
    uint32_t reached_mark;
    uint32_t useful_mark;
} Walk;

/* Returns a walk that has reached only the start. */
ALWAYS_INLINE Walk begin_walk(Search *search, const Automaton *check) {
    enum { MARKS_IN_RESERVE = 4 }; /* so that taking two more cannot wrap round */
    const Program *p = search->plan->p;
    AutomatonRoom *room = &search->automaton_room;
    if (room->latest_mark > UINT32_MAX - MARKS_IN_RESERVE) {
        memset(room->marks, 0, p->most_states * sizeof *room->marks);
        room->latest_mark = 0;
    }
    Walk walk = {
        .slots = slots_in(p, check->slots),
        .slot_count = check->slots.count,
        .table = p->transitions.items + check->table,
        .symbol_count = p->symbol_count,
        .room = *room,
        .reached_count = 1,
        .reached_mark = room->latest_mark + 1,
        .useful_mark = room->latest_mark + 2,
    };
    room->latest_mark = walk.useful_mark;

    room->reached_states[0] = check->start;
    room->marks[check->start] = walk.reached_mark;
    room->marks[DEAD] = walk.reached_mark; /* so that it is never listed as newly reached */
    Paths empty = {NONE, NONE};
    room->before[check->start] = empty;
    room->before[DEAD] = empty;
    room->after[ACCEPT] = empty;
    return walk;
}

/* Adds to a state's paths those that come by one step from another state's. */
ALWAYS_INLINE void join_paths(Paths *paths, Paths others, unsigned code, bool is_first) {
    Paths joined = {with_code(others.on_all, code), with_code(others.on_some, code)};
    if (!is_first) {
        joined.on_all = both(joined.on_all, paths->on_all);
        joined.on_some = either(joined.on_some, paths->on_some);
    }
    *paths = joined;
}

/* A path repeats no symbol. So if some paths have only as many symbols as steps, each has them all. */
ALWAYS_INLINE void tighten_paths(Paths *paths, size_t step_count) {
    if (size_of(paths->on_some) == step_count) paths->on_all = paths->on_some;
}

/* Returns those of a slot's candidates that may follow a state. */
ALWAYS_INLINE Mask steps_from(const Walk *walk, uint32_t state, Mask candidates, bool is_apart) {
    return is_apart ? without(candidates, walk->room.before[state].on_all) : candidates;
}

/* Lists the states that a slot's candidates newly lead to from a state. */
ALWAYS_INLINE void step_forward(Walk *walk, uint32_t state, Mask candidates, bool is_apart) {
    const AutomatonRoom *room = &walk->room;
    const uint32_t *row = walk->table + state * walk->symbol_count;
    for (Mask left = steps_from(walk, state, candidates, is_apart); any(left); left = without_first(left)) {
        unsigned code = first_code(left);
        uint32_t next = row[code];
        bool is_new = room->marks[next] != walk->reached_mark;
        if (is_apart) join_paths(&room->before[next], room->before[state], code, is_new);
        /* The state is always written, and counted only if new, since a branch could not be predicted. */
        room->reached_states[walk->reached_count] = next;
        walk->reached_count += is_new;
        room->marks[next] = walk->reached_mark;
    }
}

/* Lists the states that can be reached, position by position. */
ALWAYS_INLINE void walk_forward(const Search *search, Walk *walk, bool is_apart) {
    const AutomatonRoom *room = &walk->room;
    size_t done = 0;
    room->position_starts[0] = 0;
    for (size_t position = 0; position < walk->slot_count; position++) {
        Mask candidates = search->masks[walk->slots[position]];
        size_t end = walk->reached_count;
        room->position_starts[position + 1] = (uint32_t)end;
        for (; done < end; done++) {
            uint32_t state = room->reached_states[done];
            if (is_apart) tighten_paths(&room->before[state], position);
            step_forward(walk, state, candidates, is_apart);
        }
    }
}

/* Whether the paths before a step, its symbol, and the paths after it might make slots that all differ. */
ALWAYS_INLINE bool may_all_differ(Paths before, unsigned code, Paths after, size_t slot_count) {
    if (overlap(with_code(before.on_all, code), after.on_all)) return false;
    Mask available = with_code(either(before.on_some, after.on_some), code);
    return size_of(available) >= slot_count;
}

/* Returns those of a slot's candidates that lead from a state to a useful one. */
ALWAYS_INLINE Mask useful_steps(const Walk *walk, uint32_t state, Mask candidates, bool is_apart) {
    const AutomatonRoom *room = &walk->room;
    const uint32_t *row = walk->table + state * walk->symbol_count;
    Mask useful = NONE;
    for (Mask left = steps_from(walk, state, candidates, is_apart); any(left); left = without_first(left)) {
        unsigned code = first_code(left);
        uint32_t next = row[code];
        if (room->marks[next] != walk->useful_mark) continue;
        if (is_apart) {
            if (!may_all_differ(room->before[state], code, room->after[next], walk->slot_count)) continue;
            bool is_first = !any(useful);
            join_paths(&room->after[state], room->after[next], code, is_first);
        }
        useful = with_code(useful, code);
    }
    return useful;
}

/* Marks the useful states of one position, and narrows its slot. The later positions must be done. */
ALWAYS_INLINE bool step_backward(Search *search, const Walk *walk, size_t position, bool is_apart) {
    const AutomatonRoom *room = &walk->room;
    uint32_t slot = walk->slots[position];
    Mask candidates = search->masks[slot];
    Mask kept = NONE;
    size_t end = room->position_starts[position + 1];
    for (size_t i = room->position_starts[position]; i < end; i++) {
        uint32_t state = room->reached_states[i];
        Mask useful = useful_steps(walk, state, candidates, is_apart);
        if (any(useful)) room->marks[state] = walk->useful_mark;
        if (is_apart) tighten_paths(&room->after[state], walk->slot_count - position);
        kept = either(kept, useful);
    }
    return keep(search, slot, kept);
}

ALWAYS_INLINE bool walk_both_ways(Search *search, const Automaton *check, bool is_apart) {
    Walk walk = begin_walk(search, check);
    walk_forward(search, &walk, is_apart);
    if (walk.room.marks[ACCEPT] != walk.reached_mark) return false;

    walk.room.marks[ACCEPT] = walk.useful_mark;
    search->work -= (int64_t)walk.reached_count * WORK_PER_STATE;
    for (size_t positions_left = walk.slot_count; positions_left > 0; positions_left--) {
        if (!step_backward(search, &walk, positions_left - 1, is_apart)) return false;
    }

    /* Slots that need every symbol are a full unit, and pointing from that is narrow_distinct's job. */
    if (!is_apart || walk.slot_count == walk.symbol_count) return true;
    Mask required = walk.room.after[check->start].on_all;
    return point(search, walk.slots, walk.slot_count, required);
}

static bool narrow_automaton(Search *search, const Automaton *check) {
    if (check->start == DEAD) return false;
    if (check->is_apart) return walk_both_ways(search, check, true);
    return walk_both_ways(search, check, false);
}

#endif
