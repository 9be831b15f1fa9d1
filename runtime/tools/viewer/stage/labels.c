#include "tools/viewer/stage/labels.h"

void labels_reserve(label_layout *layout, rect area) {
    if (layout->count < MOST_LABELS) layout->taken[layout->count++] = area;
}

static bool is_free(const label_layout *layout, rect wanted) {
    if (layout->count == MOST_LABELS || !rects_overlap(layout->frame, wanted)) return false;
    for (int i = 0; i < layout->count; i++)
        if (rects_overlap(layout->taken[i], wanted)) return false;
    return true;
}

bool labels_place(label_layout *layout, rect *box, point step, int tries) {
    for (; tries > 0; tries--) {
        if (is_free(layout, *box)) {
            labels_reserve(layout, *box);
            return true;
        }
        box->x += step.x;
        box->y += step.y;
    }
    return false;
}
