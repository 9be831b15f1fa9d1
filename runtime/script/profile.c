#include "script/profile.h"

void profile_count(profile *all, name skill, double started) {
    double seconds = os_seconds() - started;
    int index = name_map_get(&all->places, skill);
    if (index < 0) {
        index = all->costs.count;
        array_push(all->memory, &all->costs, (skulk_script_cost){.script = skill});
        name_map_set(all->memory, &all->places, skill, index);
    }
    all->costs.items[index].seconds += seconds;
    all->costs.items[index].calls++;
}
