#include "import/ldtk_stack.h"

#include "base/letters.h"
#include "import/document.h"
#include "import/storey_marks.h"

/* ---- The level ---- */

typedef struct choice {
    const value *world, *level;
} choice;

static choice pick_from(const value *world, const char *wanted, bool exact, problem *listed) {
    VALUE_EACH (level, value_get(world, "levels")) {
        const char *called = tree_text_at(level, "identifier");
        if (!wanted || (exact ? strcmp : caseless_order)(called, wanted) == 0)
            return (choice){world, level};
        if (exact) problem_append(listed, "%s%s", listed->message[0] ? ", " : "", called);
    }
    VALUE_EACH (inner, value_get(world, "worlds")) {
        choice found = pick_from(inner, wanted, exact, listed);
        if (found.level) return found;
    }
    return (choice){NULL, NULL};
}

static choice pick_level(job *j, const value *project) {
    const char *wanted = j->from->part;
    problem listed = {0};
    choice found = pick_from(project, wanted, true, &listed);
    if (!found.level) found = pick_from(project, wanted, false, &listed);
    if (!found.level && !listed.message[0])
        job_refuse(j, project, "this project has no levels. Add one in LDtk.");
    if (!found.level)
        job_refuse(j, NULL, "there is no level \"%s\". The levels are: %s", wanted, listed.message);
    return found;
}

static const value *with_its_layers(job *j, const value *level) {
    const value *reference = value_get(level, "externalRelPath");
    if (!reference || value_get(level, "layerInstances")) return level;
    level = document_follow(j, reference, "level file");
    if (!value_get(level, "layerInstances"))
        job_refuse(j, reference, "%s is not a level. Save the project again from LDtk.",
                   level->file);
    return level;
}

static vec2 size_of(job *j, const value *level) {
    return (vec2){(double)tree_whole(j, value_get(level, "pxWid"), 1, 1, MOST_PIXELS),
                  (double)tree_whole(j, value_get(level, "pxHei"), 1, 1, MOST_PIXELS)};
}

/* ---- Its other storeys ---- */

static double depth_of(job *j, const value *level) {
    return tree_number(j, value_get(level, "worldDepth"), 0);
}

static ldtk_level in_world(job *j, const value *level) {
    vec2 corner = {tree_number(j, value_get(level, "worldX"), 0),
                   tree_number(j, value_get(level, "worldY"), 0)};
    return (ldtk_level){level, {corner, vec2_add(corner, size_of(j, level))}, depth_of(j, level)};
}

static bool lies_over(box a, box b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

static bool has_level(const ldtk_stack *stack, const value *level) {
    ARRAY_EACH (const ldtk_level, each, stack)
        if (each->source == level) return true;
    return false;
}

/* In a linear world, levels have no places. */
static void gather(job *j, const value *world, ldtk_stack *stack) {
    if (caseless_order_up_to(tree_text_at(world, "worldLayout"), "Linear", strlen("Linear")) == 0)
        return;
    for (int i = 0; i < stack->count; i++) {
        VALUE_EACH (level, value_get(world, "levels")) {
            job_spend(j, level, 50 + stack->count);
            if (depth_of(j, level) == stack->items[i].depth || has_level(stack, level)) continue;
            ldtk_level other = in_world(j, level);
            if (lies_over(other.bounds, stack->items[i].bounds))
                array_push(&j->memory, stack, other);
        }
    }
}

const value *ldtk_far_end(const value *entity, const value **field) {
    VALUE_EACH (each, value_get(entity, "fieldInstances")) {
        const value *given = value_get(each, "__value"), *end = given;
        if (value_is_list(given))
            VALUE_EACH (item, given)
                end = item;
        *field = each;
        if (value_get(end, "cx") || value_get(end, "entityIid")) return end;
    }
    return NULL;
}

static bool shows_storeys(plan *p, const value *level) {
    properties stated = {0};
    VALUE_EACH (field, value_get(level, "fieldInstances"))
        if (value_is_numeric(value_get(field, "__value")))
            properties_add(&p->words, &stated, tree_text_at(field, "__identifier"),
                           value_get(field, "__value"), RANK_OWN);
    if (storey_is_stated(p, tree_text_at(level, "identifier"), stated)) return true;
    VALUE_EACH (layer, value_get(level, "layerInstances")) {
        VALUE_EACH (entity, value_get(layer, "entityInstances")) {
            const char *type = tree_text_at(entity, "__identifier");
            const value *field;
            meaning m =
                meaning_either(meaning_of(&p->words, type), meaning_as_link(&p->words, type));
            if (m.kind == MEANS_LINK && ldtk_far_end(entity, &field)) return true;
        }
    }
    return false;
}

ldtk_stack ldtk_pick_stack(plan *p, const value *project) {
    job *j = p->job;
    choice picked = pick_level(j, project);
    ldtk_stack stack = {0};
    array_push(&j->memory, &stack, in_world(j, picked.level));
    gather(j, picked.world, &stack);
    bool has_storeys = false;
    ARRAY_EACH (ldtk_level, each, &stack) {
        each->source = with_its_layers(j, each->source);
        each->bounds.max = vec2_add(each->bounds.min, size_of(j, each->source));
        has_storeys |= stack.count > 1 && shows_storeys(p, each->source);
    }
    if (!has_storeys) stack.count = 1;

    vec2 corner = stack.items->bounds.min;
    ARRAY_EACH (const ldtk_level, each, &stack)
        corner = (vec2){min_of(corner.x, each->bounds.min.x), min_of(corner.y, each->bounds.min.y)};
    ARRAY_EACH (ldtk_level, each, &stack)
        each->bounds =
            (box){vec2_sub(each->bounds.min, corner), vec2_sub(each->bounds.max, corner)};
    return stack;
}
