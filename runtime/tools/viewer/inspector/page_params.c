/* A slider for each param, which tunes it for the selected agent's whole archetype. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/inspector/pages.h"
#include "tools/viewer/ui/palette.h"

/* Stands for the group of an archetype's numbers that has no name, such as `think_rate`. */
static const char UNGROUPED[] = ".";

/* Chips fill a row from the left, and then start the next. */
typedef struct chip_rows {
    painter *out;
    scene *view;
    rect *column, row;
} chip_rows;

static void add_chip(chip_rows *chips, const char *label, const char *module, bool chosen) {
    painter *out = chips->out;
    float width = fminf(ceilf(text_width(out, FONT_SMALL, label)) + 2 * GAP, chips->column->w);
    if (width > chips->row.w) chips->row = cut_top(chips->column, 25);
    rect place = cut_left(&chips->row, width);
    widget_tab(out, &chips->view->mouse, (region){.area = place}, label, chosen);
    widget_target(out, &chips->view->mouse, (region){.area = place, .on_click = ACTION_SHOW_PARAMS},
                  module);
}

static void add_module(chip_rows *chips, const char *module) {
    add_chip(chips, *module ? module : "running", module,
             strcmp(module, chips->view->tuned_module) == 0);
}

static void start_chips(chip_rows *chips) {
    rect gap = cut_top(chips->column, 7);
    paint_box(chips->out, centred_in(gap, gap.w, 1), INK_RULE);
    chips->row.w = 0;
}

static bool same_section(const char *a, const char *b) {
    size_t size = strcspn(a, ".");
    return *a && *b && size == strcspn(b, ".") && strncmp(a, b, size) == 0;
}

typedef struct group_name {
    char text[sizeof((scene *)0)->tuned_module];
} group_name;

/* The next of the archetype's own groups. `*index` starts at 0. */
static bool next_group(const inspection *subject, int *index, group_name *found) {
    skulk_param_group group = {.size = sizeof group};
    while (skulk_agent_param_group(subject->world, subject->body.agent, (*index)++, &group)) {
        if (group.kind != SKULK_PARAM_GROUP_ARCHETYPE) continue;
        snprintf(found->text, sizeof found->text, "%s", *group.name ? group.name : UNGROUPED);
        return true;
    }
    return false;
}

/* One chip for each section of the archetype, such as "senses". It opens the section's first group,
 * or that of the weapon in hand. */
static void add_sections(chip_rows *chips, const inspection *subject) {
    group_name each, last = {""}, label;
    const char *weapon = subject->body.equipment.weapon;
    for (int i = 0; next_group(subject, &i, &each);) {
        if (same_section(each.text, last.text)) continue;
        label = last = each;
        label.text[strcspn(label.text, ".")] = '\0';
        if (weapon && strcmp(label.text, "weapons") == 0)
            snprintf(each.text, sizeof each.text, "weapons.%s", weapon);
        add_chip(chips, *label.text ? label.text : "thinking", each.text,
                 same_section(each.text, chips->view->tuned_module));
    }
}

static void add_groups(chip_rows *chips, const inspection *subject) {
    const char *chosen = chips->view->tuned_module;
    group_name each;
    for (int i = 0; next_group(subject, &i, &each);) {
        if (!same_section(each.text, chosen)) continue;
        const char *stop = strchr(each.text, '.');
        add_chip(chips, stop ? stop + 1 : each.text, each.text, strcmp(each.text, chosen) == 0);
    }
}

static void add_scripts(chip_rows *chips, const inspection *subject) {
    skulk_param_group each = {.size = sizeof each};
    add_module(chips, "");
    for (int i = 0; skulk_agent_param_group(subject->world, subject->body.agent, i, &each); i++)
        if (each.kind != SKULK_PARAM_GROUP_ARCHETYPE) add_module(chips, each.name);
}

/* The sections, and under them the parts of the one that is open. */
static void draw_chips(painter *out, rect *column, const inspection *subject) {
    chip_rows chips = {out, subject->view, .column = column};
    group_name each;
    int groups = 0;
    for (int i = 0; next_group(subject, &i, &each);)
        groups += same_section(each.text, subject->view->tuned_module);
    add_chip(&chips, "skills", "", groups == 0);
    add_sections(&chips, subject);
    if (groups != 1) start_chips(&chips);
    if (groups == 0) add_scripts(&chips, subject);
    if (groups > 1) add_groups(&chips, subject);
}

/* A declared range is often vast, so the slider covers the part of it near the values in use. While
 * it is held, it keeps the range that it had. */
