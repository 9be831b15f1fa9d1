#include "tools/viewer/pilot.h"

#include <math.h>
#include <stdio.h>

#include "tools/viewer/ui/buttons.h"

#define BIT(name) action_bit(ACTION_##name)

/* Even a quick click lasts several ticks, and is meant as one shot. */
enum { REPEAT_DELAY = SKULK_TICKS_PER_SECOND * 2 / 5 };

void pilot_press(pilot *hands, action pressed, const skulk_place *aim) {
    if (pressed >= ACTION_PAUSE) return;
    if (pressed >= ACTION_TOGGLE) {
        hands->toggled ^= action_bit((action)(pressed - MOST_BUTTONS));
        return;
    }
    const button_sets *buttons = buttons_sets();
    hands->pressed |= action_bit(pressed);
    if (aim && action_bit(pressed) & buttons->aimed & ~buttons->held) {
        hands->marked = true;
        hands->mark = *aim;
    }
}

static double axis(action_set down, action_set less, action_set more) {
    return ((down & more) != 0) - ((down & less) != 0);
}

static bool is_news(const grip *now, const grip *before) {
    action_set actions = buttons_sets()->all & ~buttons_sets()->held;
    if (now->down != before->down || now->down & actions) return true;
    if (now->stick.x != before->stick.x || now->stick.y != before->stick.y) return true;
    if (now->pointing != before->pointing) return true;
    bool same_height = now->at.z == before->at.z || (isnan(now->at.z) && isnan(before->at.z));
    return now->pointing &&
           (now->at.x != before->at.x || now->at.y != before->at.y || !same_height);
}

static void send_input(const grip *now, playtest *test, skulk_agent agent) {
    const char *buttons[MOST_BUTTONS];
    skulk_input input = skulk_default_input();
    input.move_x = axis(now->down, BIT(LEFT), BIT(RIGHT)) + now->stick.x;
    input.move_y = axis(now->down, BIT(UP), BIT(DOWN)) + now->stick.y;
    input.aiming = now->pointing;
    input.aim_x = now->at.x;
    input.aim_y = now->at.y;
    input.aim_z = now->at.z;
    input.buttons = buttons;
    /* The scripts of the past may lack a button. */
    for (action each = ACTION_BUTTON; each < ACTION_TOGGLE; each++)
        if (now->down & action_bit(each) && skulk_world_has_button(test->world, buttons_name(each)))
            buttons[input.button_count++] = buttons_name(each);
    if (skulk_agent_set_input(test->world, agent, &input) != SKULK_OK)
        fprintf(stderr, "%s\n", skulk_world_error(test->world));
}

/* Leaves out the buttons that repeat, until they have been down for a while. */
static action_set after_delay(pilot *hands, action_set down) {
    for (int i = 0; i < MOST_BUTTONS; i++) {
        action_set bit = action_bit((action)(ACTION_BUTTON + i)) & buttons_sets()->repeating;
        hands->held_ticks[i] = down & bit ? hands->held_ticks[i] + 1 : 0;
        if (hands->held_ticks[i] < REPEAT_DELAY) down &= ~bit;
    }
    return down;
}

void pilot_drive(pilot *hands, grip now, playtest *test, skulk_agent agent) {
    const button_sets *buttons = buttons_sets();
    hands->toggled &= buttons->toggled;
    now.down = after_delay(hands, now.down) | hands->pressed;
    /* Breaking into a run should not need a second key to stand up first. */
    now.down |= hands->toggled & ~(now.down & BIT(SPRINT) ? BIT(CROUCH) : 0);
    now.pointing = hands->marked || (now.pointing && (now.steering || now.down & buttons->aimed));
    if (hands->marked) now.at = hands->mark;
    if (agent.id != hands->agent.id) hands->sent = (grip){0};
    /* Shift and Ctrl alone may be half of some other key. */
    bool touched =
        now.down & ~buttons->on_modifiers || hands->toggled || now.stick.x != 0 || now.stick.y != 0;
    bool takes_over = test->replaying &&
                      (touched || playtest_timeline(test).last <= skulk_world_tick(test->world));
    if (takes_over) test->replaying = false;
    if (agent.id && !test->replaying && (takes_over || is_news(&now, &hands->sent)))
        send_input(&now, test, agent);
    hands->pressed = 0;
    hands->marked = false;
    hands->agent = agent;
    hands->sent = now;
}
