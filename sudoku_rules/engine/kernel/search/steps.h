/* The search itself: narrow until nothing changes, try a symbol, and take it back if that fails. It keeps its own
 * stack, so depth costs only memory. Each width of mask includes this. */
#include "plan.h"
#include "narrow.h"

enum { MOST_CELLS_COMPARED = 2048 };

/* A failure warms the cell that was guessed by 1, a cell that ran out by the first, and a check's cells by the second
 * between them. Each counts for a little more than the one before. A place in a unit counts as a cell of two. */
static const float FAILED_SHARE = 0.5f, CHECK_SHARE = 1, COOLING = 1.01f, PLACE_SHARE = 0.5f;

static void release_state(void *opaque) {
    State *s = opaque;
    if (!s) return;
    void *parts[] = {s->masks, s->is_placed, s->trail, s->awake, s->decisions, s->heat, s->terms,
                     s->open,  s->order,     s->marks, s->links, s->paths, s};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) free(parts[i]);
}

static void *make_state(const void *opaque) {
    const Plan *plan = opaque;
    size_t cells = plan->p->cells, longest = plan->longest + 1, states = plan->p->most_states + 2;
    State *s = calloc(1, sizeof *s);
    if (!s) return NULL;
    s->plan = plan;
    /* Each change takes a symbol from a cell, but for one that says a cell is there at all. */
    bool ok = (s->trail = malloc((cells * (plan->p->symbols + 1) + 1) * sizeof *s->trail)) &&
              (s->masks = malloc(cells * sizeof *s->masks)) && (s->is_placed = malloc(cells)) &&
              (s->awake = malloc((plan->woken / 64 + 1) * sizeof *s->awake)) &&
              (s->decisions = malloc(cells * sizeof *s->decisions)) && (s->heat = malloc(cells * sizeof *s->heat)) &&
              (s->terms = malloc(longest * sizeof *s->terms)) && (s->open = malloc(longest * sizeof *s->open)) &&
              (s->links = malloc(4 * longest * sizeof *s->links)) &&
              (s->paths = calloc(2 * states, sizeof *s->paths)) &&
              (s->order = malloc(states * sizeof *s->order)) && (s->marks = calloc(states, sizeof *s->marks));
    return ok ? s : (release_state(s), NULL);
}

static void begin(void *opaque, const uint8_t *codes, const Struck *struck, size_t count) {
    State *s = opaque;
    const Plan *plan = s->plan;
    size_t cells = plan->p->cells;
    Mask *masks = s->masks;
    memset(s->awake, 0, (plan->woken / 64 + 1) * sizeof *s->awake);
    memcpy(masks, plan->start, cells * sizeof *masks);
    for (size_t i = 0; i < count; i++) masks[struck[i].cell] = less(masks[struck[i].cell], only(struck[i].code));
    /* The clues need no trail, as they are never taken back. */
    for (size_t cell = 0; cell < cells; cell++) {
        if (!(s->is_placed[cell] = codes[cell] != BLANK)) continue;
        Mask mask = only(codes[cell]);
        masks[cell] = both(masks[cell], mask);
        for (size_t at = plan->peer_ends[cell], end = plan->peer_ends[cell + 1]; at < end; at++)
            masks[plan->peers[at]] = less(masks[plan->peers[at]], mask);
    }
    for (size_t cell = 0; cell < cells; cell++) s->trail[cell] = (Change){masks[cell], (uint32_t)cell}, s->heat[cell] = 1;
    s->changes = cells;
    s->settled = s->first_awake = s->depth = s->first_open = s->failures = 0;
    s->warmth = 1;
    s->is_stuck = false;
}

static void warm(State *s, size_t cell, float share) { s->heat[cell] += share * s->warmth; }

/* Follows each change to the cell's peers and pairs, and wakes its other checks. */
static inline bool settle(State *s) {
    const Plan *plan = s->plan;
    Mask *masks = s->masks;
    Change *trail = s->trail;
    while (s->settled < s->changes) {
        size_t cell = trail[s->settled++].cell;
        Mask mask = masks[cell];
        if (!is_open(mask)) {
            if (!any(mask)) return warm(s, cell, FAILED_SHARE), false;
            if (!s->is_placed[cell]) {
                size_t changes = s->changes, at = plan->peer_ends[cell], end = plan->peer_ends[cell + 1];
                s->is_placed[cell] = true;
                s->work -= (int64_t)(end - at) / 2;
                for (; at < end; at++) { /* with no branch, as none could be predicted */
                    uint32_t peer = plan->peers[at];
                    Mask before = masks[peer];
                    trail[changes] = (Change){before, peer};
                    changes += any(both(before, mask));
                    masks[peer] = less(before, mask);
                }
                s->changes = changes;
            }
        }
        for (size_t at = plan->arc_ends[cell], end = plan->arc_ends[cell + 1]; at < end; at++) {
            const Arc *arc = &plan->arcs[at];
            Mask supported = NONE;
            unsigned code;
            EACH_CODE(code, mask) supported = either(supported, plan->supports[arc->table + code]);
            s->work -= 2;
            if (!keep(s, arc->cell, supported)) return warm(s, cell, FAILED_SHARE), warm(s, arc->cell, FAILED_SHARE), false;
        }
        for (size_t at = plan->wake_ends[cell], end = plan->wake_ends[cell + 1]; at < end; at++) {
            s->awake[plan->wakes[at].word] |= plan->wakes[at].bits;
            if (plan->wakes[at].word < s->first_awake) s->first_awake = plan->wakes[at].word;
        }
    }
    return true;
}

