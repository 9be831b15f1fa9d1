#include "timeline/future.h"

#include "world/agents.h"

#include <string.h>

/* Ghosts are kept for no longer than this. */
enum { LONGEST_TRACK = 5 * 60 * SKULK_TICKS_PER_SECOND };

static bytes still_to_come(const future *old) {
    return old->done < old->commands.size
               ? (bytes){old->commands.bytes + old->done, old->commands.size - old->done}
               : (bytes){0};
}

static void append(writer *out, bytes text) {
    write_raw(out, text.start, text.size);
}

void future_forget(future *old, memory *owner) {
    memory_free(owner, old->commands.bytes);
    memory_free(owner, old->track.bytes);
    array_free(owner, &old->digests);
    *old = (future){0};
}

void future_take(future *old, history *h, int tick, bool settled) {
    writer empty = {.memory = h->memory};
    future taken = {tick, max_int(h->last, old->until), empty, .track = empty};
    for (int i = history_stretch_at(h, tick); i < h->stretches.count; i++) {
        bytes log = history_commands(h, i, &h->scratch);
        for (logged_command each; command_log_next(&log, &each);)
            if (each.tick >= tick + settled && !command_is(each.text, "version"))
                command_log_add(&taken.commands, each);
        if (h->stretches.items[i].tick < tick + LONGEST_TRACK)
            append(&taken.track,
                   track_after(bytes_of(&h->stretches.items[i].track), tick - TRACK_TICKS));
    }
    append(&taken.commands, still_to_come(old));
    append(&taken.track, track_after(bytes_of(&old->track), h->last));
    for (int next = tick; next < taken.until; next++)
        array_push(h->memory, &taken.digests,
                   next < h->last ? h->digests.items[next - history_first(h)]
                                  : old->digests.items[next - old->since]);

    future_forget(old, h->memory);
    *old = taken;
}

bool future_next(future *old, int tick, bytes *command) {
    bytes rest = still_to_come(old);
    logged_command next;
    if (!command_log_next(&rest, &next) || next.tick > tick) return false;
    old->done = old->commands.size - rest.size;
    *command = next.text;
    return true;
}

void future_filter(future *old, bool (*drop)(void *context, bytes command), void *context) {
    size_t kept = old->done;
    bytes rest = still_to_come(old);
    logged_command each;
    for (const uint8_t *start = rest.start; start && command_log_next(&rest, &each);
         start = rest.start) {
        if (drop(context, each.text)) continue;
        memmove(old->commands.bytes + kept, start, (size_t)(rest.start - start));
        kept += (size_t)(rest.start - start);
    }
    old->commands.size = kept;
}

static name find_departer(const sim *s, const ghost_list *poses) {
    ARRAY_EACH (const skulk_ghost, each, poses) {
        agent_id id = agents_find(s->world, each->name);
        if (id == NOBODY) return each->name;
        const body *b = world_body(s->world, id);
        if ((float)b->position.x != (float)each->x || (float)b->position.y != (float)each->y ||
            fabs(angle_wrap(b->facing) - each->facing) > TRACK_TURN || b->alive != each->alive ||
            b->crouching != each->crouching || brains_skill(s->brains, id) != each->skill)
            return each->name;
    }
    return NULL;
}

bool future_compare(future *old, const history *h, const sim *s, uint32_t digest,
                    ghost_list *room) {
    int tick = s->world->tick;
    if (tick > old->until) return false;
    bool first = !old->departed && digest != old->digests.items[tick - old->since - 1];
    if (first) old->departed = tick;
    if (old->departed && !old->departer && tick % TRACK_TICKS == 0) {
        track_poses(h, bytes_of(&old->track), tick, room);
        old->departer = find_departer(s, room);
    }
    return first;
}
