#include "tools/viewer/stage/patterns.h"

#include <math.h>

#include "tools/viewer/ui/text.h"

static point within(rect cell, float across, float down) {
    return (point){cell.x + cell.w * across, cell.y + cell.h * down};
}

static void draw_rule(painter *out, rect cell, float down, pen with) {
    paint_box(out, (rect){cell.x, within(cell, 0, down).y, cell.w, with.width}, with.ink);
}

static void draw_upright(painter *out, rect cell, float across, float from, float to, pen with) {
    point top = within(cell, across, from);
    paint_box(out, (rect){top.x, top.y, with.width, cell.h * (to - from)}, with.ink);
}

static void draw_dots(painter *out, rect cell, pen with) {
    static const point SPOTS[] = {{0.18F, 0.2F}, {0.66F, 0.3F}, {0.36F, 0.62F}, {0.82F, 0.8F}};
    for (int i = 0; i < COUNT_OF(SPOTS); i++) {
        point at = within(cell, SPOTS[i].x, SPOTS[i].y);
        paint_box(out, (rect){at.x, at.y, 2 * with.width, 2 * with.width}, with.ink);
    }
}

static void draw_checks(painter *out, rect cell, pen with) {
    color ink = color_faded(with.ink, 0.3F);
    point middle = rect_centre(cell);
    paint_box(out, (rect){cell.x, cell.y, cell.w / 2, cell.h / 2}, ink);
    paint_box(out, (rect){middle.x, middle.y, cell.w / 2, cell.h / 2}, ink);
}

static void draw_waves(painter *out, rect cell, pen with) {
    const point line[] = {within(cell, 0, 0.5F), within(cell, 0.25F, 0.36F),
                          within(cell, 0.75F, 0.64F), within(cell, 1, 0.5F)};
    paint_polyline(out, line, COUNT_OF(line), with);
}

/* Where it would not fit, a dot says that the cell is special. */
static void draw_letter(painter *out, rect cell, char letter, pen with) {
    font face = cell.h >= 2 * font_size(FONT_SMALL) ? FONT_CODE_STRONG : FONT_SMALL;
    if (cell.h >= font_size(face))
        text_centred(out, rect_inset(cell, -cell.w), (lettering){face, with.ink},
                     (char[]){letter, '\0'});
    else
        paint_box(out, rect_inset(cell, roundf(cell.w * 0.35F)), with.ink);
}

void pattern_draw(painter *out, rect cell, skulk_pattern which, char letter, pen with) {
    switch (which) {
    case SKULK_PATTERN_LETTER: draw_letter(out, cell, letter, with); break;
    case SKULK_PATTERN_DOTS: draw_dots(out, cell, with); break;
    case SKULK_PATTERN_CHECKS: draw_checks(out, cell, with); break;
    case SKULK_PATTERN_WAVES: draw_waves(out, cell, with); break;
    case SKULK_PATTERN_STRIPES:
        paint_line(out, within(cell, 0, 0.5F), within(cell, 0.5F, 1), with);
        paint_line(out, within(cell, 0.5F, 0), within(cell, 1, 0.5F), with);
        break;
    case SKULK_PATTERN_PLANKS:
        draw_rule(out, cell, 0, with);
        draw_rule(out, cell, 0.5F, with);
        draw_upright(out, cell, 0.25F, 0, 0.5F, with);
        draw_upright(out, cell, 0.75F, 0.5F, 1, with);
        break;
    case SKULK_PATTERN_GRATING:
        for (int i = 0; i < 3; i++)
            draw_upright(out, cell, ((float)i + 0.5F) / 3, 0.12F, 0.88F, with);
        break;
    default: break;
    }
}
