#include "source/tokens.h"

#include <limits.h>
#include <string.h>

static char peek(const token_reader *in, size_t ahead) {
    return ahead < (size_t)(in->end - in->at) ? in->at[ahead] : '\0';
}

static bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_word_part(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Passes one character. As in Lua, CR and LF together, in either order, are one line break. */
static void pass(token_reader *in) {
    if (in->at == in->end) return;
    char c = *in->at++;
    if (!is_line_break(c)) return;
    if (is_line_break(peek(in, 0)) && *in->at != c) in->at++;
    if (in->line < INT_MAX) in->line++;
}

/* The length of a long bracket such as [==[ that starts here, or 0. */
static size_t long_bracket(const token_reader *in, char bracket) {
    if (peek(in, 0) != bracket) return 0;
    size_t length = 1;
    while (peek(in, length) == '=')
        length++;
    return peek(in, length) == bracket ? length + 1 : 0;
}

static token begin_token(const token_reader *in, token_kind kind) {
    return (token){kind, in->at, 0, in->line, in->at};
}

static token end_token(const token_reader *in, token t) {
    t.size = (size_t)(in->at - t.text);
    return t;
}

static token read_long_string(token_reader *in) {
    size_t bracket = long_bracket(in, '[');
    in->at += bracket;
    if (is_line_break(peek(in, 0))) pass(in);
    token string = begin_token(in, TOKEN_STRING);
    while (in->at < in->end && long_bracket(in, ']') != bracket)
        pass(in);
    string = end_token(in, string);
    if (in->at < in->end) in->at += bracket;
    return string;
}

static token read_quoted_string(token_reader *in) {
    char quote = *in->at++;
    token string = begin_token(in, TOKEN_STRING);
    for (; in->at < in->end && *in->at != quote; pass(in))
        if (*in->at == '\\') pass(in);
    string = end_token(in, string);
    pass(in);
    return string;
}

static void skip_comment(token_reader *in) {
    in->at += 2;
    if (long_bracket(in, '[')) {
        read_long_string(in);
        return;
    }
    while (in->at < in->end && !is_line_break(*in->at))
        in->at++;
}

/* Bytes outside ASCII count as space, which takes care of a byte-order mark. */
static void skip_space(token_reader *in) {
    while (in->at < in->end) {
        unsigned char c = (unsigned char)*in->at;
        if (c == '-' && peek(in, 1) == '-')
            skip_comment(in);
        else if (c <= ' ' || c > '~')
            pass(in);
        else
            return;
    }
}

static token read_token(token_reader *in) {
    skip_space(in);
    if (in->at == in->end) return begin_token(in, TOKEN_END);
    char first = *in->at;
    if (first == '"' || first == '\'' || long_bracket(in, '[')) {
        const char *start = in->at;
        token string = first == '[' ? read_long_string(in) : read_quoted_string(in);
        string.start = start;
        return string;
    }

    if (is_word_part(first)) {
        token word = begin_token(in, is_digit(first) ? TOKEN_NUMBER : TOKEN_WORD);
        while (is_word_part(peek(in, 0)) || (word.kind == TOKEN_NUMBER && peek(in, 0) == '.'))
            in->at++;
        return end_token(in, word);
    }
    token symbol = begin_token(in, TOKEN_SYMBOL);
    bool is_pair =
        (peek(in, 1) == '=' && strchr("=~<>", first)) || (first == '.' && peek(in, 1) == '.');
    in->at += is_pair ? 2 : 1;
    return end_token(in, symbol);
}

bool token_is(token t, const char *spelling) {
    return t.kind != TOKEN_STRING && t.size > 0 && t.text[0] == spelling[0] &&
           t.size == strlen(spelling) && memcmp(t.text, spelling, t.size) == 0;
}

/* `while` and `for` open their blocks with `do`. */
static int depth_change(token t) {
    if (t.kind == TOKEN_SYMBOL)
        return (strchr("([{", t.text[0]) != NULL) - (strchr(")]}", t.text[0]) != NULL);
    if (token_is(t, "function") || token_is(t, "do") || token_is(t, "if") || token_is(t, "repeat"))
        return 1;
    return token_is(t, "end") || token_is(t, "until") ? -1 : 0;
}

token_reader tokens_begin(const char *text, size_t size) {
    if (size == 0) text = "";
    token_reader in = {.at = text, .end = text + size, .line = 1};
    in.current = read_token(&in);
    return in;
}

token tokens_take(token_reader *in) {
    token taken = in->current;
    in->depth += depth_change(taken);
    in->current = read_token(in);
    return taken;
}

bool tokens_accept(token_reader *in, const char *spelling) {
    if (!token_is(in->current, spelling)) return false;
    tokens_take(in);
    return true;
}

bool token_says(token t, const char *text) {
    return t.kind == TOKEN_STRING && t.size == strlen(text) && memcmp(t.text, text, t.size) == 0;
}
