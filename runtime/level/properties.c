/* The fields of a piece, for an editor to show: those of the table that reads it, and within them
 * whatever plain data the level has. */
#include "base/lua_text.h"
#include "level/cells.h"
#include "level/looks.h"
#include "level/revision.h"
#include "level/storeys.h"
#include "source/typed.h"
#include "world/entity_kinds.h"
#include "world/footing.h"

#include <math.h>
#include <string.h>

enum { MOST_ENTRIES = 100 };

/* What to suggest, beyond the choices in the table of entities. `from` is a file or folder of the
 * scripts, or else a key of the level. */
static const struct {
    const char *path, *from, *before, *after;
} OFFERS[] = {
    {"script", "levels", "", ""},
    {"path", "paths", "", ""},
    {"inventory", "items", "", " = 1"},
    {"needs", "items", "key = ", ""},
    {"needs", "factions", "faction = ", ""},
    {"needs.key", "items", "", ""},
    {"needs.faction", "factions", "", ""},
};

/* These have tools of their own, or are Skulk's to keep. */
static const char *const UNLISTED[] = {"map",    "storeys", "legend", "format",
                                       "origin", "heights", "depths", "polygon"};

typedef struct lister {
    const revision *r;
    arena *pool;
    writer text;
    ARRAY(const char *) choices; /* for the next property */
    property_list found;
} lister;

/* A value, with where it is and what a designer calls that. */
typedef struct seat {
    const value *value; /* NULL if the level has none */
    address where, path;
} seat;

static const char *finished(lister *l) {
    const char *text = arena_copy(l->pool, l->text.bytes, l->text.size);
    l->text.size = 0;
    return text;
}

static const char *number_text(lister *l, double number) {
    write_format(&l->text, "%.15g", number);
    return finished(l);
}

static seat seat_in(seat table, const char *key, int index) {
    const value *inside = address_follow(table.value, address_of((address){0}, key, index));
    return (seat){inside, address_of(table.where, key, index), address_of(table.path, key, index)};
}

static void offer(lister *l, const value *known, const char *before, const char *after) {
    VALUE_EACH (entry, known) {
        write_format(&l->text, "%s%s%s", before, entry->name, after);
        array_push(l->pool->memory, &l->choices, finished(l));
    }
}

static void take_choices(lister *l, skulk_draft_field *out) {
    for (int i = 0; i < COUNT_OF(OFFERS); i++) {
        if (strcmp(OFFERS[i].path, out->path) != 0) continue;
        const value *defined = value_get(l->r->modules, OFFERS[i].from);
        offer(l, defined ? defined : value_get(l->r->source->tree, OFFERS[i].from),
              OFFERS[i].before, OFFERS[i].after);
    }
    const char **kept = ARENA_NEW(l->pool, const char *, l->choices.count);
    for (int i = 0; i < l->choices.count; i++)
        kept[i] = l->choices.items[i];
    out->choices = kept;
    out->choice_count = l->choices.count;
    l->choices.count = 0;
}

static const char *value_text(lister *l, const value *v, skulk_form form) {
    if (!v || (v->type == VALUE_TABLE && form != SKULK_FORM_NAMES)) return NULL;
    if (form == SKULK_FORM_NUMBER) return number_text(l, value_number(v));
    if (form == SKULK_FORM_COLOR)
        write_format(&l->text, "0x%06x", (unsigned)value_number(v));
    else if (form != SKULK_FORM_NAMES)
        typed_write_value(&l->text, v, form == SKULK_FORM_TEXT ? AS_TEXT : AS_DATA);
    VALUE_EACH (each, v) {
        typed_write_value(&l->text, each, AS_LIST_ITEM);
        if (each->next) write_format(&l->text, ", ");
    }
    return finished(l);
}

/* It is good until the next is added. */
static skulk_draft_field *add(lister *l, seat at, skulk_form form) {
    address_step last = at.path.steps[at.path.count - 1];
    skulk_draft_field made = {last.key ? last.key : number_text(l, last.index + 1),
                              .depth = at.path.count - 1, .form = form,
                              .removable = at.value != NULL};
    typed_write_path(&l->text, at.path);
    made.path = finished(l);
    made.text = value_text(l, at.value, form);
    made.is_table = value_is(at.value, VALUE_TABLE) && form != SKULK_FORM_NAMES;
    take_choices(l, &made);
    array_push(l->pool->memory, &l->found, (property){made, at.where, true});
    return &l->found.items[l->found.count - 1].shown;
}

