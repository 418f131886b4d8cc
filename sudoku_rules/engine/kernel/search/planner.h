/* Makes a plan. Each step that returns a bool returns false if there is no memory. */
#ifndef PLANNER_H
#define PLANNER_H

#include "buckets.h"
#include "plan.h"

enum {
    MOST_SLOTS_WITH_SIGHT = 2048, /* sight takes a bit for each pair of slots */
    MOST_COMBINED_SYMBOLS = 16,   /* there is a combination for every set of symbols */
    PEER_GROWTH = 1024,           /* added to the room for peers each time that it is doubled */
};

/* What a pair's table has to do with differing. */
typedef enum {
    MAY_BE_EQUAL,
    DIFFERS_AND_MORE, /* it forbids equal symbols, and some others too */
    ONLY_DIFFERS,
} Relation;

/* What is needed only while a plan is being made. */
typedef struct {
    uint32_t *checks;     /* the numbers of the wakeable checks that each slot is in, lowest first */
    size_t *check_starts; /* where each slot's part of `checks` starts */
    bool *is_worth_waking;

    uint32_t *table_numbers; /* at the lookup of each pair, the number of its table, from 1 */
    Relation *table_relations;
    uint8_t *arc_relations;

    size_t peer_count;
    size_t peer_capacity;
    uint32_t *last_peer_of; /* for each slot, 1 more than the last slot that was given it as a peer */
} Draft;

static void release_draft(Draft *draft) {
    free(draft->checks);
    free(draft->check_starts);
    free(draft->is_worth_waking);
    free(draft->table_numbers);
    free(draft->table_relations);
    free(draft->arc_relations);
    free(draft->last_peer_of);
}

static void release_plan(void *opaque) {
    Plan *plan = opaque;
    free(plan->allowed);
    free(plan->first_heat);
    free(plan->peers);
    free(plan->peer_starts);
    free(plan->arcs);
    free(plan->arc_starts);
    free(plan->wakes);
    free(plan->wake_starts);
    free(plan->supports);
    free(plan->members);
    free(plan->scales);
    free(plan->sight);
    free(plan->combinations);
    free(plan->combination_starts);
    free(plan);
}

/* ---- Masks ---- */

/* Returns the codes that are set in a lookup. */
static Mask mask_of_lookup(const Program *p, uint32_t lookup) {
    Mask mask = NONE;
    for (unsigned code = 0; code < p->symbol_count; code++) {
        if (p->lookups.items[lookup + code]) mask = with_code(mask, code);
    }
    return mask;
}

static bool plan_allowed(Plan *plan) {
    const Program *p = plan->p;
    plan->allowed = malloc(p->slot_count * sizeof *plan->allowed);
    if (!plan->allowed) return false;
    for (size_t slot = 0; slot < p->slot_count; slot++) plan->allowed[slot] = below((int64_t)p->symbol_count);
    for (size_t i = 0; i < p->allowed.count; i++) {
        const Allowed *check = &p->allowed.items[i];
        Mask forbidden = mask_of_lookup(p, check->lookup);
        plan->allowed[check->slot] = without(plan->allowed[check->slot], forbidden);
    }
    return true;
}

static bool plan_members(Plan *plan) {
    const Program *p = plan->p;
    plan->members = malloc((p->connected.count + 1) * sizeof *plan->members);
    if (!plan->members) return false;
    for (size_t i = 0; i < p->connected.count; i++) {
        plan->members[i] = mask_of_lookup(p, p->connected.items[i].lookup);
    }
    return true;
}

/* Returns the symbols that are allowed in any of some slots. */
static Mask allowed_in(const Plan *plan, Run run) {
    return tally_slots(plan->allowed, slots_in(plan->p, run), run.count).once;
}

/* ---- Wakes ---- */

static void number_wakeable_checks(Plan *plan) {
    const Program *p = plan->p;
    plan->first_sum = p->distinct.count;
    plan->first_automaton = plan->first_sum + p->sums.count;
    plan->first_connected = plan->first_automaton + p->automata.count;
    plan->wakeable_count = plan->first_connected + p->connected.count;
    for (size_t number = 0; number < plan->wakeable_count; number++) {
        plan->longest_check = max_size(plan->longest_check, wakeable_slots(plan, number).count);
    }
}

