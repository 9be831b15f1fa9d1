#include "brain/repertoire.h"

#include "base/file.h"

static const struct {
    const char *folder;
    bool in_id; /* whether the folder is part of a module's id */
} FOLDERS[] = {[NODE_SKILL] = {"skills", false},
               [NODE_BEHAVIOR] = {"behaviors", false},
               [NODE_BOT] = {"bots", true},
               [NODE_LEVEL] = {"levels", true}};

const node *repertoire_find(const repertoire *all, node_kind kind, name id) {
    for (const node *each = all->nodes; each < all->nodes + all->node_count; each++)
        if (each->name == id && each->kind == kind) return each;
    return NULL;
}

const node *repertoire_behavior(const repertoire *all, const temperament *own, name id) {
    for (int i = 0; i < own->substitute_count; i++)
        if (own->substitutes[i].shared == id) return own->substitutes[i].own;
    return repertoire_find(all, NODE_BEHAVIOR, id);
}

const node *repertoire_child(const repertoire *all, const temperament *own, const node *parent) {
    return parent->behavior ? repertoire_behavior(all, own, parent->behavior) : parent->start;
}

static bool compile_modules(const definitions *scripts, repertoire *all) {
    for (int kind = 0; kind < COUNT_OF(FOLDERS); kind++)
        all->node_count += value_count(value_get(scripts->modules, FOLDERS[kind].folder));
    node *next = ARENA_NEW(scripts->pool, node, all->node_count);
    all->nodes = next;
    for (int kind = 0; kind < COUNT_OF(FOLDERS); kind++) {
        const char *folder = FOLDERS[kind].folder;
        VALUE_EACH (module, value_get(scripts->modules, folder)) {
            const char *id =
                path_join(scripts->pool, FOLDERS[kind].in_id ? folder : "", module->name);
            if (!node_compile(scripts, (node_kind)kind, id, module, next++)) return false;
        }
    }
    return true;
}

/* The skill or behavior that a string names; or NULL, with a problem. */
static const node *read_reference(const definitions *scripts, const repertoire *all,
                                  const value *entry, node_kind kind) {
    name id = NULL;
    if (!field_read(&scripts->in, entry, NAME_ITEMS, (void *)&id) ||
        !definitions_find(scripts, FOLDERS[kind].folder, kind == NODE_SKILL ? "skill" : "behavior",
                          id, entry))
        return NULL;
    return repertoire_find(all, kind, id);
}

static bool read_references(const definitions *scripts, const repertoire *all, const value *list,
                            node_kind kind, int most, const node **nodes, int *count) {
    problem *out = scripts->in.problem;
    if (!expect_list(&scripts->in, list)) return false;
    if (value_count(list) > most)
        return value_fail(list, out, "an archetype has at most %d %s", most, list->name);
    VALUE_EACH (entry, list) {
        const node *found = read_reference(scripts, all, entry, kind);
        if (!found) return false;
        for (int i = 0; i < *count; i++)
            if (nodes[i] == found)
                return value_fail(entry, out, "\"%s\" is listed twice", found->name);
        if (kind == NODE_BEHAVIOR && found->states)
            return value_fail(entry, out, "\"%s\" has states, so it cannot be a monitor",
                              found->name);
        nodes[(*count)++] = found;
    }
    return true;
}

static bool is_used_by_a_state(const repertoire *all, name behavior) {
    for (const node *module = all->nodes; module < all->nodes + all->node_count; module++)
        for (int i = 0; i < module->state_count; i++)
            if (module->states[i].behavior == behavior) return true;
    return false;
}

static bool read_substitutes(const definitions *scripts, const repertoire *all, const value *map,
                             temperament *out) {
    if (!expect_map(&scripts->in, map)) return false;
    substitute *next = ARENA_NEW(scripts->pool, substitute, value_count(map));
    out->substitutes = next;
    out->substitute_count = value_count(map);
    VALUE_EACH (entry, map) {
        next->shared = names_intern(scripts->in.names, entry->name);
        if (!is_used_by_a_state(all, next->shared) &&
            !definitions_find(scripts, "behaviors", "behavior", entry->name, entry))
            return false;
        next->own = read_reference(scripts, all, entry, NODE_BEHAVIOR);
        if (!next++->own) return false;
    }
    return true;
}

