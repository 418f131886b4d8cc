/* Narrows a sum. Its open cells are gathered in terms: one for each cell, or for each run of cells that differ. */

enum { MOST_COMBINATIONS = 40 };

static inline int64_t floored(int64_t a, int64_t b) { return b == 1 ? a : a / b - (a % b < 0); }

/* The least and the most that the heights of a term's cells can come to. Returns false if they cannot differ. */
static inline bool measure(const State *s, Term *term, const Scale *scale, const int32_t *heights) {
    const uint32_t *cells = s->open + term->first;
    Mask mask = s->masks[cells[0]], all = below((int64_t)s->plan->p->symbols);
    unsigned code;
    term->least = term->most = 0, term->lowest = term->highest = NONE;
    if (scale->is_counting) {
        for (size_t i = 0; i < term->count; i++) {
            /* Each takes the nearest symbol to its own end that no other has taken. */
            Mask own = s->masks[cells[i]], free = less(all, term->used);
            Mask up = less(free, either(term->lowest, below(first(own))));
            Mask down = both(less(free, term->highest), below(last(own) + 1));
            if (!any(up) || !any(down)) return false;
            term->least += code = first(up), term->lowest = either(term->lowest, only(code));
            term->most += code = last(down), term->highest = either(term->highest, only(code));
        }
    } else if (any(scale->ones)) {
        term->least = !any(less(mask, scale->ones)), term->most = any(both(mask, scale->ones));
    } else {
        term->least = INT32_MAX;
        EACH_CODE(code, mask) {
            if (heights[code] < term->least) term->least = heights[code];
            if (heights[code] > term->most) term->most = heights[code];
        }
    }
    return true;
}

#if MASK_BITS == 16
/* Keeps what the combinations that add up to `least` to `most` use, if they are few enough to try. */
static bool combine(State *s, const Term *term, int64_t least, int64_t most) {
    const Plan *plan = s->plan;
    const uint32_t *cells = s->open + term->first, *starts = plan->combination_starts + term->count * plan->totals;
    size_t count = term->count;
    if (starts[most + 1] - starts[least] > MOST_COMBINATIONS) return true;
    Mask masks[16], kept[16] = {0}, all = 0, required = UINT16_MAX;
    for (size_t i = 0; i < count; i++) all |= masks[i] = s->masks[cells[i]];
    for (size_t at = starts[least]; at < starts[most + 1]; at++) {
        Mask set = plan->combinations[at], taken = 0, clash = 0;
        if (set & ~all) continue;
        for (size_t i = 0; i < count; i++) {
            Mask own = masks[i] & set, single = is_open(own) ? 0 : own;
            clash |= (taken & single) | !own;
            taken |= single;
        }
        if (clash) continue;
        for (size_t i = 0; i < count; i++) kept[i] |= masks[i] & set & (is_open(masks[i] & set) ? ~taken : taken);
        required &= set;
    }
    Mask once = 0, twice = 0;
    for (size_t i = 0; i < count; i++) {
        if (!keep(s, cells[i], kept[i])) return false;
        twice |= once & kept[i], once |= kept[i];
    }
    return place_hidden(s, cells, count, required & ~twice) && point(s, cells, count, required & twice);
}
#endif

/* Keeps the symbols with which a term's heights can come to between `least` and `most`. */
static inline bool fit(State *s, const Term *term, const Scale *scale, const int32_t *heights, int64_t least,
                       int64_t most) {
    if (least <= term->least && most >= term->most) return true;
    least = least < term->least ? term->least : least, most = most > term->most ? term->most : most;
    if (least > most) return false;
    Mask kept = NONE;
    unsigned code;
    if (scale->is_counting)
        kept = less(below(last(term->lowest) + most - term->least + 1), below(first(term->highest) - (term->most - least)));
    else
        EACH_CODE(code, s->masks[s->open[term->first]])
            if (heights[code] >= least && heights[code] <= most) kept = either(kept, only(code));
    for (size_t i = 0; i < term->count; i++)
        if (!keep(s, s->open[term->first + i], kept)) return false;
#if MASK_BITS == 16
    if (term->count > 1 && s->plan->combinations) return combine(s, term, least, most);
#endif
    return true;
}

static bool narrow_sum(State *s, const Sum *check, const Scale *scale) {
    const Program *p = s->plan->p;
    const uint32_t *cells = p->references.at + check->cells.first;
    const int32_t *weights = p->weights.at + check->cells.first, *heights = p->heights.at + check->heights;
    int64_t low = check->low, high = check->high, least = 0, most = 0;
    uint32_t terms = 0, open = 0;
    for (size_t at = 0, run = 0; at < check->cells.count; run++) {
        size_t size = scale->is_counting && run < check->apart.count ? p->references.at[check->apart.first + run] + 1 : 1;
        int64_t weight = weights[at], placed = 0;
        Term *term = &s->terms[terms];
        term->first = open, term->weight = weight, term->used = NONE;
        for (size_t end = at + size; at < end; at++) {
            Mask mask = s->masks[cells[at]];
            if (is_open(mask)) s->open[open++] = cells[at];
            else placed += heights[first(mask)], term->used = either(term->used, mask);
        }
        low -= weight * placed, high -= weight * placed;
        if (!(term->count = open - term->first)) continue;
        if (!measure(s, term, scale, heights)) return false;
        least += weight * (weight > 0 ? term->least : term->most);
        most += weight * (weight > 0 ? term->most : term->least);
        terms++;
    }
    if (least > high || most < low) return false;
    if (least >= low && most <= high) return true;
    for (const Term *term = s->terms, *end = term + terms; term < end; term++) {
        /* How far the whole may rise from its least and fall from its most, in this term's heights. */
        int64_t weight = term->weight;
        if (!weight) continue;
        int64_t rise = floored(high - least, llabs(weight)), fall = floored(most - low, llabs(weight));
        if (!fit(s, term, scale, heights, term->most - (weight > 0 ? fall : rise), term->least + (weight > 0 ? rise : fall)))
            return false;
    }
    return true;
}
