#include "tactics/search.h"

struct searches {
    world *world;
};

searches *searches_create(world *w, senses *perception, knowledge *known, exposure *seen) {
    (void)perception, (void)known, (void)seen;
    searches *all = NEW(w->memory, searches);
    all->world = w;
    return all;
}

const system_type SEARCH_SYSTEM = {.name = "search"};
void searches_leave(searches *all, agent_id id) {
    (void)all, (void)id;
}
