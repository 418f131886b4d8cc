/* Part of vector.h: the automata, on up to MAX_DEPTH blocks whose rooms lie end to end. */

/* With no blanks, all lanes walk in step, so that their loads overlap instead of waiting on each other. */
INLINE void walk_in_step(const Program *p, const Automaton *check, const uint8_t *codes, uint8_t *statuses) {
    const uint32_t *table = p->transitions.at + check->table;
    size_t symbols = p->symbols;
    for (size_t first = 0; first < LANES; first += 8) {
        size_t states[8];
        UNROLLED for (int lane = 0; lane < 8; lane++) states[lane] = check->start;
        for (size_t i = check->cells.first, end = i + check->cells.count; i < end; i++) {
            const uint8_t *cell = codes + p->references.at[i] * LANES + first;
            UNROLLED for (int lane = 0; lane < 8; lane++) states[lane] = table[states[lane] * symbols + cell[lane]];
        }
        UNROLLED for (int lane = 0; lane < 8; lane++)
            if (states[lane] == DEAD && statuses[first + lane] != MALFORMED) statuses[first + lane] = INVALID;
    }
}

/* For each state, a bit for every board that can go on from there to ACCEPT: the lanes are a block's boards, and
 * the bits of a lane are the blocks. States are numbered from the last position to the first. */
INLINE Bytes sweep(const Program *p, const Automaton *check, const Bytes *rooms, size_t depth, Bytes *accepting) {
    size_t symbols = p->symbols, position = check->cells.count;
    const uint32_t *row = p->transitions.at + check->table + (ACCEPT + 1) * symbols;
    const bool *opens_layer = p->opens_layer + check->table / symbols;
    Bytes may_hold[MAX_SYMBOLS];
    accepting[DEAD] = splat(0), accepting[ACCEPT] = splat(255);
    for (size_t state = ACCEPT + 1; state <= check->start; state++, row += symbols) {
        if (opens_layer[state]) {
            if (!position) return splat(0);
            const Bytes *cell = rooms + p->references.at[check->cells.first + --position];
            Bytes held[MAX_DEPTH], blank = {0};
            UNROLLED for (size_t block = 0; block < MAX_DEPTH; block++) {
                held[block] = cell[(block < depth ? block : 0) * p->cells];
                blank |= (Bytes)(held[block] == BLANK) & splat(1u << block);
            }
            for (size_t code = 0; code < symbols; code++) {
                Bytes may = blank;
                UNROLLED for (size_t block = 0; block < MAX_DEPTH; block++)
                    may |= (Bytes)(held[block] == splat(code)) & splat(1u << block);
                may_hold[code] = may;
            }
        }
        Bytes goes_on = {0};
        _Pragma("GCC unroll 4")
        for (size_t code = 0; code < symbols; code++) goes_on |= accepting[row[code]] & may_hold[code];
        accepting[state] = goes_on;
    }
    return accepting[check->start];
}

/* Makes INVALID the statuses of boards that break an automaton. */
static TARGET void run_automata(const Program *p, const void *rooms, size_t depth, bool is_full, Scratch *scratch,
                                void *states, uint8_t *statuses) {
    size_t count = depth * LANES, room = p->cells * LANES;
    Bytes accepted = splat(255);
    for (const Automaton *check = p->automata.at, *end = check + p->automata.count; check < end; check++) {
        /* A sweep takes a step for each transition. For each cell of each board, a walk takes one and a search 25. */
        size_t other_steps = (is_full ? 1 : 25) * count * check->cells.count;
        if (check->states <= MOST_SWEPT_STATES && check->states * p->symbols <= other_steps)
            accepted &= sweep(p, check, rooms, depth, states);
        else if (is_full)
            for (size_t block = 0; block < depth; block++)
                walk_in_step(p, check, (const uint8_t *)rooms + block * room, statuses + block * LANES);
        else
            for (size_t i = 0; i < count; i++) {
                const uint8_t *codes = (const uint8_t *)rooms + i / LANES * room + i % LANES;
                if (statuses[i] > INVALID && !automaton_holds(p, check, codes, LANES, scratch)) statuses[i] = INVALID;
            }
    }
    for (size_t block = 0; block < depth; block++) {
        Bytes verdicts;
        memcpy(&verdicts, statuses + block * LANES, LANES);
        verdicts = lesser(verdicts, (Bytes)((accepted & splat(1u << block)) != 0) | INVALID);
        memcpy(statuses + block * LANES, &verdicts, LANES);
    }
}
