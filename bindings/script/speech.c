/* What an agent says. */
#include "script/binding.h"

enum { SPEAKING_COST = 1000 };

static int agent_bark(lua_State *L) {
    agent_ref self = check_actor(L);
    name kind = check_name(L, 2);
    name subject = lua_isnoneornil(L, 3) ? NULL : check_name(L, 3);
    problem cause;
    if (!barks_check(self.sim->barks, kind, subject, &cause)) return raise_problem(L, &cause);
    check_room_for_events(L);
    skulk_charge(L, SPEAKING_COST);
    const char *refusal = barks_say(self.sim->barks, self.id, kind, subject);
    lua_pushboolean(L, !refusal);
    if (!refusal) return 1;
    lua_pushstring(L, refusal);
    return 2;
}

static int agent_set_voice(lua_State *L) {
    agent_ref self = check_actor(L);
    name voice = lua_isnoneornil(L, 2) ? NULL : check_name(L, 2);
    problem cause;
    if (voice && !barks_check_voice(self.sim->barks, voice, &cause))
        return raise_problem(L, &cause);
    skulk_charge(L, SPEAKING_COST);
    barks_set_voice(self.sim->barks, self.id, voice);
    return 0;
}

const luaL_Reg SPEECH_METHODS[] = {
    {"bark", agent_bark},
    {"set_voice", agent_set_voice},
    {NULL, NULL},
};
