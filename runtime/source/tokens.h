/* Splits Lua text into tokens, just well enough to follow its structure. Accepts any bytes. */
#ifndef SKULK_SOURCE_TOKENS_H
#define SKULK_SOURCE_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum token_kind {
    TOKEN_END,
    TOKEN_WORD, /* a name or a keyword */
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_SYMBOL
} token_kind;

typedef struct token {
    token_kind kind;
    const char *text; /* for a string, what is between its quotes or brackets, escapes and all */
    size_t size;
    int line;          /* of `text` */
    const char *start; /* with any quote or bracket. The reader's `at` is where it ends. */
} token;

/* A copy can look ahead. */
typedef struct token_reader {
    token current;
    const char *at, *end;
    int line;
    int depth; /* of the brackets and blocks that are open before the current token */
} token_reader;

token_reader tokens_begin(const char *text, size_t size);

/* Moves on, and returns the token that was current. */
token tokens_take(token_reader *in);

/* Moves on if the current token is this word or symbol. */
bool tokens_accept(token_reader *in, const char *spelling);

/* Whether the token is this word, number or symbol. */
bool token_is(token t, const char *spelling);

/* Whether it is a string with just this text. */
bool token_says(token t, const char *text);

#endif
