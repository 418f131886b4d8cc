/* The checks on one board at a time, in portable C. */
#include "../kernel.h"

/* Returns false if any byte is UNKNOWN to the table. */
bool translate(const uint8_t *table, const uint8_t *bytes, size_t count, uint8_t *codes) {
    for (size_t i = 0; i < count; i++) codes[i] = table[bytes[i]];
    return !memchr(codes, UNKNOWN, count);
}

/* A bit for each broken check in one group of 64 distinct checks. */
uint64_t distinct_clashes(const Program *p, size_t group, const uint8_t *codes) {
    uint64_t seen[256], clashes = 0; /* for each symbol, the checks that have met it */
    memset(seen, 0, 16 * sizeof *seen);
    if (p->symbols > 16) memset(seen, 0, p->symbols * sizeof *seen);
    const Membership *member = p->memberships + (group ? p->membership_ends[group - 1] : 0);
    const Membership *end = p->memberships + p->membership_ends[group];
    for (; member < end; member++) {
        size_t code = codes[member->cell];
        seen[BLANK] = 0; /* cheaper than a branch that cannot be predicted */
        clashes |= seen[code] & member->checks;
        seen[code] |= member->checks;
    }
    return clashes;
}

static inline bool pair_holds(const Program *p, const Pair *check, const uint8_t *codes) {
    size_t a = codes[check->a], b = codes[check->b];
    return a == BLANK || b == BLANK || !(p->lookups.at[check->lookup + b / 8 * p->pitch + a] >> b % 8 & 1);
}

bool sum_holds(const Program *p, const Sum *check, const uint8_t *codes, size_t stride) {
    int64_t least = 0, most = 0, span = p->sum_shapes[check - p->sums.at].span;
    const int32_t *heights = p->heights.at + check->heights;
    for (size_t i = check->cells.first, end = i + check->cells.count; i < end; i++) {
        size_t code = codes[p->references.at[i] * stride];
        int64_t weight = p->weights.at[i];
        if (code != BLANK) {
            least += weight * heights[code];
            most += weight * heights[code];
        } else if (weight < 0) {
            least += weight * span;
        } else {
            most += weight * span;
        }
    }
    return least <= check->high && most >= check->low;
}

/* Depth first, going back to the latest blank when a path dies. Every live state can still be accepted, so
 * the blanks after the last filled cell need no search. */
bool automaton_holds(const Program *p, const Automaton *check, const uint8_t *codes, size_t stride,
                     Scratch *scratch) {
    const uint32_t *cells = p->references.at + check->cells.first, *table = p->transitions.at + check->table;
    uint32_t state = check->start, position = 0, length = check->cells.count;
    while (length && codes[cells[length - 1] * stride] == BLANK) length--;
    if (++scratch->search == 0) {
        memset(scratch->visits, 0, p->most_states * sizeof *scratch->visits);
        scratch->search = 1;
    }
    for (Choice *choice = scratch->choices;;) {
        for (size_t code; position < length && (code = codes[cells[position] * stride]) != BLANK; position++)
            state = table[state * p->symbols + code];
        if (state != DEAD && position == length) return true;
        if (state != DEAD && scratch->visits[state] != scratch->search) {
            scratch->visits[state] = scratch->search;
            const uint32_t *row = table + state * p->symbols;
            *choice++ = (Choice){row, row + p->symbols, position + 1};
        }
        for (state = DEAD; state == DEAD;) {
            if (choice == scratch->choices) return false;
            if (choice[-1].next == choice[-1].end) choice--;
            else state = *choice[-1].next++;
        }
        position = choice[-1].position;
    }
}

Areas find_areas(const Program *p, const Connected *check, const uint8_t *codes, size_t stride, Scratch *scratch) {
    const uint32_t *cells = p->references.at + check->cells.first, *links = p->references.at + check->links;
    const uint8_t *is_member = p->lookups.at + check->lookup;
    uint32_t *area = scratch->area, *areas = scratch->areas, fewest = UINT32_MAX;
    Areas found = {0, 0};
    for (size_t i = 0; i < check->cells.count; i++) {
        size_t code = codes[cells[i] * stride];
        areas[i] = code == BLANK || is_member[code] ? 0 : UINT32_MAX;
    }
    for (uint32_t start = 0; start < check->cells.count; start++) {
        if (areas[start] || codes[cells[start] * stride] == BLANK) continue;
        uint32_t size = 1, members = 0;
        area[0] = start, areas[start] = ++found.count;
        for (size_t at = 0; at < size; at++) {
            members += codes[cells[area[at]] * stride] != BLANK;
            for (const uint32_t *near = links + 4 * area[at], *end = near + 4; near < end; near++)
                if (!areas[*near]) areas[area[size++] = *near] = found.count;
        }
        if (members < fewest) fewest = members, found.smallest = found.count;
    }
    return found;
}

/* The number of the first broken check at or after `from`, counting through the sections in order. */
size_t next_broken(const Program *p, const uint8_t *codes, Scratch *scratch, size_t from) {
    size_t i = from, base = 0;
    for (; i - base < p->allowed.count; i++)
        if (!allowed_holds(p, &p->allowed.at[i - base], codes)) return i;
    base += p->allowed.count;
    while (i - base < p->distinct.count) {
        size_t group = (i - base) / 64;
        for (uint64_t clashes = distinct_clashes(p, group, codes) >> (i - base) % 64; clashes; clashes >>= 1, i++)
            if (clashes & 1) return i;
        i = base + ((group + 1) * 64 < p->distinct.count ? (group + 1) * 64 : p->distinct.count);
    }
    base += p->distinct.count;
    for (; i - base < p->pairs.count; i++)
        if (!pair_holds(p, &p->pairs.at[i - base], codes)) return i;
    base += p->pairs.count;
    for (; i - base < p->sums.count; i++)
        if (!sum_holds(p, &p->sums.at[i - base], codes, 1)) return i;
    base += p->sums.count;
    for (; i - base < p->automata.count; i++)
        if (!automaton_holds(p, &p->automata.at[i - base], codes, 1, scratch)) return i;
    base += p->automata.count;
    for (; i - base < p->connected.count; i++)
        if (find_areas(p, &p->connected.at[i - base], codes, 1, scratch).count > 1) return i;
    return NONE_BROKEN;
}

int board_status(const Program *p, const uint8_t *codes, Scratch *scratch) {
    if (next_broken(p, codes, scratch, 0) != NONE_BROKEN) return INVALID;
    return memchr(codes, BLANK, p->cells) ? INCOMPLETE : SOLVED;
}
