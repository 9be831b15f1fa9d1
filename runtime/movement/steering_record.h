/* Steering's state as plain data and as shapes: the hooks of world/system.h that only copy it. */
#ifndef SKULK_MOVEMENT_STEERING_RECORD_H
#define SKULK_MOVEMENT_STEERING_RECORD_H

#include "world/system.h"

void steering_save(void *self, writer *out);
bool steering_load(void *self, const reader *in, const value *saved);
void steering_describe(void *self, agent_id id, writer *out);
void steering_draw(void *self, canvas *out);

#endif