/* Constants give each case a loop of its own. */
static bool narrow_either_automaton(State *s, const Automaton *check) {
    return check->is_apart ? narrow_automaton(s, check, true) : narrow_automaton(s, check, false);
}

static inline bool narrow(State *s, size_t number) {
    const Plan *plan = s->plan;
    const Program *p = plan->p;
    Run run = cells_of(plan, number);
    const uint32_t *cells = p->references.at + run.first;
    s->work -= run.count;
    bool holds = number < plan->sums        ? narrow_distinct(s, cells, run.count)
                 : number < plan->automata  ? narrow_sum(s, &p->sums.at[number - plan->sums], &plan->scales[number - plan->sums])
                 : number < plan->connected ? narrow_either_automaton(s, &p->automata.at[number - plan->automata])
                                            : narrow_connected(s, &p->connected.at[number - plan->connected],
                                                               plan->members[number - plan->connected]);
    for (size_t i = 0; !holds && i < run.count; i++) warm(s, cells[i], CHECK_SHARE / (float)run.count);
    return holds;
}

static bool propagate(State *s) {
    size_t words = s->plan->woken / 64 + 1;
    while (settle(s)) {
        while (s->first_awake < words && !s->awake[s->first_awake]) s->first_awake++;
        if (s->first_awake == words) return true;
        uint64_t *awake = &s->awake[s->first_awake];
        size_t number = 64 * s->first_awake + lowest_bit(*awake);
        *awake &= *awake - 1;
        if (!narrow(s, number)) break;
    }
    memset(s->awake + s->first_awake, 0, (words - s->first_awake) * sizeof *s->awake);
    s->first_awake = words;
    return false;
}

/* A symbol with just two places in a full unit may be a better guess than any cell. */
static void choose_place(const State *s, float best, Decision *decision) {
    const Program *p = s->plan->p;
    for (const Distinct *unit = p->distinct.at, *end = unit + p->distinct.count; unit < end; unit++) {
        const uint32_t *cells = p->references.at + unit->first;
        Mask once = NONE, twice = NONE, often = NONE;
        for (size_t i = 0; i < unit->count; i++) {
            often = either(often, both(twice, s->masks[cells[i]]));
            twice = either(twice, both(once, s->masks[cells[i]]));
            once = either(once, s->masks[cells[i]]);
        }
        Mask paired = size_of(once) == unit->count ? less(twice, often) : NONE;
        for (size_t i = 0; i < unit->count && any(paired); i++) {
            Mask own = both(s->masks[cells[i]], paired);
            if (any(own) && s->heat[cells[i]] * PLACE_SHARE > best)
                best = s->heat[cells[i]] * PLACE_SHARE, decision->cell = cells[i], decision->code = first(own);
        }
    }
}

/* The cell that has failed most lately, for its number of candidates. Returns false if none is open. */
static bool choose(State *s, Decision *decision) {
    size_t cells = s->plan->p->cells, compared = 0, fewest = 0;
    while (s->first_open < cells && !is_open(s->masks[s->first_open])) s->first_open++;
    float best = -1;
    for (size_t cell = s->first_open; cell < cells && compared < MOST_CELLS_COMPARED; cell++) {
        if (!is_open(s->masks[cell])) continue;
        size_t size = size_of(s->masks[cell]);
        compared++;
        if (s->heat[cell] > best * (float)size) best = s->heat[cell] / (float)size, fewest = size, decision->cell = (uint32_t)cell;
        if (size == 2 && !s->failures) break;
    }
    s->work -= (int64_t)compared + 4;
    if (!compared) return false;
    decision->code = first(s->masks[decision->cell]);
    if (fewest > 2 && s->failures && cells <= MOST_CELLS_COMPARED) choose_place(s, best, decision);
    return true;
}

static void cool(State *s) {
    s->failures++;
    if ((s->warmth *= COOLING) < 1e20f) return;
    for (size_t cell = 0; cell < s->plan->p->cells; cell++) s->heat[cell] = s->heat[cell] * 1e-20f + 1e-10f;
    s->warmth *= 1e-20f;
}

/* Takes back the latest decision, and rules its symbol out. */
static bool retreat(State *s) {
    if (!s->depth) return false;
    const Decision *decision = &s->decisions[--s->depth];
    while (s->changes > decision->changes) {
        const Change *change = &s->trail[--s->changes];
        s->masks[change->cell] = change->before;
        s->is_placed[change->cell] &= !is_open(change->before);
    }
    s->settled = s->changes;
    s->first_open = decision->first_open;
    return strike(s, decision->cell, only(decision->code));
}

static Progress resume(void *opaque, int64_t *work, uint8_t *solution) {
    State *s = opaque;
    Progress progress = OUT_OF_WORK;
    for (s->work = *work; progress == OUT_OF_WORK && s->work > 0;) {
        Decision decision = {0};
        if (s->is_stuck) {
            if ((s->is_stuck = !retreat(s))) progress = EXHAUSTED;
        } else if (!propagate(s)) {
            if (s->depth) warm(s, s->decisions[s->depth - 1].cell, 1);
            cool(s);
            s->is_stuck = true;
        } else if (choose(s, &decision)) {
            decision.changes = (uint32_t)s->changes, decision.first_open = (uint32_t)s->first_open;
            s->decisions[s->depth++] = decision;
            keep(s, decision.cell, only(decision.code));
        } else {
            for (size_t cell = 0; cell < s->plan->p->cells; cell++) solution[cell] = (uint8_t)first(s->masks[cell]);
            s->is_stuck = true;
            progress = FOUND;
        }
    }
    *work = s->work;
    return progress;
}

const Searcher SEARCHER = {make_plan, release_plan, make_state, release_state, begin, resume};
