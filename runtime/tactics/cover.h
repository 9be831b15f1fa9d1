/* Cover posts, read off the map where and when they are wanted. Nothing is stored, so a cell that
 * changes leaves nothing out of date. */
#ifndef SKULK_TACTICS_COVER_H
#define SKULK_TACTICS_COVER_H

#include "world/world.h"

typedef ARRAY(post) post_list;

/* Adds the posts in the square round a place where a body can crouch against something that stops
 * shots. Each faces its cover. It is peeked over if that is low enough to shoot over, and otherwise
 * round a corner. Returns the work, as in grid/path.h. */
int64_t cover_find(const world *w, const body_def *def, place near, double radius,
                   post_list *found);

/* Where a body stands to look and shoot from a post. */
place cover_peek_place(const post *held, const body_def *def);

/* Draws the cover that is in view. `found` is only storage. */
void cover_draw(const world *w, const body_def *def, post_list *found, canvas *out);

#endif
