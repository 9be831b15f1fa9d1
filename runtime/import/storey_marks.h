/* Which storey each layer, and so each tile and thing, is on.
 *
 * Flat maps have groups called "Floor 2" too, and a `z` for the order of drawing. So such marks are
 * only hints: they count once the level has a link, or a mark that can mean nothing else. */
#ifndef SKULK_IMPORT_STOREY_MARKS_H
#define SKULK_IMPORT_STOREY_MARKS_H

#include "import/plan.h"

/* The mark of a layer, which is `outer` if it says nothing itself. `holds_layers` for a group. */
int storey_mark_layer(plan *p, const value *source, const char *called, properties list,
                      bool holds_layers, int outer);

/* The mark of one of a stack of levels, which is at `depth` unless it says otherwise. */
int storey_mark_level(plan *p, const value *source, const char *called, properties list,
                      double depth);

/* Whether a level says for certain which storey it is. */
bool storey_is_stated(const plan *p, const char *called, properties list);

/* Lists the plan's storeys, before it is opened. `has_unmarked`: some terrain has no mark. */
void storeys_settle(plan *p, bool has_unmarked, bool has_links);

/* The storey that a property gives by its number or its name; or -1, with a warning. */
int storey_named_by(plan *p, const value *given);

/* Gives each thing its storey and its heights, once all have been added. */
void storeys_place_things(plan *p);

#endif
