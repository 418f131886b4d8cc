/* Cuts a batch into blocks and hands each to the chosen path. */
#include "../kernel.h"

const Path *const PATHS[] = {
#ifdef HAS_X86_PATHS
    &AVX512_PATH, &AVX2_PATH,
#endif
#ifdef HAS_NEON_PATH
    &NEON_PATH,
#endif
    &SCALAR_PATH, NULL};

/* Whatever the table says, only symbols, BLANK and UNKNOWN come out of it. */
void set_table(Source *source, const uint8_t *table, size_t symbols) {
    source->live_row_count = 0;
    for (size_t row = 0; row < 16; row++) {
        uint8_t is_live = 0;
        for (size_t byte = 16 * row; byte < 16 * row + 16; byte++) {
            source->codes[byte] = table[byte] < symbols || table[byte] == BLANK ? table[byte] : UNKNOWN;
            is_live |= source->raised[byte] = (uint8_t)(source->codes[byte] + 2);
        }
        if (is_live) source->live_rows[source->live_row_count++] = (uint8_t)(16 * row);
    }
    memset(source->bits, 0, (symbols + WINDOW - 1) / WINDOW * sizeof *source->bits);
    for (size_t byte = 0; byte < 256; byte++) {
        size_t code = source->codes[byte];
        if (code < symbols) source->bits[code / WINDOW][byte] = 4u << code % WINDOW;
        else source->bits[0][byte] = code == BLANK ? BLANK_BIT : UNKNOWN_BIT;
    }
    const uint8_t *first = memchr(source->codes, 0, 256);
    source->offset = first ? (size_t)(first - source->codes) : 0;
    source->is_run = first && source->offset + symbols <= 256;
    for (size_t code = 0; source->is_run && code < symbols; code++) source->is_run = first[code] == code;
    source->has_blank_below = source->offset && first[-1] == BLANK;
}

/* Point the lanes at their boards. Returns a bit for each lane that has none and reads `nothing` instead. */
static inline uint64_t aim(Block *block, size_t cells, size_t lanes, size_t first, size_t count,
                           const uint8_t *nothing) {
    const Source *source = block->source;
    uint64_t missing = 0;
    if (!source->starts && first + lanes <= count && board_at(source, cells, first + lanes - 1)) {
        for (size_t lane = 0; lane < lanes; lane++) block->boards[lane] = source->data + (first + lane) * cells;
    } else {
        for (size_t lane = 0; lane < lanes; lane++) {
            const uint8_t *board = first + lane < count ? board_at(source, cells, first + lane) : NULL;
            block->boards[lane] = board ? board : nothing;
            missing |= (uint64_t)!board << lane;
        }
    }
    /* Guess that the next block follows this one and is as long. A wrong prefetch is harmless. */
    uintptr_t start = (uintptr_t)block->boards[0], end = (uintptr_t)block->boards[lanes - 1] + cells;
    block->ahead = end;
    block->ahead_end = end + (end - start <= 4 * lanes * cells ? end - start : 0);
    return missing;
}

/* Returns false if there is no memory. */
bool judge_batch(const Program *p, const Path *path, const Source *boards, const Source *puzzles,
                 uint8_t *statuses, size_t count) {
    if (p->cells < 16) path = &SCALAR_PATH; /* vectors read 16 cells of a board at a time */
    size_t lanes = path->lanes, room = p->cells * lanes, depth = 1, states = 0;
    size_t spare_size = path == &SCALAR_PATH ? sizeof(uint32_t) * p->cells : 2 * p->largest_area;
    if (path->finish && p->automata.count) {
        depth = count / lanes < MAX_DEPTH ? count / lanes + 1 : MAX_DEPTH;
        states = 2 + (p->most_states < MOST_SWEPT_STATES ? p->most_states : MOST_SWEPT_STATES);
    }
    Scratch scratch;
    uint8_t *nothing = calloc(p->cells, 1);
    uint8_t *memory = malloc((depth + 1) * room + (spare_size + states) * lanes + MAX_LANES);
    bool ok = make_scratch(&scratch, p) && nothing && memory;
    if (ok) {
        uint8_t *rooms = memory + (MAX_LANES - (uintptr_t)memory % MAX_LANES) % MAX_LANES;
        uint8_t *spare = rooms + (depth + 1) * room, verdicts[MAX_DEPTH * MAX_LANES];
        Block board_block = {.source = boards, .spare = spare, .tries_offset = boards->is_run};
        Block puzzle_block = {.source = puzzles, .room = rooms + depth * room};
        puzzle_block.tries_offset = puzzles && puzzles->is_run;
        for (size_t first = 0, blocks; first < count; first += blocks * lanes) {
            bool is_full = true;
            for (blocks = 0; blocks < depth && first + blocks * lanes < count; blocks++) {
                size_t done = blocks * lanes;
                uint64_t missing = aim(&board_block, p->cells, lanes, first + done, count, nothing);
                if (puzzles) missing |= aim(&puzzle_block, p->cells, lanes, first + done, count, nothing);
                board_block.room = rooms + blocks * room;
                is_full &= path->judge(p, &board_block, puzzles ? &puzzle_block : NULL, &scratch, verdicts + done);
                for (; missing; missing &= missing - 1) verdicts[done + lowest_bit(missing)] = MALFORMED;
            }
            if (states) path->finish(p, rooms, blocks, is_full, &scratch, spare, verdicts);
            memcpy(statuses + first, verdicts, count - first < blocks * lanes ? count - first : blocks * lanes);
        }
    }
    release_scratch(&scratch);
    free(nothing);
    free(memory);
    return ok;
}
