/* Part of vector.h: the distinct checks. A plane is a byte with a bit for each of 8 symbols. */

enum { MOST_PLANES = 5 }; /* that one pass keeps in registers */
static const uint8_t BIT_COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

INLINE Bytes count_bits(Bytes bits) {
    return shuffle(repeat16(BIT_COUNTS), bits & 15) + shuffle(repeat16(BIT_COUNTS), bits >> 4);
}

/* Which planes a pass looks at. All but `base` are constants. */
typedef struct { size_t base, planes; bool is_whole_alphabet; } Pass;

INLINE Bytes plane_of(Bytes codes, Pass pass, size_t plane) {
    Bytes index = codes - splat(pass.base + plane / 2 * 16);
    bool is_last = pass.is_whole_alphabet && plane / 2 == (pass.planes - 1) / 2; /* as in index_from */
    return shuffle(repeat16(plane % 2 ? HIGH_BITS : LOW_BITS), is_last ? index : confine(index));
}

/* How many of the pass's symbols occur among some cells, plus the blanks if asked. */
INLINE Bytes count_symbols(const Bytes *codes, const uint32_t *cells, size_t count, Pass pass, bool counts_blanks) {
    Bytes seen[MOST_PLANES] = {{0}}, found = {0};
    if (count % 2) {
        UNROLLED for (size_t k = 0; k < pass.planes; k++) seen[k] = plane_of(codes[cells[0]], pass, k);
        if (counts_blanks) found = count_blank(found, codes[cells[0]]);
    }
    for (size_t i = count % 2; i < count; i += 2) {
        Bytes a = codes[cells[i]], b = codes[cells[i + 1]];
        UNROLLED for (size_t k = 0; k < pass.planes; k++)
            seen[k] = or3(seen[k], plane_of(a, pass, k), plane_of(b, pass, k));
        if (counts_blanks) found = count_blank(count_blank(found, a), b);
    }
    if (pass.base + 8 * pass.planes > BLANK) seen[pass.planes - 1] &= 127; /* that bit is BLANK's */
    UNROLLED for (size_t k = 0; k < pass.planes; k++) found += count_bits(seen[k]);
    return found;
}

/* Not 0 where one of the pass's symbols occurs an even number of times. */
INLINE Bytes find_even(const Bytes *codes, const uint32_t *cells, size_t symbols, Pass pass) {
    Bytes odd[MOST_PLANES] = {{0}}, even = {0};
    if (symbols % 2) UNROLLED for (size_t k = 0; k < pass.planes; k++) odd[k] = plane_of(codes[cells[0]], pass, k);
    for (size_t i = symbols % 2; i < symbols; i += 2) {
        Bytes a = codes[cells[i]], b = codes[cells[i + 1]];
        UNROLLED for (size_t k = 0; k < pass.planes; k++)
            odd[k] = xor3(odd[k], plane_of(a, pass, k), plane_of(b, pass, k));
    }
    UNROLLED for (size_t k = 0; k < pass.planes; k++) {
        size_t first = pass.base + 8 * k, left = symbols > first ? symbols - first : 0;
        even |= odd[k] ^ splat(left < 8 ? (1u << left) - 1 : 255);
    }
    return even;
}

/* As many full cells as symbols are distinct if each symbol occurs an odd number of times. The last symbol follows
 * from the others, which saves a plane when it would have one to itself. Any cells are distinct if their symbols and
 * their blanks are as many as they are. With `planes` 0, the alphabet takes several passes. */
INLINE Bytes break_distinct_in(const Program *p, Block *block, size_t planes, bool has_blanks) {
    const Bytes *codes = block->room;
    size_t symbols = p->symbols, lines = lines_per_check(p, block);
    Pass whole = {0, planes, true};
    Bytes broken = {0};
    for (const Distinct *check = p->distinct.at, *end = check + p->distinct.count; check < end; check++) {
        const uint32_t *cells = p->references.at + check->first;
        size_t count = check->count;
        prefetch(block, lines);
        if (!has_blanks && count == symbols && planes) {
            if (planes % 2 == 0 && symbols % 8 == 1)
                broken |= find_even(codes, cells, count, (Pass){0, planes - 1, true});
            else
                broken |= find_even(codes, cells, count, whole);
            continue;
        }
        Bytes found = count_symbols(codes, cells, count, planes ? whole : (Pass){0, 4, false}, has_blanks);
        for (size_t base = 32; !planes && base < symbols; base += 32)
            found += count_symbols(codes, cells, count, (Pass){base, 4, false}, false);
        broken |= found ^ splat(count);
    }
    return broken;
}

INLINE Bytes break_distinct(const Program *p, Block *block, bool has_blanks) {
    switch ((p->symbols + 7) / 8) {
    case 1: return break_distinct_in(p, block, 1, has_blanks);
    case 2: return break_distinct_in(p, block, 2, has_blanks);
    case 3: return break_distinct_in(p, block, 3, has_blanks);
    case 4: return break_distinct_in(p, block, 4, has_blanks);
    case 5: return break_distinct_in(p, block, 5, has_blanks);
    default: return break_distinct_in(p, block, 0, has_blanks);
    }
}
