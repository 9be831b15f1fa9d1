/* The parts that panels are made of. A panel is laid out afresh each frame by cutting pieces off
 * a rectangle, and leaves behind the regions that answer to the mouse. */
#ifndef SKULK_VIEWER_UI_WIDGETS_H
#define SKULK_VIEWER_UI_WIDGETS_H

#include "tools/viewer/ui/keys.h"
#include "tools/viewer/ui/text.h"

enum { MOST_REGIONS = 512, PADDING = 14, GAP = 8, ROW = 22 };

typedef struct region {
    rect area;
    action on_click;
    float *scroll;     /* what the wheel moves, or NULL */
    char subject[160]; /* a copy, since a drag may outlast the scripts that named it */
    double low, high;  /* its value at the left and the right. If they differ, it can be dragged. */
} region;

/* What a press, or a drag, at a place comes to. It points into the region. */
gesture region_gesture(const region *pressed, point at);

typedef struct pointer {
    point at;
    bool present; /* in the window at all */
    bool shifted; /* Shift is down, as of the event in hand */
    region regions[MOST_REGIONS];
    int region_count;
    region held; /* the one being dragged; all zero if none is */
} pointer;

/* A later region lies over an earlier one. */
void pointer_claim(pointer *mouse, region claimed);

/* Claims an area for an action on a subject, and says whether the pointer is over it. */
bool widget_target(painter *out, pointer *mouse, region claimed, const char *subject);

/* NULL while the pointer is over the world. */
const region *pointer_region(const pointer *mouse);

/* Each takes a strip off one side of `from`, or as much of it as there is. */
rect cut_left(rect *from, float width);
rect cut_right(rect *from, float width);
rect cut_top(rect *from, float height);
rect cut_bottom(rect *from, float height);

/* A box of some size in the middle of an area. */
rect centred_in(rect area, float width, float height);

/* Writes at the left of a row, and cuts off what that took and a gap. */
void widget_words(painter *out, rect *row, lettering style, const char *text);

/* The same for the picture of a key. */
void widget_keycap(painter *out, rect *row, const char *cap);
float widget_keycap_width(painter *out, const char *cap);

void widget_card(painter *out, rect area, color fill);
void widget_heading(painter *out, rect *column, const char *text);

/* A bar along the middle of `area`, filled to `share`. */
void widget_meter(painter *out, rect area, double share, color ink);

/* A word that can be chosen from among others. */
void widget_tab(painter *out, pointer *mouse, region claimed, const char *label, bool chosen);

typedef struct button {
    const char *label;
    action does; /* its key is shown beside the label */
    bool lit;
} button;

float widget_button_width(painter *out, button what);
void widget_button(painter *out, pointer *mouse, rect area, button what);

/* Lays content out from the top of a column that is as tall as it likes, cutting off what it
 * uses. */
typedef struct content {
    void (*lay_out)(painter *out, rect *column, const void *subject);
    const void *subject;
} content;

/* How tall a page must be to show all of its content. */
float widget_page_height(painter *out, float width, content shown);

/* Padded content that the wheel scrolls if it does not fit. */
void widget_page(painter *out, pointer *mouse, region page, content shown);

/* Wraps a paragraph at the top of a column, and cuts that off. */
void widget_paragraph(painter *out, rect *column, lettering style, const char *text);

#endif
