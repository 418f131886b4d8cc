/* Regroups a program's checks by cell, once, for any number of searches. */

enum { MOST_CELLS_WITH_SIGHT = 2048, MOST_COMBINED_SYMBOLS = 16 };

typedef struct { uint32_t cell, table; } Arc; /* supports[table + code] is what `cell` may hold beside that code */
typedef struct { uint64_t bits; uint32_t word; } Wake;
typedef struct { bool is_counting; Mask ones; } Scale; /* heights that are the codes; or 0 and 1, with these 1 */

typedef struct {
    const Program *p;
    Mask *start;
    /* Each cell's stretch of the list beside it starts at its index, and ends at the next cell's. */
    size_t *peer_ends, *arc_ends, *wake_ends;
    uint32_t *peers; /* the cells that must differ from it */
    Arc *arcs;
    Wake *wakes;
    Mask *supports, *members;
    Scale *scales;
    uint64_t *sight; /* its peers as bits, on a board that is small enough */
    size_t sight_words, longest;
    /* The checks that are woken, cheapest first: distinct ones up to `sums`, and so on. */
    size_t sums, automata, connected, woken;
    /* Every set of symbols, in order of size and then of the sum of its codes. */
    uint16_t *combinations;
    uint32_t *combination_starts;
    size_t totals;
} Plan;

static void release_plan(void *opaque) {
    Plan *plan = opaque;
    if (!plan) return;
    void *parts[] = {plan->start,   plan->peer_ends, plan->arc_ends, plan->wake_ends,    plan->peers,
                     plan->arcs,    plan->wakes,     plan->supports, plan->members,      plan->scales,
                     plan->sight,   plan->combinations, plan->combination_starts, plan};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) free(parts[i]);
}

static Mask set_in(const Program *p, uint32_t lookup) {
    Mask mask = NONE;
    for (unsigned code = 0; code < p->symbols; code++)
        if (p->lookups.at[lookup + code]) mask = either(mask, only(code));
    return mask;
}

static Run cells_of(const Plan *plan, size_t number) {
    const Program *p = plan->p;
    if (number < plan->sums) return p->distinct.at[number];
    if (number < plan->automata) return p->sums.at[number - plan->sums].cells;
    if (number < plan->connected) return p->automata.at[number - plan->automata].cells;
    return p->connected.at[number - plan->connected].cells;
}

/* Turns counts, each two places after its cell, into where each cell's stretch is being filled, one place after. */
static size_t add_up(size_t *ends, size_t cells) {
    for (size_t cell = 2; cell < cells + 2; cell++) ends[cell] += ends[cell - 1];
    return ends[cells + 1];
}

/* Hidden singles need a unit with hardly more symbols than cells. Peers do the work of the others. */
static bool is_worth_waking(const Plan *plan, size_t number) {
    if (number >= plan->sums) return true;
    Run run = cells_of(plan, number);
    Mask all = NONE;
    for (size_t i = 0; i < run.count; i++) all = either(all, plan->start[plan->p->references.at[run.first + i]]);
    return size_of(all) <= run.count + 1;
}

static bool plan_wakes(Plan *plan) {
    const Program *p = plan->p;
    plan->wake_ends = calloc(p->cells + 2, sizeof *plan->wake_ends);
    for (int is_filling = 0; is_filling < 2; is_filling++) {
        size_t *latest = calloc(p->cells, sizeof *latest); /* one past the word of each cell's newest wake */
        if (!latest || !plan->wake_ends) return free(latest), false;
        for (size_t number = 0; number < plan->woken; number++) {
            Run run = cells_of(plan, number);
            if (run.count > plan->longest) plan->longest = run.count;
            for (size_t i = 0, count = is_worth_waking(plan, number) ? run.count : 0; i < count; i++) {
                size_t cell = p->references.at[run.first + i], *end = &plan->wake_ends[cell + 2 - is_filling];
                *end += latest[cell] != number / 64 + 1;
                latest[cell] = number / 64 + 1;
                if (!is_filling) continue;
                plan->wakes[*end - 1].word = (uint32_t)(number / 64);
                plan->wakes[*end - 1].bits |= (uint64_t)1 << number % 64;
            }
        }
        free(latest);
        if (!is_filling && !(plan->wakes = calloc(add_up(plan->wake_ends, p->cells) + 1, sizeof(Wake)))) return false;
    }
    return true;
}

enum { DIFFERS = 1, ONLY_DIFFERS = 2 };

