/* Cuts a batch into blocks and hands each to the chosen path. */
#include "path.h"

/* Fastest first. */
static const Path *const PATHS[] = {
#ifdef HAS_X86_PATHS
    &AVX512_PATH,
    &AVX2_PATH,
#endif
#ifdef HAS_NEON_PATH
    &NEON_PATH,
#endif
    &SCALAR_PATH,
};

enum { PATH_COUNT = sizeof PATHS / sizeof *PATHS };

const char *supported_path_name(size_t place) {
    size_t supported_count = 0;
    for (size_t i = 0; i < PATH_COUNT; i++) {
        if (!PATHS[i]->is_supported()) continue;
        if (supported_count == place) return PATHS[i]->name;
        supported_count++;
    }
    return NULL;
}

const Path *find_path(const char *name) {
    for (size_t i = 0; i < PATH_COUNT; i++) {
        if (strcmp(PATHS[i]->name, name) == 0 && PATHS[i]->is_supported()) return PATHS[i];
    }
    return NULL;
}

/* A batch that is being judged. It is taken in rounds of `depth` blocks: each block is judged by itself,
 * and then the automata are run on them all. */
typedef struct {
    const Program *p;
    const Path *path;
    size_t board_count;
    size_t depth;
    bool runs_automata_apart; /* there are automata, and the path's `judge` leaves them out */
    Block boards;
    Block puzzles; /* its source is NULL if there are none */
    Scratch scratch;
    uint8_t *stand_in; /* a board for the lanes that have none to read */
    uint8_t *memory;   /* holds the rooms and the spare vectors */
    uint8_t *rooms;    /* one for each block of a round, and then one for the puzzles */
    size_t room_size;
} Batch;

/* Returns how many vectors, of one byte for each lane, the path needs besides the rooms. */
static size_t spare_vector_count(const Batch *batch) {
    const Program *p = batch->p;
    if (batch->path == &SCALAR_PATH) return sizeof(uint32_t) * p->slot_count; /* 32 bits for each slot */

    size_t for_areas = 2 * p->largest_area; /* which slots are open, and which are reached */
    if (!batch->runs_automata_apart) return for_areas;
    size_t for_states = ACCEPT + 1 + min_size(p->most_states, MOST_SWEPT_STATES);
    return for_areas + for_states;
}

/* Returns false if there is no memory. The memory must be released either way. */
static bool make_memory(Batch *batch) {
    enum { ALIGNMENT = MAX_LANES }; /* the size of the widest vector */
    size_t lanes = batch->path->lanes;
    batch->room_size = batch->p->slot_count * lanes;
    size_t rooms_size = (batch->depth + 1) * batch->room_size;
    batch->stand_in = calloc(batch->p->slot_count, 1);
    batch->memory = malloc(rooms_size + spare_vector_count(batch) * lanes + ALIGNMENT);
    if (!make_scratch(&batch->scratch, batch->p) || !batch->stand_in || !batch->memory) return false;

    size_t padding = (ALIGNMENT - (uintptr_t)batch->memory % ALIGNMENT) % ALIGNMENT;
    batch->rooms = batch->memory + padding;
    batch->puzzles.room = batch->rooms + batch->depth * batch->room_size;
    batch->boards.spare = batch->rooms + rooms_size;
    return true;
}

static void release_memory(Batch *batch) {
    release_scratch(&batch->scratch);
    free(batch->stand_in);
    free(batch->memory);
}

/* Guesses that the next block follows this one and is as long, unless the boards lie far apart. A wrong
 * prefetch is harmless. */
static inline void guess_next_block(Block *block, size_t slot_count, size_t lanes) {
    enum { MOST_SPREAD = 4 }; /* the bytes that a block may span, for each byte of its boards */
    uintptr_t start = (uintptr_t)block->boards[0];
    uintptr_t end = (uintptr_t)block->boards[lanes - 1] + slot_count;
    uintptr_t span = end - start;
    bool is_compact = span <= MOST_SPREAD * lanes * slot_count;
    block->ahead = end;
    block->ahead_end = is_compact ? end + span : end;
}