static bool list_checks_by_slot(const Plan *plan, Draft *draft) {
    const Program *p = plan->p;
    draft->check_starts = make_buckets(p->slot_count);
    if (!draft->check_starts) return false;
    for (size_t number = 0; number < plan->wakeable_count; number++) {
        Run run = wakeable_slots(plan, number);
        const uint32_t *slots = slots_in(p, run);
        for (size_t i = 0; i < run.count; i++) reserve_place(draft->check_starts, slots[i]);
    }

    size_t place_count = lay_out_buckets(draft->check_starts, p->slot_count);
    draft->checks = malloc((place_count + 1) * sizeof *draft->checks);
    if (!draft->checks) return false;
    for (size_t number = 0; number < plan->wakeable_count; number++) {
        Run run = wakeable_slots(plan, number);
        const uint32_t *slots = slots_in(p, run);
        for (size_t i = 0; i < run.count; i++) {
            size_t place = take_place(draft->check_starts, slots[i]);
            draft->checks[place] = (uint32_t)number;
        }
    }
    return true;
}

/* Hidden singles need a unit with hardly more symbols than slots. Peers do all the work of other units. */
static bool is_worth_waking(const Plan *plan, size_t number) {
    if (number >= plan->first_sum) return true;
    Distinct unit = plan->p->distinct.items[number];
    return size_of(allowed_in(plan, unit)) <= unit.count + 1;
}

/* Adds a slot's wakes after those of the slot before: one for each word that has any of its checks. */
static void add_wakes(Plan *plan, const Draft *draft, size_t slot) {
    size_t start = plan->wake_starts[slot];
    size_t end = start;
    for (size_t i = draft->check_starts[slot]; i < draft->check_starts[slot + 1]; i++) {
        uint32_t number = draft->checks[i];
        if (!draft->is_worth_waking[number]) continue;
        uint32_t word = number / WORD_BITS;
        bool is_new_word = end == start || plan->wakes[end - 1].word != word;
        if (is_new_word) plan->wakes[end++] = (Wake){.checks = 0, .word = word};
        plan->wakes[end - 1].checks |= bit_in_word(number);
    }
    plan->wake_starts[slot + 1] = end;
}

static bool plan_wakes(Plan *plan, Draft *draft) {
    size_t slot_count = plan->p->slot_count;
    size_t most_wakes = min_size(draft->check_starts[slot_count], slot_count * awake_word_count(plan));
    plan->wakes = malloc((most_wakes + 1) * sizeof *plan->wakes);
    plan->wake_starts = calloc(slot_count + 1, sizeof *plan->wake_starts);
    draft->is_worth_waking = malloc((plan->wakeable_count + 1) * sizeof *draft->is_worth_waking);
    if (!plan->wakes || !plan->wake_starts || !draft->is_worth_waking) return false;
    for (size_t number = 0; number < plan->wakeable_count; number++) {
        draft->is_worth_waking[number] = is_worth_waking(plan, number);
    }
    for (size_t slot = 0; slot < slot_count; slot++) add_wakes(plan, draft, slot);
    return true;
}

/* ---- Arcs ---- */

/* Returns where a table starts in `supports`. It is there twice: from the first slot, and from the second. */
static size_t table_start(const Program *p, size_t table) { return 2 * table * p->symbol_count; }

/* Writes a pair's table both ways into `supports`, which start empty. */
static Relation read_table(const Program *p, uint32_t lookup, Mask *supports) {
    Mask *beside_first = supports;
    Mask *beside_second = supports + p->symbol_count;
    bool allows_equal = false;
    bool forbids_unequal = false;
    for (unsigned first = 0; first < p->symbol_count; first++) {
        for (unsigned second = 0; second < p->symbol_count; second++) {
            if (pair_forbids(p, lookup, first, second)) {
                if (first != second) forbids_unequal = true;
                continue;
            }
            if (first == second) allows_equal = true;
            beside_first[first] = with_code(beside_first[first], second);
            beside_second[second] = with_code(beside_second[second], first);
        }
    }
    if (allows_equal) return MAY_BE_EQUAL;
    return forbids_unequal ? DIFFERS_AND_MORE : ONLY_DIFFERS;
}

