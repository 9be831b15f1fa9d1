#include "tools/viewer/stage/manners.h"

#include <math.h>

#include "tools/viewer/ui/palette.h"

float amount_of(const skulk_shape *shape) {
    return fminf(fmaxf((float)shape->amount, 0), 1);
}

float marker_size(double zoom) {
    return fminf(fmaxf((float)zoom * 0.26F, 4), 12);
}

static manner line(color ink, float opacity, float width, float dash) {
    return (manner){.line = {color_faded(ink, opacity), width, dash}};
}

static manner area(color ink, float opacity) {
    return (manner){.fill = color_faded(ink, opacity)};
}

static manner filled(manner edge, color ink, float opacity) {
    edge.fill = color_faded(ink, opacity);
    return edge;
}

/* In a fight everybody's sight lies over everything, and has little left to tell. */
static float sight_strength(float awareness) {
    return awareness < 1 ? 1 : 0.3F;
}

manner manner_of(const skulk_shape *shape) {
    float amount = amount_of(shape), left = 1 - amount, sight = sight_strength(amount);
    color aware = awareness_ink(amount), own = chosen_ink(shape->color, INK_SOFT);
    switch (shape->style) {
    case SKULK_STYLE_SIGHT: return filled(line(aware, 0.3F * sight, 1, 0), aware, 0.05F * sight);
    case SKULK_STYLE_SIGHT_LOW: return area(aware, (0.085F + 0.06F * amount) * sight * sight);
    case SKULK_STYLE_SIGHT_LINE:
        return amount < 1 ? line(aware, 1, 1 + 1.5F * amount, 5) : line(aware, 0.4F, 1, 0);
    case SKULK_STYLE_SOUND: return line(INK_PINK, 0.8F * left * left, 1.2F, 0);
    case SKULK_STYLE_PATH: return line(INK_BLUE, 0.55F, 1.5F, 0);
    case SKULK_STYLE_ROUTE: return line(INK_SOFT, 0.33F, 1, 4);
    case SKULK_STYLE_GROUP: return line(INK_FAINT, 0.5F, 1.5F, 1.5F);
    case SKULK_STYLE_GOAL: return filled(line(INK_GREEN, 1, 2, 6), INK_GREEN, 0.14F);
    case SKULK_STYLE_ITEM:
    case SKULK_STYLE_THROWN: return line(INK_TEXT, 1, 1.5F, 0);
    case SKULK_STYLE_EMITTER: return line(INK_PINK, 1, 1.5F, 0);
    case SKULK_STYLE_INTEREST: return line(INK_YELLOW, 1, 1.5F, 0);
    case SKULK_STYLE_LAST_KNOWN: return line(INK_RED, 1 - 0.5F * amount, 2, 0);
    case SKULK_STYLE_POST: return line(INK_GREEN, 1, 1.5F, 0);
    case SKULK_STYLE_CANDIDATE:
        return shape->label ? line(INK_RED, 0.8F, 1.4F, 0) : line(score_ink(amount), 1, 1.5F, 0);
    case SKULK_STYLE_COVER: return line(amount < 1 ? INK_LOW_EDGE : INK_WALL_EDGE, 0.9F, 1.5F, 0);
    case SKULK_STYLE_COMBAT_VECTOR: return line(INK_ORANGE, 0.6F, 5, 0);
    case SKULK_STYLE_EXPOSED: return area(INK_CRIMSON, 0.3F * amount);
    case SKULK_STYLE_TARGET_VIEW: return area(INK_BLUE, 0.45F * amount);
    case SKULK_STYLE_SEARCH:
        return area(color_mixed(INK_MAGENTA, INK_INDIGO, amount), 0.6F - 0.3F * amount);
    case SKULK_STYLE_CLAIM: return filled(line(INK_LIME, 0.9F, 1.5F, 5), INK_LIME, 0.05F);
    case SKULK_STYLE_WEAPON: return line(amount > 0 ? INK_TEXT : INK_FAINT, 1, 1.5F, 0);
    case SKULK_STYLE_LINE_OF_FIRE:
        return line(INK_RED, 0.35F + 0.5F * amount, 1.2F, 2 + 8 * amount);
    case SKULK_STYLE_SHOT: return line(INK_LIGHT, left, 1 + 1.5F * left, 0);
    case SKULK_STYLE_HIT: return line(INK_RED, left, 2.5F, 0);
    case SKULK_STYLE_CLOUD: return filled(line(own, 0.5F, 1, 0), own, 0.55F * amount);
    case SKULK_STYLE_DARK: return area(INK_NIGHT, 0.75F * amount);
    case SKULK_STYLE_LAMP: return area(INK_LIGHT, 0.14F * amount);
    case SKULK_STYLE_BEAM: return filled(line(INK_LIGHT, 0.25F, 1, 0), INK_LIGHT, 0.16F);
    case SKULK_STYLE_HEARING: return line(INK_VIOLET, 0.3F + 0.15F * amount, 1, 3 * left);
    case SKULK_STYLE_CANVASS:
        return shape->kind == SKULK_SHAPE_BOX ? area(INK_MAGENTA, 0.2F)
                                              : line(INK_MAGENTA, 0.4F, 1, 0);
    case SKULK_STYLE_MOVE:
        return line(amount < 1 ? INK_SOFT : INK_YELLOW, 0.3F + 0.7F * amount, 1 + amount, 0);
    case SKULK_STYLE_RAY: return line(INK_SOFT, 0.12F, 1, 0);
    case SKULK_STYLE_AFFLICTION: return filled(line(own, 1, 2, 0), own, 0.3F);
    case SKULK_STYLE_GRAPPLE: return filled(line(INK_CRIMSON, 1, 2, 3), INK_CRIMSON, 0.15F);
    case SKULK_STYLE_SKETCH: return line(chosen_ink(shape->color, INK_PAPER), 1, 1.5F, 0);
    default: return line(INK_SOFT, 1, 1.5F, 0);
    }
}

depth depth_of(const skulk_shape *shape) {
    switch (shape->style) {
    case SKULK_STYLE_DARK: return DEPTH_SHADE;
    case SKULK_STYLE_LAMP:
    case SKULK_STYLE_GROUP:
    case SKULK_STYLE_ROUTE: return DEPTH_GROUND;
    case SKULK_STYLE_CLOUD: return DEPTH_ABOVE;
    case SKULK_STYLE_SHOT:
    case SKULK_STYLE_HIT:
    case SKULK_STYLE_THROWN: return DEPTH_AIR;
    default: break;
    }
    bool flat = shape->kind == SKULK_SHAPE_FAN || shape->kind == SKULK_SHAPE_PATCH ||
                shape->kind == SKULK_SHAPE_BOX;
    return flat ? DEPTH_GROUND : DEPTH_ABOVE;
}
