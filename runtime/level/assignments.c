/* What a typed line, such as `wait = 2` or `data.loot[2] = ring`, comes to in a level's text. */
#include "base/lua_text.h"
#include "level/revision.h"
#include "source/typed.h"
#include "world/footing.h"

#include <string.h>

static bool append_path(const revision *r, address *where, address path) {
    if (where->count + path.count > DEEPEST_ADDRESS)
        return revision_refuse(r, "that is too deep. Type the table that holds it, in braces."),
               false;
    for (int i = 0; i < path.count; i++)
        *where = address_of(*where, path.steps[i].key, path.steps[i].index);
    return true;
}

/* One that is not listed is plain data, and the level's own checks will say if it may be there. */
static bool find_property(revision *r, address path, property *out) {
    typed_write_path(&r->lua, path);
    const char *spelled = revision_finished(r);
    *out = (property){{spelled, spelled, .removable = true}, r->where, path.count == 1};
    property_list all = properties_list(r);
    bool listed = false;
    ARRAY_EACH (const property, each, &all)
        if (strcmp(each->shown.path, spelled) == 0) *out = *each, listed = true;
    array_free(r->source->scratch->memory, &all);
    return listed || append_path(r, &out->where, path);
}

/* ---- From what was typed to Lua ---- */

/* Puts a value in the tables that the steps of an address lead through, from `first` on. */
static const char *wrapped(revision *r, address where, int first, const char *lua) {
    for (int i = first; i < where.count; i++) {
        write_format(&r->lua, "{ ");
        if (where.steps[i].key)
            write_lua_key(&r->lua, where.steps[i].key);
        else if (where.steps[i].index != 0)
            write_format(&r->lua, "[%d] = ", where.steps[i].index + 1);
    }
    write_format(&r->lua, "%s", lua);
    for (int i = first; i < where.count; i++)
        write_format(&r->lua, " }");
    return revision_finished(r);
}

static const char *data_lua(revision *r, const char *typed) {
    return typed_data(r->source->scratch, typed, &r->lua, r->refusal) ? revision_finished(r) : NULL;
}

/* `key = value` starts a table, and so does a bare value where there must be one. */
static const char *table_lua(revision *r, const property *target, const char *typed) {
    address inner;
    const char *rest = target->is_known ? typed_path(r->source->scratch, typed, &inner) : NULL;
    if (!rest && (target->shown.form == SKULK_FORM_DATA || *typed == '{'))
        return data_lua(r, typed);
    if (!rest) inner = address_of((address){0}, NULL, 0);
    const char *lua = data_lua(r, rest ? rest : typed);
    return lua ? wrapped(r, inner, 0, lua) : NULL;
}

static const char *refuse_value(const revision *r, const property *target, const char *wanted,
                                const char *typed) {
    revision_refuse(r, "\"%s\" must be %s, not \"%.40s\"", target->shown.label, wanted, typed);
    return NULL;
}

static const char *color_lua(revision *r, const property *target, const char *typed) {
    const char *digits = typed + (*typed == '#' ? 1 : strncmp(typed, "0x", 2) == 0 ? 2 : 0);
    if (strspn(digits, "0123456789abcdefABCDEF") != 6 || digits[6])
        return refuse_value(r, target, "a colour such as 0xe0606e", typed);
    write_format(&r->lua, "0x%s", digits);
    return revision_finished(r);
}

/* NULL, with a refusal, if it does not suit the field. */
static const char *value_lua(revision *r, const property *target, const char *typed) {
    arena *pool = r->source->scratch;
    bytes text = typed_text(pool, typed);
    switch (target->shown.form) {
    case SKULK_FORM_TEXT:
        write_lua_string(&r->lua, (const char *)text.start, text.size);
        return revision_finished(r);
    case SKULK_FORM_NUMBER:
        return typed_is_number(typed) ? typed : refuse_value(r, target, "a number", typed);
    case SKULK_FORM_COLOR: return color_lua(r, target, typed);
    case SKULK_FORM_SWITCH:
        if (!target->is_known) return data_lua(r, typed);
        return !strcmp(typed, "true") || !strcmp(typed, "false")
                   ? typed
                   : refuse_value(r, target, "true or false", typed);
    case SKULK_FORM_NAMES:
        return typed_names(pool, typed, &r->lua, r->refusal) ? revision_finished(r) : NULL;
    default: return table_lua(r, target, typed);
    }
}

/* ---- Writing it ---- */

static address first_steps(address where, int count) {
    where.count = count;
    return where;
}

static int item_count(const value *table) {
    int count = 0;
    VALUE_EACH (entry, table)
        count += !entry->name;
    return count;
}

