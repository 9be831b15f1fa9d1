#include "script/audit.h"

#include "base/hash.h"
#include "script/handles.h"
#include "script/identity.h"
#include "script/module_state.h"
#include "source/text.h"

#include <string.h>

enum { MODULE_CHECKS_A_TICK = 2, BYTES_IN_A_GLANCE = 4096, MOST_POWER_WARNINGS = 10 };

static void report_flaw(scripts *s, const handle *owner, const plain_flaws *flaws, problem *text) {
    if (flaws->file)
        problem_set(text, flaws->file, flaws->line, "%s", "");
    else
        handles_blame(s, owner, text);
    problem_append(text, "%s, %s", flaws->first.message,
                   flaws->lost
                       ? "which cannot be saved. Keep numbers, strings, booleans, agents and "
                         "tables of them."
                       : "so its length can differ after a restore. Use table.remove, or "
                         "false in place of nil.");
    if (owner->id != NOBODY)
        problem_append(text, " (agent \"%s\")", world_agent(s->world, owner->id)->name);
    uint64_t identity =
        hash_bytes(HASH_START, flaws->first.message, strcspn(flaws->first.message, "[ "));
    reports_add(&s->reports, REPORT_FINDING, identity, text, "");
}

/* False, with a problem, if something cannot be saved. */
static bool audit_owner(scripts *s, agent_id id, bool glance, problem *out) {
    lua_State *L = s->L;
    const handle *owner = handles_push_and_get(s, id);
    plain_identities keeper = identity_keeper(s);
    bool saveable = true;
    for (int held = HELD_MEMORY; held <= HELD_VALUES && saveable; held++) {
        if (!handles_is_data(held)) continue;
        if (handles_get_held(L, -1, held) == LUA_TTABLE) {
            plain_options options = {held == HELD_MEMORY ? "memory" : "self", .share = true,
                                     .most_bytes = glance ? BYTES_IN_A_GLANCE : LARGEST_SAVE,
                                     .glance = glance, .identities = &keeper};
            plain_flaws flaws;
            s->scratch_bytes.size = 0;
            plain_write(L, -1, &s->scratch_bytes, NULL, &options, &flaws);
            if (flaws.lost || flaws.holes) report_flaw(s, owner, &flaws, out);
            saveable = !flaws.lost;
        }
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return saveable;
}

void audit_step(scripts *s) {
    const world *w = s->world;
    problem reported;
    int slot = w->tick % (w->agents.count + 1);
    audit_owner(s, slot < w->agents.count ? w->agents.items[slot].id : NOBODY, true, &reported);
    int count = module_state_count(s);
    for (int i = 0; i < MODULE_CHECKS_A_TICK; i++) {
        s->next_audit = (s->next_audit + 1) % count;
        module_state_check(s, s->next_audit, true);
    }
}

void audit_modules(scripts *s) {
    for (int i = module_state_count(s) - 1; i >= 0; i--)
        module_state_check(s, i, false);
}

static bool audit_owners(scripts *s, problem *out) {
    bool saveable = audit_owner(s, NOBODY, false, out);
    problem later;
    EACH_SLOT (slot, s->world)
        saveable &= audit_owner(s, s->world->agents.items[slot].id, false, saveable ? out : &later);
    return saveable;
}

bool audit_all(scripts *s, problem *out) {
    audit_modules(s);
    return audit_owners(s, out);
}

/* The save knows that something is amiss, but only the audit can say whose data it is. */
bool audit_save(scripts *s, problem *out) {
    module_state_check_suspects(s);
    if ((s->flaws.lost || s->flaws.holes) && audit_owners(s, out)) *out = s->flaws.first;
    return !s->flaws.lost;
}

static void warn_of_unfinished(scripts *s) {
    VALUE_EACH (file, s->library->unfinished) {
        problem text;
        library_describe_unfinished(file, &text);
        reports_add(&s->reports, REPORT_SCRIPT_WARNING, 0, &text, "");
    }
}

static const char *leaf_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* A file that nothing loads may be a level or a test. It looks like a script in the wrong place if
 * a script that is in use has its name, or if its name or its folder's lacks only an "s". */
static void warn_if_misplaced(scripts *s, const value *file) {
    const char *path = file->name;
    size_t stem = strcspn(path, "/.");
    int loaded = lua_gettop(s->L);
    for (int i = 1; lua_rawgeti(s->L, loaded, i) == LUA_TSTRING; i++, lua_pop(s->L, 1)) {
        const char *used = lua_tostring(s->L, -1);
        bool lacks_s =
            strncmp(used, path, stem) == 0 && used[stem] == 's' && used[stem + 1] == path[stem];
        if (!lacks_s && strcmp(leaf_of(used), path) != 0) continue;
        problem text;
        problem_set(&text, path, 1, "is never loaded. Should it be %.*s%s in the script folder?",
                    (int)(leaf_of(used) - used), used,
                    leaf_of(leaf_of(path) == path ? used : path));
        reports_add(&s->reports, REPORT_SCRIPT_WARNING, 0, &text, "");
        break;
    }
    lua_settop(s->L, loaded);
}

void audit_sources(scripts *s) {
    warn_of_unfinished(s);
    lua_rawgeti(s->L, LUA_REGISTRYINDEX, s->library->loaded);
    VALUE_EACH (file, s->library->files) {
        bool loaded = lua_getfield(s->L, -1, file->name) != LUA_TNIL;
        lua_pop(s->L, 1);
        if (!loaded) warn_if_misplaced(s, file);
        for (int line = 0, found = 0; loaded && found < MOST_POWER_WARNINGS &&
                                      (line = source_next_power(file->text, file->size, line));
             found++) {
            problem text;
            problem_set(&text, file->name, line,
                        "`^` can give different results on different CPUs, except for `^ 2`. Use "
                        "math.pow or math.sqrt, or multiply.");
            reports_add(&s->reports, REPORT_SCRIPT_WARNING, 0, &text, "");
        }
    }
    lua_pop(s->L, 1);
}
