/* The structs of an extension's system, as its fields describe them. */
#ifndef SKULK_API_ADDED_RECORDS_H
#define SKULK_API_ADDED_RECORDS_H

#include "skulk/extend.h"
#include "world/system.h"

/* Replaces an extension's list of fields with the copy that the other functions need. Gives why the
 * description cannot be right; or NULL. */
const char *added_record_adopt(memory *owner, skulk_record *shape, bool is_settings);

/* Frees its lists, and gives every field its initial value. */
void added_record_reset(memory *owner, const skulk_record *shape, void *record);

void added_record_write(writer *out, const skulk_record *shape, const void *record);

/* Into one that has been reset. State takes any number, and passes over fields that the system no
 * longer has. Settings are checked as a designer's other keys are. */
bool added_state_read(const reader *in, const value *table, const skulk_record *shape,
                      void *record);
bool added_settings_read(const definitions *defined, const value *archetype, const char *section,
                         const skulk_record *shape, void *record);

void numbers_resize(memory *owner, skulk_numbers *numbers, int count);

#endif
