#include "tools/sweep/observer.h"

#include "skulk/tools.h"
#include "tools/cli/json.h"
#include "tools/cli/program.h"
#include "tools/sweep/bout.h"
#include "tools/sweep/line.h"
#include "tools/sweep/timesheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROUTE_INTERVAL = 30, DECIMETRES = 10 };

typedef struct observer {
    skulk_world *world;
    timesheet times;
    bout fight;
    json_t *detections, *deaths, *glitches, *objectives;
    json_t *errors;      /* by message */
    json_t *last_phases; /* of the dead, by name */
    int reports_read;
    skulk_agent player;
    json_t *route, *route_storeys;
    bool has_height;
    int route_start, route_end; /* ticks */
    long route_x, route_y;
} observer;

/* All zeros for nobody, and for an agent that has gone. */
static skulk_agent_state state_of(const observer *self, skulk_agent agent) {
    skulk_agent_state state = {.size = sizeof state};
    skulk_agent_get(self->world, agent, &state);
    return state;
}

/* When, where and to whom something happened. */
static json_t *moment_of(const observer *self, const skulk_event *event,
                         const skulk_agent_state *who) {
    json_t *moment = json_pack("{si so so so so}", "tick", event->tick, "x",
                               json_thousandths(event->x), "y", json_thousandths(event->y), "agent",
                               json_text(who->name), "archetype", json_text(who->archetype));
    if (!self->has_height) return moment;
    json_put(moment, "z", json_thousandths(event->z));
    json_put(moment, "storey",
             json_integer(
                 skulk_world_storey_at(self->world, (skulk_place){event->x, event->y, event->z})));
    return moment;
}

static json_t *add_moment(const observer *self, json_t *list, const skulk_event *event,
                          const skulk_agent_state *who) {
    json_t *moment = moment_of(self, event, who);
    json_array_append_new(list, moment);
    return moment;
}

static void note_sighting(observer *self, const skulk_event *event) {
    skulk_agent_state seen = state_of(self, event->other);
    if (!seen.playable) return;
    json_put(add_moment(self, self->detections, event, &seen), "by",
             json_text(state_of(self, event->agent).name));
}

static json_t *phase_json(const observer *self, skulk_agent agent) {
    return json_text(PHASE_NAMES[timesheet_phase(&self->times, agent)]);
}

static void note_death(observer *self, const skulk_event *event) {
    skulk_agent_state victim = state_of(self, event->agent);
    json_t *death = add_moment(self, self->deaths, event, &victim);
    json_put(death, "by", json_text(state_of(self, event->other).name));
    json_put(death, "player", json_boolean(victim.playable));
    if (victim.name) json_put(self->last_phases, victim.name, phase_json(self, event->agent));
    bout_add_death(&self->fight, event->agent, event->other);
}

static void note_tactic(observer *self, const skulk_event *event) {
    skulk_agent_state who = state_of(self, event->agent);
    if (!event->text || event->agent.id != self->player.id || !who.playable) return;
    json_t *moment = moment_of(self, event, &who);
    json_put(moment, "tactic", json_text(event->text));
    bout_add_tactic(&self->fight, event->agent, moment);
}

static void note_glitch(observer *self, const skulk_event *event) {
    skulk_agent_state who = state_of(self, event->agent);
    json_t *glitch = add_moment(self, self->glitches, event, &who);
    json_put(glitch, "kind", json_text(event->detail));
    json_put(glitch, "skill", json_text(who.skill));
    json_put(glitch, "state", json_text(who.state));
    /* The way that somebody died may be judged a few ticks later. */
    json_t *last = who.name && !who.alive ? json_object_get(self->last_phases, who.name) : NULL;
    json_put(glitch, "phase", last ? json_incref(last) : phase_json(self, event->agent));
}

static json_t *add_objective(observer *self, const char *text) {
    json_t *added = json_pack("{so sn}", "text", json_text(text), "met");
    json_array_append_new(self->objectives, added);
    return added;
}

/* A recording may begin after the objectives were listed. */
static void note_objective_met(observer *self, const skulk_event *event) {
    json_t *text = json_text(event->text), *found = NULL, *each;
    size_t index;
    json_array_foreach(self->objectives, index, each) {
        if (!found && json_is_null(json_object_get(each, "met")) &&
            json_equal(json_object_get(each, "text"), text))
            found = each;
    }
    json_decref(text);
    json_put(found ? found : add_objective(self, event->text), "met", json_integer(event->tick));
}

