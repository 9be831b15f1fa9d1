#include "level/level_text.h"

#include "base/lua_text.h"
#include "level/level.h"
#include "level/lines.h"

#include <stdlib.h>
#include <string.h>

/* The empty one stands for list items. Keys that are not here come last, by name. */
static const char OTHER_LISTS[] = "(of entities)", FIRST_CHOICES[] = "(such as archetype)";
static const char *const KEY_ORDER[] = {
    "format", "script",  "cell",    "step",  "origin",    "light", "auto_links", "legend",
    "map",    "storeys", "groups",  "paths", OTHER_LISTS, "items", "spawns",     FIRST_CHOICES,
    "name",   "loop",    "",        "x",     "y",         "z",     "from",       "to",
    "w",      "h",       "polygon", "wait",  "facing",    "path",  "waypoint"};

typedef struct ranked {
    const value *entry;
    int rank, index;
} ranked;

static int rank_of(const value *entry) {
    const char *key = entry->name ? entry->name : "";
    int rank = COUNT_OF(KEY_ORDER) * SKULK_MOST_PIECE_KINDS;
    for (int i = 0; i < COUNT_OF(KEY_ORDER); i++) {
        bool lists = KEY_ORDER[i] == OTHER_LISTS, choices = KEY_ORDER[i] == FIRST_CHOICES;
        if (!lists && !choices) {
            if (strcmp(KEY_ORDER[i], key) == 0) return i * SKULK_MOST_PIECE_KINDS;
            continue;
        }
        EACH_ENTITY_KIND (kind) {
            const char *its = lists ? kind->key : kind->choices->key;
            if (its && strcmp(its, key) == 0)
                rank = min_int(rank, i * SKULK_MOST_PIECE_KINDS + (int)(kind - ENTITY_KINDS));
        }
    }
    return rank;
}

static int by_rank(const void *left, const void *right) {
    const ranked *a = left, *b = right;
    if (a->rank != b->rank) return a->rank - b->rank;
    return a->entry->name && b->entry->name ? strcmp(a->entry->name, b->entry->name)
                                            : a->index - b->index;
}

/* The keys of groups and paths are a designer's names, and go by the alphabet alone. Unless it is
 * `for_people`, all keys do. */
static const value *in_order(arena *pool, const value *table, int depth, bool for_people,
                             value *copy) {
    *copy = *table;
    if (value_count(table) == 0) return copy;
    ranked *order = ARENA_NEW(pool, ranked, table->count);
    int count = 0;
    VALUE_EACH (entry, table) {
        order[count] =
            (ranked){entry, for_people && depth != 1 ? rank_of(entry) : !!entry->name, count};
        count++;
    }
    qsort(order, (size_t)count, sizeof *order, by_rank);
    value *entries = copy->first = ARENA_NEW(pool, value, count);
    for (int i = 0; i < count; i++) {
        in_order(pool, order[i].entry, depth + 1, for_people, &entries[i]);
        entries[i].next = i + 1 < count ? &entries[i + 1] : NULL;
    }
    return copy;
}

const value *level_in_lua_order(arena *pool, const value *tree) {
    return tree ? in_order(pool, tree, 0, false, ARENA_NEW(pool, value, 1)) : NULL;
}

static void write_map(const value *map, writer *out) {
    char closing[16] = "]]";
    for (size_t size = 2; size < sizeof closing - 1 && strstr(map->text, closing); size++)
        memcpy(closing + size - 1, "=]", 3);
    write_format(out, "[%.*s[\n", (int)strlen(closing) - 2, closing + 1);
    for (lines row = {.next = map->text, .end = map->text + map->size}; lines_advance(&row);) {
        write_raw(out, row.text, row.size);
        write_raw(out, "\n", 1);
    }
    write_format(out, "%s", closing);
}

static void write_storeys(const value *list, writer *out) {
    static const char *const KEYS[] = {"name", "z", "map", "heights", "depths"};
    write_format(out, "{\n");
    VALUE_EACH (storey, list) {
        write_format(out, "    {\n");
        for (int i = 0; i < COUNT_OF(KEYS); i++) {
            const value *entry = value_get(storey, KEYS[i]);
            if (!entry) continue;
            write_format(out, "      %s = ", KEYS[i]);
            if (i < 2)
                write_lua(out, entry, 3);
            else
                write_map(entry, out);
            write_raw(out, ",\n", 2);
        }
        write_format(out, "    },\n");
    }
    write_format(out, "  }");
}

void level_text_write(arena *pool, const value *tree, writer *out) {
    value ordered;
    write_format(out, "---@type skulk.Level\nreturn {\n  format = %d,\n", LEVEL_FORMAT);
    VALUE_EACH (entry, in_order(pool, tree, 0, true, &ordered)) {
        if (strcmp(entry->name, "format") == 0) continue;
        write_format(out, "  %s = ", entry->name);
        if (strcmp(entry->name, "map") == 0)
            write_map(entry, out);
        else if (strcmp(entry->name, "storeys") == 0)
            write_storeys(entry, out);
        else if (value_is(value_first(entry), VALUE_TABLE))
            write_lua_lines(out, entry, 1);
        else
            write_lua(out, entry, 1);
        write_raw(out, ",\n", 2);
    }
    write_raw(out, "}\n", 2);
}
