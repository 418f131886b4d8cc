/* Checks a program's tables once, so that no later loop needs a bounds test, and derives the rest. */
#include "kernel.h"

static bool fits(uint64_t first, uint64_t count, size_t size) { return first + count <= size; }

static bool is_in_bounds(const Program *p, uint32_t *table_states) {
    size_t references = p->references.count, lookups = p->lookups.count, planes = (p->symbols + 7) / 8;
    bool ok = p->weights.count == references && (!p->blames.count || p->blames.count == p->checks);
    for (size_t i = 0; i < references; i++) ok &= p->references.at[i] < p->cells;
    for (size_t i = 0; i < p->allowed.count; i++) {
        const Allowed *check = &p->allowed.at[i];
        ok &= check->cell < p->cells && fits(check->lookup, p->pitch, lookups);
    }
    for (size_t i = 0; i < p->distinct.count; i++) {
        const Distinct *check = &p->distinct.at[i];
        ok &= check->count <= MAX_SYMBOLS && fits(check->first, check->count, references);
    }
    for (size_t i = 0; i < p->pairs.count; i++) {
        const Pair *check = &p->pairs.at[i];
        ok &= check->a < p->cells && check->b < p->cells && fits(check->lookup, planes * p->pitch, lookups);
    }
    for (size_t i = 0; i < p->sums.count; i++)
        ok &= fits(p->sums.at[i].cells.first, p->sums.at[i].cells.count, references) &&
              fits(p->sums.at[i].heights, p->pitch, p->heights.count);
    for (const Sum *sum = p->sums.at, *end = sum + p->sums.count; ok && sum < end; sum++) {
        uint64_t apart = 0; /* each reference is one less than the length of a run */
        ok = fits(sum->apart.first, sum->apart.count, references);
        for (size_t k = 0; ok && k < sum->apart.count; k++) apart += p->references.at[sum->apart.first + k] + 1;
        ok = ok && apart <= sum->cells.count;
    }
    for (size_t i = 0; i < p->heights.count; i++) ok &= p->heights.at[i] >= 0;
    for (size_t i = 0; i < p->connected.count; i++) {
        const Connected *check = &p->connected.at[i];
        size_t count = check->cells.count;
        ok &= fits(check->cells.first, count, references) && fits(check->links, 4 * (uint64_t)count, references) &&
              fits(check->lookup, p->pitch, lookups);
        for (size_t k = 0; ok && k < 4 * count; k++) ok &= p->references.at[check->links + k] < count;
    }
    for (const Blame *blame = p->blames.at, *end = blame + p->blames.count; blame < end; blame++)
        ok &= blame->leader < p->checks && fits(blame->cells.first, blame->cells.count, references);
    for (size_t i = 0, read_to = 0; i < p->automata.count; i++) {
        const Automaton *check = &p->automata.at[i];
        ok &= fits(check->cells.first, check->cells.count, references) && check->start < check->states &&
              fits(check->table, (uint64_t)check->states * p->symbols, p->transitions.count);
        /* Tables are shared, and laid out in order of first use, so each is read here just once. */
        if (ok && check->table == read_to) {
            table_states[check->table / p->symbols] = check->states;
            for (size_t k = 0; k < check->states * p->symbols; k++) ok &= p->transitions.at[read_to++] < check->states;
        }
        ok = ok && check->table % p->symbols == 0 && table_states[check->table / p->symbols] == check->states;
    }
    return ok;
}

/* Regroup the distinct checks by cell, so that one board takes one step per cell and not per reference. */
static bool gather_memberships(Program *p) {
    size_t references = 0, count = 0;
    for (size_t i = 0; i < p->distinct.count; i++) references += p->distinct.at[i].count;
    p->memberships = calloc(references + 1, sizeof *p->memberships);
    p->membership_ends = calloc(p->distinct.count / 64 + 1, sizeof *p->membership_ends);
    size_t *latest = calloc(p->cells, sizeof *latest); /* one past each cell's newest membership */
    bool ok = p->memberships && p->membership_ends && latest;
    for (size_t i = 0; ok && i < p->distinct.count; i++) {
        size_t group_start = i < 64 ? 0 : p->membership_ends[i / 64 - 1];
        for (size_t k = 0; k < p->distinct.at[i].count; k++) {
            uint32_t cell = p->references.at[p->distinct.at[i].first + k];
            if (latest[cell] <= group_start) {
                p->memberships[count++].cell = cell;
                latest[cell] = count;
            }
            p->memberships[latest[cell] - 1].checks |= (uint64_t)1 << i % 64;
        }
        p->membership_ends[i / 64] = count;
    }
    free(latest);
    return ok;
}

