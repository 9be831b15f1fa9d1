/* Interests: the one disturbance that each agent attends to. */
#include "senses/internal.h"

const interest *senses_interest(const senses *s, agent_id id) {
    const interest *current = &s->slots.items[slot_of(id)].interest;
    return current->id ? current : NULL;
}

int interests_trail(senses *s, agent_id source) {
    const world *w = s->world;
    perceiver *p = &s->slots.items[slot_of(source)];
    const body *b = world_body(w, source);
    trail *left = &p->trail;
    bool goes_on = w->tick - left->tick <= ticks_from(p->def->interest.trail_lull) &&
                   place_distance(left->start, b->position) <= p->def->interest.trail_length;
    if (b->alive ? !left->id || !goes_on : !left->dead)
        *left = (trail){.id = ++s->disturbances, .start = b->position, .dead = !b->alive};
    left->tick = w->tick;
    return left->id;
}

bool interests_known(const senses *s, agent_id id, int disturbance) {
    const perceiver *p = &s->slots.items[slot_of(id)];
    if (p->interest.id == disturbance) return true;
    ARRAY_EACH (const int, each, &p->dismissed)
        if (*each == disturbance) return true;
    ARRAY_EACH (const retired, each, &s->retired)
        if (each->id == disturbance && each->faction == world_agent(s->world, id)->faction)
            return true;
    return false;
}

bool senses_notice(senses *s, agent_id id, interest noticed) {
    world *w = s->world;
    perceiver *p = &s->slots.items[slot_of(id)];
    interest *current = &p->interest;
    noticed.tick = w->tick;
    if (noticed.id && noticed.id == current->id) {
        /* More of the same. It is news only if it has moved, or has become more pressing. */
        current->tick = w->tick;
        if (noticed.priority <= current->priority) {
            if (place_distance(noticed.at, current->at) < p->def->interest.moved) return true;
            noticed.priority = current->priority;
            noticed.kind = current->kind;
        }
    } else if (current->id && noticed.priority < current->priority) {
        return false;
    } else if (noticed.priority == current->priority) {
        /* Or two bodies in view would take turns for ever. */
        senses_dismiss_interest(s, id);
    }
    if (!noticed.id) noticed.id = ++s->disturbances;
    *current = noticed;
    world_post(w, (event){world_name(w, "interest"), noticed.kind, id, noticed.cause,
                          .at = noticed.at, .amount = noticed.priority});
    return true;
}

void senses_dismiss_interest(senses *s, agent_id id) {
    perceiver *p = &s->slots.items[slot_of(id)];
    if (p->interest.lasting) array_push(s->world->memory, &p->dismissed, p->interest.id);
    p->interest = (interest){0};
}

void senses_retire_interest(senses *s, agent_id id) {
    world *w = s->world;
    const agent *checker = world_agent(w, id);
    interest checked = s->slots.items[slot_of(id)].interest;
    if (!checked.id) return;
    if (checked.lasting)
        array_push(w->memory, &s->retired, (retired){checked.id, checker->faction});
    EACH_SLOT (slot, w) {
        const agent *other = &w->agents.items[slot];
        perceiver *p = &s->slots.items[slot];
        if (p->interest.id == checked.id &&
            (other == checker || world_relation(w, other, checker) == RELATION_ALLY))
            senses_dismiss_interest(s, other->id);
    }
}
