/* Part of template.c: passes over a JSON value that is no list or object. Each function returns what follows
 * the bytes that it takes, or NULL if they are not there. The text ends in a NUL, which none takes. */
#ifndef JSON_H
#define JSON_H

#include "scan.h"

enum { MOST_JSON_DIGITS = 30 }; /* a longer number is left to Python */

/* Takes all the digits here, if there are from 1 to `most` of them. */
static inline const uint8_t *take_digits(const uint8_t *start, size_t most) {
    const uint8_t *next = start;
    while (is_digit(*next)) next++;
    size_t count = (size_t)(next - start);
    return count >= 1 && count <= most ? next : NULL;
}

static inline bool is_one_of(uint8_t byte, const char *choices) {
    return byte != '\0' && strchr(choices, byte);
}

/* Takes what follows a backslash. */
static inline const uint8_t *take_json_escape(const uint8_t *next) {
    enum { HEX_DIGITS = 4 };
    if (is_one_of(*next, "\"\\/bfnrt")) return next + 1;
    if (*next != 'u') return NULL;
    next++;
    for (int i = 0; i < HEX_DIGITS; i++) {
        if (!is_one_of(next[i], "0123456789abcdefABCDEF")) return NULL;
    }
    return next + HEX_DIGITS;
}

static inline const uint8_t *take_json_string(const uint8_t *opening_quote) {
    const uint8_t *next = opening_quote + 1;
    while (*next != '"') {
        if (*next < ' ') return NULL;
        if (*next == '\\') {
            next = take_json_escape(next + 1);
            if (!next) return NULL;
        } else {
            next++;
        }
    }
    return next + 1;
}

static inline const uint8_t *take_json_name(const uint8_t *next) {
    static const char *const NAMES[] = {"null", "true", "false"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        size_t length = strlen(NAMES[i]);
        if (strncmp((const char *)next, NAMES[i], length) == 0) return next + length;
    }
    return NULL;
}

static inline const uint8_t *take_json_number(const uint8_t *next) {
    if (*next == '-') next++;
    size_t most_digits = *next == '0' ? 1 : MOST_JSON_DIGITS; /* JSON has no leading zeros */
    next = take_digits(next, most_digits);
    if (!next) return NULL;

    if (*next == '.') {
        next = take_digits(next + 1, MOST_JSON_DIGITS);
        if (!next) return NULL;
    }
    if (fold_case(*next) != 'e') return next;
    next++;
    if (*next == '+' || *next == '-') next++;
    return take_digits(next, MOST_JSON_DIGITS);
}

static inline const uint8_t *take_json_scalar(const uint8_t *next) {
    if (*next == '"') return take_json_string(next);
    if (*next == '-' || is_digit(*next)) return take_json_number(next);
    return take_json_name(next);
}

#endif
