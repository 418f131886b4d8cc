/* Part of vector.h: turns a block's boards into one vector of codes for each slot.
 *
 * Bytes become raised codes by a look-up in each live row of the source's table. With a `row_count` of
 * BY_OFFSET there is no look-up, and a code is its byte less the source's offset. */

enum { BY_OFFSET = 0 };

/* The lowest and the highest raised code in each lane, or with BY_OFFSET the lowest and highest byte. */
typedef struct {
    Bytes lowest;
    Bytes highest;
} Extremes;

/* Transposes the TILE_SLOTS slots from `first`, but for the first `skipped` of them. `tables` has the live
 * rows, and `bases` the byte at which each starts, or with BY_OFFSET just the offset. */
INLINE void transpose_tile(const Block *block, size_t first, int skipped, size_t row_count,
                           const Bytes *tables, const Bytes *bases, Extremes *met) {
    Bytes *room = (Bytes *)block->room + first;
    Bytes tile[TILE_SLOTS];
    Bytes zipped[TILE_SLOTS];
    UNROLLED for (int i = 0; i < TILE_SLOTS; i++) tile[i] = gather16(block->boards + i, first);
    /* Four perfect shuffles transpose 16 by 16 bytes. */
    UNROLLED for (int round = 0; round < 4; round++) {
        UNROLLED for (int i = 0; i < TILE_SLOTS / 2; i++) {
            zipped[2 * i] = zip_low(tile[i], tile[i + TILE_SLOTS / 2]);
            zipped[2 * i + 1] = zip_high(tile[i], tile[i + TILE_SLOTS / 2]);
        }
        UNROLLED for (int i = 0; i < TILE_SLOTS; i++) tile[i] = zipped[i];
    }
    UNROLLED for (int i = skipped; i < TILE_SLOTS; i++) {
        Bytes raised = row_count == BY_OFFSET ? tile[i] : splat(0);
        for (size_t row = 0; row < row_count; row++) {
            raised |= shuffle(tables[row], confine(tile[i] - bases[row]));
        }
        met->lowest = lesser(met->lowest, raised);
        met->highest = greater(met->highest, raised);
        room[i] = raised - (row_count == BY_OFFSET ? bases[0] : splat(CODE_RAISE));
    }
}

INLINE Extremes transpose_tiles(Block *block, size_t slot_count, size_t row_count) {
    enum { SHORT_TILE = 4 }; /* for this few slots at the end, most of a tile's work can be left out */
    const Source *source = block->source;
    Bytes tables[BYTE_VALUES / TABLE_ROW];
    Bytes bases[BYTE_VALUES / TABLE_ROW] = {splat(source->offset)};
    for (size_t row = 0; row < row_count; row++) {
        tables[row] = repeat16(source->raised + source->live_rows[row]);
        bases[row] = splat(source->live_rows[row]);
    }
    Extremes met = {.lowest = splat(255), .highest = splat(0)};
    /* The last tile overlaps the one before, so that nothing is read past a board's end. */
    size_t last_tile = slot_count - TILE_SLOTS;
    size_t done = 0;
    for (; done + SHORT_TILE < slot_count; done += TILE_SLOTS) {
        transpose_tile(block, min_size(done, last_tile), 0, row_count, tables, bases, &met);
        prefetch(block, LANES / 8); /* half as much as a tile reads: the checks fetch the rest */
    }
    if (done < slot_count) {
        transpose_tile(block, last_tile, TILE_SLOTS - SHORT_TILE, row_count, tables, bases, &met);
    }
    return met;
}

/* Fills the block's room. Returns RAISED_UNKNOWN in a lane with an unknown byte, or else RAISED_BLANK in a
 * lane with a blank, and something higher in the others. */
static TARGET Bytes transpose(Block *block, const Program *p) {
    const Source *source = block->source;
    if (block->tries_offset) {
        Extremes met = transpose_tiles(block, p->slot_count, BY_OFFSET);
        Bytes lowest_known = splat(source->offset - source->has_blank_below);
        Bytes highest_known = splat(source->offset + p->symbol_count - 1);
        Bytes has_other_byte = (Bytes)((met.lowest < lowest_known) | (met.highest > highest_known));
        if (!any(has_other_byte)) {
            Bytes has_blank = (Bytes)(met.lowest < splat(source->offset));
            return splat(RAISED_BLANK + 1) + has_blank;
        }
        block->tries_offset = false; /* the next blocks will have such bytes too */
    }
    switch (source->live_row_count) { /* constants let the compiler keep the tables in registers */
    case 0: return splat(RAISED_UNKNOWN);
    case 1: return transpose_tiles(block, p->slot_count, 1).lowest;
    case 2: return transpose_tiles(block, p->slot_count, 2).lowest;
    case 3: return transpose_tiles(block, p->slot_count, 3).lowest;
    default: return transpose_tiles(block, p->slot_count, source->live_row_count).lowest;
    }
}
