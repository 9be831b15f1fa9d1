#include "base/watch.h"

#include "base/hash.h"

#include <string.h>

/* Times that show no fraction may be FAT's, which go in steps of two seconds. Others go by the
 * system's timer, which steps at least 64 times a second. */
static const double COARSE_SECONDS = 2.1, FINE_SECONDS = 0.04;

/* The contents of what is not there, and of what cannot be read. */
enum { ABSENT, UNREADABLE };

enum { PIECE = 8 << 10, LARGEST_IN_TURN = 256 << 10 };

/* ---- Contents ---- */

static uint64_t identity_of(const os_facts *facts) {
    uint64_t hash = hash_bytes(HASH_START, &facts->device, sizeof facts->device);
    return hash_bytes(hash, &facts->number, sizeof facts->number);
}

/* A sum, so that the order does not count. It begins at the folder's identity. Each name is hashed
 * twice, or else "a1" and "b2" could add up to the same as "a2" and "b1". */
static void add_leaf(void *sum, const char *leaf) {
    uint64_t once = hash_bytes(HASH_START, leaf, strlen(leaf));
    if (leaf[0] != '.') *(uint64_t *)sum += hash_bytes(HASH_START, &once, sizeof once);
}

static uint64_t read_folder(const char *path, const os_facts *facts) {
    uint64_t sum = identity_of(facts);
    return os_list(path, add_leaf, &sum) == 0 ? sum : UNREADABLE;
}

static uint64_t read_file(const char *path) {
    uint8_t piece[PIECE];
    uint64_t hash = HASH_START;
    int file, fault = os_open(path, OS_READ, &file);
    if (fault) return UNREADABLE;
    for (size_t size = PIECE; size == PIECE && !fault;) {
        fault = os_read(file, piece, PIECE, &size);
        hash = hash_bytes(hash, piece, size);
    }
    os_close(file);
    return fault ? UNREADABLE : hash;
}

/* ---- Doing without them ---- */

static uint64_t outside_of(const os_facts *facts) {
    uint64_t hash = hash_bytes(identity_of(facts), &facts->size, sizeof facts->size);
    hash = hash_bytes(hash, &facts->changed, sizeof facts->changed);
    return hash_bytes(hash, &facts->written, sizeof facts->written);
}

static void note_outside(watch *it, const os_facts *facts) {
    uint64_t latest = facts->changed > facts->written ? facts->changed : facts->written;
    it->outside = outside_of(facts);
    it->settles = os_seconds() + (latest % OS_TIME_STEPS ? FINE_SECONDS : COARSE_SECONDS);
    it->settled = false;
}

static uint64_t contents_of(watch *it, bool in_turn) {
    if (it->kind == WATCH_KIND) return file_kind_of(it->path);
    skulk_path_kind wanted = it->kind == WATCH_FILE ? SKULK_PATH_FILE : SKULK_PATH_FOLDER;
    os_facts facts;
    if (os_look(it->path, &facts) != 0 || facts.kind != wanted) {
        it->settled = false;
        return ABSENT;
    }
    if (outside_of(&facts) != it->outside) note_outside(it, &facts);
    if (it->settled && (!in_turn || facts.size > LARGEST_IN_TURN)) return it->contents;
    bool late_enough = os_seconds() > it->settles;
    uint64_t found = it->kind == WATCH_FILE ? read_file(it->path) : read_folder(it->path, &facts);
    it->settled = late_enough && found == it->contents && found != UNREADABLE;
    return found;
}

/* ---- Lists ---- */

void watch_list_clear(watch_list *list) {
    list->all.count = 0;
    memset(list->counts, 0, sizeof list->counts);
    arena_clear(&list->paths);
}

static watch *add(watch_list *list, const char *path, watch_kind kind, uint64_t contents) {
    watch added = {arena_copy(&list->paths, path, strlen(path)), kind, list->counts[kind]++,
                   .contents = contents};
    array_push(list->paths.memory, &list->all, added);
    return &list->all.items[list->all.count - 1];
}

void watch_text(watch_list *list, const char *path, const os_facts *facts, const char *text,
                size_t size) {
    note_outside(add(list, path, WATCH_FILE, hash_bytes(HASH_START, text, size)), facts);
}

void watch_folder(watch_list *list, const char *path, const os_facts *facts, const char *leaves) {
    uint64_t sum = identity_of(facts);
    for (const char *leaf = leaves; *leaf; leaf += strlen(leaf) + 1)
        add_leaf(&sum, leaf);
    note_outside(add(list, path, WATCH_FOLDER, sum), facts);
}

void watch_kind_of(watch_list *list, const char *path, skulk_path_kind kind) {
    add(list, path, WATCH_KIND, kind);
}

void watch_file(watch_list *list, const char *path) {
    watch *file = add(list, path, WATCH_FILE, ABSENT);
    file->contents = contents_of(file, true);
}

const char *watch_list_changed(watch_list *list) {
    list->turn++;
    ARRAY_EACH (watch, each, &list->all) {
        bool in_turn = list->turn % (unsigned)list->counts[each->kind] == (unsigned)each->place;
        if (contents_of(each, in_turn) != each->contents) return each->path;
    }
    return NULL;
}
