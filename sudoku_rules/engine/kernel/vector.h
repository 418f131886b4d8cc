/* The checks on many boards at once, one board in each byte lane of a vector.
 *
 * This is the only vector algorithm. Each instruction set includes it after defining LANES, TARGET, the
 * type Bytes, and these operations, which work within each 16 bytes of a vector:
 *   repeat16(p)         the 16 bytes at p, in every 16
 *   gather16(boards, i) the 16 bytes at boards[0] + i, then those at boards[16] + i, and so on
 *   zip_low, zip_high   interleave the first or last 8 bytes of two vectors
 *   shuffle(table, i)   table[i] for i below 16, and 0 for i from 128
 *   confine(i)          make any i from 16 safe for shuffle, giving 0
 *   lesser(a, b)        the unsigned minimum
 */
#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLLED _Pragma("GCC unroll 16")

typedef int16_t Words __attribute__((vector_size(LANES)));
typedef uint16_t UnsignedWords __attribute__((vector_size(LANES)));
typedef uint64_t Quads __attribute__((vector_size(LANES)));

static const uint8_t LOW_BITS[16] = {1, 2, 4, 8, 16, 32, 64, 128};
static const uint8_t HIGH_BITS[16] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128};
static const uint8_t BIT_COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

INLINE Bytes splat(size_t byte) { return (Bytes){0} + (uint8_t)byte; }

INLINE bool any(Bytes flags) {
    uint64_t merged = 0;
    UNROLLED for (int i = 0; i < LANES / 8; i++) merged |= ((Quads)flags)[i];
    return merged;
}

INLINE Bytes count_bits(Bytes bits) {
    return shuffle(repeat16(BIT_COUNTS), bits & 15) + shuffle(repeat16(BIT_COUNTS), bits >> 4);
}

/* An index into the 16 symbols from `base`. No symbol is above the last 16, so those need no confining:
 * in a small alphabet, the others and BLANK all wrap round to 128 or more. */
INLINE Bytes index_from(Bytes codes, size_t base, size_t pitch) {
    if (pitch <= 32 && base + 16 == pitch) return codes - splat(base);
    return confine(codes - splat(base));
}

/* table[code], or 0 for a blank. */
INLINE Bytes look_up(const uint8_t *table, Bytes codes, size_t pitch) {
    Bytes found = {0};
    for (size_t base = 0; base < pitch; base += 16)
        found |= shuffle(repeat16(table + base), index_from(codes, base, pitch));
    return found;
}

/* Fill the block's room with one vector of codes per cell, 16 cells at a time. The result is 0 in a lane
 * with an unknown byte, or else 1 in a lane with a blank. */
INLINE Bytes transpose_rows(const Block *block, size_t cells, size_t live_row_count) {
    Bytes *room = block->room, lowest = splat(255), tables[16], bases[16];
    for (size_t row = 0; row < live_row_count; row++) {
        tables[row] = repeat16(block->source->raised + block->source->live_rows[row]);
        bases[row] = splat(block->source->live_rows[row]);
    }
    for (size_t done = 0; done < cells; done += 16) {
        /* The last tile overlaps the one before, so that nothing is read past a board's end. */
        size_t first = done + 16 <= cells ? done : cells - 16;
        Bytes tile[16], zipped[16];
        UNROLLED for (int i = 0; i < 16; i++) tile[i] = gather16(block->boards + i, first);
        UNROLLED for (int round = 0; round < 4; round++) {
            UNROLLED for (int i = 0; i < 8; i++) {
                zipped[2 * i] = zip_low(tile[i], tile[i + 8]);
                zipped[2 * i + 1] = zip_high(tile[i], tile[i + 8]);
            }
            UNROLLED for (int i = 0; i < 16; i++) tile[i] = zipped[i];
        }
        UNROLLED for (int i = 0; i < 16; i++) {
            Bytes raised = {0};
            for (size_t row = 0; row < live_row_count; row++)
                raised |= shuffle(tables[row], confine(tile[i] - bases[row]));
            lowest = lesser(lowest, raised);
            room[first + i] = raised - 2;
        }
    }
    return lowest;
}

static TARGET Bytes transpose(const Block *block, size_t cells) {
    switch (block->source->live_row_count) { /* constants let the compiler keep the tables in registers */
    case 1: return transpose_rows(block, cells, 1);
    case 2: return transpose_rows(block, cells, 2);
    case 3: return transpose_rows(block, cells, 3);
    default: return transpose_rows(block, cells, block->source->live_row_count);
    }
}