/* ---- Plain data ---- */

static bool is_plain_key(const char *key) {
    for (; *key; key++)
        if ((unsigned char)*key < ' ' || *key == 127 || *key == '"' || *key == '\\') return false;
    return true;
}

static bool can_list(seat table, const char *path) {
    if (table.value->count > MOST_ENTRIES || table.where.count == DEEPEST_ADDRESS) return false;
    VALUE_EACH (entry, table.value) {
        const char *key = entry->name ? entry->name : "";
        if (entry->key || !is_plain_key(key) ||
            strlen(path) + strlen(key) + sizeof "[100]" > SKULK_LONGEST_PATH)
            return false;
    }
    return true;
}

/* Of the table that was added last. */
static void list_entries(lister *l, seat table) {
    skulk_draft_field *owner = &l->found.items[l->found.count - 1].shown;
    if (!owner->is_table) return;
    if (!can_list(table, owner->path)) {
        owner->unlisted = table.value->count;
        return;
    }
    int index = 0;
    VALUE_EACH (entry, table.value) {
        seat inner = seat_in(table, entry->name, entry->name ? 0 : index++);
        add(l, inner, value_is(entry, VALUE_BOOL) ? SKULK_FORM_SWITCH : SKULK_FORM_DATA);
        l->found.items[l->found.count - 1].is_known = false;
        list_entries(l, inner);
    }
}

/* ---- Tables of fields ---- */

static skulk_form form_of(const field *format) {
    switch (format->kind) {
    case FIELD_BOOL: return SKULK_FORM_SWITCH;
    case FIELD_INT: return format->max == 0xffffff ? SKULK_FORM_COLOR : SKULK_FORM_NUMBER;
    case FIELD_NUMBER:
    case FIELD_HEIGHT: return SKULK_FORM_NUMBER;
    case FIELD_NAME:
    case FIELD_BYTES:
    case FIELD_ENUM: return SKULK_FORM_TEXT;
    case FIELD_PLACE:
    case FIELD_RECORD: return SKULK_FORM_RECORD;
    case FIELD_TABLE: return SKULK_FORM_TABLE;
    default: return format->fields == NAME_ITEMS ? SKULK_FORM_NAMES : SKULK_FORM_DATA;
    }
}

/* A fallback that could not be written only says that the key was left out. */
static const char *usual_text(lister *l, const field *format, double usual) {
    bool in_range = format->min == format->max || (usual >= format->min && usual <= format->max);
    if (format->kind == FIELD_ENUM) return format->words[(int)usual];
    if (format->kind == FIELD_BOOL) return usual != 0 ? "true" : "false";
    bool counts = form_of(format) == SKULK_FORM_NUMBER && format->kind != FIELD_HEIGHT;
    return counts && in_range && !isnan(usual) && !format->required ? number_text(l, usual) : NULL;
}

/* What a character leaves out depends on the rest: a locked door is as high as a wall. */
static double usual_number(const lister *l, const field *format, bool of_character) {
    if (!of_character || format->offset >= sizeof(terrain)) return format->fallback;
    terrain ground = world_storey(l->r->world, 0)->legend[l->r->wanted->piece.index];
    ground.surface = terrain_surface(&ground);
    const void *member = (const char *)&ground + format->offset;
    if (format->kind == FIELD_BOOL) return *(const bool *)member;
    return format->kind == FIELD_NUMBER ? *(const double *)member : format->fallback;
}

static void offer_for(lister *l, const field *format) {
    skulk_piece_kind kind = l->r->wanted->piece.kind;
    const entity_choice *choice =
        pieces_exist(kind) ? entity_choice_for(&ENTITY_KINDS[kind], format->key) : NULL;
    for (int i = 0; choice && i < COUNT_OF(choice->modules) && choice->modules[i]; i++)
        offer(l, value_get(l->r->modules, choice->modules[i]), "", "");
    for (int i = 0; format->words && format->words[i]; i++)
        array_push(l->pool->memory, &l->choices, format->words[i]);
    for (int i = 0; form_of(format) == SKULK_FORM_COLOR && i < LOOK_COLOR_COUNT; i++) {
        write_format(&l->text, "0x%06x", (unsigned)LOOK_COLORS[i]);
        array_push(l->pool->memory, &l->choices, finished(l));
    }
}

