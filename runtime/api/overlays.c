/* The one description of each overlay, and of each style of shape. The viewer's keys, buttons,
 * flags, legend and colours all go by these two tables. */
#include "base/array.h"
#include "base/maths.h"
#include "skulk/tools.h"

/* ---- Layers ---- */

#define IS(trait) SKULK_OVERLAY_##trait

static const char NUMBERED[] = "Overlays", BASICS[] = "Things, labels, meters";

static const skulk_overlay OVERLAYS[] = {
    {"sight", "Sight", "1", NUMBERED, SKULK_LAYER_SIGHT, IS(BUSY)},
    {"sound", "Sound", "2", NUMBERED, SKULK_LAYER_SOUND, IS(BUSY)},
    {"paths", "Paths", "3", NUMBERED, SKULK_LAYER_PATHS, IS(FAR)},
    {"routes", "Routes", "4", NUMBERED, SKULK_LAYER_ROUTES, IS(BUSY) | IS(FAR) | IS(EDITOR)},
    {"tactics", "Tactics", "5", NUMBERED, SKULK_LAYER_TACTICS, 0},
    {"posts", "Posts", "6", NUMBERED, SKULK_LAYER_POSTS, IS(OFF) | IS(EDITOR)},
    {"search", "Search", "7", NUMBERED, SKULK_LAYER_SEARCH, 0},
    {"exposure", "Exposure", "8", NUMBERED, SKULK_LAYER_EXPOSURE, IS(OFF) | IS(UNOWNED)},
    {"target-view", "Target's view", "9", NUMBERED, SKULK_LAYER_TARGET_VIEW, IS(OFF) | IS(UNOWNED)},
    {"speech", "Speech", "0", NUMBERED, SKULK_LAYER_SPEECH, IS(HONEST)},
    {"things", "Things", "F2", BASICS, SKULK_LAYER_THINGS,
     IS(BASIC) | IS(EDITOR) | IS(HONEST) | IS(FAR) | IS(VITAL)},
    {"labels", "Labels", "F3", BASICS, SKULK_LAYER_LABELS, IS(BASIC) | IS(EDITOR) | IS(VIEWERS)},
    {"meters", "Meters", "F4", BASICS, SKULK_LAYER_METERS, IS(BASIC) | IS(HONEST) | IS(VIEWERS)},
};

const skulk_overlay *skulk_overlay_at(int index) {
    return index >= 0 && index < COUNT_OF(OVERLAYS) ? &OVERLAYS[index] : NULL;
}

unsigned skulk_layers_with(unsigned traits) {
    unsigned layers = 0;
    for (int i = 0; i < COUNT_OF(OVERLAYS); i++)
        if ((OVERLAYS[i].traits & traits) == traits) layers |= OVERLAYS[i].layer;
    return layers;
}

/* ---- Styles that do not just grow with their amount ---- */

static int mixed(int from, int to, float share) {
    int color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int a = from >> shift & 0xff, b = to >> shift & 0xff;
        color |= (int)lrintf((float)a + (float)(b - a) * share) << shift;
    }
    return color;
}

/* Cyan while calm, yellow from the first suspicion, red when sure. Mixing cyan with yellow would
 * pass through grey. */
static void adjust_sight(const skulk_shape *shape, float awareness, skulk_manner *how) {
    (void)shape;
    if (awareness >= 0.01F) how->color = mixed(SKULK_INK_YELLOW, SKULK_INK_RED, awareness);
    if (awareness >= 1) how->fill *= 0.7F; /* it grows wide then, and has less to tell */
}

static void adjust_sound(const skulk_shape *shape, float age, skulk_manner *how) {
    (void)shape;
    how->opacity *= (1 - age) * (1 - age);
}

/* Darker and colder for a poor score, brighter and warmer for a good one, and red for a veto. */
static void adjust_candidate(const skulk_shape *shape, float score, skulk_manner *how) {
    how->color = score < 0.5F ? mixed(SKULK_INK_INDIGO, SKULK_INK_GREEN, 2 * score)
                              : mixed(SKULK_INK_GREEN, SKULK_INK_YELLOW, 2 * score - 1);
    if (shape->label) *how = (skulk_manner){SKULK_INK_RED, 0.8F, .width = 1.4F};
}

