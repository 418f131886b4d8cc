/* The `narrow` of each check. Each returns false if the check cannot hold.
 *
 * A change goes on the trail, which is both what is undone and the queue of cells whose checks are to be woken. */

typedef struct { Mask before; uint32_t cell; } Change;
typedef struct { uint32_t cell, code, changes, first_open; } Decision;
typedef struct { int64_t least, most, weight; uint32_t first, count; Mask used, lowest, highest; } Term;

typedef struct { Mask all, some; } Paths; /* the symbols on every path through an automaton, and on any */

typedef struct {
    const Plan *plan;
    Mask *masks;
    uint8_t *is_placed; /* whether its one symbol has been taken from its peers */
    Change *trail;
    size_t changes, settled; /* of the trail */
    uint64_t *awake;
    size_t first_awake; /* no word before it has a bit */
    Decision *decisions;
    size_t depth, first_open;
    float *heat, warmth; /* of each cell, by how often it has failed lately; and what a failure now adds */
    size_t failures;
    int64_t work;
    bool is_stuck; /* the latest decision has led to a solution or a failure, and must be taken back */
    /* Room for narrowing. */
    Term *terms;
    uint32_t *open, *order, *marks, mark, *links;
    Paths *paths;
} State;

static inline bool keep(State *s, size_t cell, Mask mask) {
    Mask before = s->masks[cell];
    if (!any(less(before, mask))) return any(before);
    s->trail[s->changes++] = (Change){before, (uint32_t)cell};
    return any(s->masks[cell] = both(before, mask));
}

static inline bool strike(State *s, size_t cell, Mask mask) { return keep(s, cell, less(s->masks[cell], mask)); }

/* Each of those symbols is in one of the cells, so it is in no cell that sees all the places that it has. */
static bool point(State *s, const uint32_t *cells, size_t count, Mask symbols) {
    size_t words = s->plan->sight_words;
    unsigned code;
    EACH_CODE(code, symbols) {
        for (size_t word = 0; word < words; word++) {
            uint64_t seeing = UINT64_MAX, places = 0;
            for (size_t i = 0; i < count; i++) {
                uint64_t is_place = has(s->masks[cells[i]], code);
                seeing &= s->plan->sight[cells[i] * words + word] | (is_place - 1);
                places |= is_place;
            }
            if (!places) return false;
            for (; seeing; seeing &= seeing - 1)
                if (!strike(s, 64 * word + lowest_bit(seeing), only(code))) return false;
        }
    }
    return true;
}

/* Where some symbols must all be among the cells, one that has a single place goes there. */
static inline bool place_hidden(State *s, const uint32_t *cells, size_t count, Mask hidden) {
    for (size_t i = 0; i < count && any(hidden); i++) {
        Mask own = both(s->masks[cells[i]], hidden);
        if (any(own) && (is_open(own) || !keep(s, cells[i], own))) return false;
    }
    return true;
}

/* Looking at where units overlap pays only in a search that has proved hard. */
enum { FAILURES_BEFORE_POINTING = 1000 };

static inline bool narrow_distinct(State *s, const uint32_t *cells, size_t count) {
    Mask once = NONE, twice = NONE, placed = NONE;
    for (size_t i = 0; i < count; i++) {
        Mask mask = s->masks[cells[i]];
        twice = either(twice, both(once, mask));
        once = either(once, mask);
        placed = either(placed, is_open(mask) ? NONE : mask);
    }
    size_t symbols = size_of(once);
    if (symbols != count) return symbols > count;
    Mask hidden = less(once, either(twice, placed));
    if (any(hidden)) return place_hidden(s, cells, count, hidden);
    if (s->failures < FAILURES_BEFORE_POINTING) return true;
    Mask thrice = NONE, often = NONE;
    once = twice = NONE;
    for (size_t i = 0; i < count; i++) {
        Mask mask = s->masks[cells[i]];
        often = either(often, both(thrice, mask));
        thrice = either(thrice, both(twice, mask));
        twice = either(twice, both(once, mask));
        once = either(once, mask);
    }
    return point(s, cells, count, less(twice, often));
}

#include "sum.h"

/* Adds one more path to a state. */
static inline void join(Paths *to, Paths from, unsigned code, bool is_first) {
    Mask all = either(from.all, only(code)), some = either(from.some, only(code));
    *to = is_first ? (Paths){all, some} : (Paths){both(to->all, all), either(to->some, some)};
}

/* Forward to the states that can be reached, then backward to those of them that can be accepted. If the cells must
 * differ, a step may not repeat what every path to it has, or leave too few symbols for all the cells. */
