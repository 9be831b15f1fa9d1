/* Feeds saves and recordings to their readers, and uses whatever opens. Checksums are put right
 * first, or nothing would get past them. */
#include "base/bytes.h"
#include "base/hash.h"
#include "skulk/tools.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HEADER = 9, WORD = 8, MOST_TICKS = 8 };

static const size_t MOST_MEMORY = (size_t)256 << 20;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static void put(uint8_t *start, uint64_t number) {
    for (int i = 0; i < WORD; i++)
        start[i] = (uint8_t)(number >> 8 * i);
}

static void mend_recording(uint8_t *file, size_t size) {
    for (size_t at = HEADER; at + WORD + WORD <= size;) {
        uint64_t length = bytes_number(file + at, 4);
        if (length > size - at - WORD - WORD) return;
        put(file + at, length | ~length << 32);
        put(file + at + WORD + length, hash_bytes(HASH_START, file + at + WORD, length));
        at += WORD + length + WORD;
    }
}

static void mend_save(uint8_t *file, size_t size) {
    put(file + size - WORD, hash_bytes(HASH_START, file, size - WORD));
}

/* Most changes are made in place, so that the rest of the file still parses; and in a recording,
 * near its end, since nearly all before that is the text of scripts. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    enum { TAIL = 8192 };
    if (seed % 8 == 0 || size < HEADER + 2 * WORD) return LLVMFuzzerMutate(data, size, most);
    size_t reach = data[5] == 'R' && size > TAIL ? TAIL : size - HEADER, width = 1 + seed / 8 % 2;
    LLVMFuzzerMutate(data + size - WORD - seed / 16 % (reach - WORD), width, width);
    return size;
}

/* A small file may fairly describe a vast map. Refusing the memory is a case worth trying too. */
static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    size_t *used = user;
    if (new_size > old_size && new_size - old_size > MOST_MEMORY - *used) return NULL;
    *used += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static void use(skulk_world *world) {
    int first, last, count;
    const skulk_ghost *ghosts;
    uint64_t hash;
    for (int i = 0; i < MOST_TICKS; i++)
        skulk_world_step(world);
    if (skulk_world_span(world, &first, &last) && last - first < 200) {
        skulk_world_seek(world, last);
        skulk_world_ghosts(world, &ghosts, &count);
        skulk_world_seek(world, first);
        skulk_world_noise(world, (skulk_agent){0}, "brick", 2, 2);
        skulk_world_step(world);
    }
    skulk_world_draw(world, SKULK_LAYER_ALL, (skulk_point){0, 0}, (skulk_point){30, 30});
    skulk_world_hash(world, &hash);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < HEADER + 2 * WORD || memcmp(data, "SKULK", 5) != 0) return -1;
    uint8_t *file = malloc(size);
    FILE *stream = tmpfile();
    if (!file || !stream) abort();
    memcpy(file, data, size);
    (file[5] == 'S' ? mend_save : mend_recording)(file, size);
    if (fwrite(file, 1, size, stream) != size || fflush(stream) != 0) abort();
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(stream));

    size_t used = 0;
    skulk_world_def def = skulk_default_world_def();
    def.level = path;
    def.script_folders = (const char *[]){"scripts"};
    def.extensions = (const skulk_extension *[]){skulk_stock_bindings()};
    def.script_folder_count = def.extension_count = 1;
    def.allocator = (skulk_allocator){resize, &used};
    skulk_world *world;
    if (skulk_world_create(&def, &world, NULL) == SKULK_OK) use(world);
    skulk_world_destroy(world);
    if (used != 0) abort();
    fclose(stream);
    free(file);
    return 0;
}