/* Tables that are missing on the way, or empty, are written with it on one line. */
static revision_result put(revision *r, address where, const char *lua) {
    const source_edit *source = r->source;
    int held = where.count;
    while (!address_follow(source->tree, first_steps(where, held)))
        held--;
    const value *owner = address_follow(source->tree, first_steps(where, held));
    if (held == where.count) return result_of(source_set(source, where, lua));
    if (owner->type != VALUE_TABLE)
        return revision_refuse(r, "\"%s\" is %s, not a table. Clear it first.",
                               owner->name ? owner->name : "that", value_type_name(owner->type));
    address_step step = where.steps[held];
    if (!step.key && step.index != item_count(owner))
        return revision_refuse(r, "the next entry of that list is [%d]", item_count(owner) + 1);
    if (owner->count == 0)
        return result_of(
            source_set(source, first_steps(where, held), wrapped(r, where, held, lua)));
    lua = wrapped(r, where, held + 1, lua);
    return result_of(
        (step.key ? source_set : source_insert)(source, first_steps(where, held + 1), lua));
}

static revision_result take_out(revision *r, const property *target) {
    const source_edit *source = r->source;
    address owner = first_steps(target->where, target->where.count - 1);
    if (!address_follow(source->tree, target->where)) return REVISED;
    if (!target->shown.removable)
        return revision_refuse(r, "\"%s\" cannot be left out", target->shown.label);
    if (owner.count > 0 && address_follow(source->tree, owner)->count == 1)
        return result_of(source_set(source, owner, "{}"));
    return result_of(source_remove(source, target->where));
}

static revision_result add_entry(revision *r, const property *table, const char *typed) {
    address inner, where = table->where;
    const char *rest = typed_path(r->source->scratch, typed, &inner);
    if (!rest)
        inner = address_of((address){0}, NULL, item_count(address_follow(r->source->tree, where)));
    if (!*(rest ? rest : typed)) return revision_refuse(r, "give the entry a value");
    const char *lua = data_lua(r, rest ? rest : typed);
    return lua && append_path(r, &where, inner) ? put(r, where, lua) : REVISION_REFUSED;
}

static revision_result assign(revision *r, const property *target, const char *typed) {
    bool clears = !*typed || !strcmp(typed, "nil");
    if (r->wanted->action == SKULK_EDIT_ADD_ENTRY) return add_entry(r, target, typed);
    const char *lua = clears ? "0" : value_lua(r, target, typed);
    if (!lua) return REVISION_REFUSED;
    bool raises = r->wanted->piece.kind == SKULK_PIECE_STOREY && !strcmp(target->shown.path, "z");
    if (raises && !framing_raise_contents(r, strtod(lua, NULL))) return REVISION_BUILT_BY_CODE;
    return clears ? take_out(r, target) : put(r, target->where, lua);
}

/* An entry of the legend such as "wall" has to become a table before it can have keys. */
static revision_result assign_spelled_out(revision *r, const property *target, const char *typed) {
    source_edit source = *r->source;
    const terrain *ground = &world_storey(r->world, 0)->legend[r->wanted->piece.index];
    if (ground->open_air) return revision_refuse(r, "open air has no keys");
    value *table = characters_spelled_out(source.scratch, ground);
    write_lua(&r->lua, table, 0);
    if (!source_set(&source, r->where, revision_finished(r))) return REVISION_BUILT_BY_CODE;
    source.tree = value_copy(source.scratch, source.tree);
    value *entry = (value *)address_follow(source.tree, r->where);
    entry->type = VALUE_TABLE;
    entry->first = table->first;
    entry->count = table->count;
    const source_edit *before = r->source;
    r->source = &source;
    revision_result result = assign(r, target, typed);
    r->source = before;
    return result;
}

revision_result assignment_make(revision *r) {
    arena *pool = r->source->scratch;
    address path;
    property target;
    const char *typed = r->wanted->text ? typed_path(pool, r->wanted->text, &path) : NULL;
    if (!typed) return revision_refuse(r, "write a key and a value, as in facing = 90");
    if (!find_property(r, path, &target)) return REVISION_REFUSED;
    bool is_character = r->wanted->piece.kind == SKULK_PIECE_CHARACTER;
    if (target.where.count > r->where.count ||
        (r->wanted->piece.kind == SKULK_PIECE_WAYPOINT && target.where.count == r->where.count))
        return (is_character && r->entry->type != VALUE_TABLE ? assign_spelled_out
                                                              : assign)(r, &target, typed);
    const char *wanted = (const char *)typed_text(pool, typed).start;
    if (strcmp(wanted, r->where.steps[1].key) == 0) return REVISED;
    return (is_character ? characters_rename : revision_rename)(r, wanted);
}