INLINE void prefetch(uintptr_t *ahead, uintptr_t end, size_t lines) {
    for (; lines && *ahead < end; lines--, *ahead += 64) __builtin_prefetch((const void *)*ahead);
}

/* Each function below returns a vector that is not 0 in the lanes that break one of its checks. */

INLINE Bytes break_allowed(const Program *p, const Bytes *codes, size_t pitch) {
    Bytes broken = {0};
    for (const Allowed *check = p->allowed.at, *end = check + p->allowed.count; check < end; check++)
        broken |= look_up(p->lookups.at + check->lookup, codes[check->cell], pitch);
    return broken;
}

/* How many of the `chunks` times 16 symbols from `base` occur among some cells, plus the blanks if asked. */
INLINE Bytes count_symbols(const Bytes *codes, const uint32_t *cells, size_t count, size_t base, size_t chunks,
                           size_t pitch, bool counts_blanks) {
    Bytes low[2] = {{0}}, high[2] = {{0}}, found = {0};
    _Pragma("GCC unroll 2") for (size_t i = 0; i < count; i++) {
        Bytes cell = codes[cells[i]];
        UNROLLED for (size_t chunk = 0; chunk < chunks; chunk++) {
            Bytes index = index_from(cell, base + 16 * chunk, pitch);
            low[chunk] |= shuffle(repeat16(LOW_BITS), index);
            high[chunk] |= shuffle(repeat16(HIGH_BITS), index);
        }
        if (counts_blanks) found -= (Bytes)(cell == BLANK);
    }
    if (base + 16 * chunks > BLANK) high[chunks - 1] &= 127; /* that bit is BLANK's */
    UNROLLED for (size_t chunk = 0; chunk < chunks; chunk++) found += count_bits(low[chunk]) + count_bits(high[chunk]);
    return found;
}

/* Cells are distinct if their symbols and their blanks are as many as they are. The next block is fetched
 * meanwhile, a little with each check, because this loop reads nothing from memory itself. */
INLINE Bytes break_distinct(const Program *p, const Block *block, size_t pitch, bool has_blanks) {
    const Bytes *codes = block->room;
    uintptr_t ahead = block->ahead;
    size_t lines = p->distinct.count ? (block->ahead_end - ahead) / 64 / p->distinct.count + 1 : 0;
    Bytes broken = {0};
    for (const Distinct *check = p->distinct.at, *end = check + p->distinct.count; check < end; check++) {
        const uint32_t *cells = p->references.at + check->first;
        prefetch(&ahead, block->ahead_end, lines);
        Bytes found = count_symbols(codes, cells, check->count, 0, pitch == 16 ? 1 : 2, pitch, has_blanks);
        size_t base = 32;
        for (; base + 32 <= pitch; base += 32) found += count_symbols(codes, cells, check->count, base, 2, pitch, false);
        if (base < pitch) found += count_symbols(codes, cells, check->count, base, 1, pitch, false);
        broken |= found ^ splat(check->count);
    }
    prefetch(&ahead, block->ahead_end, SIZE_MAX); /* all of it, if there are no checks */
    return broken;
}

INLINE Bytes break_pairs(const Program *p, const Bytes *codes, size_t pitch) {
    const Bytes low_bits = repeat16(LOW_BITS), high_bits = repeat16(HIGH_BITS);
    Bytes broken = {0};
    for (const Pair *check = p->pairs.at, *end = check + p->pairs.count; check < end; check++) {
        const uint8_t *plane = p->lookups.at + check->lookup;
        for (size_t base = 0; base < pitch; base += 16, plane += 2 * pitch) {
            Bytes a = codes[check->a], b = index_from(codes[check->b], base, pitch);
            broken |= look_up(plane, a, pitch) & shuffle(low_bits, b);
            if (base + 8 < p->symbols) broken |= look_up(plane + pitch, a, pitch) & shuffle(high_bits, b);
        }
    }
    return broken;
}

INLINE Words half(Bytes bytes, int odd) { return (Words)(odd ? (UnsignedWords)bytes >> 8 : (UnsignedWords)bytes & 255); }