/* Writes a pair's table both ways, and says what it has to do with differing. */
static uint8_t read_table(const Program *p, uint32_t lookup, Mask *supports) {
    uint8_t traits = DIFFERS | ONLY_DIFFERS;
    for (unsigned a = 0; a < p->symbols; a++) {
        for (unsigned b = 0; b < p->symbols; b++) {
            bool is_allowed = !(p->lookups.at[lookup + b / 8 * p->pitch + a] >> b % 8 & 1);
            if (is_allowed == (a == b)) traits &= is_allowed ? 0 : DIFFERS;
            if (!is_allowed) continue;
            supports[a] = either(supports[a], only(b));
            supports[p->symbols + b] = either(supports[p->symbols + b], only(a));
        }
    }
    return traits;
}

/* `traits` gets those of each arc. */
static bool plan_arcs(Plan *plan, uint8_t **traits) {
    const Program *p = plan->p;
    size_t tables = 0, slots = p->lookups.count + 1;
    uint32_t *numbers = calloc(slots, sizeof *numbers); /* of each lookup's table, from 1 */
    plan->arc_ends = calloc(p->cells + 2, sizeof *plan->arc_ends);
    if (!numbers || !plan->arc_ends) return free(numbers), false;
    for (const Pair *pair = p->pairs.at, *end = pair + p->pairs.count; pair < end; pair++) {
        if (!numbers[pair->lookup]) numbers[pair->lookup] = (uint32_t)++tables;
        plan->arc_ends[pair->a + 2]++, plan->arc_ends[pair->b + 2]++;
    }
    size_t count = add_up(plan->arc_ends, p->cells), known = 0;
    uint8_t *table_traits = malloc(tables + 1);
    plan->arcs = malloc((count + 1) * sizeof *plan->arcs);
    plan->supports = calloc(2 * tables * p->symbols + 1, sizeof *plan->supports);
    bool ok = (*traits = malloc(count + 1)) && table_traits && plan->arcs && plan->supports;
    for (const Pair *pair = p->pairs.at, *end = pair + p->pairs.count; ok && pair < end; pair++) {
        size_t number = numbers[pair->lookup] - 1, table = 2 * number * p->symbols;
        if (number == known) table_traits[known++] = read_table(p, pair->lookup, plan->supports + table);
        for (size_t way = 0; way < 2; way++) {
            size_t at = plan->arc_ends[(way ? pair->b : pair->a) + 1]++;
            plan->arcs[at] = (Arc){way ? pair->a : pair->b, (uint32_t)(table + way * p->symbols)};
            (*traits)[at] = pair->a == pair->b ? 0 : table_traits[number];
        }
    }
    free(numbers), free(table_traits);
    return ok;
}

typedef struct { uint32_t *at, *latest; size_t count, capacity; } PeerList;

static bool add_peer(PeerList *list, uint32_t cell, uint32_t peer) {
    if (peer == cell || list->latest[peer] == cell + 1) return true;
    if (list->count == list->capacity) {
        uint32_t *grown = realloc(list->at, (list->capacity = 2 * list->capacity + 1024) * sizeof *grown);
        if (!grown) return false;
        list->at = grown;
    }
    list->latest[list->at[list->count++] = peer] = cell + 1;
    return true;
}

/* An arc that only keeps two cells apart is dropped for a peer. */
static bool plan_peers(Plan *plan, const uint8_t *traits) {
    const Program *p = plan->p;
    PeerList list = {malloc(sizeof(uint32_t)), calloc(p->cells, sizeof(uint32_t)), 0, 0};
    size_t *ends = calloc(p->cells + 2, sizeof *ends), kept = 0, arc = 0;
    uint32_t *units = NULL;
    bool ok = (plan->peer_ends = calloc(p->cells + 1, sizeof(size_t))) && list.at && list.latest && ends;
    for (int is_filling = 0; ok && is_filling < 2; is_filling++) {
        for (size_t unit = 0; unit < p->distinct.count; unit++) {
            for (size_t i = 0; i < p->distinct.at[unit].count; i++) {
                size_t at = ends[p->references.at[p->distinct.at[unit].first + i] + 2 - is_filling]++;
                if (is_filling) units[at] = (uint32_t)unit;
            }
        }
        if (!is_filling) ok = (units = malloc((add_up(ends, p->cells) + 1) * sizeof *units));
    }
    for (uint32_t cell = 0; ok && cell < p->cells; cell++) {
        for (size_t at = ends[cell]; at < ends[cell + 1]; at++) {
            Run run = p->distinct.at[units[at]];
            for (size_t i = 0; i < run.count; i++) ok &= add_peer(&list, cell, p->references.at[run.first + i]);
        }
        for (; arc < plan->arc_ends[cell + 1]; arc++) {
            if (traits[arc] & DIFFERS) ok &= add_peer(&list, cell, plan->arcs[arc].cell);
            if (!(traits[arc] & ONLY_DIFFERS)) plan->arcs[kept++] = plan->arcs[arc];
        }
        plan->arc_ends[cell + 1] = kept;
        plan->peer_ends[cell + 1] = list.count;
    }
    plan->peers = list.at;
    free(list.latest), free(ends), free(units);
    if (!ok || p->cells > MOST_CELLS_WITH_SIGHT) return ok;
    plan->sight_words = (p->cells + 63) / 64;
    if (!(plan->sight = calloc(p->cells * plan->sight_words, sizeof *plan->sight))) return false;
    for (size_t cell = 0; cell < p->cells; cell++)
        for (size_t at = plan->peer_ends[cell]; at < plan->peer_ends[cell + 1]; at++)
            plan->sight[cell * plan->sight_words + plan->peers[at] / 64] |= (uint64_t)1 << plan->peers[at] % 64;
    return true;
}

