#include "sandbox/pattern.h"

#include "sandbox/internal.h"

#include <string.h>

enum { DEEPEST_MATCH = 200 };

/* A part of the pattern that stands for one character: a literal, a dot, a class or a set. */
typedef struct item {
    const char *start, *end;
} item;

static bool within(int c, int low, int high) {
    return c >= low && c <= high;
}

static bool in_class(int c, int name) {
    bool is_letter = within(c | ' ', 'a', 'z'), is_digit = within(c, '0', '9'), member;
    switch (within(name, 'A', 'Z') ? name - 'A' + 'a' : name) {
    case 'a': member = is_letter; break;
    case 'c': member = c < ' ' || c == 127; break;
    case 'd': member = is_digit; break;
    case 'g': member = within(c, '!', '~'); break;
    case 'l': member = within(c, 'a', 'z'); break;
    case 'p': member = within(c, '!', '~') && !is_letter && !is_digit; break;
    case 's': member = c == ' ' || within(c, '\t', '\r'); break;
    case 'u': member = within(c, 'A', 'Z'); break;
    case 'w': member = is_letter || is_digit; break;
    case 'x': member = is_digit || within(c | ' ', 'a', 'f'); break;
    default: return c == name;
    }
    return member != within(name, 'A', 'Z');
}

static bool in_set(int c, item set) {
    bool negated = set.start[1] == '^';
    const uint8_t *at = (const uint8_t *)set.start + 1 + negated,
                  *end = (const uint8_t *)set.end - 1;
    while (at < end) {
        bool is_class = at[0] == '%', is_range = !is_class && at + 2 < end && at[1] == '-';
        if (is_class ? in_class(c, at[1]) : within(c, at[0], at[is_range ? 2 : 0])) return !negated;
        at += is_range ? 3 : 1 + is_class;
    }
    return negated;
}

static item read_item(const matcher *m, const char *start) {
    const char *at = start + 1;
    if (*start == '%' && at++ == m->pattern_end)
        luaL_error(m->L, "malformed pattern (ends with '%%')");
    if (*start != '[') return (item){start, at};

    if (*at == '^') at++;
    /* A closing bracket in first place is a member. */
    for (const char *first = at; at == first || *at != ']'; at += *at == '%' ? 2 : 1)
        if (m->pattern_end - at < 2) luaL_error(m->L, "malformed pattern (missing ']')");
    sandbox_charge(m->L, (at - start) / BYTES_EXAMINED);
    return (item){start, at + 1};
}

static bool item_matches(const matcher *m, item wanted, const char *at) {
    sandbox_charge(m->L, 1 + (wanted.end - wanted.start) / BYTES_EXAMINED);
    if (at == m->subject_end) return false;
    switch (*wanted.start) {
    case '.': return true;
    case '%': return in_class((uint8_t)*at, (uint8_t)wanted.start[1]);
    case '[': return in_set((uint8_t)*at, wanted);
    default: return *at == *wanted.start;
    }
}

/* Each of the match functions gives the end of the whole match, or NULL. */
static const char *match_rest(matcher *m, const char *at, const char *rest);

static const char *match_longest(matcher *m, const char *at, item repeated, ptrdiff_t least,
                                 ptrdiff_t most) {
    ptrdiff_t count = 0;
    while (count < most && item_matches(m, repeated, at + count))
        count++;
    for (; count >= least; count--) {
        const char *end = match_rest(m, at + count, repeated.end + 1);
        if (end) return end;
    }
    return NULL;
}

static const char *match_shortest(matcher *m, const char *at, item repeated) {
    for (;; at++) {
        const char *end = match_rest(m, at, repeated.end + 1);
        if (end || !item_matches(m, repeated, at)) return end;
    }
}

static const char *match_opening(matcher *m, const char *at, const char *rest) {
    if (m->capture_count == MOST_CAPTURES) luaL_error(m->L, "too many captures");
    bool is_position = *rest == ')';
    m->captures[m->capture_count++] = (capture){at, is_position ? at : NULL, is_position};
    const char *end = match_rest(m, at, rest + is_position);
    if (!end) m->capture_count--;
    return end;
}