/* In 16 bits, with the even lanes and the odd lanes apart. */
INLINE Bytes break_sum(const Program *p, const Sum *check, const Bytes *codes, size_t pitch, bool has_blanks) {
    Words total[2] = {{0}}, rise[2] = {{0}}, fall[2] = {{0}}, broken[2];
    for (size_t i = check->cells.first, end = i + check->cells.count; i < end; i++) {
        Bytes cell = codes[p->references.at[i]], heights = look_up(p->narrow_heights + check->heights, cell, pitch);
        Bytes slack = (Bytes)(cell == BLANK) & splat((size_t)p->sum_shapes[check - p->sums.at].span);
        int16_t weight = (int16_t)p->weights.at[i];
        UNROLLED for (int odd = 0; odd < 2; odd++) {
            total[odd] += half(heights, odd) * weight;
            if (has_blanks && weight < 0) fall[odd] += half(slack, odd) * weight;
            if (has_blanks && weight > 0) rise[odd] += half(slack, odd) * weight;
        }
    }
    UNROLLED for (int odd = 0; odd < 2; odd++)
        broken[odd] = (total[odd] + fall[odd] > (int16_t)check->high) | (total[odd] + rise[odd] < (int16_t)check->low);
    return (Bytes)((broken[0] & 255) | (broken[1] & ~255));
}

INLINE void run_checks(const Program *p, const Block *block, size_t pitch, bool has_blanks, Bytes *broken) {
    const Bytes *codes = block->room;
    Bytes found = break_allowed(p, codes, pitch) | break_distinct(p, block, pitch, has_blanks);
    found |= break_pairs(p, codes, pitch);
    for (const Sum *check = p->sums.at, *end = check + p->sums.count; check < end; check++)
        if (p->sum_shapes[check - p->sums.at].fits_words) found |= break_sum(p, check, codes, pitch, has_blanks);
    *broken |= found;
}

/* With no blanks, all lanes walk in step, so that their loads overlap instead of waiting on each other. */
INLINE void walk_in_step(const Program *p, const Automaton *check, const uint8_t *codes, uint8_t *broken) {
    const uint32_t *table = p->transitions.at + check->table;
    size_t symbols = p->symbols;
    for (size_t first = 0; first < LANES; first += 8) {
        size_t states[8];
        UNROLLED for (int lane = 0; lane < 8; lane++) states[lane] = check->start;
        for (size_t i = check->cells.first, end = i + check->cells.count; i < end; i++) {
            const uint8_t *cell = codes + p->references.at[i] * LANES + first;
            UNROLLED for (int lane = 0; lane < 8; lane++) states[lane] = table[states[lane] * symbols + cell[lane]];
        }
        UNROLLED for (int lane = 0; lane < 8; lane++) broken[first + lane] |= states[lane] == DEAD;
    }
}

/* With blanks, each state gets a bit for every lane that can reach it. States are numbered from the last
 * position to the first, so one pass down from the start visits them in order. */
INLINE void sweep(const Program *p, const Automaton *check, const uint8_t *codes, uint64_t *reach, uint8_t *broken) {
    size_t symbols = p->symbols, state = check->start;
    memset(reach, 0, check->states * sizeof *reach);
    reach[state] = UINT64_MAX;
    for (size_t i = check->cells.first, end = i + check->cells.count; i < end; i++) {
        uint64_t holding[256];
        memset(holding, 0, symbols * sizeof *holding);
        holding[UNKNOWN] = holding[BLANK] = 0;
        for (size_t lane = 0; lane < LANES; lane++) holding[codes[p->references.at[i] * LANES + lane]] |= (uint64_t)1 << lane;
        for (size_t code = 0; code < symbols; code++) holding[code] |= holding[BLANK];
        for (size_t highest_next = ACCEPT; state > highest_next; state--) {
            const uint32_t *row = p->transitions.at + check->table + state * symbols;
            uint64_t here = reach[state];
            for (size_t code = 0; code < symbols; code++) {
                reach[row[code]] |= here & holding[code];
                if (row[code] > highest_next) highest_next = row[code];
            }
        }
    }
    for (size_t lane = 0; lane < LANES; lane++) broken[lane] |= !(reach[ACCEPT] >> lane & 1);
}

/* What vectors cannot do runs lane by lane. */
static TARGET void run_in_lanes(const Program *p, const uint8_t *codes, bool is_full, Scratch *scratch,
                                uint8_t *broken) {
    for (const Sum *check = p->sums.at, *end = check + p->sums.count; check < end; check++)
        if (!p->sum_shapes[check - p->sums.at].fits_words)
            for (size_t lane = 0; lane < LANES; lane++)
                if (!broken[lane]) broken[lane] = !sum_holds(p, check, codes + lane, LANES);
    for (const Automaton *check = p->automata.at, *end = check + p->automata.count; check < end; check++) {
        /* A sweep takes a step for each transition, and a search about 25 for each cell of each lane. */
        bool is_small = check->states * p->symbols <= 25 * LANES * (size_t)check->cells.count;
        if (is_full) walk_in_step(p, check, codes, broken);
        else if (is_small) sweep(p, check, codes, scratch->reach, broken);
        else
            for (size_t lane = 0; lane < LANES; lane++)
                if (!broken[lane]) broken[lane] = !automaton_holds(p, check, codes + lane, LANES, scratch);
    }
}

