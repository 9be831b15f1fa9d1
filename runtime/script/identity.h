/* Tables that scripts may keep but do not own: a module's constants, and tables of params. Each has
 * a number, which a save holds beside its contents. So `self.mode == PROWL` is still true after a
 * restore, a seek or a reload.
 *
 * A constant's number comes from its place in its file, and so finds the same table in edited
 * scripts. A param's comes from its name and contents, since it is a value like any other param. */
#ifndef SKULK_SCRIPT_IDENTITY_H
#define SKULK_SCRIPT_IDENTITY_H

#include "script/plain.h"
#include "script/scripts.h"

/* The number for a constant whose place hashes to this. */
int64_t identity_of_constant(uint64_t spot);

/* A hash of a number, a string, a boolean, an agent or a table of params. */
uint64_t identity_digest(scripts *s, int index);

/* Replaces the table on top, which holds a module's params, with the one table that has that name
 * and those contents. So are the tables inside it. */
void identity_intern_params(scripts *s, const char *module);

/* For saving and restoring what agents hold. */
plain_identities identity_keeper(scripts *s);

#endif
