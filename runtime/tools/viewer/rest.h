/* When frames can be left out, because they would all be alike. Times are in seconds of real time.
 *
 * The window rests once nothing has stirred it for a while, and the gist of its scene has stayed
 * the same. It still draws a frame now and then, so a change that neither tells of shows late, but
 * does show. */
#ifndef SKULK_VIEWER_REST_H
#define SKULK_VIEWER_REST_H

#include "tools/viewer/scene.h"

/* All zero to begin with. */
typedef struct rest {
    bool stirred;   /* set this on input, or whatever else may change anything at all */
    Uint32 gist;    /* a checksum of what moves or arrives by itself */
    double calm;    /* since the last stir, or change in that */
    double undrawn; /* since the last frame */
} rest;

/* Call once for each frame that could be drawn, with the time since the last call. */
bool rest_wants_frame(rest *state, scene *view, double seconds);

bool rest_has_begun(const rest *state);

#endif
