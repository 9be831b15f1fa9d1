#include "tools/sweep/timesheet.h"

#include "tools/cli/json.h"
#include "tools/cli/program.h"

#include <stdlib.h>

/* A skill's starts are in its row with no state. Time with no skill has a row, but is not shown. */
typedef struct timesheet_row {
    const char *archetype, *skill, *state;
    int64_t ticks, starts;
} timesheet_row;

static bool is_row_of(const timesheet_row *row, const skulk_activity *doing) {
    return row->state == doing->state && row->skill == doing->skill &&
           row->archetype == doing->archetype;
}

static int find_row(const timesheet *sheet, const skulk_activity *doing) {
    for (int i = 0; i < sheet->row_count; i++)
        if (is_row_of(&sheet->rows[i], doing)) return i;
    return -1;
}

static void ensure_row(timesheet *sheet, const skulk_activity *doing) {
    if (find_row(sheet, doing) >= 0) return;
    sheet->rows = resize(sheet->rows, sheet->row_count + 1, sizeof *sheet->rows);
    sheet->rows[sheet->row_count++] =
        (timesheet_row){.archetype = doing->archetype, doing->skill, doing->state};
}

/* Makes a row for everything that an agent could do. */
static void enrol(timesheet *sheet, const skulk_world *world, const skulk_activity *doing) {
    skulk_skill_status listed = {.size = sizeof listed};
    for (int skill = 0; skulk_agent_skill(world, doing->agent, skill, &listed); skill++) {
        skulk_activity could = {.archetype = doing->archetype, .skill = listed.skill};
        int state = 0;
        do
            ensure_row(sheet, &could);
        while ((could.state = skulk_agent_skill_state(world, doing->agent, skill, state++)));
    }
    ensure_row(sheet, doing);
}

static int row_for(timesheet *sheet, const skulk_world *world, const skulk_activity *doing) {
    int row = find_row(sheet, doing);
    if (row >= 0) return row;
    enrol(sheet, world, doing);
    return find_row(sheet, doing);
}

skulk_status timesheet_add_tick(timesheet *sheet, skulk_world *world) {
    const skulk_activity *all;
    int count;
    skulk_status status = skulk_world_activities(world, &all, &count);
    if (count > sheet->recent_count)
        sheet->recent_rows = resize(sheet->recent_rows, count, sizeof *sheet->recent_rows);
    for (int i = 0; i < count; i++) {
        /* Nearly everybody is doing what they did a tick ago, so nearly nothing is looked up. */
        int *row = &sheet->recent_rows[i];
        if (i >= sheet->recent_count || !is_row_of(&sheet->rows[*row], &all[i]))
            *row = row_for(sheet, world, &all[i]);
        sheet->rows[*row].ticks++;
        sheet->active_ticks += all[i].active;
        sheet->phase_ticks[all[i].phase]++;
    }
    sheet->latest = all;
    sheet->recent_count = count;
    return status;
}

void timesheet_add_start(timesheet *sheet, skulk_world *world, skulk_agent agent,
                         const char *skill) {
    skulk_agent_state state = {.size = sizeof state};
    if (skulk_agent_get(world, agent, &state) != SKULK_OK) return;
    int row = row_for(sheet, world, &(skulk_activity){agent, state.archetype, .skill = skill});
    sheet->rows[row].starts++;
}

skulk_phase timesheet_phase(const timesheet *sheet, skulk_agent agent) {
    for (int i = 0; i < sheet->recent_count; i++)
        if (sheet->latest[i].agent.id == agent.id) return sheet->latest[i].phase;
    return SKULK_PHASE_NONE;
}

static json_t *seconds_of(int64_t ticks) {
    return json_thousandths((double)ticks / SKULK_TICKS_PER_SECOND);
}

static json_t *skill_json(const timesheet *sheet, const timesheet_row *skill) {
    json_t *states = json_object();
    int64_t ticks = 0;
    for (const timesheet_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        if (row->archetype != skill->archetype || row->skill != skill->skill) continue;
        ticks += row->ticks;
        if (row->state) json_put(states, row->state, seconds_of(row->ticks));
    }
    return json_pack("{sI so so}", "starts", (json_int_t)skill->starts, "seconds",
                     seconds_of(ticks), "states", states);
}

static json_t *archetype_json(const timesheet *sheet, const char *archetype) {
    json_t *skills = json_object();
    for (const timesheet_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++)
        if (row->archetype == archetype && row->skill && !row->state)
            json_put(skills, row->skill, skill_json(sheet, row));
    return skills;
}

json_t *timesheet_json(const timesheet *sheet) {
    json_t *archetypes = json_object();
    for (int i = 0; i < sheet->row_count; i++) {
        const char *archetype = sheet->rows[i].archetype;
        if (!json_object_get(archetypes, archetype))
            json_put(archetypes, archetype, archetype_json(sheet, archetype));
    }
    return archetypes;
}

void timesheet_free(timesheet *sheet) {
    free(sheet->rows);
    free(sheet->recent_rows);
}
