#include "tools/viewer/ui/window.h"

#include <SDL_opengl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/viewer/ui/fonts.h"

enum { LEAST_WIDTH = 480, LEAST_HEIGHT = 320 };

static bool driver_is(const char *name) {
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

bool display_start(void) {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    /* A tool that sits beside an editor must not switch off the desktop's compositor. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#ifdef __linux__
    /* Wayland's library would print an error on finding that it has nowhere to look. */
    if (!getenv("XDG_RUNTIME_DIR") && !getenv("WAYLAND_DISPLAY") && !getenv("WAYLAND_SOCKET"))
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,dummy");
#endif
    if (SDL_Init(SDL_INIT_VIDEO) == 0 && !driver_is("offscreen") && !driver_is("dummy") &&
        !driver_is("evdev")) {
        /* Or what is painted in memory would reach the window through OpenGL after all. */
        if (driver_is("x11")) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        return true;
    }
    SDL_Quit();
    return false;
}

static float bounded(float scale) {
    return fminf(fmaxf(scale, 0.5F), 4);
}

float display_scale(float otherwise) {
    const char *text = getenv("SKULK_SCALE");
    float asked = text ? strtof(text, NULL) : 0;
    return asked > 0 ? bounded(asked) : otherwise;
}

/* X11 counts windows in pixels, so there the density is what the user has chosen for the desktop,
 * or else is judged from the display's size. */
static float desktop_scale(const window *shown, int display) {
    if (shown->chosen_dots > 0) return bounded(roundf(shown->chosen_dots / 96 * 20) / 20);
    float dots = 0;
    if (!driver_is("x11") || SDL_GetDisplayDPI(display, NULL, &dots, NULL) != 0) return 1;
    return fminf(fmaxf(floorf(dots / 96 * 2 + 0.25F) / 2, 1), 4);
}

/* Mesa stands in for a missing graphics card, in virtual machines for one, and SDL cannot tell. */
static bool is_emulated(const SDL_RendererInfo *info) {
    if (strncmp(info->name, "opengl", strlen("opengl")) != 0) return false;
    union {
        void *address;
        const GLubyte *(APIENTRY *call)(GLenum);
    } get_string = {SDL_GL_GetProcAddress("glGetString")};
    const char *device = get_string.address ? (const char *)get_string.call(GL_RENDERER) : NULL;
    return device && (strstr(device, "llvmpipe") || strstr(device, "softpipe"));
}

/* With no graphics card behind it, a renderer is several times slower than painting in memory. */
static SDL_Renderer *accelerated_renderer(SDL_Window *handle) {
    SDL_Renderer *renderer = SDL_CreateRenderer(handle, -1, SDL_RENDERER_PRESENTVSYNC);
    SDL_RendererInfo info;
    bool chosen = SDL_GetHint(SDL_HINT_RENDER_DRIVER) != NULL;
    if (renderer && SDL_GetRendererInfo(renderer, &info) == 0 &&
        (info.flags & SDL_RENDERER_ACCELERATED) && (chosen || !is_emulated(&info))) {
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
        return renderer;
    }
    if (renderer) SDL_DestroyRenderer(renderer);
    return NULL;
}

void window_entitle(window *shown, const char *title) {
    char caption[256];
    snprintf(caption, sizeof caption, "%s - Skulk", title);
    SDL_SetWindowTitle(shown->handle, caption);
}

bool window_open(window *shown, const char *title) {
    *shown = (window){.server = x11_open()};
    shown->chosen_dots = x11_dots_per_inch(shown->server);
    shown->layout = x11_layout(shown->server);
    float scale = display_scale(desktop_scale(shown, 0));
    SDL_Rect desktop = {0, 0, SDL_MAX_SINT16, SDL_MAX_SINT16};
    SDL_GetDisplayUsableBounds(0, &desktop);
    int width = SDL_min((int)(WINDOW_WIDTH * scale), desktop.w * 15 / 16);
    int height = SDL_min((int)(WINDOW_HEIGHT * scale), desktop.h * 15 / 16);

    shown->points_per_unit = 1 / scale;
    shown->handle = SDL_CreateWindow("Skulk", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                     height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!shown->handle) return false;
    window_entitle(shown, title);
    SDL_SetWindowMinimumSize(shown->handle, (int)(LEAST_WIDTH * scale),
                             (int)(LEAST_HEIGHT * scale));
    shown->out.renderer = accelerated_renderer(shown->handle);
    return true;
}

void window_close(window *shown) {
    x11_close(shown->server);
    fonts_close(shown->out.fonts);
    SDL_FreeSurface(shown->out.surface);
    if (shown->out.renderer) SDL_DestroyRenderer(shown->out.renderer);
    if (shown->handle) SDL_DestroyWindow(shown->handle);
}

/* Finds the size in pixels, and without a renderer keeps a surface of that size. */
static bool fit_target(window *shown, SDL_Point *pixels) {
    painter *out = &shown->out;
    if (out->renderer) return SDL_GetRendererOutputSize(out->renderer, &pixels->x, &pixels->y) == 0;
    const SDL_Surface *screen = SDL_GetWindowSurface(shown->handle);
    if (!screen) return false;
    *pixels = (SDL_Point){screen->w, screen->h};
    if (out->surface && out->surface->w == screen->w && out->surface->h == screen->h) return true;
    SDL_FreeSurface(out->surface);
    out->surface =
        SDL_CreateRGBSurfaceWithFormat(0, pixels->x, pixels->y, 32, SDL_PIXELFORMAT_RGB888);
    return out->surface != NULL;
}

bool window_layout_switched(window *shown) {
    int before = shown->layout;
    shown->layout = x11_layout(shown->server);
    return shown->layout != before;
}

bool window_needs_frame(const window *shown) {
    Uint32 away = SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN;
    return !shown->out.fonts || !(SDL_GetWindowFlags(shown->handle) & away);
}

/* In a window that is larger than the usual one, all is drawn larger, so that the text keeps to
 * about the same share of it. It goes in steps, since each takes new glyphs. */
static float grown(float scale, SDL_Point pixels) {
    const float steps = 8;
    float room = fminf((float)pixels.x / WINDOW_WIDTH, (float)pixels.y / WINDOW_HEIGHT) / scale;
    return bounded(scale * fmaxf(floorf(room * steps) / steps, 1));
}

bool window_begin_frame(window *shown) {
    painter *out = &shown->out;
    SDL_Point pixels, units;
    if (!fit_target(shown, &pixels)) return false;
    SDL_GetWindowSize(shown->handle, &units.x, &units.y);
    float density = fmaxf(roundf(20 * (float)pixels.x / (float)SDL_max(units.x, 1)) / 20, 1);
    int display = SDL_max(SDL_GetWindowDisplayIndex(shown->handle), 0);
    float scale = display_scale(grown(density * desktop_scale(shown, display), pixels));
    if (scale != out->scale) {
        fonts_close(out->fonts);
        out->fonts = fonts_open(scale, out->renderer);
        out->scale = scale;
    }
    out->width = (float)pixels.x / scale;
    out->height = (float)pixels.y / scale;
    shown->points_per_unit = density / scale;
    if (out->renderer) SDL_RenderClear(out->renderer);
    return out->fonts != NULL;
}

void window_end_frame(window *shown) {
    if (shown->out.renderer) {
        SDL_RenderPresent(shown->out.renderer);
        return;
    }
    SDL_BlitSurface(shown->out.surface, NULL, SDL_GetWindowSurface(shown->handle), NULL);
    SDL_UpdateWindowSurface(shown->handle);
}

double window_frame_time(const window *shown) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(shown->handle), &mode);
    return 1.0 / SDL_max(mode.refresh_rate, 60);
}