/* Pairs share tables. This numbers them in order of first use, and reads each just once. */
static bool plan_supports(Plan *plan, Draft *draft) {
    const Program *p = plan->p;
    draft->table_numbers = calloc(p->lookups.count + 1, sizeof *draft->table_numbers);
    if (!draft->table_numbers) return false;
    uint32_t table_count = 0;
    for (size_t i = 0; i < p->pairs.count; i++) {
        uint32_t lookup = p->pairs.items[i].lookup;
        if (draft->table_numbers[lookup] != 0) continue;
        table_count++;
        draft->table_numbers[lookup] = table_count;
    }

    plan->supports = calloc(table_start(p, table_count) + 1, sizeof *plan->supports);
    draft->table_relations = malloc((table_count + 1) * sizeof *draft->table_relations);
    if (!plan->supports || !draft->table_relations) return false;
    size_t next_table = 0;
    for (size_t i = 0; i < p->pairs.count; i++) {
        uint32_t lookup = p->pairs.items[i].lookup;
        size_t table = draft->table_numbers[lookup] - 1;
        if (table != next_table) continue;
        draft->table_relations[table] = read_table(p, lookup, plan->supports + table_start(p, table));
        next_table++;
    }
    return true;
}

static void add_arc(Plan *plan, Draft *draft, uint32_t slot, Arc arc, Relation relation) {
    size_t place = take_place(plan->arc_starts, slot);
    plan->arcs[place] = arc;
    draft->arc_relations[place] = (uint8_t)relation;
}

/* Gives each pair an arc from each of its slots. */
static bool plan_arcs(Plan *plan, Draft *draft) {
    const Program *p = plan->p;
    size_t arc_count = 2 * p->pairs.count;
    plan->arcs = malloc((arc_count + 1) * sizeof *plan->arcs);
    plan->arc_starts = make_buckets(p->slot_count);
    draft->arc_relations = malloc(arc_count + 1);
    if (!plan->arcs || !plan->arc_starts || !draft->arc_relations) return false;

    for (size_t i = 0; i < p->pairs.count; i++) {
        reserve_place(plan->arc_starts, p->pairs.items[i].first_slot);
        reserve_place(plan->arc_starts, p->pairs.items[i].second_slot);
    }
    lay_out_buckets(plan->arc_starts, p->slot_count);
    for (size_t i = 0; i < p->pairs.count; i++) {
        Pair pair = p->pairs.items[i];
        size_t table = draft->table_numbers[pair.lookup] - 1;
        Arc forward = {pair.second_slot, (uint32_t)table_start(p, table)};
        Arc backward = {pair.first_slot, (uint32_t)(forward.table + p->symbol_count)};
        /* A slot cannot be its own peer, so a pair of one slot must stay an arc. */
        bool is_one_slot = pair.first_slot == pair.second_slot;
        Relation relation = is_one_slot ? MAY_BE_EQUAL : draft->table_relations[table];
        add_arc(plan, draft, pair.first_slot, forward, relation);
        add_arc(plan, draft, pair.second_slot, backward, relation);
    }
    return true;
}

/* Drops the arcs that only keep two slots apart, since peers do that faster. */
static void drop_arcs_of_peers(Plan *plan, const Draft *draft) {
    size_t arc = 0;
    size_t kept_count = 0;
    for (size_t slot = 0; slot < plan->p->slot_count; slot++) {
        for (; arc < plan->arc_starts[slot + 1]; arc++) {
            if (draft->arc_relations[arc] != ONLY_DIFFERS) plan->arcs[kept_count++] = plan->arcs[arc];
        }
        plan->arc_starts[slot + 1] = kept_count;
    }
}

/* ---- Peers ---- */