static void draw_slider(painter *out, scene *view, rect row, const char *path,
                        const skulk_param *param) {
    double reach = fmax(fmax(4 * fabs(param->default_value), 1.5 * fabs(param->value)), 1);
    region slider = {
        row, ACTION_TUNE, .high = fmin(param->max, reach),
        .low = fmax(param->min, fmin(param->default_value, param->value) < 0 ? -reach : 0)};
    const region *held = &view->mouse.held;
    if (held->on_click == ACTION_TUNE && strcmp(held->subject, path) == 0) {
        slider.low = held->low;
        slider.high = held->high;
    }
    bool hovered = widget_target(out, &view->mouse, slider, path);
    double range = fmax(slider.high - slider.low, 1e-9),
           share = (param->value - slider.low) / range;
    widget_meter(out, row, share, INK_BLUE);
    float usual = row.x + row.w * (float)((param->default_value - slider.low) / range),
          y = rect_centre(row).y;
    paint_box(out, (rect){usual, y - 7, 1, 14}, INK_SOFT);
    paint_disc(out, (point){row.x + row.w * (float)share, y}, hovered ? 7 : 6, INK_TEXT);
}

static void draw_param(painter *out, rect *column, scene *view, const char *module,
                       skulk_param *param) {
    char path[sizeof view->tuned_module], number[32];
    snprintf(path, sizeof path, "%s%s%s", module, *module ? "." : "", param->name);
    param->value = shared_files_slider(&view->follow.files, path, param->value);
    snprintf(number, sizeof number, "%.4g", param->value);
    rect row = cut_top(column, ROW);
    text_left(out, cut_left(&row, roundf(row.w * 0.42F)), (lettering){FONT_BODY, INK_TEXT},
              param->name);
    if (param->kind == SKULK_PARAM_BOOL) {
        bool on = param->value != 0;
        double other = on ? -INFINITY : INFINITY;
        rect place = cut_right(&row, 52);
        widget_tab(out, &view->mouse, (region){.area = place}, on ? "true" : "false", on);
        widget_target(out, &view->mouse, (region){place, ACTION_TUNE, .low = other, .high = other},
                      path);
    } else {
        lettering style = {FONT_CODE, param->value == param->default_value ? INK_SOFT : INK_YELLOW};
        text_right(out, cut_right(&row, 56), style, number);
        draw_slider(out, view, row, path, param);
    }
    if (view->follow.present && shared_files_outranked(&view->follow.files, path, param->value))
        widget_paragraph(out, column, (lettering){FONT_SMALL, INK_YELLOW},
                         "Its spawn, or the game, sets this over tuning.lua");
    widget_paragraph(out, column, (lettering){FONT_SMALL, INK_FAINT}, param->doc);
    cut_top(column, 6);
}

void draw_params(painter *out, rect *column, const inspection *subject, const char *module) {
    int shown = 0;
    skulk_param each = {.size = sizeof each};
    if (strcmp(module, UNGROUPED) == 0) module = "";
    widget_heading(out, column, *module ? module : "thinking");
    for (int i = 0; skulk_agent_param(subject->world, subject->body.agent, module, i, &each); i++) {
        if (each.kind != SKULK_PARAM_NUMBER && each.kind != SKULK_PARAM_BOOL) continue;
        draw_param(out, column, subject->view, module, &each);
        shown++;
    }
    if (shown == 0)
        widget_paragraph(out, column, (lettering){FONT_SMALL, INK_FAINT}, "no numbers or switches");
}

void draw_save_tuning(painter *out, rect *column, scene *view) {
    cut_top(column, GAP);
    if (shared_files_apply(&view->follow.files)) {
        widget_paragraph(out, column, (lettering){FONT_SMALL, INK_FAINT},
                         "Each change is written to tuning.lua, for the game to reload");
        return;
    }
    rect row = cut_top(column, 28);
    button write = {"Save to tuning.lua", ACTION_WRITE_TUNING, true};
    widget_button(out, &view->mouse, cut_left(&row, widget_button_width(out, write)), write);
}

void params_page(painter *out, rect *column, const void *what) {
    const inspection *subject = what;
    scene *view = subject->view;
    column->y -= GAP;
    draw_chips(out, column, subject);
    skulk_machine running = {.size = sizeof running};
    if (*view->tuned_module)
        draw_params(out, column, subject, view->tuned_module);
    else
        for (int depth = 0;
             skulk_agent_machine(subject->world, subject->body.agent, depth, &running); depth++)
            draw_params(out, column, subject, running.name);
    draw_save_tuning(out, column, view);
}