static inline bool narrow_automaton(State *s, const Automaton *check, bool is_apart) {
    const Program *p = s->plan->p;
    const uint32_t *cells = p->references.at + check->cells.first, *table = p->transitions.at + check->table;
    uint32_t *order = s->order, *ends = s->open, *marks = s->marks, count = 0, code;
    Paths *before = s->paths, *after = before + p->most_states;
    if (check->start == DEAD) return false;
    if (s->mark > UINT32_MAX - 4) memset(marks, 0, p->most_states * sizeof *marks), s->mark = 0;
    uint32_t reached = ++s->mark, useful = ++s->mark;
    marks[DEAD] = marks[order[count++] = check->start] = reached;
    before[check->start] = before[DEAD] = after[ACCEPT] = (Paths){NONE, NONE};
    for (size_t i = 0, at = 0; i < check->cells.count; i++) {
        for (ends[i] = count; at < ends[i]; at++) {
            uint32_t state = order[at];
            if (is_apart && size_of(before[state].some) == i) before[state].all = before[state].some;
            EACH_CODE(code, is_apart ? less(s->masks[cells[i]], before[state].all) : s->masks[cells[i]]) {
                uint32_t next = table[state * p->symbols + code];
                if (is_apart) join(&before[next], before[state], code, marks[next] != reached);
                order[count] = next;
                count += marks[next] != reached;
                marks[next] = reached;
            }
        }
    }
    if (marks[ACCEPT] != reached) return false;
    marks[ACCEPT] = useful;
    s->work -= (int64_t)count * 8;
    for (size_t i = check->cells.count; i--;) {
        Mask kept = NONE;
        for (size_t at = i ? ends[i - 1] : 0; at < ends[i]; at++) {
            uint32_t state = order[at];
            Mask own = NONE;
            EACH_CODE(code, is_apart ? less(s->masks[cells[i]], before[state].all) : s->masks[cells[i]]) {
                uint32_t next = table[state * p->symbols + code];
                if (marks[next] != useful) continue;
                if (is_apart) {
                    Mask some = either(either(before[state].some, after[next].some), only(code));
                    if (any(both(after[next].all, either(before[state].all, only(code))))) continue;
                    if (size_of(some) < check->cells.count) continue;
                    join(&after[state], after[next], code, !any(own));
                }
                own = either(own, only(code));
            }
            if (any(own)) marks[state] = useful;
            if (is_apart && size_of(after[state].some) == check->cells.count - i) after[state].all = after[state].some;
            kept = either(kept, own);
        }
        if (!keep(s, cells[i], kept)) return false;
    }
    return !is_apart || check->cells.count == p->symbols || point(s, cells, check->cells.count, after[check->start].all);
}

/* Depth first from a sure member. What it does not reach is no member, and a cell that is the only way to a sure
 * member is one. */
static bool narrow_connected(State *s, const Connected *check, Mask members) {
    const Program *p = s->plan->p;
    const uint32_t *cells = p->references.at + check->cells.first, *links = p->references.at + check->links;
    size_t count = check->cells.count, root = 0;
    uint32_t *met = s->links, *lowest = met + count, *tried = lowest + count, *is_needed = tried + count;
    uint32_t *path = s->open, depth = 0, clock = 0;
    while (root < count && any(less(s->masks[cells[root]], members))) root++;
    if (root == count) return true;
    memset(met, 0, 4 * count * sizeof *met);
    s->work -= (int64_t)count * 2;
    path[depth++] = (uint32_t)root, met[root] = lowest[root] = ++clock;
    while (depth) {
        uint32_t at = path[depth - 1];
        if (tried[at] < 4) {
            uint32_t near = links[4 * at + tried[at]++];
            if (met[near] && met[near] < lowest[at]) lowest[at] = met[near];
            if (met[near] || !any(both(s->masks[cells[near]], members))) continue;
            path[depth++] = near, met[near] = lowest[near] = ++clock;
        } else if (--depth) {
            uint32_t parent = path[depth - 1];
            is_needed[at] |= !any(less(s->masks[cells[at]], members));
            if (is_needed[at] && lowest[at] >= met[parent]) keep(s, cells[parent], members);
            is_needed[parent] |= is_needed[at];
            if (lowest[at] < lowest[parent]) lowest[parent] = lowest[at];
        }
    }
    for (size_t at = 0; at < count; at++)
        if (!met[at] && !strike(s, cells[at], members)) return false;
    return true;
}
