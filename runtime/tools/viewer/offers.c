#include "tools/viewer/offers.h"

#include "tools/os/listing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OFFERS = 300 };

static const char STOCK[] = "STOCK LEVELS";

static const char *const ENDINGS[] = {".lua", ".tmx",  ".tmj", ".json", ".ldtk", ".map",
                                      ".obj", ".gltf", ".glb", ".rec",  ".save"};

void offers_free(offers *all) {
    for (int i = 0; i < all->count; i++)
        free(all->items[i].text);
    free(all->items);
    free(all->typed);
    memset(all, 0, sizeof *all);
}

bool offer_is_folder(const offer *which) {
    const char *slash = strrchr(which->text, '/');
    return slash && !slash[1];
}

/* The first `hidden` bytes of the text are left out of its label. */
static void add(offers *all, const char *heading, const char *text, size_t hidden) {
    if (!all->items) all->items = calloc(MOST_OFFERS, sizeof *all->items);
    all->incomplete |= all->count == MOST_OFFERS;
    char *kept = all->items && !all->incomplete ? strdup(text) : NULL;
    if (kept) all->items[all->count++] = (offer){heading, kept, kept + hidden};
}

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void add_kinds(offers *all, const skulk_world *world, skulk_piece_kind piece,
                      const char *heading) {
    const char *each;
    for (int i = 0; (each = skulk_world_choice(world, piece, i)); i++)
        if (begins_with(each, all->typed)) add(all, heading, each, 0);
}

/* ---- Files ---- */

static bool can_be_opened(const char *name) {
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < SDL_arraysize(ENDINGS); i++)
        if (SDL_strcasecmp(ending, ENDINGS[i]) == 0) return true;
    return false;
}

static void add_entry(offers *all, const char *heading, const char *folder, const char *name) {
    char path[SKULK_PATH_ROOM];
    if (snprintf(path, sizeof path - 1, "%s%s", folder, name) >= SKULK_PATH_ROOM - 1) return;
    skulk_path_kind kind = skulk_path_kind_of(path);
    if (kind == SKULK_PATH_FOLDER) SDL_strlcat(path, "/", sizeof path);
    if (kind == SKULK_PATH_FOLDER || (kind == SKULK_PATH_FILE && can_be_opened(name)))
        add(all, heading, path, strlen(folder));
}

/* `folder` is empty, or ends in a slash. */
static void add_folder(offers *all, const char *heading, const char *folder, const char *start) {
    folder_names inside = folder_names_read(*folder ? folder : ".");
    if (heading != STOCK && begins_with("..", start)) add_entry(all, heading, folder, "..");
    for (int i = 0; i < inside.count && !all->incomplete; i++)
        if (*inside.names[i] != '.' && begins_with(inside.names[i], start))
            add_entry(all, heading, folder, inside.names[i]);
    folder_names_free(&inside);
}

/* Gives the rest of the path. */
static const char *split_path(const char *path, char folder[SKULK_PATH_ROOM]) {
    const char *name = skulk_path_leaf(path);
    snprintf(folder, SKULK_PATH_ROOM, "%.*s", (int)(name - path), path);
    return name;
}

static void add_files(offers *all, const viewer_def *def) {
    char folder[SKULK_PATH_ROOM], stock[SKULK_PATH_ROOM] = "";
    const char *start = split_path(all->typed, folder);
    if (*folder) {
        add_folder(all, "IN THAT FOLDER", folder, start);
        return;
    }
    if (def->stock_levels) snprintf(stock, sizeof stock, "%s/", def->stock_levels);
    if (*stock) add_folder(all, STOCK, stock, start);
    split_path(def->title, folder);
    if (*folder && !skulk_path_is_same(folder, ".") && !skulk_path_is_same(folder, stock))
        add_folder(all, "BESIDE THIS LEVEL", folder, start);
    add_folder(all, "IN THE WORKING FOLDER", "", start);
}

void offers_follow(offers *all, const prompt *line, const playtest *test) {
    if (all->purpose == line->purpose && all->typed && !strcmp(all->typed, prompt_text(line)))
        return;
    offers_free(all);
    all->purpose = line->purpose;
    all->typed = strdup(prompt_text(line));
    if (!all->typed) return;
    if (line->purpose == ACTION_OPEN) add_files(all, test->def);
    if (line->purpose == ACTION_SPAWN) add_kinds(all, test->world, SKULK_PIECE_SPAWN, "ARCHETYPES");
    if (line->purpose == ACTION_NOISE) add_kinds(all, test->world, SKULK_PIECE_EMITTER, "SOUNDS");
}
