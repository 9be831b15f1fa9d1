#include "brain/timers.h"

#include "brain/mind.h"

static timer_list *list_of(const brains *all, agent_id id) {
    return id == NOBODY ? (timer_list *)&all->level_timers : &all->minds.items[slot_of(id)].timers;
}

int timers_owner_of(int seat) {
    if (seat < 0) return OWNED_BY_AGENT;
    return seat < DEEPEST_MODULE ? 2 * seat : MOST_FRAMES + seat - DEEPEST_MODULE;
}

static timer *find(const timer_list *list, timer like) {
    ARRAY_EACH (timer, each, list)
        if (each->name == like.name && each->owner == like.owner && each->rule == like.rule)
            return each;
    return NULL;
}

static void drop(timer_list *list, timer like) {
    const timer *found = find(list, like);
    if (found) array_remove(list, (int)(found - list->items));
}

static timer named(timer_ref which) {
    return (timer){which.name, .owner = timers_owner_of(which.seat)};
}

void timers_start(brains *all, timer_ref which, double seconds, double ago) {
    timer_list *list = list_of(all, which.agent);
    timer fresh = named(which), *old = find(list, fresh);
    fresh.started = now(all) - ticks_from(ago);
    fresh.ends = min_int(fresh.started + ticks_from(seconds), NEVER);
    if (old)
        *old = fresh;
    else
        array_push(all->links.world->memory, list, fresh);
}

void timers_stop(brains *all, timer_ref which) {
    drop(list_of(all, which.agent), named(which));
}

timer_reading timers_read(const brains *all, timer_ref which, bool own_only) {
    const timer *found = NULL;
    int owner = timers_owner_of(which.seat);
    ARRAY_EACH (const timer, each, list_of(all, which.agent))
        if (each->name == which.name && each->rule == TIMER_NAMED &&
            (each->owner == owner || (!found && !own_only)))
            found = each;
    if (!found) return (timer_reading){INFINITY, 0};
    return (timer_reading){(now(all) - found->started) * TICK_SECONDS,
                           max_int(found->ends - now(all), 0) * TICK_SECONDS};
}

void timers_end(brains *all, agent_id id, int first_owner, int last_owner) {
    timer_list *list = list_of(all, id);
    for (int i = list->count - 1; i >= 0; i--)
        if (list->items[i].owner >= first_owner && list->items[i].owner <= last_owner)
            array_remove(list, i);
}

int timers_held(thinker t, timer like, bool holds) {
    const timer *found = find(&t.mind->timers, like);
    if (found && holds) return now(t.all) - found->started;
    like.started = now(t.all);
    if (holds) array_push(t.all->links.world->memory, &t.mind->timers, like);
    if (found) drop(&t.mind->timers, like);
    return holds ? 0 : -1;
}

bool timers_has(const mind *m, timer like) {
    return find(&m->timers, like) != NULL;
}

void timers_describe(const brains *all, agent_id id, writer *out) {
    write_table(out, "timers");
    ARRAY_EACH (const timer, each, list_of(all, id)) {
        if (each->rule != TIMER_NAMED) continue;
        write_table(out, each->name);
        write_number(out, "since", (now(all) - each->started) * TICK_SECONDS);
        write_number(out, "left", max_int(each->ends - now(all), 0) * TICK_SECONDS);
        write_end(out);
    }
    write_end(out);
}

const field TIMER_FIELDS[] = {
    FIELD(timer, name, FIELD_NAME, .required = true),
    FIELD(timer, owner, FIELD_INT, .min = 0, .max = OWNED_BY_AGENT),
    FIELD(timer, rule, FIELD_INT, .min = 0, .max = NEVER),
    FIELD(timer, started, FIELD_INT, .min = -NEVER, .max = NEVER),
    FIELD(timer, ends, FIELD_INT, .min = -NEVER, .max = NEVER),
    END_OF_FIELDS,
};
