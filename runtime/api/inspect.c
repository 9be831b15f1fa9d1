/* How an agent stands: its skills, its contacts, its equipment and its tactics. */
#include "api/api.h"
#include "tactics/hazards.h"

bool skulk_agent_skill(const skulk_world *handle, skulk_agent who, int index,
                       skulk_skill_status *out) {
    skulk_skill_status status;
    return api_check_agent(handle, who) && api_check_index(handle, "index", index) &&
           api_check_struct(handle, &SIZED_SKILL_STATUS, out) &&
           brains_skill_status(handle->sim->brains, who.id, index, &status) &&
           sized_write(&SIZED_SKILL_STATUS, out, &status);
}

/* ---- Contacts ---- */

/* It goes after all that are as aware. Most are not aware at all, and so go on the end. */
static void rank_contact(skulk_world *handle, agent_id observer, const contact *known) {
    int rank = handle->contacts.count;
    while (rank > 0 && handle->contacts.items[rank - 1].awareness < known->awareness)
        rank--;
    skulk_contact shown = {.observer = {observer},
                           .target = {known->who},
                           .awareness = known->awareness,
                           .place = api_public_place(known->at),
                           .tick = known->seen,
                           .visible = known->in_view_since != 0,
                           .detected = known->detected,
                           .spotted = known->spotted};
    array_insert(&handle->memory, &handle->contacts, rank, shown);
}

static void add_contacts(skulk_world *handle, agent_id observer, agent_id target) {
    const world *w = handle->sim->world;
    if (!world_alive(w, observer)) return;
    int count;
    const contact *all = senses_contacts(handle->sim->senses, observer, &count);
    for (int i = 0; i < count; i++)
        if (target == NOBODY ? world_has(w, all[i].who) : all[i].who == target)
            rank_contact(handle, observer, &all[i]);
}

static void list_contacts(skulk_world *handle, agent_id observer, agent_id target) {
    const world *w = handle->sim->world;
    handle->contacts.count = 0;
    if (observer != NOBODY) {
        add_contacts(handle, observer, target);
        return;
    }
    EACH_SLOT (slot, w)
        add_contacts(handle, w->agents.items[slot].id, target);
}

skulk_status skulk_world_list_contacts(skulk_world *handle, skulk_agent observer,
                                       skulk_agent target, int *count) {
    if (!count) return api_refuse(handle, NOWHERE_TO_COUNT);
    *count = 0;
    if (observer.id && !api_has(handle, observer))
        return api_refuse(handle, "the observer is not in the world");
    if (target.id && !api_has(handle, target))
        return api_refuse(handle, "the target is not in the world");
    API_ENTER(handle);
    list_contacts(handle, observer.id, target.id);
    *count = handle->contacts.count;
    return api_leave(handle, SKULK_OK);
}

bool skulk_world_contact(const skulk_world *handle, int index, skulk_contact *out) {
    return api_check_index(handle, "index", index) &&
           api_check_struct(handle, &SIZED_CONTACT, out) && index < handle->contacts.count &&
           sized_write(&SIZED_CONTACT, out, &handle->contacts.items[index]);
}

/* ---- What it holds ---- */

skulk_status skulk_agent_get_equipment(const skulk_world *handle, skulk_agent who,
                                       skulk_equipment *out) {
    if (!api_check_agent(handle, who) || !api_check_struct(handle, &SIZED_EQUIPMENT, out))
        return api_misused(handle);
    const sim *s = handle->sim;
    weapon_state held = {0};
    weapons_held(s->weapons, who.id, &held);
    skulk_equipment equipment = {.weapon = held.kind,
                                 .in_hand = items_carried(s->items, who.id)->in_hand,
                                 .range = held.range,
                                 .reloading = held.reloading,
                                 .light = lights_on_body(s->lights, who.id),
                                 .rounds = held.rounds,
                                 .magazine = held.magazine,
                                 .spare = held.spare,
                                 .aiming = weapons_aiming(s->weapons, who.id),
                                 .flashlight = lights_on(s->lights, who.id),
                                 .light_varies = lights_matter(s->lights)};
    sized_write(&SIZED_EQUIPMENT, out, &equipment);
    return SKULK_OK;
}

bool skulk_agent_item(const skulk_world *handle, skulk_agent who, int index, skulk_item *out) {
    if (!api_check_agent(handle, who) || !api_check_index(handle, "index", index) ||
        !api_check_struct(handle, &SIZED_ITEM, out))
        return false;
    const inventory *bag = items_carried(handle->sim->items, who.id);
    return index < bag->stacks.count &&
           sized_write(&SIZED_ITEM, out,
                       &(skulk_item){.kind = bag->stacks.items[index].kind,
                                     .count = bag->stacks.items[index].count});
}

skulk_status skulk_agent_get_tactics(const skulk_world *handle, skulk_agent who,
                                     skulk_tactics *out) {
    if (!api_check_agent(handle, who) || !api_check_struct(handle, &SIZED_TACTICS, out))
        return api_misused(handle);
    const sim *s = handle->sim;
    const post *held = posts_held(s->posts, who.id);
    skulk_tactics tactics = {.role = roles_held(s->roles, who.id, 0),
                             .making_way = courtesy_reason(s->courtesy, who.id),
                             .hazard = hazards_reason(s->steering, who.id),
                             .posted = held != NULL,
                             .fighting = world_alive(s->world, who.id) &&
                                         !world_archetype(s->world, who.id)->playable &&
                                         api_in_combat(s, who.id)};
    if (held) tactics.post = api_public_place(held->at);
    sized_write(&SIZED_TACTICS, out, &tactics);
    return SKULK_OK;
}
