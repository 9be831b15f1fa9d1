/* Things that have happened, on their way to the scripts and to the host. */
#ifndef SKULK_WORLD_EVENT_H
#define SKULK_WORLD_EVENT_H

#include "base/record.h"
#include "world/agent.h"

typedef struct event {
    name kind;
    name detail;    /* which sound, skill, glitch...; may be NULL */
    agent_id agent; /* whom it happened to, and whose scripts are told; may be nobody */
    agent_id other;
    place at;
    double amount;
    int data_offset, data_size; /* a script's own plain data, in its list's `data` */
    bool is_text;               /* the data is text instead, ending in a zero; only for the host */
} event;

/* Something to be heard. senses/sounds.h has the kinds. */
typedef struct sound {
    name kind;
    place at;
    double carry;   /* scales the radius */
    agent_id maker; /* may be nobody */
    int emitter;    /* which of the level's it came from, counting from 1; or 0 */
} sound;

/* Something to be seen. senses/spectacles.h tells who does. */
typedef struct spectacle {
    name kind;
    place at;
    agent_id who; /* may be nobody, and then it is for everybody */
    int until;    /* it is shown at least once, whatever this is */
    double radius, amount;
    bool for_friends; /* for all but the enemies of `who`; otherwise for those alone */
    ARRAY(agent_id) witnesses;
} spectacle;

typedef struct event_list {
    ARRAY(event) events;
    writer data;
    int room_given_up; /* see event_list_clear() */
} event_list;

/* `data` is e.data_size bytes of plain data. */
void event_list_add(event_list *list, event e, const void *data);

/* Gives up the room that a burst took, such as the spawning of a crowd, once that is over. Room
 * that is needed a second time is kept. */
void event_list_clear(event_list *list);

/* An event's data as a tree, or NULL if it has none. */
const value *event_data(const event_list *list, const event *e, arena *pool);

void event_list_save(const event_list *list, writer *out, const char *key);
bool event_list_load(event_list *list, const reader *in, const value *saved);

#endif