static size_t combination_key(const Plan *plan, uint32_t set) {
    size_t total = 0;
    for (uint32_t left = set; left; left &= left - 1) total += lowest_bit(left);
    return bits_in(set) * plan->totals + total;
}

static bool plan_sums(Plan *plan) {
    const Program *p = plan->p;
    bool has_groups = false;
    if (!(plan->scales = calloc(p->sums.count + 1, sizeof *plan->scales))) return false;
    for (size_t i = 0; i < p->sums.count; i++) {
        const int32_t *heights = p->heights.at + p->sums.at[i].heights;
        Scale *scale = &plan->scales[i];
        Mask all = NONE;
        unsigned code;
        for (size_t k = 0; k < p->sums.at[i].cells.count; k++)
            all = either(all, plan->start[p->references.at[p->sums.at[i].cells.first + k]]);
        scale->is_counting = true;
        EACH_CODE(code, all) {
            scale->is_counting &= heights[code] == (int32_t)code;
            if (heights[code] && p->sum_shapes[i].span == 1) scale->ones = either(scale->ones, only(code));
        }
        has_groups |= p->sums.at[i].apart.count > 0;
    }
    if (!has_groups || p->symbols > MOST_COMBINED_SYMBOLS) return true;
    uint32_t sets = 1u << p->symbols;
    plan->totals = p->symbols * (p->symbols - 1) / 2 + 1;
    size_t keys = (p->symbols + 1) * plan->totals;
    plan->combinations = malloc(sets * sizeof *plan->combinations);
    uint32_t *starts = plan->combination_starts = calloc(keys + 2, sizeof *starts);
    if (!plan->combinations || !starts) return false;
    for (uint32_t set = 0; set < sets; set++) starts[combination_key(plan, set) + 2]++;
    for (size_t key = 2; key < keys + 2; key++) starts[key] += starts[key - 1];
    for (uint32_t set = 0; set < sets; set++) plan->combinations[starts[combination_key(plan, set) + 1]++] = (uint16_t)set;
    return true;
}

static void *make_plan(const Program *p) {
    Plan *plan = calloc(1, sizeof *plan);
    if (!plan) return NULL;
    plan->p = p;
    plan->sums = p->distinct.count;
    plan->automata = plan->sums + p->sums.count;
    plan->connected = plan->automata + p->automata.count;
    plan->woken = plan->connected + p->connected.count;
    plan->start = malloc(p->cells * sizeof *plan->start);
    plan->members = malloc((p->connected.count + 1) * sizeof *plan->members);
    uint8_t *traits = NULL;
    bool ok = plan->start && plan->members;
    for (size_t cell = 0; ok && cell < p->cells; cell++) plan->start[cell] = below((int64_t)p->symbols);
    for (const Allowed *check = p->allowed.at, *end = check + p->allowed.count; ok && check < end; check++)
        plan->start[check->cell] = less(plan->start[check->cell], set_in(p, check->lookup));
    for (size_t i = 0; ok && i < p->connected.count; i++) plan->members[i] = set_in(p, p->connected.at[i].lookup);
    ok = ok && plan_wakes(plan) && plan_arcs(plan, &traits) && plan_peers(plan, traits) && plan_sums(plan);
    free(traits);
    return ok ? plan : (release_plan(plan), NULL);
}
