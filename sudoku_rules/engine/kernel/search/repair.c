/* Fills a board by local search. engine/repair.py says how, and this takes the very same steps. */
#include "../judge/judge.h"
#include "buckets.h"
#include "search.h"

enum { FIRST_WEIGHT = 30 };
#define WORTH_OF_A_CLUE ((int64_t)1 << 40)
#define NOBODY UINT32_MAX

/* A board under repair. A need is a number: a slot, or after those, a code in a unit. */
typedef struct {
    const Program *p;
    const uint8_t *clues;
    uint8_t *codes;
    bool *is_deleted; /* for each code of each slot */
    uint64_t random_state;
    int64_t work; /* done so far */
    Scratch scratch;

    /* Two lists in order of slot. A slot's part of one is from starts[slot] up to starts[slot + 1]. */
    size_t *unit_needs; /* the need of the first code in each of its units */
    size_t *unit_starts;
    uint32_t *other_checks;
    size_t *other_starts;

    /* For each need. */
    int64_t *weights;
    uint32_t *holders;
    size_t *position_in_unmet;

    size_t *unmet;
    size_t unmet_count;

    /* For each slot. */
    int64_t *worths;
    int64_t *counted_at; /* the `work` at which a gain last counted it as pushed out */
} Repair;

static inline bool is_a_unit(const Program *p, size_t number) {
    return number >= p->first_distinct && number < p->first_pair;
}

/* ---- Making and releasing ---- */

static bool list_checks_by_slot(Repair *repair) {
    const Program *p = repair->p;
    repair->unit_starts = make_buckets(p->slot_count);
    repair->other_starts = make_buckets(p->slot_count);
    if (!repair->unit_starts || !repair->other_starts) return false;
    uint32_t room[2];
    for (size_t number = 0; number < p->check_count; number++) {
        SlotList list = slots_of_check(p, number, room);
        size_t *starts = is_a_unit(p, number) ? repair->unit_starts : repair->other_starts;
        for (size_t i = 0; i < list.count; i++) reserve_place(starts, list.slots[i]);
    }

    size_t unit_places = lay_out_buckets(repair->unit_starts, p->slot_count);
    size_t other_places = lay_out_buckets(repair->other_starts, p->slot_count);
    repair->unit_needs = malloc((unit_places + 1) * sizeof *repair->unit_needs);
    repair->other_checks = malloc((other_places + 1) * sizeof *repair->other_checks);
    if (!repair->unit_needs || !repair->other_checks) return false;
    for (size_t number = 0; number < p->check_count; number++) {
        SlotList list = slots_of_check(p, number, room);
        for (size_t i = 0; i < list.count; i++) {
            if (is_a_unit(p, number)) {
                size_t first_need = p->slot_count + (number - p->first_distinct) * p->symbol_count;
                repair->unit_needs[take_place(repair->unit_starts, list.slots[i])] = first_need;
            } else {
                repair->other_checks[take_place(repair->other_starts, list.slots[i])] = (uint32_t)number;
            }
        }
    }
    return true;
}

static inline void add_unmet(Repair *repair, size_t need) {
    repair->holders[need] = NOBODY;
    if (!repair->weights[need]) return;
    repair->position_in_unmet[need] = repair->unmet_count;
    repair->unmet[repair->unmet_count++] = need;
}

static bool list_needs(Repair *repair) {
    const Program *p = repair->p;
    size_t need_count = p->slot_count + p->distinct.count * p->symbol_count;
    repair->weights = malloc(need_count * sizeof *repair->weights);
    repair->holders = malloc(need_count * sizeof *repair->holders);
    repair->position_in_unmet = malloc(need_count * sizeof *repair->position_in_unmet);
    repair->unmet = malloc(need_count * sizeof *repair->unmet);
    if (!repair->weights || !repair->holders || !repair->position_in_unmet || !repair->unmet) return false;
    for (size_t need = 0; need < need_count; need++) {
        bool is_needed = need < p->slot_count ||
                         p->distinct.items[(need - p->slot_count) / p->symbol_count].count == p->symbol_count;
        repair->weights[need] = is_needed ? FIRST_WEIGHT : 0;
        add_unmet(repair, need);
    }
    return true;
}

