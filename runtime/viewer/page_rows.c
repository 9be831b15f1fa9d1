/* The pages that are lists of facts: what an agent holds, perceives and has weighed. */
#include <math.h>

#include "viewer/pages.h"
#include "viewer/palette.h"

static const float NAME_WIDTH = 124, INDENT = 12, FACT_ROW = 19;

static void draw_row(painter *out, rect *column, const skulk_row *fact, bool wrapped) {
    rect row = {column->x, column->y, column->w, FACT_ROW};
    float height = FACT_ROW, indent = fminf(INDENT * (float)fact->depth, NAME_WIDTH / 2);
    if (wrapped || (row.y > -FACT_ROW && row.y < out->height)) {
        lettering key = {FONT_SMALL, fact->depth ? INK_SOFT : INK_TEXT};
        lettering text = {FONT_SMALL, fact->failed ? INK_ORANGE
                                      : *fact->key ? INK_TEXT
                                                   : INK_FAINT};
        cut_left(&row, indent);
        if (*fact->key) text_left(out, cut_left(&row, NAME_WIDTH - indent), key, fact->key);
        if (fact->share >= 0 && !fact->failed)
            widget_meter(out, cut_right(&row, row.w - 48), fact->share,
                         fact->depth ? INK_FAINT : score_ink((float)fact->share));
        if (wrapped)
            height = fmaxf(
                text_wrapped(out, (point){row.x, row.y + 2}, row.w, text, fact->text) + 4, height);
        else
            text_left(out, row, text, fact->text);
    }
    cut_top(column, height);
}

static void draw_rows(painter *out, rect *column, const inspection *subject, skulk_topic topic) {
    const skulk_row *rows = NULL;
    int count;
    skulk_agent_explain(subject->world, subject->body.agent, topic, &rows, &count);
    column->y -= PADDING;
    for (int i = 0; i < count; i++) {
        if (topic == SKULK_TOPIC_POSTS && i > 1 && rows[i].depth == 0) cut_top(column, GAP);
        if (rows[i].text)
            draw_row(out, column, &rows[i], topic == SKULK_TOPIC_SENSES);
        else
            widget_heading(out, column, rows[i].key);
    }
}

void data_page(painter *out, rect *column, const void *what) {
    draw_rows(out, column, what, SKULK_TOPIC_DATA);
}

void senses_page(painter *out, rect *column, const void *what) {
    draw_rows(out, column, what, SKULK_TOPIC_SENSES);
}

void posts_page(painter *out, rect *column, const void *what) {
    draw_rows(out, column, what, SKULK_TOPIC_POSTS);
}
