/* Reads the records that are written just like one that Python has read.
 *
 * The text is followed by a NUL, which no step accepts, so only a step that takes several bytes at once has
 * to mind the end. No step but LINE_END accepts the end of a line. */
#include "text.h"

enum { LONGEST_NUMBER = 30 };
enum { IN_WORD = -1, SPACE = 0, ENDS_WORDS = 2 }; /* as masks, the first keeps a word and the second clears it */

static inline size_t slot_of(const Vocabulary *vocabulary, uint32_t word) {
    size_t slot = (uint32_t)(word * 2654435761u) >> (32 - SLOT_BITS);
    while (vocabulary->words[slot] != word && vocabulary->words[slot]) slot = (slot + 1) % (1 << SLOT_BITS);
    return slot;
}

/* The vocabulary starts as all 0. A word has its last byte lowest. */
bool add_words(Vocabulary *vocabulary, const Entry *entries, size_t count) {
    if (count > MOST_WORDS) return false;
    memset(vocabulary->kinds, ENDS_WORDS, sizeof vocabulary->kinds);
    vocabulary->kinds[' '] = SPACE;
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        if (!entry->word) return false;
        for (uint32_t rest = entry->word; rest; rest >>= 8) {
            if ((rest & 255) <= ' ') return false;
            vocabulary->kinds[rest & 255] = IN_WORD;
        }
        size_t slot = slot_of(vocabulary, entry->word);
        vocabulary->words[slot] = entry->word;
        vocabulary->cells[slot] = (uint8_t)entry->cell;
        if (entry->word < 256) vocabulary->single[entry->word] = (uint8_t)entry->cell;
    }
    return true;
}

/* Whether the steps use up the texts, end with a line, and fill one board or two exactly. */
bool prepare_template(Template *t) {
    uint64_t texts = 0, cells[2] = {0, 0};
    for (const Step *step = t->steps.at, *end = step + t->steps.count; step < end; step++) {
        if (step->kind > DIGITS || step->board > 1) return false;
        if (step->kind == TEXT) texts += step->count;
        if (step->kind == PACKED || step->kind == WORDS) cells[step->board] += step->count;
        t->lines += step->kind == LINE_END;
    }
    t->boards = cells[1] ? 2 : 1;
    return t->lines && t->steps.at[t->steps.count - 1].kind == LINE_END && texts == t->texts.count &&
           !memchr(t->texts.at, 0, t->texts.count) && t->cells && cells[0] == t->cells &&
           cells[t->boards - 1] == t->cells;
}

/* Each function below returns what follows the bytes that it takes, or NULL if they are not there. */

static inline const uint8_t *take_packed(const uint8_t *at, const uint8_t *end, const Vocabulary *vocabulary,
                                         size_t count, uint8_t *cells) {
    if ((size_t)(end - at) < count) return NULL;
    for (size_t i = 0; i < count; i++)
        if (!(cells[i] = vocabulary->single[at[i]])) return NULL;
    return at + count;
}

/* The lengths of words and of gaps cannot be predicted, so words are cut out with no branch, and then looked up. */
static inline const uint8_t *take_words(const uint8_t *at, const Vocabulary *vocabulary, size_t count, uint8_t *cells) {
    enum { AT_ONCE = 64 };
    for (size_t wanted; count; count -= wanted) {
        uint64_t words[AT_ONCE], word = 0;
        wanted = count < AT_ONCE ? count : AT_ONCE;
        for (size_t cut = 0;; at++) {
            uint64_t kind = (uint64_t)vocabulary->kinds[*at];
            words[cut] = word;
            cut += (word != 0) & ~kind;
            if (cut == wanted) break;
            if (kind == (uint64_t)ENDS_WORDS) return NULL;
            word = (word << 8 | *at) & kind;
        }
        for (size_t i = 0; i < wanted; i++)
            if (words[i] >> 32 || !(*cells++ = vocabulary->cells[slot_of(vocabulary, (uint32_t)words[i])])) return NULL;
    }
    while (*at == ' ') at++;
    return at;
}

static inline const uint8_t *take_digits(const uint8_t *at, size_t most) {
    const uint8_t *start = at;
    while (*at >= '0' && *at <= '9') at++;
    return at > start && (size_t)(at - start) <= most ? at : NULL;
}

static const uint8_t *take_json_string(const uint8_t *at) {
    for (at++; *at != '"'; at++) {
        if (*at < ' ') return NULL;
        if (*at != '\\') continue;
        if (*++at == 'u') {
            for (int digit = 0; digit < 4; digit++)
                if (!*++at || !strchr("0123456789abcdefABCDEF", *at)) return NULL;
        } else if (!*at || !strchr("\"\\/bfnrt", *at)) {
            return NULL;
        }
    }
    return at + 1;
}

static const uint8_t *take_json_scalar(const uint8_t *at) {
    static const char *const NAMES[] = {"null", "true", "false"};
    if (*at == '"') return take_json_string(at);
    for (size_t i = 0; *at > '9' && i < 3; i++)
        if (!strncmp((const char *)at, NAMES[i], strlen(NAMES[i]))) return at + strlen(NAMES[i]);
    at += *at == '-';
    at = take_digits(at, *at == '0' ? 1 : LONGEST_NUMBER);
    if (at && *at == '.') at = take_digits(at + 1, LONGEST_NUMBER);
    if (at && (*at | 32) == 'e') at = take_digits(at + 1 + (at[1] == '+' || at[1] == '-'), LONGEST_NUMBER);
    return at;
}

static const uint8_t *take_record(const uint8_t *at, const uint8_t *end, const Template *t, uint8_t *cells) {
    const uint8_t *text = t->texts.at;
    uint8_t *boards[2] = {cells, cells + t->cells};
    for (const Step *step = t->steps.at, *last = step + t->steps.count; at && step < last; step++) {
        size_t count = step->count, length = 0;
        switch (step->kind) {
        case TEXT:
            while (count--)
                if (*at++ != *text++) return NULL;
            break;
        case LINE_END: at = *at == '\n' ? at + 1 : *at == '\r' ? at + 1 + (at[1] == '\n') : NULL; break;
        case PACKED:
            at = take_packed(at, end, &t->vocabularies[step->board], count, boards[step->board]);
            boards[step->board] += count;
            break;
        case WORDS:
            at = take_words(at, &t->vocabularies[step->board], count, boards[step->board]);
            boards[step->board] += count;
            break;
        case JSON_SCALAR: at = take_json_scalar(at); break;
        case FIELD: at = skip_field(at, &length, (size_t)(end - at), (uint8_t)count) ? at + length : NULL; break;
        default: at = take_digits(at, count);
        }
    }
    return at;
}

/* For each record, and each line that starts none: where its cells were put or -1, and its line. One more
 * gives the number of lines. `cells` has room for the size of the text and two more boards. Returns false if
 * there is no memory. */
bool match_template(const uint8_t *text, size_t size, const Template *t, uint8_t *cells, size_t *used, Found *found) {
    LineEnds ends = line_ends(text, size);
    size_t line = 0;
    for (size_t at = 0;;) {
        const uint8_t *next = at < size ? take_record(text + at, text + size, t, cells + *used) : NULL;
        if (!next && t->needs_next && found->count) found->columns[0][found->count - 1] = -1;
        if (!add_found(found, next ? (int64_t)*used : -1, (int64_t)line)) return false;
        if (at >= size) return true;
        if (next) at = (size_t)(next - text), line += t->lines, *used += t->boards * t->cells;
        else take_line(&ends, &at), line++;
    }
}