/* Floods every lane at once from its first member, sweeping to and fro. A path that winds too much for that is
 * searched lane by lane. */
static TARGET Bytes break_connected(const Program *p, const Connected *check, const Block *block, Bytes broken,
                                    Scratch *scratch) {
    enum { MOST_SWEEPS = 40 };
    const uint32_t *cells = p->references.at + check->cells.first, *links = p->references.at + check->links;
    const Bytes *codes = block->room;
    size_t count = check->cells.count;
    Bytes *open = block->spare, *reached = open + count, has_begun = {0}, grown;
    for (size_t i = 0; i < count; i++) {
        Bytes member = (Bytes)(look_up(p->lookups.at + check->lookup, codes[cells[i]], p->pitch) != 0);
        open[i] = (member | (Bytes)(codes[cells[i]] == BLANK)) & (Bytes)(broken == 0);
        reached[i] = member & ~has_begun & open[i];
        has_begun |= member;
    }
    int sweeps = 0;
    do {
        grown = splat(0);
        for (size_t step = 0; step < count; step++) {
            size_t i = sweeps % 2 ? count - 1 - step : step;
            const uint32_t *near = links + 4 * i;
            Bytes now = (reached[near[0]] | reached[near[1]] | reached[near[2]] | reached[near[3]]) & open[i];
            grown |= now & ~reached[i];
            reached[i] |= now;
        }
    } while (any(grown) && ++sweeps < MOST_SWEEPS);
    Bytes apart = {0};
    for (size_t i = 0; i < count; i++) apart |= open[i] & ~reached[i] & (Bytes)(codes[cells[i]] != BLANK);
    for (size_t lane = 0; sweeps == MOST_SWEEPS && lane < LANES; lane++)
        if (apart[lane]) apart[lane] = find_areas(p, check, (const uint8_t *)codes + lane, LANES, scratch).count > 1;
    return apart;
}

static TARGET void judge_block(const Program *p, const Block *boards, const Block *puzzles, Scratch *scratch,
                               uint8_t *statuses) {
    const Bytes *codes = boards->room;
    Bytes lowest = transpose(boards, p->cells);
    Bytes malformed = (Bytes)(lowest == 0), incomplete = (Bytes)(lowest == 1), broken = {0};
    if (puzzles) {
        const Bytes *clues = puzzles->room;
        uintptr_t ahead = puzzles->ahead;
        malformed |= (Bytes)(transpose(puzzles, p->cells) == 0);
        for (size_t i = 0; i < p->cells; i++) {
            broken |= (codes[i] ^ clues[i]) & ~(Bytes)((codes[i] == BLANK) | (clues[i] == BLANK));
            prefetch(&ahead, puzzles->ahead_end, 1);
        }
    }
    broken |= malformed; /* so that UNKNOWN never indexes a table */

    /* Constants give each case a loop of its own. */
    bool has_blanks = any(incomplete);
    if (p->pitch == 16 && !has_blanks) run_checks(p, boards, 16, false, &broken);
    else if (p->pitch == 16) run_checks(p, boards, 16, true, &broken);
    else if (p->pitch == 32 && !has_blanks) run_checks(p, boards, 32, false, &broken);
    else if (p->pitch == 32) run_checks(p, boards, 32, true, &broken);
    else if (!has_blanks) run_checks(p, boards, p->pitch, false, &broken);
    else run_checks(p, boards, p->pitch, true, &broken);
    run_in_lanes(p, boards->room, !any(incomplete | malformed), scratch, (uint8_t *)&broken);
    for (const Connected *check = p->connected.at, *end = check + p->connected.count; check < end; check++)
        broken |= break_connected(p, check, boards, broken, scratch);

    Bytes holds = (Bytes)(broken == 0);
    Bytes verdicts = (holds & (splat(SOLVED) + incomplete)) | (~holds & ~malformed & splat(INVALID));
    memcpy(statuses, &verdicts, LANES);
}
