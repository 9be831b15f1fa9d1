/* Every colour in the viewer. The accents stay apart under the common kinds of colour blindness,
 * and nothing is told by colour alone: each also has its own shape, pattern or word. */
#ifndef SKULK_VIEWER_UI_PALETTE_H
#define SKULK_VIEWER_UI_PALETTE_H

#include "skulk/tools.h"
#include "tools/viewer/ui/paint.h"

#define HEX_COLOR(hex)                                                                             \
    { (hex) >> 16, (hex) >> 8 & 0xff, (hex)&0xff, 0xff }

/* Panels */
static const color INK_VOID = HEX_COLOR(0x0f1216);
static const color INK_PANEL = HEX_COLOR(0x181c23);
static const color INK_RAISED = HEX_COLOR(0x272e39);
static const color INK_RULE = HEX_COLOR(0x363f4d);
static const color INK_FAULT_PANEL = HEX_COLOR(0x2b1b1a);
static const color INK_PAPER = HEX_COLOR(SKULK_INK_PAPER);

/* Text */
static const color INK_TEXT = HEX_COLOR(SKULK_INK_TEXT);
static const color INK_SOFT = HEX_COLOR(SKULK_INK_SOFT);
static const color INK_FAINT = HEX_COLOR(SKULK_INK_FAINT);

/* Accents */
static const color INK_BLUE = HEX_COLOR(SKULK_INK_BLUE);
static const color INK_ORANGE = HEX_COLOR(SKULK_INK_ORANGE);
static const color INK_YELLOW = HEX_COLOR(SKULK_INK_YELLOW);
static const color INK_RED = HEX_COLOR(SKULK_INK_RED);
static const color INK_GREEN = HEX_COLOR(SKULK_INK_GREEN);
static const color INK_PINK = HEX_COLOR(SKULK_INK_PINK);
static const color INK_CALM = HEX_COLOR(SKULK_INK_CALM);
static const color INK_VIOLET = HEX_COLOR(SKULK_INK_VIOLET);
static const color INK_LIME = HEX_COLOR(SKULK_INK_LIME);

static const color INK_BLOOD = HEX_COLOR(0xc2202a);

/* The old run, and where a new one departs from it */
static const color INK_GHOST = HEX_COLOR(0xd9c8ff);

/* Light */
static const color INK_LIGHT = HEX_COLOR(SKULK_INK_LIGHT);

/* Terrain */
static const color INK_FLOOR = HEX_COLOR(0x1f252e);
static const color INK_LOW_FLOOR = HEX_COLOR(0x222b37), INK_HIGH_FLOOR = HEX_COLOR(0x4f5c58);
static const color INK_STEEP = HEX_COLOR(0x3a3842);
static const color INK_TRACE = HEX_COLOR(0x161a20);
static const color INK_BRINK = HEX_COLOR(0xb9c4c9);
static const color INK_GRID = HEX_COLOR(0x252c36);
static const color INK_WALL = HEX_COLOR(0x3c4656);
static const color INK_WALL_EDGE = HEX_COLOR(SKULK_INK_WALL_EDGE);
static const color INK_LOW = HEX_COLOR(0x564c3e);
static const color INK_LOW_EDGE = HEX_COLOR(SKULK_INK_LOW_EDGE);
static const color INK_WINDOW = HEX_COLOR(0x27465a);
static const color INK_GLASS = HEX_COLOR(0x8fd0ee);
static const color INK_DOOR = HEX_COLOR(0xc98b4f);
static const color INK_GRASS = HEX_COLOR(0x213a34);
static const color INK_BLADE = HEX_COLOR(0x4c8f73);

/* The colour that a script chose, if it did. */
static inline color chosen_ink(int hex, color otherwise) {
    return hex ? (color){(Uint8)(hex >> 16), (Uint8)(hex >> 8), (Uint8)hex, 0xff} : otherwise;
}

static inline color style_ink(skulk_style style, double amount) {
    skulk_shape shape = {sizeof shape, .style = style, .amount = amount};
    return chosen_ink(skulk_shape_color(&shape), INK_SOFT);
}

static inline color awareness_ink(double awareness) {
    return style_ink(SKULK_STYLE_SIGHT, awareness);
}

static inline color health_ink(double share) {
    return share < 0.35 ? INK_RED : INK_GREEN;
}

#endif
