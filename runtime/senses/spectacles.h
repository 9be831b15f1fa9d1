/* Things that happen in plain sight, such as a door opening or a friend falling. Each agent who
 * sees one is told once, by the event "witnessed": `detail` is its kind, and `other` whom it
 * concerns. See world_show(). */
#ifndef SKULK_SENSES_SPECTACLES_H
#define SKULK_SENSES_SPECTACLES_H

#include "senses/senses.h"

extern const system_type SPECTACLES_SYSTEM; /* its self is the senses */

#endif
