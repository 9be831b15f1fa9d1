#include "timeline/history.h"

#include "timeline/thinning.h"
#include "timeline/track.h"

#include <string.h>

const char *const MARKER_WORDS[] = {"skill",  "spotted", "shot", "died",      "fault",
                                    "glitch", "reload",  "note", "departure", NULL};

void history_init(history *h, memory *owner, size_t limit) {
    *h = (history){owner, limit, .last_change = -1, .scratch.memory = owner};
    h->base.text.memory = h->first_files.text.memory = h->nothing.text.memory = owner;
}

int history_stretch_at(const history *h, int tick) {
    int low = 0, high = h->stretches.count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (h->stretches.items[middle].tick <= tick)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

size_t history_size(const history *h) {
    size_t size = h->base.text.capacity + h->first_files.text.capacity + h->scratch.capacity +
                  (size_t)h->digests.capacity * sizeof(uint32_t) +
                  (size_t)h->markers.capacity * sizeof(skulk_marker) +
                  (size_t)h->stretches.capacity * sizeof(stretch);
    ARRAY_EACH (const stretch, each, &h->stretches)
        size += each->keyframe.capacity + each->commands.capacity + each->track.capacity;
    ARRAY_EACH (const writer, each, &h->versions)
        size += each->capacity;
    return size;
}

/* Makes a writer hold some bytes, with no room to spare. They may be its own. */
static void hold_exactly(writer *out, bytes text) {
    uint8_t *copy = text.size
                        ? memcpy(memory_resize(out->memory, NULL, text.size), text.start, text.size)
                        : NULL;
    writer_free(out);
    *out = (writer){out->memory, copy, text.size, text.size};
}

static void close_stretch(history *h, stretch *part) {
    hold_exactly(&part->track, bytes_of(&part->track));
    if (part->commands.size == 0) return;
    h->scratch.size = 0;
    delta_pack(&h->nothing, bytes_of(&part->commands), &h->scratch);
    hold_exactly(&part->commands, bytes_of(&h->scratch));
}

void history_add_stretch(history *h, int version, bytes keyframe) {
    writer empty = {.memory = h->memory};
    array_push(h->memory, &h->stretches, (stretch){h->last, version, empty, empty, empty});
    hold_exactly(&history_open(h)->keyframe, keyframe);
    if (h->stretches.count > 1) close_stretch(h, history_open(h) - 1);
    history_thin(h);
}

int history_add_version(history *h, bytes packed) {
    for (int i = 0; i < h->versions.count; i++)
        if (h->versions.items[i].size == packed.size &&
            memcmp(h->versions.items[i].bytes, packed.start, packed.size) == 0)
            return i;
    array_push(h->memory, &h->versions, (writer){.memory = h->memory});
    hold_exactly(&h->versions.items[h->versions.count - 1], packed);
    return h->versions.count - 1;
}

void history_add_marker(history *h, skulk_marker added) {
    array_push(h->memory, &h->markers, added);
    skulk_marker *spot = &h->markers.items[h->markers.count - 1];
    h->marker_edits += spot > h->markers.items && spot[-1].tick > added.tick;
    for (; spot > h->markers.items && spot[-1].tick > added.tick; spot--)
        *spot = spot[-1];
    *spot = added;
}

void history_add_command(history *h, bytes command) {
    command_log_add(&history_open(h)->commands, (logged_command){h->last, command});
    bool reload = command_is(command, "version") || command_is(command, "level");
    if (reload || command_is(command, "set_param")) h->last_change = h->last;
    if (reload) history_add_marker(h, (skulk_marker){h->last, .kind = SKULK_MARK_RELOAD});
}

int history_number(history *h, name text) {
    int number = name_map_get(&h->numbers, text);
    if (number >= 0) return number;
    array_push(h->memory, &h->cast, text);
    name_map_set(h->memory, &h->numbers, text, h->cast.count - 1);
    return h->cast.count - 1;
}

static void cut_markers(history *h, int tick, bool settled) {
    int kept = 0;
    ARRAY_EACH (const skulk_marker, each, &h->markers) {
        bool later = each->tick > tick ||
                     (each->tick == tick && each->kind == SKULK_MARK_RELOAD && !settled);
        if (!later || each->kind == SKULK_MARK_NOTE) h->markers.items[kept++] = *each;
    }
    h->marker_edits += kept < h->markers.count;
    h->markers.count = kept;
}

void history_cut(history *h, int tick, bool settled) {
    int index = history_stretch_at(h, tick);
    bytes log = history_commands(h, index, &h->scratch), rest = log;
    size_t kept = 0;
    for (logged_command each; command_log_next(&rest, &each) && each.tick < tick + settled;)
        kept = log.size - rest.size;
    stretch *part = &h->stretches.items[index];
    hold_exactly(&part->commands, (bytes){log.start, kept});
    part->track.size -= track_after(bytes_of(&part->track), tick).size;
    for (; h->stretches.count > index + 1; h->stretches.count--)
        stretch_free(history_open(h));
    cut_markers(h, tick, settled);
    h->digests.count = tick - history_first(h);
    h->last = tick;
    if (h->last_change > tick) h->last_change = tick;
}

/* ---- Commands ---- */

void command_log_add(writer *log, logged_command added) {
    write_varint(log, (uint64_t)added.tick);
    write_varint(log, added.text.size);
    write_raw(log, added.text.start, added.text.size);
}

bool command_log_next(bytes *log, logged_command *next) {
    uint64_t tick, size;
    if (!bytes_take_varint(log, &tick) || tick > INT32_MAX / 2 || !bytes_take_varint(log, &size))
        return false;
    next->tick = (int)tick;
    return bytes_take(log, size, &next->text);
}

bool command_is(bytes command, const char *kind) {
    size_t size = strlen(kind) + 1;
    return command.size > size && command.start[0] & TAG_NAMED &&
           memcmp(command.start + 1, kind, size) == 0;
}

bytes history_commands(const history *h, int index, writer *room) {
    bytes log = bytes_of(&h->stretches.items[index].commands);
    if (log.size == 0 || index == h->stretches.count - 1) return log;
    delta_unpack((bytes){0}, log, SIZE_MAX / 4, room);
    return bytes_of(room);
}
