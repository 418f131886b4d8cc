/* Part of vector.h: the connected checks. */

enum { MOST_SWEEPS = 40 }; /* an area that winds too much for this many is searched lane by lane */

/* Spreads `reached` to the open neighbours, in one pass over the slots. Returns whether it has grown. */
INLINE bool spread_area(const uint32_t *links, size_t count, bool is_backward, const Bytes *open,
                        Bytes *reached) {
    Bytes grown = {0};
    for (size_t step = 0; step < count; step++) {
        size_t i = is_backward ? count - 1 - step : step;
        const uint32_t *sides = links + NEIGHBOURS * i;
        Bytes is_beside = reached[sides[0]] | reached[sides[1]] | reached[sides[2]] | reached[sides[3]];
        Bytes joins = is_beside & open[i];
        grown |= joins & ~reached[i];
        reached[i] |= joins;
    }
    return any(grown);
}

/* Floods every lane that is not yet broken from its first member, sweeping to and fro. */
static TARGET Bytes break_connected(const Program *p, const Connected *check, const Block *block,
                                    Bytes broken, Scratch *scratch) {
    const uint32_t *slots = slots_in(p, check->slots);
    const uint32_t *links = p->references.items + check->links;
    const Bytes *codes = block->room;
    size_t count = check->slots.count;
    Bytes *open = block->spare; /* for each slot, the lanes where it is a member or a blank */
    Bytes *reached = open + count;

    Bytes has_begun = {0};
    for (size_t i = 0; i < count; i++) {
        Bytes member = (Bytes)(look_up(p->lookups.items + check->lookup, codes[slots[i]], p->pitch) != 0);
        open[i] = (member | (Bytes)(codes[slots[i]] == BLANK)) & (Bytes)(broken == 0);
        reached[i] = member & ~has_begun & open[i];
        has_begun |= member;
    }

    bool is_growing = true;
    for (int sweep = 0; is_growing && sweep < MOST_SWEEPS; sweep++) {
        bool is_backward = sweep % 2 == 1;
        is_growing = spread_area(links, count, is_backward, open, reached);
    }

    Bytes apart = {0};
    for (size_t i = 0; i < count; i++) apart |= open[i] & ~reached[i] & (Bytes)(codes[slots[i]] != BLANK);
    if (!is_growing) return apart;

    for (size_t lane = 0; lane < LANES; lane++) {
        if (!apart[lane]) continue;
        apart[lane] = find_areas(p, check, (const uint8_t *)codes + lane, LANES, scratch).count > 1;
    }
    return apart;
}
