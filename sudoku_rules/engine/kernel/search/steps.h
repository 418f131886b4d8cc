/* The search itself: narrow until nothing changes, guess a symbol, and take it back if that fails. It keeps
 * its own stack, so depth costs only memory. Each width of mask includes this, and names its SEARCHER. */
#include "planner.h"
#include "propagate.h"

/* Puts a clue in its slot and takes it from the peers. It needs no trail, as it is never taken back. */
static inline void place_clue(const Plan *plan, Mask *masks, size_t slot, unsigned code) {
    Mask symbol = only(code);
    masks[slot] = both(masks[slot], symbol);
    size_t end = plan->peer_starts[slot + 1];
    for (size_t i = plan->peer_starts[slot]; i < end; i++) {
        uint32_t peer = plan->peers[i];
        masks[peer] = without(masks[peer], symbol);
    }
}

static void begin(void *state, const uint8_t *codes, const Candidate *struck, size_t struck_count) {
    Search *search = state;
    const Plan *plan = search->plan;
    size_t slot_count = plan->p->slot_count;
    Mask *masks = search->masks;

    memcpy(masks, plan->allowed, slot_count * sizeof *masks);
    for (size_t i = 0; i < struck_count; i++) {
        masks[struck[i].slot] = without(masks[struck[i].slot], only(struck[i].code));
    }
    for (size_t slot = 0; slot < slot_count; slot++) {
        bool is_clue = codes[slot] != BLANK;
        search->is_placed[slot] = is_clue;
        if (is_clue) place_clue(plan, masks, slot, codes[slot]);
    }

    /* Every slot starts on the trail, so that every check is woken. */
    for (size_t slot = 0; slot < slot_count; slot++) {
        search->trail[slot] = (Change){masks[slot], (uint32_t)slot};
        search->heat[slot] = plan->first_heat[slot];
    }
    search->trail_length = slot_count;
    search->settled_length = 0;
    memset(search->awake, 0, awake_word_count(plan) * sizeof *search->awake);
    search->first_awake_word = 0;
    search->guess_count = 0;
    search->first_open = 0;
    search->must_retreat = false;
    search->warmth = 1;
    search->failure_count = 0;
    search->branch_length = 0;
    search->old_branches.count = 0;
    search->failures_in_run = FAILURES_IN_FIRST_RUN;
    search->next_restart = FAILURES_IN_FIRST_RUN;
}

static inline void make_guess(Search *search, Candidate candidate) {
    search->guesses[search->guess_count++] = (Guess){
        .candidate = candidate,
        .trail_length = (uint32_t)search->trail_length,
        .branch_length = (uint32_t)search->branch_length,
        .first_open = (uint32_t)search->first_open,
    };
    search->branch[search->branch_length++] = (Decision){candidate, .is_guess = true};
    keep(search, candidate.slot, only(candidate.code));
}

/* Undoes the latest changes, until the trail has that length. */
static inline void undo_changes(Search *search, size_t trail_length) {
    for (size_t length = search->trail_length; length > trail_length; length--) {
        const Change *change = &search->trail[length - 1];
        search->masks[change->slot] = change->before;
        search->is_placed[change->slot] &= !is_open(change->before);
    }
    search->trail_length = trail_length;
    search->settled_length = trail_length;
}

/* Takes back the latest guess, and rules its symbol out. Returns false if there is no guess to take back. */
static bool retreat(Search *search) {
    if (search->guess_count == 0) return false;
    search->guess_count--;
    const Guess *guess = &search->guesses[search->guess_count];
    undo_changes(search, guess->trail_length);
    search->first_open = guess->first_open;
    search->branch_length = guess->branch_length;
    search->branch[search->branch_length++] = (Decision){guess->candidate, .is_guess = false};
    return strike(search, guess->candidate.slot, only(guess->candidate.code));
}

/* Takes back every guess, and begins a longer run. */
static void restart(Search *search) {
    search->failures_in_run += search->failures_in_run / 2;
    search->next_restart = search->failure_count + search->failures_in_run;
    if (search->guess_count == 0 || !keep_branch(search)) return;
    const Guess *first = &search->guesses[0];
    undo_changes(search, first->trail_length);
    search->first_open = first->first_open;
    search->branch_length = first->branch_length;
    search->guess_count = 0;
}

static void write_solution(const Search *search, uint8_t *solution) {
    const Mask *masks = search->masks;
    size_t slot_count = search->plan->p->slot_count;
    for (size_t slot = 0; slot < slot_count; slot++) solution[slot] = (uint8_t)first_code(masks[slot]);
}

static inline Progress search_while_work_lasts(Search *search, uint8_t *solution) {
    while (search->work > 0) {
        Candidate candidate;
        if (search->must_retreat) {
            if (!retreat(search)) return EXHAUSTED;
            search->must_retreat = false;
        } else if (!propagate(search)) {
            record_failure(search);
            search->must_retreat = true;
        } else if (search->failure_count >= search->next_restart) {
            restart(search);
        } else if (choose(search, &candidate)) {
            make_guess(search, candidate);
        } else {
            write_solution(search, solution);
            search->must_retreat = true;
            return FOUND;
        }
    }
    return OUT_OF_WORK;
}

static Progress resume(void *state, int64_t *work, uint8_t *solution) {
    Search *search = state;
    search->work = *work;
    Progress progress = search_while_work_lasts(search, solution);
    *work = search->work;
    return progress;
}

const Searcher SEARCHER = {
    .make_plan = make_plan,
    .release_plan = release_plan,
    .make_state = make_state,
    .release_state = release_state,
    .begin = begin,
    .resume = resume,
};
