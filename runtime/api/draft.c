#include "api/draft.h"

#include "level/level_text.h"
#include "script/library.h"
#include "world/agents.h"
#include "world/footing.h"

#include <stdlib.h>

static const char NO_DRAFT[] = "this world is not being edited";

static draft *draft_of(const skulk_world *handle) {
    return api_usable(handle) ? handle->draft : NULL;
}

/* ---- From the text to the world ---- */

static const char *list_characters(arena *pool, const value *tree) {
    const value *legend = value_get(tree, "legend");
    char *all = arena_alloc(pool, (size_t)value_count(legend) + 1), *next = all;
    VALUE_EACH (entry, legend)
        *next++ = *entry->name;
    return all;
}

/* Fails, and changes nothing, unless the text is a sound level. */
static bool lay_out(skulk_world *handle) {
    draft *d = handle->draft;
    sim *s = handle->sim;
    arena pool = {.memory = &handle->memory};
    write_terminator(&d->now.text);
    const value *tree = level_text_run(&pool, d->now.path, (const char *)d->now.text.bytes,
                                       d->now.text.size, &handle->error);
    level plan;
    arena_clear(&s->scratch);
    if (!tree || !sim_read_level(s, tree, &plan, &handle->error)) {
        arena_free(&pool);
        return false;
    }
    uint64_t seed = s->world->seed;
    sim_clear(s);
    sim_start(s, tree, seed, &handle->error);
    arena_free(&d->pool);
    d->pool = pool;
    d->tree = tree;
    d->unsettled = d->stroke_noted = false;
    d->revision++;
    d->characters = list_characters(&d->pool, tree);
    pieces_list(&d->pool, s->world, tree, &d->pieces);
    ARRAY_EACH (skulk_piece, each, &d->pieces)
        if (each->id.kind == SKULK_PIECE_SPAWN)
            each->agent.id = agents_find(s->world, s->listing->spawns.items[each->id.index].name);
    return true;
}

/* A floor that comes or goes can leave a thing on another storey, with no change to its own text.
 */
static bool lay_out_repainted(skulk_world *handle) {
    draft *d = handle->draft;
    int count = d->pieces.count, *before = ARENA_NEW(&handle->scratch, int, count), moved = 0;
    for (int i = 0; i < count; i++)
        before[i] = d->pieces.items[i].storey;
    if (!lay_out(handle)) return false;
    for (int i = 0; i < min_int(count, d->pieces.count); i++) {
        const skulk_piece *each = &d->pieces.items[i];
        if (each->storey != before[i] && moved++ == 0)
            problem_set(&d->remark, NULL, 0, "The %s at (%g, %g) is now on storey %d.",
                        ENTITY_KINDS[each->id.kind].word, each->at.x, each->at.y, each->storey + 1);
    }
    if (moved > 1) problem_append(&d->remark, " %d more changed storey.", moved - 1);
    return true;
}

static void replace_text(draft *d, draft_version with) {
    writer_free(&d->now.text);
    d->now = with;
}

static bool take_up_file(skulk_world *handle) {
    draft *d = handle->draft;
    draft_version read;
    arena_clear(&handle->scratch);
    if (!draft_read(handle, &read)) return false;
    if (d->tree && versions_differ(&read, &d->now)) draft_note(d, version_copy(&d->now));
    replace_text(d, read);
    writer_free(&d->on_disk.text);
    d->on_disk = version_copy(&read);
    return lay_out(handle);
}

bool api_follow_draft(skulk_world *handle) {
    const draft *d = handle->draft;
    if (!d->unsaved) return take_up_file(handle);
    problem passed_over;
    arena_clear(&handle->scratch);
    api_read_level(handle, &handle->scratch, NULL, &passed_over); /* to watch on from here */
    return true;
}

skulk_status skulk_draft_open(skulk_world *handle) {
    if (!api_usable(handle) || !handle->level_path || handle->timeline || handle->draft)
        return api_refuse(handle, "only a level can be edited, not a save or a recording");
    API_ENTER(handle);
    handle->draft = NEW(&handle->memory, draft);
    handle->draft->pool.memory = &handle->memory;
    if (!take_up_file(handle)) handle->draft = NULL;
    return api_leave(handle, handle->draft ? SKULK_OK : SKULK_BAD_FILE);
}

/* ---- Edits ---- */

static source_edit source_of(skulk_world *handle) {
    return (source_edit){&handle->draft->now.text, handle->draft->tree, &handle->scratch};
}

static revision revision_of(skulk_world *handle, const source_edit *source,
                            const skulk_edit *wanted) {
    return (revision){source,
                      handle->sim->world,
                      &handle->draft->pieces,
                      handle->sim->scripts->library->definitions.modules,
                      wanted,
                      &handle->error,
                      .remark = &handle->draft->remark};
}

