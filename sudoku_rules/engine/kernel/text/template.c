/* Reads the records that are written just like one that Python has read.
 *
 * The text is followed by a NUL, which no step accepts, so only a step that takes several bytes at once has
 * to mind the end. No step but LINE_END accepts the end of a line. */
#include "json.h"
#include "scan.h"

/* ---- Preparing a template ---- */

/* The classes of byte. cut_words also uses the first two as masks, which keep a word and clear it. */
enum { IN_WORD = -1, SPACE = 0, ENDS_WORDS = 2 };

/* Returns the bucket that has the word, or else the empty one where it would go. */
static inline size_t bucket_of(const Vocabulary *vocabulary, uint32_t word) {
    const uint32_t golden_ratio = 2654435761u; /* of 2 to the 32: Knuth's multiplier for hashing */
    uint32_t hash = word * golden_ratio;
    size_t bucket = hash >> (32 - BUCKET_BITS);
    while (vocabulary->words[bucket] != word && vocabulary->words[bucket] != 0) {
        bucket = (bucket + 1) % BUCKET_COUNT;
    }
    return bucket;
}

/* Returns false if the word is empty, or has a space or a control character. */
static bool add_word(Vocabulary *vocabulary, Entry entry) {
    if (entry.word == 0) return false;
    for (uint32_t rest = entry.word; rest != 0; rest >>= 8) {
        uint8_t byte = (uint8_t)rest;
        if (byte <= ' ') return false;
        vocabulary->byte_classes[byte] = IN_WORD;
    }
    size_t bucket = bucket_of(vocabulary, entry.word);
    vocabulary->words[bucket] = entry.word;
    vocabulary->packed[bucket] = (uint8_t)entry.packed;
    if (entry.word < BYTE_VALUES) vocabulary->packed_of_byte[entry.word] = (uint8_t)entry.packed;
    return true;
}

bool add_words(Vocabulary *vocabulary, const Entry *entries, size_t count) {
    if (count > MOST_WORDS) return false;
    memset(vocabulary->byte_classes, ENDS_WORDS, sizeof vocabulary->byte_classes);
    vocabulary->byte_classes[' '] = SPACE;
    for (size_t i = 0; i < count; i++) {
        if (!add_word(vocabulary, entries[i])) return false;
    }
    return true;
}

bool prepare_template(Template *template) {
    uint64_t text_size = 0;
    uint64_t item_counts[BOARD_ROLES] = {0};
    for (size_t i = 0; i < template->steps.count; i++) {
        const Step *step = &template->steps.items[i];
        if (step->kind > DIGITS || step->role >= BOARD_ROLES) return false;
        if (step->kind == TEXT) text_size += step->count;
        if (step->kind == PACKED || step->kind == WORDS) item_counts[step->role] += step->count;
        if (step->kind == LINE_END) template->line_count++;
    }
    bool has_puzzle = item_counts[PUZZLE] > 0;
    template->board_count = has_puzzle ? 2 : 1;

    if (template->steps.count == 0 || template->slot_count == 0) return false;
    if (template->steps.items[template->steps.count - 1].kind != LINE_END) return false;
    if (text_size != template->texts.count) return false;
    if (memchr(template->texts.items, '\0', template->texts.count)) return false;
    if (has_puzzle && item_counts[PUZZLE] != template->slot_count) return false;
    return item_counts[ANSWER] == template->slot_count;
}

/* ---- The steps. Each returns what follows the bytes that it takes, or NULL if they are not there. ---- */

static inline const uint8_t *take_text(const uint8_t *next, const uint8_t *expected, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (next[i] != expected[i]) return NULL;
    }
    return next + count;
}

static inline const uint8_t *take_line_end(const uint8_t *next) {
    if (next[0] == '\n') return next + 1;
    if (next[0] != '\r') return NULL;
    return next[1] == '\n' ? next + 2 : next + 1;
}

static inline const uint8_t *take_packed(const uint8_t *next, const uint8_t *end,
                                         const Vocabulary *vocabulary, size_t count, uint8_t *board) {
    if ((size_t)(end - next) < count) return NULL;
    for (size_t i = 0; i < count; i++) {
        uint8_t packed = vocabulary->packed_of_byte[next[i]];
        if (packed == NOT_A_WORD) return NULL;
        board[i] = packed;
    }
    return next + count;
}

/* Takes `count` words, at least one, and keeps the last eight bytes of each. The lengths of words and of gaps
 * cannot be predicted, so nothing here branches on them: the word so far is stored at every byte, and
 * counted only at the first byte after it. */