static bool grow_peers(Plan *plan, Draft *draft) {
    draft->peer_capacity = 2 * draft->peer_capacity + PEER_GROWTH;
    uint32_t *grown = realloc(plan->peers, draft->peer_capacity * sizeof *grown);
    if (!grown) return false;
    plan->peers = grown;
    return true;
}

/* Adds a peer of the slot that is being listed, unless it is that slot itself or is there already. */
static inline bool add_peer(Plan *plan, Draft *draft, uint32_t slot, uint32_t peer) {
    if (peer == slot || draft->last_peer_of[peer] == slot + 1) return true;
    if (draft->peer_count == draft->peer_capacity && !grow_peers(plan, draft)) return false;
    plan->peers[draft->peer_count++] = peer;
    draft->last_peer_of[peer] = slot + 1;
    return true;
}

static bool add_peers_in_units(Plan *plan, Draft *draft, uint32_t slot) {
    for (size_t place = draft->check_starts[slot]; place < draft->check_starts[slot + 1]; place++) {
        uint32_t number = draft->checks[place];
        if (number >= plan->first_sum) break; /* the distinct checks come first */
        Distinct unit = plan->p->distinct.items[number];
        const uint32_t *slots = slots_in(plan->p, unit);
        for (size_t i = 0; i < unit.count; i++) {
            if (!add_peer(plan, draft, slot, slots[i])) return false;
        }
    }
    return true;
}

static bool add_peers_in_pairs(Plan *plan, Draft *draft, uint32_t slot) {
    for (size_t arc = plan->arc_starts[slot]; arc < plan->arc_starts[slot + 1]; arc++) {
        if (draft->arc_relations[arc] == MAY_BE_EQUAL) continue;
        if (!add_peer(plan, draft, slot, plan->arcs[arc].other_slot)) return false;
    }
    return true;
}

static bool plan_peers(Plan *plan, Draft *draft) {
    size_t slot_count = plan->p->slot_count;
    plan->peer_starts = calloc(slot_count + 1, sizeof *plan->peer_starts);
    draft->last_peer_of = calloc(slot_count, sizeof *draft->last_peer_of);
    if (!plan->peer_starts || !draft->last_peer_of || !grow_peers(plan, draft)) return false;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (!add_peers_in_units(plan, draft, slot) || !add_peers_in_pairs(plan, draft, slot)) return false;
        plan->peer_starts[slot + 1] = draft->peer_count;
    }
    return true;
}

static bool plan_sight(Plan *plan) {
    size_t slot_count = plan->p->slot_count;
    if (slot_count > MOST_SLOTS_WITH_SIGHT) return true;
    plan->sight_words = divide_rounding_up(slot_count, WORD_BITS);
    plan->sight = calloc(slot_count * plan->sight_words, sizeof *plan->sight);
    if (!plan->sight) return false;
    for (size_t slot = 0; slot < slot_count; slot++) {
        uint64_t *seen = plan->sight + slot * plan->sight_words;
        size_t end = plan->peer_starts[slot + 1];
        for (size_t i = plan->peer_starts[slot]; i < end; i++) {
            uint32_t peer = plan->peers[i];
            seen[peer / WORD_BITS] |= bit_in_word(peer);
        }
    }
    return true;
}

/* ---- Sums ---- */

static Scale scale_of(const Plan *plan, const Sum *check) {
    const int32_t *heights = plan->p->heights.items + check->heights;
    bool is_zeros_and_ones = shape_of(plan->p, check)->greatest_height == 1;
    Scale scale = {.heights_are_codes = true, .ones = NONE};
    for (Mask left = allowed_in(plan, check->slots); any(left); left = without_first(left)) {
        unsigned code = first_code(left);
        if (heights[code] != (int32_t)code) scale.heights_are_codes = false;
        if (is_zeros_and_ones && heights[code] == 1) scale.ones = with_code(scale.ones, code);
    }
    return scale;
}

static bool plan_scales(Plan *plan) {
    const Program *p = plan->p;
    plan->scales = calloc(p->sums.count + 1, sizeof *plan->scales);
    if (!plan->scales) return false;
    for (size_t i = 0; i < p->sums.count; i++) plan->scales[i] = scale_of(plan, &p->sums.items[i]);
    return true;
}

