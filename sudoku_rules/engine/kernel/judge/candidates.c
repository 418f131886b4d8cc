/* For each blank of each board, the symbols that add no violation. `Check.permits` defines them. */
#include "judge.h"

enum { BYTE_BITS = 8 };

/* The working memory for one board. A window is the WORD_BITS symbols that one mask holds. */
typedef struct {
    size_t window_count;
    uint8_t *codes;
    uint64_t *held;    /* for each slot, the bit of its symbol in the window at hand */
    uint64_t *open;    /* window after window, the mask of each slot's candidates */
    uint8_t *flags;    /* a byte for each candidate, and room after the last for a whole BYTE_BITS */
    uint8_t flags_of_byte[BYTE_VALUES][BYTE_BITS];
    Scratch scratch;
} Room;

/* Returns false if there is no memory. The room must be released either way. */
static bool make_room(Room *room, const Program *p) {
    room->window_count = divide_rounding_up(p->symbol_count, WORD_BITS);
    room->codes = malloc(p->slot_count);
    room->held = malloc(p->slot_count * sizeof *room->held);
    room->open = malloc(room->window_count * p->slot_count * sizeof *room->open);
    room->flags = malloc(p->slot_count * p->symbol_count + BYTE_BITS);
    for (size_t byte = 0; byte < BYTE_VALUES; byte++) {
        for (size_t bit = 0; bit < BYTE_BITS; bit++) room->flags_of_byte[byte][bit] = (byte >> bit) & 1;
    }
    bool has_scratch = make_scratch(&room->scratch, p);
    return has_scratch && room->codes && room->held && room->open && room->flags;
}

static void release_room(Room *room) {
    free(room->codes);
    free(room->held);
    free(room->open);
    free(room->flags);
    release_scratch(&room->scratch);
}

/* Gives each blank the symbols of a window that none of its distinct checks has met. Other slots get none. */
static void open_unmet_symbols(const Program *p, Room *room, size_t window) {
    size_t slot_count = p->slot_count;
    const uint8_t *codes = room->codes;
    uint64_t *held = room->held;
    uint64_t *open = room->open + window * slot_count;
    for (size_t slot = 0; slot < slot_count; slot++) {
        size_t code = codes[slot];
        uint64_t is_blank = code == BLANK;
        uint64_t is_in_window = code / WORD_BITS == window;
        held[slot] = (is_in_window & ~is_blank) << (code % WORD_BITS);
        open[slot] = 0 - is_blank; /* all bits or none, without a branch that cannot be predicted */
    }
    for (size_t number = 0; number < p->distinct.count; number++) {
        Distinct check = p->distinct.items[number];
        const uint32_t *slots = slots_in(p, check);
        uint64_t met = 0;
        UNROLLED_BY_4
        for (size_t i = 0; i < check.count; i++) met |= held[slots[i]];
        UNROLLED_BY_4
        for (size_t i = 0; i < check.count; i++) open[slots[i]] &= ~met;
    }
}

/* Turns the masks into flags. Each copy may run on into the next slot's flags, which are written after it. */
static void spread_masks(const Program *p, Room *room) {
    size_t slot_count = p->slot_count;
    size_t symbol_count = p->symbol_count;
    const uint64_t *open = room->open;
    uint8_t *flags = room->flags;
    for (size_t slot = 0; slot < slot_count; slot++, flags += symbol_count) {
        for (size_t code = 0; code < symbol_count; code += BYTE_BITS) {
            uint64_t mask = open[code / WORD_BITS * slot_count + slot];
            uint8_t byte = (uint8_t)(mask >> (code % WORD_BITS));
            memcpy(flags + code, room->flags_of_byte[byte], BYTE_BITS);
        }
    }
}

/* Clears the flag of each symbol that breaks a check when it is tried in one of its slots. A check that is
 * broken already rules out nothing. */
static void try_symbols(const Program *p, Room *room, size_t number) {
    uint8_t *codes = room->codes;
    if (!check_holds(p, number, codes, &room->scratch)) return;
    uint32_t room_for_a_pair[2];
    SlotList list = slots_of_check(p, number, room_for_a_pair);
    for (size_t i = 0; i < list.count; i++) {
        size_t slot = list.slots[i];
        if (codes[slot] != BLANK) continue;
        uint8_t *flags = room->flags + slot * p->symbol_count;
        for (size_t code = 0; code < p->symbol_count; code++) {
            if (!flags[code]) continue;
            codes[slot] = (uint8_t)code;
            flags[code] = check_holds(p, number, codes, &room->scratch);
        }
        codes[slot] = BLANK;
    }
}

/* Tries the symbols against every check but the distinct ones. */
static void try_other_checks(const Program *p, Room *room) {
    for (size_t number = 0; number < p->first_distinct; number++) try_symbols(p, room, number);
    for (size_t number = p->first_pair; number < p->check_count; number++) try_symbols(p, room, number);
}

bool find_candidates(const Program *p, const Source *boards, size_t count, uint8_t *are_read,
                     uint8_t *flags) {
    size_t flags_per_board = p->slot_count * p->symbol_count;
    Room room;
    bool has_memory = make_room(&room, p);
    for (size_t index = 0; has_memory && index < count; index++) {
        are_read[index] = read_codes(p, boards, index, room.codes);
        if (!are_read[index]) continue;
        for (size_t window = 0; window < room.window_count; window++) open_unmet_symbols(p, &room, window);
        spread_masks(p, &room);
        try_other_checks(p, &room);
        memcpy(flags + index * flags_per_board, room.flags, flags_per_board);
    }
    release_room(&room);
    return has_memory;
}
