#include "tools/cli/spelling.h"

#include <string.h>

enum { LONGEST_WORD = 31 };

static int least(int a, int b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, LONGEST_WORD), columns = (int)strnlen(b, LONGEST_WORD);
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i > 0 && j > 0)
                best = least(cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]),
                             least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

static const char *without_dashes(const char *word) {
    return word + strspn(word, "-");
}

const char *spelling_nearest(const char *typed, const char *const *words, int count) {
    typed = without_dashes(typed);
    int length = (int)strnlen(typed, LONGEST_WORD), too_far = 2 + length / 4;
    const char *nearest = NULL;
    for (int i = 0; i < count; i++) {
        const char *word = without_dashes(words[i]);
        int distance = edit_distance(typed, word);
        if (length >= 3 && strncmp(typed, word, length) == 0) distance = least(distance, 1);
        if (distance >= too_far) continue;
        nearest = words[i];
        too_far = distance;
    }
    return nearest;
}