/* Returns false if there is no memory. It must be released either way. */
static bool make_repair(Repair *repair) {
    const Program *p = repair->p;
    repair->is_deleted = calloc(p->slot_count * p->symbol_count, sizeof *repair->is_deleted);
    repair->worths = calloc(p->slot_count, sizeof *repair->worths);
    repair->counted_at = calloc(p->slot_count, sizeof *repair->counted_at);
    return repair->is_deleted && repair->worths && repair->counted_at && make_scratch(&repair->scratch, p) &&
           list_checks_by_slot(repair) && list_needs(repair);
}

static void release_repair(Repair *repair) {
    free(repair->is_deleted);
    free(repair->unit_needs);
    free(repair->unit_starts);
    free(repair->other_checks);
    free(repair->other_starts);
    free(repair->weights);
    free(repair->holders);
    free(repair->position_in_unmet);
    free(repair->unmet);
    free(repair->worths);
    free(repair->counted_at);
    release_scratch(&repair->scratch);
}

/* ---- Changing the board ---- */

static inline void meet(Repair *repair, size_t need, uint32_t slot) {
    bool was_unmet = repair->holders[need] == NOBODY; /* it is not, only if a unit lists a slot twice */
    repair->holders[need] = slot;
    repair->worths[slot] += repair->weights[need];
    if (!repair->weights[need] || !was_unmet) return;
    size_t last = repair->unmet[--repair->unmet_count];
    repair->unmet[repair->position_in_unmet[need]] = last;
    repair->position_in_unmet[last] = repair->position_in_unmet[need];
}

static void place(Repair *repair, Candidate candidate) {
    uint32_t slot = candidate.slot;
    repair->codes[slot] = (uint8_t)candidate.code;
    repair->worths[slot] = 0;
    meet(repair, slot, slot);
    for (size_t i = repair->unit_starts[slot]; i < repair->unit_starts[slot + 1]; i++) {
        meet(repair, repair->unit_needs[i] + candidate.code, slot);
    }
}

static void clear(Repair *repair, uint32_t slot) {
    add_unmet(repair, slot);
    for (size_t i = repair->unit_starts[slot]; i < repair->unit_starts[slot + 1]; i++) {
        size_t need = repair->unit_needs[i] + repair->codes[slot];
        if (repair->holders[need] != NOBODY) add_unmet(repair, need);
    }
    repair->codes[slot] = BLANK;
}

static inline bool holds(Repair *repair, size_t number) {
    const Program *p = repair->p;
    uint32_t room[2];
    repair->work += (int64_t)slots_of_check(p, number, room).count;
    bool is_automaton = number >= p->first_automaton && number < p->first_connected;
    if (is_automaton) repair->work += p->automata.items[number - p->first_automaton].state_count;
    return check_holds(p, number, repair->codes, &repair->scratch);
}

/* Returns a filled slot of a check that is no clue. That is this slot only if there is no other. */
static uint32_t scapegoat(const Repair *repair, size_t number, uint32_t slot, size_t turn) {
    uint32_t room[2];
    SlotList list = slots_of_check(repair->p, number, room);
    for (size_t i = 0; i < list.count; i++) {
        uint32_t other = list.slots[(turn + i) % list.count];
        if (other != slot && repair->codes[other] != BLANK && repair->clues[other] == BLANK) return other;
    }
    return slot;
}

static void push_in(Repair *repair, Candidate candidate, size_t turn) {
    uint32_t slot = candidate.slot;
    if (repair->codes[slot] != BLANK) clear(repair, slot);
    for (size_t i = repair->unit_starts[slot]; i < repair->unit_starts[slot + 1]; i++) {
        uint32_t holder = repair->holders[repair->unit_needs[i] + candidate.code];
        if (holder != NOBODY) clear(repair, holder);
    }
    place(repair, candidate);
    for (size_t i = repair->other_starts[slot]; i < repair->other_starts[slot + 1]; i++) {
        size_t number = repair->other_checks[i];
        while (repair->codes[slot] != BLANK && !holds(repair, number)) {
            clear(repair, scapegoat(repair, number, slot, turn));
        }
    }
}

