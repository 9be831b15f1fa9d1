/* Seeking, recording, and what the timeline shows. */
#include "api/api.h"
#include "base/file.h"
#include "output/disk.h"

#include <math.h>
#include <string.h>

static const char NO_HISTORY[] = "this world keeps no history";

static const timeline *timeline_of(const skulk_world *handle) {
    return api_usable(handle) ? handle->timeline : NULL;
}

skulk_status api_travelled(skulk_world *handle, bool arrived) {
    if (!arrived) handle->fatal = SKULK_BAD_FILE;
    return handle->fatal;
}

bool api_begin_history(skulk_world *handle, size_t limit) {
    if (handle->timeline) return true;
    timeline *begun = timeline_create(handle->sim, limit);
    if (timeline_begin(begun, &handle->error)) handle->timeline = begun;
    return handle->timeline != NULL;
}

bool skulk_world_span(const skulk_world *handle, int *first, int *last) {
    const timeline *t = timeline_of(handle);
    if (t && first) *first = history_first(&t->history);
    if (t && last) *last = timeline_last(t);
    return t != NULL;
}

skulk_status skulk_world_seek(skulk_world *handle, int tick) {
    return skulk_world_seek_awhile(handle, tick, INFINITY);
}

skulk_status skulk_world_seek_awhile(skulk_world *handle, int tick, double seconds) {
    int first, last;
    if (!skulk_world_span(handle, &first, &last)) return api_refuse(handle, NO_HISTORY);
    if (tick < first || tick > last) {
        problem_set(&handle->error, NULL, 0,
                    "tick %d is not in the history, which runs from %d to %d", tick, first, last);
        return SKULK_BAD_ARGUMENT;
    }
    API_ENTER(handle);
    handle->rays.count = 0;
    bool arrived = timeline_seek(handle->timeline, tick, seconds, &handle->error);
    /* Loading the scripts of another time has cleared the reports, but mended no file. */
    if (arrived) api_report_broken_files(handle);
    return api_leave(handle, api_travelled(handle, arrived));
}

skulk_status skulk_world_drop_future(skulk_world *handle) {
    if (!timeline_of(handle)) return api_refuse(handle, NO_HISTORY);
    if (handle->timeline->foreign) return api_refuse(handle, "this recording can only be watched");
    API_ENTER(handle);
    timeline_drop_future(handle->timeline);
    return api_leave(handle, SKULK_OK);
}

skulk_status skulk_world_read_on(skulk_world *handle, skulk_feed *feed) {
    if (!timeline_of(handle) || !handle->timeline->follower.file.path)
        return api_refuse(handle, "this world follows no recording");
    API_ENTER(handle);
    bool whole = timeline_read_on(handle->timeline, &handle->error);
    *feed = handle->timeline->follower.feed;
    return api_leave(handle, api_travelled(handle, whole));
}

static bool open_recorder(skulk_world *handle, recorder *r, const char *path, bool replacing) {
    sim *s = handle->sim;
    if (handle->timeline->foreign)
        return problem_set(&handle->error, path, 0, "cannot be written: %s",
                           handle->lacking.message);
    if (handle->recording && file_is_same(handle->recording, path))
        return problem_set(&handle->error, path, 0,
                           "is the recording that is being played. Name another file.");
    provenance made = {SKULK_VERSION, s->difficulty, handle->extensions};
    skulk_target target = {names_intern(&s->names, path), "a recording",
                           .signature = replacing ? RECORDING_MAGIC : NULL};
    return recorder_open(r, &handle->timeline->history, made, target, &handle->error);
}

static bool end_recording(skulk_world *handle) {
    if (!handle->timeline) return true;
    recorder *r = &handle->timeline->recorder;
    recorder_flush(r, &handle->timeline->history);
    recorder_close(r);
    memory_free(&handle->memory, r->pending.bytes);
    bool whole = !r->failed;
    if (!whole) handle->error = r->failure;
    *r = (recorder){.failed = false};
    return whole;
}

/* The new file has the whole history, so whatever the old one has lost no longer matters. */
static skulk_status begin_recording(skulk_world *handle, const char *path, bool replacing) {
    if (!api_begin_history(handle, SKULK_USUAL_HISTORY)) return SKULK_BAD_SCRIPT;
    recorder *r = &handle->timeline->recorder, next;
    recorder_flush(r, &handle->timeline->history);
    if (disk_is_at(&r->file, path)) return SKULK_OK;
    if (!open_recorder(handle, &next, path, replacing)) return SKULK_BAD_FILE;
    recorder_close(r);
    memory_free(&handle->memory, r->pending.bytes);
    *r = next;
    return SKULK_OK;
}

skulk_status skulk_world_record(skulk_world *handle, const char *path) {
    API_ENTER(handle);
    if (path) return api_leave(handle, begin_recording(handle, path, true));
    return api_leave(handle, end_recording(handle) ? SKULK_OK : SKULK_BAD_FILE);
}

skulk_status skulk_world_record_new(skulk_world *handle, const char *path) {
    if (!path) return api_refuse(handle, "name a file");
    API_ENTER(handle);
    return api_leave(handle, begin_recording(handle, path, false));
}

skulk_status skulk_world_write_recording(skulk_world *handle, const char *path) {
    if (!timeline_of(handle) || !path) return api_refuse(handle, NO_HISTORY);
    API_ENTER(handle);
    recorder once;
    bool written =
        open_recorder(handle, &once, path, false) && skulk_output_close(&once.file, &handle->error);
    return api_leave(handle, written ? SKULK_OK : SKULK_BAD_FILE);
}

bool skulk_world_timeline(const skulk_world *handle, skulk_timeline *out) {
    const timeline *t = timeline_of(handle);
    if (!t || !out) return false;
    *out = (skulk_timeline){
        .first = history_first(&t->history),
        .now = t->now,
        .last = timeline_last(t),
        .simulated = t->history.last,
        .departed = t->future.departed,
        .departer = t->future.departer,
        .strayed = t->strayed,
        .marker_edits = t->history.marker_edits,
        .cut_short = handle->cut_short,
        .lacking = t->foreign ? handle->lacking.message : NULL,
        .recording_failure = t->recorder.failed ? t->recorder.failure.message : NULL,
    };
    return true;
}

size_t skulk_world_history_size(const skulk_world *handle) {
    const timeline *t = timeline_of(handle);
    return t ? history_size(&t->history) : 0;
}

const skulk_marker *skulk_world_markers(const skulk_world *handle, int *count) {
    const timeline *t = timeline_of(handle);
    *count = t ? t->history.markers.count : 0;
    return t ? t->history.markers.items : NULL;
}

skulk_status skulk_world_ghosts(skulk_world *handle, const skulk_ghost **ghosts, int *count) {
    *count = 0;
    if (!timeline_of(handle)) return api_refuse(handle, NO_HISTORY);
    API_ENTER(handle);
    const ghost_list *found = timeline_ghosts(handle->timeline);
    *ghosts = found->items;
    *count = found->count;
    return api_leave(handle, SKULK_OK);
}

skulk_status skulk_world_note(skulk_world *handle, const char *text) {
    if (!timeline_of(handle)) return api_refuse(handle, NO_HISTORY);
    if (!text || !*text || strlen(text) > NAME_LONGEST)
        return api_refuse(handle, "a note has 1 to 200 bytes");
    API_ENTER(handle);
    timeline_add_note(handle->timeline, names_intern(&handle->sim->names, text));
    return api_leave(handle, SKULK_OK);
}