static bool has_sum_with_groups(const Program *p) {
    for (size_t i = 0; i < p->sums.count; i++) {
        if (p->sums.items[i].apart.count > 0) return true;
    }
    return false;
}

static size_t key_of_set(const Plan *plan, uint64_t set) {
    size_t total = 0;
    for (uint64_t left = set; left; left = without_lowest_bit(left)) total += lowest_bit(left);
    return combination_key(plan, bit_count(set), total);
}

static bool plan_combinations(Plan *plan) {
    size_t symbol_count = plan->p->symbol_count;
    if (symbol_count > MOST_COMBINED_SYMBOLS || !has_sum_with_groups(plan->p)) return true;
    size_t greatest_total = symbol_count * (symbol_count - 1) / 2;
    plan->total_count = greatest_total + 1;
    size_t key_count = combination_key(plan, symbol_count, greatest_total) + 1;
    uint32_t set_count = 1u << symbol_count;

    plan->combinations = malloc(set_count * sizeof *plan->combinations);
    plan->combination_starts = make_buckets(key_count);
    if (!plan->combinations || !plan->combination_starts) return false;
    for (uint32_t set = 0; set < set_count; set++) {
        reserve_place(plan->combination_starts, key_of_set(plan, set));
    }
    lay_out_buckets(plan->combination_starts, key_count);
    for (uint32_t set = 0; set < set_count; set++) {
        size_t place = take_place(plan->combination_starts, key_of_set(plan, set));
        plan->combinations[place] = (uint16_t)set;
    }
    return true;
}

/* ---- Heat ---- */

/* In failures, as choose.h counts them: the heat of being in any check, and a further heat that the slots of
 * a check share between them, unless it only keeps them apart. */
static const float HEAT_OF_A_CHECK = 3;
static const float SHARED_HEAT = 10;

/* Starts the search at the slots that many short checks meet in. The arcs of peers must have been dropped. */
static bool plan_first_heat(Plan *plan) {
    const Program *p = plan->p;
    plan->first_heat = malloc(p->slot_count * sizeof *plan->first_heat);
    if (!plan->first_heat) return false;
    for (size_t slot = 0; slot < p->slot_count; slot++) {
        size_t arc_count = plan->arc_starts[slot + 1] - plan->arc_starts[slot];
        plan->first_heat[slot] = 1 + (float)arc_count * SHARED_HEAT / 4; /* a pair is a weak check */
    }
    for (size_t number = 0; number < plan->wakeable_count; number++) {
        Run run = wakeable_slots(plan, number);
        float heat = HEAT_OF_A_CHECK;
        if (number >= plan->first_sum && run.count > 0) heat += SHARED_HEAT / (float)run.count;
        for (size_t i = 0; i < run.count; i++) plan->first_heat[slots_in(p, run)[i]] += heat;
    }
    for (size_t slot = 0; slot < p->slot_count; slot++) {
        float heat = plan->first_heat[slot];
        if (heat > plan->greatest_first_heat) plan->greatest_first_heat = heat;
    }
    return true;
}

/* ---- The whole plan ---- */

static bool fill_plan(Plan *plan, Draft *draft) {
    number_wakeable_checks(plan);
    if (!plan_allowed(plan) || !plan_members(plan)) return false;
    if (!list_checks_by_slot(plan, draft) || !plan_wakes(plan, draft)) return false;
    if (!plan_supports(plan, draft) || !plan_arcs(plan, draft)) return false;
    if (!plan_peers(plan, draft) || !plan_sight(plan)) return false;
    drop_arcs_of_peers(plan, draft);
    return plan_first_heat(plan) && plan_scales(plan) && plan_combinations(plan);
}

static void *make_plan(const Program *p) {
    Plan *plan = calloc(1, sizeof *plan);
    if (!plan) return NULL;
    plan->p = p;
    Draft draft = {0};
    bool is_filled = fill_plan(plan, &draft);
    release_draft(&draft);
    if (!is_filled) {
        release_plan(plan);
        return NULL;
    }
    return plan;
}

#endif
