/* Part of vector.h: turns a block's boards into one vector of codes for each cell. */

typedef struct { Bytes lowest, highest; } Extremes;

/* The cells from `first + skipped` to `first + 15`. With no rows to look in, a code is its byte less an offset. */
INLINE void transpose_tile(const Block *block, size_t first, int skipped, size_t rows, const Bytes *tables,
                           const Bytes *bases, Extremes *met) {
    Bytes tile[16], zipped[16], *room = (Bytes *)block->room + first;
    UNROLLED for (int i = 0; i < 16; i++) tile[i] = gather16(block->boards + i, first);
    UNROLLED for (int round = 0; round < 4; round++) {
        UNROLLED for (int i = 0; i < 8; i++) {
            zipped[2 * i] = zip_low(tile[i], tile[i + 8]);
            zipped[2 * i + 1] = zip_high(tile[i], tile[i + 8]);
        }
        UNROLLED for (int i = 0; i < 16; i++) tile[i] = zipped[i];
    }
    UNROLLED for (int i = skipped; i < 16; i++) {
        Bytes value = rows ? splat(0) : tile[i];
        for (size_t row = 0; row < rows; row++) value |= shuffle(tables[row], confine(tile[i] - bases[row]));
        met->lowest = lesser(met->lowest, value);
        met->highest = greater(met->highest, value);
        room[i] = value - (rows ? splat(2) : bases[0]);
    }
}

INLINE Extremes transpose_tiles(Block *block, size_t cells, size_t rows) {
    const Source *source = block->source;
    Bytes tables[16], bases[16] = {splat(source->offset)};
    for (size_t row = 0; row < rows; row++) {
        tables[row] = repeat16(source->raised + source->live_rows[row]);
        bases[row] = splat(source->live_rows[row]);
    }
    Extremes met = {splat(255), splat(0)};
    /* The last tile overlaps the one before, so that nothing is read past a board's end. */
    size_t done = 0;
    for (; done + 4 < cells; done += 16) {
        transpose_tile(block, done + 16 <= cells ? done : cells - 16, 0, rows, tables, bases, &met);
        prefetch(block, LANES / 8); /* half as much as a tile reads: the checks fetch the rest */
    }
    if (done < cells) transpose_tile(block, cells - 16, 12, rows, tables, bases, &met);
    return met;
}

/* The result is 0 in a lane with an unknown byte, or else 1 in a lane with a blank. */
static TARGET Bytes transpose(Block *block, const Program *p) {
    const Source *source = block->source;
    if (block->tries_offset) {
        Extremes met = transpose_tiles(block, p->cells, 0);
        Bytes lowest_known = splat(source->offset - source->has_blank_below);
        if (!any((Bytes)((met.lowest < lowest_known) | (met.highest > splat(source->offset + p->symbols - 1)))))
            return 2 + (Bytes)(met.lowest < splat(source->offset));
        block->tries_offset = false; /* the next blocks will have such bytes too */
    }
    switch (source->live_row_count) { /* constants let the compiler keep the tables in registers */
    case 0: return splat(0);
    case 1: return transpose_tiles(block, p->cells, 1).lowest;
    case 2: return transpose_tiles(block, p->cells, 2).lowest;
    case 3: return transpose_tiles(block, p->cells, 3).lowest;
    default: return transpose_tiles(block, p->cells, source->live_row_count).lowest;
    }
}
