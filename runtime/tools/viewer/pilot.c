#include "tools/viewer/pilot.h"

#include <math.h>
#include <stdio.h>

#define BIT(name) (1U << ACTION_##name)

static const unsigned HELD =
    BIT(UP) | BIT(LEFT) | BIT(DOWN) | BIT(RIGHT) | BIT(SPRINT) | BIT(CROUCH) | BIT(AIM);
static const unsigned AIMED = BIT(AIM) | BIT(FIRE) | BIT(THROW);

/* Even a quick click lasts several ticks, and is meant as one shot. */
enum { FIRE_REPEAT_DELAY = SKULK_TICKS_PER_SECOND * 2 / 5 };

static const struct {
    unsigned bit;
    const char *name;
} BUTTONS[] = {
    {BIT(SPRINT), "sprint"},
    {BIT(CROUCH), "crouch"},
    {BIT(AIM), "aim"},
    {BIT(FIRE), "fire"},
    {BIT(RELOAD), "reload"},
    {BIT(STRIKE), "strike"},
    {BIT(TAKEDOWN), "takedown"},
    {BIT(USE), "use"},
    {BIT(CLIMB), "climb"},
    {BIT(DROP), "drop"},
    {BIT(THROW), "throw"},
    {BIT(NEXT_ITEM), "next_item"},
    {BIT(FLASHLIGHT), "flashlight"},
    {BIT(TELL_HOLD), "tell_hold"},
    {BIT(TELL_COME), "tell_come"},
    {BIT(TELL_HOLD_FIRE), "tell_hold_fire"},
};

void pilot_press(pilot *hands, action pressed, const skulk_place *aim) {
    if (aim && (pressed == ACTION_FIRE || pressed == ACTION_THROW)) {
        hands->marked = true;
        hands->mark = *aim;
    }
    if (pressed == ACTION_TOGGLE_CROUCH)
        hands->crouched = !hands->crouched;
    else
        hands->pressed |= action_bit(pressed);
}

static double axis(unsigned down, unsigned less, unsigned more) {
    return ((down & more) != 0) - ((down & less) != 0);
}

static bool is_news(const grip *now, const grip *before) {
    if (now->down != before->down || (now->down & ~HELD)) return true;
    if (now->stick.x != before->stick.x || now->stick.y != before->stick.y) return true;
    if (now->pointing != before->pointing) return true;
    bool same_height = now->at.z == before->at.z || (isnan(now->at.z) && isnan(before->at.z));
    return now->pointing &&
           (now->at.x != before->at.x || now->at.y != before->at.y || !same_height);
}

static void send_input(const grip *now, unsigned fresh, playtest *test, skulk_agent agent) {
    const char *buttons[COUNT_OF(BUTTONS)];
    skulk_input input = skulk_default_input();
    input.move_x = axis(now->down, BIT(LEFT), BIT(RIGHT)) + now->stick.x;
    input.move_y = axis(now->down, BIT(UP), BIT(DOWN)) + now->stick.y;
    input.aiming = now->pointing;
    input.aim_x = now->at.x;
    input.aim_y = now->at.y;
    input.aim_z = now->at.z;
    input.buttons = buttons;
    for (int i = 0; i < COUNT_OF(BUTTONS); i++) {
        const char *name = BUTTONS[i].name;
        if (!(now->down & BUTTONS[i].bit)) continue;
        if (skulk_world_has_button(test->world, name))
            buttons[input.button_count++] = name;
        else if (fresh & BUTTONS[i].bit)
            notices_post(&test->notices, NOTICE_VIEWER, "inputs.lua has no button \"%s\"", name);
    }
    if (skulk_agent_set_input(test->world, agent, &input) != SKULK_OK)
        fprintf(stderr, "%s\n", skulk_world_error(test->world));
}

void pilot_drive(pilot *hands, grip now, playtest *test, skulk_agent agent) {
    hands->fire_ticks = now.down & BIT(FIRE) ? hands->fire_ticks + 1 : 0;
    if (hands->fire_ticks < FIRE_REPEAT_DELAY) now.down &= ~BIT(FIRE);
    now.down |= hands->pressed;
    /* Breaking into a run should not need a second key to stand up first. */
    if (hands->crouched && !(now.down & BIT(SPRINT))) now.down |= BIT(CROUCH);
    now.pointing = hands->marked || (now.pointing && (now.steering || (now.down & AIMED)));
    if (hands->marked) now.at = hands->mark;
    if (agent.id != hands->agent.id) hands->sent = (grip){0};
    /* Shift and Ctrl alone may be half of some other key. */
    bool touched = now.down & ~(BIT(SPRINT) | BIT(CROUCH)) || hands->crouched || now.stick.x != 0 ||
                   now.stick.y != 0;
    bool takes_over = test->replaying &&
                      (touched || playtest_timeline(test).last <= skulk_world_tick(test->world));
    if (takes_over) test->replaying = false;
    if (agent.id && !test->replaying && (takes_over || is_news(&now, &hands->sent)))
        send_input(&now, now.down & ~hands->sent.down, test, agent);
    hands->pressed = 0;
    hands->marked = false;
    hands->agent = agent;
    hands->sent = now;
}