/* Steps along one axis at a time, so that a stroke of wall has no gaps at its corners. */
static bool paint_line(skulk_world *handle, char **rows, const skulk_edit *wanted, skulk_point from,
                       skulk_point to) {
    const grid *map = world_storey(handle->sim->world, wanted->storey);
    char symbol[] = {wanted->symbol, '\0'};
    cell at = grid_cell_at(map, (vec2){from.x, from.y}),
         end = grid_cell_at(map, (vec2){to.x, to.y});
    int across = abs(end.x - at.x), down = abs(end.y - at.y), lean = across - down;
    for (int left = across + down; left >= 0; left--) {
        char *row = grid_contains(map, at) ? rows[at.y] : NULL;
        if (row && !sim_set_cell(handle->sim, map->storey, at, symbol, &handle->error))
            return false;
        if (row) row[at.x] = wanted->symbol;
        at.x += lean > 0 ? (end.x > at.x) - (end.x < at.x) : 0;
        at.y += lean > 0 ? 0 : (end.y > at.y) - (end.y < at.y);
        lean += lean > 0 ? -2 * down : 2 * across;
    }
    return true;
}

static revision_result paint(skulk_world *handle, const source_edit *source,
                             const skulk_edit *wanted) {
    char **rows = characters_rows(source, world_storey(handle->sim->world, wanted->storey));
    if (!rows) return REVISION_BUILT_BY_CODE;
    skulk_point from = wanted->from;
    for (int i = 0; i <= wanted->corner_count; i++) {
        skulk_point to = i < wanted->corner_count ? wanted->corners[i] : wanted->at;
        if (!paint_line(handle, rows, wanted, from, to)) return REVISION_REFUSED;
        from = to;
    }
    handle->draft->unsettled = true;
    return REVISED;
}

static revision_result try_edit(skulk_world *handle, const skulk_edit *wanted) {
    source_edit source = source_of(handle);
    handle->draft->remark.message[0] = '\0';
    return wanted->action == SKULK_EDIT_PAINT ? paint(handle, &source, wanted)
                                              : level_revise(revision_of(handle, &source, wanted));
}

static bool rewrite(skulk_world *handle, const skulk_edit *wanted) {
    draft *d = handle->draft;
    revision_result result = try_edit(handle, wanted);
    if (result != REVISION_BUILT_BY_CODE) return result == REVISED;
    d->now.text.size = 0;
    level_text_write(&handle->scratch, d->tree, &d->now.text);
    draft_move_aside(handle);
    problem_set(&handle->error, NULL, 0, "this part of the level cannot be changed");
    return try_edit(handle, wanted) == REVISED;
}

/* Where a level lists the kind of thing that an edit may add or rename; or NULL. */
static const value *list_for(const draft *d, const skulk_edit *wanted) {
    skulk_piece_kind kind = wanted->action == SKULK_EDIT_ADD ? wanted->adds : wanted->piece.kind;
    if (kind == SKULK_PIECE_CHARACTER) return value_get(d->tree, "legend");
    return pieces_exist(kind) ? value_get(d->tree, ENTITY_KINDS[kind].key) : NULL;
}

/* The one of a kind that the tree before did not have, by name or by number. */
static skulk_piece_id find_newest(const draft *d, const value *before, const skulk_edit *wanted) {
    bool adds = wanted->action == SKULK_EDIT_ADD;
    skulk_piece_id id = {adds ? wanted->adds : wanted->piece.kind, .index = 0};
    if (!adds && wanted->action != SKULK_EDIT_SET)
        return (skulk_piece_id){.kind = SKULK_PIECE_NONE};
    if (adds && id.kind == SKULK_PIECE_WAYPOINT && wanted->piece.kind == id.kind)
        return (skulk_piece_id){id.kind, wanted->piece.index, wanted->piece.stop + 1};
    id.stop = adds ? 0 : wanted->piece.stop;
    VALUE_EACH (entry, list_for(d, wanted)) {
        if (id.kind == SKULK_PIECE_CHARACTER && entry->name) id.index = (uint8_t)*entry->name;
        if (entry->name ? !value_get(before, entry->name) : id.index == value_count(before))
            return id;
        id.index++;
    }
    return (skulk_piece_id){.kind = SKULK_PIECE_NONE};
}

static bool change(skulk_world *handle, const skulk_edit *wanted) {
    draft *d = handle->draft;
    const value *list = value_copy(&handle->scratch, list_for(d, wanted));
    draft_version before = version_copy(&d->now);
    bool done = rewrite(handle, wanted), differs = done && versions_differ(&before, &d->now);
    if (differs && d->now.imported) draft_move_aside(handle);
    if (differs && wanted->action != SKULK_EDIT_PAINT)
        done = (wanted->action == SKULK_EDIT_FILL ? lay_out_repainted : lay_out)(handle);
    if (!done) {
        replace_text(d, before);
        d->remark.message[0] = '\0';
        return false;
    }
    write_terminator(&d->now.text);
    d->revision += differs;
    d->newest = find_newest(d, list, wanted);
    if (differs && !d->gesture_noted)
        draft_note(d, before);
    else
        writer_free(&before.text);
    d->gesture_noted |= differs;
    d->stroke_noted |= differs && d->unsettled;
    return true;
}

