/* Guessing what a mistyped command or option was meant to be. */
#ifndef SKULK_CLI_SPELLING_H
#define SKULK_CLI_SPELLING_H

/* The word nearest to `typed`, or NULL if none is near. Leading dashes are not compared. */
const char *spelling_nearest(const char *typed, const char *const *words, int count);

#endif