/* Points the lanes at the boards from `first` on. Returns a bit for each lane that has no board. */
static inline uint64_t aim_lanes(const Batch *batch, Block *block, size_t first) {
    const Source *source = block->source;
    size_t slot_count = batch->p->slot_count;
    size_t lanes = batch->path->lanes;
    size_t last = first + lanes - 1;
    uint64_t missing = 0;

    bool lie_end_to_end = !source->starts && last < batch->board_count && board_at(source, slot_count, last);
    if (lie_end_to_end) {
        const uint8_t *first_board = source->data + first * slot_count;
        for (size_t lane = 0; lane < lanes; lane++) block->boards[lane] = first_board + lane * slot_count;
    } else {
        for (size_t lane = 0; lane < lanes; lane++) {
            size_t index = first + lane;
            const uint8_t *board = index < batch->board_count ? board_at(source, slot_count, index) : NULL;
            if (!board) {
                board = batch->stand_in;
                missing |= bit_in_word(lane);
            }
            block->boards[lane] = board;
        }
    }
    guess_next_block(block, slot_count, lanes);
    return missing;
}

/* Judges one block of boards from `first` on. Returns what the path's `judge` does. */
static inline bool judge_one_block(Batch *batch, size_t first, uint8_t *verdicts) {
    Block *puzzles = batch->puzzles.source ? &batch->puzzles : NULL;
    uint64_t missing = aim_lanes(batch, &batch->boards, first);
    if (puzzles) missing |= aim_lanes(batch, puzzles, first);
    bool is_full = batch->path->judge(batch->p, &batch->boards, puzzles, &batch->scratch, verdicts);
    for (; missing; missing = without_lowest_bit(missing)) verdicts[lowest_bit(missing)] = MALFORMED;
    return is_full;
}

/* Judges one round of boards from `first` on, and writes their statuses. */
static inline void judge_round(Batch *batch, size_t first, uint8_t *statuses) {
    const Path *path = batch->path;
    size_t board_count = min_size(batch->depth * path->lanes, batch->board_count - first);
    uint8_t verdicts[MAX_DEPTH * MAX_LANES]; /* unlike `statuses`, this has room for lanes with no board */
    size_t block_count = 0;
    bool is_full = true;
    for (size_t done = 0; done < board_count; done += path->lanes) {
        batch->boards.room = batch->rooms + block_count * batch->room_size;
        is_full &= judge_one_block(batch, first + done, verdicts + done);
        block_count++;
    }
    if (batch->runs_automata_apart) {
        void *states = batch->boards.spare;
        path->run_automata(batch->p, batch->rooms, block_count, is_full, &batch->scratch, states, verdicts);
    }
    memcpy(statuses + first, verdicts, board_count);
}

bool judge_batch(const Program *p, const Path *path, const Source *boards, const Source *puzzles,
                 uint8_t *statuses, size_t count) {
    if (p->slot_count < TILE_SLOTS) path = &SCALAR_PATH;
    bool runs_automata_apart = path->run_automata && p->automata.count > 0;
    Batch batch = {
        .p = p,
        .path = path,
        .board_count = count,
        .depth = runs_automata_apart ? min_size(count / path->lanes + 1, MAX_DEPTH) : 1,
        .runs_automata_apart = runs_automata_apart,
        .boards = {.source = boards, .tries_offset = boards->is_consecutive},
        .puzzles = {.source = puzzles, .tries_offset = puzzles && puzzles->is_consecutive},
    };
    bool has_memory = make_memory(&batch);
    if (has_memory) {
        size_t round_size = batch.depth * path->lanes;
        for (size_t first = 0; first < count; first += round_size) judge_round(&batch, first, statuses);
    }
    release_memory(&batch);
    return has_memory;
}