/* ---- Choosing a change ---- */

/* Returns the worth of a slot that would be pushed out, or 0 if the gain at hand has counted it already. */
static inline int64_t count_once(Repair *repair, uint32_t slot, int64_t mark) {
    if (slot == NOBODY || repair->counted_at[slot] == mark) return 0;
    repair->counted_at[slot] = mark;
    return repair->worths[slot];
}

static inline int64_t gain_of(Repair *repair, Candidate candidate, size_t turn) {
    uint32_t slot = candidate.slot;
    int64_t mark = ++repair->work;
    if (repair->is_deleted[slot * repair->p->symbol_count + candidate.code]) return -WORTH_OF_A_CLUE;
    int64_t gain = repair->weights[slot] - count_once(repair, repair->holders[slot], mark);
    for (size_t i = repair->unit_starts[slot]; i < repair->unit_starts[slot + 1]; i++) {
        size_t need = repair->unit_needs[i] + candidate.code;
        gain += repair->weights[need] - count_once(repair, repair->holders[need], mark);
    }

    uint8_t held = repair->codes[slot];
    repair->codes[slot] = (uint8_t)candidate.code;
    for (size_t i = repair->other_starts[slot]; i < repair->other_starts[slot + 1]; i++) {
        size_t number = repair->other_checks[i];
        if (holds(repair, number)) continue;
        uint32_t other = scapegoat(repair, number, slot, turn);
        gain -= other == slot ? WORTH_OF_A_CLUE : count_once(repair, other, mark);
    }
    repair->codes[slot] = held;
    return gain;
}

static inline size_t random_below(Repair *repair, size_t limit) {
    repair->random_state = repair->random_state * 6364136223846793005u + 1442695040888963407u;
    return (size_t)((repair->random_state >> 32) * limit >> 32);
}

/* Returns one of the ways to meet a need, of which there are as many as symbols. */
static inline Candidate way_to_meet(const Program *p, size_t need, size_t number) {
    if (need < p->slot_count) return (Candidate){(uint32_t)need, (uint32_t)number};
    Distinct unit = p->distinct.items[(need - p->slot_count) / p->symbol_count];
    return (Candidate){slots_in(p, unit)[number], (uint32_t)((need - p->slot_count) % p->symbol_count)};
}

static void step(Repair *repair) {
    const Program *p = repair->p;
    size_t need = repair->unmet[random_below(repair, repair->unmet_count)];
    size_t turn = random_below(repair, p->symbol_count);
    Candidate best_way = {0};
    int64_t best_gain = -WORTH_OF_A_CLUE;
    for (size_t i = turn; i < turn + p->symbol_count; i++) {
        Candidate way = way_to_meet(p, need, i < p->symbol_count ? i : i - p->symbol_count);
        int64_t gain = gain_of(repair, way, turn);
        if (gain > best_gain) {
            best_way = way;
            best_gain = gain;
        }
    }
    if (best_gain <= 0) repair->weights[need]++;
    if (best_gain >= 0) push_in(repair, best_way, turn);
}

bool repair_board(const Program *p, const RepairJob *job, uint8_t *codes) {
    Repair repair = {.p = p, .clues = job->clues, .codes = codes, .random_state = job->seed};
    bool has_memory = make_repair(&repair);
    if (has_memory) {
        memset(codes, BLANK, p->slot_count);
        for (size_t i = 0; i < job->struck_count; i++) {
            repair.is_deleted[job->struck[i].slot * p->symbol_count + job->struck[i].code] = true;
        }
        for (uint32_t slot = 0; slot < p->slot_count; slot++) {
            if (job->clues[slot] == BLANK) continue;
            place(&repair, (Candidate){slot, job->clues[slot]});
            repair.worths[slot] = WORTH_OF_A_CLUE;
        }
        while (repair.unmet_count > 0 && repair.work < job->work) step(&repair);
    }
    release_repair(&repair);
    return has_memory;
}