/* They are called x, y and z, whether the level gives them keys or lists them. */
static void list_coordinates(lister *l, seat table, int axes) {
    static const char *const COORDINATES[] = {"x", "y", "z"};
    for (int axis = 0; axis < axes; axis++) {
        seat one = seat_in(table, value_get(table.value, "x") ? COORDINATES[axis] : NULL, axis);
        one.path = address_of(table.path, COORDINATES[axis], 0);
        add(l, one, SKULK_FORM_NUMBER)->removable &= axis == 2;
    }
}

static bool is_listed(const field *format) {
    for (int i = 0; i < COUNT_OF(UNLISTED); i++)
        if (strcmp(UNLISTED[i], format->key) == 0) return false;
    return true;
}

static void list_fields(lister *l, seat table, const field *fields) {
    for (const field *format = fields; format->key; format++) {
        if (!is_listed(format)) continue;
        seat at = seat_in(table, format->key, 0);
        offer_for(l, format);
        skulk_draft_field *made = add(l, at, form_of(format));
        made->usual = usual_text(l, format, usual_number(l, format, fields == LEGEND_FIELDS));
        made->removable &= !format->required;
        if (format->kind == FIELD_RECORD)
            list_fields(l, at, format->fields);
        else if (format->kind == FIELD_PLACE && at.value)
            list_coordinates(l, at, 3);
        else
            list_entries(l, at);
    }
}

/* The key that a thing is listed under. Setting it renames the thing. */
static void list_name(lister *l, const char *label, address owner) {
    const char *key = owner.steps[1].key;
    value text = {.type = VALUE_STRING, .text = key, .size = strlen(key)};
    address path = address_of((address){0}, label, 0);
    add(l, (seat){&text, owner, path}, SKULK_FORM_TEXT)->removable = false;
}

static void list_waypoint(lister *l, seat stop) {
    seat path = {.where = stop.where};
    path.where.count--;
    path.value = address_follow(l->r->source->tree, path.where);
    list_name(l, "name", path.where);
    list_fields(l, path, WRITTEN_ROUTE_FIELDS);
    list_coordinates(l, stop, 2);
    list_fields(l, stop, WRITTEN_WAYPOINT_FIELDS);
}

static void list_character(lister *l, seat entry, const terrain *ground) {
    list_name(l, "character", entry.where);
    if (entry.value->type != VALUE_TABLE) entry.value = characters_spelled_out(l->pool, ground);
    if (!ground->open_air) list_fields(l, entry, LEGEND_FIELDS);
}

static void list_piece(lister *l, skulk_piece_id id, seat own) {
    switch (id.kind) {
    case SKULK_PIECE_LEVEL: list_fields(l, own, LEVEL_FIELDS); break;
    case SKULK_PIECE_STOREY: list_fields(l, own, WRITTEN_STOREY_FIELDS); break;
    case SKULK_PIECE_WAYPOINT: list_waypoint(l, own); break;
    case SKULK_PIECE_CHARACTER:
        list_character(l, own, &world_storey(l->r->world, 0)->legend[id.index]);
        break;
    case SKULK_PIECE_GROUP:
        list_name(l, "name", own.where);
        list_fields(l, own, value_get(own.value, "polygon") ? POLYGON_FIELDS : RECTANGLE_FIELDS);
        break;
    default: list_fields(l, own, ENTITY_KINDS[id.kind].list.fields); break;
    }
}

property_list properties_list(const revision *r) {
    arena *pool = r->source->scratch;
    lister l = {r, pool, .text.memory = pool->memory};
    seat own = {0};
    if (!pieces_address(r->source->tree, r->wanted->piece, &own.where)) return l.found;
    own.value = address_follow(r->source->tree, own.where);
    list_piece(&l, r->wanted->piece, own);
    writer_free(&l.text);
    array_free(pool->memory, &l.choices);
    return l.found;
}
