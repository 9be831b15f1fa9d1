/* Monitors, bots and the level's script. They run under any skill, and never end by themselves.
 * A fault pauses one, but leaves its `self` alone: a level must not start over. */
#include "brain/mind.h"

static frame *routine_of(brains *all, agent_id id, int index) {
    return id == NOBODY ? &all->level : routine_in(&all->minds.items[slot_of(id)], index);
}

void routine_install(thinker t, int index, frame routine) {
    if (index >= routine_count(t.mind))
        t.mind->more_routines =
            memory_alloc(t.all->links.world->memory, (ROUTINES - 1) * sizeof(frame));
    *routine_in(t.mind, index) = routine;
}

static callback callback_for(const frame *f, agent_id id, int index, int function) {
    return (callback){function, id, f->name, f->name, .seat = DEEPEST_MODULE + index};
}

static reply run(brains *all, int index, const callback *what) {
    if (!what->function) return (reply){0};
    reply answer = call_script(all, what);
    frame *f = routine_of(all, what->agent, index);
    if (answer.sleep_until) f->wake = answer.sleep_until;
    if (!answer.fault) return answer;
    double pause = what->agent == NOBODY
                       ? all->rules->level_fault_pause
                       : world_archetype(all->links.world, what->agent)->fault_pause;
    f->deadline = world_tick_in(all->links.world, pause);
    return answer;
}

/* Starts a routine if need be. False if it cannot run now. */
static bool make_ready(brains *all, agent_id id, int index) {
    frame *f = routine_of(all, id, index);
    if (!f->node) return false;
    if (!f->updated) {
        const callbacks *scripts = all->links.scripts;
        callback what = callback_for(f, id, index, f->node->enter);
        f->updated = now(all);
        scripts->open_seat(scripts->self, id, what.seat, NULL);
        scripts->bind_seat(scripts->self, id, what.seat, f->name);
        run(all, index, &what);
    }
    if (f->deadline > now(all)) return false;
    f->deadline = 0;
    return true;
}

void routine_update(brains *all, agent_id id, int index, bool thinking) {
    frame *f = routine_of(all, id, index);
    if (!make_ready(all, id, index) || !frame_due(f, now(all), thinking)) return;
    double seconds = frame_advance(f, now(all));
    callback what = callback_for(f, id, index, f->node->update);
    what.number = &seconds;
    run(all, index, &what);
}

stake routine_hear(brains *all, agent_id id, int index, const event *news) {
    frame *f = routine_of(all, id, index);
    const transition *handler = f->node ? transitions_find(f->node->on, news->kind) : NULL;
    if (!handler || !handler->function || !make_ready(all, id, index)) return STAKE_UNKNOWN;
    f->wake = 0;
    callback what = callback_for(f, id, index, handler->function);
    what.event = news;
    what.event_source = &all->delivering;
    return run(all, index, &what).carries_on ? STAKE_NONE : STAKE_SOME;
}

void routine_stop(brains *all, agent_id id, int index, const char *why) {
    frame *f = routine_of(all, id, index);
    callback what = callback_for(f, id, index, f->node && f->updated ? f->node->exit : 0);
    what.word = why;
    *f = (frame){0};
    if (what.function) call_script(all, &what);
    timers_end(all, id, timers_owner_of(what.seat), timers_owner_of(what.seat));
    all->links.scripts->close_seat(all->links.scripts->self, id, what.seat);
}