static const char *match_closing(matcher *m, const char *at, const char *rest) {
    for (int i = m->capture_count - 1; i >= 0; i--) {
        if (m->captures[i].end) continue;
        m->captures[i].end = at;
        const char *end = match_rest(m, at, rest);
        if (!end) m->captures[i].end = NULL;
        return end;
    }
    luaL_error(m->L, "invalid pattern capture");
    return NULL;
}

/* The skip functions match one piece that leaves no choice. They move `*rest` past it, and give
 * the place after it in the subject, or NULL. */

static const char *skip_balanced(const matcher *m, const char *at, const char **rest) {
    if (m->pattern_end - *rest < 4)
        luaL_error(m->L, "malformed pattern (missing arguments to '%%b')");
    char opening = (*rest)[2], closing = (*rest)[3];
    *rest += 4;
    if (at == m->subject_end || *at != opening) return NULL;
    size_t depth = 1;
    for (at++; at < m->subject_end; at++) {
        sandbox_charge(m->L, 1);
        if (*at == closing && --depth == 0) return at + 1;
        if (*at != closing && *at == opening) depth++;
    }
    return NULL;
}

static const char *skip_frontier(const matcher *m, const char *at, const char **rest) {
    if ((*rest)[2] != '[') luaL_error(m->L, "missing '[' after '%%f' in pattern");
    item set = read_item(m, *rest + 2);
    *rest = set.end;
    return !in_set(at == m->subject ? 0 : (uint8_t)at[-1], set) && in_set((uint8_t)*at, set) ? at
                                                                                             : NULL;
}

static const char *skip_repeat_of_capture(const matcher *m, const char *at, const char **rest) {
    int number = (*rest)[1] - '0';
    *rest += 2;
    if (number == 0 || number > m->capture_count || !m->captures[number - 1].end) {
        luaL_error(m->L, "invalid capture index %%%d", number);
        return NULL;
    }
    const capture *earlier = &m->captures[number - 1];
    ptrdiff_t size = earlier->end - earlier->start;
    if (earlier->is_position || size > m->subject_end - at) return NULL;
    sandbox_charge(m->L, size / BYTES_COPIED);
    return memcmp(at, earlier->start, (size_t)size) == 0 ? at + size : NULL;
}

static const char *skip_special(const matcher *m, const char *at, const char **rest) {
    sandbox_charge(m->L, 1);
    switch ((*rest)[1]) {
    case 'b': return skip_balanced(m, at, rest);
    case 'f': return skip_frontier(m, at, rest);
    default: return skip_repeat_of_capture(m, at, rest);
    }
}

static bool is_special(const char *rest) {
    return rest[0] == '%' && (rest[1] == 'b' || rest[1] == 'f' || within(rest[1], '0', '9'));
}

static const char *match_pieces(matcher *m, const char *at, const char *rest) {
    while (at && rest < m->pattern_end) {
        if (*rest == '(') return match_opening(m, at, rest + 1);
        if (*rest == ')') return match_closing(m, at, rest + 1);
        if (*rest == '$' && rest + 1 == m->pattern_end) return at == m->subject_end ? at : NULL;
        if (is_special(rest)) {
            at = skip_special(m, at, &rest);
            continue;
        }
        item next = read_item(m, rest);
        switch (*next.end) {
        case '?': return match_longest(m, at, next, 0, 1);
        case '*': return match_longest(m, at, next, 0, PTRDIFF_MAX);
        case '+': return match_longest(m, at, next, 1, PTRDIFF_MAX);
        case '-': return match_shortest(m, at, next);
        default: at = item_matches(m, next, at) ? at + 1 : NULL; rest = next.end;
        }
    }
    return at;
}

static const char *match_rest(matcher *m, const char *at, const char *rest) {
    if (++m->depth > DEEPEST_MATCH) luaL_error(m->L, "pattern too complex");
    sandbox_charge(m->L, 1);
    const char *end = match_pieces(m, at, rest);
    m->depth--;
    return end;
}

const char *pattern_match(matcher *m, const char *at) {
    m->depth = m->capture_count = 0;
    return match_rest(m, at, m->pattern);
}
