/* Changes to a level's legend, and to the characters of its maps. */
#include "base/lua_text.h"
#include "level/cells.h"
#include "level/lines.h"
#include "level/revision.h"
#include "world/footing.h"

#include <string.h>

address characters_address(const value *tree, int storey, const char *key) {
    address owner = address_of(address_of((address){0}, "storeys", 0), NULL, storey);
    return address_of(value_get(tree, "storeys") ? owner : (address){0}, key, 0);
}

char **characters_rows(const source_edit *source, const grid *map) {
    char *text;
    size_t size;
    if (!source_long_string(source, characters_address(source->tree, map->storey, "map"), &text,
                            &size))
        return NULL;
    char **rows = ARENA_NEW(source->scratch, char *, map->height);
    int count = 0;
    for (lines row = {.next = text, .end = text + size};
         count < map->height && lines_advance(&row);)
        if (count > 0 || row.trimmed_size > 0) rows[count++] = text + (row.text - text);
    return count == map->height ? rows : NULL;
}

revision_result characters_fill(revision *r) {
    const skulk_edit *wanted = r->wanted;
    const grid *map = world_storey(r->world, wanted->storey);
    char **rows = characters_rows(r->source, map);
    if (!rows) return REVISION_BUILT_BY_CODE;
    cell a = grid_cell_at(map, (vec2){wanted->from.x, wanted->from.y});
    cell b = grid_cell_at(map, (vec2){wanted->at.x, wanted->at.y});
    for (int y = max_int(min_int(a.y, b.y), 0); y <= max_int(a.y, b.y) && y < map->height; y++)
        for (int x = max_int(min_int(a.x, b.x), 0); x <= max_int(a.x, b.x) && x < map->width; x++)
            if (!wanted->hollow || x == a.x || x == b.x || y == a.y || y == b.y)
                rows[y][x] = wanted->symbol;
    return REVISED;
}

/* ---- The legend ---- */

static const terrain *legend_of(const revision *r) {
    return world_storey(r->world, 0)->legend;
}

static address legend_entry(const char *symbol) {
    return address_of(address_of((address){0}, "legend", 0), symbol, 0);
}

value *characters_spelled_out(arena *pool, const terrain *ground) {
    writer out = {.memory = pool->memory};
    write_table(&out, NULL);
    if (ground->blocks_movement) write_bool(&out, "blocks_movement", true);
    if (ground->stops_shots) write_bool(&out, "stops_shots", true);
    if (ground->height == FULL_HEIGHT)
        write_integer(&out, "height", (int64_t)FULL_HEIGHT);
    else if (ground->height > 0)
        write_number(&out, "height", ground->height);
    if (terrain_is_door(ground))
        write_string(&out, ground->opens_to ? "opens_to" : "shuts_to",
                     (char[]){(char)(ground->opens_to | ground->shuts_to), '\0'});
    write_end(&out);
    value *table = value_decode(pool, arena_copy(pool, out.bytes, out.size), out.size);
    writer_free(&out);
    return table;
}

/* What can be walked on gets a small letter, so that the map reads well as text too. */
revision_result characters_add(revision *r) {
    static const char LETTERS[] =
        "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789!$%&*:;<>?@^~";
    const terrain *like = cells_standard(r->wanted->symbol);
    const char *letter = like->blocks_movement || like->opens_to ? strchr(LETTERS, 'A') : LETTERS;
    while (*letter && legend_of(r)[(uint8_t)*letter].known)
        letter++;
    if (!*letter) return revision_refuse(r, "the legend has no free letter left");
    if (terrain_is_door(like))
        write_format(&r->lua, "{ needs = true }");
    else
        write_lua(&r->lua, characters_spelled_out(r->source->scratch, like), 0);
    return result_of(
        source_set(r->source, legend_entry((char[]){*letter, '\0'}), revision_finished(r)));
}

revision_result characters_remove(revision *r) {
    for (int storey = 0; storey < world_storey_count(r->world); storey++) {
        const grid *map = world_storey(r->world, storey);
        const uint8_t *used =
            memchr(map->symbols, r->wanted->piece.index, (size_t)map->width * (size_t)map->height);
        if (used)
            return revision_refuse(
                r,
                "'%c' is still in use, as in column %d, row %d of storey %d. Paint over it first.",
                *used, (int)(used - map->symbols) % map->width + 1,
                (int)(used - map->symbols) / map->width + 1, storey + 1);
    }
    return result_of(source_remove(r->source, r->where));
}

static bool rename_in_map(const revision *r, const grid *map, char from, char to) {
    if (!memchr(map->symbols, from, (size_t)map->width * (size_t)map->height)) return true;
    char **rows = characters_rows(r->source, map);
    for (int y = 0; rows && y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (rows[y][x] == from) rows[y][x] = to;
    return rows != NULL;
}

static bool rename_in_doors(revision *r, const char *to) {
    VALUE_EACH (other, value_get(r->source->tree, "legend")) {
        VALUE_EACH (key, other) {
            bool swings = !strcmp(key->name, "opens_to") || !strcmp(key->name, "shuts_to");
            if (swings && !strcmp(key->text, r->entry->name) &&
                !source_set(r->source, address_of(legend_entry(other->name), key->name, 0),
                            revision_quoted(r, to)))
                return false;
        }
    }
    return true;
}

revision_result characters_rename(revision *r, const char *wanted) {
    /* Two of the one would end the map's long string, and the other would need an escape. */
    if (strlen(wanted) != 1 || *wanted <= ' ' || *wanted > '~' || strchr("]\\", *wanted))
        return revision_refuse(r, "give one letter, digit or sign of ASCII, other than ] and \\");
    if (legend_of(r)[(uint8_t)*wanted].known)
        return revision_refuse(r, "'%c' already stands for something else", *wanted);
    for (int storey = 0; storey < world_storey_count(r->world); storey++)
        if (!rename_in_map(r, world_storey(r->world, storey), *r->entry->name, *wanted))
            return REVISION_BUILT_BY_CODE;
    return result_of(rename_in_doors(r, wanted) && source_rename(r->source, r->where, wanted));
}