static void read_events(observer *self) {
    skulk_event event = {.size = sizeof event};
    for (int i = 0; skulk_world_event(self->world, i, &event); i++) {
        if (strcmp(event.kind, "spotted") == 0) note_sighting(self, &event);
        if (strcmp(event.kind, "died") == 0) note_death(self, &event);
        if (strcmp(event.kind, "tactic") == 0) note_tactic(self, &event);
        if (event.text && strcmp(event.kind, "objective") == 0) add_objective(self, event.text);
        if (event.text && strcmp(event.kind, "objective_met") == 0)
            note_objective_met(self, &event);
        if (!event.detail) continue;
        if (strcmp(event.kind, "glitch") == 0) note_glitch(self, &event);
        if (strcmp(event.kind, "skill") == 0)
            timesheet_add_start(&self->times, self->world, event.agent, event.detail);
    }
}

static json_t *error_json(int tick, const char *message) {
    return json_pack("{si so}", "tick", tick, "message", json_text(message));
}

static void read_reports(observer *self) {
    skulk_report report = {.size = sizeof report};
    /* A reload in a recording shortens the list. */
    if (!skulk_world_report(self->world, self->reports_read - 1, &report)) self->reports_read = 0;
    for (; skulk_world_report(self->world, self->reports_read, &report); self->reports_read++)
        if (report.severity == SKULK_ERROR && !json_object_get(self->errors, report.message))
            json_put(self->errors, report.message,
                     error_json(skulk_world_tick(self->world), report.message));
}

/* Steps are between rounded places, so that no error builds up along the route. */
static void extend_route(observer *self) {
    int tick = skulk_world_tick(self->world);
    if (!self->player.id) {
        self->player = skulk_world_player(self->world);
        self->route_start = tick;
    }
    skulk_agent_state player = state_of(self, self->player);
    if (!player.name || tick == self->route_end) return;
    long x = lround(player.x * DECIMETRES), y = lround(player.y * DECIMETRES);
    json_array_append_new(self->route, json_integer(x - self->route_x));
    json_array_append_new(self->route, json_integer(y - self->route_y));
    skulk_footing footing;
    if (self->has_height && skulk_agent_footing(self->world, self->player, &footing))
        json_array_append_new(self->route_storeys, json_integer(footing.storey));
    self->route_x = x;
    self->route_y = y;
    self->route_end = tick;
}

static skulk_status play_out(observer *self, int last_tick, volatile int *progress) {
    int first_tick = skulk_world_tick(self->world);
    extend_route(self);
    for (int tick = first_tick + 1; tick <= last_tick && !skulk_world_outcome(self->world);
         tick++) {
        skulk_status status = skulk_world_step(self->world);
        if (status != SKULK_OK) return status;
        /* Before the census, so that one who has just died still has a phase. */
        read_events(self);
        status = timesheet_add_tick(&self->times, self->world);
        if (status != SKULK_OK) return status;
        bout_add_tick(&self->fight, &self->times);
        read_reports(self);
        if ((tick - first_tick) % ROUTE_INTERVAL == 0) extend_route(self);
        *progress = tick;
    }
    extend_route(self);
    return SKULK_OK;
}

static json_t *route_json(const observer *self) {
    if (json_array_size(self->route) == 0) return json_null();
    json_t *route = json_pack("{si si sO}", "tick", self->route_start, "interval", ROUTE_INTERVAL,
                              "steps", self->route);
    if (self->has_height) json_object_set(route, "storeys", self->route_storeys);
    return route;
}

static json_t *phase_hours_json(const timesheet *times) {
    json_t *hours = json_object();
    for (int phase = SKULK_PHASE_CALM; phase < SKULK_PHASES; phase++)
        json_put(hours, PHASE_NAMES[phase],
                 json_real((double)times->phase_ticks[phase] / TICKS_PER_HOUR));
    return hours;
}

