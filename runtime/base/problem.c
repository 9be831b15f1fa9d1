#include "base/problem.h"

#include "base/letters.h"
#include "base/maths.h"

#include <stdio.h>
#include <string.h>

static void append(problem *out, const char *format, va_list arguments) {
    size_t used = strlen(out->message);
    vsnprintf(out->message + used, sizeof out->message - used, format, arguments);
}

bool problem_append(problem *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(out, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_vset(problem *out, const char *file, int line, const char *format, va_list arguments) {
    out->message[0] = '\0';
    if (file && line > 0) problem_append(out, "%s:%d: ", file, line);
    if (file && line <= 0) problem_append(out, "%s: ", file);
    append(out, format, arguments);
    return false;
}

bool problem_set(problem *out, const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_vset(out, file, line, format, arguments);
    va_end(arguments);
    return false;
}

enum { LONGEST_WORD = 63 };

static char lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

/* Insertions, deletions, replacements and swaps of neighbours, ignoring letter case. */
static int edit_distance(const char *a, const char *b) {
    int rows = (int)length_up_to(a, LONGEST_WORD), columns = (int)length_up_to(b, LONGEST_WORD);
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
                best = min_int(best, min_int(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = min_int(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

bool within_a_slip(const char *a, const char *b) {
    int longer_by = (int)length_up_to(a, LONGEST_WORD) - (int)length_up_to(b, LONGEST_WORD);
    return longer_by >= -1 && longer_by <= 1 && edit_distance(a, b) <= 1;
}

bool suggestion_is_near(const suggestion *hint) {
    return hint->nearest && hint->distance <= 1 + (int)length_up_to(hint->typed, LONGEST_WORD) / 3;
}

static bool is_listed(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ',' || !at[length])) return true;
    return false;
}

void suggestion_offer(suggestion *hint, const char *word) {
    if (is_listed(hint->known, word)) return;
    int distance = edit_distance(hint->typed, word);
    if (!hint->nearest || distance < hint->distance) {
        hint->nearest = word;
        hint->distance = distance;
    }
    size_t used = strlen(hint->known), room = sizeof hint->known - used;
    bool fits = strlen(word) + sizeof ", , ..." < room;
    if (!strstr(hint->known, "..."))
        snprintf(hint->known + used, room, "%s%s", hint->offered ? ", " : "", fits ? word : "...");
    hint->offered++;
}

bool suggestion_append(const suggestion *hint, problem *out) {
    if (!hint->nearest) return false;
    if (suggestion_is_near(hint))
        return problem_append(out, " Did you mean \"%s\"?", hint->nearest);
    return problem_append(out, " Known: %s%s", hint->known, strstr(hint->known, "...") ? "" : ".");
}
