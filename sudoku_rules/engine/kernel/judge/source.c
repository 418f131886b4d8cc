/* Derives, from the table of each byte's code, the forms of it that the paths read. */
#include "judge.h"

/* Fills `raised`, and lists its live rows. */
static void raise_codes(Source *source) {
    source->live_row_count = 0;
    for (size_t row_start = 0; row_start < BYTE_VALUES; row_start += TABLE_ROW) {
        uint8_t merged = RAISED_UNKNOWN;
        for (size_t byte = row_start; byte < row_start + TABLE_ROW; byte++) {
            source->raised[byte] = (uint8_t)(source->codes[byte] + CODE_RAISE);
            merged |= source->raised[byte];
        }
        if (merged != RAISED_UNKNOWN) source->live_rows[source->live_row_count++] = (uint8_t)row_start;
    }
}

/* Fills `bits`, for each window that the alphabet reaches. */
static void give_bytes_bits(Source *source, size_t symbol_count) {
    size_t window_count = divide_rounding_up(symbol_count, WINDOW_SYMBOLS);
    memset(source->bits, 0, window_count * sizeof *source->bits);
    for (size_t byte = 0; byte < BYTE_VALUES; byte++) {
        size_t code = source->codes[byte];
        if (code < symbol_count) {
            source->bits[code / WINDOW_SYMBOLS][byte] = (uint32_t)FIRST_SYMBOL_BIT << (code % WINDOW_SYMBOLS);
        } else {
            source->bits[0][byte] = code == BLANK ? BLANK_BIT : UNKNOWN_BIT;
        }
    }
}

/* Whether the bytes from the source's offset on stand for all the symbols, in order. */
static bool are_symbols_consecutive(const Source *source, size_t symbol_count) {
    if (source->offset + symbol_count > BYTE_VALUES) return false;
    for (size_t code = 0; code < symbol_count; code++) {
        if (source->codes[source->offset + code] != code) return false;
    }
    return true;
}

static void find_offset(Source *source, size_t symbol_count) {
    const uint8_t *first_symbol = memchr(source->codes, 0, BYTE_VALUES);
    source->offset = first_symbol ? (size_t)(first_symbol - source->codes) : 0;
    source->is_consecutive = are_symbols_consecutive(source, symbol_count);
    source->has_blank_below = source->offset > 0 && source->codes[source->offset - 1] == BLANK;
}

void set_table(Source *source, const uint8_t *table, size_t symbol_count) {
    copy_code_table(table, symbol_count, source->codes);
    raise_codes(source);
    give_bytes_bits(source, symbol_count);
    find_offset(source, symbol_count);
}
