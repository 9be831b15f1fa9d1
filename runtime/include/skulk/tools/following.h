/* Following a recording while a game writes it. */
#ifndef SKULK_TOOLS_FOLLOWING_H
#define SKULK_TOOLS_FOLLOWING_H

#include "skulk/skulk.h"

/* Opens the def's `level` at its first tick. SKULK_NOT_YET if the file is missing, or has no
 * keyframe so far. The file is only ever read, and is open only within a call.
 *
 * On a branch of such a world, Skulk moves the bodies that the game did, except for players'. */
SKULK_API skulk_status skulk_world_follow(const skulk_world_def *def, skulk_world **world,
                                          skulk_error *error);

typedef enum skulk_feed_state {
    SKULK_FEED_CURRENT,  /* the history has all that is whole */
    SKULK_FEED_BEHIND,   /* another call would read more */
    SKULK_FEED_LEFT,     /* for good: the world has been changed, or has run past the recording */
    SKULK_FEED_REPLACED, /* for good: the file no longer begins with what was read */
    SKULK_FEED_MISSING,
    SKULK_FEED_UNREADABLE /* or damaged, from `read` on */
} skulk_feed_state;

typedef struct skulk_feed {
    skulk_feed_state state;
    const char *trouble; /* for the last three states, and otherwise NULL */
    int64_t read, size;  /* in bytes */
    int rewound;         /* the tick that the game has just been found to go back to; or -1 */
    uint64_t scripts;    /* its latest, as in skulk_origin */
} skulk_feed;

/* Adds a piece of what has been written since to the history. The world stays where it is, unless
 * the history no longer has that moment. */
SKULK_API skulk_status skulk_world_read_on(skulk_world *world, skulk_feed *feed);

/* Has a world run on under the scripts that another would run on with. */
SKULK_API skulk_status skulk_world_use_scripts_of(skulk_world *world, skulk_world *other);

/* A file in which those of two worlds differ, or NULL. It lasts until the next call on either. */
SKULK_API const char *skulk_world_script_unlike(skulk_world *one, skulk_world *other);

#endif