static bool shape_sums(Program *p) {
    p->sum_shapes = calloc(p->sums.count + 1, sizeof *p->sum_shapes);
    p->narrow_heights = malloc(p->heights.count + 1);
    if (!p->sum_shapes || !p->narrow_heights) return false;
    for (size_t i = 0; i < p->heights.count; i++) p->narrow_heights[i] = (uint8_t)p->heights.at[i];
    for (size_t i = 0; i < p->sums.count; i++) {
        const Sum *check = &p->sums.at[i];
        int32_t span = 0;
        int64_t reach = 0;
        for (size_t code = 0; code < p->pitch; code++)
            if (p->heights.at[check->heights + code] > span) span = p->heights.at[check->heights + code];
        for (size_t k = 0; k < check->cells.count; k++) reach += llabs(p->weights.at[check->cells.first + k]);
        p->sum_shapes[i] = (SumShape){span, span <= 255 && reach * span < INT16_MAX};
    }
    return true;
}

/* A state begins a new position if it leads into the current one. */
static bool find_layers(Program *p) {
    p->opens_layer = calloc(p->transitions.count / p->symbols + 1, sizeof *p->opens_layer);
    for (size_t i = 0, read_to = 0; p->opens_layer && i < p->automata.count; i++) {
        const Automaton *check = &p->automata.at[i];
        if (check->table != read_to) continue;
        for (size_t state = ACCEPT + 1, first = DEAD; state < check->states; state++) {
            bool opens = false;
            for (size_t code = 0; code < p->symbols; code++)
                opens |= p->transitions.at[read_to + state * p->symbols + code] >= first;
            if (opens) first = state;
            p->opens_layer[read_to / p->symbols + state] = opens;
        }
        read_to += check->states * p->symbols;
    }
    return p->opens_layer;
}

Preparation prepare_program(Program *p) {
    if (p->cells < 1 || p->cells > MAX_CELLS || p->symbols < 1 || p->symbols > MAX_SYMBOLS) return BAD_TABLES;
    p->pitch = (p->symbols + 15) / 16 * 16;
    p->checks = p->allowed.count + p->distinct.count + p->pairs.count + p->sums.count + p->automata.count +
                p->connected.count;
    uint32_t *table_states = calloc(p->transitions.count / p->symbols + 1, sizeof *table_states);
    if (!table_states) return NO_MEMORY;
    bool ok = is_in_bounds(p, table_states);
    free(table_states);
    if (!ok) return BAD_TABLES;
    for (size_t i = 0; i < p->connected.count; i++)
        if (p->connected.at[i].cells.count > p->largest_area) p->largest_area = p->connected.at[i].cells.count;
    for (size_t i = 0; i < p->automata.count; i++)
        if (p->automata.at[i].states > p->most_states) p->most_states = p->automata.at[i].states;
    return gather_memberships(p) && shape_sums(p) && find_layers(p) ? PREPARED : NO_MEMORY;
}

void release_program(Program *p) {
    free(p->sum_shapes);
    free(p->narrow_heights);
    free(p->opens_layer);
    free(p->memberships);
    free(p->membership_ends);
}

bool make_scratch(Scratch *scratch, const Program *p) {
    scratch->search = 0;
    scratch->visits = calloc(p->most_states + 1, sizeof *scratch->visits);
    scratch->choices = malloc((p->most_states + 1) * sizeof *scratch->choices);
    scratch->area = malloc((2 * p->largest_area + 1) * sizeof *scratch->area);
    scratch->areas = scratch->area ? scratch->area + p->largest_area : NULL;
    return scratch->area && scratch->visits && scratch->choices;
}

void release_scratch(Scratch *scratch) {
    free(scratch->area);
    free(scratch->visits);
    free(scratch->choices);
}
