/* Judges boards that each come with a map of groups, and perhaps with a number for some of those.
 * Here MALFORMED is no verdict: it leaves a board to Python. */
#include "judge.h"

/* What the cells with one label come to. Adding a cell is then one addition of two words. */
typedef struct {
    uint64_t symbols; /* the sum of a bit for each filled cell's code; a repeat carries, and so loses a bit */
    uint64_t counts;  /* from the top: the total of the filled cells, how many are blank, and how many in all */
} Tally;

/* No board has as many cells as a count could hold. */
enum { COUNT_BITS = 16 };

/* For each byte of a board, what it adds to a tally. */
typedef struct {
    Tally of_byte[BYTE_VALUES];
    int64_t lowest; /* of the values */
    int64_t highest;
} Addends;

/* A label's tally is one place on, so that the cells with no label have one too. All are 0 between boards. */
typedef struct {
    Tally tallies[MOST_LABELS + 1];
    int16_t numbers[MOST_LABELS + 1]; /* each is one more than the group's number, or 0 for none */
    uint16_t used[MOST_LABELS + 2];   /* the places of the tallies that the board in hand has */
    Addends addends;
    uint16_t numbered[]; /* room for each cell, to list those that have a number */
} Room;

static void find_addends(Addends *addends, const Source *boards, const Demands *demands) {
    addends->lowest = addends->highest = demands->values[0];
    for (size_t code = 0; code < demands->value_count; code++) {
        int32_t value = demands->values[code];
        if (value < addends->lowest) addends->lowest = value;
        if (value > addends->highest) addends->highest = value;
    }
    for (size_t byte = 0; byte < BYTE_VALUES; byte++) {
        size_t code = boards->codes[byte];
        Tally *addend = &addends->of_byte[byte];
        if (code < demands->value_count) {
            addend->symbols = (uint64_t)1 << code;
            addend->counts = ((uint64_t)(uint32_t)demands->values[code] << (2 * COUNT_BITS)) + 1;
        } else {
            addend->counts = ((uint64_t)1 << COUNT_BITS) + 1;
        }
    }
}

/* Whether every mark is NO_MARK, or from 0 up to but not including `end`. It has no branch. */
static bool are_marks_below(const int16_t *marks, size_t count, size_t end) {
    uint16_t highest = 0;
    for (size_t cell = 0; cell < count; cell++) {
        uint16_t raised = (uint16_t)(marks[cell] - NO_MARK);
        highest = raised > highest ? raised : highest;
    }
    return highest <= end;
}

/* The mask keeps it in range even if another thread has changed the label since it was checked. */
static inline uint16_t place_of(int16_t label) { return (uint16_t)((label - NO_MARK) & MOST_LABELS); }

/* Adds up each group, and returns how many there are. */
static size_t add_up(Room *room, const uint8_t *board, const int16_t *labels, size_t cell_count) {
    const Addends *addends = &room->addends;
    size_t used_count = 0;
    for (size_t cell = 0; cell < cell_count; cell++) {
        uint16_t place = place_of(labels[cell]);
        Tally *tally = &room->tallies[place];
        room->used[used_count] = place;
        used_count += tally->counts == 0;
        const Tally *addend = &addends->of_byte[board[cell]];
        tally->symbols += addend->symbols;
        tally->counts += addend->counts;
    }
    return used_count;
}

/* Gives each group its number. Returns false if one has two, or if a number is in no group. */
static bool place_numbers(Room *room, const int16_t *labels, const int16_t *numbers, size_t cell_count) {
    /* Most cells have no number, and listing the others first takes no branch. */
    size_t numbered_count = 0;
    for (size_t cell = 0; cell < cell_count; cell++) {
        room->numbered[numbered_count] = (uint16_t)cell;
        numbered_count += numbers[cell] != NO_MARK;
    }
    bool has_clash = false;
    for (size_t index = 0; index < numbered_count; index++) {
        size_t cell = room->numbered[index];
        int16_t *held = &room->numbers[place_of(labels[cell])];
        int16_t raised = (int16_t)(numbers[cell] - NO_MARK);
        has_clash |= (*held != 0) & (*held != raised);
        *held = raised;
    }
    return !has_clash && room->numbers[0] == 0;
}

static inline size_t size_of(const Tally *tally) { return (uint16_t)tally->counts; }

static bool meets(const Tally *tally, const Demand *demand, const Addends *addends) {
    int64_t blank_count = (uint16_t)(tally->counts >> COUNT_BITS);
    int64_t total = (int32_t)(uint32_t)(tally->counts >> (2 * COUNT_BITS));
    bool has_repeat = bit_count(tally->symbols) + (size_t)blank_count != size_of(tally);
    int64_t least = total + addends->lowest * blank_count;
    int64_t most = total + addends->highest * blank_count;
    return !((demand->sort == DEMAND_DISTINCT) & has_repeat) & (least <= demand->high) & (most >= demand->low);
}

/* Returns a board's status, given that under the other rules. It leaves the room as it found it. */
static uint8_t judge_groups(Room *room, size_t used_count, Demands *demands, uint8_t status) {
    bool is_left = status == MALFORMED;
    bool holds = true;
    for (size_t index = 0; index < used_count; index++) {
        uint16_t place = room->used[index];
        Tally tally = room->tallies[place];
        size_t column = (size_t)room->numbers[place];
        room->tallies[place] = (Tally){0};
        room->numbers[place] = 0;
        if (place == 0) continue;
        if (size_of(&tally) >= demands->row_count || column >= demands->column_count) {
            is_left = true;
            continue;
        }
        size_t position = size_of(&tally) * demands->column_count + column;
        const Demand *demand = &demands->items[position];
        if (demand->sort == DEMAND_UNKNOWN) {
            demands->wanted[position] = 1;
        } else if (demand->sort == DEMAND_OTHER) {
            is_left = true;
        } else {
            holds &= meets(&tally, demand, &room->addends);
        }
    }
    return is_left ? MALFORMED : holds ? status : INVALID;
}

bool judge_maps(const Source *boards, const Maps *maps, Demands *demands, uint8_t *statuses, size_t count) {
    Room *room = calloc(1, sizeof *room + maps->cell_count * sizeof *room->numbered);
    if (!room) return false;
    find_addends(&room->addends, boards, demands);
    size_t cell_count = maps->cell_count;
    for (size_t index = 0; index < count; index++) {
        if (statuses[index] == MALFORMED) continue;
        const uint8_t *board = board_at(boards, cell_count, index);
        const int16_t *labels = maps->labels + index * cell_count;
        const int16_t *numbers = maps->numbers ? maps->numbers + index * cell_count : NULL;
        bool is_read = board && are_marks_below(labels, cell_count, MOST_LABELS) &&
                       (!numbers || are_marks_below(numbers, cell_count, INT16_MAX));
        if (!is_read) {
            statuses[index] = MALFORMED;
            continue;
        }
        size_t used_count = add_up(room, board, labels, cell_count);
        bool is_sound = !numbers || place_numbers(room, labels, numbers, cell_count);
        /* With no group, or one for each cell, it may be missing, or be lists of cells and no map. */
        bool has_no_group = used_count == 1 && room->used[0] == 0;
        is_sound = is_sound && !has_no_group && used_count < cell_count;
        statuses[index] = judge_groups(room, used_count, demands, is_sound ? statuses[index] : MALFORMED);
    }
    free(room);
    return true;
}
