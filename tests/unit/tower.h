/* A small level with a little of everything that height brings. */
#ifndef SKULK_TESTS_TOWER_H
#define SKULK_TESTS_TOWER_H

#include "packed_world.h"

enum { TOWER_WIDTH = 16, TOWER_DEPTH = 6, TOWER_STOREYS = 3 };

/* In the east of the hall, a ramp rises to a dais that is part of the gallery's storey. */
#define TOWER_STOREYS_TEXT                                                                         \
    "legend = { b = { borrowed = true }, r = { shuts_to = 'R' },\n"                                \
    "  R = { opens_to = 'r', height = 1000, stops_shots = true } },\n"                             \
    "storeys = { { name = 'hall', map = [[\n"                                                      \
    "################\n"                                                                           \
    "#....#......bb_#\n"                                                                           \
    "#....R..=...bb_#\n"                                                                           \
    "#....#..=...bb_#\n"                                                                           \
    "#...........bb_#\n"                                                                           \
    "################]], heights = ('10*0 0.3 0.6 4*0.9\\n'):rep(6) },\n"                          \
    "{ name = 'gallery', z = 3, map = [[\n"                                                        \
    "#########______#\n"                                                                           \
    "#...#...=_bb...#\n"                                                                           \
    "#...+...=_bb...#\n"                                                                           \
    "#...#...__bb.#.#\n"                                                                           \
    "#...R...__bb...#\n"                                                                           \
    "#########______#]], heights = ('10*0 -2.7 -2.4 4*-2.1\\n'):rep(6),\n"                         \
    "  depths = ('16*0.3\\n'):rep(6) },\n"                                                         \
    "{ name = 'roof', z = 6, map = ('......__________\\n'):rep(6) } },\n"

/* As "tower.lua". Only hunters have the key to the doors marked R. */
static inline void pack_tower(pack *p) {
    pack_put(
        p, "tower.lua",
        "return { " TOWER_STOREYS_TEXT "links = {\n"
        "{ kind = 'stairs', from = { x = 1.5, y = 4.5 }, to = { x = 1.5, y = 1.5, z = 3 } },\n"
        "{ kind = 'ladder', from = { x = 6.5, y = 1.5, z = 3 }, to = { x = 5.5, y = 1.5, z = 6 } "
        "},\n"
        "{ kind = 'vent', from = { x = 3.5, y = 1.5 }, to = { x = 2.5, y = 4.5, z = 6 } } },\n"
        "groups = { roof = { x = 0, y = 0, w = 6, h = 6, z = 6 } },\n"
        "paths = { beat = { { 1.5, 3.5, z = 6 }, { 14.5, 1.5, z = 0.9 } } }, spawns = {\n"
        "{ archetype = 'player', x = 2.5, y = 2.5 },\n"
        "{ archetype = 'hunter', name = 'guard', x = 4.5, y = 1.5, z = 6, path = 'beat' } } }");
    pack_put(p, "mine/defaults.lua",
             "return { rules = { may_open = function(agent, door)\n"
             "  return door ~= 'R' or agent.archetype == 'hunter' end } }");
    p->def.level = "tower.lua";
}

#endif