static json_t *findings(const observer *self, uint64_t hash) {
    json_t *found = json_object();
    const json_t *first = json_array_get(self->detections, 0);
    json_put(found, "status", json_string(json_object_size(self->errors) ? "faulted" : "ok"));
    json_put(found, "outcome", json_text(skulk_world_outcome(self->world)));
    json_put(found, "ticks", json_integer(skulk_world_tick(self->world)));
    json_put(found, "hash", line_digest(hash));
    json_put(found, "errors", json_values(self->errors));
    json_put(found, "detected_after",
             first ? json_thousandths(json_number_at(first, "tick") / SKULK_TICKS_PER_SECOND)
                   : json_null());
    json_put(found, "active_agent_hours",
             json_real((double)self->times.active_ticks / TICKS_PER_HOUR));
    json_put(found, "phase_hours", phase_hours_json(&self->times));
    json_put(found, "fight", bout_json(&self->fight, self->world));
    json_put(found, "objectives", json_incref(self->objectives));
    json_put(found, "detections", json_incref(self->detections));
    json_put(found, "deaths", json_incref(self->deaths));
    json_put(found, "glitches", json_incref(self->glitches));
    json_put(found, "skills", timesheet_json(&self->times));
    json_put(found, "route", route_json(self));
    return found;
}

json_t *observe_run(skulk_world *world, int last_tick, volatile int *progress) {
    skulk_map map;
    skulk_world_map(world, &map);
    observer self = {.world = world,
                     .has_height = map.has_height,
                     .route_storeys = json_array(),
                     .detections = json_array(),
                     .deaths = json_array(),
                     .glitches = json_array(),
                     .objectives = json_array(),
                     .errors = json_object(),
                     .last_phases = json_object(),
                     .route = json_array(),
                     .route_end = -1};
    uint64_t hash;
    /* The hash comes before the audit, as it does in `skulk run`. */
    bool whole = play_out(&self, last_tick, progress) == SKULK_OK &&
                 skulk_world_hash(world, &hash) == SKULK_OK && skulk_world_audit(world) == SKULK_OK;
    read_reports(&self);
    json_t *found = whole ? findings(&self, hash)
                          : observe_mishap("failed", *progress, skulk_world_error(world));
    json_t *lists[] = {self.detections,  self.deaths, self.glitches,      self.errors,
                       self.last_phases, self.route,  self.route_storeys, self.objectives};
    for (int i = 0; i < LENGTH(lists); i++)
        json_decref(lists[i]);
    timesheet_free(&self.times);
    bout_free(&self.fight);
    return found;
}

json_t *observe_mishap(const char *status, int tick, const char *message) {
    return json_pack("{ss sn si sn s[o] sn sf s[] s[] s[] s{} sn}", "status", status, "outcome",
                     "ticks", tick, "hash", "errors", error_json(tick, message), "detected_after",
                     "active_agent_hours", 0.0, "detections", "deaths", "glitches", "skills",
                     "route");
}

static json_t *rows_of(skulk_world *world, int storey) {
    static const char SYMBOLS[SKULK_CELL_KINDS] = {
        [SKULK_FLOOR] = '.',     [SKULK_WALL] = '#',  [SKULK_LOW] = '=',
        [SKULK_WINDOW] = 'o',    [SKULK_GRASS] = '"', [SKULK_DOOR] = '+',
        [SKULK_OPEN_DOOR] = '+', [SKULK_AIR] = '_',   [SKULK_STEEP] = '^'};
    skulk_map map;
    skulk_world_storey(world, storey, &map);
    uint8_t *survey = resize(NULL, map.width * map.height, 1);
    if (skulk_world_survey(world, storey, survey) == SKULK_OK) map.survey = survey;
    json_t *rows = json_array();
    char *row = resize(NULL, map.width, 1);
    for (int y = 0; y < map.height; y++) {
        for (int x = 0; x < map.width; x++)
            row[x] = SYMBOLS[skulk_map_kind(&map, y * map.width + x)];
        json_array_append_new(rows, json_stringn(row, map.width));
    }
    free(row);
    free(survey);
    return rows;
}

json_t *observe_map(skulk_world *world) {
    skulk_map map;
    skulk_world_map(world, &map);
    json_t *found = json_pack("{sf so}", "cell", map.cell_size, "rows", rows_of(world, 0));
    if (map.storeys < 2) return found;
    json_t *storeys = json_array();
    for (int i = 0; skulk_world_storey(world, i, &map); i++)
        json_array_append_new(storeys, json_pack("{so sf so}", "name", json_text(map.name), "z",
                                                 map.z, "rows", rows_of(world, i)));
    json_put(found, "storeys", storeys);
    return found;
}
