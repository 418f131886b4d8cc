/* Part of vector.h: the distinct checks. A plane is a byte with a bit for each of 8 symbols. */

enum {
    MOST_PLANES = 5,    /* that one pass keeps in registers */
    SEVERAL_PASSES = 0, /* stands for the number of planes of an alphabet that has more than that */
    PLANES_PER_PASS = 4 /* of such an alphabet */
};

static const uint8_t BIT_COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

INLINE Bytes count_bits(Bytes bits) {
    return shuffle(repeat16(BIT_COUNTS), bits & 15) + shuffle(repeat16(BIT_COUNTS), bits >> 4);
}

/* Which planes a pass over a check's slots looks at. All but `base` are constants. */
typedef struct {
    size_t base; /* the first symbol of its first plane */
    size_t planes;
    bool is_whole_alphabet;
} Pass;

/* Returns each code's bit in one plane of a pass, or 0 if it has none there. */
INLINE Bytes plane_of(Bytes codes, Pass pass, size_t plane) {
    Bytes index = codes - splat(pass.base + plane / 2 * 16);
    bool is_last = pass.is_whole_alphabet && plane / 2 == (pass.planes - 1) / 2; /* as in index_from */
    const uint8_t *bits = plane % 2 ? HIGH_BITS : LOW_BITS;
    return shuffle(repeat16(bits), is_last ? index : confine(index));
}

/* Returns how many of the pass's symbols occur among some slots, plus the blanks if asked. The slots are
 * taken two at a time, which suits or3. */
INLINE Bytes count_symbols(const Bytes *codes, const uint32_t *slots, size_t count, Pass pass,
                           bool counts_blanks) {
    Bytes seen[MOST_PLANES] = {{0}};
    Bytes total = {0};
    if (count % 2) {
        UNROLLED for (size_t k = 0; k < pass.planes; k++) seen[k] = plane_of(codes[slots[0]], pass, k);
        if (counts_blanks) total = count_blank(total, codes[slots[0]]);
    }
    for (size_t i = count % 2; i < count; i += 2) {
        Bytes first = codes[slots[i]];
        Bytes second = codes[slots[i + 1]];
        UNROLLED for (size_t k = 0; k < pass.planes; k++) {
            seen[k] = or3(seen[k], plane_of(first, pass, k), plane_of(second, pass, k));
        }
        if (counts_blanks) total = count_blank(count_blank(total, first), second);
    }
    bool last_bit_is_blank = pass.base + PLANE_SYMBOLS * pass.planes > BLANK;
    if (last_bit_is_blank) seen[pass.planes - 1] &= 127;
    UNROLLED for (size_t k = 0; k < pass.planes; k++) total += count_bits(seen[k]);
    return total;
}

/* Returns a bit for each symbol that the alphabet has in the plane that starts at `first`. */
INLINE size_t symbols_in_plane(size_t first, size_t symbol_count) {
    size_t left = symbol_count > first ? symbol_count - first : 0;
    return left < PLANE_SYMBOLS ? (1u << left) - 1 : 255;
}

/* Returns a vector that is not 0 where one of the pass's symbols occurs an even number of times, among as
 * many slots as there are symbols. */
INLINE Bytes find_even(const Bytes *codes, const uint32_t *slots, size_t symbol_count, Pass pass) {
    Bytes odd[MOST_PLANES] = {{0}};
    if (symbol_count % 2) {
        UNROLLED for (size_t k = 0; k < pass.planes; k++) odd[k] = plane_of(codes[slots[0]], pass, k);
    }
    for (size_t i = symbol_count % 2; i < symbol_count; i += 2) {
        Bytes first = codes[slots[i]];
        Bytes second = codes[slots[i + 1]];
        UNROLLED for (size_t k = 0; k < pass.planes; k++) {
            odd[k] = xor3(odd[k], plane_of(first, pass, k), plane_of(second, pass, k));
        }
    }
    Bytes even = {0};
    UNROLLED for (size_t k = 0; k < pass.planes; k++) {
        even |= odd[k] ^ splat(symbols_in_plane(pass.base + PLANE_SYMBOLS * k, symbol_count));
    }
    return even;
}

/* As many full slots as symbols are distinct if each symbol occurs an odd number of times. The last symbol
 * follows from the others, which saves a plane when it would have one to itself. */
INLINE Bytes break_full_unit(const Bytes *codes, const uint32_t *slots, size_t symbol_count, size_t planes) {
    bool saves_plane = planes % 2 == 0 && symbol_count % PLANE_SYMBOLS == 1;
    if (saves_plane) return find_even(codes, slots, symbol_count, (Pass){0, planes - 1, true});
    return find_even(codes, slots, symbol_count, (Pass){0, planes, true});
}

/* Any slots are distinct if their symbols and their blanks are as many as they are. */
INLINE Bytes break_any_unit(const Bytes *codes, const uint32_t *slots, size_t count, size_t symbol_count,
                            size_t planes, bool has_blanks) {
    enum { PASS_SYMBOLS = PLANES_PER_PASS * PLANE_SYMBOLS };
    if (planes != SEVERAL_PASSES) {
        return count_symbols(codes, slots, count, (Pass){0, planes, true}, has_blanks) ^ splat(count);
    }
    Bytes total = count_symbols(codes, slots, count, (Pass){0, PLANES_PER_PASS, false}, has_blanks);
    for (size_t base = PASS_SYMBOLS; base < symbol_count; base += PASS_SYMBOLS) {
        total += count_symbols(codes, slots, count, (Pass){base, PLANES_PER_PASS, false}, false);
    }
    return total ^ splat(count);
}

INLINE Bytes break_distinct_in(const Program *p, Block *block, size_t planes, bool has_blanks) {
    const Bytes *codes = block->room;
    size_t symbol_count = p->symbol_count;
    size_t line_count = lines_per_check(p, block);
    Bytes broken = {0};
    const Distinct *end = p->distinct.items + p->distinct.count;
    for (const Distinct *check = p->distinct.items; check < end; check++) {
        const uint32_t *slots = slots_in(p, *check);
        size_t count = check->count;
        prefetch(block, line_count);
        if (!has_blanks && count == symbol_count && planes != SEVERAL_PASSES) {
            broken |= break_full_unit(codes, slots, count, planes);
        } else {
            broken |= break_any_unit(codes, slots, count, symbol_count, planes, has_blanks);
        }
    }
    return broken;
}

/* Constants give each number of planes a loop of its own. */
INLINE Bytes break_distinct(const Program *p, Block *block, bool has_blanks) {
    switch (divide_rounding_up(p->symbol_count, PLANE_SYMBOLS)) {
    case 1: return break_distinct_in(p, block, 1, has_blanks);
    case 2: return break_distinct_in(p, block, 2, has_blanks);
    case 3: return break_distinct_in(p, block, 3, has_blanks);
    case 4: return break_distinct_in(p, block, 4, has_blanks);
    case 5: return break_distinct_in(p, block, 5, has_blanks);
    default: return break_distinct_in(p, block, SEVERAL_PASSES, has_blanks);
    }
}