static void adjust_canvass(const skulk_shape *shape, float amount, skulk_manner *how) {
    (void)amount;
    if (shape->kind == SKULK_SHAPE_BOX) *how = (skulk_manner){how->color, .fill = 0.2F};
}

/* ---- Styles ---- */

#define LINE(ink, strength, points, ...)                                                           \
    { SKULK_INK_##ink, strength, .width = (points), __VA_ARGS__ }
#define SOLID(ink, strength, points)                                                               \
    { SKULK_INK_##ink, strength, .width = (points) }
#define AREA(ink, strength)                                                                        \
    { SKULK_INK_##ink, .fill = (strength) }
#define SAMPLE(kind, amount, meaning)                                                              \
    { SKULK_SHAPE_##kind, amount, meaning }
#define STYLE(name, ...)                                                                           \
    { SKULK_STYLE_##name, .manner = __VA_ARGS__ }

// clang-format off
static const skulk_styling STYLINGS[] = {
    STYLE(SIGHT, LINE(SIGHT, 0.55F, 1, .fill = 0.24F), {SAMPLE(FAN, 0, "Seen only if standing")},
          .heading = "SENSES", .adjust = adjust_sight, .stripes = SKULK_EVEN_STRIPES, .hushed = true),
    STYLE(SIGHT_LOW, AREA(SIGHT, 0.24F), {SAMPLE(FAN, 0, "Seen even if crouching")},
          .adjust = adjust_sight, .stripes = SKULK_ODD_STRIPES, .hushed = true),
    STYLE(SIGHT_LINE, LINE(SIGHT, 1, 1, .dash = 5), {SAMPLE(LINE, 0.5, "Has someone in sight")},
          .growth.width = 1, .adjust = adjust_sight, .marked_across = true, .hushed = true),
    STYLE(SOUND, SOLID(PINK, 0.8F, 1.2F), {SAMPLE(RING, 0.15, "A sound, and its reach")},
          .adjust = adjust_sound, .hushed = true),
    STYLE(HEARING, LINE(VIOLET, 0.3F, 1, .dash = 3),
          {SAMPLE(RING, 1, "Would hear the player now"),
           SAMPLE(RING, 0, "Would if the noise went on")},
          .growth = {.opacity = 0.15F, .dash = -3}, .hushed = true),
    STYLE(LOUD, AREA(PINK, 0.06F), {SAMPLE(BOX, 1, "Loud floor")}, .growth.fill = 0.1F),
    STYLE(QUIET, AREA(GREEN, 0.04F), {SAMPLE(BOX, 1, "Quiet floor")}, .growth.fill = 0.08F),
    STYLE(INTEREST, SOLID(YELLOW, 1, 1.5F), {SAMPLE(MARKER, 0, "Something noticed")}, .named = true,
          .hushed = true),
    STYLE(LAST_KNOWN, SOLID(RED, 1, 2), {SAMPLE(MARKER, 0, "Last known position")},
          .growth.opacity = -0.5F, .kept_clear = true),
    STYLE(EXPOSED, AREA(CRIMSON, 0),
          {SAMPLE(BOX, 1, "Exposed to the enemy"), SAMPLE(BOX, 0.5, "Exposed only if standing")},
          .growth.fill = 0.3F),
    STYLE(TARGET_VIEW, AREA(BLUE, 0), {SAMPLE(BOX, 1, "In the target's view")},
          .growth.fill = 0.45F),

    STYLE(SEARCH, AREA(MAGENTA, 0.6F),
          {SAMPLE(BOX, 0, "Unsearched, near the origin"), SAMPLE(BOX, 1, "Unsearched, far from it")},
          .heading = "TACTICS", .growth = AREA(INDIGO, -0.3F)),
    STYLE(CLAIM, LINE(LIME, 0.9F, 1.5F, .dash = 5, .fill = 0.05F),
          {SAMPLE(RING, 0, "A searcher's claim")}, .hushed = true),
    STYLE(CANVASS, SOLID(MAGENTA, 0.4F, 1), {SAMPLE(BOX, 0, "Not yet canvassed")},
          .adjust = adjust_canvass, .hushed = true),
    STYLE(MOVE, SOLID(SOFT, 0.3F, 1), {SAMPLE(LINE, 1, "Best canvass move")},
          .growth = SOLID(YELLOW, 0.7F, 1)),
    STYLE(COMBAT_VECTOR, SOLID(ORANGE, 0.6F, 5), {SAMPLE(LINE, 0, "Combat vector")}),
    STYLE(PATH, SOLID(BLUE, 0.55F, 1.5F), {SAMPLE(LINE, 0, "Path being walked")}, .hushed = true),
    STYLE(SLOW, AREA(BLUE, 0.06F), {SAMPLE(BOX, 1, "Slow floor")}, .growth.fill = 0.14F),
    STYLE(CRAWLSPACE, AREA(VIOLET, 0.2F), {SAMPLE(BOX, 1, "Crawlspace")}),
    STYLE(POST, SOLID(GREEN, 1, 1.5F), {SAMPLE(MARKER, 0, "Post that is held")}, .hushed = true),
    STYLE(COVER, SOLID(LOW_EDGE, 0.9F, 1.5F),
          {SAMPLE(LINE, 0, "Post behind low cover"), SAMPLE(LINE, 1, "Post behind high cover")},
          .growth.color = SKULK_INK_WALL_EDGE),
    STYLE(CANDIDATE, SOLID(INDIGO, 1, 1.5F),
          {SAMPLE(MARKER, 1, "Best candidate post"), SAMPLE(MARKER, 0.2, "Poor candidate post"),
           SAMPLE(MARKER, 0, "Vetoed post")},
          .adjust = adjust_candidate),
    STYLE(RAY, SOLID(SOFT, 0.12F, 1)),
    STYLE(ROLE, SOLID(SOFT, 1, 1.5F)),

    STYLE(LINE_OF_FIRE, LINE(RED, 0.35F, 1.2F, .dash = 2), {SAMPLE(LINE, 0.5, "Line of fire")},
          .heading = "THINGS", .growth = {.opacity = 0.5F, .dash = 8}, .on_a_body = true,
          .marked_across = true),
    STYLE(SHOT, SOLID(LIGHT, 1, 2.5F), {SAMPLE(LINE, 0, "Shot")},
          .growth = {.opacity = -1, .width = -1.5F}, .depth = SKULK_DEPTH_AIR, .marked_across = true),
    STYLE(HIT, SOLID(RED, 1, 2.5F), {SAMPLE(RING, 0, "Hit")},
          .growth.opacity = -1, .depth = SKULK_DEPTH_AIR, .on_a_body = true),
    STYLE(BODY, LINE(VIOLET, 0.9F, 1.5F, .dash = 2), {SAMPLE(RING, 0, "Out cold, carried or hidden")}, .named = true),
    STYLE(GRAPPLE, LINE(CRIMSON, 1, 2, .dash = 3, .fill = 0.15F), {SAMPLE(RING, 0, "Grapple")},
          .on_a_body = true),
    STYLE(AFFLICTION, LINE(SOFT, 1, 2, .fill = 0.3F), {SAMPLE(RING, 0.7, "Burning or stunned")},
          .on_a_body = true),
    STYLE(WEAPON, SOLID(FAINT, 1, 1.5F), {SAMPLE(MARKER, 1, "Weapon; grey if empty")},
          .growth.color = SKULK_INK_TEXT, .named = true, .kept_clear = true),
    STYLE(ITEM, SOLID(TEXT, 1, 1.5F), {SAMPLE(MARKER, 0, "Item")},
          .named = true, .kept_clear = true),
    STYLE(THROWN, SOLID(TEXT, 1, 1.5F), .depth = SKULK_DEPTH_AIR),
    STYLE(CLOUD, SOLID(SOFT, 0.5F, 1), {SAMPLE(RING, 1, "Smoke, fire or spores")},
          .growth.fill = 0.55F, .depth = SKULK_DEPTH_ABOVE, .named = true),
    STYLE(DARK, AREA(NIGHT, 0), {SAMPLE(OUTLINE, 1, "Darkness")},
          .growth.fill = 0.75F, .depth = SKULK_DEPTH_SHADE),
    STYLE(LAMP, {.color = 0xffc873}, {SAMPLE(BOX, 1, "Lamplight")}, .growth.fill = 0.22F, .depth = SKULK_DEPTH_GROUND),
    STYLE(BULB, SOLID(FAINT, 1, 1.5F), {SAMPLE(MARKER, 1, "Lamp; grey if off")},
          .growth.color = SKULK_INK_LIGHT),
    STYLE(BROKEN_BULB, SOLID(RED, 0.8F, 1.5F), {SAMPLE(MARKER, 0, "Broken lamp")}),
    STYLE(BEAM, LINE(LIGHT, 0.25F, 1, .fill = 0.16F), {SAMPLE(FAN, 0, "Flashlight beam")},
          .hushed = true),
    STYLE(OBSTACLE, LINE(ORANGE, 0.9F, 1.5F, .fill = 0.25F), {SAMPLE(OUTLINE, 0, "The game's obstacle")}),
    STYLE(EMITTER, SOLID(PINK, 1, 1.5F), {SAMPLE(MARKER, 0, "Sound emitter")}, .named = true),
    STYLE(POINT, SOLID(SOFT, 1, 1.5F), {SAMPLE(MARKER, 0, "Point of the level")},
          .named = true, .kept_clear = true),
    STYLE(ROUTE, LINE(SOFT, 0.33F, 1, .dash = 4), {SAMPLE(LINE, 0, "Patrol route")},
          .depth = SKULK_DEPTH_GROUND, .hushed = true),
    STYLE(LINK, SOLID(LIME, 0.9F, 2), .depth = SKULK_DEPTH_ABOVE),
    STYLE(AUTO_LINK, SOLID(LIME, 0.45F, 1), {SAMPLE(LINE, 1, "Generated vault or drop")}),
    STYLE(LOCK, SOLID(GREEN, 1, 1.5F),
          {SAMPLE(MARKER, 1, "Lock that bars the agent"), SAMPLE(MARKER, 0, "Lock that lets it by")},
          .growth.color = SKULK_INK_RED, .named = true, .kept_clear = true),
    STYLE(GROUP, LINE(FAINT, 0.5F, 1.5F, .dash = 1.5F), {SAMPLE(OUTLINE, 0, "Group")},
          .depth = SKULK_DEPTH_GROUND, .hushed = true),
    STYLE(GOAL, LINE(GREEN, 1, 2, .dash = 6, .fill = 0.14F), {SAMPLE(OUTLINE, 0, "Goal")}),
    STYLE(SPEECH, SOLID(SOFT, 1, 1.5F)),
    STYLE(SKETCH, SOLID(PAPER, 1, 1.5F)),
};
// clang-format on

const skulk_styling *skulk_styling_at(int index) {
    return index >= 0 && index < COUNT_OF(STYLINGS) ? &STYLINGS[index] : NULL;
}

const skulk_styling *skulk_styling_of(skulk_style style) {
    for (int i = 0; i < COUNT_OF(STYLINGS); i++)
        if (STYLINGS[i].style == style) return &STYLINGS[i];
    return NULL;
}

skulk_manner skulk_styling_apply(const skulk_styling *styling, const skulk_shape *shape) {
    float amount = fminf(fmaxf((float)shape->amount, 0), 1);
    skulk_manner base = styling->manner, more = styling->growth;
    skulk_manner how = {more.color ? mixed(base.color, more.color, amount) : base.color,
                        base.opacity + more.opacity * amount, base.width + more.width * amount,
                        base.dash + more.dash * amount, base.fill + more.fill * amount};
    if (styling->adjust) styling->adjust(shape, amount, &how);
    if (shape->color) how.color = shape->color;
    return how;
}
