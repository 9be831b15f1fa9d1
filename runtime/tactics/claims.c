#include "tactics/claims.h"

#include "base/hash.h"
#include "world/space.h"

#include <string.h>

claim *claims_find(const roles *r, int slot, name role) {
    ARRAY_EACH (claim, each, &r->slots.items[slot].claims)
        if (each->role == role) return each;
    return NULL;
}

claim *claims_make(roles *r, int slot, name role) {
    claim *found = claims_find(r, slot, role);
    if (found) return found;
    claimant *own = &r->slots.items[slot];
    if (own->claims.count == 0) {
        array_push(r->world->memory, &r->claimants, slot);
        int *index = &r->claimants.items[r->claimants.count - 1];
        for (; index > r->claimants.items && index[-1] > slot; index--)
            *index = index[-1];
        *index = slot;
    }
    array_push(r->world->memory, &own->claims, (claim){.role = role, .standing = ASKING});
    return &own->claims.items[own->claims.count - 1];
}

void claims_drop(roles *r, int slot, const claim *dropped) {
    claimant *own = &r->slots.items[slot];
    array_remove(&own->claims, (int)(dropped - own->claims.items));
    for (int i = 0; own->claims.count == 0 && i < r->claimants.count; i++)
        if (r->claimants.items[i] == slot) array_remove(&r->claimants, i);
}

static uint64_t mix_name(uint64_t hash, name text) {
    return text ? hash_bytes(hash, text, strlen(text) + 1) : hash;
}

uint64_t claims_scope(const roles *r, agent_id id, const role_def *def) {
    const agent *a = world_agent(r->world, id);
    uint64_t side = mix_name(HASH_START, a->faction);
    switch (def->scope) {
    case SCOPE_SQUAD: return mix_name(side, a->squad);
    case SCOPE_GROUP: {
        const group *area = space_group_at(r->world, world_body(r->world, id)->position);
        return mix_name(side, area ? area->name : NULL);
    }
    case SCOPE_DISTURBANCE: {
        const interest *current = senses_interest(r->senses, id);
        return side + (uint64_t)(current ? current->id : 0);
    }
    case SCOPE_TARGET: return side + a->target;
    case SCOPE_PAIR: break;
    }
    return id < a->target ? (uint64_t)id << 32 | a->target : (uint64_t)a->target << 32 | id;
}