static inline const uint8_t *cut_words(const uint8_t *next, const Vocabulary *vocabulary, size_t count,
                                       uint64_t *words) {
    uint64_t word = 0;
    size_t cut_count = 0;
    for (;; next++) {
        uint64_t byte_class = (uint64_t)vocabulary->byte_classes[*next];
        uint64_t has_ended = (word != 0) & ~byte_class; /* of the classes, only IN_WORD is odd */
        words[cut_count] = word;
        cut_count += has_ended;
        if (cut_count == count) return next;
        if (byte_class == (uint64_t)ENDS_WORDS) return NULL;
        word = ((word << 8) | *next) & byte_class;
    }
}

/* Writes each word's packed byte. Returns false if one is not in the vocabulary. */
static inline bool look_up_words(const Vocabulary *vocabulary, const uint64_t *words, size_t count,
                                 uint8_t *board) {
    for (size_t i = 0; i < count; i++) {
        if (words[i] > UINT32_MAX) return false;
        uint8_t packed = vocabulary->packed[bucket_of(vocabulary, (uint32_t)words[i])];
        if (packed == NOT_A_WORD) return false;
        board[i] = packed;
    }
    return true;
}

static inline const uint8_t *take_words(const uint8_t *next, const Vocabulary *vocabulary, size_t count,
                                        uint8_t *board) {
    enum { AT_ONCE = 64 };
    while (count > 0) {
        uint64_t words[AT_ONCE];
        size_t word_count = min_size(count, AT_ONCE);
        next = cut_words(next, vocabulary, word_count, words);
        if (!next || !look_up_words(vocabulary, words, word_count, board)) return NULL;
        board += word_count;
        count -= word_count;
    }
    while (*next == ' ') next++;
    return next;
}

/* Takes all the steps, and writes the record's answer and then its puzzle to `boards`. */
static const uint8_t *take_record(const uint8_t *next, const uint8_t *end, const Template *template,
                                  uint8_t *boards) {
    const uint8_t *expected_text = template->texts.items;
    uint8_t *unwritten[BOARD_ROLES] = {[ANSWER] = boards, [PUZZLE] = boards + template->slot_count};
    const Step *steps_end = template->steps.items + template->steps.count;
    for (const Step *step = template->steps.items; step < steps_end; step++) {
        size_t count = step->count;
        switch (step->kind) {
        case TEXT:
            next = take_text(next, expected_text, count);
            expected_text += count;
            break;
        case LINE_END:
            next = take_line_end(next);
            break;
        case PACKED:
            next = take_packed(next, end, &template->vocabularies[step->role], count, unwritten[step->role]);
            unwritten[step->role] += count;
            break;
        case WORDS:
            next = take_words(next, &template->vocabularies[step->role], count, unwritten[step->role]);
            unwritten[step->role] += count;
            break;
        case JSON_SCALAR:
            next = take_json_scalar(next);
            break;
        case FIELD:
            next = take_field(next, end, (uint8_t)count);
            break;
        default: /* DIGITS */
            next = take_digits(next, count);
        }
        if (!next) return NULL;
    }
    return next;
}

/* ---- A whole text ---- */

/* Returns false if there is no memory. */
static inline bool add_item(Matches *matches, int64_t start, size_t line_number) {
    return append_number(&matches->starts, start) &&
           append_number(&matches->line_numbers, (int64_t)line_number);
}

/* Adds a line that starts no record, or the end of the text. Returns false if there is no memory. */
static inline bool add_unmatched(Matches *matches, const Template *template, size_t line_number) {
    /* The record before may go on here, so Python must read that too. */
    if (template->needs_next && matches->starts.count > 0) {
        matches->starts.items[matches->starts.count - 1] = NO_BOARD;
    }
    return add_item(matches, NO_BOARD, line_number);
}

bool match_template(const uint8_t *text, size_t size, const Template *template, Matches *matches) {
    LineCutter cutter = make_line_cutter(text, size);
    size_t line_number = 0;
    size_t start = 0;
    while (start < size) {
        uint8_t *boards = matches->boards + matches->boards_size;
        const uint8_t *record_end = take_record(text + start, text + size, template, boards);
        if (record_end) {
            if (!add_item(matches, (int64_t)matches->boards_size, line_number)) return false;
            matches->boards_size += template->board_count * template->slot_count;
            start = (size_t)(record_end - text);
            line_number += template->line_count;
        } else {
            if (!add_unmatched(matches, template, line_number)) return false;
            start = find_line_break(&cutter, start).next_start;
            line_number++;
        }
    }
    return add_unmatched(matches, template, line_number);
}
