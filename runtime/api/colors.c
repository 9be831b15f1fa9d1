/* Colours for a game that draws the debug shapes and has none of its own. */
#include "api/sized.h"
#include "skulk/draw.h"

int skulk_shape_color(const skulk_shape *given) {
    skulk_shape shape;
    if (!sized_read(&SIZED_SHAPE, given, &shape)) return 0;
    if (shape.color) return shape.color;
    switch (shape.style) {
    case SKULK_STYLE_SIGHT:
    case SKULK_STYLE_SIGHT_LOW:
    case SKULK_STYLE_SIGHT_LINE:
        return shape.amount >= 1 ? 0xff7052 : shape.amount > 0 ? 0xf2e268 : 0xa3cbf5;
    case SKULK_STYLE_SOUND:
    case SKULK_STYLE_HEARING: return 0xc3b0ff;
    case SKULK_STYLE_PATH:
    case SKULK_STYLE_TARGET_VIEW: return 0x5cb8f0;
    case SKULK_STYLE_GOAL:
    case SKULK_STYLE_POST:
    case SKULK_STYLE_CANDIDATE: return 0x45cfa2;
    case SKULK_STYLE_SEARCH:
    case SKULK_STYLE_CLAIM:
    case SKULK_STYLE_CANVASS: return 0xe055d8;
    case SKULK_STYLE_EXPOSED:
    case SKULK_STYLE_LAST_KNOWN:
    case SKULK_STYLE_LINE_OF_FIRE:
    case SKULK_STYLE_HIT: return 0xff7052;
    case SKULK_STYLE_INTEREST:
    case SKULK_STYLE_SHOT: return 0xf2e268;
    default: return 0xa9b3c2;
    }
}
