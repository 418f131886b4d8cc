/* Part of vector.h: the automata, on up to MAX_DEPTH blocks whose rooms lie end to end. */

/* With no blanks, lanes walk in step, so that their loads overlap instead of waiting on each other. */
INLINE void walk_in_step(const Program *p, const Automaton *check, const uint8_t *codes, uint8_t *statuses) {
    enum { IN_STEP = 8 }; /* as many states as stay in registers */
    const uint32_t *table = p->transitions.items + check->table;
    size_t symbol_count = p->symbol_count;
    for (size_t first = 0; first < LANES; first += IN_STEP) {
        size_t states[IN_STEP];
        UNROLLED for (int lane = 0; lane < IN_STEP; lane++) states[lane] = check->start;
        size_t end = (size_t)check->slots.first + check->slots.count;
        for (size_t i = check->slots.first; i < end; i++) {
            const uint8_t *held = codes + p->references.items[i] * LANES + first;
            UNROLLED for (int lane = 0; lane < IN_STEP; lane++) {
                states[lane] = table[states[lane] * symbol_count + held[lane]];
            }
        }
        UNROLLED for (int lane = 0; lane < IN_STEP; lane++) {
            if (states[lane] == DEAD && statuses[first + lane] != MALFORMED) statuses[first + lane] = INVALID;
        }
    }
}

/* With blanks, each board that is not yet known to fail is searched by itself. */
INLINE void search_each_board(const Program *p, const Automaton *check, const uint8_t *rooms, size_t depth,
                              Scratch *scratch, uint8_t *statuses) {
    size_t room_size = p->slot_count * LANES;
    for (size_t board = 0; board < depth * LANES; board++) {
        if (statuses[board] <= INVALID) continue;
        const uint8_t *codes = rooms + board / LANES * room_size + board % LANES;
        if (!automaton_holds(p, check, codes, LANES, scratch)) statuses[board] = INVALID;
    }
}

/* A sweep keeps a set of boards in one vector: a lane is a board of a block, and its bits are the blocks. */

/* Finds, for each code, the set of boards that have that code or a blank in a slot. */
INLINE void find_holders(const Program *p, const Bytes *rooms, size_t depth, size_t slot, Bytes *may_hold) {
    size_t symbol_count = p->symbol_count;
    Bytes held[MAX_DEPTH];
    Bytes blank = {0};
    UNROLLED for (size_t block = 0; block < MAX_DEPTH; block++) {
        size_t room = block < depth ? block : 0; /* the bits past the last block are never read */
        held[block] = rooms[room * p->slot_count + slot];
        blank |= (Bytes)(held[block] == BLANK) & splat(1u << block);
    }
    for (size_t code = 0; code < symbol_count; code++) {
        Bytes holders = blank;
        UNROLLED for (size_t block = 0; block < MAX_DEPTH; block++) {
            holders |= (Bytes)(held[block] == splat(code)) & splat(1u << block);
        }
        may_hold[code] = holders;
    }
}

/* Returns the set of boards that the automaton accepts. From the last position to the first, `accepting`
 * gets for each state the set of boards that can go on from there to ACCEPT. */
INLINE Bytes sweep(const Program *p, const Automaton *check, const Bytes *rooms, size_t depth,
                   Bytes *accepting) {
    size_t symbol_count = p->symbol_count;
    size_t position = check->slots.count;
    const uint32_t *row = p->transitions.items + check->table + (ACCEPT + 1) * symbol_count;
    const bool *opens_position = p->opens_position + check->table / symbol_count;
    Bytes may_hold[MAX_SYMBOLS];
    accepting[DEAD] = splat(0);
    accepting[ACCEPT] = splat(255);
    for (size_t state = ACCEPT + 1; state <= check->start; state++) {
        if (opens_position[state]) {
            if (position == 0) return splat(0); /* only a damaged table has more positions than slots */
            position--;
            find_holders(p, rooms, depth, slots_in(p, check->slots)[position], may_hold);
        }
        Bytes goes_on = {0};
        UNROLLED_BY_4
        for (size_t code = 0; code < symbol_count; code++) goes_on |= accepting[row[code]] & may_hold[code];
        accepting[state] = goes_on;
        row += symbol_count;
    }
    return accepting[check->start];
}

/* A sweep takes a step for each transition. A walk takes one for each slot of each board. */
INLINE bool is_worth_sweeping(const Program *p, const Automaton *check, size_t depth, bool is_full) {
    enum { SEARCH_COST = 25 }; /* how many times as long as a walk a search takes */
    size_t walk_steps = depth * LANES * check->slots.count;
    size_t other_steps = is_full ? walk_steps : SEARCH_COST * walk_steps;
    return check->state_count <= MOST_SWEPT_STATES && check->state_count * p->symbol_count <= other_steps;
}

/* Lowers to INVALID the status of each board that is not in a set. */
INLINE void fail_unless_in(Bytes accepted, size_t depth, uint8_t *statuses) {
    for (size_t block = 0; block < depth; block++) {
        Bytes is_accepted = (Bytes)((accepted & splat(1u << block)) != 0);
        Bytes verdicts;
        memcpy(&verdicts, statuses + block * LANES, LANES);
        verdicts = lesser(verdicts, is_accepted | INVALID);
        memcpy(statuses + block * LANES, &verdicts, LANES);
    }
}

/* Makes INVALID the statuses of boards that break an automaton. It is a Path's `run_automata`. */
static TARGET void run_automata(const Program *p, const void *rooms, size_t depth, bool is_full,
                                Scratch *scratch, void *states, uint8_t *statuses) {
    size_t room_size = p->slot_count * LANES;
    Bytes accepted = splat(255);
    const Automaton *end = p->automata.items + p->automata.count;
    for (const Automaton *check = p->automata.items; check < end; check++) {
        if (is_worth_sweeping(p, check, depth, is_full)) {
            accepted &= sweep(p, check, rooms, depth, states);
        } else if (is_full) {
            for (size_t block = 0; block < depth; block++) {
                walk_in_step(p, check, (const uint8_t *)rooms + block * room_size, statuses + block * LANES);
            }
        } else {
            search_each_board(p, check, rooms, depth, scratch, statuses);
        }
    }
    fail_unless_in(accepted, depth, statuses);
}
