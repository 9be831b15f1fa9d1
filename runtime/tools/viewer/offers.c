#include "tools/viewer/offers.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

/* `folder` is empty, or ends in a slash. */
static void add_folder(offers *all, const char *heading, const char *folder, const char *start) {
    struct dirent **entries;
    bool climbs = heading != STOCK;
    int count = scandir(*folder ? folder : ".", &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char path[PATH_MAX];
        struct stat about;
        bool listed = begins_with(name, start) &&
                      (*name != '.' || (climbs && strcmp(name, "..") == 0)) && !all->incomplete &&
                      snprintf(path, sizeof path - 1, "%s%s", folder, name) < PATH_MAX - 1 &&
                      stat(path, &about) == 0;
        if (listed && S_ISDIR(about.st_mode)) SDL_strlcat(path, "/", sizeof path);
        if (listed && (S_ISDIR(about.st_mode) || (S_ISREG(about.st_mode) && can_be_opened(name))))
            add(all, heading, path, strlen(folder));
        free(entries[i]);
    }
    if (count >= 0) free(entries);
}

static bool is_same_folder(const char *one, const char *other) {
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

/* Gives the rest of the path. */
static const char *split_path(const char *path, char folder[PATH_MAX]) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    snprintf(folder, PATH_MAX, "%.*s", (int)(name - path), path);
    return name;
}

static void add_files(offers *all, const viewer_def *def) {
    char folder[PATH_MAX], stock[PATH_MAX] = "";
    const char *start = split_path(all->typed, folder);
    if (*folder) {
        add_folder(all, "IN THAT FOLDER", folder, start);
        return;
    }
    if (def->stock_levels) snprintf(stock, sizeof stock, "%s/", def->stock_levels);
    if (*stock) add_folder(all, STOCK, stock, start);
    split_path(def->title, folder);
    if (*folder && !is_same_folder(folder, ".") && !is_same_folder(folder, stock))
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
