/* Breakpoints on lines, and the filters for faults and glitches. */
#include "tools/debug/session.h"

#include <stdlib.h>
#include <string.h>

static int find_source(session *s, const breakpoint *b, skulk_error *why_not) {
    sources *all = &s->scripts;
    if (!s->launched)
        complain(why_not, "The run has not been launched yet.");
    else if (b->path)
        return sources_find_path(all, b->path, why_not);
    else if (b->reference <= all->count && all->items[b->reference - 1].loaded)
        return b->reference - 1;
    else
        complain(why_not, "The run is not using this version of the script.");
    return -1;
}

/* Gives the protocol's Breakpoint. */
static json_t *place(session *s, breakpoint *b) {
    skulk_error why_not = {""};
    b->source = find_source(s, b, &why_not);
    b->line = 0;
    if (b->source >= 0) {
        const source *script = &s->scripts.items[b->source];
        b->line = skulk_script_line_with_code(
            &(skulk_script){.text = script->text, .size = script->size}, b->asked);
        if (!b->line)
            complain(&why_not, "This line is in no function, so it does not run during a tick.");
    }
    json_t *told = json_pack("{si sb si}", "id", b->id, "verified", b->line > 0, "line",
                             (b->line ? b->line : b->asked) - 1 + s->first_line);
    if (b->line) return told;
    json_object_set_new(told, "message", json_text(why_not.message));
    json_object_set_new(told, "reason", json_string(s->launched ? "failed" : "pending"));
    return told;
}

void breakpoints_follow_scripts(session *s) {
    bool is_first = s->scripts.count == 0;
    if (!sources_update(&s->scripts, s->run.subject, &s->settings.given)) return;
    for (int i = 0; i < s->breakpoint_count; i++) {
        breakpoint *b = &s->breakpoints[i];
        int before = b->line;
        json_t *told = place(s, b);
        if (is_first || b->line != before)
            wire_event(&s->client, "breakpoint",
                       json_pack("{ss sO}", "reason", "changed", "breakpoint", told));
        json_decref(told);
    }
}

static void free_breakpoint(breakpoint *b) {
    free(b->path);
    free(b->condition);
}

static void clear_source(session *s, const char *path, int reference) {
    int kept = 0;
    for (int i = 0; i < s->breakpoint_count; i++) {
        breakpoint *b = &s->breakpoints[i];
        bool same = path && b->path
                        ? strcmp(path, b->path) == 0 || skulk_path_is_same(path, b->path)
                        : reference == b->reference;
        if (same)
            free_breakpoint(b);
        else
            s->breakpoints[kept++] = *b;
    }
    s->breakpoint_count = kept;
}

static json_t *add(session *s, const char *path, int reference, const json_t *wanted) {
    const char *condition = json_text_at(wanted, "condition");
    bool has_condition = condition && condition[strspn(condition, " \t\r\n")];
    s->breakpoints = resize(s->breakpoints, s->breakpoint_count + 1, sizeof *s->breakpoints);
    breakpoint *b = &s->breakpoints[s->breakpoint_count++];
    *b = (breakpoint){.id = ++s->last_id,
                      .path = path ? copy_text(path) : NULL,
                      .reference = reference,
                      .asked = wire_integer(wanted, "line", 0) + 1 - s->first_line,
                      .condition = has_condition ? copy_text(condition) : NULL};
    return place(s, b);
}

bool breakpoints_set(session *s, request *asked) {
    const json_t *named = json_object_get(asked->arguments, "source");
    if (!wire_check(named, "path?s sourceReference?i", &asked->error)) return false;
    int reference = wire_integer(named, "sourceReference", 0);
    const char *path = reference ? NULL : json_text_at(named, "path");
    if (!path && !reference) return complain(&asked->error, "the source has no \"path\".");

    json_t *wanted = json_object_get(asked->arguments, "breakpoints"), *each;
    size_t at;
    json_array_foreach(wanted, at, each) {
        if (!wire_check(each, "line:i condition?s", &asked->error)) return false;
    }
    json_t *placed = json_array();
    clear_source(s, path, reference);
    json_array_foreach(wanted, at, each)
        json_array_append_new(placed, add(s, path, reference, each));
    asked->body = json_pack("{so}", "breakpoints", placed);
    return true;
}

bool breakpoints_set_exceptions(session *s, request *asked) {
    bool faults = false, glitches = false;
    json_t *filter;
    size_t at;
    json_array_foreach(json_object_get(asked->arguments, "filters"), at, filter) {
        const char *word = json_is_string(filter) ? json_string_value(filter) : "";
        if (strcmp(word, "faults") == 0)
            faults = true;
        else if (strcmp(word, "glitches") == 0)
            glitches = true;
        else
            return complain(&asked->error, "the filters are \"faults\" and \"glitches\".");
    }
    s->stops_on_faults = faults;
    s->stops_on_glitches = glitches;
    return true;
}

/* Only the first result counts. */
static void note_truth(void *user, const skulk_variable *result) {
    int *truth = user;
    if (result->name && *truth < 0) *truth = result->truth;
}

/* One that fails stops the run, since to pass over it would hide the mistake. */
static bool holds(session *s, const breakpoint *b, skulk_agent agent, cause *why) {
    skulk_world *world = s->run.subject;
    int truth = -1;
    s->run.questioned = s->course.conditional = true;
    if (skulk_trace_evaluate(world, (skulk_viewpoint){0, agent}, b->condition,
                             (skulk_visitor){note_truth, &truth}) != SKULK_OK)
        truth = !complain(&why->text, "The condition `%.200s` has failed: %s", b->condition,
                          skulk_world_error(world));
    skulk_trace_forget(world);
    return truth > 0;
}

void breakpoints_test(session *s, const skulk_moment *now, cause *why) {
    for (int i = 0; i < s->breakpoint_count; i++) {
        const breakpoint *b = &s->breakpoints[i];
        if (b->line != now->line || strcmp(s->scripts.items[b->source].file, now->file) != 0)
            continue;
        if (s->settings.agent && strcmp(s->settings.agent, inspect_agent_name(s, now->agent)) != 0)
            return;
        if (b->condition && !holds(s, b, now->agent, why)) continue;
        why->reason = "breakpoint";
        why->breakpoint = b->id;
        return;
    }
}

void breakpoints_free(session *s) {
    for (int i = 0; i < s->breakpoint_count; i++)
        free_breakpoint(&s->breakpoints[i]);
    free(s->breakpoints);
}