/* The scripts may have changed since, so that an old version is no longer sound. */
static bool travel(skulk_world *handle, draft_versions *from, draft_versions *to) {
    draft *d = handle->draft;
    if (from->count == 0) return true;
    draft_version left = d->now;
    d->now = from->items[from->count - 1];
    if (!lay_out(handle)) {
        d->now = left;
        return false;
    }
    from->count--;
    array_push(&handle->memory, to, left);
    return true;
}

/* A stroke that has broken the level, by walling in the end of a link, is taken back whole. */
static bool settle(skulk_world *handle) {
    draft *d = handle->draft;
    if (lay_out_repainted(handle)) return true;
    problem cause = handle->error;
    if (d->stroke_noted) replace_text(d, d->done.items[--d->done.count]);
    d->stroke_noted = d->gesture_noted = false;
    lay_out(handle);
    handle->error = cause;
    return false;
}

static bool carry_out(skulk_world *handle, const skulk_edit *wanted) {
    draft *d = handle->draft;
    arena_clear(&handle->scratch);
    d->gesture_noted &= wanted->continues;
    d->newest = (skulk_piece_id){.kind = SKULK_PIECE_NONE};
    d->remark.message[0] = '\0';
    bool stroke_goes_on = wanted->action == SKULK_EDIT_PAINT && wanted->continues;
    if (d->unsettled && !stroke_goes_on && !settle(handle)) return false;
    int count = world_storey_count(handle->sim->world);
    if (min_int(wanted->storey, wanted->from_storey) < 0 ||
        max_int(wanted->storey, wanted->from_storey) >= count)
        return problem_set(&handle->error, NULL, 0, "the level has no such storey"), false;
    switch (wanted->action) {
    case SKULK_EDIT_SETTLE: return true;
    case SKULK_EDIT_UNDO: return travel(handle, &d->done, &d->undone);
    case SKULK_EDIT_REDO: return travel(handle, &d->undone, &d->done);
    case SKULK_EDIT_SAVE: return draft_save(handle);
    default: return change(handle, wanted);
    }
}

skulk_status skulk_draft_edit(skulk_world *handle, const skulk_edit *wanted) {
    if (!draft_of(handle)) return api_refuse(handle, NO_DRAFT);
    API_ENTER(handle);
    bool done = carry_out(handle, wanted);
    handle->draft->unsaved = versions_differ(&handle->draft->now, &handle->draft->on_disk);
    return api_leave(handle, done ? SKULK_OK : SKULK_BAD_ARGUMENT);
}

/* ---- Looking ---- */

bool skulk_draft_get(const skulk_world *handle, skulk_draft *out) {
    const draft *d = draft_of(handle);
    if (!d) return false;
    *out =
        (skulk_draft){.path = d->now.path,
                      .text = (const char *)d->now.text.bytes,
                      .unsaved = d->unsaved,
                      .can_undo = d->done.count > 0,
                      .can_redo = d->undone.count > 0,
                      .revision = d->revision,
                      .pieces = d->pieces.items,
                      .count = d->pieces.count,
                      .newest = d->newest,
                      .remark = *d->remark.message ? d->remark.message : NULL,
                      .characters = d->characters,
                      .origin = {handle->sim->listing->origin.x, handle->sim->listing->origin.y}};
    return true;
}

static void list_fields(skulk_world *handle, skulk_piece_id piece, const skulk_draft_field **fields,
                        int *count) {
    arena_clear(&handle->scratch);
    source_edit source = source_of(handle);
    skulk_edit about = {.piece = piece};
    revision asked = revision_of(handle, &source, &about);
    property_list all = properties_list(&asked);
    skulk_draft_field *shown = ARENA_NEW(&handle->scratch, skulk_draft_field, all.count);
    for (int i = 0; i < all.count; i++)
        shown[i] = all.items[i].shown;
    *fields = shown;
    *count = all.count;
    array_free(&handle->memory, &all);
}

skulk_status skulk_draft_fields(skulk_world *handle, skulk_piece_id piece,
                                const skulk_draft_field **fields, int *count) {
    *count = 0;
    if (!draft_of(handle)) return api_refuse(handle, NO_DRAFT);
    const skulk_piece_id *volatile asked = &piece;
    API_ENTER(handle);
    list_fields(handle, *asked, fields, count);
    return api_leave(handle, SKULK_OK);
}

const char *skulk_world_choice(const skulk_world *handle, skulk_piece_kind kind, int index) {
    if (!api_usable(handle) || !pieces_exist(kind)) return NULL;
    const value *modules = handle->sim->scripts->library->definitions.modules;
    const entity_choice *choice = ENTITY_KINDS[kind].choices;
    for (int i = 0; i < COUNT_OF(choice->modules) && choice->modules[i]; i++)
        VALUE_EACH (entry, value_get(modules, choice->modules[i]))
            if (index-- == 0) return entry->name;
    return NULL;
}

skulk_piece_type skulk_piece_describe(skulk_piece_kind kind) {
    if (!pieces_exist(kind)) return (skulk_piece_type){0};
    const entity_kind *row = &ENTITY_KINDS[kind];
    return (skulk_piece_type){row->word, row->hint,
                              kind == SKULK_PIECE_WAYPOINT || entity_field(row, "facing"),
                              pieces_join(kind)};
}