static bool check_fixed_args(const node *state, const node *behavior, problem *out) {
    if (!behavior->known_args) return true;
    VALUE_EACH (arg, state->args)
        if (!value_find(behavior->known_args, "arg", arg->name, arg, out)) return false;
    return true;
}

/* Follows every state of a module down through its behaviors, as an archetype would run them. */
static bool check_nesting(const definitions *scripts, const repertoire *all, const temperament *own,
                          const node *module, int depth) {
    for (const node *state = module->states; state < module->states + module->state_count;
         state++) {
        if (!state->behavior) continue;
        const value *where = value_get(state->source, "behavior");
        const node *inner = repertoire_behavior(all, own, state->behavior);
        if (!inner)
            return definitions_find(scripts, "behaviors", "behavior", state->behavior, where);
        if (depth == DEEPEST_MODULE)
            return value_fail(where, scripts->in.problem,
                              "behaviors nest more than %d deep here. Does \"%s\" run itself?",
                              DEEPEST_MODULE - 1, inner->name);
        if (!check_fixed_args(state, inner, scripts->in.problem) ||
            !check_nesting(scripts, all, own, inner, depth + 1))
            return false;
    }
    return true;
}

static const field LEVEL_FIELDS[] = {
    FIELD_AS("fault_pause", repertoire, level_fault_pause, FIELD_NUMBER, .required = true, .min = 0,
             .max = 1e6),
    END_OF_FIELDS,
};

static bool compile_archetype(const definitions *scripts, const repertoire *all,
                              const value *archetype, temperament *out) {
    if (!read_references(scripts, all, value_get(archetype, "skills"), NODE_SKILL, MOST_SKILLS,
                         out->skills, &out->skill_count) ||
        !read_references(scripts, all, value_get(archetype, "monitors"), NODE_BEHAVIOR,
                         MOST_MONITORS, out->monitors, &out->monitor_count) ||
        !read_substitutes(scripts, all, value_get(archetype, "behaviors"), out) ||
        !node_read_handlers(scripts, value_get(archetype, "on"), NULL, &out->on))
        return false;
    for (int i = 0; i < out->skill_count; i++)
        if (!check_nesting(scripts, all, out, out->skills[i], 1)) return false;
    return true;
}

/* Modules that no archetype uses yet are checked too: a designer writes the skill first. */
static bool check_behaviors_exist(const definitions *scripts, const repertoire *all,
                                  const node *module) {
    for (const node *state = module->states; state < module->states + module->state_count;
         state++) {
        bool exists = !state->behavior || repertoire_find(all, NODE_BEHAVIOR, state->behavior);
        for (int i = 0; !exists && i < value_count(all->archetype_list); i++)
            exists = repertoire_behavior(all, &all->archetypes[i], state->behavior) != NULL;
        if (!exists)
            return definitions_find(scripts, "behaviors", "behavior", state->behavior,
                                    value_get(state->source, "behavior"));
    }
    return true;
}

const repertoire *repertoire_compile(const definitions *scripts) {
    repertoire *all = ARENA_NEW(scripts->pool, repertoire, 1);
    all->modules = scripts->modules;
    all->archetype_list = scripts->archetypes;
    if (!compile_modules(scripts, all) ||
        !record_read_some(&scripts->in, value_get(scripts->modules, "defaults"), LEVEL_FIELDS, all))
        return NULL;

    temperament *next = ARENA_NEW(scripts->pool, temperament, value_count(scripts->archetypes));
    all->archetypes = next;
    VALUE_EACH (archetype, scripts->archetypes)
        if (!compile_archetype(scripts, all, archetype, next++)) return NULL;
    for (int i = 0; i < all->node_count; i++)
        if (!check_behaviors_exist(scripts, all, &all->nodes[i])) return NULL;
    return all;
}
