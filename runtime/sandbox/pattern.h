/* Lua's string patterns, matched by backtracking, with every step charged to the budget. */
#ifndef SKULK_SANDBOX_PATTERN_H
#define SKULK_SANDBOX_PATTERN_H

#include <lua.h>
#include <stdbool.h>

enum { MOST_CAPTURES = 32 };

typedef struct capture {
    const char *start, *end; /* `end` is NULL while the capture is open */
    bool is_position;
} capture;

/* Both texts must be followed by a zero, as Lua's strings are. */
typedef struct matcher {
    lua_State *L;
    const char *subject, *subject_end;
    const char *pattern, *pattern_end;
    int depth;
    int capture_count;
    capture captures[MOST_CAPTURES];
} matcher;

/* Where a match that starts exactly at `at` ends, or NULL. Raises on a malformed pattern. A leading
 * `^` is the caller's business. */
const char *pattern_match(matcher *m, const char *at);

#endif
